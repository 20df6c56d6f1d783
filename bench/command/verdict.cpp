#include "command/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>
#include <vector>

#include <shoal/core/info.hpp>

#include "command/residual.hpp"
#include "command/text.hpp"

namespace shoal::command {
namespace {

struct Info {
  std::span<const int> entries;  ///< Empty for an operation without `info`.
  std::string_view breakdown;

  [[nodiscard]] bool flags(Index place) const { return !entries.empty() && entries[place] != 0; }

  [[nodiscard]] Index flagged_count() const {
    return std::ssize(entries) - std::ranges::count(entries, 0);
  }

  [[nodiscard]] std::string_view explain(int entry) const {
    if (entry == info_not_finite) return "an entry is NaN or infinite";
    return entry == info_no_convergence ? "the iteration did not converge" : breakdown;
  }
};

Info info_of(const Job& job) {
  const Parameter& last = job.operation->parameters.back();
  if (last.name != "info") return {};
  return {std::span(job.operands.back().data.as<int>(), job.matrix_count()), last.breakdown};
}

void check_matrix(const Job& job, Index place, Residual& residual) {
  const Shape coordinates = job.coordinates(place);
  std::vector<Matrix> matrices;
  matrices.reserve(job.operands.size());
  for (const Operand& operand : job.operands) matrices.emplace_back(operand, coordinates);
  job.operation->check(residual, job.flags, matrices);
}

}  // namespace

Index scattering_step(Index count) {
  auto step = static_cast<Index>(static_cast<double>(count) / std::numbers::phi);
  while (std::gcd(step, count) != 1) ++step;
  return step;
}

std::string format_residual(double residual, const std::string& sample) {
  return concat(std::scientific, std::setprecision(1), residual,
                sample.empty() ? "" : concat(" (sampled: ", sample, ")"));
}

ResidualSample sample_residual(const Job& job) {
  const Info info = info_of(job);
  const Index count = job.matrix_count();
  ResidualSample sample{.unflagged = count - info.flagged_count()};
  if (sample.unflagged == 0) return sample;

  constexpr Index overhead = 32;  // Finding one matrix, in multiply-adds.
  const Index step = scattering_step(count);
  Residual& residual = sample.residual;
  for (Index place = 0; sample.checked < sample.unflagged &&
                        residual.work() + sample.checked * overhead < Residual::budget;
       place = (place + step) % count) {
    if (info.flags(place)) continue;
    check_matrix(job, place, residual);
    ++sample.checked;
    if (residual.gave_up() || std::isnan(residual.worst())) break;
  }
  return sample;
}

std::string describe_residual(std::span<const ResidualSample> samples) {
  double worst = 0;
  Index checked = 0;
  Index unflagged = 0;
  bool skipped_columns = false;
  bool skipped_rows = false;
  for (const ResidualSample& sample : samples) {
    const Residual& residual = sample.residual;
    if (residual.gave_up()) return residual_too_large;
    if (std::isnan(residual.worst())) return residual_not_finite;
    worst = std::max(worst, residual.worst());
    checked += sample.checked;
    unflagged += sample.unflagged;
    skipped_columns = skipped_columns || residual.skipped_columns();
    skipped_rows = skipped_rows || residual.skipped_rows();
  }
  if (unflagged == 0) return "none (no matrix to check)";

  std::vector<std::string> coverage;
  if (skipped_columns) coverage.emplace_back("some columns");
  if (skipped_rows) coverage.emplace_back("some rows");
  if (checked < unflagged) coverage.push_back(concat(checked, " of ", unflagged, " matrices"));
  return format_residual(worst, join(coverage, " of "));
}

double residual_scratch_bytes(const Job& job) {
  if (job.operation->takes_subscripts) return 0;
  Index longest = 0;
  for (const Operand& operand : job.operands) {
    if (count_entries(operand.shape) == 0) continue;
    const auto& extents = operand.layout.extents;
    longest = std::max({longest, extents[Layout::rows], extents[Layout::cols]});
  }
  constexpr double columns_held = 3;
  constexpr double row_order = sizeof(Index);
  return (columns_held * sizeof(Wide) + row_order) * static_cast<double>(longest);
}

std::optional<std::string> describe_flagged(const Job& job) {
  const Info info = info_of(job);
  const Index flagged = info.flagged_count();
  if (flagged == 0) return std::nullopt;

  Index first = 0;
  while (!info.flags(first)) ++first;
  const int entry = info.entries[first];
  const std::string reason = concat("with info ", entry, ": ", info.explain(entry));
  if (job.batch.empty()) return "the matrix was flagged, " + reason;
  return concat(flagged, " of ", format_count(job.matrix_count(), "matrix", "matrices"),
                flagged == 1 ? " was" : " were", " flagged. The first is [",
                join(job.coordinates(first)), "], ", reason);
}

}  // namespace shoal::command
