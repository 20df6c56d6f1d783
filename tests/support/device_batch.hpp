// A batch in the memory of the execution space under test, in a chosen layout.
#pragma once

#include <array>

#include <shoal/shoal.hpp>

#include "support/dense.hpp"

namespace shoal::test {

using Exec = Kokkos::DefaultExecutionSpace;

enum class Layout {
  row,
  col,
  batch,
  /// Gaps after rows and matrices, an odd row stride, and a start that is barely aligned.
  padded,
  /// Negative strides.
  reversed,
  /// `row`, from a start that is barely aligned. Only the test of alignment uses it.
  shifted,
};

inline constexpr std::array all_layouts{Layout::row, Layout::col, Layout::batch, Layout::padded,
                                        Layout::reversed};

/// Everything that is not given a value holds a guard: a NaN that spoils any result that reads it.
template <class T>
class DeviceBatch {
 public:
  DeviceBatch(int count, int rows, int cols, Layout layout = Layout::row);
  DeviceBatch(const Matrices& values, Layout layout = Layout::row);

  [[nodiscard]] auto matrices() const { return strided<Exec>(data(), extents_, strides_); }
  /// The first column of each matrix.
  [[nodiscard]] auto vectors() const {
    return strided<Exec>(data(), {extents_[0], extents_[1]}, {strides_[0], strides_[1]});
  }
  /// The first entry of each matrix.
  [[nodiscard]] auto scalars() const { return strided<Exec>(data(), {extents_[0]}, {strides_[0]}); }
  /// One matrix, with no batch dimension.
  [[nodiscard]] auto matrix(int index) const {
    return strided<Exec>(data() + index * strides_[0], {extents_[1], extents_[2]},
                         {strides_[1], strides_[2]});
  }

  [[nodiscard]] T* data() const { return reinterpret_cast<T*>(bytes_.data() + first_byte_); }

  /// Waits for the device. Throws if a guard around the matrices has been overwritten.
  [[nodiscard]] Matrices read() const;

 private:
  [[nodiscard]] Index byte_of(Index index, Index i, Index j) const;

  std::array<Index, 3> extents_;
  std::array<Index, 3> strides_{};
  Index first_byte_ = 0;
  Kokkos::View<unsigned char*, Exec> bytes_;
};

template <class T>
using RealBatch = DeviceBatch<decltype(std::abs(T()))>;

/// An `info` or `rank` operand, which starts out as neither 0 nor any verdict.
class InfoBatch : public DeviceBatch<int> {
 public:
  explicit InfoBatch(int count, Layout layout = Layout::row) : DeviceBatch(count, 1, 1, layout) {}

  [[nodiscard]] std::vector<int> values() const;
  [[nodiscard]] bool all_zero() const;
};

}  // namespace shoal::test
