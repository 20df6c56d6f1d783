#include "command/calls.hpp"

#include <array>
#include <chrono>
#include <complex>
#include <cstddef>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <shoal/shoal.hpp>

#include "command/einsum.hpp"
#include "command/operations/all.hpp"

namespace shoal::command {
namespace {

/// In the order of the enumerators of Scalar.
using ScalarTypes = std::tuple<float, double, std::complex<float>, std::complex<double>, int>;

template <Scalar Which>
using TypeOf = std::tuple_element_t<static_cast<std::size_t>(Which), ScalarTypes>;

/// A job's operands where `Space` can reach them: as they are on the host, or copies on a device.
template <class Space>
class PlacedOperands {
 public:
  PlacedOperands(const Space& space, Job& job) : space_(space), job_(job) {
    if constexpr (!on_host) {
      for (std::size_t i = 0; i < job.operands.size(); ++i) {
        copies_.emplace_back(
            Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string("shoal::command::operand")),
            job.operands[i].data.bytes());
        if (i < job.input_count()) Kokkos::deep_copy(space, copies_[i], host_bytes(i));
      }
    }
  }

  /// The operand at this place, with the rank and type that the definition gives it.
  template <class Definition, Scalar Working, std::size_t Place>
  [[nodiscard]] auto get() const {
    constexpr std::size_t rank = max_batch_rank + Definition::parameters[Place].item_rank();
    using Value = TypeOf<Definition::parameters[Place].scalar_for(Working)>;
    const Layout& layout = job_.operands[Place].layout;
    std::array<Index, rank> extents{};
    std::array<Index, rank> strides{};
    for (std::size_t d = 0; d < rank; ++d) {
      extents[d] = layout.extents[d];
      strides[d] = layout.strides[d];
    }
    return shoal::strided<Space>(reinterpret_cast<Value*>(data(Place)), extents, strides);
  }

  [[nodiscard]] char* data(std::size_t place) const {
    return on_host ? host_data(place) : copies_[place].data();
  }

  void fetch_results() const {
    for (std::size_t i = job_.input_count(); i < copies_.size(); ++i) {
      Kokkos::deep_copy(space_, host_bytes(i), copies_[i]);
    }
    space_.fence();
  }

 private:
  static constexpr bool on_host = std::is_same_v<typename Space::memory_space, Kokkos::HostSpace>;
  template <class Memory>
  using Bytes = Kokkos::View<char*, Kokkos::LayoutRight, Memory>;

  [[nodiscard]] char* host_data(std::size_t place) const {
    Buffer& buffer = job_.operands[place].data;
    return buffer.as<char>();
  }

  [[nodiscard]] Bytes<Kokkos::HostSpace> host_bytes(std::size_t place) const {
    return Bytes<Kokkos::HostSpace>(host_data(place), job_.operands[place].data.bytes());
  }

  Space space_;
  Job& job_;
  std::vector<Bytes<typename Space::memory_space>> copies_;
};

/// Turns a job's operation and scalar type into template arguments, and makes the call.
template <class Space>
struct Dispatcher {
  const Job& job;
  const Launch<Space>& launch;
  const PlacedOperands<Space>& operands;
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
      kernel = Definition::call(launch, job.flags,
                                operands.template get<Definition, Working, Places>()...);
    }
  }

  /// The public call needs the ranks and the number of operands at compile time.
  template <Scalar Working>
  void call_einsum_if_in() {
    if constexpr (traits_of(Working).built) {
      if (job.scalar != Working) return;
      std::vector<detail::AnyArray> arrays;
      for (std::size_t i = 0; i < job.operands.size(); ++i) {
        arrays.push_back(einsum_array(job.operands[i], operands.data(i)));
      }
      kernel = detail::run_einsum<detail::KernelScalar<TypeOf<Working>>>(
          launch, *detail::make_einsum_plan(job.subscripts, arrays), arrays);
    }
  }
};

template <class Space>
CallReport call_on(Job& job, bool portable_only) {
  const Space space;
  const Launch<Space> launch = portable_only ? force_portable(space) : Launch<Space>{space};
  const PlacedOperands<Space> operands(space, job);
  Dispatcher<Space> dispatcher{job, launch, operands, {}};
  space.fence();

  const auto start = std::chrono::steady_clock::now();
  dispatcher.call_any(AllDefinitions());
  space.fence();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  operands.fetch_results();
  return {dispatcher.kernel, Space::name(), elapsed.count()};
}

}  // namespace

CallReport call_library(Job& job, const BackendChoice& backend) {
  if (backend.host_only) {
    return call_on<Kokkos::DefaultHostExecutionSpace>(job, backend.portable_only);
  }
  return call_on<Kokkos::DefaultExecutionSpace>(job, backend.portable_only);
}

}  // namespace shoal::command
