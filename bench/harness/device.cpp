#include "harness/device.hpp"

#include <cstdint>
#include <cstring>
#include <map>

#include <shoal/algorithms/fill_random.hpp>

#include "harness/host.hpp"
#include "harness/kokkos.hpp"

#if SHOAL_ENABLE_CUDA
#include "harness/gpu.hpp"
#endif

namespace shoal::bench {
namespace detail {

/// Every kind of entry is a whole number of these.
using Word = std::uint32_t;

/// Copies one row of the sampled matrices.
struct GatherSamples {
  Operand from;
  Index samples;
  Word* to;

  KOKKOS_FUNCTION void operator()(Index row_of_samples) const {
    const auto words = static_cast<Index>(from.entry_bytes / sizeof(Word));
    const Index sample = row_of_samples / from.rows;
    const Index matrix = samples == 1 ? 0 : sample * (from.count - 1) / (samples - 1);
    const Index row = matrix * from.batch_stride + row_of_samples % from.rows * from.row_stride;
    for (Index j = 0; j < from.cols; ++j) {
      memcpy(to + (row_of_samples * from.cols + j) * words,
             static_cast<const Word*>(from.data) + (row + j * from.col_stride) * words,
             from.entry_bytes);
    }
  }
};

/// Completes one row of a Hermitian matrix from the column below its diagonal entry.
template <class Real, bool Complex>
struct MirrorLowerTriangle {
  Operand matrices;

  KOKKOS_FUNCTION void operator()(Index row_of_batch) const {
    const Index matrix = row_of_batch / matrices.rows;
    const Index i = row_of_batch % matrices.rows;
    for (Index j = i; j < matrices.cols; ++j) {
      Real* const upper = parts(matrix, i, j);
      const Real* const lower = parts(matrix, j, i);
      upper[0] = lower[0];
      if constexpr (Complex) upper[1] = i == j ? 0 : -lower[1];
    }
  }

  KOKKOS_FUNCTION Real* parts(Index matrix, Index i, Index j) const {
    const Index entry =
        matrix * matrices.batch_stride + i * matrices.row_stride + j * matrices.col_stride;
    return static_cast<Real*>(matrices.data) + entry * (Complex ? 2 : 1);
  }
};

/// `Hardware` is Host or Gpu: the part that Kokkos has no portable or no fast form of.
template <class Space, class HostMemory, class Hardware>
class KokkosDevice final : public Device {
 public:
  template <class Argument>
  explicit KokkosDevice(Argument argument) : hardware_(argument) {}

  [[nodiscard]] Backend backend() const override { return Hardware::backend; }
  [[nodiscard]] std::string description() const override { return hardware_.description(); }
  [[nodiscard]] std::string bus_address() const override { return hardware_.bus_address(); }
  [[nodiscard]] void* stream() const override { return hardware_.stream(); }

  void* buffer(std::size_t slot, std::size_t bytes) override {
    return reserve(buffers_[slot], bytes);
  }

  void* host_buffer(std::size_t bytes) override { return reserve(host_buffer_, bytes); }

  void copy(void* to, const void* from, std::size_t bytes) override {
    hardware_.copy(to, from, bytes);
  }

  void fill_bytes(void* to, unsigned char value, std::size_t bytes) override {
    hardware_.fill_bytes(to, value, bytes);
  }

  void fill_random(const Operand& operand, Type type, const FillRandomOptions& options) override {
    with_scalar(type, [&](auto zero) {
      shoal::fill_random(space_, as_matrices<Space, decltype(zero)>(operand), options);
    });
  }

  void make_hermitian(const Operand& operand, Type type) override {
    with_scalar(type, [&](auto zero) {
      using T = decltype(zero);
      Kokkos::parallel_for("shoal::bench::make_hermitian",
                           Range(space_, 0, operand.count * operand.rows),
                           MirrorLowerTriangle<RealOf<T>, is_complex<T>>{operand});
    });
  }

  void fetch_samples(const Operand& operand, Index samples, std::vector<std::byte>& to) override {
    to.resize(samples * operand.matrix_bytes());
    Word* const staged = reserve(staging_, to.size());
    Kokkos::parallel_for("shoal::bench::gather_samples", Range(space_, 0, samples * operand.rows),
                         GatherSamples{operand, samples, staged});
    hardware_.copy(to.data(), staged, to.size());
    space_.fence();
  }

  void launch_empty_kernel() override { hardware_.launch_empty_kernel(); }

  double multiply_in_registers(Type type) override {
    return hardware_.multiply_in_registers(type == Type::f32 || type == Type::c64);
  }

  void fence() override { space_.fence(); }

  double time(const TimedCall& call) override { return hardware_.time(call); }

 private:
  using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>>;
  using Buffer = Kokkos::View<Word*, typename Space::memory_space>;

  template <class Memory>
  static Word* reserve(Memory& memory, std::size_t bytes) {
    if (memory.size() * sizeof(Word) < bytes) {
      memory = Memory();  // Frees the old memory first.
      memory = Memory("shoal::bench::buffer", bytes / sizeof(Word));
    }
    return memory.data();
  }

  Space space_;
  Hardware hardware_;
  std::map<std::size_t, Buffer> buffers_;
  Buffer staging_;
  Kokkos::View<Word*, HostMemory> host_buffer_;
};

}  // namespace detail

std::unique_ptr<Device> make_device([[maybe_unused]] Backend backend) {
#if SHOAL_ENABLE_CUDA
  if (backend == Backend::cuda) {
    return std::make_unique<detail::KokkosDevice<Kokkos::Cuda, Kokkos::CudaHostPinnedSpace, Gpu>>(
        Kokkos::Cuda().cuda_stream());
  }
#endif
  using HostSpace = Kokkos::DefaultHostExecutionSpace;
  return std::make_unique<detail::KokkosDevice<HostSpace, Kokkos::HostSpace, Host>>(
      HostSpace().concurrency());
}

}  // namespace shoal::bench
