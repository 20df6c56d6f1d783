// C in register tiles of a few rows by a few vectors. Complex numbers stay as they lie in memory.

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/matrix/lookahead.hpp>
#include <shoal/backends/openmp/matrix/product.hpp>
#include <shoal/backends/openmp/simd/masked.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>

namespace shoal::detail::openmp {
namespace {

/// Neighbouring entries of a row, ready to be multiplied by a scalar.
template <class T>
class Entries {
  using Vector = Simd<RealOf<T>>;

 public:
  /// Sign bits that conjugate the entries, and that turn them by ±i once their parts are swapped.
  struct Signs {
    Signs(bool scalar_conjugated, bool entries_conjugated)
        : own(alternating<RealOf<T>>(1, entries_conjugated ? -1 : 1)),
          turned(alternating<RealOf<T>>(-1, 1) * (scalar_conjugated ? -1 : 1)) {}
    Vector own;
    Vector turned;
  };

  Entries() = default;
  SHOAL_INLINE Entries(Vector stored, const Signs& signs) : own_(stored), turned_(stored) {
    if constexpr (is_complex<T>) {
      own_ = times_sign(stored, signs.own);
      turned_ = times_sign(swap_pairs(own_), signs.turned);
    }
  }

  /// In the order of core/complex.hpp, as is `times`.
  SHOAL_INLINE void add_multiple(Vector& sum, T scalar) const {
    add_product(sum, Vector(real_part(scalar)), own_);
    if constexpr (is_complex<T>) add_product(sum, Vector(scalar.im), turned_);
  }

  [[nodiscard]] SHOAL_INLINE Vector times(T scalar) const {
    Vector product = own_ * real_part(scalar);
    if constexpr (is_complex<T>) add_product(product, Vector(scalar.im), turned_);
    return product;
  }

 private:
  Vector own_;
  Vector turned_;
};

/// The products of a group, whose B and C have contiguous rows.
template <class T>
class TiledProducts {
  using Real = RealOf<T>;
  using Vector = Simd<Real>;
  static constexpr int width = Vector::width;
  static constexpr int parts = is_complex<T> ? 2 : 1;

 public:
  /// `source` is the problem whose next group to prefetch.
  TiledProducts(const GemmProblem<T>& problem, const Group& group, const GemmProblem<T>& source,
                const Group& source_group)
      : problem_(problem),
        group_(group),
        steps_(group.size * problem.a.cols * tile_count()),
        ahead_{{source.a, source_group, steps_},
               {source.b, source_group, steps_},
               {source.c, source_group, steps_}} {}

  void run() {
    for_each_tile(
        [this]<int Rows, int Vectors>(Index i, Constant<Rows>, Index vector, Constant<Vectors>) {
          multiply<Rows, Vectors>(i, vector * width / parts);
        });
  }

 private:
  struct Ahead {
    Lookahead a;
    Lookahead b;
    Lookahead c;
  };

  template <class Visit>
  SHOAL_INLINE void for_each_tile(const Visit& visit) const {
    const Index row_vectors = divide_rounding_up(parts * problem_.c.cols, width);
    in_pieces<product_vectors>(row_vectors, [&]<int Vectors>(Index vector, Constant<Vectors> size) {
      in_pieces<product_rows<T>(Vectors)>(
          problem_.c.rows, [&](Index i, auto rows) { visit(i, rows, vector, size); });
    });
  }

  [[nodiscard]] Index tile_count() const {
    Index count = 0;
    for_each_tile([&](auto...) { ++count; });
    return count;
  }

  /// The tile at (i, j) of every member.
  template <int Rows, int Vectors>
  SHOAL_NOINLINE SHOAL_FLATTEN void multiply(Index i, Index j) {
    Matrix<const T> a = problem_.a.at(group_.first).from(i, 0);
    Matrix<const T> b = problem_.b.at(group_.first).from(0, j);
    Matrix<T> c = problem_.c.at(group_.first).from(i, j);
    const unsigned last_mask =
        first_lanes(smaller<Index>(width, parts * c.cols - (Vectors - 1) * width));
    const auto mask_of = [=](int v) { return v + 1 < Vectors ? first_lanes(width) : last_mask; };
    const typename Entries<T>::Signs signs(a.conjugated, b.conjugated);
    Ahead ahead = ahead_;

    for (int member = 0; member < group_.size; ++member) {
      Vector sums[Rows * Vectors];
      SHOAL_UNROLL
      for (Vector& sum : sums) sum = 0;
      for (Index p = 0; p < a.cols; ++p) {
        ahead.a.step();
        ahead.b.template step<Rows == 1 ? Vectors : 1>();
        ahead.c.step();
        Entries<T> row[Vectors];
        SHOAL_UNROLL
        for (int v = 0; v < Vectors; ++v) {
          const auto* const memory = reinterpret_cast<const Real*>(&b[p]) + v * width;
          row[v] = {v + 1 < Vectors ? Vector::load(memory) : load_masked(memory, last_mask), signs};
        }
        SHOAL_UNROLL
        for (int s = 0; s < Rows * Vectors; ++s) {
          row[s % Vectors].add_multiple(sums[s], a(s / Vectors, p));
        }
      }
      finish<Vectors>(sums, c, mask_of);
      a.data += problem_.a.member_stride();
      b.data += problem_.b.member_stride();
      c.data += problem_.c.member_stride();
    }
    ahead_ = ahead;
  }

  template <int Vectors, int Count, class MaskOfVector>
  void finish(Vector (&sums)[Count], const Matrix<T>& c, const MaskOfVector& mask_of) const {
    const typename Entries<T>::Signs plain(false, false);
    const auto place = [&](int s) {
      return reinterpret_cast<Real*>(&c[s / Vectors]) + s % Vectors * width;
    };
    if (const T alpha = problem_.alpha; alpha != T(1)) {
      SHOAL_UNROLL
      for (Vector& sum : sums) sum = Entries<T>(sum, plain).times(alpha);
    }
    if (const T beta = problem_.beta; beta != T(0)) {
      SHOAL_UNROLL
      for (int s = 0; s < Count; ++s) {
        Entries<T>(load_masked(place(s), mask_of(s % Vectors)), plain).add_multiple(sums[s], beta);
      }
    }
    SHOAL_UNROLL
    for (int s = 0; s < Count; ++s) store_masked(place(s), mask_of(s % Vectors), sums[s]);
  }

  const GemmProblem<T>& problem_;
  Group group_;
  Index steps_;
  Ahead ahead_;
};

template <class Element>
bool needs_packing(const Matrix<Element>& matrix) {
  return matrix.cols > 1 && matrix.col_stride != 1;
}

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
  Matrix<T> b = room_for(problem.b);
  Matrix<T> c = room_for(problem.c);

  void operator()(const Group& group) const {
    if (b.rows == 0 && c.rows == 0) return TiledProducts<T>(problem, group, problem, group).run();

    // Only groups of one are packed.
    GemmProblem<T> packed = problem;
    if (b.rows > 0) {
      copy_entries(problem.b.at(group.first), b);
      packed.b = {b.read_only(), {}};
    }
    if (c.rows > 0) {
      if (problem.beta != T(0)) copy_entries(problem.c.at(group.first), c);
      packed.c = {c, {}};
    }
    TiledProducts<T>(packed, group, problem, group).run();
    copy_entries(c, problem.c.at(group.first).top_rows(c.rows));
  }

  /// Without rows, unless the operand needs packing.
  template <class Element>
  Matrix<T> room_for(const Matrix<Element>& operand) {
    const Index rows = needs_packing(operand) ? operand.rows : 0;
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
  for_each_group<TilesWorker<T>>(queue, problem,
                                 {packs ? 1 : matrices_per_group(problem), work_per_matrix});
  return {Backend::openmp, "register tiles"};
}

SHOAL_INSTANTIATE(run_tiles)

}  // namespace shoal::detail::openmp
