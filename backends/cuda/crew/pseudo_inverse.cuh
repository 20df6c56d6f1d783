// What lstsq and pinv share: A = left·B·rightᵀ, with a B that is cheap to invert. It stays
// bidiagonal if its rank is clearly full, and is otherwise made diagonal and truncated.
#pragma once

#include <shoal/backends/cuda/crew/bidiagonal_svd.cuh>
#include <shoal/backends/cuda/crew/launch.cuh>
#include <shoal/backends/cuda/crew/product.cuh>
#include <shoal/backends/cuda/thread/bidiagonal_inverse.cuh>
#include <shoal/core/rank.hpp>

namespace shoal::detail::cuda {

template <class T>
class PseudoInverse {
  using Real = RealOf<T>;

 public:
  static constexpr const char* name = "bidiagonal pseudo-inverse";

  /// A⁺ is 2^exponent times what the factors give.
  struct Outcome {
    int info;
    int rank;
    int exponent;
  };

  PseudoInverse(const MatrixBatch<const T>& a, RankRule rule, CrewShape crews, SharedMemory& memory)
      : is_wide_(a.rows < a.cols),
        rule_(rule),
        tall_(is_wide_ ? a.transposed() : a,
              crew_matrices<T>(memory, crews, larger(a.rows, a.cols), a.shorter_side()), crews),
        v_(crew_matrices<T>(memory, crews, order(), order())),
        work_(memory, crews, tall_.rows(), order(), 2),
        is_full_rank_(crew_vectors<int>(memory, crews, 1)),
        inverted_(crew_vectors<Inverted>(memory, crews, 1)) {}

  SHOAL_INLINE int order() const { return tall_.cols(); }

  /// Loads and factors the group's matrices. The whole block calls it.
  SHOAL_DEVICE Outcome factor(const Crew& crew, const BlockGroup& group) const {
    const BidiagonalSvd<T> svd{crew, work_, u(crew)};
    tall_.load(group, rule_.hermitian ? Part::lower : Part::all);
    finish_loads();
    if (rule_.hermitian) mirror_lower_triangle(crew, svd.a);
    Verdict verdict = svd.reduce(crew.number < group.size);

    const auto cutoff = [&](Real largest) {
      return rule_.cutoff(largest, verdict.exponent, tall_.rows(), order());
    };
    int* const is_full_rank = is_full_rank_.vector(crew.number);
    if (crew.rank == 0) *is_full_rank = has_clearly_full_rank(svd.links(), order(), cutoff);
    svd.form_vectors(u(crew), v(crew));

    const int chased = work_.sweeps().chased_member(crew);
    const int to_iterate = chased < 0 || *is_full_rank_.vector(chased) != 0 ? 0 : order();
    if (!svd.diagonalise({work_.links(chased), to_iterate}, u(crew), v(crew))) {
      verdict.info = info_no_convergence;
    }

    Inverted* const inverted = inverted_.vector(crew.number);
    if (crew.rank == 0) {
      *inverted = *is_full_rank != 0 ? invert_diagonal(svd.links(), order())
                                     : invert_values(svd.links(), order(), cutoff);
    }
    crew.sync();
    return {verdict.info, inverted->rank, -inverted->exponent - verdict.exponent};
  }

  SHOAL_DEVICE StridedMatrix<T> left(const Crew& crew) const {
    return is_wide_ ? v(crew) : u(crew);
  }

  /// Calls `take(i, j, entry)` for A⁺·B, given C = leftᵀ·conj(B), which it overwrites.
  template <class Take>
  SHOAL_DEVICE void finish(const Crew& crew, const StridedMatrix<T>& c, const Take& take) const {
    crew.for_own(0, c.cols, [&](int j) {
      substitute_bidiagonal(work_.links(crew.number), is_wide_, c.from(0, j));
    });
    crew.sync();
    multiply(crew, is_wide_ ? u(crew) : v(crew), c,
             [&](int i, int j, T entry) { take(i, j, conjugate(entry)); });
  }

 private:
  SHOAL_DEVICE StridedMatrix<T> u(const Crew& crew) const { return tall_.own(crew); }
  SHOAL_DEVICE StridedMatrix<T> v(const Crew& crew) const {
    return own_matrix(crew, v_, order(), order());
  }

  bool is_wide_;
  RankRule rule_;
  Staged<const T> tall_;
  Tile<T> v_;
  SpectralMemory<T> work_;
  Tile<int> is_full_rank_;
  Tile<Inverted> inverted_;
};

}  // namespace shoal::detail::cuda
