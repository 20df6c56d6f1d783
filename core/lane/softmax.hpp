// The online softmax and its backward pass, for one of the lanes that share a row: a CUDA thread
// if `Real` is a number, or all the lanes of a SIMD vector at once.
//
// A lane holds one piece of its share at a time. A `Piece` has `load(number)`, `store(number)`,
// and `for_each(visit)`, which passes a reference to an entry of each input. The result replaces
// the first. A `Team` has `largest` and `sum`, which give every lane the same number.
#pragma once

#include <shoal/core/softmax.hpp>

namespace shoal::detail {

/// The operands of either pass.
template <class T, int InputCount>
struct SoftmaxRows {
  SoftmaxScale scale;
  BatchShape batch;
  MatrixBatch<const T> inputs[InputCount];
  MatrixBatch<T> output;
};

template <class T>
SoftmaxRows<T, 1> rows_of(const SoftmaxProblem<T>& problem) {
  return {problem.scale, problem.batch, {problem.x}, problem.y};
}

template <class T>
SoftmaxRows<T, 2> rows_of(const SoftmaxBackwardProblem<T>& problem) {
  return {problem.scale, problem.batch, {problem.y, problem.dy}, problem.dx};
}

/// Keeps the largest entry so far, and the sum of the exponentials relative to that.
template <class Real>
class SoftmaxPass {
 public:
  using Number = NumberOf<Real>;
  static constexpr int input_count = 1;
  /// What a piece holds beyond the end of the row.
  static constexpr Number padding = -Limits<Number>::infinity;

  SHOAL_INLINE explicit SoftmaxPass(SoftmaxScale scale)
      : is_linear_(scale == SoftmaxScale::linear) {}

  /// On the linear scale it leaves the exponentials in the piece, so that the last is not redone.
  template <class Piece>
  SHOAL_INLINE void absorb(Piece& piece) {
    Real largest = largest_;
    piece.for_each([&](Real& x) { largest = larger(largest, x); });
    // While every entry is −∞, subtracting the largest would give NaN.
    const Real shift = select(largest == Real(padding), Real(0), largest);
    Real sum(0);
    piece.for_each([&](Real& x) {
      const Real weight = exponential(x - shift);
      sum = sum + weight;
      if (is_linear_) x = weight;
    });
    add_product(sum, sum_, exponential(largest_ - shift));
    largest_ = largest;
    shift_ = shift;
    sum_ = sum;
  }

  template <class Team>
  SHOAL_INLINE void conclude(const Team& team) {
    row_largest_ = team.largest(largest_);
    const Real weight = exponential(largest_ - Real(row_largest_));
    const Number sum = team.sum(sum_ * weight);
    normaliser_ = is_linear_ ? weight / Real(sum) : Real(std::log(sum));
  }

  /// Brings a piece that was loaded again to the state in which `absorb` left the last one.
  template <class Piece>
  SHOAL_INLINE void revisit(Piece& piece) const {
    if (is_linear_) piece.for_each([&](Real& x) { x = exponential(x - shift_); });
  }

  template <class Piece>
  SHOAL_INLINE void finish(Piece& piece) const {
    if (is_linear_) {
      piece.for_each([&](Real& weight) { weight = weight * normaliser_; });
    } else {
      piece.for_each([&](Real& x) { x = (x - Real(row_largest_)) - normaliser_; });
    }
  }

 private:
  bool is_linear_;
  Real largest_ = padding;
  Real shift_ = 0;
  Real sum_ = 0;
  Number row_largest_ = 0;
  Real normaliser_ = 0;
};

template <class Real>
class SoftmaxBackwardPass {
 public:
  using Number = NumberOf<Real>;
  static constexpr int input_count = 2;
  static constexpr Number padding = 0;

  SHOAL_INLINE explicit SoftmaxBackwardPass(SoftmaxScale scale)
      : is_linear_(scale == SoftmaxScale::linear) {}

  template <class Piece>
  SHOAL_INLINE void absorb(Piece& piece) {
    Real sum(0);
    piece.for_each([&](Real& y, Real& dy) { add_product(sum, is_linear_ ? y : Real(1), dy); });
    sum_ = sum_ + sum;
  }

  template <class Team>
  SHOAL_INLINE void conclude(const Team& team) {
    sum_ = team.sum(sum_);
  }

  template <class Piece>
  SHOAL_INLINE void revisit(Piece& /*piece*/) const {}

  template <class Piece>
  SHOAL_INLINE void finish(Piece& piece) const {
    if (is_linear_) {
      piece.for_each([&](Real& y, Real& dy) { y = y * (dy - sum_); });
    } else {
      piece.for_each([&](Real& y, Real& dy) {
        Real dx = dy;
        subtract_product(dx, exponential(y), sum_);
        y = dx;
      });
    }
  }

 private:
  bool is_linear_;
  Real sum_ = 0;
};

template <class Real, int InputCount>
using PassWith = std::conditional_t<InputCount == 1, SoftmaxPass<Real>, SoftmaxBackwardPass<Real>>;

/// A row of one piece is read once. A longer one is read again from its end, which is the likeliest
/// part to be still in a cache.
template <class Pass, class Piece, class Team>
SHOAL_INLINE void run_pass(Pass pass, Piece& piece, Index piece_count, const Team& team) {
  Index number = 0;
  do {
    piece.load(number);
    pass.absorb(piece);
  } while (++number < piece_count);
  pass.conclude(team);
  while (true) {
    pass.finish(piece);
    piece.store(--number);
    if (number == 0) return;
    piece.load(number - 1);
    pass.revisit(piece);
  }
}

}  // namespace shoal::detail
