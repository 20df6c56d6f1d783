// Tall and wide matrices inside a kernel, with no more workspace than the queries ask for.

#include <shoal/team.hpp>

#include "support/testing.hpp"

namespace shoal::test {
namespace {

enum class Decomposition { qr, svd, pinv, lstsq };

using OneMatrix = Kokkos::View<double**, Kokkos::LayoutRight, Exec, Kokkos::MemoryUnmanaged>;
using OneVector = Kokkos::View<double*, Exec, Kokkos::MemoryUnmanaged>;

struct DecomposeInKernel {
  Decomposition kind;
  OneMatrix a, left, right, identity, inverse;
  OneVector values, work;
  int* info;

  KOKKOS_FUNCTION void operator()(int /*index*/) const {
    int rank = 0;
    if (kind == Decomposition::qr) *info = serial::qr(a, left, right, work);
    if (kind == Decomposition::svd) *info = serial::svd(a, left, values, right, work);
    if (kind == Decomposition::pinv) *info = serial::pinv(a, inverse, work);
    if (kind == Decomposition::lstsq) *info = serial::lstsq(a, identity, inverse, rank, work);
  }
};

/// Returns the product that should give A back.
Dense rebuilt_in_kernel(Decomposition kind, const Dense& a, Index workspace) {
  const int m = a.rows();
  const int n = a.cols();
  const int k = std::min(m, n);
  const DeviceBatch<double> input({a});
  const DeviceBatch<double> identity({Dense::identity(m)});
  const DeviceBatch<double> left(1, m, k);
  const DeviceBatch<double> right(1, k, n);
  const DeviceBatch<double> inverse(1, n, m);
  const DeviceBatch<double> values(1, k, 1);
  const DeviceBatch<double> work(1, static_cast<int>(workspace), 1);
  const InfoBatch info(1);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Exec>(0, 1),
      DecomposeInKernel{kind, OneMatrix(input.data(), m, n), OneMatrix(left.data(), m, k),
                        OneMatrix(right.data(), k, n), OneMatrix(identity.data(), m, m),
                        OneMatrix(inverse.data(), n, m), OneVector(values.data(), k),
                        OneVector(work.data(), workspace), info.data()});
  REQUIRE(info.all_zero());
  REQUIRE_NOTHROW(work.read());  // Which checks the guards around it.

  if (kind == Decomposition::pinv || kind == Decomposition::lstsq) return a * inverse.read()[0] * a;
  Dense middle = Dense::identity(k);
  if (kind == Decomposition::svd) {
    for (int i = 0; i < k; ++i) middle(i, i) = values.read()[0](i, 0);
  }
  return left.read()[0] * middle * right.read()[0];
}

}  // namespace

TEST_CASE("tall and wide matrices inside a kernel", "[in_kernel]") {
  constexpr Precision precision = precision_of<double>;
  Generator generate(precision);
  for (const Shape& shape : {Shape{9, 4}, {4, 9}, {6, 1}, {1, 6}}) {
    const auto [m, n] = shape;
    const Dense a = generate.general(m, n);
    const auto ratio_of = [&](Decomposition kind, Index workspace) {
      return precision.difference_ratio(rebuilt_in_kernel(kind, a, workspace), a);
    };
    CAPTURE(a);
    CHECK(ratio_of(Decomposition::qr, workspace_size::qr(m, n)) < ratio_limit);
    CHECK(ratio_of(Decomposition::svd, workspace_size::svd(m, n)) < ratio_limit);
    CHECK(ratio_of(Decomposition::pinv, workspace_size::pinv(m, n)) < ratio_limit);
    CHECK(ratio_of(Decomposition::lstsq, workspace_size::lstsq(m, n)) < ratio_limit);
  }
}

}  // namespace shoal::test
