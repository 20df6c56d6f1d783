#include "support/device_batch.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace shoal::test {
namespace {

/// Bytes that repeat to a NaN in float and double, and to a negative int that is no verdict.
constexpr std::array<unsigned char, 4> guard_pattern{0xad, 0xde, 0xff, 0xff};
constexpr Index margin_bytes = 256;

void fill_with_guards(unsigned char* bytes, std::size_t size) {
  for (std::size_t k = 0; k < size; ++k) bytes[k] = guard_pattern[k % guard_pattern.size()];
}

template <class T>
T from_number(Number z) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(z.real());
  } else {
    return static_cast<T>(z);
  }
}

std::array<Index, 3> strides_of(Layout layout, Index count, Index rows, Index cols) {
  const Index odd_stride = (cols + 1) | 1;
  switch (layout) {
    case Layout::row:
    case Layout::shifted:
      return {rows * cols, cols, 1};
    case Layout::col:
      return {rows * cols, 1, rows};
    case Layout::batch:
      return {1, count, count * rows};
    case Layout::padded:
      return {rows * odd_stride + 3, odd_stride, 1};
    default:
      return {-rows * cols, -cols, -1};
  }
}

}  // namespace

template <class T>
DeviceBatch<T>::DeviceBatch(int count, int rows, int cols, Layout layout)
    : extents_{count, rows, cols}, strides_(strides_of(layout, count, rows, cols)) {
  Index span = 0;
  for (int d = 0; d < 3; ++d) {
    span += std::max<Index>(extents_[d] - 1, 0) * std::abs(strides_[d]) * Index{sizeof(T)};
  }
  first_byte_ = margin_bytes + (layout == Layout::reversed ? span : 0) +
                (layout == Layout::padded || layout == Layout::shifted ? Index{alignof(T)} : 0);
  bytes_ = decltype(bytes_)("batch", span + 2 * margin_bytes);
  const auto host = Kokkos::create_mirror_view(bytes_);
  fill_with_guards(host.data(), host.size());
  Kokkos::deep_copy(bytes_, host);
}

template <class T>
DeviceBatch<T>::DeviceBatch(const Matrices& values, Layout layout)
    : DeviceBatch(static_cast<int>(values.size()), values.at(0).rows(), values.at(0).cols(),
                  layout) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), bytes_);
  for (int index = 0; index < extents_[0]; ++index) {
    for (int i = 0; i < extents_[1]; ++i) {
      for (int j = 0; j < extents_[2]; ++j) {
        const T entry = from_number<T>(values[index](i, j));
        std::memcpy(host.data() + byte_of(index, i, j), &entry, sizeof entry);
      }
    }
  }
  Kokkos::deep_copy(bytes_, host);
}

template <class T>
Matrices DeviceBatch<T>::read() const {
  const auto host = Kokkos::create_mirror(bytes_);
  Kokkos::deep_copy(host, bytes_);
  Matrices values = batch_of(static_cast<int>(extents_[0]), [&](int index) {
    return Dense::tabulate(static_cast<int>(extents_[1]), static_cast<int>(extents_[2]),
                           [&](int i, int j) {
                             T entry;
                             unsigned char* const bytes = host.data() + byte_of(index, i, j);
                             std::memcpy(&entry, bytes, sizeof entry);
                             fill_with_guards(bytes, sizeof entry);
                             return Number(entry);
                           });
  });
  for (std::size_t k = 0; k < host.size(); ++k) {
    if (host.data()[k] != guard_pattern[k % guard_pattern.size()]) {
      throw std::runtime_error("memory outside the matrices was written");
    }
  }
  return values;
}

template <class T>
Index DeviceBatch<T>::byte_of(Index index, Index i, Index j) const {
  return first_byte_ + (index * strides_[0] + i * strides_[1] + j * strides_[2]) * Index{sizeof(T)};
}

std::vector<int> InfoBatch::values() const {
  std::vector<int> result;
  for (const Dense& entry : read()) result.push_back(static_cast<int>(entry(0, 0).real()));
  return result;
}

bool InfoBatch::all_zero() const {
  const std::vector<int> entries = values();
  return std::all_of(entries.begin(), entries.end(), [](int info) { return info == 0; });
}

template class DeviceBatch<int>;
template class DeviceBatch<float>;
template class DeviceBatch<double>;
template class DeviceBatch<std::complex<float>>;
template class DeviceBatch<std::complex<double>>;

}  // namespace shoal::test
