#include "harness/gpu.hpp"

#include <array>

#include <shoal/core/cuda_runtime.hpp>

#include "harness/gpu_probes.hpp"

namespace shoal::bench {

void check(cudaError_t status, const char* action) {
  shoal::detail::check_cuda(status, "shoal::bench", action);
}

Gpu::Gpu(cudaStream_t stream) : stream_(stream), start_(make_event()), stop_(make_event()) {}

Gpu::Event Gpu::make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "creating an event");
  return {event, cudaEventDestroy};
}

std::string Gpu::description() {
  int device = 0;
  cudaDeviceProp properties{};
  check(cudaGetDevice(&device), "asking for the current device");
  check(cudaGetDeviceProperties(&properties, device), "asking for the device's properties");
  return std::string(properties.name) + ", " + std::to_string(properties.multiProcessorCount) +
         " multiprocessors, CUDA " + std::to_string(CUDART_VERSION / 1000) + '.' +
         std::to_string(CUDART_VERSION % 1000 / 10);
}

std::string Gpu::bus_address() {
  int device = 0;
  std::array<char, 32> address{};
  check(cudaGetDevice(&device), "asking for the current device");
  check(cudaDeviceGetPCIBusId(address.data(), address.size(), device), "asking for its address");
  return address.data();
}

void Gpu::copy(void* to, const void* from, std::size_t bytes) const {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "copying");
}

void Gpu::fill_bytes(void* to, unsigned char value, std::size_t bytes) const {
  check(cudaMemsetAsync(to, value, bytes, stream_), "filling memory");
}

void Gpu::launch_empty_kernel() const { bench::launch_empty_kernel(stream_); }

double Gpu::multiply_in_registers(bool single_precision) const {
  const double flops = launch_multiply_adds(stream_, single_precision);
  check(cudaGetLastError(), "launching multiply-adds");
  return flops;
}

double Gpu::time(const TimedCall& call) const {
  check(cudaDeviceSynchronize(), "preparing the inputs");
  check(cudaEventRecord(start_.get(), stream_), "starting the clock");
  call();
  check(cudaGetLastError(), "launching the timed work");
  check(cudaEventRecord(stop_.get(), stream_), "stopping the clock");
  check(cudaDeviceSynchronize(), "the timed work");
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()), "reading the clock");
  return milliseconds * 1e-3;
}

}  // namespace shoal::bench
