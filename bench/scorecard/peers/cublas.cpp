#include <cublas_v2.h>

#include "scorecard/peers/cuda_library.hpp"
#include "scorecard/peers/library_paths.hpp"
#include "scorecard/peers/peers.hpp"

namespace shoal::scorecard {
namespace {

template <class T>
using Gemm = cublasStatus_t(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
                            const T*, const T*, int, long long, const T*, int, long long, const T*,
                            T*, int, long long, int);
static_assert(std::is_same_v<Gemm<cuComplex>, decltype(cublasCgemmStridedBatched)>);

struct Cublas {
  SharedLibrary library;
  std::shared_ptr<cublasContext> handle;
};

template <class T>
TimedCall prepare_gemm(const Cublas& cublas, Index piece, const Operands& operands) {
  const auto multiply =
      checked_function<Gemm<T>>(cublas.library, blas_name<T>("cublas#gemmStridedBatched"));
  const Operand a = operands[0], b = operands[1], c = operands[2];
  const int n = a.rows;
  return in_pieces(a.count, piece, [=](Index first, int count) {
    // cuBLAS's complex types are aligned to their whole size.
    alignas(sizeof(T)) const T one(1);
    alignas(sizeof(T)) const T zero(0);
    multiply(cublas.handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a.at<T>(first), n,
             a.batch_stride, b.at<T>(first), n, b.batch_stride, &zero, c.at<T>(first), n,
             c.batch_stride, count);
  });
}

template <class T>
Variants variants(const Cublas& cublas, const Cell& cell) {
  Variants all;
  for (const BatchSize& size : batch_sizes(cell)) {
    if (cell.op == Op::gemm) {
      all.push_back({"strided" + size.suffix, Layout::col,
                     std::bind_front(prepare_gemm<T>, cublas, size.matrices)});
    }
  }
  return all;
}

}  // namespace

Contender load_cublas(const Device& device) {
  const SharedLibrary library(cublas_path, "libcublas.so." + std::to_string(CUBLAS_VER_MAJOR),
                              SharedLibrary::Binding::usual);
  auto* const destroy = library.function<decltype(cublasDestroy_v2)>("cublasDestroy_v2");
  cublasHandle_t handle = nullptr;
  checked_function<decltype(cublasCreate_v2)>(library, "cublasCreate_v2")(&handle);
  const Cublas cublas{library, {handle, destroy}};
  checked_function<decltype(cublasSetStream_v2)>(library, "cublasSetStream_v2")(
      handle, static_cast<cudaStream_t>(device.stream()));

  return {"cublas",
          "cuBLAS " + library_version<decltype(cublasGetProperty)>(library, "cublasGetProperty"),
          [=](const Cell& cell) {
            return with_scalar(cell.type,
                               [&](auto zero) { return variants<decltype(zero)>(cublas, cell); });
          }};
}

}  // namespace shoal::scorecard
