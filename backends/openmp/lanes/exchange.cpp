#include <utility>

#include <shoal/backends/openmp/lanes/exchange.hpp>

namespace shoal::detail::openmp {
namespace {

template <int Cols, class Value>
SHOAL_INLINE void exchange_lane_by_lane(const Matrix<Value>& a, Index k, Integers<Value> pivot) {
  for (int lane = 0; lane < lane_count<Value>; ++lane) {
    const Index row = pivot.lanes[lane];
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) {
      const auto top = get_lane(a(k, j), lane);
      set_lane(a(k, j), lane, get_lane(a(row, j), lane));
      set_lane(a(row, j), lane, top);
    }
  }
}

template <int Cols, class Value>
SHOAL_INLINE void exchange_in_columns(const Matrix<Value>& a, Index k, Integers<Value> pivot) {
  if (const Index row = pivot.lanes[0]; !any(pivot != row)) {
    if (row == k) return;
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) std::swap(a(k, j), a(row, j));
  } else if (a.rows - k <= lane_count<Value> && !any(pivot < k)) {
    exchange_by_blends<Cols>(a, k, pivot);
  } else {
    exchange_lane_by_lane<Cols>(a, k, pivot);
  }
}

}  // namespace

template <class Value>
SHOAL_FLATTEN void exchange_rows(const Matrix<Value>& a, const Pivots<Value>& pivots, Steps steps) {
  in_pieces<resident_columns<Value>>(a.cols, [&](Index j, auto cols) {
    for (Index turn = 0; turn < steps.count(); ++turn) {
      exchange_in_columns<cols>(a.from(0, j), steps[turn], pivots[steps[turn]]);
    }
  });
}

SHOAL_INSTANTIATE_IN_LANES(exchange_rows)

}  // namespace shoal::detail::openmp
