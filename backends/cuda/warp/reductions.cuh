// Householder reductions to two real diagonals, for a few lanes and a size class. The matrix is in
// shared memory, padded with zeros, and each lane takes its lines into registers for a step.
#pragma once

#include <shoal/backends/cuda/thread/size_key.cuh>
#include <shoal/backends/cuda/thread/two_diagonals.cuh>
#include <shoal/backends/cuda/thread/verdict.cuh>
#include <shoal/backends/cuda/warp/raw_reflector.cuh>

namespace shoal::detail::cuda {

/// Each function ends with the team synchronised.
template <class Method>
class SmallReductions {
  using T = typename Method::Scalar;
  using Real = RealOf<T>;
  using Team = typename Method::Team;
  static constexpr int order = Method::order;
  static constexpr int per_lane = order / Team::size;

 public:
  /// Screens a matrix, and scales its largest entry to near one. A flagged matrix becomes zero, so
  /// that an iteration meets only finite numbers. A Hermitian one is made from its lower triangle.
  template <bool Hermitian>
  static SHOAL_DEVICE Verdict normalise(const SharedMatrix<T>& a, bool is_present) {
    T rows[per_lane][order];
    int key = 0;
    for_own_lines<0>([&](int c, int i) {
      a.read_row(i, rows[c]);
      SHOAL_UNROLL
      for (int j = 0; j < order; ++j) {
        if (Hermitian && j > i) rows[c][j] = conjugate(a(j, i));
        if (Hermitian && j == i) rows[c][j] = T(real_part(rows[c][j]));
        key = larger(key, size_key(rows[c][j]));
      }
    });
    const SizeKey<Real> largest{Team::largest(key)};
    const bool is_usable = is_present && largest.is_finite();
    const int exponent = is_usable ? largest.exponent() : 0;
    const AnyPowerOfTwo<Real> factor(-exponent);
    Team::sync();
    for_own_lines<0>([&](int c, int i) {
      SHOAL_UNROLL
      for (T& entry : rows[c]) entry = factor.times(entry);
      write_packets(a.row(i), rows[c]);
      if (!is_usable) write_packets<T, order>(a.row(i), {});
    });
    Team::sync();
    return {is_usable ? 0 : info_not_finite, exponent};
  }

  /// A = U·B·Vᵀ for an A no wider than tall. U's reflectors stay in its columns and V's in its
  /// rows, with `order` gammas for each.
  static SHOAL_DEVICE void bidiagonalise(const SharedMatrix<T>& a, int m, int n, Link<Real>* links,
                                         T* gammas) {
    if (Team::rank() == 0) links[n - 1].e = 0;
    for_steps<order, Method::steps_at_once>(n, [&](auto step) {
      const int k = step.k;
      eliminate(Lines<T, order, false>{a}, step, step, n, &links[k].d, gammas + k);
      if constexpr (step.first + 1 < order) {
        if (k + 1 == n) return;
        eliminate(Lines<T, order, true>{a}, step, step.next(), m, &links[k].e, gammas + order + k);
      }
    });
  }

  /// Aᵀ = Q·T·Qᴴ for a Hermitian A. Q's reflectors stay in its rows. `p` is a vector to work in.
  static SHOAL_DEVICE void tridiagonalise(const SharedMatrix<T>& a, int n, Link<Real>* links,
                                          T* gammas, T* p) {
    for_steps<order, Method::steps_at_once>(n - 1, [&](auto step) {
      if constexpr (step.first + 1 < order) {
        reflect_both_sides(a, step, &links[step.k].e, gammas + step.k, p);
      }
    });
    for_own_lines<0>([&](int, int i) {
      if (i < n) links[i].d = real_part(a(i, i));
      if (i == n - 1) links[i].e = 0;
    });
    Team::sync();
  }

 private:
  /// Calls `visit(c, line)` for this lane's lines, but those that are surely before `First`.
  template <int First, class Visit>
  static SHOAL_DEVICE void for_own_lines(const Visit& visit) {
    SHOAL_UNROLL
    for (int c = First / Team::size; c < per_lane; ++c) visit(c, c * Team::size + Team::rank());
  }

  /// Finds the reflector of a line, and records it.
  template <bool ByRows, class Head>
  static SHOAL_DEVICE auto reflector_of(const Lines<T, order, ByRows>& lines, int line, Head head,
                                        Real* beta, T* gamma) {
    RawReflector<T, order, Head> reflector;
    T new_head;
    const Real found = reflector.find(lines, line, head, new_head);
    Team::sync();
    if (Team::rank() == 0) {
      write_entry(lines.address(line, head.k), new_head);
      write_entry(gamma, reflector.gamma);
      *beta = found;
    }
    return reflector;
  }

  /// Reduces the pivot line from its head on, and reflects the later ones of `count` lines.
  template <bool ByRows, class Pivot, class Head>
  static SHOAL_DEVICE void eliminate(const Lines<T, order, ByRows>& lines, Pivot pivot, Head head,
                                     int count, Real* beta, T* gamma) {
    const auto reflector = reflector_of(lines, pivot.k, head, beta, gamma);
    for_own_lines<Pivot::first + 1>([&](int, int line) {
      if (line <= pivot.k || (Team::size > 1 && line >= count)) return;
      T entries[order];
      lines.read(line, Head::first, entries);
      reflector.reflect_column(entries);
      lines.write(line, Head::first, entries);
    });
    Team::sync();
  }

  /// M = Hᴴ·M·H, where the columns of M are the rows of A.
  template <class Pivot>
  static SHOAL_DEVICE void reflect_both_sides(const SharedMatrix<T>& a, Pivot pivot, Real* beta,
                                              T* gamma, T* shared_p) {
    constexpr int begin = Pivot::first + 1;
    const Lines<T, order, true> lines{a};
    const auto reflector = reflector_of(lines, pivot.k, pivot.next(), beta, gamma);

    // With p = gamma·M·u, the result is M − u·pᴴ − p·uᴴ + overlap·u·uᴴ.
    T own[per_lane][order];
    T own_p[per_lane];
    for_own_lines<begin>([&](int c, int line) {
      own_p[c] = T(0);
      if (line > pivot.k) {
        lines.read(line, begin, own[c]);
        own_p[c] = reflector.gamma * conjugate(reflector.template dot<true>(own[c]));
      }
      write_entry(shared_p + line, own_p[c]);
    });
    Team::sync();

    T p[order];
    read_packets(p, shared_p, begin);
    const Real overlap = real_part(reflector.gamma * conjugate(reflector.template dot<true>(p)));
    for_own_lines<begin>([&](int c, int line) {
      if (line <= pivot.k) return;
      const T of_p = conjugate(a(pivot.k, line));
      const T of_u = conjugate(own_p[c]) - of_p * overlap;
      SHOAL_UNROLL
      for (int i = begin; i < order; ++i) {
        subtract_product(own[c][i], reflector.u[i], of_u);
        subtract_product(own[c][i], p[i], of_p);
      }
      lines.write(line, begin, own[c]);
    });
    Team::sync();
  }
};

}  // namespace shoal::detail::cuda
