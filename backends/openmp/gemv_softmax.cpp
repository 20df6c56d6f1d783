#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/matrix/packed.hpp>
#include <shoal/backends/openmp/simd/exponential.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>
#include <shoal/backends/openmp/simd/vector_team.hpp>
#include <shoal/backends/openmp/simd/widening.hpp>
#include <shoal/core/lane/softmax.hpp>

namespace shoal::detail::openmp {
namespace {

/// One matrix at a time. It is also the Piece of its softmax, which holds all the logits.
template <class T>
class GemvSoftmaxWorker {
  using Number = Widened<T>;
  using Vector = Simd<Number>;
  using Pass = SoftmaxPass<Vector>;
  static constexpr int width = Vector::width;

 public:
  GemvSoftmaxWorker(const GemvSoftmaxProblem<T>& problem, Scratch& scratch)
      : product_(problem.product),
        x_(1, product_.a.cols, scratch),
        logits_(1, product_.a.rows, scratch) {}

  void operator()(const Group& group) {
    index_ = group.first;
    for (int member = 0; member < group.size; ++member, ++index_.along[0]) {
      run_pass(Pass(SoftmaxScale::linear), *this, 1, VectorTeam<Number>());
    }
  }

  void load(Index /*number*/) const {
    const Matrix<const T> a = product_.a.at(index_);
    const Matrix<const T> bias = product_.epilogue.bias.at(index_);
    pack(product_.b.at(index_).transposed(), x_);
    for (Index top = 0; top < a.rows; top += width) {
      Vector logits =
          bias.data == nullptr ? 0 : load_run(&bias[top], bias.row_stride, a.rows - top);
      add_product(logits, Vector(product_.alpha), row_sums(a.from(top, 0)));
      logits.store(logits_.data + top);
    }
    for (Index i = a.rows; i % width != 0; ++i) logits_.data[i] = Pass::padding;
  }

  void store(Index /*number*/) const { unpack(logits_, product_.c.at(index_).transposed()); }

  template <class Visit>
  SHOAL_INLINE void for_each(const Visit& visit) const {
    for_each_entry(logits_.vectors(), visit);
  }

 private:
  /// The products of x with A's first rows, one to a lane. Past the last, that row is read again.
  [[nodiscard]] SHOAL_INLINE Vector row_sums(const Matrix<const T>& a) const {
    Vector sums[width];
    for (int i = 0; i < width; ++i) {
      const T* const row = a.from(smaller<Index>(i, a.rows - 1), 0).data;
      Vector sum = 0;
      for (Index k = 0; k < a.cols; k += width) {
        add_product(sum, load_run(row + k * a.col_stride, a.col_stride, a.cols - k),
                    Vector::load(x_.data + k));
      }
      sums[i] = sum;
    }
    transpose_square(sums);
    for (int i = 1; i < width; ++i) sums[0] = sums[0] + sums[i];
    return sums[0];
  }

  const GemmProblem<T>& product_;
  Packed<Number> x_;
  Packed<Number> logits_;
  BatchIndex index_{};
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const GemvSoftmaxProblem<T>& problem) {
  const GemmProblem<T>& product = problem.product;
  for_each_group<GemvSoftmaxWorker<T>>(
      queue, problem, {1, work_on(product.a, 1) + work_on(product.c, work_of_exponential)});
  return Kernel{Backend::openmp, "vectors along each row"};
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, GemvSoftmaxProblem)

}  // namespace shoal::detail::openmp
