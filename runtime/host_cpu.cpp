#include <shoal/runtime/host_cpu.hpp>

#include <algorithm>
#include <fstream>
#include <thread>
#include <vector>

#ifdef _OPENMP
#include <omp.h>
#endif
#ifdef __linux__
#include <sched.h>
#endif

namespace shoal::detail {

std::string host_cpu_model() {
  std::ifstream file("/proc/cpuinfo");
  std::string name = "a CPU";
  std::string numbers;
  for (std::string line; std::getline(file, line) && !line.empty();) {
    const std::size_t colon = line.find(": ");
    if (colon == std::string::npos) continue;
    const std::string key = line.substr(0, line.find_first_of("\t:"));
    const std::string value = line.substr(colon + 2);
    if (key == "model name") name = value;
    if (key == "cpu family" || key == "model" || key == "CPU implementer" || key == "CPU part") {
      numbers.append(numbers.empty() ? "" : "/").append(value);
    }
  }
  return numbers.empty() ? name : name + " (" + numbers + ")";
}

int host_cpu_count() {
#ifdef _OPENMP
  return omp_get_num_procs();
#else
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
#endif
}

void spread_this_thread() {
#if defined(_OPENMP) && defined(__linux__)
  // GCC's runtime binds a thread when it first meets it. Let that happen now, and not afterwards.
  if (omp_get_place_num() < 0) return;
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> processors(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, processors.data());
    for (const int processor : processors) CPU_SET(processor, &allowed);
  }
  sched_setaffinity(0, sizeof(allowed), &allowed);  // If it fails, the thread is merely slower.
#endif
}

}  // namespace shoal::detail
