#include "command/output.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "command/failure.hpp"
#include "command/file.hpp"
#include "command/npy/header.hpp"
#include "command/text.hpp"

namespace shoal::command {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view cause) {
  throw Failure(concat(path.string(), ": ", cause));
}

std::string file_name(const Parameter& parameter) { return concat(parameter.name, ".npy"); }

/// Whether the name is taken, if only by a dangling link.
bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

/// The directory and those of its parents that do not exist yet, outermost first.
std::vector<fs::path> missing_directories(const fs::path& directory) {
  std::vector<fs::path> missing;
  for (fs::path path = directory; path.has_relative_path() && !is_taken(path);
       path = path.parent_path()) {
    missing.insert(missing.begin(), path);
  }
  return missing;
}

bool write_bytes(const File& file, std::string_view bytes) {
  return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
}

fs::path directory_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

/// Behind a link it is the file that gets replaced, and the link stays.
fs::path past_links(const fs::path& file) {
  std::error_code ignored;
  return fs::is_symlink(file, ignored) && fs::exists(file, ignored) ? fs::canonical(file) : file;
}

void check_directory(const fs::path& directory, std::string_view flag) {
  const std::vector<fs::path> missing = missing_directories(directory);
  const fs::path existing = missing.empty() ? directory : directory_of(missing.front());
  std::error_code ignored;
  if (!fs::is_directory(existing, ignored)) {
    fail(existing, concat("it is not a directory, so ", flag, " cannot put results in it"));
  }
  if (access(existing.c_str(), W_OK | X_OK) != 0) {
    fail(existing, "cannot write there: " + last_system_error());
  }
}

/// Results are written to a hidden folder beside their destination, and renamed only once all are
/// complete. Unless `commit` succeeds, the destructor undoes every step.
class Transaction {
 public:
  explicit Transaction(fs::path directory) : directory_(std::move(directory)) {}
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  ~Transaction() {
    std::error_code ignored;
    // If an earlier result cannot be put back, the hidden folder holds its only copy.
    const bool settled = committed_ || restore_earlier_results();
    if (settled && !staging_.empty()) fs::remove_all(staging_, ignored);
    if (committed_) return;
    for (const fs::path& path : created_) fs::remove(path, ignored);
  }

  void begin() {
    std::signal(SIGXFSZ, SIG_IGN);  // Past `ulimit -f`, a write should fail rather than kill.
    for (const fs::path& path : missing_directories(directory_)) {
      std::error_code error;
      if (fs::create_directory(path, error)) created_.insert(created_.begin(), path);
      if (error) fail(path, "cannot create the directory: " + error.message());
    }
    std::string name = (directory_ / ".shoal-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr)
      fail(directory_, "cannot write there: " + last_system_error());
    staging_ = name;
  }

  void stage(const std::string& name, std::string_view preamble, std::string_view data) {
    const File file(std::fopen((staging_ / name).c_str(), "wb"));
    // A full disk may show only when the data is flushed, or even only when it is synced.
    const bool written = file && write_bytes(file, preamble) && write_bytes(file, data) &&
                         std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
    if (!written) fail(directory_ / name, "cannot write it: " + last_system_error());
    entries_.push_back({directory_ / name, staging_ / name, staging_ / (name + ".earlier")});
  }

  void commit() {
    for (Entry& entry : entries_) {
      std::error_code error;
      if (is_taken(entry.target)) {
        // A link keeps the name in place until it is replaced, but not every file system has them.
        fs::create_hard_link(entry.target, entry.backup, error);
        if (error && !fs::is_directory(entry.target)) fs::rename(entry.target, entry.backup, error);
        entry.backed_up = !error;
      }
      if (!error) fs::rename(entry.staged, entry.target, error);
      if (error) fail(entry.target, "cannot replace it: " + error.message());
      entry.in_place = true;
    }
    committed_ = true;
  }

 private:
  struct Entry {
    fs::path target;
    fs::path staged;
    fs::path backup;
    bool backed_up = false;
    bool in_place = false;
  };

  [[nodiscard]] bool restore_earlier_results() const noexcept {
    bool restored = true;
    for (const Entry& entry : entries_) {
      std::error_code error;
      if (entry.backed_up) {
        fs::rename(entry.backup, entry.target, error);
      } else if (entry.in_place) {
        fs::remove(entry.target, error);
      }
      restored = restored && !error;
    }
    return restored;
  }

  fs::path directory_;
  fs::path staging_;
  std::vector<fs::path> created_;
  std::vector<Entry> entries_;
  bool committed_ = false;
};

}  // namespace

void check_destination(const fs::path& directory, const Operation& operation) {
  if (directory.empty()) throw Failure("--out needs the name of a directory");
  check_directory(directory, "--out");
  std::error_code ignored;
  for (const Parameter& parameter : operation.results()) {
    const fs::path path = directory / file_name(parameter);
    if (fs::is_directory(path, ignored)) fail(path, "it is a directory, where a result must go");
  }
}

std::vector<fs::path> write_results(const fs::path& directory, const Job& job) {
  Transaction transaction(directory);
  transaction.begin();
  std::vector<fs::path> written;
  std::size_t place = job.input_count();
  for (const Parameter& result : job.operation->results()) {
    const std::string name = file_name(result);
    const Operand& operand = job.operands[place++];
    transaction.stage(name, npy::format_preamble(operand.scalar, operand.shape),
                      {operand.data.as<char>(), operand.data.bytes()});
    written.push_back(directory / name);
  }
  transaction.commit();
  return written;
}

void check_destination(const fs::path& file, std::string_view flag) {
  if (!file.has_filename()) throw Failure(concat(flag, " needs the name of a file"));
  std::error_code ignored;
  if (fs::exists(file, ignored) && !fs::is_regular_file(file, ignored)) {
    fail(file, concat("it is not a regular file, so ", flag, " cannot replace it"));
  }
  check_directory(directory_of(past_links(file)), flag);
}

void write_file(const fs::path& file, std::string_view text) {
  const fs::path target = past_links(file);
  Transaction transaction(directory_of(target));
  transaction.begin();
  transaction.stage(target.filename().string(), {}, text);
  transaction.commit();
}

}  // namespace shoal::command
