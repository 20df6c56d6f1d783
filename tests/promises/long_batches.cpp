// Long batches of products move their data in other ways than short ones, with the same bits.

#include "support/flat_batch.hpp"

namespace shoal::test {
namespace {

struct Products {
  Index count;
  int m;
  int n;
  int k;
  Layout layout;
  double beta = 0;
  bool shared_a = false;
  bool conjugates_a = true;
};

/// The other tests hold short batches against the reference.
template <class T>
void require_same_in_pieces(const Products& products, Index piece) {
  const Index count = products.count;
  CAPTURE(count, products.m, products.n, products.k, products.layout, products.beta);
  const FlatBatch<T> a(products.shared_a ? 1 : count, products.k, products.m, products.layout, 1);
  const FlatBatch<T> b(count, products.k, products.n, products.layout, 2);
  const auto in_pieces_of = [&](Index most) {
    const FlatBatch<T> c(count, products.m, products.n, products.layout, 3);
    for (Index first = 0; first < count; first += most) {
      const Index size = std::min(most, count - first);
      const auto multiply = [&](const auto& left) {
        gemm(Exec(), left, b.members(first, size), c.members(first, size),
             {.alpha = 0.75, .beta = products.beta});
      };
      const auto stored = a.members(first, size);
      products.conjugates_a ? multiply(adjoint(stored)) : multiply(transpose(stored));
    }
    return c.read();
  };
  REQUIRE(has_same_bits(in_pieces_of(count), in_pieces_of(piece)));
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("long batches of products in the batch layout", "[long]", Scalars) {
  using Sizes = std::array<int, 3>;
  for (const auto& [m, n, k] : {Sizes{9, 7, 10},
                                {21, 1, 13},
                                {1, 21, 13},
                                {21, 1, 5},
                                {1, 21, 5},
                                {17, 19, 0},
                                {3, 3, 3},
                                {4, 1, 4}}) {
    require_same_in_pieces<TestType>({1061, m, n, k, Layout::batch}, 7);
    require_same_in_pieces<TestType>({1061, m, n, k, Layout::batch, -2}, 7);
    require_same_in_pieces<TestType>({1061, m, n, k, Layout::batch, 0, /*shared_a=*/true}, 7);
  }
  // Enough that each thread has several of the longest runs.
  require_same_in_pieces<TestType>({6203, 17, 19, 18, Layout::batch, -2}, 7);
  require_same_in_pieces<TestType>({6203, 17, 19, 18, Layout::batch, 0, /*shared_a=*/true}, 7);
  // Enough that each thread has several pages of each entry, with rows of every length modulo four.
  for (const auto& [m, n, k] : {Sizes{29, 1, 5}, {73, 1, 2}, {1, 14, 11}, {12, 1, 12}}) {
    require_same_in_pieces<TestType>({13001, m, n, k, Layout::batch, -2}, 7);
  }
}

TEMPLATE_LIST_TEST_CASE("matrices times vectors in the batch layout, with two batch dimensions",
                        "[long]", Scalars) {
  constexpr Index n = 13;
  constexpr Index count = 3 * 1001;
  const FlatBatch<TestType> a(count, n, n, Layout::batch, 1), x(count, n, 1, Layout::batch, 2);
  const FlatBatch<TestType> y(count, n, 1, Layout::batch, 3),
      expected(count, n, 1, Layout::batch, 3);
  // A gap after each third keeps the dimensions from merging.
  const auto in_thirds = [](const FlatBatch<TestType>& batch, Index cols) {
    return strided<Exec>(batch.data(), std::array<Index, 4>{3, 1000, n, cols},
                         std::array<Index, 4>{1001, 1, count, count * n});
  };
  gemm(Exec(), in_thirds(a, n), in_thirds(x, 1), in_thirds(y, 1));
  for (Index third = 0; third < count; third += 1001) {
    for (Index first = third; first < third + 1000; first += 10)
      gemm(Exec(), a.members(first, 10), x.members(first, 10), expected.members(first, 10));
  }
  REQUIRE(has_same_bits(y.read(), expected.read()));
}

TEMPLATE_LIST_TEST_CASE("each shape of a GPU's tiles, which may depend on the batch count",
                        "[long][tour]", Scalars) {
  for (const Products& products : {Products{520, 50, 40, 19, Layout::row, -2},
                                   {88, 131, 70, 37, Layout::row, -2},
                                   {9, 13, 13, 13, Layout::row},
                                   {9, 70, 3, 9, Layout::row},
                                   {9, 19, 19, 19, Layout::batch}}) {
    require_same_in_pieces<TestType>(products, products.count / 2);
  }
}

TEMPLATE_LIST_TEST_CASE("products too large for the caches", "[long][large]", Scalars) {
  constexpr int bytes = sizeof(TestType);
  // Rows of a narrow vector, of several wide ones, and of no whole number of them.
  for (const auto& [n, layout] : {std::pair{32 / bytes, Layout::row},
                                  {320 / bytes, Layout::row},
                                  {7, Layout::row},
                                  {12, Layout::batch}}) {
    constexpr int m = 11;
    const Index count = ((Index{65} << 20) / bytes / (m * n + m + n) / 16 + 1) * 16;
    require_same_in_pieces<TestType>({count, m, n, 1, layout}, count / 3);
  }
  // One stack of tiles makes all of C.
  require_same_in_pieces<TestType>({(Index{65} << 20) / bytes / 192, 12, 16, 2, Layout::row}, 999);
  // A stack and a rest, of rows that fill no vector.
  require_same_in_pieces<TestType>({(Index{65} << 20) / bytes / 119, 17, 7, 1, Layout::row}, 999);
  // Small enough to be staged on the stack.
  const Index count = ((Index{65} << 20) / bytes / (3 * 3 * 3) / 16 + 1) * 16;
  require_same_in_pieces<TestType>({count, 3, 3, 3, Layout::batch}, count / 3);
}

TEMPLATE_LIST_TEST_CASE("matrices times vectors, too large for the caches", "[long][large]",
                        Scalars) {
  constexpr int bytes = sizeof(TestType);
  // Results of a narrow vector, of several wide ones, and of no whole number of them.
  for (const int m : {32 / bytes, 128 / bytes, 7}) {
    for (const Layout layout : {Layout::row, Layout::col}) {
      constexpr int k = 16;
      const Index count = (Index{65} << 20) / bytes / m / k;
      require_same_in_pieces<TestType>({count, m, 1, k, layout}, count / 3);
    }
  }
  // Matrices that dwarf their vectors, with short rows and with long ones.
  for (const int k : {32, 136}) {
    constexpr int m = 33;
    const Index count = (Index{65} << 20) / bytes / m / k;
    Products products{count, m, 1, k, Layout::col};
    products.conjugates_a = false;
    require_same_in_pieces<TestType>(products, count / 3);
    products.beta = -2;
    require_same_in_pieces<TestType>(products, count / 3);
    require_same_in_pieces<TestType>({count, m, 1, k, Layout::batch}, count / 3);
  }
}

}  // namespace shoal::test
