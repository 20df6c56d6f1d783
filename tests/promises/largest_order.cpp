// The largest order that has fast paths. The galleries stop short of it on the host, to save time.

#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("the factorisations are accurate at order 128", "[large]", Scalars) {
  using T = TestType;
  constexpr int n = 128;
  constexpr Precision precision = precision_of<T>;
  Generator generate(precision);
  const Dense general = generate.general(n, n);
  const Dense definite = generate.positive_definite(n);
  const DeviceBatch<T> a({general}), h({definite});
  const DeviceBatch<T> left(1, n, n), right(1, n, n);
  const RealBatch<T> values(1, n, 1);
  const InfoBatch info(1);
  const auto read = [](const auto& batch) { return batch.read()[0]; };

  solve(Exec(), a.matrices(), h.matrices(), left.matrices(), info.scalars());
  CHECK(precision.solve_ratio(general, read(left), definite) < ratio_limit);

  inv(Exec(), a.matrices(), left.matrices(), info.scalars());
  CHECK(precision.solve_ratio(general, read(left), Dense::identity(n)) < ratio_limit);

  cholesky(Exec(), h.matrices(), left.matrices(), info.scalars());
  CHECK(precision.difference_ratio(read(left) * read(left).adjoint(), definite) < ratio_limit);

  qr(Exec(), a.matrices(), left.matrices(), right.matrices(), info.scalars());
  CHECK(precision.orthogonality_ratio(read(left)) < ratio_limit);
  CHECK(precision.difference_ratio(read(left) * read(right), general) < ratio_limit);

  eigh(Exec(), h.matrices(), values.vectors(), left.matrices(), info.scalars());
  CHECK(precision.orthogonality_ratio(read(left)) < ratio_limit);
  CHECK(precision.difference_ratio(read(left).columns_times(read(values)), definite * read(left)) <
        ratio_limit);

  svd(Exec(), a.matrices(), left.matrices(), values.vectors(), right.matrices(), info.scalars());
  CHECK(precision.orthogonality_ratio(read(left)) < ratio_limit);
  CHECK(precision.difference_ratio(read(left).columns_times(read(values)) * read(right), general) <
        ratio_limit);
}

}  // namespace shoal::test
