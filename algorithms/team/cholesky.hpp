#pragma once

#include <shoal/algorithms/team/entries.hpp>
#include <shoal/core/info.hpp>

namespace shoal::detail::team {

/// Writes the Cholesky factor of A to the lower triangle of L, which may be A itself. Returns
/// `info` to every thread. After a failure, that triangle holds nothing useful.
template <class Team, class T>
KOKKOS_INLINE_FUNCTION int cholesky(const Team& team, const Matrix<const T>& a,
                                    const Matrix<T>& l) {
  using Real = RealOf<T>;
  for_each_entry(team, l, Part::lower, [&](Index i, Index j) {
    l(i, j) = i == j ? T(real_part(a(i, i))) : a.value(i, j);
  });
  if (!all_finite(team, l, Part::lower)) return info_not_finite;

  for (Index j = 0; j < l.rows; ++j) {
    const auto rows_from_diagonal = Kokkos::TeamVectorRange(team, j, l.rows);
    // One thread sums each entry, so the order of arithmetic does not depend on the team's size.
    Kokkos::parallel_for(rows_from_diagonal, [&](Index i) {
      T entry = l(i, j);
      for (Index p = 0; p < j; ++p) subtract_product(entry, l(i, p), conjugate(l(j, p)));
      l(i, j) = entry;
    });
    team.team_barrier();
    const Real pivot = real_part(l(j, j));
    team.team_barrier();
    if (!(pivot > 0)) return static_cast<int>(j + 1);

    const Real root = square_root(pivot);
    const Real inverse_root = 1 / root;
    Kokkos::parallel_for(rows_from_diagonal,
                         [&](Index i) { l(i, j) = i == j ? T(root) : l(i, j) * inverse_root; });
    team.team_barrier();
  }
  return 0;
}

}  // namespace shoal::detail::team
