// Stands in for NVIDIA's library. One board has a counter that gains 250 mJ at each reading, and
// another has none.
#include <string_view>

extern "C" {

int nvmlInit_v2() { return 0; }

int nvmlDeviceGetHandleByPciBusId_v2(const char* address, void** board) {
  static unsigned long long millijoules = 0;
  *board = std::string_view(address) == "0000:01:00.0" ? &millijoules : nullptr;
  return 0;
}

int nvmlDeviceGetTotalEnergyConsumption(void* board, unsigned long long* millijoules) {
  constexpr int not_supported = 3;
  if (board == nullptr) return not_supported;
  *millijoules = *static_cast<unsigned long long*>(board) += 250;
  return 0;
}
}
