#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/lu.hpp>
#include <shoal/core/wide_number.hpp>

namespace shoal::detail::openmp {
namespace {

/// A WideNumber in each lane.
template <class T>
struct WideProduct {
  Lanes<T> fraction = Lanes<T>(1);
  Integers<T> exponent = 0;

  void multiply_by(Lanes<T> factor) { fraction = fraction_of(fraction * fraction_of(factor)); }

  [[nodiscard]] WideNumber<T> in_lane(int lane) const {
    return {get_lane(fraction, lane), static_cast<int>(exponent.lanes[lane])};
  }

 private:
  /// Moves x's exponent to the product's.
  Lanes<T> fraction_of(Lanes<T> x) {
    const Integers<T> own = exponent_of(magnitude(x));
    exponent = exponent + own;
    return PowerOfTwo<RealOf<T>>(-own).times(x);
  }
};

template <class T>
struct DetWorker {
  const DetProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_rows<T>(problem.a.rows, problem.a.cols);
  Pivots<Lanes<T>> pivots = scratch.vector<Integers<T>>(lanes.rows);
  Loader<T> a{problem.a, lanes, scratch};

  SHOAL_FLATTEN void operator()(const Group& group) const {
    a.load(group);
    Scaled<Lanes<T>> factored;
    with_small_order_constant<straight_order<T>>(
        lanes, [&](const auto& matrix) { factored = eliminate_in_range(matrix, pivots); });

    WideProduct<T> product;
    for (Index k = 0; k < lanes.rows; ++k) {
      product.multiply_by(select(pivots[k] == k, lanes(k, k), -lanes(k, k)));
      product.exponent = product.exponent + factored.exponent;
    }
    // A singular matrix is no failure: its determinant is zero.
    const Integers<T> info = smaller(factored.info, 0);
    product.fraction = select(factored.info == 0, product.fraction,
                              select(info == 0, Lanes<T>(0), not_a_number<Lanes<T>>()));
    store_integers(problem.info, group, info);
    store(group, product);
  }

  void store(const Group& group, const WideProduct<T>& product) const {
    T* const values = problem.value.at(group.first).data;
    const bool is_slogdet = problem.log_modulus.data != nullptr;
    for (int member = 0; member < group.size; ++member) {
      const WideNumber<T> number = product.in_lane(member);
      values[member * problem.value.member_stride()] = is_slogdet ? number.sign() : number.value();
      if (!is_slogdet) continue;
      problem.log_modulus.at(group.first).data[member * problem.log_modulus.member_stride()] =
          number.log_modulus();
    }
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const DetProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  return run_in_lanes<DetWorker>(queue, problem, work_on(problem.a, problem.a.rows / 2));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, DetProblem)

}  // namespace shoal::detail::openmp
