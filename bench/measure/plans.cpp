#include "measure/plans.hpp"

#include <map>
#include <set>

#include "measure/trial.hpp"

namespace shoal::bench {
namespace {

bool iterates(Op op) { return op == Op::eigh || op == Op::svd; }

/// A whole number of SIMD groups for each of a few threads.
Index batch_of(Index entries, const Cell& cell) {
  constexpr Index granule = 32;
  const Index per_matrix = Index{std::max(cell.rows, cell.n)} * std::max(cell.n, cell.columns);
  const Index batch = entries / (iterates(cell.op) ? 16 : 1) / per_matrix;
  return std::max(granule, batch / granule * granule);
}

/// Powers of two, and the end.
std::set<Index> counts_up_to(Index largest) {
  std::set<Index> counts{largest};
  for (Index count = 1; count < largest; count *= 2) counts.insert(count);
  return counts;
}

struct Effort {
  double seconds;
  double energy_seconds;
  Index entries_on_cpu;  ///< In a batch.
  Index entries_on_gpu;
  std::vector<int> sizes;
};

class ReportPlanner {
 public:
  ReportPlanner(const Material& material, Op studied, const Effort& effort)
      : plan_{material}, studied_(studied), effort_(effort) {}

  Plan plan(std::span<const Station> stations) {
    for (const Station& station : stations) {
      add_peers(station);
      add_batches(station);
      add_sizes(station);
      add_waves(station);
      add(study::latency, station, studied_, 8, 32, 4 * effort_.seconds).with_rivals = true;
    }
    return plan_;
  }

 private:
  Task& add(std::string_view study, const Station& station, Op op, int n, Index count,
            double seconds) {
    return plan_.tasks.emplace_back(
        Task{study, &station, {op, plan_.material.type, n, count}, seconds});
  }

  [[nodiscard]] Index batch(const Station& station, Op op, int n, Index fraction = 1) const {
    const Index entries =
        station.needs_transfers() ? effort_.entries_on_gpu : effort_.entries_on_cpu;
    return batch_of(entries / fraction, {op, plan_.material.type, n, 1});
  }

  void add_peers(const Station& station) {
    for (const Operation& compared : compared_operations()) {
      for (const int n : effort_.sizes) {
        const Index count = batch(station, compared.op, n);
        add(study::peers, station, compared.op, n, count, effort_.seconds).with_rivals = true;
      }
    }
  }

  /// The same counts at every station, so that their times can be compared.
  void add_batches(const Station& station) {
    constexpr Index longest_loop = 4096;
    constexpr int order_for_energy = 16;
    add(study::launch, station, studied_, 1, 1, effort_.seconds);
    for (const int n : effort_.sizes) {
      const Index largest =
          batch_of(4 * effort_.entries_on_cpu, {studied_, plan_.material.type, n, 1});
      for (Index count = 1; count <= largest; count *= 4) {
        Task& task = add(study::batches, station, studied_, n, count, effort_.seconds / 2);
        task.with_loop = count <= longest_loop;
        task.with_transfers = true;
        if (n == order_for_energy) task.energy_seconds = effort_.energy_seconds;
      }
    }
  }

  void add_sizes(const Station& station) {
    constexpr int largest_order = 128;
    for (int n = 1; n <= largest_order; ++n) {
      add(study::sizes, station, studied_, n, batch(station, studied_, n, 4), effort_.seconds / 4);
    }
  }

  /// The first few waves in fine steps, and one matrix past the end of each.
  void add_waves(const Station& station) {
    constexpr int order = 32;
    constexpr Index waves = 4;
    constexpr Index steps_per_wave = 8;
    const Cell probe{studied_, plan_.material.type, order, batch(station, studied_, order)};
    const Index told = kernel_for(station, probe, plan_.material.layout).wave;
    const Index wave = told > 0 ? told : 16;
    std::set<Index> counts;
    for (Index step = 0; step <= waves * steps_per_wave; ++step) {
      counts.insert(std::max<Index>(1, step * wave / steps_per_wave));
      if (step % steps_per_wave == 0) counts.insert(step * wave / steps_per_wave + 1);
    }
    for (const Index count : counts) {
      add(study::waves, station, studied_, order, count, effort_.seconds / 4);
    }
  }

  Plan plan_;
  Op studied_;
  Effort effort_;
};

}  // namespace

std::vector<Operation> compared_operations() {
  std::vector<Operation> compared = operations();
  std::erase_if(compared, [](const Operation& known) { return known.op >= Op::copy; });
  return compared;
}

Index default_batch(const Cell& cell) { return batch_of(Index{1} << 23, cell); }

Plan plan_comparison(std::span<const Station> stations, const Material& material,
                     const std::vector<Cell>& cells, double seconds) {
  Plan plan{material};
  for (const Cell& cell : cells) {
    for (const Station& station : stations) {
      plan.tasks.push_back({.study = study::peers,
                            .station = &station,
                            .cell = cell,
                            .seconds = seconds,
                            .with_rivals = true,
                            .with_transfers = true,
                            .energy_seconds = std::min(seconds, 1.0)});
    }
  }
  if (stations.size() < 2) return plan;

  std::map<std::array<int, 3>, Cell> largest_of_shape;
  for (const Cell& cell : cells) {
    Cell& largest =
        largest_of_shape.try_emplace({cell.n, cell.rows, cell.columns}, cell).first->second;
    largest.count = std::max(largest.count, cell.count);
  }
  for (auto [shape, cell] : largest_of_shape) {
    for (const Index count : counts_up_to(cell.count)) {
      cell.count = count;
      for (const Station& station : stations) {
        plan.tasks.push_back({.study = study::batches,
                              .station = &station,
                              .cell = cell,
                              .seconds = seconds / 8,
                              .with_transfers = true});
      }
    }
  }
  return plan;
}

Plan plan_report(std::span<const Station> stations, const Material& material, Op studied,
                 bool quick) {
  const Effort brief{0.02, 0.1, Index{1} << 19, Index{1} << 23, {4, 8, 16, 32}};
  const Effort thorough{0.1, 0.5, Index{1} << 22, Index{1} << 25, {4, 8, 16, 32, 64}};
  return ReportPlanner(material, studied, quick ? brief : thorough).plan(stations);
}

}  // namespace shoal::bench
