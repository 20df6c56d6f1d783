#include <utility>

#include <shoal/backends/openmp/lanes/exchange.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>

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

/// Each of `Count` lanes from `First` on, from the entry that lies its own offset past `column`.
template <int Count, int First = 0, class Value>
SHOAL_INLINE Value gather(const Value* column, const int* offsets) {
  if constexpr (Count == 1) {
    return *reinterpret_cast<const Value*>(reinterpret_cast<const std::byte*>(column) +
                                           offsets[First]);
  } else {
    constexpr int half = Count / 2;
    constexpr auto source = blended_source<lane_count<Value>, half>;
    const Value low = gather<half, First>(column, offsets);
    const Value high = gather<half, First + half>(column, offsets);
    if constexpr (is_complex<Value>) {
      return {shuffle<source>(low.re, high.re), shuffle<source>(low.im, high.im)};
    } else {
      return shuffle<source>(low, high);
    }
  }
}

/// Many steps at once: follows them on the rows' offsets alone, and then fetches each entry from
/// where it was. That takes a load for each lane, where an exchange takes two loads and two stores.
template <class Value>
SHOAL_NOINLINE SHOAL_FLATTEN void reorder_rows(const Matrix<Value>& given,
                                               const Pivots<Value>& pivots, Steps steps) {
  const Matrix<Value> a = given;  // Copied, since a store could change anything.
  const Index top = steps.first;
  constexpr int lanes = lane_count<Value>;
  int offsets[max_order][lanes];
  for (Index i = top; i < a.rows; ++i) {
    for (int& offset : offsets[i])
      offset = static_cast<int>(i * a.row_stride * Index{sizeof(Value)});
  }
  for (Index turn = 0; turn < steps.count(); ++turn) {
    const Index k = steps[turn];
    const Integers<Value> pivot = pivots[k];
    SHOAL_UNROLL
    for (int lane = 0; lane < lanes; ++lane) {
      std::swap(offsets[k][lane], offsets[pivot.lanes[lane]][lane]);
    }
  }
  in_pieces<resident_columns<Value>>(a.cols, [&]<int Cols>(Index first, Constant<Cols>) {
    Value reordered[max_order][Cols];
    for (Index i = top; i < a.rows; ++i) {
      SHOAL_UNROLL
      for (int j = 0; j < Cols; ++j) reordered[i][j] = gather<lanes>(&a(0, first + j), offsets[i]);
    }
    for (Index i = top; i < a.rows; ++i) {
      SHOAL_UNROLL
      for (int j = 0; j < Cols; ++j) a(i, first + j) = reordered[i][j];
    }
  });
}

}  // namespace

template <class Value>
SHOAL_FLATTEN void exchange_rows(const Matrix<Value>& a, const Pivots<Value>& pivots, Steps steps) {
  if (a.cols >= least_reordered_columns && 2 * steps.count() >= a.rows - steps.first) {
    return reorder_rows(a, pivots, steps);
  }
  in_pieces<resident_columns<Value>>(a.cols, [&](Index j, auto cols) {
    for (Index turn = 0; turn < steps.count(); ++turn) {
      exchange_in_columns<cols>(a.from(0, j), steps[turn], pivots[steps[turn]]);
    }
  });
}

SHOAL_INSTANTIATE_IN_LANES(exchange_rows)

}  // namespace shoal::detail::openmp
