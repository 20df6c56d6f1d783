// Records a chain of calls once, and replays it with one launch.
#pragma once

#include <functional>
#include <utility>

#include <shoal/core/kokkos/first_launch.hpp>
#include <shoal/core/kokkos/runtime.hpp>
#include <shoal/core/kokkos/spaces.hpp>

namespace shoal {
namespace detail {

inline constexpr const char* graph_label = "shoal::Graph";

/// Returns what replays the calls. Without graphs, that is the calls themselves.
template <class Space>
std::function<void()> record(const Space& /*space*/, std::function<void()> calls) {
  return calls;
}

#ifdef KOKKOS_ENABLE_CUDA
std::function<void()> record(const Kokkos::Cuda& space, std::function<void()> calls);
#endif

}  // namespace detail

/// It keeps the function that it recorded, and so the Views that that holds. Like them, it must not
/// outlive Kokkos.
class Graph {
 public:
  /// Nothing runs until `replay`. `calls()` must only queue work on `exec`, and the same each time.
  template <class Space>
  Graph(const Space& exec, std::function<void()> calls) {
    static_assert(detail::is_enabled_space<Space>,
                  "shoal: the first argument must be an instance of an enabled execution space");
    detail::require_kokkos(detail::graph_label);
    if (!calls) throw InvalidArgument("shoal::Graph: there is no function to record.");
    replay_ = detail::record(exec, std::move(calls));
  }

  /// Queues the work on the instance, for the values that the operands hold by then.
  void replay() const {
    detail::require_kokkos(detail::graph_label);
    const detail::ProfilingRegion region(detail::graph_label);
    replay_();
  }

 private:
  std::function<void()> replay_;
};

}  // namespace shoal
