#include "results/crossover.hpp"

#include <map>

#include "wording.hpp"

namespace shoal::bench {
namespace {

struct Rivals {
  const Measurement* cpu;
  const Measurement* gpu;
};

using RivalsByBatch = std::map<std::int64_t, Rivals, std::greater<>>;

Standing standing_of(const RivalsByBatch& pairs, Rounds Measurement::*gpu_times) {
  const auto gain = [&](const Rivals& pair) {
    return speed_up(pair.cpu->seconds, pair.gpu->*gpu_times);
  };
  Standing standing{gain(pairs.begin()->second)};
  for (const auto& [batch, pair] : pairs) {
    if (!gain(pair).is_gain()) break;
    standing.wins_from = batch;
  }
  return standing;
}

std::string describe(const Standing& standing, std::int64_t largest_batch) {
  if (standing.wins_from) return "the GPU wins from a batch of " + with_commas(*standing.wins_from);
  if (!standing.speed_up.has_enough_rounds) return "there are too few rounds to tell";
  return (standing.speed_up.is_loss() ? "the CPU still wins" : "the two are within the noise") +
         (" at a batch of " + with_commas(largest_batch));
}

}  // namespace

std::optional<Crossover> find_crossover(const Run& run, Case what) {
  what.study = study::batches;
  RivalsByBatch pairs;
  for (const Measurement& gpu : run.measurements) {
    what.batch = gpu.what.batch;
    if (gpu.what != what || gpu.device != gpu_name || gpu.impl != shoal_name) continue;
    const Measurement* const cpu = run.find(what, cpu_name, shoal_name);
    if (cpu != nullptr && gpu.was_timed() && !gpu.seconds_with_transfers.empty())
      pairs[what.batch] = {cpu, &gpu};
  }
  if (pairs.empty()) return std::nullopt;
  return Crossover{pairs.begin()->first, standing_of(pairs, &Measurement::seconds),
                   standing_of(pairs, &Measurement::seconds_with_transfers)};
}

std::string describe(const Crossover& crossover) {
  return concat("With the data already there, ",
                describe(crossover.on_device, crossover.largest_batch), ". With transfers, ",
                describe(crossover.with_transfers, crossover.largest_batch), ".");
}

}  // namespace shoal::bench
