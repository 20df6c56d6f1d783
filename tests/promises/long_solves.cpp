// A GPU spreads a short batch of solves over more blocks. Only a long one fills them, and it must
// get the same bits as short ones, which the other tests hold against the reference.

#include "support/flat_batch.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("long batches of solves with several right-hand sides", "[long]", Scalars) {
  using T = TestType;
  const auto sizes = GENERATE(std::pair{4, 33'301}, std::pair{7, 16'901}, std::pair{16, 4'701},
                              std::pair{19, 2'601});
  const Index n = sizes.first;
  const Index count = tries_cuda_kernels(on(Path::fast)) ? sizes.second : 601;
  const Index cols = n + 5;
  CAPTURE(n);
  const FlatBatch<T> general(count, n, n, Layout::row, 1), factors(count, n, n, Layout::col, 1);
  const FlatBatch<T> definite(count, n, n, Layout::row, 2, RandomKind::positive_definite);
  const FlatBatch<T> b(count, n, cols, Layout::row, 3);
  const FlatArray<int> pivots(count * n), info(count);
  const auto pivots_of = [&](Index first, Index size) {
    return strided<Exec>(pivots.data() + first * n, std::array{size, n}, std::array{n, Index{1}});
  };
  const auto info_of = [&](Index first, Index size) {
    return strided<Exec>(info.data() + first, std::array{size}, std::array{Index{1}});
  };
  lu(Exec(), general.members(0, count), factors.members(0, count), pivots_of(0, count),
     info_of(0, count));

  // `call(first, size, b, x)` solves some of the systems.
  const auto require_same_in_pieces = [&](const std::string& name, const auto& call) {
    CAPTURE(name);
    const auto in_pieces_of = [&](Index most) {
      const FlatBatch<T> x(count, n, cols, Layout::row, 4);
      info.spoil();
      for (Index first = 0; first < count; first += most) {
        const Index size = std::min(most, count - first);
        call(first, size, b.members(first, size), x.members(first, size));
      }
      return std::pair{x.read(), info.read()};
    };
    const auto whole = in_pieces_of(count);
    const auto pieces = in_pieces_of(500);
    REQUIRE(has_same_bits(whole.first, pieces.first));
    REQUIRE(has_same_bits(whole.second, pieces.second));
  };
  require_same_in_pieces("solve", [&](Index first, Index size, auto given, auto x) {
    solve(Exec(), general.members(first, size), given, x, info_of(first, size));
  });
  require_same_in_pieces("lu_solve", [&](Index first, Index size, auto given, auto x) {
    lu_solve(Exec(), factors.members(first, size), pivots_of(first, size), given, x);
  });
  require_same_in_pieces("lu_solve, adjoint", [&](Index first, Index size, auto given, auto x) {
    lu_solve(Exec(), factors.members(first, size), pivots_of(first, size), given, x,
             {.op = Op::adjoint});
  });
  require_same_in_pieces("spd_solve", [&](Index first, Index size, auto given, auto x) {
    spd_solve(Exec(), definite.members(first, size), given, x, info_of(first, size));
  });
  require_same_in_pieces("spd_solve, flagged", [&](Index first, Index size, auto given, auto x) {
    spd_solve(Exec(), general.members(first, size), given, x, info_of(first, size));
  });
  require_same_in_pieces("solve_triangular", [&](Index first, Index size, auto given, auto x) {
    solve_triangular(Exec(), definite.members(first, size), given, x);
  });
}

}  // namespace shoal::test
