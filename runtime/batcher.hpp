// Merges requests from any number of threads into batched calls.
#pragma once

#include <array>
#include <memory>
#include <utility>

#include <shoal/runtime/batcher/engine.hpp>
#include <shoal/runtime/batcher/future.hpp>
#include <shoal/runtime/batcher/typed_operation.hpp>

namespace shoal {

/// An operand that `Batcher::keep` has put on the device, for requests to name. Copies share it. It
/// is freed with the last of them and of its requests, or when the batcher shuts down.
template <class Value, int Rank>
class Resident {
 public:
  using value_type = Value;
  static constexpr int rank = Rank;

  explicit Resident(std::shared_ptr<detail::ResidentOperand> operand)
      : operand_(std::move(operand)) {}
  // No moves, so that it is never empty.
  Resident(const Resident&) = default;
  Resident& operator=(const Resident&) = default;

  friend detail::RequestInput request_input(const Resident& resident) {
    return {resident.operand_->array, &resident.operand_};
  }

 private:
  std::shared_ptr<detail::ResidentOperand> operand_;
};

namespace detail {

template <class Operand>
inline constexpr bool is_resident = false;
template <class Value, int Rank>
inline constexpr bool is_resident<Resident<Value, Rank>> = true;

template <class Operand>
RequestInput request_input(const Operand& operand) {
  return {any_array_of(operand)};
}

/// That of the results: 1 if an input that travels has a batch dimension, and otherwise 0. It is −1
/// if an input has too few dimensions or too many.
template <class Typed, class... Operands>
constexpr int batch_rank_of() {
  constexpr std::array ranks{static_cast<int>(Operands::rank)...};
  constexpr std::array travels{!is_resident<Operands>...};
  int found = 0;
  for (int input = 0; input < Typed::input_count; ++input) {
    const int batch_rank = ranks[input] - Typed::item_rank(input);
    if (batch_rank < 0 || batch_rank > 1) return -1;
    if (travels[input]) found = larger(found, batch_rank);
  }
  return found;
}

/// One that shuts down when Kokkos is finalised.
std::shared_ptr<Engine> start_engine(std::shared_ptr<Device> device, const BatcherOptions& options);

}  // namespace detail

/// It has one thread, which launches on the given instance. Any thread may call any member.
template <class Space>
class Batcher {
 public:
  explicit Batcher(const Space& exec, const BatcherOptions& options = {})
      : engine_(
            detail::start_engine(detail::checked_device(exec, detail::batcher_label), options)) {}
  ~Batcher() { shutdown(); }
  Batcher(const Batcher&) = delete;
  Batcher& operator=(const Batcher&) = delete;

  /// Queues one matrix, or a few along a leading dimension, and returns a Future of the results.
  /// Each input is in host memory and is copied before this returns, or else is a Resident.
  template <class Op, class... Operands>
  auto submit(const Op& operation, const Operands&... inputs) {
    using namespace detail;
    if constexpr (sizeof...(Operands) != Op::signature.input_count) {
      static_assert(sizeof(Op) == 0, "shoal: submit takes the operation's inputs and no more");
    } else if constexpr (!((is_resident<Operands> || is_on_host<Operands>)&&...)) {
      static_assert(sizeof(Op) == 0, "shoal: a request's inputs must be on the host, or Resident");
    } else {
      using Typed = TypedFor<Space, Op, Operands...>;
      return submit_as<Typed>(
          std::make_integer_sequence<int, Op::signature.operand_count - Typed::input_count>(),
          operation, inputs...);
    }
  }

  /// Copies one matrix or vector to the device, once the work queued on the instance is done.
  template <class Operand>
  auto keep(const Operand& operand) {
    using namespace detail;
    static_assert(is_on_host<Operand> || can_reach<Space, Operand>(),
                  "shoal: keep takes a View or an adaptor, on the host or on the batcher's device");
    return Resident<ValueOf<Operand>, rank_of<Operand>()>(
        engine_->keep(any_array_of(operand), is_on_host<Operand>));
  }

  /// Returns once every request is ready. Later ones, and any that are blocked, throw Cancelled.
  /// The destructor and Kokkos::finalize call it too.
  void shutdown(Pending pending = Pending::complete) { engine_->shutdown(pending); }

  [[nodiscard]] BatcherStatistics statistics() const { return engine_->statistics(); }
  void reset_statistics() { engine_->reset_statistics(); }

 private:
  template <class Typed, int... Results, class Op, class... Operands>
  auto submit_as(std::integer_sequence<int, Results...> /*results*/, const Op& operation,
                 const Operands&... inputs) {
    using namespace detail;
    constexpr int batch_rank = batch_rank_of<Typed, Operands...>();
    static_assert(batch_rank >= 0,
                  "shoal: each input of a request must have no batch dimension, or one");
    constexpr int first = Typed::input_count;
    using Reply = Future<HostArray<typename Typed::template Value<first + Results>,
                                   larger(batch_rank, 0) + Typed::item_rank(first + Results)>...>;

    const std::array<RequestInput, sizeof...(Operands)> arrays{request_input(inputs)...};
    const RequestShape shape = match_inputs(Typed::type(), arrays);
    return Reply(engine_->submit(shape, &operation, arrays), shape.kind);
  }

  std::shared_ptr<detail::Engine> engine_;
};

}  // namespace shoal
