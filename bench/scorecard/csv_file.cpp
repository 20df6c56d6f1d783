#include "scorecard/csv_file.hpp"

#include <cerrno>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "harness/operation.hpp"

namespace shoal::bench::scorecard {

namespace fs = std::filesystem;

CsvFile::CsvFile(const fs::path& path, const char* header) : path_(path) {
  if (path.empty()) throw std::invalid_argument("the scorecard needs a name for its CSV file");
  if (fs::exists(path)) {
    if (!fs::is_regular_file(path)) {
      throw std::invalid_argument("cannot write " + path.string() + ": it is not a regular file");
    }
    if (fs::is_symlink(path)) path_ = fs::canonical(path);  // Replace the file, not the link.
  }
  partial_path_ = path_.string() + ".partial";
  file_.open(partial_path_);
  append_row(header);
}

void CsvFile::append(const CellResult& result) {
  const Cell& cell = result.cell;
  for (const std::vector<Timing>* timings : {&result.ours, &result.peers}) {
    for (const Timing& timing : *timings) {
      std::ostringstream row;
      row << operation(cell.op).name << ',' << to_string(cell.type) << ',' << cell.n << ','
          << timing.layout << ',' << timing.impl << ',' << timing.ns_per_matrix;
      append_row(row.str());
    }
  }
}

void CsvFile::finish(bool passed, std::ostream& out) {
  file_.close();
  if (passed) {
    fs::rename(partial_path_, path_);
    out << "\nWrote " << path_.string() << ".\n";
  } else {
    out << "\nShoal FAILED a check, so " << path_.string() << " was not written. What passed is in "
        << partial_path_.string() << ".\n";
  }
}

void CsvFile::append_row(const std::string& row) {
  if (file_ << row << '\n' << std::flush) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + path_.string());
}

}  // namespace shoal::bench::scorecard
