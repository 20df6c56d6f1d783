#include <shoal/backends/openmp/lanes/householder.hpp>
#include <shoal/backends/openmp/lanes/scaling.hpp>
#include <shoal/core/divisor.hpp>

namespace shoal::detail::openmp {
namespace {

/// Multiplies the first `Cols` columns of C by I − tau·v·vᴴ.
template <int Cols, class Value>
SHOAL_INLINE void reflect(const Matrix<Value>& v, Value tau, const Matrix<Value>& c) {
  Value amounts[Cols];
  SHOAL_UNROLL
  for (int j = 0; j < Cols; ++j) amounts[j] = c(0, j);
  for (Index i = 1; i < c.rows; ++i) {
    const Value weight = conjugate(v[i]);
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) add_product(amounts[j], weight, c(i, j));
  }
  SHOAL_UNROLL
  for (int j = 0; j < Cols; ++j) {
    amounts[j] = tau * amounts[j];
    c(0, j) = c(0, j) - amounts[j];
  }
  for (Index i = 1; i < c.rows; ++i) {
    const Value weight = v[i];
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) subtract_product(c(i, j), weight, amounts[j]);
  }
}

}  // namespace

template <class Value>
Value make_reflector(Matrix<Value> x) {
  using Real = RealOf<Value>;
  using Number = NumberOf<Value>;
  const Value head = x[0];
  const Real largest_below = largest_entry(x.from(1, 0).transposed());
  const auto is_done = (largest_below == 0) & is_zero(head - Value(real_part(head)));

  // Even a column of subnormal numbers must give an orthogonal H.
  const auto exponent =
      within_range<Number>(stored_exponent(larger(largest_below, magnitude(head))));
  const Real scale = power_of_two<Number>(-exponent);
  Real minus_squares = 0;
  for (Index i = 0; i < x.rows; ++i) subtract_squared_modulus(minus_squares, x[i] * scale);

  const Value alpha = head * scale;
  const Real length = square_root(select(is_done, Real(1), -minus_squares));
  const Real beta = -times_sign(length, real_part(alpha));
  const Value inverse = reciprocal(alpha - Value(beta));
  for (Index i = 1; i < x.rows; ++i) x[i] = x[i] * scale * inverse;
  x[0] = select(is_done, head, Value(beta * power_of_two<Number>(exponent)));
  return select(is_done, Value(0), (Value(beta) - alpha) * reciprocal(beta));
}

template <class Value>
SHOAL_FLATTEN void apply_reflectors(Matrix<Value> reflectors, Matrix<Value> tau, bool adjoint,
                                    Matrix<Value> x) {
  in_pieces<resident_columns<Value>>(x.cols, [&](Index j, auto cols) {
    for (Index step = 0; step < tau.rows; ++step) {
      const Index k = adjoint ? step : tau.rows - 1 - step;
      reflect<cols>(reflectors.from(k, k), adjoint ? conjugate(tau[k]) : tau[k], x.from(k, j));
    }
  });
}

template <class Value>
void triangularise(Matrix<Value> a, Matrix<Value> tau) {
  for (Index first = 0; first < a.cols; first += resident_columns<Value>) {
    const Matrix<Value> panel = a.block(0, first, a.rows, resident_columns<Value>);
    apply_reflectors(a, tau.top_rows(first), true, panel);
    for (Index k = first; k < smaller(first + panel.cols, tau.rows); ++k) {
      eliminate_first_column(panel.from(k, k - first), tau[k]);
    }
  }
}

template <class Value>
void form_q(Matrix<Value> reflectors, Matrix<Value> tau, Matrix<Value> q, Index skip) {
  if (q.cols == 0) return;
  set_identity(q);
  const Matrix<Value> rest = q.from(skip, skip);
  // A column of the identity meets only the reflectors up to its own.
  for (Index first = 0; first < rest.cols; first += resident_columns<Value>) {
    const Matrix<Value> panel = rest.block(0, first, rest.rows, resident_columns<Value>);
    apply_reflectors(reflectors, tau.top_rows(first + panel.cols), false, panel);
  }
}

SHOAL_INSTANTIATE_IN_LANES(make_reflector)
SHOAL_INSTANTIATE_IN_LANES(apply_reflectors)
SHOAL_INSTANTIATE_IN_LANES(triangularise)
SHOAL_INSTANTIATE_IN_LANES(form_q)

}  // namespace shoal::detail::openmp
