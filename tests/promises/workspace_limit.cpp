// No test has threads enough to reach the SIMD kernels' real limit, so this one sets a lower one.

#include <shoal/backends/openmp/backend.hpp>

#include "support/testing.hpp"

namespace shoal::test {
namespace {

std::size_t borrowed_bytes = 0;

std::shared_ptr<std::byte> borrow_and_count(std::size_t bytes) {
  constexpr std::align_val_t cache_line{64};
  borrowed_bytes = bytes;
  return {static_cast<std::byte*>(operator new(bytes, cache_line)),
          [](std::byte* memory) { operator delete(memory, cache_line); }};
}

}  // namespace

TEST_CASE("fewer threads work where the workspace would pass its limit", "[threads]") {
  constexpr int threads = 3;
  constexpr int count = 24;
  constexpr int n = 64;
  const DeviceBatch<double> a(Generator(precision_of<double>).general(count, n, n));
  const auto inverses_within = [&](std::size_t limit) {
    const DeviceBatch<double> x(count, n, n);
    const InfoBatch info(count);
    const auto problem =
        detail::make_inv_problem<double>({a.matrices().array.data, a.matrices().array.layout},
                                         x.matrices().array, info.scalars().array);
    REQUIRE(detail::openmp::try_run({threads, false, borrow_and_count, limit}, problem));
    return x.read();
  };

  const Matrices expected = inverses_within(std::size_t{1} << 30);
  const std::size_t one_share = borrowed_bytes / threads;
  REQUIRE(one_share > 0);
  CHECK((inverses_within(3 * one_share - 1) == expected));
  CHECK(borrowed_bytes == 2 * one_share);
  CHECK((inverses_within(1) == expected));
  CHECK(borrowed_bytes == one_share);
}

}  // namespace shoal::test
