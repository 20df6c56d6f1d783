// Nothing outlives Kokkos::finalize. This is a program of its own, since it ends Kokkos.

#include <cstdint>
#include <iostream>
#include <string_view>

#include <shoal/shoal.hpp>

namespace {

int allocations = 0;
int deallocations = 0;

template <int& Counter>
void count(Kokkos::Tools::SpaceHandle /*space*/, const char* label, const void* /*memory*/,
           std::uint64_t /*bytes*/) {
  if (std::string_view(label).starts_with("shoal::")) ++Counter;
}

void use_the_workspace(int n) {
  const Kokkos::View<double**> a("A", n, n);
  shoal::inv(Kokkos::DefaultExecutionSpace(), a, a, Kokkos::View<int>("info"));
}

template <class Call>
bool is_refused(const Call& call) {
  try {
    call();
  } catch (const shoal::Error& error) {
    return std::string_view(error.what()).ends_with("Kokkos is not initialised.");
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  Kokkos::initialize(argc, argv);
  Kokkos::Tools::Experimental::set_allocate_data_callback(count<allocations>);
  Kokkos::Tools::Experimental::set_deallocate_data_callback(count<deallocations>);
  // A GPU holds the smaller orders on chip.
  const int n = shoal::detail::runs_on_host<Kokkos::DefaultExecutionSpace> ? 90 : 130;
  use_the_workspace(n);
  use_the_workspace(n + 30);
  // Kokkos lets no instance begin or end once it is finalised.
  static const auto* const host = new Kokkos::DefaultHostExecutionSpace;
  Kokkos::finalize();

  int flag = 0;
  const Kokkos::View<int, Kokkos::HostSpace> info(&flag);
  if (!is_refused([&] { shoal::throw_if_flagged(*host, info); })) return 1;

  std::cout << allocations << " allocations, " << deallocations << " deallocations\n";
  return allocations == 2 && deallocations == 2 ? 0 : 1;
}
