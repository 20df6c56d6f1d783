// A batch of real products with every option, and what they should come to.
#pragma once

#include <numbers>

#include "support/reals.hpp"

namespace shoal::test {

inline constexpr std::array all_activations{Activation::none, Activation::relu, Activation::gelu,
                                            Activation::sigmoid};

inline Real activated(Activation activation, Real x) {
  if (activation == Activation::relu) return std::max<Real>(x, 0);
  if (activation == Activation::gelu) return x * std::erfc(-x / std::numbers::sqrt2_v<Real>) / 2;
  return activation == Activation::sigmoid ? 1 / (1 + std::exp(-x)) : x;
}

struct ProductCase {
  Index count;
  Index m;
  Index n;
  Index k;
  GemmOptions options{};
  /// No bias if the first is zero.
  std::array<Index, 3> bias{};
  bool shares_a = false;
};

template <class T, class Result = T>
struct RealProduct {
  ProductCase given;
  std::vector<T> a =
      random_entries<T>((given.shares_a ? 1 : given.count) * given.m * given.k, 1, 1);
  std::vector<T> b = random_entries<T>(given.count * given.k * given.n, 1, 2);
  std::vector<Result> bias =
      random_entries<Result>(given.bias[0] * given.bias[1] * given.bias[2], 2, 3);
  std::vector<Result> old_c = random_entries<Result>(given.count * given.m * given.n, 1, 4);

  /// With `by_columns`, each matrix is stored as its transpose would be.
  std::vector<Result> run(const Launch<Exec>& exec, Order order, bool by_columns = false) const {
    const Tensor<T, 3> left({given.shares_a ? 1 : given.count, given.m, given.k}, a,
                            by_columns ? Order::by_columns : order);
    const Tensor<T, 3> right({given.count, given.k, given.n}, b, order);
    const Tensor<Result, 3> shift(given.bias, bias, order);
    const Tensor<Result, 3> c({given.count, given.m, given.n}, old_c, order);
    const Kernel kernel =
        bias.empty() ? gemm(exec, left.view(), right.view(), c.view(), given.options)
                     : gemm(exec, left.view(), right.view(), shift.view(), c.view(), given.options);
    if (given.k > 0)
      CHECK(kernel.backend == (exec.portable_only ? Backend::portable : fast_backend<Exec>()));
    return c.read();
  }

  /// Checks some thousands of entries, which are all of a small batch.
  [[nodiscard]] Index count_wrong(const std::vector<Result>& c) const {
    const auto exact = [](auto entry) -> Real { return detail::Widened<decltype(entry)>(entry); };
    const Index size = std::ssize(c);
    Index wrong = 0;
    for (Index place = size - 1; place >= 0; place -= size * given.k / 200000 | 1) {
      const Index member = place / given.n / given.m;
      const Index i = place / given.n % given.m;
      const Index j = place % given.n;
      const T* const row = a.data() + ((given.shares_a ? 0 : member) * given.m + i) * given.k;
      Real sum = 0;
      for (Index p = 0; p < given.k; ++p)
        sum += exact(row[p]) * exact(b[(member * given.k + p) * given.n + j]);
      sum = given.options.alpha.real() * sum + given.options.beta.real() * exact(old_c[place]);
      const auto [members, rows, cols] = given.bias;
      if (!bias.empty()) sum += exact(bias[(member % members * rows + i % rows) * cols + j % cols]);
      wrong += !Rounding<Result>::allows(c[place], activated(given.options.activation, sum),
                                         1 + std::sqrt(static_cast<Real>(given.k)));
    }
    return wrong;
  }
};

}  // namespace shoal::test
