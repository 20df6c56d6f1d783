#include "support/lapack.hpp"

#include <algorithm>
#include <stdexcept>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

namespace shoal::test::lapack {
namespace {

/// A column-major copy, in the top left corner of a matrix that may be larger.
class Columns {
 public:
  explicit Columns(const Dense& a, int rows = 0, int cols = 0)
      : stride_(std::max({a.rows(), rows, 1})),
        // One more column, since some optimised BLAS read past the last.
        entries_(std::size_t(stride_) * (std::max(a.cols(), cols) + 1)) {
    for (int i = 0; i < a.rows(); ++i) {
      for (int j = 0; j < a.cols(); ++j) entries_[i + j * stride_] = std::complex<double>(a(i, j));
    }
  }

  std::complex<double>* data() { return entries_.data(); }
  [[nodiscard]] int stride() const { return stride_; }

  [[nodiscard]] Dense corner(int rows, int cols) const {
    return Dense::tabulate(rows, cols, [&](int i, int j) { return entries_[i + j * stride_]; });
  }

 private:
  int stride_;
  std::vector<std::complex<double>> entries_;
};

void require_success(int info) {
  if (info != 0) throw std::runtime_error("LAPACK returned " + std::to_string(info));
}

Dense as_column(const std::vector<double>& values) {
  return Dense::column({values.begin(), values.end()});
}

}  // namespace

Lu lu(const Dense& a) {
  Columns work(a);
  const int k = std::min(a.rows(), a.cols());
  std::vector<int> pivots(k + 1);
  const int info = LAPACKE_zgetrf(LAPACK_COL_MAJOR, a.rows(), a.cols(), work.data(), work.stride(),
                                  pivots.data());
  return {work.corner(a.rows(), a.cols()),
          Dense::tabulate(k, 1, [&](int i, int) { return pivots[i] - 1; }), info};
}

Qr qr(const Dense& a) {
  Columns work(a);
  const int k = std::min(a.rows(), a.cols());
  Columns tau(Dense(k, 1));
  if (k > 0) {
    require_success(LAPACKE_zgeqrf(LAPACK_COL_MAJOR, a.rows(), a.cols(), work.data(), work.stride(),
                                   tau.data()));
  }
  return {work.corner(a.rows(), a.cols()), tau.corner(k, 1)};
}

Dense form_q(const Qr& qr) {
  const int m = qr.factors.rows();
  Columns work(qr.factors, m, m);
  Columns tau(qr.tau);
  if (m > 0) {
    require_success(LAPACKE_zungqr(LAPACK_COL_MAJOR, m, m, qr.tau.rows(), work.data(),
                                   work.stride(), tau.data()));
  }
  return work.corner(m, m);
}

Dense eigenvalues(const Dense& a) {
  Columns work(a);
  std::vector<double> values(a.rows());
  if (!values.empty()) {
    require_success(LAPACKE_zheev(LAPACK_COL_MAJOR, 'N', 'L', a.rows(), work.data(), work.stride(),
                                  values.data()));
  }
  return as_column(values);
}

Dense singular_values(const Dense& a) {
  Columns work(a);
  std::vector<double> values(std::min(a.rows(), a.cols()));
  std::vector<double> unconverged(values.size());
  if (!values.empty()) {
    require_success(LAPACKE_zgesvd(LAPACK_COL_MAJOR, 'N', 'N', a.rows(), a.cols(), work.data(),
                                   work.stride(), values.data(), nullptr, 1, nullptr, 1,
                                   unconverged.data()));
  }
  return as_column(values);
}

LeastSquares least_squares(const Dense& a, const Dense& b, double rtol) {
  // Near underflow, gelss loses digits to its own absolute threshold. This scaling is exact.
  const auto scale_of = [](const Dense& m) {
    return m.norm() == 0 ? 1 : std::ldexp(Real(1), -std::ilogb(m.norm()));
  };
  Columns matrix(scale_of(a) * a);
  Columns sides(scale_of(b) * b, a.cols());
  std::vector<double> values(std::min(a.rows(), a.cols()));
  int rank = 0;
  if (values.empty()) return {Dense(a.cols(), b.cols()), 0};
  require_success(LAPACKE_zgelss(LAPACK_COL_MAJOR, a.rows(), a.cols(), b.cols(), matrix.data(),
                                 matrix.stride(), sides.data(), sides.stride(), values.data(), rtol,
                                 &rank));
  return {scale_of(a) / scale_of(b) * sides.corner(a.cols(), b.cols()), rank};
}

}  // namespace shoal::test::lapack
