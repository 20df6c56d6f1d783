// Streaming through a device whose memory is apart from the host's.

#include <condition_variable>
#include <mutex>
#include <random>

#include <shoal/core/numbered_operands.hpp>
#include <shoal/runtime/host_image.hpp>
#include <shoal/runtime/streaming/chunks.hpp>
#include <shoal/runtime/streaming/conveyor.hpp>
#include <shoal/runtime/streaming/parallel_copier.hpp>

#include "queues/fakes.hpp"
#include "support/catch.hpp"

namespace shoal::test {
namespace {

using Place = std::array<Index, 3>;

/// Two batch dimensions and one of entries. An extent of 1 repeats.
Index& entry_of(const AnyArray& array, const Place& place) {
  Index offset = 0;
  for (int d = 0; d < 3; ++d) offset += place[d] * array.layout.from_last(2 - d).stride;
  return array.entries<Index>()[offset];
}

template <class Action>
void for_each_place(const AnyArray& array, const Action& action) {
  const auto& dimensions = array.layout.dimensions;
  for (Index i = 0; i < dimensions[0].extent; ++i) {
    for (Index j = 0; j < dimensions[1].extent; ++j) {
      for (Index k = 0; k < dimensions[2].extent; ++k) action(Place{i, j, k});
    }
  }
}

/// Random entries, whose dimensions lie in a random order and direction, some with gaps.
struct Scrambled {
  Scrambled(const Place& extents, std::minstd_rand& random) {
    std::array order{0, 1, 2};
    std::shuffle(order.begin(), order.end(), random);
    Index size = 1;
    Index start = 0;
    for (const int d : order) {
      const bool is_reversed = random() % 5 == 0;
      array.layout.dimensions[d] = {extents[d], is_reversed ? -size : size};
      if (is_reversed) start += size * std::max<Index>(extents[d] - 1, 0);
      size = size * std::max<Index>(extents[d], 1) + (random() % 4 == 0 ? 1 : 0);
    }
    memory.resize(size);
    for (Index& entry : memory) entry = static_cast<Index>(random() % 1000);
    array.data = memory.data() + start;
  }

  AnyArray array{{nullptr, {3}}, sizeof(Index)};
  std::vector<Index> memory;
};

/// The last operand becomes the sum of the first two.
void add(std::span<const AnyArray> chunk) {
  LazyDevice::queue(Lane::compute, [x = chunk[0], y = chunk[1], sum = chunk.back()] {
    for_each_place(sum, [&](const Place& place) {
      entry_of(sum, place) = entry_of(x, place) + entry_of(y, place);
    });
  });
}

struct Sum {
  Sum(const Place& extents, const Place& extents_of_y, int seed = 1)
      : random(seed), x(extents, random), y(extents_of_y, random), sum(extents, random) {}

  /// Checks the sum, and that the gaps in it are untouched.
  StreamReport stream(StreamOptions options, bool in_place = false) {
    Scrambled& output = in_place ? x : sum;
    std::vector<Index> expected = output.memory;
    for_each_place(x.array, [&](const Place& place) {
      expected[&entry_of(output.array, place) - output.memory.data()] =
          entry_of(x.array, place) + entry_of(y.array, place);
    });
    options.batch_rank = 2;
    const std::array operands{x.array, y.array, output.array};
    const StreamReport report = Conveyor(device, options).run(operands, 2, [&](auto chunk) {
      if (in_place && chunk[0].data != chunk[2].data) throw std::logic_error("not in place");
      add(chunk);
    });
    CHECK((output.memory == expected));
    CHECK(device->peak_bytes <= options.device_bytes);
    return report;
  }

  std::shared_ptr<LazyDevice> device = std::make_shared<LazyDevice>();
  std::minstd_rand random;
  Scrambled x, y, sum;
};

}  // namespace

TEST_CASE("any strides, broadcasts and budgets give the whole result", "[conveyor]") {
  std::minstd_rand random;
  Index most_chunks = 0;
  for (int seed = 1; seed <= 300; ++seed) {
    CAPTURE(seed);
    const auto up_to = [&](Index most) { return static_cast<Index>(random() % (most + 1)); };
    const Place extents{up_to(9), up_to(40), up_to(30)};
    const Place of_y{up_to(1) == 0 ? 1 : extents[0], up_to(1) == 0 ? 1 : extents[1], extents[2]};
    Index latest = 0;
    const auto progress = [&](Index done, Index total) {
      CHECK((latest < done && total == extents[0] * extents[1]));
      latest = done;
    };
    const StreamOptions options{.device_bytes = static_cast<std::size_t>(16'000 + up_to(60'000)),
                                .overlap = seed % 5 != 0,
                                .progress = progress};
    const StreamReport report = Sum(extents, of_y, seed).stream(options, seed % 3 == 0);
    CHECK(latest == extents[0] * extents[1]);
    most_chunks = std::max(most_chunks, report.chunks);
  }
  CHECK(most_chunks > 16);
}

TEST_CASE("several threads share the copies of a large chunk", "[conveyor]") {
  CHECK(Sum({1, 3000, 400}, {1, 1, 400}).stream({.copy_threads = 3}).chunks > 1);
}

TEST_CASE("one copier serves many copies, large and small", "[conveyor]") {
  std::minstd_rand random;
  ParallelCopier copier(3);
  for (int round = 0; round < 5; ++round) {
    for (const Place& extents : {Place{2, 300, 200}, Place{1, 2, 3}, Place{64, 64, 64},
                                 Place{0, 9, 9}, Place{100'000, 1, 1}}) {
      const Scrambled from(extents, random);
      Scrambled to(extents, random);
      std::vector<Index> expected = to.memory;
      for_each_place(to.array, [&](const Place& place) {
        expected[&entry_of(to.array, place) - to.memory.data()] = entry_of(from.array, place);
      });
      copier.copy(from.array, to.array);
      CHECK((to.memory == expected));
    }
  }
}

TEST_CASE("a huge batch's chunks stay small, unless that leaves them few matrices", "[conveyor]") {
  const auto matrices_in_a_chunk = [](Index entries) {
    const std::array operands{AnyArray{{nullptr, {2, {{{1 << 30, entries}, {entries, 1}}}}}, 8}};
    const NumberedOperands numbered("test", operands, 0);
    return Chunks(operands, 0, 1, std::size_t{1} << 30, numbered.checks()).matrices_in(0);
  };
  CHECK(matrices_in_a_chunk(64) == 32'768);    // 16 MiB
  CHECK(matrices_in_a_chunk(1024) == 4096);    // 32 MiB
  CHECK(matrices_in_a_chunk(16'384) == 1024);  // 128 MiB
}

TEST_CASE("an input that all chunks share is uploaded once", "[conveyor]") {
  Sum sum({64, 1, 32}, {1, 1, 32});
  CHECK(sum.stream({.device_bytes = 10'000}).chunks == 16);
  CHECK(sum.device->uploaded_bytes == (64 + 1) * 32 * sizeof(Index));
}

TEST_CASE("an upload, a computation and a download are under way at once", "[conveyor]") {
  Sum sum({64, 1, 32}, {1, 1, 32});
  std::mutex mutex;
  std::condition_variable changed;
  std::array<int, 3> fences{};
  int met = 0;
  bool all_met = true;
  // The fences of chunks 5, 6 and 4. The first two lanes have one more, before any chunk.
  constexpr std::array meeting{7, 8, 5};
  sum.device->before_fence = [&](Lane lane) {
    std::unique_lock lock(mutex);
    if (++fences[static_cast<int>(lane)] != meeting[static_cast<int>(lane)]) return;
    ++met;
    changed.notify_all();
    if (!changed.wait_for(lock, 20s, [&] { return met == 3; })) all_met = false;
  };
  sum.stream({.device_bytes = 10'000});
  CHECK((met == 3 && all_met));
}

TEST_CASE("an error in any stage ends the run, and frees everything", "[conveyor]") {
  Sum sum({64, 1, 32}, {1, 1, 32});
  StreamOptions options{.device_bytes = 10'000};
  const int source = GENERATE(0, 1, 2, 3);
  std::atomic<int> count = 0;
  const auto fail_at_last = [&] {
    if (++count == 5) throw DeviceError("a fault");
  };
  sum.device->before_fence = [&](Lane lane) {
    if (static_cast<int>(lane) == source) fail_at_last();
  };
  if (source == 3) options.progress = [&](Index, Index) { fail_at_last(); };
  CHECK_THROWS_WITH(sum.stream(options), "a fault");
  CHECK(sum.device->live_bytes + sum.device->pinned_bytes == 0);
}

TEST_CASE("a dimension that an output sums over is not cut", "[conveyor]") {
  Sum sum({6, 50, 8}, {1, 50, 8});
  const std::array operands{sum.x.array, sum.y.array};
  const auto check_chunk = [](std::span<const AnyArray> chunk) {
    CHECK(chunk[0].layout.dimensions[0].extent == 6);
  };
  CHECK(Conveyor(sum.device, {.device_bytes = 10'000, .batch_rank = 2})
            .run(operands, 1, check_chunk)
            .chunks > 5);
}

TEST_CASE("an empty batch still gets its call if an output sums over it", "[conveyor]") {
  Sum sum({0, 5, 8}, {1, 5, 8});
  const std::array operands{sum.x.array, sum.y.array};
  const auto write_zeros = [](std::span<const AnyArray> chunk) {
    for_each_place(chunk[1], [&](const Place& place) { entry_of(chunk[1], place) = 0; });
  };
  CHECK(Conveyor(sum.device, {.batch_rank = 2}).run(operands, 1, write_zeros).chunks == 1);
  for_each_place(sum.y.array,
                 [&](const Place& place) { CHECK(entry_of(sum.y.array, place) == 0); });
}

TEST_CASE("the host's image of a device array takes only small gaps along", "[host_image]") {
  LazyDevice device;
  const bool is_read = GENERATE(false, true);
  for (const Index stride : {1, 3, 100'000, -100'000}) {
    CAPTURE(stride);
    std::vector<Index> memory(6 * std::abs(stride), 7);
    const Index* const start = memory.data() + (stride < 0 ? -5 * stride : 0);
    const AnyArray array{{start, {3, {{{1, 0}, {2, stride}, {3, 2 * stride}}}}}, sizeof(Index)};
    const HostImage image(device, array, /*is_on_host=*/false, is_read);
    CHECK(device.pinned_bytes == (stride == 3 ? 16 : 6) * sizeof(Index));
    for_each_place(array, [&](const Place& place) {
      CHECK((!is_read || entry_of(image.array(), place) == 7));
      entry_of(image.array(), place) = 10 + place[1] + 2 * place[2];
    });
    image.write_back();
    for (Index k = 0; k < 6; ++k) CHECK(start[k * stride] == 10 + k);
    CHECK(std::ranges::count(memory, 7) == std::ssize(memory) - 6);
  }
}

TEST_CASE("what cannot be streamed is refused before any call", "[conveyor]") {
  Sum sum({6, 50, 8}, {5, 50, 8});
  const auto stream = [&](const StreamOptions& options, const AnyArray& input,
                          const AnyArray& output) {
    Conveyor(sum.device, options).run(std::array{input, output}, 1, [](auto) {
      FAIL("it was called");
    });
  };
  CHECK_THROWS_WITH(stream({}, sum.y.array, sum.sum.array), says("result has another batch"));
  CHECK_THROWS_WITH(stream({.device_bytes = 5000}, sum.x.array, sum.sum.array),
                    says("the budget is 5000"));
  CHECK_THROWS_WITH(stream({.batch_rank = 4}, sum.x.array, sum.sum.array),
                    says("lacks a batch dimension"));
  CHECK_THROWS_WITH(stream({.batch_rank = 0}, sum.x.array, sum.sum.array), says("batch_rank"));
  CHECK_THROWS_WITH(stream({.copy_threads = -1}, sum.x.array, sum.sum.array), says("copy_threads"));

  const std::vector<Index> memory(40);
  AnyArray early = rows_of(memory, 4);
  early.layout.dimensions[0].extent = 9;
  AnyArray late = early;
  late.data = memory.data() + 4;
  CHECK_THROWS_WITH(stream({}, early, late), says("overlaps"));
}

}  // namespace shoal::test
