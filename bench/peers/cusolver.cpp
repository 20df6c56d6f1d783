#include <cusolverDn.h>

#include "peers/cuda_library.hpp"
#include "peers/library_paths.hpp"
#include "peers/peers.hpp"

namespace shoal::bench {
namespace {

template <class T>
using Potrf = cusolverStatus_t(cusolverDnHandle_t, cublasFillMode_t, int, T**, int, int*, int);
static_assert(std::is_same_v<Potrf<cuComplex>, decltype(cusolverDnCpotrfBatched)>);

template <class T>
using Potrs = cusolverStatus_t(cusolverDnHandle_t, cublasFillMode_t, int, int, T**, int, T**, int,
                               int*, int);
static_assert(std::is_same_v<Potrs<cuComplex>, decltype(cusolverDnCpotrsBatched)>);

template <class T>
using SyevjSize = cusolverStatus_t(cusolverDnHandle_t, cusolverEigMode_t, cublasFillMode_t, int,
                                   const T*, int, const RealOf<T>*, int*, syevjInfo_t, int);
static_assert(std::is_same_v<SyevjSize<float>, decltype(cusolverDnSsyevjBatched_bufferSize)>);

template <class T>
using Syevj = cusolverStatus_t(cusolverDnHandle_t, cusolverEigMode_t, cublasFillMode_t, int, T*,
                               int, RealOf<T>*, T*, int, int*, syevjInfo_t, int);
static_assert(std::is_same_v<Syevj<float>, decltype(cusolverDnSsyevjBatched)>);

template <class T>
using GesvdjSize = cusolverStatus_t(cusolverDnHandle_t, cusolverEigMode_t, int, int, const T*, int,
                                    const RealOf<T>*, const T*, int, const T*, int, int*,
                                    gesvdjInfo_t, int);
static_assert(std::is_same_v<GesvdjSize<float>, decltype(cusolverDnSgesvdjBatched_bufferSize)>);

template <class T>
using Gesvdj = cusolverStatus_t(cusolverDnHandle_t, cusolverEigMode_t, int, int, T*, int,
                                RealOf<T>*, T*, int, T*, int, T*, int, int*, gesvdjInfo_t, int);
static_assert(std::is_same_v<Gesvdj<float>, decltype(cusolverDnSgesvdjBatched)>);

constexpr cusolverEigMode_t with_vectors = CUSOLVER_EIG_MODE_VECTOR;
constexpr int largest_gesvdj_order = 32;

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

/// An object of default settings, made by cusolverDnCreateNAME.
template <class Settings>
auto default_settings(const Cusolver& cusolver, const std::string& name) {
  auto* const destroy =
      cusolver.library.function<cusolverStatus_t(Settings)>("cusolverDnDestroy" + name);
  Settings settings = nullptr;
  checked_function<cusolverStatus_t(Settings*)>(cusolver.library,
                                                "cusolverDnCreate" + name)(&settings);
  return std::shared_ptr<std::remove_pointer_t<Settings>>(settings, destroy);
}

template <class T>
TimedCall prepare_syevj(const Cusolver& cusolver, Index piece, const Operands& operands) {
  using Real = RealOf<T>;
  const std::string name =
      blas_name<T>(is_complex<T> ? "cusolverDn#heevjBatched" : "cusolverDn#syevjBatched");
  const auto syevj = checked_function<Syevj<T>>(cusolver.library, name);
  const auto settings = default_settings<syevjInfo_t>(cusolver, "SyevjInfo");
  const Operand a = operands[0], w = operands[1], info = operands[2];
  const int n = a.rows;
  int length = 0;
  checked_function<SyevjSize<T>>(cusolver.library, name + "_bufferSize")(
      cusolver.handle.get(), with_vectors, CUBLAS_FILL_MODE_LOWER, n, a.at<T>(0), n, w.at<Real>(0),
      &length, settings.get(), static_cast<int>(piece));
  const auto work = device_array<T>(length);
  return in_pieces(a.count, piece, [=](Index first, int count) {
    syevj(cusolver.handle.get(), with_vectors, CUBLAS_FILL_MODE_LOWER, n, a.at<T>(first), n,
          w.at<Real>(first), work.get(), length, info.at<int>(first), settings.get(), count);
  });
}

template <class T>
TimedCall prepare_gesvdj(const Cusolver& cusolver, Index piece, const Operands& operands) {
  using Real = RealOf<T>;
  const std::string name = blas_name<T>("cusolverDn#gesvdjBatched");
  const auto gesvdj = checked_function<Gesvdj<T>>(cusolver.library, name);
  const auto settings = default_settings<gesvdjInfo_t>(cusolver, "GesvdjInfo");
  const Operand a = operands[0], u = operands[1], s = operands[2], v = operands[3];
  const Operand info = operands[4];
  const int n = a.rows;
  int length = 0;
  checked_function<GesvdjSize<T>>(cusolver.library, name + "_bufferSize")(
      cusolver.handle.get(), with_vectors, n, n, a.at<T>(0), n, s.at<Real>(0), u.at<T>(0), n,
      v.at<T>(0), n, &length, settings.get(), static_cast<int>(piece));
  const auto work = device_array<T>(length);
  return in_pieces(a.count, piece, [=](Index first, int count) {
    gesvdj(cusolver.handle.get(), with_vectors, n, n, a.at<T>(first), n, s.at<Real>(first),
           u.at<T>(first), n, v.at<T>(first), n, work.get(), length, info.at<int>(first),
           settings.get(), count);
  });
}

#if CUSOLVER_VERSION >= 11701
template <class T>
constexpr cudaDataType data_type() {
  if (sizeof(RealOf<T>) == sizeof(float)) return is_complex<T> ? CUDA_C_32F : CUDA_R_32F;
  return is_complex<T> ? CUDA_C_64F : CUDA_R_64F;
}

template <class T>
TimedCall prepare_xsyev(const Cusolver& cusolver, const Operands& operands) {
  using Real = RealOf<T>;
  constexpr Index largest_piece = 16384;  // Its workspace already takes gigabytes there.
  const auto xsyev = checked_function<decltype(cusolverDnXsyevBatched)>(cusolver.library,
                                                                        "cusolverDnXsyevBatched");
  const auto settings = default_settings<cusolverDnParams_t>(cusolver, "Params");
  const Operand a = operands[0], w = operands[1], info = operands[2];
  const int n = a.rows;
  const Index piece = std::min(a.count, largest_piece);
  std::size_t device_bytes = 0;
  std::size_t host_bytes = 0;
  checked_function<decltype(cusolverDnXsyevBatched_bufferSize)>(
      cusolver.library, "cusolverDnXsyevBatched_bufferSize")(
      cusolver.handle.get(), settings.get(), with_vectors, CUBLAS_FILL_MODE_LOWER, n,
      data_type<T>(), a.at<T>(0), n, data_type<Real>(), w.at<Real>(0), data_type<T>(),
      &device_bytes, &host_bytes, piece);
  const auto device_work = device_array<std::byte>(static_cast<Index>(device_bytes));
  const auto host_work = std::make_shared<std::vector<std::byte>>(host_bytes);
  return in_pieces(a.count, piece, [=](Index first, int count) {
    xsyev(cusolver.handle.get(), settings.get(), with_vectors, CUBLAS_FILL_MODE_LOWER, n,
          data_type<T>(), a.at<T>(first), n, data_type<Real>(), w.at<Real>(first), data_type<T>(),
          device_work.get(), device_bytes, host_work->data(), host_bytes, info.at<int>(first),
          count);
  });
}
#endif

template <class T>
Variants variants(const Cusolver& cusolver, const Cell& cell) {
  Variants all;
#if CUSOLVER_VERSION >= 11701
  if (cell.op == Op::eigh)
    all.push_back({"xsyev", Layout::col, std::bind_front(prepare_xsyev<T>, cusolver)});
#endif
  for (const BatchSize& size : batch_sizes(cell)) {
    const auto bound = [&](auto prepare) {
      return std::bind_front(prepare, cusolver, size.matrices);
    };
    if (cell.op == Op::cholesky) {
      add_both_triangles(all, "potrf" + size.suffix, bound(prepare_cholesky<T>));
    } else if (cell.op == Op::spd_solve) {
      add_both_triangles(all, "potrf-potrs" + size.suffix, bound(prepare_spd_solve<T>));
    } else if (cell.op == Op::eigh) {
      all.push_back({"syevj" + size.suffix, Layout::col, bound(prepare_syevj<T>)});
    } else if (cell.op == Op::svd && cell.n <= largest_gesvdj_order) {
      all.push_back(
          {"gesvdj" + size.suffix, Layout::col, bound(prepare_gesvdj<T>), {.v_for_vh = true}});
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
      },
      /*starts_slowly=*/true};
}

}  // namespace shoal::bench
