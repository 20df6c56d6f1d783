// The C interface, whoever starts and ends Kokkos. The argument names the story to play.
#include <cstdio>
#include <cstdlib>
#include <latch>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include <Kokkos_Core.hpp>

#include <shoal/shoal.h>

namespace {

void require(bool condition, const char* claim) {
  if (condition) return;
  std::fprintf(stderr, "failed: %s\n  last error: %s\n", claim, shoal_last_error());
  std::_Exit(EXIT_FAILURE);
}

bool error_says(const char* words) {
  return std::string(shoal_last_error()).find(words) != std::string::npos;
}

/// Large enough for a workspace, which must be freed at the end.
int invert(int n = 130) {
  std::vector<double> entries(n * n);
  for (int i = 0; i < n; ++i) entries[i * (n + 1)] = 2;
  int verdict = -99;
  const shoal_array a{entries.data(), SHOAL_F64, 2, {n, n}, {n, 1}};
  const shoal_array info{&verdict, SHOAL_I32, 0, {}, {}};
  const int status = shoal_inv(&a, &a, &info, nullptr);
  require(status != SHOAL_SUCCESS || (verdict == 0 && entries.back() == 0.5),
          "the inverse is right");
  return status;
}

void announce_the_end() {
  Kokkos::push_finalize_hook([] { std::puts("Kokkos ended"); });
}

void require_refusal_after_the_end() {
  require(!Kokkos::is_initialized(), "Kokkos has ended");
  require(invert() == SHOAL_ERROR_RUNTIME && error_says("finalised"), "a late call is refused");
  require(shoal_initialize() == SHOAL_ERROR_RUNTIME, "a second start is refused");
  require(shoal_finalize() == SHOAL_SUCCESS, "a second end does nothing");
}

void left_to_exit() {
  require(invert() == SHOAL_SUCCESS, "the first call starts Kokkos");
  announce_the_end();
}

void ended_by_call() {
  require(shoal_finalize() == SHOAL_SUCCESS, "an end before the start does nothing");
  require(shoal_initialize() == SHOAL_SUCCESS && Kokkos::is_initialized(), "Kokkos starts");
  require(shoal_initialize() == SHOAL_SUCCESS && invert() == SHOAL_SUCCESS, "it keeps running");
  require(shoal_finalize() == SHOAL_SUCCESS, "it ends");
  require_refusal_after_the_end();
}

void host_owns_kokkos() {
  Kokkos::initialize();
  require(shoal_initialize() == SHOAL_SUCCESS && invert() == SHOAL_SUCCESS, "a call succeeds");
  require(shoal_finalize() == SHOAL_SUCCESS && Kokkos::is_initialized(), "Kokkos is left running");
  require(invert() == SHOAL_SUCCESS, "calls go on");
  Kokkos::finalize();
  require_refusal_after_the_end();
}

void host_ends_it() {
  require(invert() == SHOAL_SUCCESS, "the first call starts Kokkos");
  Kokkos::finalize();
  require_refusal_after_the_end();
}

void many_threads() {
  std::vector<std::thread> threads(4);
  std::latch all_have_failed(std::ssize(threads));
  for (std::size_t k = 0; k < threads.size(); ++k) {
    threads[k] = std::thread([k, &all_have_failed] {
      require(invert(4) == SHOAL_SUCCESS && invert() == SHOAL_SUCCESS, "any thread may be first");
      const shoal_array a{nullptr, SHOAL_F64, static_cast<int>(10 + k), {}, {}};
      shoal_inv(&a, &a, &a, nullptr);
      all_have_failed.arrive_and_wait();
      require(error_says(("rank " + std::to_string(a.rank)).c_str()), "each has its own message");
    });
  }
  for (std::thread& thread : threads) thread.join();
  require(*shoal_last_error() == '\0', "this thread has no message");
  require(invert() == SHOAL_SUCCESS, "Kokkos outlives the thread that started it");
  announce_the_end();
}

#ifdef KOKKOS_ENABLE_OPENMP
void parallel_region() {
#pragma omp parallel
  require(invert() == SHOAL_ERROR_RUNTIME && error_says("shoal_initialize"), "a start is refused");
  require(shoal_initialize() == SHOAL_SUCCESS, "Kokkos starts outside");
#pragma omp parallel
  {
    require(invert(4) == SHOAL_SUCCESS && invert() == SHOAL_SUCCESS, "every thread may call");
    require(shoal_finalize() == SHOAL_ERROR_RUNTIME, "an end is refused");
  }
}
#endif

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> stories{
      {"left_to_exit", left_to_exit},         {"ended_by_call", ended_by_call},
      {"host_owns_kokkos", host_owns_kokkos}, {"host_ends_it", host_ends_it},
      {"many_threads", many_threads},
#ifdef KOKKOS_ENABLE_OPENMP
      {"parallel_region", parallel_region},
#endif
  };
  require(argc == 2 && stories.contains(argv[1]), "the argument names a story");
  stories.at(argv[1])();
}
