#include "peers/lapack.hpp"

#include <omp.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "peers/fortran.hpp"
#include "peers/host_loop.hpp"

namespace shoal::bench {
namespace {

using namespace fortran;
using shoal::detail::divide_rounding_up;

template <class T>
using Gemm = void(Flag, Flag, Int, Int, Int, const T&, const T*, Int, const T*, Int, const T&, T*,
                  Int, Length, Length);
template <class T>
using Gemv = void(Flag, Int, Int, const T&, const T*, Int, const T*, Int, const T&, T*, Int,
                  Length);
template <class T>
using Trsv = void(Flag, Flag, Flag, Int, const T*, Int, T*, Int, Length, Length, Length);
template <class T>
using Potrf = void(Flag, Int, T*, Int, int*, Length);
template <class T>
using Posv = void(Flag, Int, Int, T*, Int, T*, Int, int*, Length);
template <class T>
using Getrf = void(Int, Int, T*, Int, int*, int*);
template <class T>
using Gesv = void(Int, Int, T*, Int, int*, T*, Int, int*);
template <class T>
using Getrs = void(Flag, Int, Int, const T*, Int, const int*, T*, Int, int*, Length);
template <class T>
using Getri = void(Int, T*, Int, const int*, T*, Int, int*);

/// The blocked LU and the unblocked, which may be quicker to start.
constexpr std::array lu_routines{"getrf", "getf2"};

Flag uplo(Triangle triangle) { return triangle == Triangle::lower ? "L" : "U"; }

template <class T>
Variants gemm(const SharedLibrary& library) {
  const auto prepare = [=](const Operands& operands) {
    auto* const multiply = library.function<Gemm<T>>(blas_name<T>("?gemm_"));
    const Operand a = operands[0], b = operands[1], c = operands[2];
    return host_loop(a.count, [=](Index i) {
      multiply("N", "N", c.rows, c.cols, a.cols, T(1), a.at<T>(i), a.rows, b.at<T>(i), b.rows, T(0),
               c.at<T>(i), c.rows, 1, 1);
    });
  };
  return {for_any_shape({"gemm", Layout::col, prepare})};
}

template <class T>
Variants gemv(const SharedLibrary& library) {
  const auto prepare = [=](const Operands& operands) {
    auto* const multiply = library.function<Gemv<T>>(blas_name<T>("?gemv_"));
    const bool by_columns = operands[0].col_stride == operands[0].rows;
    const Operand a = by_columns ? operands[0] : operands[0].transposed();
    const Operand x = operands[1], y = operands[2];
    const Flag form = by_columns ? "N" : "T";
    return host_loop(a.count, [=](Index i) {
      multiply(form, a.rows, a.cols, T(1), a.at<T>(i), a.rows, x.at<T>(i), 1, T(0), y.at<T>(i), 1,
               1);
    });
  };
  return {for_any_shape({"gemv", Layout::col, prepare}),
          for_any_shape({"gemv-transposed", Layout::row, prepare})};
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

/// A variant for each LU. `prepare` takes the operands and the routine.
template <class T, class Prepare>
Variants with_each_lu(const SharedLibrary& library, const std::string& suffix,
                      const Prepare& prepare) {
  Variants variants;
  for (const std::string name : lu_routines) {
    const auto prepare_with_it = [=](const Operands& operands) {
      return prepare(operands, library.function<Getrf<T>>(blas_name<T>('?' + name + '_')));
    };
    variants.push_back({name + suffix, Layout::col, prepare_with_it, {.first_row = 1}});
  }
  return variants;
}

template <class T>
Variants lu(const SharedLibrary& library, int n) {
  return with_each_lu<T>(library, "", [=](const Operands& operands, Getrf<T>* factor) {
    const Operand a = operands[0], pivots = operands[1], info = operands[2];
    return host_loop(
        a.count, [=](Index i) { factor(n, n, a.at<T>(i), n, pivots.at<int>(i), info.at<int>(i)); });
  });
}

template <class T>
Variants solve(const SharedLibrary& library, int n) {
  Variants variants =
      with_each_lu<T>(library, "-trsv", [=](const Operands& operands, Getrf<T>* factor) {
        auto* const trsv = library.function<Trsv<T>>(blas_name<T>("?trsv_"));
        const Operand a = operands[0], b = operands[1], info = operands[2];
        const Workspace<int> room(n);
        return host_loop(a.count, [=](Index i) {
          int* const pivots = room.mine();
          T* const x = b.at<T>(i);
          factor(n, n, a.at<T>(i), n, pivots, info.at<int>(i));
          for (int k = 0; k < n; ++k) std::swap(x[k], x[pivots[k] - 1]);
          trsv("L", "N", "U", n, a.at<T>(i), n, x, 1, 1, 1, 1);
          trsv("U", "N", "N", n, a.at<T>(i), n, x, 1, 1, 1, 1);
        });
      });
  const auto prepare_gesv = [=](const Operands& operands) {
    auto* const gesv = library.function<Gesv<T>>(blas_name<T>("?gesv_"));
    const Operand a = operands[0], b = operands[1], info = operands[2];
    const Workspace<int> pivots(n);
    return host_loop(a.count, [=](Index i) {
      gesv(n, 1, a.at<T>(i), n, pivots.mine(), b.at<T>(i), n, info.at<int>(i));
    });
  };
  variants.push_back({"gesv", Layout::col, prepare_gesv});
  return variants;
}

/// One factor for all the vectors, which are the columns of a call. LAPACK solves in place, so each
/// call first copies its columns: a thread's whole share, or as few as stay in the cache.
template <class T>
Variants shared_lu_solve(const SharedLibrary& library, const Cell& cell) {
  const int n = cell.n;
  const auto with_columns = [=](Index columns) {
    return [=](const Operands& operands) {
      auto* const getrs = library.function<Getrs<T>>(blas_name<T>("?getrs_"));
      const Operand factors = operands[0], b = operands[2], x = operands[3];
      std::vector<int> pivots(operands[1].at<int>(0), operands[1].at<int>(0) + n);
      for (int& pivot : pivots) ++pivot;
      return host_loop(divide_rounding_up(b.count, columns), [=](Index call) {
        const Index first = call * columns;
        const auto count = static_cast<int>(std::min(columns, b.count - first));
        std::copy_n(b.at<T>(first), Index{count} * n, x.at<T>(first));
        int unused_info = 0;
        getrs("N", n, count, factors.at<T>(0), n, pivots.data(), x.at<T>(first), n, &unused_info,
              1);
      });
    };
  };
  return {
      {"getrs", Layout::col, with_columns(divide_rounding_up(cell.count, omp_get_max_threads()))},
      {"getrs256", Layout::col, with_columns(256)}};
}

template <class T>
Variants inv(const SharedLibrary& library, int n) {
  return with_each_lu<T>(library, "-getri", [=](const Operands& operands, Getrf<T>* factor) {
    auto* const getri = library.function<Getri<T>>(blas_name<T>("?getri_"));
    const Operand a = operands[0], info = operands[2];
    const Workspace<int> pivots(n);
    const Workspace<T> work(n);
    return host_loop(a.count, [=](Index i) {
      factor(n, n, a.at<T>(i), n, pivots.mine(), info.at<int>(i));
      getri(n, a.at<T>(i), n, pivots.mine(), work.mine(), work.length(), info.at<int>(i));
    });
  });
}

}  // namespace

Variants lapack_variants(const SharedLibrary& library, const Cell& cell) {
  return with_scalar(cell.type, [&](auto zero) -> Variants {
    using T = decltype(zero);
    switch (cell.op) {
      case Op::gemm:
        return gemm<T>(library);
      case Op::gemv:
        return gemv<T>(library);
      case Op::cholesky:
        return cholesky<T>(library, cell.n);
      case Op::spd_solve:
        return spd_solve<T>(library, cell.n);
      case Op::lu:
        return lu<T>(library, cell.n);
      case Op::solve:
        return solve<T>(library, cell.n);
      case Op::lu_solve:
        return cell.shared_matrix ? shared_lu_solve<T>(library, cell) : Variants();
      case Op::inv:
        return inv<T>(library, cell.n);
      default:
        return lapack_orthogonal_variants(library, cell);
    }
  });
}

}  // namespace shoal::bench
