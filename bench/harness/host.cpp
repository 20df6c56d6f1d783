#include "harness/host.hpp"

#include <cstring>

#ifdef _OPENMP
#include <omp.h>
#endif

#include <shoal/runtime/host_cpu.hpp>

#if SHOAL_ENABLE_OPENMP
#include <shoal/backends/openmp/backend.hpp>
#endif

#include "harness/host_probe.hpp"
#include "stopwatch.hpp"

namespace shoal::bench {
namespace {

/// Calls `body(offset, length)` on each thread, with its share of the bytes.
template <class Body>
void share_out(std::size_t bytes, int threads, const Body& body) {
  // A call on so little stays on one core, and should find its inputs there.
  constexpr std::size_t least_shared_bytes = std::size_t{64} << 10;
  if (bytes < least_shared_bytes) return body(0, bytes);
#pragma omp parallel for schedule(static)
  for (int thread = 0; thread < threads; ++thread) {
    const std::size_t begin = bytes * thread / threads;
    body(begin, bytes * (thread + 1) / threads - begin);
  }
}

}  // namespace

Host::Host(int threads) : threads_(threads) {
#ifdef _OPENMP
  omp_set_num_threads(threads);
#endif
}

std::string Host::description() const {
  return shoal::detail::host_cpu_model() + ", " + std::to_string(threads_) +
         (threads_ == 1 ? " thread" : " threads") + ", instruction set " SHOAL_HOST_ISA;
}

void Host::copy(void* to, const void* from, std::size_t bytes) const {
  share_out(bytes, threads_, [=](std::size_t offset, std::size_t length) {
    std::memcpy(static_cast<char*>(to) + offset, static_cast<const char*>(from) + offset, length);
  });
}

void Host::fill_bytes(void* to, unsigned char value, std::size_t bytes) const {
  share_out(bytes, threads_, [=](std::size_t offset, std::size_t length) {
    std::memset(static_cast<char*>(to) + offset, value, length);
  });
}

double Host::multiply_in_registers(bool single_precision) const {
#if SHOAL_ENABLE_OPENMP
  shoal::detail::openmp::require_instruction_set();
#endif
  double flops = 0;
#pragma omp parallel for schedule(static) reduction(+ : flops)
  for (int thread = 0; thread < threads_; ++thread) flops += multiply_on_one_core(single_precision);
  return flops;
}

double Host::time(const TimedCall& call) {
  const Stopwatch clock;
  call();
  return clock.seconds();
}

}  // namespace shoal::bench
