#include <shoal/runtime/device.hpp>

#include <cstring>
#include <new>

#include <shoal/core/kokkos/spaces.hpp>
#include <shoal/runtime/host_cpu.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <shoal/core/cuda_runtime.hpp>
#endif

namespace shoal::detail {
namespace {

/// Shows memory to Kokkos Tools. It is not Kokkos's own, whose allocations fence every instance.
template <class MemorySpace, class Release>
Memory labelled(void* data, std::size_t bytes, const char* label, Release release) {
  const auto space = Kokkos::Profiling::make_space_handle(MemorySpace::name());
  Kokkos::Profiling::allocateData(space, label, data, bytes);
  return {static_cast<std::byte*>(data), [=](std::byte* memory) {
            Kokkos::Profiling::deallocateData(space, label, memory, bytes);
            release(memory);
          }};
}

template <class Space>
class DeviceOf final : public Device {
 public:
  explicit DeviceOf(const Space& space) : space_(space) {}  // NOLINT(modernize-pass-by-value)

  [[nodiscard]] const void* space() const override { return &space_; }
  [[nodiscard]] bool is_host() const override { return true; }
  [[nodiscard]] std::string hardware() const override { return host_cpu_model(); }

  Memory allocate(std::size_t bytes, const char* label) override {
    constexpr std::align_val_t alignment{operand_alignment};
    return labelled<Kokkos::HostSpace>(::operator new(bytes, alignment), bytes, label,
                                       [=](void* data) { ::operator delete(data, alignment); });
  }
  Memory allocate_pinned(std::size_t bytes, const char* label) override {
    return allocate(bytes, label);
  }

  void copy(Lane /*lane*/, void* to, const void* from, std::size_t bytes) override {
    if (bytes > 0) std::memcpy(to, from, bytes);
  }
  void fence(Lane lane) override {
    if (lane == Lane::compute) space_.fence();
  }

 private:
  Space space_;
};

#ifdef KOKKOS_ENABLE_CUDA
template <>
class DeviceOf<Kokkos::Cuda> final : public Device {
 public:
  explicit DeviceOf(const Kokkos::Cuda& space)
      : space_(space), upload_(make_stream()), download_(make_stream()) {}

  [[nodiscard]] const void* space() const override { return &space_; }
  [[nodiscard]] bool is_host() const override { return false; }

  [[nodiscard]] std::string hardware() const override {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, space_.cuda_device()), "asking for the GPU's name");
    return properties.name + (" with " + host_cpu_model());
  }

  void adopt_this_thread() noexcept override {
    // If it fails, so does the thread's first copy, which reports it.
    if (cudaSetDevice(space_.cuda_device()) != cudaSuccess) cudaGetLastError();
  }

  Memory allocate(std::size_t bytes, const char* label) override {
    const CudaDeviceScope scope = make_current();
    void* data = nullptr;
    check_cuda(cudaMalloc(&data, bytes), label, "allocating device memory");
    return labelled<Kokkos::CudaSpace>(data, bytes, label, [](void* given) { cudaFree(given); });
  }

  Memory allocate_pinned(std::size_t bytes, const char* label) override {
    const CudaDeviceScope scope = make_current();
    void* data = nullptr;
    check_cuda(cudaMallocHost(&data, bytes), label, "allocating pinned memory");
    return labelled<Kokkos::CudaHostPinnedSpace>(data, bytes, label,
                                                 [](void* given) { cudaFreeHost(given); });
  }

  void copy(Lane lane, void* to, const void* from, std::size_t bytes) override {
    if (bytes == 0) return;
    const CudaDeviceScope scope = make_current();
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_of(lane)), "a copy");
  }

  void fence(Lane lane) override {
    const CudaDeviceScope scope = make_current();
    check(cudaStreamSynchronize(stream_of(lane)), "waiting for a stream");
  }

 private:
  struct StreamDestroyer {
    void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
  };
  using Stream = std::unique_ptr<CUstream_st, StreamDestroyer>;

  static constexpr const char* label_ = "shoal::runtime";
  static void check(cudaError_t status, const char* action) { check_cuda(status, label_, action); }

  [[nodiscard]] CudaDeviceScope make_current() const { return {space_.cuda_device(), label_}; }

  [[nodiscard]] Stream make_stream() const {
    const CudaDeviceScope scope = make_current();
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    return Stream(stream);
  }

  [[nodiscard]] cudaStream_t stream_of(Lane lane) const {
    if (lane == Lane::compute) return space_.cuda_stream();
    return lane == Lane::upload ? upload_.get() : download_.get();
  }

  Kokkos::Cuda space_;
  Stream upload_;
  Stream download_;
};
#endif

}  // namespace

template <class Space>
std::shared_ptr<Device> make_device(const Space& space) {
  return std::make_shared<DeviceOf<Space>>(space);
}

#define SHOAL_INSTANTIATE_DEVICE(Space, ...) \
  template std::shared_ptr<Device> make_device(const Space&);
SHOAL_INSTANTIATE_DEVICE(Kokkos::DefaultHostExecutionSpace)
SHOAL_FOR_EXTRA_SERIAL_SPACE(SHOAL_INSTANTIATE_DEVICE)
#ifdef KOKKOS_ENABLE_CUDA
SHOAL_INSTANTIATE_DEVICE(Kokkos::Cuda)
#endif

}  // namespace shoal::detail
