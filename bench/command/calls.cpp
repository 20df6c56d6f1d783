#include "command/calls.hpp"

#include <complex>
#include <cstddef>
#include <memory>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <shoal/runtime/streaming/conveyor.hpp>
#include <shoal/shoal.hpp>

#include "command/einsum.hpp"
#include "command/operations/all.hpp"

namespace shoal::command {
namespace {

/// In the order of the enumerators of Scalar.
using ScalarTypes = std::tuple<float, double, std::complex<float>, std::complex<double>, int>;

template <Scalar Which>
using TypeOf = std::tuple_element_t<static_cast<std::size_t>(Which), ScalarTypes>;

/// An operand with the rank and type that the definition gives it.
template <class Space, class Definition, Scalar Working, std::size_t Place>
auto typed_operand(const detail::AnyArray& array) {
  constexpr int rank = max_batch_rank + Definition::parameters[Place].item_rank();
  using Value = TypeOf<Definition::parameters[Place].scalar_for(Working)>;
  return Strided<Value, rank, typename Space::memory_space>{
      {array.entries<Value>(), {rank, array.layout.dimensions}}};
}

/// Turns a job's operation and scalar type into template arguments, and makes the call.
template <class Space>
struct Dispatcher {
  const Job& job;
  const Launch<Space>& launch;
  std::span<const detail::AnyArray> operands;
  Kernel kernel;

  template <class... Definitions>
  void call_any(DefinitionList<Definitions...> /*list*/) {
    (call_if_chosen<Definitions>(std::make_index_sequence<Definitions::parameters.size()>()), ...);
    if (!job.operation->takes_subscripts) return;
    call_einsum_if_in<Scalar::f32>();
    call_einsum_if_in<Scalar::f64>();
    call_einsum_if_in<Scalar::c64>();
    call_einsum_if_in<Scalar::c128>();
  }

  template <class Definition, class Places>
  void call_if_chosen(Places places) {
    if (job.operation->name != Definition::name) return;
    call_if_in<Definition, Scalar::f32>(places);
    call_if_in<Definition, Scalar::f64>(places);
    call_if_in<Definition, Scalar::c64>(places);
    call_if_in<Definition, Scalar::c128>(places);
  }

  template <class Definition, Scalar Working, std::size_t... Places>
  void call_if_in(std::index_sequence<Places...> /*places*/) {
    if constexpr (traits_of(Working).built && !(is_real_only<Definition> && is_complex(Working))) {
      if (job.scalar != Working) return;
      kernel =
          Definition::call(launch, job.flags,
                           typed_operand<Space, Definition, Working, Places>(operands[Places])...);
    }
  }

  /// The public call needs the ranks and the number of operands at compile time.
  template <Scalar Working>
  void call_einsum_if_in() {
    if constexpr (traits_of(Working).built) {
      if (job.scalar != Working) return;
      std::vector<detail::AnyArray> arrays;
      for (std::size_t i = 0; i < job.operands.size(); ++i) {
        arrays.push_back(einsum_array(job.operands[i], operands[i].data));
      }
      kernel = detail::run_einsum<detail::KernelScalar<TypeOf<Working>>>(
          launch, *detail::make_einsum_plan(job.subscripts, arrays), arrays);
    }
  }
};

/// With all the operands on the device at once. Returns the time of the call alone.
Seconds call_whole(detail::Device& device, Job& job, std::vector<detail::AnyArray> arrays,
                   const detail::Conveyor::Call& call) {
  using detail::Lane;
  std::vector<detail::Memory> copies;
  for (std::size_t i = 0; !device.is_host() && i < arrays.size(); ++i) {
    const Buffer& buffer = job.operands[i].data;
    std::byte* const copy =
        copies.emplace_back(device.allocate(buffer.bytes(), "shoal::command::operand")).get();
    if (i < job.input_count()) device.copy(Lane::compute, copy, arrays[i].data, buffer.bytes());
    arrays[i].data = copy;
  }
  device.fence(Lane::compute);

  const Seconds start = detail::time_now();
  call(arrays);
  device.fence(Lane::compute);
  const Seconds elapsed = detail::time_now() - start;

  for (std::size_t i = job.input_count(); i < copies.size(); ++i) {
    Buffer& buffer = job.operands[i].data;
    device.copy(Lane::compute, buffer.as<std::byte>(), copies[i].get(), buffer.bytes());
  }
  device.fence(Lane::compute);
  return elapsed;
}

template <class Space>
CallReport call_on(Job& job, bool portable_only, const std::optional<StreamOptions>& streaming) {
  const Launch<Space> launch{Space(), portable_only};
  CallReport report{.space = Space::name()};
  const auto call = [&](std::span<const detail::AnyArray> operands) {
    Dispatcher<Space> dispatcher{job, launch, operands, {}};
    dispatcher.call_any(AllDefinitions());
    report.kernel = dispatcher.kernel;
  };

  std::vector<detail::AnyArray> arrays;
  for (const Operand& operand : job.operands) arrays.push_back(operand.array());
  const std::shared_ptr<detail::Device> device = detail::make_device(launch.space);
  if (streaming) {
    const StreamReport streamed =
        detail::Conveyor(device, *streaming).run(arrays, job.input_count(), call);
    report.seconds = streamed.compute.count();
    report.chunks = streamed.chunks;
  } else {
    report.seconds = call_whole(*device, job, arrays, call).count();
  }
  return report;
}

}  // namespace

CallReport call_library(Job& job, const BackendChoice& backend,
                        const std::optional<StreamOptions>& streaming) {
  if (backend.host_only) {
    return call_on<Kokkos::DefaultHostExecutionSpace>(job, backend.portable_only, streaming);
  }
  return call_on<Kokkos::DefaultExecutionSpace>(job, backend.portable_only, streaming);
}

}  // namespace shoal::command
