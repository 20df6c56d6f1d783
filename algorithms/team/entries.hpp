// Loops of a whole team over the entries of a matrix. Each ends with the team synchronised.
#pragma once

#include <Kokkos_Core.hpp>

#include <shoal/core/matrix.hpp>

namespace shoal::detail::team {

/// Calls `visit(i, j)` once for each entry of the part.
template <class Team, class T, class Visit>
KOKKOS_INLINE_FUNCTION void for_each_entry(const Team& team, const Matrix<T>& matrix, Part part,
                                           const Visit& visit) {
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, matrix.rows), [&](Index i) {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, end_of_row(part, i, matrix.cols)),
                         [&](Index j) { visit(i, j); });
  });
  team.team_barrier();
}

template <class Team, class T>
KOKKOS_INLINE_FUNCTION void fill(const Team& team, const Matrix<T>& matrix, Part part, T value) {
  for_each_entry(team, matrix, part, [&](Index i, Index j) { matrix(i, j) = value; });
}

/// Applies the source's conjugation.
template <class Team, class Source, class T>
KOKKOS_INLINE_FUNCTION void copy(const Team& team, const Matrix<Source>& from, const Matrix<T>& to,
                                 Part part = Part::all) {
  for_each_entry(team, to, part, [&](Index i, Index j) { to(i, j) = from.value(i, j); });
}

/// Every thread gets the same answer.
template <class Team, class T>
KOKKOS_INLINE_FUNCTION bool all_finite(const Team& team, const Matrix<T>& matrix, Part part) {
  int bad_rows = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamVectorRange(team, matrix.rows),
      [&](Index i, int& count) {
        RealOf<typename Matrix<T>::Value> screen = 0;
        for (Index j = 0; j < end_of_row(part, i, matrix.cols); ++j) {
          screen += nan_unless_finite(matrix(i, j));
        }
        if (screen != 0) ++count;
      },
      bad_rows);
  team.team_barrier();
  return bad_rows == 0;
}

}  // namespace shoal::detail::team
