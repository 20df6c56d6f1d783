#include "scorecard/shoal_in_kernel.hpp"

#include <shoal/team.hpp>

#include "harness/per_matrix.hpp"
#include "harness/shoal_calls.hpp"

namespace shoal::bench::scorecard {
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

Variants in_kernel_variants(Backend backend, const Cell& cell) {
  constexpr int largest_order = 8;
  if (backend != kernel_backend || cell.op != Op::solve || cell.n > largest_order) return {};
  Variant variant = with_scalar(cell.type, [](auto zero) {
    using S = Storage<KernelSpace, KokkosScalar<decltype(zero)>, Layout::batch>;
    return per_thread<S, SerialSolve<S>>("");
  });
  variant.in_kernel = true;
  return {variant};
}

}  // namespace detail

Contender portable_and_in_kernel(Backend backend) {
  Contender contender = portable_contender(backend);
  contender.variants = [backend, batched = contender.variants](const Cell& cell) {
    Variants variants = batched(cell);
    append(variants, detail::in_kernel_variants(backend, cell));
    return variants;
  };
  return contender;
}

}  // namespace shoal::bench::scorecard
