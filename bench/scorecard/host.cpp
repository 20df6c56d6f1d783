#include "scorecard/host.hpp"

#include <omp.h>

#include <chrono>
#include <cstring>
#include <fstream>

namespace shoal::scorecard {
namespace {

std::string processor_name() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    const std::size_t separator = line.find(": ");
    if (line.starts_with("model name") && separator != std::string::npos) {
      return line.substr(separator + 2);
    }
  }
  return "unnamed CPU";
}

/// Calls `body(offset, length)` on each thread, with its share of the bytes.
template <class Body>
void share_out(std::size_t bytes, int threads, const Body& body) {
#pragma omp parallel for schedule(static)
  for (int thread = 0; thread < threads; ++thread) {
    const std::size_t begin = bytes * thread / threads;
    body(begin, bytes * (thread + 1) / threads - begin);
  }
}

}  // namespace

Host::Host(int threads) : threads_(threads) { omp_set_num_threads(threads); }

std::string Host::description() const {
  return processor_name() + ", " + std::to_string(threads_) +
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

double Host::time(const TimedCall& call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace shoal::scorecard
