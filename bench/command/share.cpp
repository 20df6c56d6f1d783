#include "command/share.hpp"

#include <algorithm>

#include <shoal/runtime/ranks/share.hpp>

namespace shoal::command {
namespace {

/// 1 if any result has only that.
Index members_of_results(const Job& job, int dimension) {
  const auto extent = [&](const Operand& operand) { return operand.layout.extents[dimension]; };
  return extent(
      *std::ranges::min_element(std::span(job.operands).subspan(job.input_count()), {}, extent));
}

}  // namespace

std::optional<int> dimension_to_share(const Job& job) {
  if (job.operation->takes_subscripts) return std::nullopt;
  int longest = 0;
  for (int d = 1; d < max_batch_rank; ++d) {
    if (members_of_results(job, d) > members_of_results(job, longest)) longest = d;
  }
  return members_of_results(job, longest) > 1 ? std::optional(longest) : std::nullopt;
}

Job take_share(const Job& whole, int dimension, const Ranks& ranks, std::span<npy::Reader> files) {
  const mpi::Share share =
      mpi::share_of(members_of_results(whole, dimension), ranks.own(), ranks.count());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Operand& input = whole.operands[i];
    if (input.layout.extents[dimension] == 1) continue;
    files[i].narrow(dimension + input.batch_rank - max_batch_rank, share.first, share.count);
  }
  return plan_job(*whole.operation, whole.flags, whole.subscripts, files);
}

}  // namespace shoal::command
