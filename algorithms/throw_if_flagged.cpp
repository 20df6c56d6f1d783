#include <shoal/algorithms/throw_if_flagged.hpp>

#include <string>
#include <utility>

#include <shoal/core/call.hpp>
#include <shoal/core/info.hpp>
#include <shoal/core/kokkos/any_thread.hpp>
#include <shoal/core/kokkos/runtime.hpp>

namespace shoal::detail {
namespace {

constexpr const char* flag_label = "shoal::throw_if_flagged";

struct InfoReader {
  struct FirstFlagged {};
  struct Value {};

  BatchShape batch;
  MatrixBatch<const int> info;

  KOKKOS_FUNCTION void operator()(FirstFlagged /*tag*/, Index position, Index& first) const {
    if (*info.at(batch.index(position)).data != 0) first = smaller(first, position);
  }

  KOKKOS_FUNCTION void operator()(Value /*tag*/, Index position, int& sum) const {
    sum += *info.at(batch.index(position)).data;
  }
};

std::string format_position(const ArrayLayout& layout, Index position) {
  if (layout.rank <= 1) return std::to_string(position);
  ArrayLayout coordinates = layout;
  for (int d = layout.rank - 1; d >= 0; --d) {
    coordinates.dimensions[d].extent = position % layout.dimensions[d].extent;
    position /= layout.dimensions[d].extent;
  }
  return format_extents(coordinates);
}

std::string explain(int info) {
  if (info == info_not_finite) return "it has an entry that is NaN or infinite";
  if (info == info_no_convergence) return "the iteration did not converge";
  return "the factorisation broke down at pivot or leading minor " + std::to_string(info);
}

/// Its place, which without any is at least `count`, and its value.
template <class Space>
std::pair<Index, int> find_first_flag(const Space& space, const InfoReader& reader, Index count) {
  using Wide = Kokkos::IndexType<Index>;
  Index first = count;
  int info = 0;
  from_any_thread(space, [&]<class Usable>(const Usable& usable) {
    Kokkos::parallel_reduce(
        flag_label, Kokkos::RangePolicy<Usable, Wide, InfoReader::FirstFlagged>(usable, 0, count),
        reader, Kokkos::Min<Index>(first));
    if (first >= count) return;
    Kokkos::parallel_reduce(
        flag_label, Kokkos::RangePolicy<Usable, Wide, InfoReader::Value>(usable, first, first + 1),
        reader, info);
  });
  return {first, info};
}

}  // namespace

template <class Space>
void throw_for_first_flag(const Space& space, const Array<const int>& info_array) {
  require_kokkos(flag_label);
  const TypedOperand operand("info", info_array, Holds::scalars);
  const Call call(flag_label, {&operand}, "", BatchOrder::as_given);
  const InfoReader reader{call.batch(), call.describe(operand)};
  const Index count = call.batch().count();

  const auto [first, info] = find_first_flag(space, reader, count);
  if (first >= count) return;
  throw FlaggedMatrix("shoal: matrix " + format_position(info_array.layout, first) + " has info " +
                          std::to_string(info) + ": " + explain(info) + ".",
                      first, info);
}

#define SHOAL_INSTANTIATE_ON(Space, ...) \
  template void throw_for_first_flag(const Space&, const Array<const int>&);
SHOAL_FOR_EACH_SPACE(SHOAL_INSTANTIATE_ON)

}  // namespace shoal::detail
