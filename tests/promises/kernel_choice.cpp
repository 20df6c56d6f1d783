#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class Space>
constexpr Backend fast_backend() {
  if (detail::runs_on_host<Space>) return SHOAL_ENABLE_OPENMP ? Backend::openmp : Backend::portable;
  return SHOAL_ENABLE_CUDA ? Backend::cuda : Backend::portable;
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

TEMPLATE_LIST_TEST_CASE("fast paths serve orders up to 32", "[kernel]", Scalars) {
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
      const bool fast = operation.has_fast_path && n <= 32;
      CHECK(used.backend == (fast ? fast_backend<Exec>() : Backend::portable));
      CHECK(operation.call(force_portable(Exec()), operands).backend == Backend::portable);
    }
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
