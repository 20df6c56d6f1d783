// A device with less shared memory, as shoal::limit_shared_memory imitates it.

#include "support/testing.hpp"

namespace shoal::test {
namespace {

/// The lowest limit under which a CUDA kernel takes the call: any, or the one with this name.
template <class T>
std::size_t least_shared_bytes(const Operation<T>& operation, const Operands<T>& operands,
                               std::string_view name = {}) {
  std::size_t least = 0;
  for (std::size_t enough = std::size_t{1} << 20; least < enough;) {
    const std::size_t limit = (least + enough) / 2;
    const Kernel kernel = operation.call(dry_run(limit_shared_memory(Exec(), limit)), operands);
    if (kernel.backend == Backend::cuda && (name.empty() || kernel.name == name)) {
      enough = limit;
    } else {
      least = limit + 1;
    }
  }
  return least;
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("a kernel that needs more shared memory than there is declines", "[cuda]",
                        Scalars) {
  Generator generate(precision_of<TestType>);
  for (const int n : {13, 40, 72}) {
    const Matrices a = batch_of(2, [&](int) { return generate.positive_definite(n); });
    const Matrices b = generate.general(2, n, n);
    const Operands<TestType> never_written(a, b);
    for (const Operation<TestType>& operation : every_operation<TestType>()) {
      if (!operation.promises_fast_path(n)) continue;
      const std::size_t needed = least_shared_bytes(operation, never_written);
      CAPTURE(operation.name, n, needed);
      const auto outcomes_on = [&](const Launch<Exec>& exec, Backend backend) {
        const Operands<TestType> operands(a, b);
        CHECK(operation.call(exec, operands).backend == backend);
        return operands.outcomes();
      };

      const Kernel usual = operation.call(dry_run(Exec()), never_written);
      const std::size_t for_usual = least_shared_bytes(operation, never_written, usual.name);
      CHECK(outcomes_on(limit_shared_memory(Exec(), for_usual), Backend::cuda) ==
            outcomes_on(on(Path::fast), Backend::cuda));
      // The blocked solvers keep their matrix there. Other kernels may need none.
      if (n > 32 && operation.largest_fast_order != any_order) CHECK(needed > 0);
      if (needed == 0) continue;
      CHECK(outcomes_on(limit_shared_memory(Exec(), needed - 1), Backend::portable) ==
            outcomes_on(on(Path::portable), Backend::portable));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("on a small device, qr and svd take a matrix that only just fits", "[cuda]",
                        Scalars) {
  constexpr Precision precision = precision_of<TestType>;
  constexpr std::size_t limit = std::size_t{64} << 10;
  const auto exec = limit_shared_memory(Exec(), limit);
  const int n = static_cast<int>(0.85 * std::sqrt(limit / sizeof(TestType)));
  const Matrices a = Generator(precision).general(2, n, n);
  const Operands<TestType> o(a, a);

  CHECK(qr(exec, o.a.matrices(), o.result.matrices(), o.second.matrices(), o.info.scalars())
            .backend == Backend::cuda);
  CHECK(precision.difference_ratio(o.result.read()[1] * o.second.read()[1], a[1]) < ratio_limit);

  CHECK(svd(exec, o.a.matrices(), o.result.matrices(), o.reals.vectors(), o.a.matrices(),
            o.info.scalars())
            .backend == Backend::cuda);
  const Dense product = o.result.read()[1].columns_times(o.reals.read()[1]) * o.a.read()[1];
  CHECK(precision.difference_ratio(product, a[1]) < ratio_limit);
}

TEMPLATE_LIST_TEST_CASE("on a small device, the batch count does not decide the backend", "[cuda]",
                        Scalars) {
  const auto exec = dry_run(limit_shared_memory(Exec(), std::size_t{64} << 10));
  for (const int n : {16, 32, 64, 128}) {
    const auto backends_for = [&](int count) {
      const Kokkos::View<TestType***, Kokkos::LayoutRight> a("A", count, n, n), c("C", count, n, n);
      const Kokkos::View<TestType***, Kokkos::LayoutLeft> left("left", count, n, n);
      const Kokkos::View<TestType**, Kokkos::LayoutRight> shared("shared", n, n), x("x", count, n);
      const Kokkos::View<int*> info("info", count);
      return std::vector{gemm(exec, a, a, c).backend, gemm(exec, a, a, left).backend,
                         solve(exec, broadcast(shared), x, x, info).backend};
    };
    CAPTURE(n);
    CHECK(backends_for(1) == backends_for(n < 128 ? 520 : 130));
  }
}

}  // namespace shoal::test
