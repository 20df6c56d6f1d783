// Spreads a batch over MPI ranks. Include this as <shoal/mpi.hpp>, and link Shoal::mpi.
#pragma once

#include <shoal/config.hpp>

#if !SHOAL_ENABLE_MPI
#error "shoal: this build has no MPI. Configure it with -DSHOAL_ENABLE_MPI=ON."
#endif

#include <memory>
#include <optional>
#include <type_traits>

#include <shoal/runtime/host_image.hpp>
#include <shoal/runtime/operands.hpp>
#include <shoal/runtime/ranks/exchange.hpp>
#include <shoal/shoal.hpp>

namespace shoal::detail {

template <class Space, class Part, class Whole, class Written>
constexpr bool can_exchange() {
  if constexpr (!is_on_host<Whole> || !(is_on_host<Part> || can_reach<Space, Part>())) {
    static_assert(sizeof(Part) == 0,
                  "shoal: the whole must be on the host, and the share there or on exec's device");
    return false;
  } else {
    static_assert(
        std::is_same_v<ScalarOf<Part>, ScalarOf<Whole>> && rank_of<Part>() == rank_of<Whole>() &&
            rank_of<Whole>() <= max_rank,
        "shoal: a share and the whole must have one scalar type and rank, of at most six");
    static_assert(!std::is_const_v<typename Written::value_type>,
                  "shoal: an output cannot be const, or come from adjoint or broadcast");
    return true;
  }
}

/// Its making is collective.
struct ShareOnHost {
  template <class Space, class Part>
  ShareOnHost(const Space& exec, const Part& share, bool is_read, MPI_Comm communicator) {
    const auto make = [&] {
      device = checked_device(exec, "shoal::mpi");
      image.emplace(*device, any_array_of(share), is_on_host<Part>, is_read);
    };
    mpi::together(make, communicator);
  }

  std::shared_ptr<Device> device;
  std::optional<HostImage> image;
};

}  // namespace shoal::detail

namespace shoal::mpi {

/// Collective. Joins every rank's `share`, in the order of the ranks, in the root's `whole`. It
/// waits for the work on `exec`, and MPI need not know about device memory.
template <class Space, class Part, class Whole>
void gather(const Space& exec, const Part& share, const Whole& whole,
            const ExchangeOptions& options = {}) {
  using namespace detail;
  if constexpr (can_exchange<Space, Part, Whole, Whole>()) {
    const ShareOnHost own(exec, share, /*is_read=*/true, options.communicator);
    gather_on_host(own.image->array(), any_array_of(whole), options);
  }
}

/// Collective. The reverse: each rank gets as many members as its `share` has room for.
template <class Space, class Whole, class Part>
void scatter(const Space& exec, const Whole& whole, const Part& share,
             const ExchangeOptions& options = {}) {
  using namespace detail;
  if constexpr (can_exchange<Space, Part, Whole, Part>()) {
    const ShareOnHost own(exec, share, /*is_read=*/false, options.communicator);
    scatter_on_host(any_array_of(whole), own.image->array(), options);
    together([&] { own.image->write_back(); }, options.communicator);
  }
}

}  // namespace shoal::mpi
