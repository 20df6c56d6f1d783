#include "command/compare/saved_run.hpp"

#include <filesystem>
#include <stdexcept>

#include "command/failure.hpp"
#include "command/file.hpp"
#include "command/text.hpp"
#include "results/json.hpp"

namespace shoal::command {
namespace {

namespace fs = std::filesystem;

std::string read_text(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw Failure("cannot open it: " + error.message());
  if (!is_regular_file(status)) throw Failure("it is not a regular file");
  const std::uintmax_t size = fs::file_size(path);
  if (size > bench::max_saved_run_bytes) {
    throw Failure(concat("a saved run has at most ", format_bytes(bench::max_saved_run_bytes)));
  }
  std::string text(size, '\0');
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file || std::fread(text.data(), 1, size, file.get()) != size) {
    throw Failure("cannot read it: " + last_system_error());
  }
  return text;
}

}  // namespace

bench::Run load_run(const std::string& path) try {
  return bench::parse_run(read_text(path));
} catch (const std::exception& cause) {
  throw Failure(concat(path, ": ", cause.what()));
}

void require_distinct(const std::string& output, const std::string& other) {
  if (fs::weakly_canonical(fs::absolute(output)) == fs::weakly_canonical(fs::absolute(other))) {
    throw Failure(concat(output, ": it is named twice, and one use would overwrite the other"));
  }
}

}  // namespace shoal::command
