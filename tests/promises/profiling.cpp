// Labels, fences and allocations, as Kokkos Tools sees them.

#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct Events {
  std::vector<std::string> regions;
  std::vector<std::string> kernels;
  std::vector<std::string> allocations;
  std::uint64_t allocated_bytes = 0;
  int open_regions = 0;
  int fences = 0;
  int copies = 0;
};

Events events;

template <class Action>
Events record(const Action& action) {
  namespace tools = Kokkos::Tools::Experimental;
  using Handle = Kokkos::Tools::SpaceHandle;
  const auto on_kernel = [](const char* name, std::uint32_t, std::uint64_t*) {
    events.kernels.emplace_back(name);
  };
  const tools::EventSet previous = tools::get_callbacks();
  events = {};
  tools::set_begin_parallel_for_callback(on_kernel);
  tools::set_begin_parallel_reduce_callback(on_kernel);
  tools::set_push_region_callback([](const char* name) {
    events.regions.emplace_back(name);
    ++events.open_regions;
  });
  tools::set_pop_region_callback([] { --events.open_regions; });
  tools::set_allocate_data_callback([](Handle, const char* name, const void*, std::uint64_t bytes) {
    if (bytes == 0) return;  // Kokkos reports one such for each team launch on CUDA.
    events.allocations.emplace_back(name);
    events.allocated_bytes += bytes;
  });
  tools::set_begin_fence_callback([](const char* name, std::uint32_t, std::uint64_t*) {
    // Kokkos fences around each kernel on behalf of a tool, unless the tool opts out.
    if (!std::string_view(name).starts_with("Kokkos::Tools::")) ++events.fences;
  });
  tools::set_begin_deep_copy_callback([](Handle, const char*, const void*, Handle, const char*,
                                         const void*, std::uint64_t) { ++events.copies; });
  action();
  tools::set_callbacks(previous);
  return events;
}

}  // namespace

// First, since a workspace that an earlier test left would hide one that is taken.
TEMPLATE_LIST_TEST_CASE("small products in the batch layout take no workspace", "[profiling]",
                        Scalars) {
  using Sizes = std::array<int, 3>;
  for (const Sizes& sizes : {Sizes{4, 4, 4}, {4, 1, 4}, {20, 2, 1}, {2, 20, 1}}) {
    const auto [m, n, k] = sizes;
    constexpr int count = 1000;
    const DeviceBatch<TestType> a(count, m, k, Layout::batch);
    const DeviceBatch<TestType> b(count, k, n, Layout::batch);
    const DeviceBatch<TestType> c(count, m, n, Layout::batch);
    const auto multiply = [&] {
      gemm(Exec(), a.matrices(), b.matrices(), c.matrices(), {.beta = 2});
    };
    CAPTURE(sizes);
    CHECK(record(multiply).allocations.empty());
  }
}

TEST_CASE("calls are labelled, and neither fence, copy nor allocate", "[profiling]") {
  SHOAL_EACH_PATH(exec);
  for (const Operation<double>& operation : every_operation<double>()) {
    for (const int n : {4, 32}) {
      CAPTURE(operation.name, n);
      const auto operands = random_operands<double>(9, n);
      // Kokkos itself grows its host scratch memory on first use.
      const Kernel kernel = operation.call(exec, operands);
      const Events seen = record([&] { operation.call(exec, operands); });

      // gram is two steps: a product, and making it exactly Hermitian.
      const std::vector<std::string> label(operation.name == "gram" ? 2 : 1,
                                           "shoal::" + operation.name);
      CHECK(seen.regions == label);
      CHECK(seen.open_regions == 0);
      if (kernel.backend == Backend::portable) CHECK(seen.kernels == label);
      CHECK(seen.allocations.empty());
      CHECK(seen.fences == 0);
      CHECK(seen.copies == 0);
    }
  }
}

TEST_CASE("ten times the batch takes no more workspace", "[profiling]") {
  if (!detail::runs_on_host<Exec>) return;  // A device's is allocated anew for each call.
  const int count = 16 * Exec().concurrency();
  const Kokkos::View<double***> a("A", 10 * count, 64, 64);
  const Kokkos::View<int*> info("info", 10 * count);
  fill_random(Exec(), a);
  const auto invert = [&](int members) {
    const auto some = Kokkos::subview(a, std::pair(0, members), Kokkos::ALL, Kokkos::ALL);
    inv(Exec(), some, some, Kokkos::subview(info, std::pair(0, members)));
  };
  for (const std::string& label : record([&] { invert(count); }).allocations) {
    CHECK(label == "shoal::workspace");
  }
  CHECK(record([&] { invert(10 * count); }).allocations.empty());
}

TEST_CASE("ten times the length takes attention no more memory", "[profiling]") {
  SHOAL_EACH_PATH(exec);
  const auto allocations_for = [&](int length) {
    const auto rows = [&] { return Kokkos::View<double**>("rows", length, 8); };
    const auto q = rows(), o = rows(), dq = rows(), dk = rows(), dv = rows();
    const Kokkos::View<double*> lse("lse", length);
    return record([&] {
             attention(exec, q, q, q, o, lse);
             attention_backward(exec, q, q, q, o, lse, o, dq, dk, dv);
           })
        .allocations;
  };
  allocations_for(70);
  CHECK(allocations_for(700).empty());
}

TEST_CASE("the workspace is labelled and bounded, whatever the batch", "[profiling][large]") {
  // Larger than any other test's, so that a cached workspace has to grow.
  constexpr int n = 600;
  const int count = detail::runs_on_host<Exec> ? 2 : 200;
  const Kokkos::View<double***> a("A", count, n, n);
  const Kokkos::View<double**> b("b", count, n);
  const Kokkos::View<int*> info("info", count);
  fill_random(Exec(), a, {.kind = RandomKind::positive_definite});
  spd_solve(Exec(), Kokkos::View<double**>("", 90, 90), Kokkos::View<double*>("", 90),
            Kokkos::View<double*>("", 90), Kokkos::View<int>("warms Kokkos's scratch memory"));

  const Events seen = record([&] { spd_solve(Exec(), a, b, b, info); });
  CHECK(seen.allocations == std::vector<std::string>{"shoal::workspace"});
  CHECK(seen.allocated_bytes <= (256U << 20));
  CHECK_NOTHROW(throw_if_flagged(Exec(), info));

  const Events again = record([&] { spd_solve(Exec(), a, b, b, info); });
  CHECK(again.fences == 0);
  if (detail::runs_on_host<Exec>) CHECK(again.allocations.empty());
}

}  // namespace shoal::test
