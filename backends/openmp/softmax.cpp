#include <shoal/core/lane/softmax.hpp>

#include <algorithm>

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/simd/exponential.hpp>
#include <shoal/backends/openmp/simd/vector_team.hpp>

namespace shoal::detail::openmp {
namespace {

/// The entries of a row that are held at a time. A longer row's exponentials are taken twice.
constexpr Index softmax_piece_bytes = 32768;

/// Converts as it copies. The first loop is for the compiler to vectorise.
template <class From, class To>
void move_entries(const From* from, Index from_stride, To* to, Index to_stride, Index count) {
  if (from_stride == 1 && to_stride == 1) {
    for (Index i = 0; i < count; ++i) to[i] = from[i];
  } else {
    for (Index i = 0; i < count; ++i) to[i * to_stride] = from[i * from_stride];
  }
}

/// Holds one piece of one row at a time, in whole vectors, whatever the layout and the storage
/// type.
template <class T, int InputCount>
class RowWorker {
  using Number = Widened<T>;
  using Vector = Simd<Number>;
  using Pass = PassWith<Vector, InputCount>;
  static constexpr Index capacity = softmax_piece_bytes / sizeof(Number) / InputCount;

 public:
  RowWorker(const SoftmaxRows<T, InputCount>& rows, Scratch& scratch) : rows_(rows) {
    for (Number*& piece : pieces_) piece = scratch.take<Number>(capacity);
  }

  void operator()(const Group& group) {
    index_ = group.first;
    for (int member = 0; member < group.size; ++member, ++index_.along[0]) {
      run_pass(Pass(rows_.scale), *this, divide_rounding_up(rows_.output.rows, capacity),
               VectorTeam<Number>());
    }
  }

  void load(Index number) {
    length_ = smaller(capacity, rows_.output.rows - number * capacity);
    for (int input = 0; input < InputCount; ++input) {
      const Matrix<const T> row = rows_.inputs[input].at(index_);
      Vector(Pass::padding).store(pieces_[input] + (length_ - 1) / Vector::width * Vector::width);
      move_entries(&row[number * capacity], row.row_stride, pieces_[input], 1, length_);
    }
  }

  void store(Index number) const {
    const Matrix<T> row = rows_.output.at(index_);
    move_entries(pieces_[0], 1, &row[number * capacity], row.row_stride, length_);
  }

  template <class Visit>
  SHOAL_INLINE void for_each(const Visit& visit) const {
    Number* const first = pieces_[0];
    Number* const last = pieces_[InputCount - 1];
    for (Index i = 0, end = length_; i < end; i += Vector::width) {
      Vector entries = Vector::load(first + i);
      if constexpr (InputCount == 1) {
        visit(entries);
      } else {
        Vector others = Vector::load(last + i);
        visit(entries, others);
      }
      entries.store(first + i);
    }
  }

 private:
  const SoftmaxRows<T, InputCount>& rows_;
  Number* pieces_[InputCount] = {};
  BatchIndex index_{};
  Index length_ = 0;
};

template <class T, int InputCount>
Kernel run_rows(const Queue& queue, const SoftmaxRows<T, InputCount>& rows) {
  const Index rows_per_group = divide_rounding_up(group_bytes, rows.output.rows * sizeof(T));
  for_each_group<RowWorker<T, InputCount>>(
      queue, rows, {rows_per_group, work_on(rows.output, work_of_exponential)});
  return {Backend::openmp, "vectors along a row"};
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SoftmaxProblem<T>& problem) {
  return run_rows(queue, rows_of(problem));
}

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SoftmaxBackwardProblem<T>& problem) {
  return run_rows(queue, rows_of(problem));
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, SoftmaxProblem)
SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, SoftmaxBackwardProblem)

}  // namespace shoal::detail::openmp
