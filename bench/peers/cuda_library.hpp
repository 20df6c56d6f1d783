// What the peers from the CUDA Toolkit share.
#pragma once

#include <cuda_runtime_api.h>
#include <library_types.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include "harness/gpu.hpp"
#include "peers/shared_library.hpp"

namespace shoal::bench {

/// A function of cuBLAS or cuSOLVER that throws unless its status is zero, which means success.
template <class Signature>
auto checked_function(const SharedLibrary& library, const std::string& name) {
  return [name, function = library.function<Signature>(name)](auto... arguments) {
    const int status = function(arguments...);
    if (status == 0) return;
    cudaGetLastError();  // A failed launch must not be blamed on the next variant as well.
    throw std::runtime_error(name + " returned status " + std::to_string(status));
  };
}

/// "major.minor.patch", from the library's function of this name.
template <class Signature>
std::string library_version(const SharedLibrary& library, const std::string& get_property) {
  std::string text;
  for (const libraryPropertyType part : {MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL}) {
    int number = 0;
    checked_function<Signature>(library, get_property)(part, &number);
    text.append(text.empty() ? "" : ".").append(std::to_string(number));
  }
  return text;
}

template <class T>
std::shared_ptr<T> device_array(Index count) {
  if (count < 0) throw std::runtime_error("the size of its workspace overflowed");
  void* memory = nullptr;
  // Never null, which a library may refuse even if it needs no workspace.
  check(cudaMalloc(&memory, std::max<Index>(count, 1) * sizeof(T)), "allocating for a peer");
  return {static_cast<T*>(memory), cudaFree};
}

/// The address of each matrix, in device memory.
template <class T>
std::shared_ptr<T*> device_addresses(const Operand& operand) {
  const std::vector<T*> addresses = operand.addresses<T>();
  std::shared_ptr<T*> array = device_array<T*>(operand.count);
  check(cudaMemcpy(array.get(), addresses.data(), addresses.size() * sizeof(T*),
                   cudaMemcpyHostToDevice),
        "uploading addresses");
  return array;
}

/// How many matrices a peer is given at once.
struct BatchSize {
  std::string suffix;  ///< For the variant's name.
  Index matrices;
};

/// The whole batch, and pieces that fit any dimension of a CUDA grid: not every routine splits a
/// larger batch by itself.
inline std::vector<BatchSize> batch_sizes(const Cell& cell) {
  constexpr Index grid_limit = 65535;
  if (cell.count <= grid_limit) return {{"", cell.count}};
  return {{"", cell.count}, {"-pieces", grid_limit}};
}

/// Calls `body(first, count)` for each piece of the batch.
template <class Body>
TimedCall in_pieces(Index count, Index piece, const Body& body) {
  return [=] {
    for (Index first = 0; first < count; first += piece) {
      body(first, static_cast<int>(std::min(piece, count - first)));
    }
  };
}

}  // namespace shoal::bench
