#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct ApplyQOptions {
  /// Left gives op(Q)·B, and right gives B·op(Q).
  Side side = Side::left;
  Op op = Op::plain;

  bool operator==(const ApplyQOptions&) const = default;
};

namespace detail {

/// How to multiply by Q from the left. Every side and `Op` reduces to this.
struct QProduct {
  bool adjoint;
  /// Uses the complex conjugate of Q.
  bool conjugated;

  /// X·M is (Mᵀ·Xᵀ)ᵀ, so for the right side the caller transposes X.
  SHOAL_INLINE QProduct(Side side, Op op)
      : adjoint((op != Op::plain) != (side == Side::right)),
        conjugated((op == Op::transpose) != (side == Side::right)) {}
};

/// X = Q·B, or as `product` says.
template <class T>
struct ApplyQProblem {
  static constexpr const char* label = "shoal::apply_q";

  BatchShape batch;
  MatrixBatch<const T> factors;
  MatrixBatch<const T> tau;
  MatrixBatch<const T> b;
  MatrixBatch<T> x;
  QProduct product;

  [[nodiscard]] bool has_work() const { return batch.count() > 0 && x.rows > 0 && x.cols > 0; }
};

template <class T>
ApplyQProblem<T> make_apply_q_problem(const Array<const T>& factors_array,
                                      const Array<const T>& tau_array,
                                      const Array<const T>& b_array, const Array<T>& x_array,
                                      const ApplyQOptions& options);

}  // namespace detail
}  // namespace shoal
