#include <shoal/team.hpp>

#include "scorecard/per_matrix.hpp"
#include "scorecard/shoal_calls.hpp"

namespace shoal::scorecard {
namespace detail {

template <class S>
struct SerialSolve {
  explicit SerialSolve(const Operands& operands)
      : a(operands[0]), b(operands[1]), info(operands[2].at<int>(0)) {}

  KOKKOS_FUNCTION void operator()(int i) const { info[i] = shoal::serial::solve(a[i], b[i]); }

  typename S::Matrices a;
  typename S::Vectors b;
  int* info;
};

}  // namespace detail

Variants in_kernel_variants(Backend backend, const Cell& cell) {
  constexpr int largest_order = 8;
  if (backend != kernel_backend || cell.op != Op::solve || cell.n > largest_order) return {};
  Variant variant = with_scalar(cell.type, [](auto zero) {
    using S = Storage<KernelSpace, KokkosScalar<decltype(zero)>, Layout::batch>;
    return per_thread<S, detail::SerialSolve<S>>("");
  });
  variant.in_kernel = true;
  return {variant};
}

}  // namespace shoal::scorecard
