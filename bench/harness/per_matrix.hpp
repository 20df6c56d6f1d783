// A user's own kernel, which hands each member of a batch to a thread or a team as subviews.
// KokkosBatched and shoal::serial are both timed through it.
#pragma once

#include <string>
#include <type_traits>

#include "harness/contender.hpp"
#include "harness/kokkos.hpp"

namespace shoal::bench {

/// Such kernels are slow to compile, so most exist for one space: the GPU, if the build has one.
using KernelSpace = Kokkos::DefaultExecutionSpace;
inline constexpr Backend kernel_backend = is_host<KernelSpace> ? Backend::openmp : Backend::cuda;

template <class T>
using KokkosScalar = std::conditional_t<is_complex<T>, Kokkos::complex<RealOf<T>>, T>;

/// A batch of matrices, in the View that a user would choose for the layout.
template <class Space, class T, Layout L>
class MatrixViews {
 public:
  explicit MatrixViews(const Operand& operand) : view_(view_of(operand)) {}

  KOKKOS_FORCEINLINE_FUNCTION auto operator[](int i) const {
    if constexpr (L == Layout::col) {
      return Kokkos::subview(view_, Kokkos::ALL(), Kokkos::ALL(), i);
    } else {
      return Kokkos::subview(view_, i, Kokkos::ALL(), Kokkos::ALL());
    }
  }

 private:
  using Order = std::conditional_t<L == Layout::row, Kokkos::LayoutRight, Kokkos::LayoutLeft>;
  using View = Kokkos::View<T***, Order, Space, Kokkos::MemoryUnmanaged>;

  static View view_of(const Operand& operand) {
    const Index count = L == Layout::batch ? operand.row_stride : operand.count;
    return L == Layout::col ? View(operand.at<T>(0), operand.rows, operand.cols, count)
                            : View(operand.at<T>(0), count, operand.rows, operand.cols);
  }

  View view_;
};

/// The same for vectors, whose `row` and `col` layouts are one.
template <class Space, class T, Layout L>
class VectorViews {
 public:
  explicit VectorViews(const Operand& operand)
      : view_(operand.at<T>(0), L == Layout::batch ? operand.row_stride : operand.count,
              operand.rows) {}

  KOKKOS_FORCEINLINE_FUNCTION auto operator[](int i) const {
    return Kokkos::subview(view_, i, Kokkos::ALL());
  }

 private:
  using Order = std::conditional_t<L == Layout::batch, Kokkos::LayoutLeft, Kokkos::LayoutRight>;
  Kokkos::View<T**, Order, Space, Kokkos::MemoryUnmanaged> view_;
};

/// Where a kernel's operands are, what they hold and how they are laid out.
template <class ExecutionSpace, class T, Layout L>
struct Storage {
  using Space = ExecutionSpace;
  using Team = typename Kokkos::TeamPolicy<Space>::member_type;
  using Scalar = T;
  using Matrices = MatrixViews<Space, T, L>;
  using Vectors = VectorViews<Space, T, L>;
  using Pivots = VectorViews<Space, int, L>;
  static constexpr Layout layout = L;
};

inline constexpr const char* per_matrix_label = "shoal::bench::per_matrix";

/// `Kernel` is made from the operands, and called with each index.
template <class S, class Kernel>
Variant per_thread(const std::string& name, const Conventions& conventions = {}) {
  const auto prepare = [](const Operands& operands) -> TimedCall {
    const Kokkos::RangePolicy<typename S::Space> policy(0, static_cast<int>(operands[0].count));
    const Kernel kernel(operands);
    return [=] { Kokkos::parallel_for(per_matrix_label, policy, kernel); };
  };
  return {name, S::layout, prepare, conventions};
}

/// On a GPU. A host's team is one thread.
struct TeamShape {
  int threads;
  int lanes = 1;
  int scratch_bytes = 0;
};

/// `Kernel` is made from the operands, and called with each team.
template <class S, class Kernel>
Variant per_team(const std::string& name, TeamShape shape, const Conventions& conventions = {}) {
  using Space = typename S::Space;
  if (is_host<Space>) shape.threads = shape.lanes = 1;
  const auto prepare = [shape](const Operands& operands) -> TimedCall {
    Kokkos::TeamPolicy<Space> policy(static_cast<int>(operands[0].count), shape.threads,
                                     shape.lanes);
    policy.set_scratch_size(0, Kokkos::PerTeam(shape.scratch_bytes));
    const Kernel kernel(operands);
    return [=] { Kokkos::parallel_for(per_matrix_label, policy, kernel); };
  };
  return {name, S::layout, prepare, conventions};
}

}  // namespace shoal::bench
