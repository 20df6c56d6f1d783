#include <shoal/backends/cuda/block/matrices.cuh>
#include <shoal/backends/cuda/choose_method.cuh>
#include <shoal/core/wide_number.hpp>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct DetPlan : Matrices<Method> {
  Tile<int> pivots;
  DetProblem<T> problem;

  DetPlan(const DetProblem<T>& given, SharedMemory& memory)
      : Matrices<Method>(given.a, memory), pivots(row_numbers<Method>(memory)), problem(given) {}
};

/// The product of U's diagonal, negated for each exchange of rows.
template <class Team, class T>
SHOAL_DEVICE WideNumber<T> determinant_of(const SharedMatrix<T>& factors, const int* pivots,
                                          int n) {
  using Wide = WideNumber<T>;
  Wide product = Wide::start();
  for (int i = Team::rank(); i < n; i += Team::size) {
    product = Wide::join(product, Wide::of(pivots[i] == i ? factors(i, i) : -factors(i, i)));
  }
  for (int bits = Team::size / 2; bits > 0; bits /= 2) {
    product = Wide::join(
        product, {Team::exchange(product.fraction, bits), Team::exchange(product.exponent, bits)});
  }
  return product;
}

template <class Method, class T = typename Method::Scalar>
SHOAL_KERNEL(Method)
det_kernel(Grid grid, SHOAL_PLAN DetPlan<Method> plan) {
  using Team = typename Method::Team;
  const BlockGroup group = grid.group();
  const int n = plan.rows();
  plan.load(group);
  finish_loads();

  int* const pivots = plan.pivots.vector(Team::number());
  const Verdict screened = plan.bring_into_range(group);
  const bool is_singular = plan.lu(pivots, NotWanted()) != 0;
  auto found = determinant_of<Lanes<smaller(Team::size, warp_size)>>(plan.own(), pivots, n);
  found.exponent += n * screened.exponent;
  if (is_singular) found = {T(0), 0};
  if (screened.info != 0) found = {not_a_number<T>(), 0};

  const DetProblem<T>& problem = plan.problem;
  if (problem.log_modulus.data == nullptr) {
    plan.report(problem.value, group, found.value());
  } else {
    plan.report(problem.value, group, found.sign());
    plan.report(problem.log_modulus, group, found.log_modulus());
  }
  plan.report(problem.info, group, screened.info);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const DetProblem<T>& problem) {
  return with_method<Family::pivoting>(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, det_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, DetProblem)

}  // namespace shoal::detail::cuda
