// One matrix against many vectors, which the kernels stage or factor once for many of them.

#include "support/flat_array.hpp"
#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class T>
class ManyVectors {
 public:
  ManyVectors(int n, Index count, Layout layout)
      : n_(n),
        count_(count),
        member_stride_(layout == Layout::batch ? 1 : n),
        row_stride_(layout == Layout::batch ? count : 1),
        b_(count * n),
        x_(count * n),
        info_(count) {
    fill_random_vectors(Exec(), vectors(b_, 0, count));
    host_b_ = b_.read();
  }

  /// Requires `call(b, x, info)` to give the same bits for the whole batch as for pieces of it, and
  /// `ratio(b, x)` to be small for a sample.
  template <class Call, class Ratio>
  void require_consistent(const char* name, const Call& call, const Ratio& ratio) const {
    CAPTURE(name);
    const auto in_pieces = [&](Index pieces) {
      x_.spoil();
      info_.spoil();
      for (Index piece = 0; piece < pieces; ++piece) {
        const Index first = count_ * piece / pieces;
        const Index size = count_ * (piece + 1) / pieces - first;
        call(vectors(b_, first, size), vectors(x_, first, size),
             strided<Exec>(info_.data() + first, {size}, {1}));
      }
      return x_.read();
    };
    const auto whole = in_pieces(1);
    REQUIRE((whole == in_pieces(count_ < 10'000 ? 3 : 101)));
    for (const Index member : {Index{0}, count_ / 2, count_ - 1}) {
      CAPTURE(member);
      REQUIRE(ratio(column(host_b_, member), column(whole, member)) < ratio_limit);
    }
  }

 private:
  [[nodiscard]] auto vectors(const FlatArray<T>& array, Index first, Index size) const {
    return strided<Exec>(array.data() + first * member_stride_, {size, n_},
                         {member_stride_, row_stride_});
  }

  [[nodiscard]] Dense column(const std::vector<T>& entries, Index member) const {
    return Dense::tabulate(n_, 1, [&](int i, int) {
      return Number(entries[member * member_stride_ + i * row_stride_]);
    });
  }

  int n_;
  Index count_;
  Index member_stride_;
  Index row_stride_;
  FlatArray<T> b_;
  FlatArray<T> x_;
  FlatArray<int> info_;
  std::vector<T> host_b_;
};

template <class T>
void require_shared_matrix_works(int n, Index count, Layout layout) {
  CAPTURE(n, count, layout);
  const Precision precision = precision_of<T>;
  Generator generate(precision);
  const Dense general = generate.general(n, n);
  const Dense definite = generate.positive_definite(n);
  const Dense lower = generate.lower_triangular(n).with_diagonal(3);
  const lapack::Lu factored = lapack::lu(general);
  const DeviceBatch<T> matrices({general, definite, lower, factored.factors});
  const DeviceBatch<int> pivots({factored.pivots});
  const auto shared = [&](int which) { return broadcast(matrices.matrix(which)); };
  const auto solves = [&](const Dense& a) {
    return [=](const Dense& b, const Dense& x) { return precision.solve_ratio(a, x, b); };
  };

  const ManyVectors<T> many(n, count, layout);
  many.require_consistent(
      "gemv", [&](auto b, auto x, auto) { gemv(Exec(), shared(0), b, x); },
      [&](const Dense& b, const Dense& x) { return precision.solve_ratio(general, b, x); });
  many.require_consistent(
      "solve",
      [&](auto b, auto x, auto info) {
        solve(Exec(), shared(0), b, x, info);
        throw_if_flagged(Exec(), info);
      },
      solves(general));
  many.require_consistent(
      "spd_solve",
      [&](auto b, auto x, auto info) {
        spd_solve(Exec(), shared(1), b, x, info);
        throw_if_flagged(Exec(), info);
      },
      solves(definite));
  many.require_consistent(
      "cholesky_solve", [&](auto b, auto x, auto) { cholesky_solve(Exec(), shared(2), b, x); },
      solves(lower * lower.adjoint()));
  many.require_consistent(
      "lu_solve",
      [&](auto b, auto x, auto) { lu_solve(Exec(), shared(3), pivots.vectors(), b, x); },
      solves(general));
  const FlatArray<int> ranks(count);
  many.require_consistent(
      "lstsq",
      [&](auto b, auto x, auto info) {
        const Index size = info.array.layout.dimensions[0].extent;
        lstsq(Exec(), shared(1), b, x, strided<Exec>(ranks.data(), {size}, {1}), info);
        throw_if_flagged(Exec(), info);
      },
      solves(definite));
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("a shared matrix serves thousands of vectors", "[shared]", Scalars) {
  Layout layout = Layout::row;
  for (const int n : {3, 8, 16, 27, 40, 72}) {
    require_shared_matrix_works<TestType>(n, n <= 32 ? 3001 : 301, layout);
    layout = layout == Layout::row ? Layout::batch : Layout::row;
  }
}

#if SHOAL_ENABLE_CUDA
TEST_CASE("a shared matrix serves several rounds of vectors in each block", "[shared][large]") {
  for (const int n : {4, 16, 32, 64, 100}) {
    require_shared_matrix_works<double>(n, (1 << 23) / n + 3,
                                        n == 32 ? Layout::batch : Layout::row);
  }
}
#endif

TEMPLATE_LIST_TEST_CASE("a shared matrix with very long rows treats one vector as it does two",
                        "[shared]", Scalars) {
  constexpr int n = 4100;
  Generator generate(precision_of<TestType>);
  const DeviceBatch<TestType> a(generate.general(1, 3, n));
  const Dense x = generate.general(n, 1);
  const auto first_of = [&](int count) {
    const DeviceBatch<TestType> y(count, 3, 1);
    const DeviceBatch<TestType> copies(Matrices(count, x));
    gemv(Exec(), a.matrices(), copies.vectors(), y.vectors());
    return y.read()[0];
  };
  CHECK(first_of(1) == first_of(2));
}

}  // namespace shoal::test
