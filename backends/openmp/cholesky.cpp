#include <shoal/backends/openmp/dense_cholesky.hpp>
#include <shoal/backends/openmp/groups.hpp>
#include <shoal/backends/openmp/transfer.hpp>
#include <shoal/core/lane/cholesky.hpp>

namespace shoal::detail::openmp {
namespace {

/// The packed triangle, and after it one slot that stands for every entry above the diagonal.
constexpr int slots = lane::packed_size(max_order) + 1;

template <class T>
struct CholeskyPlan {
  const CholeskyProblem<T>& problem;
  int n = static_cast<int>(problem.a.rows);
  int above_diagonal = lane::packed_size(n);
  Transfer<const T, slots> a{problem.a, Part::lower, lane::packed};
  Transfer<T, slots, max_order * max_order> l{problem.l, problem.written, [this](int i, int j) {
                                                return j <= i ? lane::packed(i, j) : above_diagonal;
                                              }};
};

template <class T>
class CholeskyWorker {
 public:
  using Scalar = T;

  explicit CholeskyWorker(const CholeskyPlan<T>& plan) : plan_(plan) {}

  void operator()(const Group& group) {
    plan_.a.load(group, factor_);
    const auto info =
        with_constant_order(plan_.n, [&](auto n) { return lane::cholesky(factor_.slots, n); });
    factor_.slots[plan_.above_diagonal] = Lanes<T>(0);
    if (store_info(plan_.problem.info, group, info)) {
      for (int slot = 0; slot <= plan_.above_diagonal; ++slot) {
        factor_.slots[slot] = select(info == 0, factor_.slots[slot], not_a_number<Lanes<T>>());
      }
    }
    plan_.l.store(group, factor_);
  }

 private:
  const CholeskyPlan<T>& plan_;
  LaneBuffer<T, slots> factor_;
};

/// The problem without its first `count` matrices along the first batch dimension.
template <class T>
CholeskyProblem<T> without_first(Index count, CholeskyProblem<T> problem) {
  problem.batch.extents[0] -= count;
  problem.a.data += count * problem.a.member_stride();
  problem.l.data += count * problem.l.member_stride();
  problem.info.data += count * problem.info.member_stride();
  return problem;
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CholeskyProblem<T>& problem) {
  const Index n = problem.a.rows;
  if (!fits_lanes(n)) return std::nullopt;
  if (queue.choose_only) return lane_kernel;

  Index done = 0;
  if constexpr (!is_complex<T>) done = factor_dense_vectors(queue, problem);
  if (done < problem.batch.extents[0]) {
    const CholeskyProblem<T> rest = without_first(done, problem);
    for_each_group<CholeskyWorker<T>>(queue, rest.batch, n * n, CholeskyPlan<T>{rest});
  }
  return lane_kernel;
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, CholeskyProblem)

}  // namespace shoal::detail::openmp
