// The processes that share one run: those that mpirun started, or else just this one.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include <shoal/core/any_array.hpp>
#include <shoal/runtime/placement.hpp>

namespace shoal::command {

/// But for `own`, `count` and `is_first`, every rank must make the same calls in the same order.
class Ranks {
 public:
  /// Returns the body's status. With several ranks an error ends them all, and one prints it.
  static int run(bool without_mpi, const std::function<int(const Ranks&)>& body);

  [[nodiscard]] int own() const { return own_; }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] bool is_first() const { return own_ == 0; }

  /// If the step throws on any rank, this throws on all.
  void together(const std::function<void()>& step) const;

  [[nodiscard]] Placement placement() const;
  [[nodiscard]] double sum_on_node(double value) const;
  [[nodiscard]] std::string text_of_first(const std::string& text) const;
  /// Joins the shares in the first rank's `whole`.
  void gather(const detail::AnyArray& share, const detail::AnyArray& whole, int dimension) const;

  /// The first rank gets the value of each.
  template <class Value>
  [[nodiscard]] std::vector<Value> collect(const Value& value) const {
    static_assert(std::is_trivially_copyable_v<Value>);
    std::vector<Value> values(count_, value);
    gather({{&value, {1, {{{1, 1}}}}}, sizeof(Value)},
           {{values.data(), {1, {{{count_, 1}}}}}, sizeof(Value)}, 0);
    return values;
  }

 private:
  Ranks(int own, int count) : own_(own), count_(count) {}

  int own_;
  int count_;
};

}  // namespace shoal::command
