// One right-hand side for each system, which its team takes straight from global memory.
#pragma once

#include <shoal/backends/cuda/block/solve_operands.cuh>

namespace shoal::detail::cuda {

/// Has the functions of Columns. With a thread to a column, most of the block would be idle.
template <class Method, class Steps>
class Vectors {
  using T = typename Method::Scalar;
  using Real = RealOf<T>;
  using Team = typename Method::Team;
  using Vector = typename Method::Vector;

 public:
  explicit Vectors(const SolveOperands<T>& given)
      : b_(given.b),
        x_(given.x),
        info_(given.info),
        shares_matrix_(given.shares_matrix),
        permutes_last_(given.permutes_last) {}

  [[nodiscard]] Grid grid(const BatchShape& batch) const {
    const Index groups = batch.group_count(Method::members);
    return {batch, Method::members * (shares_matrix_ ? rounds_for_shared_matrix(groups) : 1)};
  }

  /// Brings the first vectors into the cache.
  SHOAL_DEVICE void load(const BlockGroup& group) const {
    if (Team::number() >= group.size || Team::rank() >= b_.rows) return;
    prefetch(group.start_of(b_, Team::number()) + Team::rank() * b_.row_stride);
  }

  template <class Sweeps>
  SHOAL_DEVICE void solve(const BlockGroup& group, const Matrices<Method>& factors,
                          const Tile<int>& all_origins, const Verdict& verdict,
                          const Sweeps& sweeps) const {
    const int n = factors.rows();
    const int* const origins = all_origins.vector(Team::number());
    Vector x;
    SHOAL_UNROLL
    for (int r = 0; r < Vector::count; ++r) {
      x.diagonal[r] = Divisor<T>(x.row(r) < n ? factors.own()(x.row(r), x.row(r)) : T(1));
    }
    for (int first = 0; first == 0 || (Method::is_blocked && first < group.size);
         first += Method::members) {
      const int member = first + Team::number();
      const int rows = member < group.size ? n : 0;
      const SizeKey<Real> largest = gather(group.start_of(b_, member), rows, origins, x);
      const int removed =
          Steps::screens && largest.is_finite() ? exponent_for_column(largest, verdict) : 0;
      scale(x, -removed);
      sweeps(factors.own(),
             [&]<Direction Way>(Toward<Way>, const auto& triangle, bool unit_diagonal) {
               Method::template solve_vector<Way>(triangle, n, unit_diagonal, x);
             });
      scale(x, removed - verdict.exponent);

      const int info = largest.is_finite() ? verdict.info : info_not_finite;
      scatter(group.start_of(x_, member), rows, origins, x, info != 0);
      if (Steps::screens && rows > 0 && Team::rank() == 0) *group.start_of(info_, member) = info;
    }
  }

 private:
  /// Returns the vector's size if the solve screens, and otherwise zero.
  SHOAL_DEVICE SizeKey<Real> gather(const T* b, int rows, const int* origins, Vector& x) const {
    int key = 0;
    SHOAL_UNROLL
    for (int r = 0; r < Vector::count; ++r) {
      const int i = x.row(r);
      const T stored =
          i < rows ? b[(Steps::permutes && !permutes_last_ ? origins[i] : i) * b_.row_stride]
                   : T(0);
      // Conjugating the padding would change the sign of a zero in X.
      x.entries[r] = i < rows && b_.conjugated ? conjugate(stored) : stored;
      key = larger(key, size_key(stored));
    }
    return {Steps::screens ? Team::largest(key) : 0};
  }

  SHOAL_DEVICE void scatter(T* destination, int rows, const int* origins, const Vector& x,
                            bool flagged) const {
    Team::sync();  // X may be B, of which another thread has read this one's entries.
    SHOAL_UNROLL
    for (int r = 0; r < Vector::count; ++r) {
      const int i = x.row(r);
      if (i >= rows) continue;
      destination[(Steps::permutes && permutes_last_ ? origins[i] : i) * x_.row_stride] =
          flagged ? not_a_number<T>() : x.entries[r];
    }
  }

  static SHOAL_DEVICE void scale(Vector& x, int exponent) {
    if constexpr (Steps::screens) scale_entries(x.entries, exponent);
  }

  MatrixBatch<const T> b_;
  MatrixBatch<T> x_;
  MatrixBatch<int> info_;
  bool shares_matrix_;
  bool permutes_last_;
};

}  // namespace shoal::detail::cuda
