#include "command/run.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iostream>
#include <new>
#include <optional>
#include <span>

#include <shoal/core/error.hpp>

#include "command/backend_choice.hpp"
#include "command/calls.hpp"
#include "command/einsum.hpp"
#include "command/failure.hpp"
#include "command/host_memory.hpp"
#include "command/job.hpp"
#include "command/output.hpp"
#include "command/progress_bar.hpp"
#include "command/ranks.hpp"
#include "command/runtime.hpp"
#include "command/share.hpp"
#include "command/text.hpp"
#include "command/verdict.hpp"

namespace shoal::command {
namespace {

double bytes_of(std::span<const Operand> operands) {
  double bytes = 0;
  for (const Operand& operand : operands) bytes += operand.bytes_needed();
  return bytes;
}

std::string format_seconds(double seconds) {
  const bool brief = seconds < 1;
  return concat(std::fixed, std::setprecision(3), brief ? seconds * 1e3 : seconds,
                brief ? " ms" : " s");
}

/// The steps of a run on one rank. The first rank also holds the whole results, and writes them.
class Run {
 public:
  Run(const RunOptions& options, const Ranks& ranks) : options_(options), ranks_(ranks) {}

  int perform() {
    const std::string first_command = ranks_.text_of_first(options_.command_line);
    ranks_.together([&] { plan(first_command); });
    const std::string first_inputs = ranks_.text_of_first(describe_inputs());
    const double node_bytes = ranks_.sum_on_node(host_bytes());
    ranks_.together([&] {
      if (describe_inputs() != first_inputs) {
        throw Failure(concat("the files are not those of rank 0: ", describe_inputs()));
      }
      // Before Kokkos, whose start can take seconds on a GPU.
      require_memory("host", node_bytes, available_host_memory());
    });

    const Placement placement = ranks_.placement();
    const double ranks_on_node = ranks_.sum_on_node(1);
    ranks_.together([&] {
      if (has_work()) compute(placement, ranks_on_node);
    });
    gather();
    int status = exit_success;
    ranks_.together([&] {
      if (ranks_.is_first()) status = write_and_report();
    });
    return status;
  }

 private:
  [[nodiscard]] Job& own_job() { return share_ ? *share_ : whole_; }
  [[nodiscard]] bool has_work() {
    return ranks_.is_first() || (share_ && bytes_of(share_->results()) > 0);
  }

  void plan(const std::string& first_command) {
    if (options_.command_line != first_command) {
      throw Failure(
          "its arguments are not those of rank 0. If each rank has a job of its own, pass "
          "--no-mpi");
    }
    const Operation& operation = find_operation(options_.operation);
    check_usage(operation, options_.inputs.size(), options_.flags, options_.subscripts.has_value());
    backend_ = find_backend(options_.backend);
    open_inputs();
    whole_ = plan_job(operation, options_.flags, options_.subscripts.value_or(""), files_);
    if (ranks_.is_first()) check_destination(options_.directory, operation);

    const std::optional<int> dimension =
        ranks_.count() > 1 ? dimension_to_share(whole_) : std::nullopt;
    if (!dimension) return;
    shared_dimension_ = *dimension;
    share_ = take_share(whole_, shared_dimension_, ranks_, files_);
  }

  void open_inputs() {
    for (const std::string& path : options_.inputs) {
      const auto surplus = static_cast<double>(files_.emplace_back(path).surplus_bytes());
      if (surplus == 0 || !ranks_.is_first()) continue;
      std::cerr << "shoal: " << path << ": ignoring " << format_bytes(surplus)
                << " after the first array.\n";
    }
  }

  [[nodiscard]] std::string describe_inputs() const {
    return concat(describe_shapes(files_), ", in ", traits_of(whole_.scalar).numpy_name);
  }

  [[nodiscard]] double host_bytes() {
    if (!has_work()) return 0;
    const double gathered = share_ && ranks_.is_first() ? bytes_of(whole_.results()) : 0;
    return bytes_of(own_job().operands) + residual_scratch_bytes(own_job()) + gathered;
  }

  void require_memory(std::string_view kind, double needed, double available) const {
    if (needed <= available) return;
    throw Failure(concat("the batch is too large for ", kind, " memory: ", describe_shapes(files_),
                         ". With the results that takes ", format_bytes(needed), ", and ",
                         format_bytes(available), " is available. Split the batch"));
  }

  void compute(const Placement& placement, double ranks_on_node) {
    Job& job = own_job();
    const Runtime runtime(placement);
    ProgressBar bar("Streaming");
    std::optional<StreamOptions> streaming;
    if (const double budget = device_budget(runtime, ranks_on_node);
        bytes_of(job.operands) > budget) {
      if (job.operation->takes_subscripts) require_memory("device", bytes_of(job.operands), budget);
      streaming = {.device_bytes = static_cast<std::size_t>(budget), .batch_rank = max_batch_rank};
      if (ranks_.is_first())
        streaming->progress = [&](Index done, Index total) { bar.show(done, total); };
    }

    allocate(job.operands);
    if (share_ && ranks_.is_first()) allocate(whole_.results());
    for (std::size_t i = 0; i < files_.size(); ++i) {
      files_[i].read_into(job.operands[i].data.as<std::byte>(), job.scalar);
    }
    try {
      call_ = call_library(job, backend_, streaming);
    } catch (const InvalidArgument& cause) {
      if (!streaming) throw;
      throw Failure(
          concat("the batch cannot be streamed: ", describe_shapes(files_), ". ", cause.what()));
    }
    if (!job.operation->takes_subscripts) residual_ = sample_residual(job);
  }

  [[nodiscard]] double device_budget(const Runtime& runtime, double ranks_on_node) const {
    const double budget =
        options_.device_bytes ? static_cast<double>(*options_.device_bytes) : INFINITY;
    const std::optional<double> free =
        backend_.host_only ? std::nullopt : runtime.free_device_memory();
    if (!free) return budget;
    // The rest is for the workspace, and for the kernels themselves.
    constexpr double usable = 0.8;
    const double sharers = std::ceil(ranks_on_node / detail::count_devices());
    return std::min(budget, usable * *free / sharers);
  }

  void allocate(std::span<Operand> operands) const {
    try {
      for (Operand& operand : operands) {
        operand.data = Buffer(static_cast<std::size_t>(operand.bytes_needed()));
      }
    } catch (const std::bad_alloc&) {
      throw Failure(concat("the batch is too large for host memory: ", describe_shapes(files_)));
    }
  }

  void gather() {
    for (std::size_t i = 0; share_ && i < whole_.results().size(); ++i) {
      ranks_.gather(share_->results()[i].array(), whole_.results()[i].array(), shared_dimension_);
    }
    call_.seconds = std::ranges::max(ranks_.collect(call_.seconds));
    residuals_ = ranks_.collect(residual_);
  }

  [[nodiscard]] int write_and_report() {
    const Operation& operation = *whole_.operation;
    const std::string residual = operation.takes_subscripts ? describe_einsum_residual(whole_)
                                                            : describe_residual(residuals_);
    const std::optional<std::string> flagged = describe_flagged(whole_);
    const std::vector<std::filesystem::path> written = write_results(options_.directory, whole_);

    const std::string subject =
        operation.takes_subscripts
            ? concat("'", whole_.subscripts, "'")
            : concat("on ", format_count(whole_.matrix_count(), "matrix", "matrices"));
    print_row("Operation",
              concat(operation.name, " ", subject, " in ", traits_of(whole_.scalar).numpy_name));
    if (ranks_.count() > 1) print_row("Ranks", describe_ranks());
    print_row("Backend",
              concat(to_string(call_.kernel.backend), " (on Kokkos::", call_.space, ")"));
    print_row("Kernel", call_.kernel.name);
    if (call_.chunks > 0) print_row("Streamed", format_count(call_.chunks, "chunk", "chunks"));
    print_row("Time", format_seconds(call_.seconds));
    print_row("Worst residual", residual);
    for (std::size_t i = 0; i < written.size(); ++i) {
      print_row("Wrote", concat(written[i].string(), " ", format_tuple(whole_.results()[i].shape)));
    }
    if (!flagged) return exit_success;
    std::cerr << "shoal: " << *flagged << ".\n";
    return exit_flagged;
  }

  [[nodiscard]] std::string describe_ranks() const {
    if (!share_) return concat("1 of ", ranks_.count(), ", since this job cannot be divided");
    return concat(ranks_.count(), ", along dimension ",
                  shared_dimension_ + whole_.batch.size() - max_batch_rank);
  }

  const RunOptions& options_;
  const Ranks& ranks_;
  BackendChoice backend_;
  std::vector<npy::Reader> files_;
  Job whole_;
  /// Nothing if the first rank does it all.
  std::optional<Job> share_;
  int shared_dimension_ = 0;
  CallReport call_;
  ResidualSample residual_;
  std::vector<ResidualSample> residuals_;
};

}  // namespace

int run(const RunOptions& options) {
  return Ranks::run(options.without_mpi,
                    [&](const Ranks& ranks) { return Run(options, ranks).perform(); });
}

}  // namespace shoal::command
