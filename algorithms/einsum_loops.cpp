// The kernel for the steps of einsum that lower to no other operation.

#include <shoal/algorithms/dense/gemm.hpp>
#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/portable/launch.hpp>
#include <shoal/core/einsum/problems.hpp>

namespace shoal::detail {

template <class T>
struct PortableKernel<LoopsProblem<T>> {
  LoopsProblem<T> problem;
  /// The steps of all but the innermost summed loop.
  Index outer_steps = problem.summed.count(1);

  static const char* name(const LoopsProblem<T>& /*problem*/) { return "thread per entry"; }

  template <class Space>
  static void run(const Space& space, const LoopsProblem<T>& problem) {
    const Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>> entries(space, 0,
                                                                       problem.kept.count());
    Kokkos::parallel_for(problem.label, light_weight(entries), PortableKernel{problem});
  }

  KOKKOS_FUNCTION void operator()(Index entry) const {
    using namespace contraction;
    const Offsets<roles> corner = problem.kept.locate(entry);
    const Loop<roles>& inner = problem.summed.loops[0];
    T total(0);
    T sum(0);
    Index terms = 0;
    for (Index outer = 0; outer < outer_steps; ++outer) {
      const Offsets<roles> start = problem.summed.locate(outer, 1, corner);
      for (Index step = 0; step < inner.extent; ++step) {
        const Offsets<roles> at = start.after(step, inner);
        if (problem.right.data != nullptr) {
          add_product(sum, problem.left.value(at.of[left]), problem.right.value(at.of[right]));
        } else {
          sum += problem.left.value(at.of[left]);
        }
        if (++terms % dense::terms_per_block != 0) continue;
        total += sum;
        sum = T(0);
      }
    }
    problem.result[corner.of[result]] = total + sum;
  }
};

SHOAL_INSTANTIATE_RUN(LoopsProblem)

}  // namespace shoal::detail
