// Checked use of the CUDA runtime. Only builds with CUDA include this.
#pragma once

#include <cuda_runtime_api.h>

#include <string>

#include <shoal/core/error.hpp>

namespace shoal::detail {

inline void check_cuda(cudaError_t status, const char* label, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // The exception reports it, so a later call must not find it again.
  throw DeviceError(std::string(label) + ": " + action + " failed: " + cudaGetErrorString(status));
}

/// Makes a device current for a scope.
class CudaDeviceScope {
 public:
  CudaDeviceScope(int device, const char* label) : device_(device) {
    check_cuda(cudaGetDevice(&previous_), label, "asking for the current CUDA device");
    if (previous_ != device_) check_cuda(cudaSetDevice(device_), label, "selecting the device");
  }
  ~CudaDeviceScope() {
    if (previous_ != device_) cudaSetDevice(previous_);
  }
  CudaDeviceScope(const CudaDeviceScope&) = delete;
  CudaDeviceScope& operator=(const CudaDeviceScope&) = delete;

 private:
  int device_;
  int previous_ = 0;
};

}  // namespace shoal::detail
