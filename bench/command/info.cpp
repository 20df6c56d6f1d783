#include "command/info.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <shoal/config.hpp>

#include "build_facts.hpp"
#include "command/backend_choice.hpp"
#include "command/runtime.hpp"
#include "command/scalar.hpp"
#include "command/text.hpp"

namespace shoal::command {
namespace {

std::string built_backends() {
  std::vector<std::string_view> names;
  for (const BackendChoice& backend : named_backends) {
    if (backend.built) names.push_back(backend.name);
  }
  return join(names);
}

std::string built_scalars() {
  std::vector<std::string_view> names;
  for (const Scalar scalar : working_scalars) {
    if (traits_of(scalar).built) names.push_back(traits_of(scalar).name);
  }
  return join(names);
}

std::string built_storage_types() {
  std::vector<std::string_view> names;
  if (SHOAL_ENABLE_F16 == 1) names.emplace_back("f16");
  if (SHOAL_ENABLE_BF16 == 1) names.emplace_back("bf16");
  return join(names);
}

void print_if_known(std::string_view label, std::string_view value) {
  if (!value.empty()) print_row(label, value);
}

}  // namespace

void print_info() {
  const Platform platform = Runtime().platform();
  print_row("Shoal", SHOAL_VERSION);
  print_row("Kokkos", platform.kokkos_version);
  print_if_known("Kokkos Kernels", SHOAL_KOKKOS_KERNELS_VERSION);
  print_if_known("CUDA", platform.cuda_version);
  print_row("Backends", built_backends());
  print_row("MPI", SHOAL_ENABLE_MPI == 1 ? "yes" : "no");
  print_row("Default space", platform.default_space);
  print_row("Scalar types", built_scalars());
  print_if_known("16-bit types", built_storage_types());
  if (SHOAL_ENABLE_OPENMP == 1) print_row("Instruction set", SHOAL_HOST_ISA);
  print_row("Host threads", std::to_string(platform.host_threads));
  if (platform.devices.empty()) print_row("Devices", "none");
  for (std::size_t device = 0; device < platform.devices.size(); ++device) {
    print_row(concat("Device ", device), platform.devices[device]);
  }
}

}  // namespace shoal::command
