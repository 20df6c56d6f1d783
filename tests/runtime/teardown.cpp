// A batcher that is alive at Kokkos::finalize completes its requests, and frees all that it has.

#include <atomic>
#include <iostream>
#include <string_view>
#include <thread>
#include <vector>

#include <shoal/runtime.hpp>

namespace {

using Exec = Kokkos::DefaultExecutionSpace;

std::atomic<int> live_allocations = 0;
std::atomic<bool> is_finalising = false;

template <int Change>
void count(Kokkos::Tools::SpaceHandle /*space*/, const char* label, const void* /*memory*/,
           std::uint64_t /*bytes*/) {
  if (std::string_view(label).starts_with("shoal::")) live_allocations += Change;
}

/// It starts only once Kokkos is being finalised.
struct LateInverse {
  static constexpr shoal::Signature signature = shoal::op::Inv::signature;
  void operator()(const auto&... arguments) const {
    while (!is_finalising) std::this_thread::yield();
    shoal::inv(arguments...);
  }
};

}  // namespace

int main(int argc, char** argv) {
  Kokkos::initialize(argc, argv);
  Kokkos::Tools::Experimental::set_allocate_data_callback(count<1>);
  Kokkos::Tools::Experimental::set_deallocate_data_callback(count<-1>);

  shoal::Batcher batcher{Exec()};
  // These orders take the two kinds of workspace, one made before and one during the finalising.
  std::vector<double> diagonal(130 * 130);
  for (int i = 0; i < 130; ++i) diagonal[i * 131] = 4;
  const auto of_order = [&](int n) {
    return shoal::strided<Kokkos::HostSpace>(diagonal.data(), {n, n}, {130, 1});
  };
  batcher.submit(shoal::op::Inv{}, of_order(90)).get();
  const auto resident = batcher.keep(of_order(90));
  auto first = batcher.submit(LateInverse{}, resident);
  auto second = batcher.submit(LateInverse{}, of_order(130));

  Kokkos::push_finalize_hook([] { is_finalising = true; });
  Kokkos::finalize();

  const bool completed = first.ready() && second.ready() &&
                         std::get<0>(first.get())(89, 89) == 0.25 &&
                         std::get<0>(second.get())(129, 129) == 0.25;
  bool refuses_more = false;
  try {
    batcher.submit(shoal::op::Inv{}, resident);
  } catch (const shoal::Cancelled&) {
    refuses_more = true;
  }
  std::cout << "completed " << completed << ", refuses more " << refuses_more << ", "
            << live_allocations << " allocations left\n";
  return completed && refuses_more && live_allocations == 0 ? 0 : 1;
}
