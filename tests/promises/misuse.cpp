#include "support/testing.hpp"

namespace shoal::test {
namespace {

using Batch = Kokkos::View<double***>;
using Vectors = Kokkos::View<double**>;
using Info = Kokkos::View<int*>;

}  // namespace

TEST_CASE("wrong shapes name the operation, the operands and their extents", "[misuse]") {
  const Exec exec;
  const Batch a("", 5, 3, 3);
  const Batch out("", 5, 3, 3);
  const Info info("", 5);
  CHECK_THROWS_AS(gemm(exec, a, Batch("", 5, 4, 3), out), InvalidArgument);
  CHECK_THROWS_WITH(gemm(exec, a, Batch("", 5, 4, 3), out),
                    "shoal::gemm: A has 3 columns, but B has 4 rows. "
                    "Extents: A (5, 3, 3), B (5, 4, 3), C (5, 3, 3).");
  CHECK_THROWS_WITH(gemm(exec, a, a, Batch("", 5, 3, 2)),
                    says("C must hold 3x3 matrices, but holds 3x2 matrices"));
  CHECK_THROWS_WITH(gemm(exec, a, Batch("", 4, 3, 3), out),
                    says("B has a batch extent of 4 where C has 5"));
  CHECK_THROWS_WITH(cholesky(exec, Batch("", 5, 3, 2), out, info),
                    says("shoal::cholesky: A must hold square matrices"));
  CHECK_THROWS_WITH(cholesky(exec, a, out, Info("", 6)), says("info has a batch extent of 6"));
  CHECK_THROWS_WITH(spd_solve(exec, a, Vectors("", 5, 4), Vectors("", 5, 3), info),
                    says("B must hold vectors of length 3, but holds vectors of length 4"));
  CHECK_THROWS_WITH(cholesky_solve(exec, a, Vectors("", 5, 3), Vectors("", 5, 2)),
                    says("shoal::cholesky_solve: X must hold vectors of length 3"));
  CHECK_THROWS_WITH(
      solve_triangular(exec, a, Batch("", 5, 3, 2), Batch("", 5, 3, 2), {.side = Side::right}),
      says("B must hold 3x3 matrices"));
  // One matrix and many vectors, without `broadcast`.
  CHECK_THROWS_WITH(cholesky_solve(exec, Vectors("", 3, 3), Vectors("", 5, 3), Vectors("", 5, 3)),
                    says("shoal::broadcast"));
}

TEST_CASE("each factorisation checks the shapes of its results", "[misuse]") {
  const Exec exec;
  const Batch a("", 5, 4, 3);
  const Info info("", 5);
  const auto matrices = [](int rows, int cols) { return Batch("", 5, rows, cols); };
  const auto vectors = [](int length) { return Vectors("", 5, length); };
  const Kokkos::View<int**> pivots("", 5, 4);
  const Kokkos::View<double*> scalars("", 5);
  CHECK_THROWS_WITH(gemv(exec, a, vectors(4), vectors(4)), says("x must hold vectors of length 3"));
  CHECK_THROWS_WITH(dot(exec, vectors(3), vectors(4), scalars),
                    says("y must hold vectors of length 3"));
  CHECK_THROWS_WITH(outer(exec, vectors(3), vectors(4), a), says("A must hold 3x4"));
  CHECK_THROWS_WITH(gram(exec, a, matrices(4, 4)), says("G must hold 3x3"));
  CHECK_THROWS_WITH(lu(exec, a, a, pivots, info), says("pivots must hold vectors of length 3"));
  CHECK_THROWS_WITH(lu_solve(exec, matrices(3, 3), pivots, vectors(3), vectors(3)),
                    says("pivots must hold vectors of length 3"));
  CHECK_THROWS_WITH(solve(exec, a, vectors(4), vectors(3), info), says("square"));
  CHECK_THROWS_WITH(inv(exec, a, a, info), says("square"));
  CHECK_THROWS_WITH(det(exec, a, scalars, info), says("square"));
  CHECK_THROWS_WITH(qr(exec, a, matrices(4, 4), matrices(3, 3), info), says("R must hold 4x3"));
  CHECK_THROWS_WITH(qr_compact(exec, a, a, vectors(4), info), says("tau must hold"));
  CHECK_THROWS_WITH(apply_q(exec, a, vectors(3), vectors(3), vectors(3)),
                    says("B must hold vectors of length 4"));
  CHECK_THROWS_WITH(lstsq(exec, a, vectors(4), vectors(4), Info("", 5), info),
                    says("X must hold vectors of length 3"));
  CHECK_THROWS_WITH(pinv(exec, a, matrices(3, 4), info, {.hermitian = true}), says("square"));
  CHECK_THROWS_WITH(eigvalsh(exec, matrices(3, 3), vectors(4), info), says("w must hold"));
  CHECK_THROWS_WITH(svd(exec, a, matrices(4, 2), vectors(3), matrices(3, 3), info),
                    says("U must hold 4x3"));
  CHECK_THROWS_WITH(matrix_rank(exec, a, info, info), says("rank overlaps info"));
}

TEST_CASE("an output cannot be broadcast", "[misuse]") {
  const Exec exec;
  const Batch a("", 5, 3, 3);
  const Batch out("", 5, 3, 3);
  CHECK_THROWS_WITH(gemm(exec, a, a, Batch("", 1, 3, 3)), says("an output cannot be broadcast"));
  CHECK_THROWS_WITH(gemm(exec, a, a, Vectors("", 3, 3)), says("an output cannot be broadcast"));
  CHECK_THROWS_WITH(cholesky(exec, a, out, Info("", 1)), says("an output cannot be broadcast"));
  CHECK_THROWS_WITH(gemm(exec, a, a, strided<Exec>(out.data(), {5, 3, 3}, {0, 3, 1})),
                    says("the strides of the output C make some of its entries share memory"));
  CHECK_THROWS_WITH(gemm(exec, a, a, strided<Exec>(out.data(), {5, 3, 3}, {8, 3, 1})),
                    says("share memory"));
}

TEST_CASE("overlap is refused before anything is written", "[misuse]") {
  const Exec exec;
  const auto operands = random_operands<double>(5, 3);
  const Matrices before = operands.a.read();
  const auto a = operands.a.matrices();
  const auto b = operands.b.matrices();
  const auto info = operands.info.scalars();
  CHECK_THROWS_WITH(gemm(exec, b, a, a), says("the output C overlaps B"));
  CHECK_THROWS_WITH(cholesky(exec, a, transpose(a), info), says("pass the same View for both"));
  CHECK_THROWS_WITH(spd_solve(exec, a, b, a, info), says("the output X overlaps A"));
  CHECK_THROWS_WITH(solve_triangular(exec, b, broadcast(operands.a.matrix(4)), a),
                    says("the output X overlaps B"));
  const auto info_inside_a = strided<Exec>(reinterpret_cast<int*>(operands.a.data()) + 1, {5}, {2});
  CHECK_THROWS_WITH(cholesky(exec, a, b, info_inside_a), says("the output info overlaps A"));
  CHECK(operands.a.read() == before);
}

TEST_CASE("impossible descriptions of memory are refused", "[misuse]") {
  const Exec exec;
  const Batch a("", 5, 3, 3);
  const Batch out("", 5, 3, 3);
  CHECK_THROWS_WITH(gemm(exec, a, strided<Exec>(a.data(), {-5, 3, 3}, {9, 3, 1}), out),
                    says("B has a negative extent"));
  CHECK_THROWS_WITH(gemm(exec, strided<Exec>(a.data(), {5, 3, 3}, {Index{1} << 62, 3, 1}), a, out),
                    says("A has extents or strides too large to address"));
  CHECK_THROWS_WITH(gemm(exec, a, a, strided<Exec, double>(nullptr, {5, 3, 3}, {9, 3, 1})),
                    says("C has no memory"));
}

}  // namespace shoal::test
