// The shoal command: its arguments, and its exit status.

#include <exception>
#include <iostream>
#include <string>

#include <CLI/CLI.hpp>

#include <shoal/config.hpp>

#include "command/failure.hpp"
#include "command/info.hpp"
#include "command/runtime.hpp"

#if SHOAL_ENABLE_BENCHMARKS
#include "scorecard/scorecard.hpp"
#endif

namespace shoal::command {
namespace {

void add_info(CLI::App& app) {
  app.add_subcommand("info", "Show versions, backends and devices")->callback(print_info);
}

#if SHOAL_ENABLE_BENCHMARKS

void add_scorecard(CLI::App& app, int& status) {
  const auto options = std::make_shared<scorecard::Options>();
  CLI::App* command = app.add_subcommand("scorecard", "Time Shoal against its peers");
  command->add_option("--backend", options->backend, "Where to run (default: auto)")
      ->check(CLI::IsMember({"auto", "openmp", "cuda"}));
  command->add_option("--op", options->ops, "Operations to time (default: all)")->type_name("OP");
  command->add_option("--type", options->types, "Scalar types (default: all)")->type_name("T");
  command->add_option("--size", options->sizes, "Matrix orders (default: all)")->type_name("N");
  command->add_option("--csv", options->csv_path, "The file to write")
      ->type_name("FILE")
      ->required();
  command->callback([options, &status] {
    const Runtime runtime;
    status = scorecard::run(*options);
  });
}

#else

void add_scorecard(CLI::App& app, int& /*status*/) {
  CLI::App* command =
      app.add_subcommand("scorecard", "Time Shoal against its peers (not in this build)");
  command->allow_extras()->set_help_flag();
  command->callback([] {
    throw Failure(
        "this build has no scorecard. Run ./quickstart.sh bench, and then build/bench/bin/shoal "
        "scorecard, or configure with -DSHOAL_ENABLE_BENCHMARKS=ON");
  });
}

#endif

int parse_and_run(int argc, char** argv) {
  CLI::App app("Shoal: one dense operation on many small matrices at once.", "shoal");
  app.set_version_flag("--version", "shoal " SHOAL_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);

  int status = exit_success;
  add_info(app);
  add_scorecard(app, status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw Failure(std::string(error.what()) + ". Try --help");
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return exit_failure;
  }
  return status;
}

}  // namespace
}  // namespace shoal::command

int main(int argc, char** argv) {
  try {
    return shoal::command::parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    // The library's messages come with a prefix and a full stop of their own.
    const std::string_view message = error.what();
    std::cerr << (message.starts_with("shoal:") ? "" : "shoal: ") << message
              << (message.ends_with('.') ? "\n" : ".\n");
    return shoal::command::exit_failure;
  }
}
