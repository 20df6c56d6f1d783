#include <shoal/core/einsum/order.hpp>

#include <bit>
#include <limits>

namespace shoal::detail::contraction {
namespace {

constexpr std::size_t most_factors_searched = 10;

struct Factor {
  int number;
  LabelSet labels;
};

class OrderSearch {
 public:
  OrderSearch(const std::vector<LabelSet>& inputs, LabelSet output, const ForEachLabel& extents)
      : output_(output), extents_(extents) {
    for (const LabelSet labels : inputs) factors_.push_back({next_number_++, labels});
    while (factors_.size() > most_factors_searched) join_cheapest_pair();
    search_all_groups();
    emit(all_factors());
  }

  [[nodiscard]] const std::vector<Pair>& pairs() const { return pairs_; }

 private:
  /// Some of the factors, one bit for each.
  using Group = unsigned;

  /// The cheapest way to multiply a group out.
  struct Route {
    LabelSet labels = 0;
    double cost = 0;
    /// The half of the last product that holds the group's first factor.
    Group left = 0;
  };

  void join_cheapest_pair() {
    std::size_t left = 0;
    std::size_t right = 1;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t j = 1; j < factors_.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const double cost = size_of(factors_[i].labels | factors_[j].labels, extents_);
        if (cost >= least) continue;
        least = cost;
        left = i;
        right = j;
      }
    }
    LabelSet needed = output_;
    for (std::size_t other = 0; other < factors_.size(); ++other) {
      if (other != left && other != right) needed |= factors_[other].labels;
    }
    const LabelSet kept = (factors_[left].labels | factors_[right].labels) & needed;
    pairs_.push_back({factors_[left].number, factors_[right].number, kept});
    factors_[left] = {next_number_++, kept};
    factors_.erase(factors_.begin() + static_cast<std::ptrdiff_t>(right));
  }

  [[nodiscard]] Group all_factors() const { return (Group{1} << factors_.size()) - 1; }

  [[nodiscard]] LabelSet labels_in(Group group) const {
    LabelSet labels = 0;
    for (; group != 0; group &= group - 1) labels |= factors_[std::countr_zero(group)].labels;
    return labels;
  }

  /// A group's parts have lower numbers than it has, so their routes are known by its turn.
  void search_all_groups() {
    routes_.resize(all_factors() + 1);
    for (Group group = 1; group <= all_factors(); ++group) {
      Route& best = routes_[group];
      best.labels = labels_in(group) & (output_ | labels_in(all_factors() ^ group));
      const Group all_but_first = group & (group - 1);
      for (Group right = all_but_first; right != 0; right = (right - 1) & all_but_first) {
        const Route& first = routes_[group ^ right];
        const Route& second = routes_[right];
        const double cost =
            first.cost + second.cost + size_of(first.labels | second.labels, extents_);
        // Among equals, multiply from left to right.
        if (best.left == 0 || cost < best.cost ||
            (cost == best.cost && (group ^ right) > best.left))
          best = {best.labels, cost, group ^ right};
      }
    }
  }

  /// Returns the number of the group's product.
  int emit(Group group) {
    if (std::has_single_bit(group)) return factors_[std::countr_zero(group)].number;
    const Route& route = routes_[group];
    const int left = emit(route.left);
    const int right = emit(group ^ route.left);
    pairs_.push_back({left, right, route.labels});
    return next_number_++;
  }

  LabelSet output_;
  const ForEachLabel& extents_;
  int next_number_ = 0;
  std::vector<Factor> factors_;
  std::vector<Route> routes_;
  std::vector<Pair> pairs_;
};

}  // namespace

double size_of(LabelSet labels, const ForEachLabel& extents) {
  double size = 1;
  for (; labels != 0; labels &= labels - 1) {
    size *= static_cast<double>(extents[std::countr_zero(labels)]);
  }
  return size;
}

std::vector<Pair> choose_order(const std::vector<LabelSet>& inputs, LabelSet output,
                               const ForEachLabel& extents) {
  return OrderSearch(inputs, output, extents).pairs();
}

}  // namespace shoal::detail::contraction
