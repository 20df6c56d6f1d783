#include "measure/trial.hpp"

#include <exception>
#include <utility>

#include "peers/peers.hpp"
#include "stopwatch.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

/// Enough for a 99th percentile over a few rounds, and few enough to save.
constexpr std::size_t most_samples_per_round = 300;
constexpr Index most_entries_for_one_thread = 1 << 16;

Variants in_layout(const Contender& ours, Cell cell, Layout layout) {
  cell.every_layout = true;
  Variants variants = ours.variants(cell);
  std::erase_if(variants, [&](const Variant& variant) { return variant.layout != layout; });
  return variants;
}

Variants peer_variants(const Station& station, const Contender& peer, const Cell& cell,
                       const SameInputs& inputs) {
  if (cell.shared_matrix) return {};
  Variants variants = peer.variants(cell);
  std::erase_if(variants, [&](const Variant& variant) {
    return (!cell.is_square() && !variant.any_shape) ||
           (inputs.source && variant.only_random_inputs);
  });
  // Kokkos sets its own number of threads.
  if (station.needs_transfers() || peer.name == kokkos_batched_name) return variants;
  if (cell.count * cell.rows * cell.n <= most_entries_for_one_thread) {
    for (const Variant& threaded : Variants(variants)) variants.push_back(on_one_thread(threaded));
  }
  return variants;
}

Variant one_call_for_each(Variant batched) {
  batched.prepare = [prepare = batched.prepare](const Operands& operands) -> TimedCall {
    std::vector<TimedCall> calls;
    for (Index matrix = 0; matrix < operands.front().count; ++matrix) {
      Operands members;
      for (const Operand& operand : operands) members.push_back(operand.member(matrix));
      calls.push_back(prepare(members));
    }
    return [calls = std::move(calls)] {
      for (const TimedCall& call : calls) call();
    };
  };
  return batched;
}

/// The call as a program on the host would make it: inputs up before, and results down after.
/// The workload must be fresh, since the host's copy of the inputs is taken from it.
TimedCall between_transfers(Device& device, Op op, const Operands& operands,
                            const Conventions& conventions, const TimedCall& call) {
  struct Move {
    void* to;
    const void* from;
    std::size_t bytes;
  };
  std::size_t bytes = 0;
  for (const Operand& operand : operands) bytes += 2 * operand.span_bytes();
  auto* free_space = static_cast<std::byte*>(device.host_buffer(bytes));
  const auto take = [&](const Operand& operand) {
    return std::exchange(free_space, free_space + operand.span_bytes());
  };

  std::vector<Move> uploads;
  std::vector<Move> downloads;
  for (std::size_t p = 0; p < operands.size(); ++p) {
    const Role role = operation(op).parameters[p].role;
    if (const Operand& input = operands[p]; is_read(role)) {
      std::byte* const on_host = take(input);
      device.copy(on_host, input.data, input.span_bytes());
      uploads.push_back({input.data, on_host, input.span_bytes()});
    }
    if (const Operand& result = operands[p == 0 && conventions.out_of_place ? 1 : p];
        is_result(role)) {
      downloads.push_back({take(result), result.data, result.span_bytes()});
    }
  }
  return [&device, uploads, call, downloads] {
    for (const Move& move : uploads) device.copy(move.to, move.from, move.bytes);
    call();
    for (const Move& move : downloads) device.copy(move.to, move.from, move.bytes);
  };
}

}  // namespace

Kernel kernel_for(const Station& station, const Cell& cell, Layout layout) {
  const Variant variant = in_layout(station.field.shoal, cell, layout).at(0);
  return variant.usual_kernel(Workload(*station.device, cell).arrange(variant, cell.count));
}

Trial::Trial(const Plan& plan, const Task& task, ShouldStop should_stop)
    : plan_(plan), task_(task), should_stop_(std::move(should_stop)), cell_(task.cell) {
  const Field& field = task.station->field;
  const Variants ours = in_layout(field.shoal, cell_, plan.material.layout);
  enter(field.shoal.name, ours);
  if (task.with_loop) enter(std::string(loop_name), {one_call_for_each(ours.at(0))});
  if (!task.with_rivals) return;
  enter(field.portable.name, in_layout(field.portable, cell_, plan.material.layout));
  for (const Contender& peer : field.peers.loaded)
    enter(peer.name, peer_variants(*task.station, peer, cell_, plan.material.inputs));
}

void Trial::enter(const std::string& impl, Variants candidates) {
  if (candidates.empty()) return;
  const Case what{.batch = cell_.count,
                  .rows = cell_.rows,
                  .n = cell_.n,
                  .columns = cell_.columns,
                  .shared_matrix = cell_.shared_matrix,
                  .study = std::string(task_.study),
                  .op = std::string(operation(cell_.op).name),
                  .type = std::string(to_string(cell_.type)),
                  .layout = std::string(to_string(plan_.material.layout)),
                  .input = plan_.material.input_name};
  const auto bytes = static_cast<double>(Workload(*task_.station->device, cell_).traffic());
  entrants_.push_back({std::move(candidates),
                       {.what = what,
                        .device = task_.station->name,
                        .impl = impl,
                        .flops = flops_of(cell_),
                        .bytes = bytes}});
}

void Trial::run_round(int round) {
  Workload workload(*task_.station->device, cell_, plan_.material.inputs);
  for (Entrant& entrant : entrants_) {
    if (!entrant.measured.is_ours() && is_input_suspect()) continue;
    if (round == 0) choose(entrant, workload);
    if (should_stop_()) return;
    if (!entrant.chosen) continue;
    try {
      time(entrant, workload, round + 1 == plan_.rounds && task_.energy_seconds > 0);
    } catch (const std::exception& error) {
      entrant.measured.failure = error.what();
      entrant.chosen.reset();
    }
  }
}

bool Trial::is_input_suspect() const {
  return plan_.material.inputs.source && !entrants_.front().measured.failure.empty();
}

void Trial::choose(Entrant& entrant, Workload& workload) const {
  Measurement& measured = entrant.measured;
  double best_seconds = INFINITY;
  std::string failure;
  for (const Variant& variant : entrant.candidates) {
    if (should_stop_()) return;
    try {
      const Operands& operands = workload.arrange(variant, cell_.count);
      const Kernel kernel = variant.usual_kernel ? variant.usual_kernel(operands) : Kernel();
      // It would only repeat Shoal's own figures.
      if (measured.impl == portable_name && kernel.backend == Backend::portable) return;

      const TimedCall call = variant.prepare(operands);
      const auto run_once = [&] {
        workload.refresh();
        return task_.station->device->time(call);
      };
      double seconds = run_once();
      const double test_ratio = workload.check(variant.conventions);
      // That run may have loaded kernels, or mapped pages.
      if (entrant.candidates.size() > 1) seconds = std::min(seconds, run_once());
      if (seconds < 1.5 * best_seconds && seconds < task_.seconds) {
        seconds = std::min(seconds, run_once());
      }
      if (seconds >= best_seconds) continue;

      best_seconds = seconds;
      entrant.chosen = variant;
      measured.test_ratio = test_ratio;
      if (!measured.is_ours()) {
        measured.variant = concat(variant.name, ", ", layout_name(variant), " layout");
      } else if (measured.impl != portable_name) {
        measured.variant = kernel.name;
        measured.fast_path = kernel.backend != Backend::portable;
        measured.tile = kernel.tile;
        measured.wave = kernel.wave;
      }
    } catch (const std::exception& error) {
      failure = error.what();
    }
  }
  if (!entrant.chosen) measured.failure = failure;
  entrant.outlasts_round = best_seconds > 2 * task_.seconds / plan_.rounds;
}

void Trial::time(Entrant& entrant, Workload& workload, bool with_energy) const {
  const Station& station = *task_.station;
  const Variant& variant = *entrant.chosen;
  const Operands& operands = workload.arrange(variant, cell_.count);
  const TimedCall call = variant.prepare(operands);
  const TimedCall refresh = workload.refresher();
  Measurement& measured = entrant.measured;
  measured.seconds.push_back(sample(call, refresh, !entrant.outlasts_round));

  if (task_.with_transfers && station.needs_transfers() && measured.impl != loop_name) {
    refresh();
    const TimedCall round_trip =
        between_transfers(*station.device, cell_.op, operands, variant.conventions, call);
    measured.seconds_with_transfers.push_back(sample(
        round_trip, [] {}, !entrant.outlasts_round));
  }
  if (with_energy && !should_stop_()) {
    const auto load = [&] {
      refresh();
      call();
      station.device->fence();
    };
    measured.watts = measure_watts(station.meter, load, task_.energy_seconds);
  }
}

std::vector<double> Trial::sample(const TimedCall& call, const TimedCall& refresh,
                                  bool warms_up) const {
  const double share = task_.seconds / plan_.rounds;
  const auto run_once = [&] {
    refresh();
    return task_.station->time(call);
  };
  if (warms_up) run_once();

  std::vector<double> seconds;
  const Stopwatch clock;
  do {
    seconds.push_back(run_once());
  } while (clock.seconds() < share && seconds.size() < most_samples_per_round && !should_stop_());
  return seconds;
}

std::vector<Measurement> Trial::measurements() const {
  std::vector<Measurement> all;
  for (const Entrant& entrant : entrants_) {
    const Measurement& measured = entrant.measured;
    if (measured.was_timed() || !measured.failure.empty()) all.push_back(measured);
  }
  return all;
}

}  // namespace shoal::bench
