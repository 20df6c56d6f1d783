#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/simd/masked.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>

namespace shoal::detail::openmp {
namespace {

template <class Real>
void load_windows(std::span<const Window<Real>> windows, const Real* first, Index step, Index ahead,
                  std::byte* lanes) {
  constexpr int width = lane_count<Real>;
  for (const Window<Real>& window : windows) {
    const Real* memory = first + window.offset;
    Simd<Real> square[width];
    SHOAL_UNROLL
    for (int member = 0; member < width; ++member, memory += step) {
      square[member] = load_masked(memory, window.mask);
      prefetch(memory + ahead);
    }
    transpose_square(square);
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) {
      *reinterpret_cast<Simd<Real>*>(lanes + window.places[k]) = square[k];
    }
  }
}

/// A window's wanted numbers one by one, which needs no transposing.
template <class Real>
SHOAL_INLINE void store_entries(const Window<Real>& window, Real* memory, Index step,
                                const std::byte* lanes) {
  for (unsigned bits = window.mask; bits != 0; bits &= bits - 1) {
    const int k = std::countr_zero(bits);
    const std::byte* const entry = lanes + window.places[k];
    SHOAL_UNROLL
    for (int member = 0; member < lane_count<Real>; ++member) {
      std::memcpy(memory + member * step + k, entry + member * sizeof(Real), sizeof(Real));
    }
  }
}

template <class Real>
void store_windows(std::span<const Window<Real>> windows, Real* first, Index step, Index ahead,
                   const std::byte* lanes) {
  constexpr int width = lane_count<Real>;
  for (const Window<Real>& window : windows) {
    Real* memory = first + window.offset;
    const unsigned mask = window.mask;  // Copied, since a store could change anything.
    if (!has_masked_stores && mask != first_lanes(width)) {
      store_entries(window, memory, step, lanes);
      continue;
    }
    Simd<Real> square[width];
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) {
      square[k] = *reinterpret_cast<const Simd<Real>*>(lanes + window.places[k]);
    }
    transpose_square(square);
    SHOAL_UNROLL
    for (int member = 0; member < width; ++member, memory += step) {
      store_masked(memory, mask, square[member]);
      prefetch(memory + ahead);
    }
  }
}

}  // namespace

template <class Element>
Transfer<Element>::Transfer(const MatrixBatch<Element>& batch, const Matrix<Lanes<T>>& lanes,
                            Scratch& scratch, Part part, Prefetcher prefetcher)
    : batch_(batch),
      lanes_(lanes),
      part_(part),
      column_stride_(batch.col_stride),
      turned_(distance_of(batch.row_stride) < distance_of(batch.col_stride)) {
  if (turned_) {
    batch_ = batch.transposed();
    lanes_ = lanes.transposed();
  }
  const Index step = parts * batch.member_stride();
  if (batch.rows * batch.cols == 0 || step == 0) return;
  const Index bytes_to_next_group = distance_of(step) * lane_count<T> * Index{sizeof(Real)};
  // Where members lie side by side, a group takes only a vector from each of many streams.
  const Index streams = batch.member_stride() == 1 ? batch.rows * batch.cols : 1;
  const Index bytes_ahead = larger<Index>(prefetch_bytes / streams, cache_line_bytes);
  ahead_ = step * lane_count<T> * divide_rounding_up(bytes_ahead, bytes_to_next_group);
  if (batch_.col_stride == 1 && batch.member_stride() != 1) plan_windows(scratch);
  kernel_prefetches_ = prefetcher == Prefetcher::kernel && !windows_.empty() && lies_close(batch);
}

/// Calls `visit(offset in memory, entry in lanes)`, in the order of memory.
template <class Element>
template <class Visit>
SHOAL_INLINE void Transfer<Element>::for_each_wanted(const Visit& visit) const {
  const Matrix<Element> memory = batch_;
  const Matrix<Lanes<T>> lanes = lanes_;
  for (Index i = 0; i < memory.rows; ++i) {
    const Index begin = turned_ ? start_of_column(part_, i) : 0;
    const Index end = turned_ ? memory.cols : end_of_row(part_, i, memory.cols);
    for (Index j = begin; j < end; ++j) {
      visit(i * memory.row_stride + j * memory.col_stride, lanes(i, j));
    }
  }
}

template <class Element>
void Transfer<Element>::plan_windows(Scratch& scratch) {
  constexpr int width = lane_count<T>;
  auto* const windows =
      scratch.take<Window<Real>>(batch_.rows * divide_rounding_up(parts * batch_.cols, width));
  auto* const spare = scratch.take<Simd<Real>>(1);
  if (scratch.is_measuring()) return;

  *spare = 0;
  const auto place_of = [&](const void* vector) {
    return static_cast<std::int32_t>(static_cast<const std::byte*>(vector) -
                                     reinterpret_cast<const std::byte*>(lanes_.data));
  };
  Window<Real>* window = nullptr;
  const auto has_room_for = [&](Index offset) {
    const Index lane = offset - window->offset;
    return 0 < lane && lane < width && window->mask >> lane == 0;
  };
  for_each_wanted([&](Index entry_offset, const Lanes<T>& entry) {
    const Index offset = parts * entry_offset;
    if (window == nullptr || !has_room_for(offset)) {
      window = window == nullptr ? windows : window + 1;
      *window = {.offset = offset, .mask = 0, .places = {}};
      for (std::int32_t& place : window->places) place = place_of(spare);
    }
    for (int part = 0; part < parts; ++part) {
      const Index lane = offset - window->offset + part;
      window->mask |= 1U << lane;
      window->places[lane] = place_of(&entry) + part * vector_bytes;
    }
  });
  if (window != nullptr) windows_ = {windows, window + 1};
}

template <class Element>
void Transfer<Element>::load(const Group& group,
                             Index column) const requires std::is_const_v<Element> {
  const T* const first = batch_.at(group.first).data + column * column_stride_;
  const Index step = batch_.member_stride();
  const bool is_full = group.size == lane_count<T>;
  if (is_full && !windows_.empty()) {
    load_windows<Real>(windows_, reinterpret_cast<const Real*>(first), parts * step,
                       kernel_prefetches_ ? 0 : ahead_, reinterpret_cast<std::byte*>(lanes_.data));
  } else if (is_full && step == 1) {
    for_each_wanted([first, ahead = ahead_](Index offset, Lanes<T>& entry) {
      const auto* const memory = reinterpret_cast<const Real*>(first + offset);
      entry = load_consecutive<T>(memory);
      prefetch<sizeof entry>(memory + ahead);
    });
  } else {
    const int distinct = step == 0 ? 1 : group.size;
    for_each_wanted([=](Index offset, Lanes<T>& entry) {
      entry = in_every_lane(first[offset]);
      for (int lane = 1; lane < distinct; ++lane)
        set_lane(entry, lane, first[offset + lane * step]);
    });
  }
  if (is_complex<T> && batch_.conjugated) {
    for_each_wanted([](Index, Lanes<T>& entry) { entry = conjugate(entry); });
  }
}

template <class Element>
void Transfer<Element>::store(const Group& group, Index column) const
    requires(!std::is_const_v<Element>) {
  T* const first = batch_.at(group.first).data + column * column_stride_;
  const Index step = batch_.member_stride();
  const bool is_full = group.size == lane_count<T>;
  if (is_full && !windows_.empty()) {
    store_windows<Real>(windows_, reinterpret_cast<Real*>(first), parts * step, ahead_,
                        reinterpret_cast<const std::byte*>(lanes_.data));
  } else if (is_full && step == 1) {
    for_each_wanted([first, ahead = ahead_](Index offset, const Lanes<T>& entry) {
      auto* const memory = reinterpret_cast<Real*>(first + offset);
      store_consecutive<T>(memory, entry);
      prefetch<sizeof entry>(memory + ahead);
    });
  } else {
    for_each_wanted([=, size = group.size](Index offset, const Lanes<T>& entry) {
      for (int lane = 0; lane < size; ++lane) first[offset + lane * step] = get_lane(entry, lane);
    });
  }
}

// Member by member, since Clang 14 would also instantiate those whose constraints fail.
#define SHOAL_INSTANTIATE_TRANSFERS(Scalar)                                                        \
  template Transfer<const Scalar>::Transfer(                                                       \
      const MatrixBatch<const Scalar>&, const Matrix<Lanes<Scalar>>&, Scratch&, Part, Prefetcher); \
  template Transfer<Scalar>::Transfer(const MatrixBatch<Scalar>&, const Matrix<Lanes<Scalar>>&,    \
                                      Scratch&, Part, Prefetcher);                                 \
  template void Transfer<const Scalar>::load(const Group&, Index) const;                           \
  template void Transfer<Scalar>::store(const Group&, Index) const;

// The real types serve complex matrices too, for their eigenvalues and singular values.
SHOAL_INSTANTIATE_TRANSFERS(float)
SHOAL_INSTANTIATE_TRANSFERS(double)
SHOAL_INSTANTIATE_TRANSFERS(Complex<float>)
SHOAL_INSTANTIATE_TRANSFERS(Complex<double>)

}  // namespace shoal::detail::openmp
