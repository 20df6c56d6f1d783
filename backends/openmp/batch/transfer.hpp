// Moves a group of strided matrices to and from one-matrix-per-lane form.
#pragma once

#include <cstdint>
#include <span>

#include <shoal/backends/openmp/batch/paced_lookahead.hpp>
#include <shoal/backends/openmp/batch/scratch.hpp>
#include <shoal/core/batch.hpp>

namespace shoal::detail::openmp {

/// A vector's width of one matrix's memory. Loading the same window of every member and transposing
/// that square puts its entries in lanes.
template <class Real>
struct Window {
  Index offset;   ///< From the matrix's first entry, in real numbers.
  unsigned mask;  ///< The wanted numbers. No other memory is touched.
  /// Where each goes, in bytes from the first entry in lanes. The unwanted ones go to a spare
  /// place.
  std::int32_t places[lane_count<Real>];
};

/// What asks for a later group: its transfer, or a kernel with a PacedLookahead. Matrices that lie
/// far apart are always left to the transfer.
enum class Prefetcher { transfer, kernel };

/// Joins a part of an operand to its place in lanes. Both are turned, if need be, so that rows run
/// along memory.
template <class Element>
class Transfer {
  using T = std::remove_const_t<Element>;
  using Real = RealOf<T>;
  static constexpr int parts = is_complex<T> ? 2 : 1;

 public:
  Transfer(const MatrixBatch<Element>& batch, const Matrix<Lanes<T>>& lanes, Scratch& scratch,
           Part part = Part::all, Prefetcher prefetcher = Prefetcher::transfer);

  /// Applies the conjugation. Spare lanes repeat the first member, so they hold ordinary numbers.
  /// `column` shifts the entries in memory to the right.
  void load(const Group& group, Index column = 0) const requires std::is_const_v<Element>;

  [[nodiscard]] PacedLookahead lookahead(const Group& group) const {
    if (!kernel_prefetches_) return {};
    return {reinterpret_cast<const Real*>(batch_.at(group.first).data) + ahead_,
            batch_.member_stride() * Index{sizeof(Lanes<T>)}};
  }

  void store(const Group& group, Index column = 0) const requires(!std::is_const_v<Element>);

  /// Serves another batch with the same strides.
  void move_to(Element* data) { batch_.data = data; }

 private:
  template <class Visit>
  void for_each_wanted(const Visit& visit) const;
  void plan_windows(Scratch& scratch);

  MatrixBatch<Element> batch_;
  Matrix<Lanes<T>> lanes_;
  Part part_;
  Index column_stride_;
  bool turned_;
  /// Empty unless rows are contiguous, and members are not.
  std::span<Window<Real>> windows_;
  /// From a number to the one to prefetch with it.
  Index ahead_ = 0;
  bool kernel_prefetches_ = false;
};

template <class T>
using Loader = Transfer<const T>;
template <class T>
using Storer = Transfer<T>;

/// Loads a matrix that is to be factored, unless the lanes hold its factors from the last group.
template <class T>
class FactorLoader {
 public:
  FactorLoader(const MatrixBatch<const T>& batch, const Matrix<Lanes<T>>& lanes, Scratch& scratch,
               Part part = Part::all, Prefetcher prefetcher = Prefetcher::transfer)
      : batch_(batch), loader_(batch, lanes, scratch, part, prefetcher) {}

  /// Returns whether it loaded.
  SHOAL_INLINE bool load_if_new(const Group& group) {
    const T* const source = batch_.at(group.first).data;
    if (batch_.member_stride() == 0 && source == source_) return false;
    source_ = source;
    loader_.load(group);
    return true;
  }

  void reload(const Group& group) const { loader_.load(group); }

  [[nodiscard]] auto lookahead(const Group& group) const { return loader_.lookahead(group); }

 private:
  const MatrixBatch<const T>& batch_;
  Loader<T> loader_;
  const T* source_ = nullptr;
};

/// Stores entry i of an `int` operand, such as `info` or the pivots.
template <class Int, class Integer>
SHOAL_INLINE void store_integers(const MatrixBatch<Int>& batch, const Group& group,
                                 Simd<Integer> integers, Index i = 0) {
  constexpr int width = Simd<Integer>::width;
  using Ints [[gnu::vector_size(width * sizeof(Int))]] = Int;
  const Ints ints = __builtin_convertvector(integers.lanes, Ints);
  Int* const first = &batch.at(group.first)[i];
  const Index step = batch.member_stride();
  if (group.size == width && step == 1) {
    std::memcpy(first, &ints, sizeof ints);
  } else {
    for (int member = 0; member < group.size; ++member) first[member * step] = ints[member];
  }
}

}  // namespace shoal::detail::openmp
