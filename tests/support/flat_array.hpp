// Memory for batches that are too large to pass through the reference.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "support/device_batch.hpp"

namespace shoal::test {

inline constexpr unsigned char spoiling_byte = 0x7e;

template <class T>
class FlatArray {
 public:
  explicit FlatArray(Index size)
      : size_(size),
        bytes_(Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string("flat array")),
               size * sizeof(T)) {
    spoil();
  }

  [[nodiscard]] T* data() const { return reinterpret_cast<T*>(bytes_.data()); }

  /// Fills it with bytes that repeat to a large number in every type, so that entries which nothing
  /// writes are wrong, yet equal.
  void spoil() const {
    if (detail::runs_on_host<Exec>) {  // Kokkos's loop is not optimised in the tests.
      std::fill_n(bytes_.data(), bytes_.size(), spoiling_byte);
      return;
    }
    // In pieces, since Kokkos may count the entries in 32 bits.
    constexpr std::size_t piece = std::size_t{1} << 30;
    for (std::size_t first = 0; first < bytes_.size(); first += piece) {
      Kokkos::deep_copy(part(first, std::min(piece, bytes_.size() - first)), spoiling_byte);
    }
  }

  /// Waits for the device.
  [[nodiscard]] std::vector<T> read(Index first, Index count) const {
    std::vector<T> values(count);
    const Kokkos::View<unsigned char*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged> host(
        reinterpret_cast<unsigned char*>(values.data()), count * sizeof(T));
    Kokkos::deep_copy(host, part(first * sizeof(T), host.size()));
    return values;
  }
  [[nodiscard]] std::vector<T> read() const { return read(0, size_); }

  void write(const std::vector<T>& values) const {
    const Kokkos::View<const unsigned char*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged> host(
        reinterpret_cast<const unsigned char*>(values.data()), values.size() * sizeof(T));
    Kokkos::deep_copy(part(0, host.size()), host);
  }

 private:
  using Bytes = Kokkos::View<unsigned char*, Exec>;

  [[nodiscard]] Bytes part(std::size_t first, std::size_t count) const {
    return Bytes(bytes_.data() + first, count);
  }

  Index size_;
  Bytes bytes_;
};

}  // namespace shoal::test
