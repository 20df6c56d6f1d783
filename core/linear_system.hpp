// What the solves have in common: a square matrix, right-hand sides and solutions.
#pragma once

#include <shoal/core/call.hpp>
#include <shoal/core/options.hpp>

namespace shoal::detail {

template <class T>
struct LinearSystem {
  LinearSystem(const char* matrix_name, const Array<const T>& a_array,
               const Array<const T>& b_array, const Array<T>& x_array)
      : a(matrix_name, a_array, Holds::matrices),
        b("B", b_array, right_hand_side_holds(a_array.layout.rank, b_array.layout.rank)),
        x("X", x_array, b.holds, &b) {}

  // x points at b.
  LinearSystem(const LinearSystem&) = delete;
  LinearSystem& operator=(const LinearSystem&) = delete;

  /// Most shape errors in a solve come from the rule on ranks, so they recall it.
  [[nodiscard]] const char* hint() const {
    if (b.holds == Holds::vectors) {
      return " (B has one dimension fewer than the matrix, so B and X hold vectors)";
    }
    return " (B and X hold vectors only if B has exactly one dimension fewer than the matrix. To"
           " share one matrix, give it a batch extent of 1, as shoal::broadcast does in C++)";
  }

  /// Whether the solve runs along B's rows. A vector serves as a row or a column alike.
  [[nodiscard]] bool solves_rows(Side side) const {
    return side == Side::right && b.holds == Holds::matrices;
  }

  void check_shapes(const Call& call, Side side = Side::left) const {
    call.require_square(a);
    check_right_hand_side(call, side);
  }

  /// Requires B to match the matrix's rows, and X to match B.
  void check_right_hand_side(const Call& call, Side side) const {
    const Index n = a.rows().extent;
    if (solves_rows(side)) {
      call.require_shape(b, b.rows().extent, n);
    } else {
      call.require_shape(b, n, b.cols().extent);
    }
    call.require_shape(x, b.rows().extent, b.cols().extent);
  }

  TypedOperand<const T> a;
  TypedOperand<const T> b;
  TypedOperand<T> x;
};

}  // namespace shoal::detail
