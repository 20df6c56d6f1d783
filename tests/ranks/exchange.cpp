// CTest runs these on one, two and three ranks. A CHECK never ends a test, so no rank is left
// waiting.

#include <shoal/mpi.hpp>

#include "runtime/arrays.hpp"

namespace shoal::test {

TEST_CASE("shares cover a batch in order, and differ by at most one", "[mpi]") {
  for (const int ranks : {1, 2, 3, 7}) {
    for (const Index batch : {Index{0}, Index{2}, Index{100}, Index{1} << 62}) {
      Index next = 0;
      for (int rank = 0; rank < ranks; ++rank) {
        const mpi::Share share = mpi::share_of(batch, rank, ranks);
        CHECK((share.first == next && share.count - batch / ranks <= 1 &&
               share.count >= batch / ranks));
        next = share.end();
      }
      CHECK(next == batch);
    }
  }
  CHECK_THROWS_AS(mpi::share_of(-1), InvalidArgument);
  CHECK_THROWS_AS(mpi::share_of(5, 3, 3), InvalidArgument);
}

TEST_CASE("a batch that is scattered, solved and gathered has the bits of one call", "[mpi]") {
  const Exec exec;
  const Index n = 7;
  const Index count = GENERATE(0, 1, 2, 100);
  const int root = mpi::rank_count() - 1;
  const auto a = random_on_host(count, n, n);
  const auto b = random_vectors_on_host(count, n);
  const OnHost<double**> x("x", count, n);
  const OnHost<int*> info("info", count);
  if (count == 100) a(98, 0, 0) = nan;

  // The shares have another layout than the whole.
  const mpi::Share share = mpi::share_of(count);
  const Kokkos::View<double***, Kokkos::LayoutLeft> own_a("A", share.count, n, n);
  const Kokkos::View<double**, Kokkos::LayoutLeft> own_x("x", share.count, n);
  const Kokkos::View<int*> own_info("info", share.count);
  mpi::scatter(exec, mpi::rank() == root ? a : OnHost<double***>(), own_a, {.root = root});
  mpi::scatter(exec, b, own_x, {.root = root});
  solve(exec, own_a, own_x, own_x, own_info);
  mpi::gather(exec, own_x, x, {.root = root});
  mpi::gather(exec, own_info, info, {.root = root});
  if (mpi::rank() != root) return;

  const auto expected_x = to_device(x);
  const auto expected_info = to_device(info);
  solve(exec, to_device(a), to_device(b), expected_x, expected_info);
  CHECK(has_bits_of(x, to_host(expected_x)));
  CHECK(has_bits_of(info, to_host(expected_info)));
  CHECK((count < 100 || info(98) == info_not_finite));
}

TEST_CASE("shares may have any sizes, along any dimension", "[mpi]") {
  const int rank = mpi::rank();
  const int ranks = mpi::rank_count();
  const OnHost<int**> share("share", 2, rank), whole("whole", 2, ranks * (ranks - 1) / 2);
  Kokkos::deep_copy(share, rank);
  mpi::gather(Exec(), share, whole, {.dimension = 1});
  if (rank != 0) return;
  std::vector<int> expected;
  for (int row = 0; row < 2; ++row) {
    for (int owner = 0; owner < ranks; ++owner) expected.insert(expected.end(), owner, owner);
  }
  CHECK(std::vector(whole.data(), whole.data() + whole.size()) == expected);
}

TEST_CASE("shares that do not fit are an error on every rank", "[mpi]") {
  const int last = mpi::rank_count() - 1;
  const OnHost<int**> whole("whole", mpi::rank_count(), 3);
  const auto gather = [&](Index rows, Index cols, const mpi::ExchangeOptions& options = {}) {
    mpi::gather(Exec(), OnHost<int**>("share", rows, cols), whole, options);
  };
  CHECK_THROWS_WITH(gather(1, mpi::rank() == last ? 4 : 3),
                    says("the share of rank " + std::to_string(last) + ", (1, 4)"));
  CHECK_THROWS_WITH(gather(2, 3), says("members in all"));
  CHECK_THROWS_WITH(gather(1, 3, {.root = last + 1}), says("no such root"));
  CHECK_THROWS_WITH(gather(1, 3, {.dimension = 2}), says("no such dimension"));
  if (last > 0) CHECK_THROWS_WITH(gather(1, 3, {.root = mpi::rank()}), says("different roots"));
  CHECK_NOTHROW(gather(1, 3));
}

TEST_CASE("every rank hears of the first that failed", "[mpi]") {
  const int first = mpi::rank_count() / 2;
  const auto step = [&] {
    if (mpi::rank() >= first) throw std::runtime_error("fault " + std::to_string(mpi::rank()));
  };
  CHECK_THROWS_WITH(mpi::together(step),
                    "rank " + std::to_string(first) + ": fault " + std::to_string(first));
  CHECK_THROWS_AS(mpi::together([] { throw 1; }), mpi::RankError);
}

}  // namespace shoal::test
