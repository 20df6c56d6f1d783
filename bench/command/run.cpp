#include "command/run.hpp"

#include <cstddef>
#include <iostream>
#include <new>
#include <optional>
#include <span>

#include "command/backend_choice.hpp"
#include "command/calls.hpp"
#include "command/einsum.hpp"
#include "command/failure.hpp"
#include "command/host_memory.hpp"
#include "command/job.hpp"
#include "command/output.hpp"
#include "command/runtime.hpp"
#include "command/text.hpp"
#include "command/verdict.hpp"

namespace shoal::command {
namespace {

const BackendChoice& find_backend(std::string_view name) {
  for (const BackendChoice& backend : named_backends) {
    if (backend.name != name) continue;
    if (backend.built) return backend;
    throw Failure(concat("this build has no ", name, " backend. 'shoal info' lists those it has. ",
                         "To add it, configure with -D", backend.option,
                         "=ON and a Kokkos that has it"));
  }
  return automatic_backend;
}

std::vector<npy::Reader> open_inputs(const std::vector<std::string>& paths) {
  std::vector<npy::Reader> files;
  for (const std::string& path : paths) {
    const auto surplus = static_cast<double>(files.emplace_back(path).surplus_bytes());
    if (surplus == 0) continue;
    std::cerr << "shoal: " << path << ": ignoring " << format_bytes(surplus)
              << " after the first array.\n";
  }
  return files;
}

double operand_bytes(const Job& job) {
  double bytes = 0;
  for (const Operand& operand : job.operands) bytes += operand.bytes_needed();
  return bytes;
}

void require_memory(std::string_view kind, double needed, double available,
                    std::span<const npy::Reader> files) {
  if (needed <= available) return;
  throw Failure(concat("the batch is too large for ", kind, " memory: ", describe_shapes(files),
                       ". With the results that takes ", format_bytes(needed), ", and ",
                       format_bytes(available), " is available. Split the batch"));
}

void load_operands(Job& job, std::span<npy::Reader> files) {
  try {
    for (Operand& operand : job.operands) {
      operand.data = Buffer(static_cast<std::size_t>(operand.bytes_needed()));
    }
  } catch (const std::bad_alloc&) {
    throw Failure(concat("the batch is too large for host memory: ", describe_shapes(files)));
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    files[i].read_into(job.operands[i].data.as<std::byte>(), job.scalar);
  }
}

CallReport compute(Job& job, std::span<npy::Reader> files, const BackendChoice& backend) {
  const double bytes = operand_bytes(job);
  // This comes first because starting Kokkos can take seconds on a GPU.
  require_memory("host", bytes + residual_scratch_bytes(job), available_host_memory(), files);
  const Runtime runtime;
  if (!backend.host_only) {
    const std::optional<double> available = runtime.free_device_memory();
    if (available) require_memory("device", bytes, *available, files);
  }
  load_operands(job, files);
  return call_library(job, backend);
}

std::string format_seconds(double seconds) {
  const bool brief = seconds < 1;
  return concat(std::fixed, std::setprecision(3), brief ? seconds * 1e3 : seconds,
                brief ? " ms" : " s");
}

void print_report(const Job& job, const CallReport& call, const std::string& residual,
                  std::span<const std::filesystem::path> written) {
  const std::string subject =
      job.operation->takes_subscripts
          ? concat("'", job.subscripts, "'")
          : concat("on ", format_count(job.matrix_count(), "matrix", "matrices"));
  print_row("Operation",
            concat(job.operation->name, " ", subject, " in ", traits_of(job.scalar).numpy_name));
  print_row("Backend", concat(to_string(call.kernel.backend), " (on Kokkos::", call.space, ")"));
  print_row("Kernel", call.kernel.name);
  print_row("Time", format_seconds(call.seconds));
  print_row("Worst residual", residual);
  const std::span<const Operand> results = std::span(job.operands).subspan(job.input_count());
  for (std::size_t i = 0; i < written.size(); ++i) {
    print_row("Wrote", concat(written[i].string(), " ", format_tuple(results[i].shape)));
  }
}

}  // namespace

int run(const RunOptions& options) {
  const Operation& operation = find_operation(options.operation);
  check_usage(operation, options.inputs.size(), options.flags, options.subscripts.has_value());
  const BackendChoice& backend = find_backend(options.backend);
  std::vector<npy::Reader> files = open_inputs(options.inputs);
  Job job = plan_job(operation, options.flags, options.subscripts.value_or(""), files);
  check_destination(options.directory, operation);

  const CallReport call = compute(job, files, backend);
  const std::string residual =
      operation.takes_subscripts ? describe_einsum_residual(job) : describe_residual(job);
  const std::optional<std::string> flagged = describe_flagged(job);

  print_report(job, call, residual, write_results(options.directory, job));
  if (!flagged) return exit_success;
  std::cerr << "shoal: " << *flagged << ".\n";
  return exit_flagged;
}

}  // namespace shoal::command
