// C in register tiles of a few rows by a few vectors.

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/matrix/coefficients.hpp>
#include <shoal/backends/openmp/matrix/lookahead.hpp>
#include <shoal/backends/openmp/matrix/product.hpp>
#include <shoal/backends/openmp/matrix/tiling.hpp>

namespace shoal::detail::openmp {
namespace {

/// The products of a group, whose B and C have contiguous rows.
template <class T>
class TiledProducts {
 public:
  /// `source` is the problem whose next group to prefetch, and the one that was tiled.
  TiledProducts(const Tiling<T>& tiling, const GemmProblem<T>& problem, const Group& group,
                const GemmProblem<T>& source, const Group& source_group)
      : tiling_(tiling),
        problem_(problem),
        group_(group),
        steps_(tiling.prefetches() ? group.size * steps_per_member() : 0),
        ahead_{{source.a, source_group, steps_},
               {source.b, source_group, steps_},
               {source.c, source_group, tiling.stores() == Stores::cached ? steps_ : 0}} {}

  void run() {
    tiling_.for_each_pass(
        [this](Index i, Index j, Index tiles, auto rows, auto vectors, auto bytes) {
          // Only these tiles gain enough to be compiled twice. For the others, `steps_` of 0 points
          // the prefetches at a dummy.
          if constexpr (vector_bytes == 64 && !is_complex<T> && rows > 1) {
            if (!tiling_.prefetches())
              return this->template multiply<rows, vectors, bytes, false>(i, j, tiles);
          }
          this->template multiply<rows, vectors, bytes, true>(i, j, tiles);
        });
  }

 private:
  struct Ahead {
    Lookahead a;
    Lookahead b;
    Lookahead c;
  };

  /// A tile of several real rows has so much arithmetic to each byte that it needs half the
  /// prefetches, whose instructions count where another thread shares the core.
  static constexpr int terms_per_step(int rows) { return rows > 1 && !is_complex<T> ? 2 : 1; }

  /// A tile prefetches as it goes through its terms. One of narrow vectors has time to do so only
  /// once.
  [[nodiscard]] Index steps_per_member() const {
    Index steps = 0;
    tiling_.for_each_pass([&](Index, Index, Index tiles, int rows, int, int bytes) {
      const Index terms = problem_.a.cols;
      steps +=
          tiles * (bytes == vector_bytes ? divide_rounding_up(terms, terms_per_step(rows)) : 1);
    });
    return steps;
  }

  /// So many tiles, from (i, j) downwards, of every member.
  template <int Rows, int Vectors, int Bytes, bool Prefetches>
  SHOAL_NOINLINE SHOAL_FLATTEN void multiply(Index i, Index j, Index tiles) {
    using Run = Entries<T, Bytes>;
    Matrix<const T> a = problem_.a.at(group_.first).from(i, 0);
    Matrix<const T> b = problem_.b.at(group_.first).from(0, j);
    Matrix<T> c = problem_.c.at(group_.first).from(i, j);
    // From one member's last tile to the next one's first.
    const Index a_step = problem_.a.member_stride() - (tiles - 1) * Rows * a.row_stride;
    const Index b_step = problem_.b.member_stride();
    const Index c_step = problem_.c.member_stride() - (tiles - 1) * Rows * c.row_stride;
    const unsigned last_mask = Run::mask_of(c.cols - (Vectors - 1) * Run::count);
    const typename Run::Signs signs(a.conjugated, b.conjugated);
    const Coefficients<T> coefficients(problem_, tiling_.stores() == Stores::streamed);
    Ahead ahead = ahead_;

    // One loop for the members and their tiles, since two would run out of registers.
    Index left_in_member = tiles;
    for (Index left = group_.size * tiles; left > 0; --left) {
      typename Run::Vector sums[Rows * Vectors];
      sum_tile<Rows, Vectors, Bytes, Prefetches>(sums, a, b, signs, last_mask, ahead);
      coefficients.template finish<Vectors>(sums, c, last_mask);
      if (--left_in_member > 0) {
        a.data += Rows * a.row_stride;
        c.data += Rows * c.row_stride;
      } else {
        left_in_member = tiles;
        a.data += a_step;
        b.data += b_step;
        c.data += c_step;
      }
    }
    ahead_ = ahead;
  }

  /// The top left tile of A·B.
  template <int Rows, int Vectors, int Bytes, bool Prefetches, class Run = Entries<T, Bytes>>
  static SHOAL_INLINE void sum_tile(typename Run::Vector (&sums)[Rows * Vectors],
                                    const Matrix<const T>& a, const Matrix<const T>& b,
                                    const typename Run::Signs& signs, unsigned last_mask,
                                    Ahead& ahead) {
    constexpr Cache level = Vectors == 1 && Rows > 1 ? narrow_tile_cache : Cache::second;
    SHOAL_UNROLL
    for (auto& sum : sums) sum = 0;
    if constexpr (Prefetches && Bytes < vector_bytes) {
      ahead.a.template step<Rows * Bytes, level>();
      // One row of C, as in gemv, still takes a whole square of B.
      ahead.b.template step<(Rows == 1 ? Run::count : Rows) * Bytes, level>();
      ahead.c.template step<Rows * Bytes, level>();
    }
    constexpr int terms = terms_per_step(Rows);
    // A tall tile of complex numbers may be the whole matrix, and take more than a vector a term.
    constexpr int step = terms * larger<int>(Bytes, is_complex<T> ? Rows * sizeof(T) : 0);
#pragma GCC unroll 2
    for (Index p = 0; p < a.cols; ++p) {
      if (Prefetches && Bytes == vector_bytes && p % terms == 0) {
        ahead.a.template step<step, level>();
        ahead.b.template step<Rows == 1 ? Vectors * Bytes : step, level>();
        ahead.c.template step<step, level>();
      }
      Run row[Vectors];
      SHOAL_UNROLL
      for (int v = 0; v < Vectors; ++v) {
        const T* const memory = &b[p] + v * Run::count;
        row[v] = {v + 1 < Vectors ? Run::load(memory) : Run::load(memory, last_mask), signs};
      }
      SHOAL_UNROLL
      for (int s = 0; s < Rows * Vectors; ++s) {
        row[s % Vectors].add_multiple(sums[s], a(s / Vectors, p));
      }
    }
  }

  const Tiling<T>& tiling_;
  const GemmProblem<T>& problem_;
  Group group_;
  Index steps_;
  Ahead ahead_;
};

template <class From, class To>
void copy_entries(Matrix<From> from, Matrix<To> to) {
  for (Index i = 0; i < to.rows; ++i) {
    for (Index j = 0; j < to.cols; ++j) to(i, j) = from(i, j);
  }
}

template <class T>
struct TilesWorker {
  const GemmProblem<T>& problem;
  Scratch& scratch;
  bool packs_b = needs_packing(problem.b);
  bool packs_c = needs_packing(problem.c);
  Matrix<T> b = room_for(problem.b, packs_b);
  Matrix<T> c = room_for(problem.c, packs_c);
  Tiling<T> tiling{problem};
  bool stages = tiling.stores() == Stores::staged;
  T* staged = scratch.take<T>(stages ? matrices_per_group(problem) * problem.c.member_stride() : 0);

  ~TilesWorker() { finish_streaming(); }

  void operator()(const Group& group) const {
    if (stages) return stage_and_stream(group);
    if (!packs_b && !packs_c) return TiledProducts<T>(tiling, problem, group, problem, group).run();

    // Only groups of one are packed.
    GemmProblem<T> packed = problem;
    if (packs_b) {
      copy_entries(problem.b.at(group.first), b);
      packed.b = {b.read_only(), {}};
    }
    if (packs_c) {
      if (problem.beta != T(0)) copy_entries(problem.c.at(group.first), c);
      packed.c = {c, {}};
    }
    TiledProducts<T>(tiling, packed, group, problem, group).run();
    if (packs_c) copy_entries(c, problem.c.at(group.first));
  }

  void stage_and_stream(const Group& group) const {
    GemmProblem<T> here = problem;
    here.a.data = problem.a.at(group.first).data;
    here.b.data = problem.b.at(group.first).data;
    here.c.data = staged;
    TiledProducts<T>(tiling, here, {{}, group.size}, problem, group).run();
    stream_bytes(problem.c.at(group.first).data, staged,
                 group.size * problem.c.member_stride() * sizeof(T));
  }

  template <class Element>
  Matrix<T> room_for(const Matrix<Element>& operand, bool is_packed) {
    const Index rows = is_packed ? operand.rows : 0;
    return {scratch.take<T>(rows * operand.cols),
            rows,
            operand.cols,
            operand.cols,
            1,
            operand.conjugated};
  }
};

}  // namespace

template <class T>
Kernel run_tiles(const Queue& queue, const GemmProblem<T>& problem, Index work_per_matrix) {
  const bool packs = needs_packing(problem.b) || needs_packing(problem.c);
  const Schedule schedule{packs ? 1 : matrices_per_group(problem), work_per_matrix};
  for_each_group<WithEpilogue<TilesWorker<T>, T>>(queue, problem, schedule);
  return {Backend::openmp, "register tiles", vector_bytes / sizeof(T),
          schedule.capacity * queue.threads};
}

SHOAL_INSTANTIATE(run_tiles)

}  // namespace shoal::detail::openmp
