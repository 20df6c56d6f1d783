// A matrix's bits do not depend on its batch, so short batches, whose accuracy the other tests
// establish, say what each part of a huge one must hold.

#include <functional>
#include <tuple>

#include "support/flat_array.hpp"
#include "support/testing.hpp"

namespace shoal::test {
namespace {

using Smallest = std::tuple_element_t<0, Scalars>;

/// Members `first` to `first + count` of one endless random batch, in the row layout.
struct Stretch {
  Stretch(Index first_member, Index members, Index order)
      : first(first_member),
        count(members),
        n(order),
        a(count * n * n),
        result(count * n * n),
        x(count * n),
        y(count * n),
        pivots(count * n),
        info(count) {}

  template <class T>
  [[nodiscard]] auto matrices(const FlatArray<T>& array) const {
    return strided<Exec>(array.data(), {count, n, n}, {n * n, n, 1});
  }
  template <class T>
  [[nodiscard]] auto vectors(const FlatArray<T>& array) const {
    return strided<Exec>(array.data(), {count, n}, {n, 1});
  }
  [[nodiscard]] auto verdicts() const { return strided<Exec>(info.data(), {count}, {1}); }

  void prepare(RandomKind kind) const {
    fill_random(Exec(), matrices(a), {.seed = 1, .kind = kind, .first_index = first});
    fill_random_vectors(Exec(), vectors(x), {.seed = 2, .first_index = first});
    info.spoil();
  }

  /// All the outputs for the members of another stretch.
  [[nodiscard]] auto outputs_for(const Stretch& part) const {
    const auto read = [&](const auto& array, Index each) {
      return array.read((part.first - first) * each, part.count * each);
    };
    return std::tuple(read(result, n * n), read(y, n), read(pivots, n), read(info, 1));
  }

  Index first;
  Index count;
  Index n;
  FlatArray<Smallest> a;
  FlatArray<Smallest> result;
  FlatArray<Smallest> x;
  FlatArray<Smallest> y;
  FlatArray<int> pivots;
  FlatArray<int> info;
};

struct StretchCall {
  std::string name;
  std::function<Kernel(const Stretch&)> call;
  RandomKind kind = RandomKind::general;
};

std::vector<StretchCall> stretch_calls() {
  return {
      {"gemm",
       [](const Stretch& s) {
         return gemm(Exec(), s.matrices(s.a), s.matrices(s.a), s.matrices(s.result));
       }},
      {"gemv",
       [](const Stretch& s) {
         return gemv(Exec(), s.matrices(s.a), s.vectors(s.x), s.vectors(s.y));
       }},
      {"cholesky",
       [](const Stretch& s) {
         return cholesky(Exec(), s.matrices(s.a), s.matrices(s.result), s.verdicts());
       },
       RandomKind::positive_definite},
      {"lu",
       [](const Stretch& s) {
         return lu(Exec(), s.matrices(s.a), s.matrices(s.result), s.vectors(s.pivots),
                   s.verdicts());
       }},
      {"solve",
       [](const Stretch& s) {
         return solve(Exec(), s.matrices(s.a), s.vectors(s.x), s.vectors(s.y), s.verdicts());
       }},
      {"inv",
       [](const Stretch& s) {
         return inv(Exec(), s.matrices(s.a), s.matrices(s.result), s.verdicts());
       }},
      {"spd_solve",
       [](const Stretch& s) {
         return spd_solve(Exec(), s.matrices(s.a), s.vectors(s.x), s.vectors(s.y), s.verdicts());
       },
       RandomKind::positive_definite},
      {"qr_compact",
       [](const Stretch& s) {
         return qr_compact(Exec(), s.matrices(s.a), s.matrices(s.result), s.vectors(s.y),
                           s.verdicts());
       }},
      {"eigvalsh",
       [](const Stretch& s) {
         return eigvalsh(Exec(), s.matrices(s.a), s.vectors(s.y), s.verdicts());
       }},
      {"svdvals",
       [](const Stretch& s) {
         return svdvals(Exec(), s.matrices(s.a), s.vectors(s.y), s.verdicts());
       }},
      {"copy",
       [](const Stretch& s) {
         return copy(Exec(), transpose(s.matrices(s.a)), s.matrices(s.result));
       }},
  };
}

}  // namespace

TEST_CASE("a batch may have more than 2^31 elements", "[cuda][batch][large]") {
  constexpr Index elements = Index{1} << 31;
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  REQUIRE(cudaMemGetInfo(&free_bytes, &total_bytes) == cudaSuccess);
  if (free_bytes < 3 * elements * sizeof(Smallest)) {
    WARN("Skipped: the device has too little memory for batches of 2^31 elements.");
    return;
  }

  for (const Index n : {4, 27, 64}) {
    const Index count = elements / (n * n) + 6;
    const Stretch whole(0, count, n);
    // The last part lies on both sides of element 2^31.
    const std::array parts{Stretch(0, 3, n), Stretch(count / 2 - 4, 5, n),
                           Stretch(count - 9, 9, n)};
    for (const StretchCall& operation : stretch_calls()) {
      CAPTURE(n, operation.name);
      whole.prepare(operation.kind);
      CHECK(operation.call(whole).backend == Backend::cuda);
      for (const Stretch& part : parts) {
        CAPTURE(part.first);
        part.prepare(operation.kind);
        const auto stale = part.outputs_for(part);
        operation.call(part);
        const auto expected = part.outputs_for(part);
        CHECK((expected != stale));
        CHECK((whole.outputs_for(part) == expected));
      }
    }
  }
}

}  // namespace shoal::test
