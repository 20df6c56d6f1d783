#include "scorecard/peers/lapack.hpp"

#include "scorecard/peers/host_loop.hpp"

namespace shoal::scorecard {
namespace {

// Fortran takes every argument by reference, and then the length of each string by value.
using Flag = const char*;
using Int = const int&;
using Length = std::size_t;

template <class T>
using Gemm = void(Flag, Flag, Int, Int, Int, const T&, const T*, Int, const T*, Int, const T&, T*,
                  Int, Length, Length);
template <class T>
using Trsv = void(Flag, Flag, Flag, Int, const T*, Int, T*, Int, Length, Length, Length);
template <class T>
using Potrf = void(Flag, Int, T*, Int, int*, Length);
template <class T>
using Posv = void(Flag, Int, Int, T*, Int, T*, Int, int*, Length);

Flag uplo(Triangle triangle) { return triangle == Triangle::lower ? "L" : "U"; }

template <class T>
Variants gemm(const SharedLibrary& library, int n) {
  const auto prepare = [=](const Operands& operands) {
    auto* const multiply = library.function<Gemm<T>>(blas_name<T>("?gemm_"));
    const Operand a = operands[0], b = operands[1], c = operands[2];
    return host_loop(a.count, [=](Index i) {
      multiply("N", "N", n, n, n, T(1), a.at<T>(i), n, b.at<T>(i), n, T(0), c.at<T>(i), n, 1, 1);
    });
  };
  return {{"gemm", Layout::col, prepare}};
}

template <class T>
Variants cholesky(const SharedLibrary& library, int n) {
  Variants variants;
  add_both_triangles(variants, "potrf", [=](const Operands& operands, Triangle triangle) {
    auto* const potrf = library.function<Potrf<T>>(blas_name<T>("?potrf_"));
    const Operand a = operands[0], info = operands[1];
    return host_loop(a.count,
                     [=](Index i) { potrf(uplo(triangle), n, a.at<T>(i), n, info.at<int>(i), 1); });
  });
  return variants;
}

template <class T>
Variants spd_solve(const SharedLibrary& library, int n) {
  Variants variants;
  // posv solves with trsm, which is slow to start for one right-hand side.
  add_both_triangles(variants, "potrf-trsv", [=](const Operands& operands, Triangle triangle) {
    auto* const potrf = library.function<Potrf<T>>(blas_name<T>("?potrf_"));
    auto* const trsv = library.function<Trsv<T>>(blas_name<T>("?trsv_"));
    const Operand a = operands[0], b = operands[1], info = operands[2];
    const bool lower = triangle == Triangle::lower;
    return host_loop(a.count, [=](Index i) {
      potrf(uplo(triangle), n, a.at<T>(i), n, info.at<int>(i), 1);
      trsv(uplo(triangle), lower ? "N" : "C", "N", n, a.at<T>(i), n, b.at<T>(i), 1, 1, 1, 1);
      trsv(uplo(triangle), lower ? "C" : "N", "N", n, a.at<T>(i), n, b.at<T>(i), 1, 1, 1, 1);
    });
  });
  add_both_triangles(variants, "posv", [=](const Operands& operands, Triangle triangle) {
    auto* const posv = library.function<Posv<T>>(blas_name<T>("?posv_"));
    const Operand a = operands[0], b = operands[1], info = operands[2];
    return host_loop(a.count, [=](Index i) {
      posv(uplo(triangle), n, 1, a.at<T>(i), n, b.at<T>(i), n, info.at<int>(i), 1);
    });
  });
  return variants;
}

}  // namespace

Variants lapack_variants(const SharedLibrary& library, const Cell& cell) {
  return with_scalar(cell.type, [&](auto zero) -> Variants {
    using T = decltype(zero);
    switch (cell.op) {
      case Op::gemm:
        return gemm<T>(library, cell.n);
      case Op::cholesky:
        return cholesky<T>(library, cell.n);
      case Op::spd_solve:
        return spd_solve<T>(library, cell.n);
    }
    return {};
  });
}

}  // namespace shoal::scorecard
