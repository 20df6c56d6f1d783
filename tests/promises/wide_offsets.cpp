#include <sys/mman.h>

#include <memory>

#include "support/testing.hpp"

namespace shoal::test {
namespace {

/// Address space of which only a few pages will be touched. Null if there is not that much.
std::shared_ptr<void> reserve(std::size_t bytes) {
  if constexpr (detail::runs_on_host<Exec>) {
    void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return nullptr;
    return {memory, [bytes](void* mapping) { munmap(mapping, bytes); }};
  } else {
    try {
      return {Kokkos::kokkos_malloc<Exec::memory_space>(bytes),
              [](void* memory) { Kokkos::kokkos_free<Exec::memory_space>(memory); }};
    } catch (const std::exception&) {
      return nullptr;
    }
  }
}

}  // namespace

TEST_CASE("offsets may exceed 32 bits", "[batch][large]") {
  SHOAL_EACH_PATH(exec);
  using T = std::tuple_element_t<0, Scalars>;
  constexpr Index wide = Index{1} << 30;
  constexpr int n = 5;  // And as many matrices, so that any dimension can be the wide one.
  const std::shared_ptr<void> memory = reserve(((n - 1) * wide + 1024) * sizeof(T));
  if (!memory) {
    WARN("Skipped: there is not enough memory for a stride of 2^30 elements.");
    return;
  }

  const auto operands = random_operands<T>(n, n);
  const DeviceBatch<T> identity({Dense::identity(n)});
  const auto copy = [&](const auto& from, const auto& to) {
    gemm(exec, identity.matrices(), from, to);
  };
  const auto compute = [&](const auto& a, const auto& b) {
    const auto info = operands.info.scalars();
    const auto values = operands.reals.vectors();
    Matrices results;
    const auto keep_b_after = [&](Kernel /*call*/, bool any_signs = false) {
      copy(b, operands.result.matrices());
      REQUIRE(operands.info.all_zero());
      for (const Dense& result : operands.result.read()) {
        results.push_back(any_signs ? result.moduli() : result);
      }
    };
    copy(operands.a.matrices(), a);
    copy(operands.b.matrices(), b);
    keep_b_after(spd_solve(exec, a, b, b, info));
    keep_b_after(solve(exec, a, b, b, info));
    keep_b_after(lstsq(exec, a, operands.b.matrices(), b, operands.integers.scalars(), info));
    keep_b_after(inv(exec, a, b, info));
    keep_b_after(pinv(exec, a, b, info));
    keep_b_after(gram(exec, a, b));
    keep_b_after(shoal::copy(exec, transpose(a), b));
    keep_b_after(lu(exec, a, b, operands.integers.vectors(), info));
    keep_b_after(qr(exec, a, b, operands.second.matrices(), info));
    keep_b_after(eigh(exec, a, values, b, info), /*any_signs=*/true);
    keep_b_after(svd(exec, a, b, values, operands.second.matrices(), info), /*any_signs=*/true);
    keep_b_after(gemm(exec, operands.b.matrices(), identity.matrices(), a, b));
    keep_b_after(attention(exec, operands.b.matrices(), a, a, b, values));
    keep_b_after(attention_backward(exec, operands.b.matrices(), a, a, a, values, a, b,
                                    operands.second.matrices(), operands.result.matrices()));
    cholesky(exec, a, a, info);
    keep_b_after(cholesky_solve(exec, a, operands.b.matrices(), b));
    return results;
  };

  const Matrices expected =
      compute(DeviceBatch<T>(n, n, n).matrices(), DeviceBatch<T>(n, n, n).matrices());
  T* const data = static_cast<T*>(memory.get());
  using Strides = std::array<Index, 3>;
  for (const Strides& strides : {Strides{wide, n, 1}, Strides{n, wide, 1}, Strides{n, 1, wide}}) {
    const Strides extents{n, n, n};
    const Matrices actual =
        compute(strided<Exec>(data, extents, strides), strided<Exec>(data + 512, extents, strides));
    for (int i = 0; i < size_of(expected); ++i) {
      CAPTURE(i / n);
      CHECK(precision_of<T>.agree(actual[i], expected[i]));
    }
  }
}

}  // namespace shoal::test
