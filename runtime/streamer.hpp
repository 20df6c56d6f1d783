// Runs a call over a batch in host memory that is too large for the device.
#pragma once

#include <array>
#include <span>
#include <tuple>
#include <utility>

#include <shoal/core/kokkos/operand_lists.hpp>
#include <shoal/runtime/operands.hpp>
#include <shoal/runtime/streaming/conveyor.hpp>

namespace shoal {
namespace detail {

/// A View for a View, so that the caller's own kernels can use it, and an adaptor for an adaptor.
template <class MemorySpace, class Operand, bool ReadOnly>
auto chunk_of(const AnyArray& chunk) {
  using Value = std::conditional_t<ReadOnly, const ValueOf<Operand>, ValueOf<Operand>>;
  constexpr int rank = rank_of<Operand>();
  if constexpr (Kokkos::is_view<Operand>::value) {
    Kokkos::LayoutStride layout;
    for (int d = 0; d < rank; ++d) {
      layout.dimension[d] = chunk.layout.dimensions[d].extent;
      layout.stride[d] = chunk.layout.dimensions[d].stride;
    }
    return UnmanagedView<Value, rank, Kokkos::LayoutStride, MemorySpace>(chunk.entries<Value>(),
                                                                         layout);
  } else {
    return Strided<Value, rank, MemorySpace>{
        {chunk.entries<Value>(), chunk.layout, chunk.conjugated}};
  }
}

}  // namespace detail

/// It keeps its buffers from run to run. Like a View, it must not outlive Kokkos.
template <class Space>
class Streamer {
 public:
  explicit Streamer(const Space& exec, StreamOptions options = {})
      : exec_(exec),
        conveyor_(detail::checked_device(exec, detail::streamer_label), std::move(options)) {}
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;

  /// Calls `call(exec, inputs…, outputs…)` on one chunk after another, and returns once the outputs
  /// are complete. An output reaches the call with its old values only if it is an input too.
  template <class Call, class... In, class... Out>
  StreamReport run(const Call& call, const Inputs<In...>& inputs, const Outputs<Out...>& outputs) {
    using namespace detail;
    if constexpr (!((is_on_host<In> && ...) && (is_on_host<Out> && ...))) {
      static_assert(sizeof(Call) == 0, "shoal: a Streamer's operands must be in host memory");
      return {};
    } else if constexpr (sizeof...(Out) == 0 ||
                         (std::is_const_v<typename Out::value_type> || ...)) {
      static_assert(sizeof(Call) == 0, "shoal: a Streamer needs outputs that it can write");
      return {};
    } else {
      return run_on<sizeof...(In)>(call, std::tuple_cat(inputs.operands, outputs.operands),
                                   std::index_sequence_for<In..., Out...>());
    }
  }

 private:
  template <std::size_t InputCount, class Call, class... Operands, std::size_t... Places>
  StreamReport run_on(const Call& call, const std::tuple<Operands...>& operands,
                      std::index_sequence<Places...> /*places*/) {
    using namespace detail;
    static_assert(((rank_of<Operands>() <= max_rank) && ...),
                  "shoal: an operand may have at most four batch dimensions");
    const std::array<AnyArray, sizeof...(Operands)> arrays{
        any_array_of(std::get<Places>(operands))...};
    const ProfilingRegion region(streamer_label);
    return conveyor_.run(arrays, InputCount, [&](std::span<const AnyArray> chunk) {
      call(exec_, chunk_of<typename Space::memory_space, Operands, (Places < InputCount)>(
                      chunk[Places])...);
    });
  }

  Space exec_;
  detail::Conveyor conveyor_;
};

}  // namespace shoal
