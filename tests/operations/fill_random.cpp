#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class T>
Matrices random_batch(int count, int n, const FillRandomOptions& options,
                      Layout layout = Layout::row) {
  const DeviceBatch<T> batch(count, n, n, layout);
  fill_random(Exec(), batch.matrices(), options);
  return batch.read();
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("a random matrix depends only on its seed and index", "[fill_random]",
                        Scalars) {
  const RandomKind kind = GENERATE(RandomKind::general, RandomKind::positive_definite);
  const Matrices whole = random_batch<TestType>(12, 5, {.seed = 7, .kind = kind});
  CHECK(whole[0] != whole[1]);
  CHECK(whole[0] != random_batch<TestType>(1, 5, {.seed = 8, .kind = kind})[0]);
  for (const Layout layout : all_layouts) {
    CHECK(random_batch<TestType>(3, 5, {.seed = 7, .kind = kind, .first_index = 9}, layout) ==
          Matrices(whole.begin() + 9, whole.end()));
  }

  // On the host, with two batch dimensions whose strides run the other way.
  std::vector<TestType> host(12 * 25);
  fill_random(Kokkos::DefaultHostExecutionSpace(),
              strided<Kokkos::HostSpace>(host.data(), {3, 4, 5, 5}, {25, 75, 5, 1}),
              {.seed = 7, .kind = kind});
  Kokkos::fence();
  for (int index = 0; index < 12; ++index) {
    const TestType* const matrix = &host[index / 4 * 25 + index % 4 * 75];
    CHECK(Dense::tabulate(5, 5, [&](int i, int j) { return matrix[5 * i + j]; }) == whole[index]);
  }
}

TEMPLATE_LIST_TEST_CASE("random positive definite matrices factor", "[fill_random]", Scalars) {
  for (const int n : {1, 2, 40}) {
    const Matrices a = random_batch<TestType>(50, n, {.kind = RandomKind::positive_definite});
    for (const Dense& matrix : a) REQUIRE(matrix == matrix.adjoint());
    const DeviceBatch<TestType> batch(a);
    const InfoBatch info(50);
    cholesky(Exec(), batch.matrices(), batch.matrices(), info.scalars());
    CHECK(info.all_zero());
  }
}

TEMPLATE_LIST_TEST_CASE("random entries are uniform and uncorrelated", "[fill_random]", Scalars) {
  Real sum = 0;
  Real squares = 0;
  Real neighbours = 0;
  Real previous = 0;
  for (const Dense& matrix : random_batch<TestType>(400, 10, {})) {
    for (const Number& entry : matrix.entries()) {
      const Real x = precision_of<TestType>.is_complex ? entry.imag() : entry.real();
      REQUIRE((-1 <= x && x < 1));
      sum += x;
      squares += x * x;
      neighbours += x * std::exchange(previous, x);
    }
  }
  // Each bound is more than four standard deviations.
  CHECK(std::abs(sum / 40'000) < 0.012);
  CHECK(std::abs(squares / 40'000 - Real(1) / 3) < 0.007);
  CHECK(std::abs(neighbours / 40'000) < 0.007);
}

TEST_CASE("random vectors are the first columns of random matrices", "[fill_random]") {
  const DeviceBatch<double> vectors(3, 4, 1);
  fill_random_vectors(Exec(), vectors.vectors(), {.seed = 5});
  CHECK(vectors.read()[2] == random_batch<double>(3, 4, {.seed = 5})[2].block(0, 0, 4, 1));
  CHECK_THROWS_WITH(
      fill_random_vectors(Exec(), vectors.vectors(), {.kind = RandomKind::positive_definite}),
      says("vectors cannot be positive definite"));
}

}  // namespace shoal::test
