#include "results/crossover.hpp"

#include <map>

#include "results/speed_up.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

struct Pair {
  const Measurement* cpu;
  const Measurement* gpu;
};

using PairsByBatch = std::map<std::int64_t, Pair, std::greater<>>;

std::optional<std::int64_t> first_lasting_win(const PairsByBatch& pairs,
                                              Rounds Measurement::*gpu_times) {
  std::optional<std::int64_t> first;
  for (const auto& [batch, pair] : pairs) {
    const Rounds& on_gpu = pair.gpu->*gpu_times;
    if (on_gpu.empty() || !speed_up(pair.cpu->seconds, on_gpu).is_gain()) break;
    first = batch;
  }
  return first;
}

}  // namespace

std::optional<Crossover> find_crossover(const Run& run, Case what) {
  what.study = study::batches;
  PairsByBatch pairs;
  for (const Measurement& gpu : run.measurements) {
    what.batch = gpu.what.batch;
    if (gpu.device != gpu_name || gpu.impl != shoal_name || gpu.what != what) continue;
    const Measurement* const cpu = run.find(what, cpu_name, shoal_name);
    if (cpu != nullptr && gpu.was_timed()) pairs[what.batch] = {cpu, &gpu};
  }
  if (pairs.empty()) return std::nullopt;
  return Crossover{pairs.begin()->first, first_lasting_win(pairs, &Measurement::seconds),
                   first_lasting_win(pairs, &Measurement::seconds_with_transfers)};
}

std::string describe(const Crossover& crossover) {
  const auto from = [&](const std::optional<std::int64_t>& batch) {
    return batch ? "from a batch of " + with_commas(*batch)
                 : "not even at a batch of " + with_commas(crossover.largest_batch);
  };
  return concat("The GPU wins ", from(crossover.on_device), " if the data is there, and ",
                from(crossover.with_transfers), " with transfers.");
}

}  // namespace shoal::bench
