// Reads the input as a .npy file, whole and in part.
#include <algorithm>
#include <optional>
#include <vector>

#include "command/failure.hpp"
#include "command/npy/reader.hpp"
#include "fuzzer.hpp"

namespace shoal::test {
namespace {

using namespace command;

void read_all(npy::Reader& reader, Scalar scalar) {
  const auto count = static_cast<std::size_t>(count_entries(reader.header().shape));
  std::vector<std::byte> entries(count * traits_of(scalar).size);
  reader.read_into(entries.data(), scalar);
}

void require_round_trip(const npy::Header& header) {
  const std::string written = npy::format_preamble(header.dtype.working_scalar, header.shape);
  const npy::Header again = npy::parse_header(written.substr(written.find('{', 10)));
  require(again.shape == header.shape, "a shape that is written is read back");
}

}  // namespace

void fuzz(std::string_view input) {
  const std::string path = as_file(input);
  std::optional<npy::Reader> whole;
  try {
    whole.emplace(path);
  } catch (const Failure&) {
    return;
  }
  // A file that passed these checks must not fail later.
  const npy::Header header = whole->header();
  read_all(*whole, header.dtype.working_scalar);
  require_round_trip(header);
  for (std::size_t d = 0; d < std::min<std::size_t>(header.shape.size(), 4); ++d) {
    npy::Reader part(path);
    part.narrow(d, header.shape[d] / 3, header.shape[d] / 2);
    read_all(part, Scalar::c128);
  }
}

}  // namespace shoal::test
