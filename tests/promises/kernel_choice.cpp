#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class T>
void check_backend(const Operation<T>& operation, int n, const Kernel& kernel) {
  if (operation.promises_fast_path(n)) CHECK(kernel.backend == fast_backend<Exec>());
  if (n > operation.largest_fast_order) CHECK(kernel.backend == Backend::portable);
}

template <class Space>
void require_product_on() {
  const Kokkos::View<double***, Space> a("A", 3, 2, 2);
  const Kokkos::View<double***, Space> c("C", 3, 2, 2);
  Kokkos::deep_copy(a, 3.0);
  for (const Launch<Space>& exec : {Launch<Space>{}, force_portable(Space())}) {
    Kokkos::deep_copy(c, 0.0);
    CHECK(gemm(exec, a, a, c).backend ==
          (exec.portable_only ? Backend::portable : fast_backend<Space>()));
    CHECK(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), c)(2, 1, 1) == 18);
  }
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("a call uses the kernel that a dry run names", "[kernel]", Scalars) {
  for (const int n : {1, 7, 32, 33}) {
    for (const Operation<TestType>& operation : every_operation<TestType>()) {
      CAPTURE(n, operation.name);
      const auto operands = random_operands<TestType>(2, n);
      const auto before = operands.outcomes();
      const Kernel promised = operation.call(dry_run(Exec()), operands);
      CHECK(operation.call(dry_run(force_portable(Exec())), operands).backend == Backend::portable);
      CHECK(operands.outcomes() == before);

      const Kernel used = operation.call(on(Path::fast), operands);
      CHECK(operands.outcomes() != before);
      CHECK(used.name == promised.name);
      CHECK(used.backend == promised.backend);
      check_backend(operation, n, used);
      CHECK(operation.call(force_portable(Exec()), operands).backend == Backend::portable);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("fast paths serve the large orders that they promise", "[kernel]",
                        Scalars) {
  for (const int n : {64, 65, 90, 128, 129, 200}) {
    const Matrices zeros(2, Dense(n, n));
    const Operands<TestType> operands(zeros, zeros);
    for (const Operation<TestType>& operation : every_operation<TestType>()) {
      CAPTURE(n, operation.name);
      check_backend(operation, n, operation.call(dry_run(Exec()), operands));
    }
  }
}

TEST_CASE("a dry run gives a fast path's tile and wave", "[kernel]") {
  const Kokkos::View<double***> a("A", 3, 7, 7);
  const Kokkos::View<int*> info("info", 3);
  const Kernel kernel = cholesky(dry_run(Exec()), a, a, info);
  if (kernel.backend != Backend::portable) {
    CHECK(kernel.tile == (kernel.backend == Backend::cuda ? 8 : 4));
    CHECK(kernel.wave > 1);
  }
  if (kernel.backend == Backend::openmp) CHECK(kernel.wave % Exec().concurrency() == 0);
  CHECK(cholesky(dry_run(force_portable(Exec())), a, a, info).wave == 0);
}

TEST_CASE("a limit on shared memory means nothing to the host", "[kernel]") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const Kokkos::View<double***, Host> a("A", 3, 8, 8);
  const Kokkos::View<double***, Host> c("C", 3, 8, 8);
  CHECK(gemm(limit_shared_memory(Host(), 0), a, a, c).backend == fast_backend<Host>());
}

TEST_CASE("a CPU without the build's instructions is told so", "[.][older_cpu]") {
  const auto operands = random_operands<double>(3, 4);
  for (const Operation<double>& operation : every_operation<double>()) {
    CAPTURE(operation.name);
    if (operation.has_fast_path()) {
      CHECK_THROWS_WITH(operation.call(on(Path::fast), operands),
                        says("this CPU lacks avx") && says("SHOAL_HOST_ISA"));
    }
    CHECK_NOTHROW(operation.call(on(Path::portable), operands));
  }
}

TEST_CASE("every enabled execution space is served", "[kernel]") {
  require_product_on<Kokkos::DefaultExecutionSpace>();
  require_product_on<Kokkos::DefaultHostExecutionSpace>();
#ifdef KOKKOS_ENABLE_SERIAL
  require_product_on<Kokkos::Serial>();
#endif
}

}  // namespace shoal::test
