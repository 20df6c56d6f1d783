#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/eigh.hpp>

namespace shoal {

/// The real eigenvalues w (…, n), ascending, of Hermitian matrices A (…, n, n), and their
/// orthonormal eigenvectors as the columns of V (…, n, n). V may be A itself.
///
/// `info` (…) gets 0, `info_not_finite` or `info_no_convergence`. A flagged matrix gets NaN.
template <class Exec, class A, class W, class V, class Info>
Kernel eigh(const Exec& exec, const A& a, const W& w, const V& v, const Info& info,
            const EighOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse<Exec, In<A>, RealOut<W, Holds::vectors>, Out<V>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_eigh_problem(detail::input(a), detail::output(w), detail::output(v),
                                         detail::output(info), options));
  }
}

/// The same without the work on vectors.
template <class Exec, class A, class W, class Info>
Kernel eigvalsh(const Exec& exec, const A& a, const W& w, const Info& info,
                const EigvalshOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, RealOut<W, Holds::vectors>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(
        detail::as_launch(exec),
        make_eigvalsh_problem(detail::input(a), detail::output(w), detail::output(info), options));
  }
}

}  // namespace shoal
