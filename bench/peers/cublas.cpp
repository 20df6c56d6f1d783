#include <cublas_v2.h>

#include "peers/cuda_library.hpp"
#include "peers/library_paths.hpp"
#include "peers/peers.hpp"

namespace shoal::bench {
namespace {

template <class T>
using Gemm = cublasStatus_t(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
                            const T*, const T*, int, long long, const T*, int, long long, const T*,
                            T*, int, long long, int);
static_assert(std::is_same_v<Gemm<cuComplex>, decltype(cublasCgemmStridedBatched)>);

template <class T>
using Gemv = cublasStatus_t(cublasHandle_t, cublasOperation_t, int, int, const T*, const T*, int,
                            long long, const T*, int, long long, const T*, T*, int, long long, int);
static_assert(std::is_same_v<Gemv<cuComplex>, decltype(cublasCgemvStridedBatched)>);

template <class T>
using Getrf = cublasStatus_t(cublasHandle_t, int, T* const*, int, int*, int*, int);
static_assert(std::is_same_v<Getrf<cuComplex>, decltype(cublasCgetrfBatched)>);

template <class T>
using Getrs = cublasStatus_t(cublasHandle_t, cublasOperation_t, int, int, const T* const*, int,
                             const int*, T* const*, int, int*, int);
static_assert(std::is_same_v<Getrs<cuComplex>, decltype(cublasCgetrsBatched)>);

template <class T>
using Getri = cublasStatus_t(cublasHandle_t, int, const T* const*, int, const int*, T* const*, int,
                             int*, int);
static_assert(std::is_same_v<Getri<cuComplex>, decltype(cublasCgetriBatched)>);

template <class T>
using Matinv = cublasStatus_t(cublasHandle_t, int, const T* const*, int, T* const*, int, int*, int);
static_assert(std::is_same_v<Matinv<cuComplex>, decltype(cublasCmatinvBatched)>);

template <class T>
using Geqrf = cublasStatus_t(cublasHandle_t, int, int, T* const*, int, T* const*, int*, int);
static_assert(std::is_same_v<Geqrf<cuComplex>, decltype(cublasCgeqrfBatched)>);

template <class T>
using Gels = cublasStatus_t(cublasHandle_t, cublasOperation_t, int, int, int, T* const*, int,
                            T* const*, int, int*, int*, int);
static_assert(std::is_same_v<Gels<cuComplex>, decltype(cublasCgelsBatched)>);

constexpr int largest_matinv_order = 32;

/// getrs, geqrf and gels have one `info`, on the host, which names a bad argument.
void check_arguments(int info) {
  if (info != 0) throw std::runtime_error("cuBLAS refused argument " + std::to_string(-info));
}

struct Cublas {
  SharedLibrary library;
  std::shared_ptr<cublasContext> handle;
};

/// In the `row` layout cuBLAS sees transposes, and so forms Cᵀ = Bᵀ·Aᵀ.
template <class T>
TimedCall prepare_gemm(const Cublas& cublas, Index piece, const Operands& operands) {
  const auto multiply =
      checked_function<Gemm<T>>(cublas.library, blas_name<T>("cublas#gemmStridedBatched"));
  const bool by_columns = operands[0].row_stride == 1 && operands[2].row_stride == 1;
  const Operand a = by_columns ? operands[0] : operands[1].transposed();
  const Operand b = by_columns ? operands[1] : operands[0].transposed();
  const Operand c = by_columns ? operands[2] : operands[2].transposed();
  return in_pieces(a.count, piece, [=](Index first, int count) {
    // cuBLAS's complex types are aligned to their whole size.
    alignas(sizeof(T)) const T one(1);
    alignas(sizeof(T)) const T zero(0);
    multiply(cublas.handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, c.rows, c.cols, a.cols, &one,
             a.at<T>(first), a.rows, a.batch_stride, b.at<T>(first), b.rows, b.batch_stride, &zero,
             c.at<T>(first), c.rows, c.batch_stride, count);
  });
}

/// cuBLAS sees the transpose of a matrix in the `row` layout.
template <class T>
TimedCall prepare_gemv(const Cublas& cublas, Index piece, const Operands& operands) {
  const auto multiply =
      checked_function<Gemv<T>>(cublas.library, blas_name<T>("cublas#gemvStridedBatched"));
  const bool by_columns = operands[0].row_stride == 1;
  const Operand a = by_columns ? operands[0] : operands[0].transposed();
  const Operand x = operands[1], y = operands[2];
  const cublasOperation_t form = by_columns ? CUBLAS_OP_N : CUBLAS_OP_T;
  return in_pieces(a.count, piece, [=](Index first, int count) {
    alignas(sizeof(T)) const T one(1);
    alignas(sizeof(T)) const T zero(0);
    multiply(cublas.handle.get(), form, a.rows, a.cols, &one, a.at<T>(first), a.rows,
             a.batch_stride, x.at<T>(first), 1, x.batch_stride, &zero, y.at<T>(first), 1,
             y.batch_stride, count);
  });
}

template <class T>
TimedCall prepare_lu(const Cublas& cublas, Index piece, const Operands& operands) {
  const auto getrf =
      checked_function<Getrf<T>>(cublas.library, blas_name<T>("cublas#getrfBatched"));
  const auto a = device_addresses<T>(operands[0]);
  const Operand pivots = operands[1], info = operands[2];
  const int n = operands[0].rows;
  return in_pieces(info.count, piece, [=](Index first, int count) {
    getrf(cublas.handle.get(), n, a.get() + first, n, pivots.at<int>(first), info.at<int>(first),
          count);
  });
}

template <class T>
TimedCall prepare_solve(const Cublas& cublas, Index piece, const Operands& operands) {
  const auto getrf =
      checked_function<Getrf<T>>(cublas.library, blas_name<T>("cublas#getrfBatched"));
  const auto getrs =
      checked_function<Getrs<T>>(cublas.library, blas_name<T>("cublas#getrsBatched"));
  const auto a = device_addresses<T>(operands[0]);
  const auto b = device_addresses<T>(operands[1]);
  const int columns = operands[1].cols;
  const Operand info = operands[2];
  const int n = operands[0].rows;
  const auto pivots = device_array<int>(piece * n);
  return in_pieces(info.count, piece, [=](Index first, int count) {
    getrf(cublas.handle.get(), n, a.get() + first, n, pivots.get(), info.at<int>(first), count);
    int bad_argument = 0;
    getrs(cublas.handle.get(), CUBLAS_OP_N, n, columns, a.get() + first, n, pivots.get(),
          b.get() + first, n, &bad_argument, count);
    check_arguments(bad_argument);
  });
}

template <class T>
TimedCall prepare_getri(const Cublas& cublas, Index piece, const Operands& operands) {
  const auto getrf =
      checked_function<Getrf<T>>(cublas.library, blas_name<T>("cublas#getrfBatched"));
  const auto getri =
      checked_function<Getri<T>>(cublas.library, blas_name<T>("cublas#getriBatched"));
  const auto a = device_addresses<T>(operands[0]);
  const auto inverse = device_addresses<T>(operands[1]);
  const Operand info = operands[2];
  const int n = operands[0].rows;
  const auto pivots = device_array<int>(piece * n);
  return in_pieces(info.count, piece, [=](Index first, int count) {
    getrf(cublas.handle.get(), n, a.get() + first, n, pivots.get(), info.at<int>(first), count);
    getri(cublas.handle.get(), n, a.get() + first, n, pivots.get(), inverse.get() + first, n,
          info.at<int>(first), count);
  });
}

template <class T>
TimedCall prepare_matinv(const Cublas& cublas, Index piece, const Operands& operands) {
  const auto matinv =
      checked_function<Matinv<T>>(cublas.library, blas_name<T>("cublas#matinvBatched"));
  const auto a = device_addresses<T>(operands[0]);
  const auto inverse = device_addresses<T>(operands[1]);
  const Operand info = operands[2];
  const int n = operands[0].rows;
  return in_pieces(info.count, piece, [=](Index first, int count) {
    matinv(cublas.handle.get(), n, a.get() + first, n, inverse.get() + first, n,
           info.at<int>(first), count);
  });
}

template <class T>
TimedCall prepare_qr(const Cublas& cublas, Index piece, const Operands& operands) {
  const auto geqrf =
      checked_function<Geqrf<T>>(cublas.library, blas_name<T>("cublas#geqrfBatched"));
  const auto a = device_addresses<T>(operands[0]);
  const auto tau = device_addresses<T>(operands[1]);
  const int n = operands[0].rows;
  return in_pieces(operands[0].count, piece, [=](Index first, int count) {
    int bad_argument = 0;
    geqrf(cublas.handle.get(), n, n, a.get() + first, n, tau.get() + first, &bad_argument, count);
    check_arguments(bad_argument);
  });
}

template <class T>
TimedCall prepare_lstsq(const Cublas& cublas, Index piece, const Operands& operands) {
  const auto gels = checked_function<Gels<T>>(cublas.library, blas_name<T>("cublas#gelsBatched"));
  const auto a = device_addresses<T>(operands[0]);
  const auto b = device_addresses<T>(operands[1]);
  const Operand info = operands[3];
  const int m = operands[0].rows, n = operands[0].cols, columns = operands[1].cols;
  return in_pieces(info.count, piece, [=](Index first, int count) {
    int bad_argument = 0;
    gels(cublas.handle.get(), CUBLAS_OP_N, m, n, columns, a.get() + first, m, b.get() + first, m,
         &bad_argument, info.at<int>(first), count);
    check_arguments(bad_argument);
  });
}

template <class T>
Variants variants(const Cublas& cublas, const Cell& cell) {
  Variants all;
  for (const BatchSize& size : batch_sizes(cell)) {
    const auto add = [&](const std::string& name, auto prepare, const Conventions& conventions = {},
                         Layout layout = Layout::col) {
      all.push_back({name + size.suffix, layout, std::bind_front(prepare, cublas, size.matrices),
                     conventions});
      all.back().any_shape = cell.op == Op::gemm || cell.op == Op::gemv || cell.op == Op::solve;
    };
    switch (cell.op) {
      case Op::gemm:
        add("strided", prepare_gemm<T>);
        if (cell.rows != cell.columns) add("strided-transposed", prepare_gemm<T>, {}, Layout::row);
        break;
      case Op::gemv:
        add("strided", prepare_gemv<T>);
        add("strided-transposed", prepare_gemv<T>, {}, Layout::row);
        break;
      case Op::lu:
        add("getrf", prepare_lu<T>, {.first_row = 1});
        break;
      case Op::solve:
        add("getrf-getrs", prepare_solve<T>);
        break;
      case Op::inv:
        if (cell.n <= largest_matinv_order)
          add("matinv", prepare_matinv<T>, {.out_of_place = true});
        add("getrf-getri", prepare_getri<T>, {.out_of_place = true});
        break;
      case Op::qr:
        add("geqrf", prepare_qr<T>);
        break;
      case Op::lstsq:
        add("gels", prepare_lstsq<T>, {.assumes_full_rank = true});
        break;
      default:
        break;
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
          },
          /*starts_slowly=*/true};
}

}  // namespace shoal::bench
