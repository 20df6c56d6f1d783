// map's kernel, which is compiled in the caller's translation unit along with the functor.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <shoal/algorithms/portable/launch.hpp>
#include <shoal/core/kernel.hpp>
#include <shoal/core/kokkos/launch.hpp>
#include <shoal/core/kokkos/scalars.hpp>
#include <shoal/core/map.hpp>

namespace shoal::detail::mapping {

/// An operand's entry as it lies in memory, and as the functor sees it.
template <class Value>
using Stored = std::conditional_t<is_half<KernelScalar<Value>>, KernelScalar<Value>,
                                  std::remove_const_t<Value>>;
template <class Value>
using Seen = Widened<Stored<Value>>;

/// A struct that inherits several of these is a tuple that device code can use.
template <std::size_t Place, class Value>
struct Slot {
  Value value;
};

template <std::size_t Place, class Value>
SHOAL_INLINE Value& entry(Slot<Place, Value>& slot) {
  return slot.value;
}

template <std::size_t Place, class Value>
SHOAL_INLINE const Value& read_only_entry(const Slot<Place, Value>& slot) {
  return slot.value;
}

/// Applies the functor at given offsets. `Returns` says that it returns the one output's entry.
template <class Functor, std::size_t InputCount, bool Returns, class Places, class... Values>
class Application;

template <class Functor, std::size_t InputCount, bool Returns, std::size_t... Places,
          class... Values>
class Application<Functor, InputCount, Returns, std::index_sequence<Places...>, Values...> {
 public:
  static constexpr int count = sizeof...(Values);
  struct Entries : Slot<Places, Seen<Values>>... {};

  Application(const Functor& functor, const std::array<AnyArray, count>& operands)
      : functor_(functor),
        data_{operands[Places].template entries<void>()...},
        conjugated_{operands[Places].conjugated...} {}

  /// The outputs' entries start as zeros.
  KOKKOS_FUNCTION Entries load(const Offsets<count>& at) const {
    return {Slot<Places, Seen<Values>>{load_one<Places, Values>(at)}...};
  }

  KOKKOS_FUNCTION void finish(Entries entries, const Offsets<count>& at) const {
    call(entries, std::make_index_sequence<InputCount>(),
         std::make_index_sequence<count - InputCount>());
    (store_one<Places, Values>(entries, at), ...);
  }

 private:
  template <std::size_t Place, class Value>
  KOKKOS_FUNCTION Seen<Value> load_one(const Offsets<count>& at) const {
    if constexpr (Place >= InputCount) {
      return Seen<Value>();
    } else {
      const Seen<Value> value = static_cast<const Stored<Value>*>(data_[Place])[at.of[Place]];
      if constexpr (is_complex<KernelScalar<Value>>) {
        if (conjugated_[Place]) return {value.real(), -value.imag()};
      }
      return value;
    }
  }

  template <std::size_t... Inputs, std::size_t... Outputs>
  KOKKOS_FUNCTION void call(Entries& entries, std::index_sequence<Inputs...> /*inputs*/,
                            std::index_sequence<Outputs...> /*outputs*/) const {
    if constexpr (Returns) {
      entry<InputCount>(entries) = functor_(read_only_entry<Inputs>(entries)...);
    } else {
      functor_(read_only_entry<Inputs>(entries)..., entry<InputCount + Outputs>(entries)...);
    }
  }

  template <std::size_t Place, class Value>
  KOKKOS_FUNCTION void store_one(const Entries& entries, const Offsets<count>& at) const {
    if constexpr (Place >= InputCount) {
      static_cast<Stored<Value>*>(data_[Place])[at.of[Place]] = read_only_entry<Place>(entries);
    }
  }

  Functor functor_;
  void* data_[count];
  bool conjugated_[count];
};

template <int Count>
SHOAL_INLINE bool has_unit_strides(const Loop<Count>& loop) {
  bool all = true;
  for (const Index stride : loop.strides) all = all && stride == 1;
  return all;
}

/// On the host an item is a run of steps, whose innermost loop the compiler can vectorise.
template <class Body>
struct RunsKernel {
  static constexpr Index run_length = 4096;
  static constexpr const char* name = "run of entries per thread";

  Body body;
  LoopNest<Body::count, max_rank> nest;
  Index steps = nest.count();

  [[nodiscard]] Index items() const { return divide_rounding_up(steps, run_length); }

  KOKKOS_FUNCTION void operator()(Index item) const {
    const Loop<Body::count> inner = nest.loops[0];
    const bool is_dense = has_unit_strides(inner);
    Loop<Body::count> unit;
    for (Index& stride : unit.strides) stride = 1;
    const Index end = smaller((item + 1) * run_length, steps);
    for (Index step = item * run_length; step < end;) {
      const Index length = smaller(inner.extent - step % inner.extent, end - step);
      if (is_dense) {
        run_along(unit, nest.locate(step), length);
      } else {
        run_along(inner, nest.locate(step), length);
      }
      step += length;
    }
  }

 private:
  SHOAL_INLINE void run_along(const Loop<Body::count>& loop, const Offsets<Body::count>& start,
                              Index length) const {
    for (Index step = 0; step < length; ++step) {
      const Offsets<Body::count> at = start.after(step, loop);
      body.finish(body.load(at), at);
    }
  }
};

/// On a device an item is a few steps, whose loads are in flight together. Neighbouring items take
/// neighbouring steps. `Dense` operands lie alike without gaps, and need no arithmetic on offsets.
template <class Body, bool Dense>
struct InterleavedKernel {
  static constexpr int steps_each = Dense ? 8 : 4;
  static constexpr Index spacing = 256;
  static constexpr const char* name = "a few entries per thread";

  Body body;
  LoopNest<Body::count, max_rank> nest;
  Index steps = nest.count();

  [[nodiscard]] Index items() const {
    return divide_rounding_up(steps, steps_each * spacing) * spacing;
  }

  KOKKOS_FUNCTION void operator()(Index item) const {
    const Index first = item + (steps_each - 1) * (item & -spacing);
    if (first + (steps_each - 1) * spacing >= steps) {
      for (Index step = first; step < steps; step += spacing) {
        const Offsets<Body::count> at = locate(step);
        body.finish(body.load(at), at);
      }
      return;
    }
    Offsets<Body::count> at[steps_each];
    typename Body::Entries entries[steps_each];
    SHOAL_UNROLL
    for (int k = 0; k < steps_each; ++k) {
      at[k] = locate(first + k * spacing);
      entries[k] = body.load(at[k]);
    }
    SHOAL_UNROLL
    for (int k = 0; k < steps_each; ++k) body.finish(entries[k], at[k]);
  }

 private:
  [[nodiscard]] SHOAL_INLINE Offsets<Body::count> locate(Index step) const {
    if constexpr (Dense) {
      Offsets<Body::count> at;
      for (Index& offset : at.of) offset = step;
      return at;
    } else {
      return nest.locate(step);
    }
  }
};

template <class Space, class MapKernel>
Kernel start(const Launch<Space>& launch, const MapKernel& kernel) {
  if (!launch.choose_only) {
    const Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>> items(launch.space, 0,
                                                                     kernel.items());
    Kokkos::parallel_for(map_label, light_weight(items), kernel);
  }
  return {Backend::portable, MapKernel::name};
}

template <class Space, class Body>
Kernel run(const Launch<Space>& launch, const Body& body,
           const LoopNest<Body::count, max_rank>& nest) {
  if constexpr (runs_on_host<Space>) {
    return start(launch, RunsKernel<Body>{body, nest});
  } else if (nest.depth <= 1 && has_unit_strides(nest.loops[0])) {
    return start(launch, InterleavedKernel<Body, true>{body, nest});
  } else {
    return start(launch, InterleavedKernel<Body, false>{body, nest});
  }
}

}  // namespace shoal::detail::mapping
