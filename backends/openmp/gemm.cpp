#include <shoal/backends/openmp/groups.hpp>
#include <shoal/backends/openmp/transfer.hpp>
#include <shoal/core/lane/gemm.hpp>

namespace shoal::detail::openmp {
namespace {

constexpr int slots = max_order * max_order;

template <class Element>
Transfer<Element, slots> row_after_row(const MatrixBatch<Element>& batch) {
  return {batch, Part::all, [&](int i, int j) { return i * static_cast<int>(batch.cols) + j; }};
}

template <class T>
struct GemmPlan {
  const GemmProblem<T>& problem;
  Transfer<const T, slots> a = row_after_row(problem.a);
  Transfer<const T, slots> b = row_after_row(problem.b);
  Transfer<T, slots> c = row_after_row(problem.c);
  lane::Product<Lanes<T>> product{.m = static_cast<int>(problem.c.rows),
                                  .n = static_cast<int>(problem.c.cols),
                                  .k = static_cast<int>(problem.a.cols),
                                  .alpha = in_every_lane(problem.alpha),
                                  .beta = in_every_lane(problem.beta),
                                  .reads_c = problem.beta != T(0)};
};

template <class T>
class GemmWorker {
 public:
  using Scalar = T;

  explicit GemmWorker(const GemmPlan<T>& plan) : plan_(plan) {}

  void operator()(const Group& group) {
    plan_.a.load(group, a_);
    plan_.b.load(group, b_);
    if (plan_.product.reads_c) plan_.c.load(group, c_);
    plan_.product(a_.slots, b_.slots, c_.slots);
    plan_.c.store(group, c_);
  }

 private:
  const GemmPlan<T>& plan_;
  LaneBuffer<T, slots> a_;
  LaneBuffer<T, slots> b_;
  LaneBuffer<T, slots> c_;
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const GemmProblem<T>& problem) {
  const Index n = problem.largest_extent();
  if (!fits_lanes(n)) return std::nullopt;
  if (!queue.choose_only) {
    for_each_group<GemmWorker<T>>(queue, problem.batch, n * n, GemmPlan<T>{problem});
  }
  return lane_kernel;
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, GemmProblem)

}  // namespace shoal::detail::openmp
