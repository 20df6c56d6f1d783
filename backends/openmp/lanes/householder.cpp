#include <shoal/backends/openmp/lanes/householder.hpp>
#include <shoal/backends/openmp/lanes/scaling.hpp>

namespace shoal::detail::openmp {
namespace {

/// Scales the lanes of a column whose squares could leave the range, and returns the inverse
/// factors. Even a column of subnormal numbers must give an orthogonal H.
template <class Value>
SHOAL_INLINE RealOf<Value> make_safe_to_square(const Matrix<Value>& x) {
  using Real = RealOf<Value>;
  using Number = NumberOf<Value>;
  constexpr Number limit = safe_to_square<Number>;
  const Real largest = largest_entry(x.transposed());
  const auto is_safe = (largest > Real(1 / limit)) & (largest < Real(limit));
  if (!any(~is_safe)) [[likely]] {
    return 1;
  }
  const Integers<Number> exponent =
      select(is_safe, 0, within_range<Number>(stored_exponent(largest)));
  for (Index i = 0; i < x.rows; ++i) x[i] = x[i] * power_of_two<Number>(-exponent);
  return power_of_two<Number>(exponent);
}

template <class Value>
SHOAL_INLINE Value reflector_of(const Matrix<Value>& x) {
  using Real = RealOf<Value>;
  if (!is_complex<Value> && x.rows == 1) return Value(0);
  const Real true_scale = make_safe_to_square(x);
  const Value head = x[0];
  Real minus_squares = 0;
  for (Index i = 1; i < x.rows; ++i) subtract_squared_modulus(minus_squares, x[i]);
  auto is_done = minus_squares == 0;
  if constexpr (is_complex<Value>) is_done &= head.im == 0;
  subtract_squared_modulus(minus_squares, head);

  const Real length = square_root(select(is_done, Real(1), -minus_squares));
  const Real beta = -times_sign(length, real_part(head));
  const Value v_head = head - Value(beta);
  Value to_v;
  if constexpr (is_complex<Value>) {
    Real minus_size = 0;
    subtract_squared_modulus(minus_size, v_head);
    to_v = conjugate(v_head) * (Real(-1) / minus_size);
  } else {
    to_v = Real(1) / v_head;
  }
  for (Index i = 1; i < x.rows; ++i) x[i] = x[i] * to_v;
  x[0] = Value(select(is_done, real_part(head), beta) * true_scale);
  return select(is_done, Value(0), v_head * (Real(-1) / beta));
}

/// A few columns on their way through reflectors, each of which acts from its own row down. A
/// reflector takes one pass, since its update and the next one's products go together.
template <class Value, int Cols>
class ReflectedColumns {
 public:
  /// Makes the products with the first reflector.
  SHOAL_INLINE ReflectedColumns(const Matrix<Value>& reflectors, const Matrix<Value>& c, Index k)
      : v_(reflectors), c_(c) {
    for_columns([&](int j) { products_[j] = c_(k, j); });
    for (Index i = k + 1; i < c_.rows; ++i) {
      const Value weight = conjugate(v_(i, k));
      for_columns([&](int j) { add_product(products_[j], weight, c_(i, j)); });
    }
  }

  /// Applies reflector k, and makes the products with k + `Step`, if that is not zero.
  template <int Step>
  SHOAL_INLINE void reflect(Index k, Value tau) {
    Value amounts[Cols];
    for_columns([&](int j) {
      amounts[j] = tau * products_[j];
      c_(k, j) = c_(k, j) - amounts[j];
      if constexpr (Step > 0) {
        subtract_product(c_(k + 1, j), v_(k + 1, k), amounts[j]);
        products_[j] = c_(k + 1, j);
      } else if constexpr (Step < 0) {
        products_[j] = c_(k - 1, j);
        add_product(products_[j], conjugate(v_(k, k - 1)), c_(k, j));
      }
    });
    for (Index i = k + (Step > 0 ? 2 : 1); i < c_.rows; ++i) {
      const Value weight = loaded_once(v_(i, k));
      const Value next_weight = conjugate(v_(i, k + Step));
      for_columns([&](int j) {
        Value entry = c_(i, j);
        subtract_product(entry, weight, amounts[j]);
        c_(i, j) = entry;
        if constexpr (Step != 0) add_product(products_[j], next_weight, entry);
      });
    }
  }

 private:
  template <class Visit>
  static SHOAL_INLINE void for_columns(const Visit& visit) {
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) visit(j);
  }

  Matrix<Value> v_;
  Matrix<Value> c_;
  Value products_[Cols];
};

/// Multiplies the first `Cols` columns of X by Q, or by Qᴴ.
template <int Cols, bool Adjoint, class Value>
SHOAL_INLINE void reflect_columns(const Matrix<Value>& reflectors, const Matrix<Value>& tau,
                                  const Matrix<Value>& x) {
  if (tau.rows == 0) return;
  constexpr int step = Adjoint ? 1 : -1;
  const auto tau_of = [&](Index k) { return Adjoint ? conjugate(tau[k]) : tau[k]; };
  Index k = Adjoint ? 0 : tau.rows - 1;
  ReflectedColumns<Value, Cols> columns(reflectors, x, k);
  for (Index left = tau.rows; left > 1; --left, k += step) {
    columns.template reflect<step>(k, tau_of(k));
  }
  columns.template reflect<0>(k, tau_of(k));
}

/// Factors the first `Cols` columns, as far as the rows go.
template <int Cols, class Value>
SHOAL_INLINE void triangularise_panel(const Matrix<Value>& a, Value* tau) {
  if (a.rows <= 0) return;
  const Value found = *tau = reflector_of(a.column(0));
  if constexpr (Cols > 1) {
    ReflectedColumns<Value, Cols - 1>(a, a.from(0, 1), 0).template reflect<0>(0, conjugate(found));
    triangularise_panel<Cols - 1>(a.from(1, 1), tau + 1);
  }
}

/// In straight-line code, on a copy that can stay in registers.
template <int N, class Value>
SHOAL_FLATTEN void triangularise_small(const Matrix<Value>& a, Value* tau) {
  Value entries[N * N];
  SHOAL_UNROLL
  for (int e = 0; e < N * N; ++e) entries[e] = a(e % N, e / N);
  triangularise_panel<N>(columns_at(entries, N, N), tau);
  SHOAL_UNROLL
  for (int e = 0; e < N * N; ++e) a(e % N, e / N) = entries[e];
}

}  // namespace

template <class Value>
Value make_reflector(const Matrix<Value>& x) {
  return reflector_of(x);
}

template <class Value>
SHOAL_FLATTEN void apply_reflectors(const Matrix<Value>& reflectors, const Matrix<Value>& tau,
                                    bool adjoint, const Matrix<Value>& x) {
  in_pieces<resident_columns<Value>>(x.cols, [&](Index j, auto cols) {
    if (adjoint) return reflect_columns<cols, true>(reflectors, tau, x.from(0, j));
    reflect_columns<cols, false>(reflectors, tau, x.from(0, j));
  });
}

template <class Value>
SHOAL_FLATTEN void triangularise(const Matrix<Value>& a, const Matrix<Value>& tau) {
  if (a.rows == a.cols && a.rows <= block_order) {
    return with_constant<block_order>(a.rows, [&](auto n) { triangularise_small<n>(a, tau.data); });
  }
  in_pieces<resident_columns<Value>>(a.cols, [&](Index first, auto cols) {
    reflect_columns<cols, true>(a, tau.top_rows(first), a.from(0, first));
    triangularise_panel<cols>(a.from(first, first), tau.data + first);
  });
}

template <class Value>
void form_q(const Matrix<Value>& reflectors, const Matrix<Value>& tau, const Matrix<Value>& q,
            Index skip) {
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
