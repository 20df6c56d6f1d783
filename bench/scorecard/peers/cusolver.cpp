#include <cusolverDn.h>

#include "scorecard/peers/cuda_library.hpp"
#include "scorecard/peers/library_paths.hpp"
#include "scorecard/peers/peers.hpp"

namespace shoal::scorecard {
namespace {

template <class T>
using Potrf = cusolverStatus_t(cusolverDnHandle_t, cublasFillMode_t, int, T**, int, int*, int);
static_assert(std::is_same_v<Potrf<cuComplex>, decltype(cusolverDnCpotrfBatched)>);

template <class T>
using Potrs = cusolverStatus_t(cusolverDnHandle_t, cublasFillMode_t, int, int, T**, int, T**, int,
                               int*, int);
static_assert(std::is_same_v<Potrs<cuComplex>, decltype(cusolverDnCpotrsBatched)>);

struct Cusolver {
  SharedLibrary library;
  std::shared_ptr<cusolverDnContext> handle;
};

cublasFillMode_t fill_mode(Triangle triangle) {
  return triangle == Triangle::lower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
}

template <class T>
TimedCall prepare_cholesky(const Cusolver& cusolver, Index piece, const Operands& operands,
                           Triangle triangle) {
  const auto potrf =
      checked_function<Potrf<T>>(cusolver.library, blas_name<T>("cusolverDn#potrfBatched"));
  const auto a = device_addresses<T>(operands[0]);
  const Operand info = operands[1];
  const int n = operands[0].rows;
  return in_pieces(info.count, piece, [=](Index first, int count) {
    potrf(cusolver.handle.get(), fill_mode(triangle), n, a.get() + first, n, info.at<int>(first),
          count);
  });
}

template <class T>
TimedCall prepare_spd_solve(const Cusolver& cusolver, Index piece, const Operands& operands,
                            Triangle triangle) {
  const auto potrf =
      checked_function<Potrf<T>>(cusolver.library, blas_name<T>("cusolverDn#potrfBatched"));
  const auto potrs =
      checked_function<Potrs<T>>(cusolver.library, blas_name<T>("cusolverDn#potrsBatched"));
  const auto a = device_addresses<T>(operands[0]);
  const auto b = device_addresses<T>(operands[1]);
  const auto bad_argument = device_array<int>(1);  // All that potrs reports, as its status does.
  const Operand info = operands[2];
  const int n = operands[0].rows;
  return in_pieces(info.count, piece, [=](Index first, int count) {
    potrf(cusolver.handle.get(), fill_mode(triangle), n, a.get() + first, n, info.at<int>(first),
          count);
    potrs(cusolver.handle.get(), fill_mode(triangle), n, 1, a.get() + first, n, b.get() + first, n,
          bad_argument.get(), count);
  });
}

template <class T>
Variants variants(const Cusolver& cusolver, const Cell& cell) {
  Variants all;
  for (const BatchSize& size : batch_sizes(cell)) {
    if (cell.op == Op::cholesky) {
      add_both_triangles(all, "potrf" + size.suffix,
                         std::bind_front(prepare_cholesky<T>, cusolver, size.matrices));
    } else if (cell.op == Op::spd_solve) {
      add_both_triangles(all, "potrf-potrs" + size.suffix,
                         std::bind_front(prepare_spd_solve<T>, cusolver, size.matrices));
    }
  }
  return all;
}

}  // namespace

Contender load_cusolver(const Device& device) {
  const SharedLibrary library(cusolver_path, "libcusolver.so." + std::to_string(CUSOLVER_VER_MAJOR),
                              SharedLibrary::Binding::usual);
  auto* const destroy = library.function<decltype(cusolverDnDestroy)>("cusolverDnDestroy");
  cusolverDnHandle_t handle = nullptr;
  checked_function<decltype(cusolverDnCreate)>(library, "cusolverDnCreate")(&handle);
  const Cusolver cusolver{library, {handle, destroy}};
  checked_function<decltype(cusolverDnSetStream)>(library, "cusolverDnSetStream")(
      handle, static_cast<cudaStream_t>(device.stream()));

  return {
      "cusolver",
      "cuSOLVER " + library_version<decltype(cusolverGetProperty)>(library, "cusolverGetProperty"),
      [=](const Cell& cell) {
        return with_scalar(cell.type,
                           [&](auto zero) { return variants<decltype(zero)>(cusolver, cell); });
      }};
}

}  // namespace shoal::scorecard
