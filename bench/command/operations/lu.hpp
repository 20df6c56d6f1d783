#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Lu {
  static constexpr std::string_view name = "lu";
  static constexpr std::string_view summary = "Factor A as P A = L U, with partial pivoting";
  static constexpr std::array parameters{input("A", "mn"), result("lu", "mn"),
                                         result("pivots", "r", Entries::integer),
                                         info_result("it is singular")};
  static constexpr Flags accepted{};

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& factors,
                     const auto& pivots, const auto& info) {
    return lu(exec, a, factors, pivots, info);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& factors,
                    const Matrix& pivots, const Matrix& /*info*/) {
    if (a.empty()) return;
    const Index steps = pivots.rows();
    const Matrix l = factors.leading(a.rows(), steps).triangular(Triangle::lower, true);
    const Matrix u = factors.leading(steps, a.cols()).triangular(Triangle::upper);
    const std::vector<Index> order = order_after_swaps(pivots, a.rows());
    residual.compare({l, u}, {a.with_row_order(order)});
  }

 private:
  static std::vector<Index> order_after_swaps(const Matrix& pivots, Index rows) {
    std::vector<Index> order(rows);
    std::iota(order.begin(), order.end(), Index{0});
    for (Index k = 0; k < pivots.rows(); ++k) {
      std::swap(order[k], order.at(static_cast<Index>(pivots(k, 0).real())));
    }
    return order;
  }
};

}  // namespace shoal::command
