#include "command/npy/reader.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "command/failure.hpp"
#include "command/text.hpp"

namespace shoal::command::npy {
namespace {

/// Far more than any array of numbers needs, and little enough to read on trust.
constexpr std::size_t max_header_bytes = std::size_t{1} << 20;

/// Entries are converted in pieces, so that no second copy of the array is needed.
constexpr std::size_t entries_per_piece = std::size_t{1} << 14;

std::string_view why_not_npy(std::string_view start) {
  if (start.starts_with("PK")) {
    return "it is a zip archive such as .npz, not a .npy file. Unzip it, or save each array with "
           "np.save";
  }
  if (start.starts_with("\x1f\x8b")) return "it is compressed with gzip. Decompress it first";
  return "it is not a NumPy .npy file. Write it with np.save";
}

}  // namespace

Reader::Reader(std::string path) : path_(std::move(path)) {
  try {
    open();
    read_magic();
    read_header();
    check_data_size();
    whole_shape_ = header_.shape;
    run_length_ = static_cast<std::size_t>(count_entries(whole_shape_));
  } catch (const Failure& cause) {
    throw Failure(concat(path_, ": ", cause.what()));
  }
}

void Reader::narrow(std::size_t dimension, Index first, Index count) {
  const auto narrowed = whole_shape_.begin() + static_cast<std::ptrdiff_t>(dimension);
  const auto before = static_cast<std::size_t>(count_entries({whole_shape_.begin(), narrowed}));
  const auto after = static_cast<std::size_t>(count_entries({narrowed + 1, whole_shape_.end()}));
  const std::size_t member = header_.fortran_order ? before : after;
  run_length_ = count * member;
  runs_ = run_length_ == 0 ? 0 : (header_.fortran_order ? after : before);
  gap_before_ = first * member;
  gap_after_ = (*narrowed - first - count) * member;
  header_.shape[dimension] = count;
}

void Reader::read_into(std::byte* target, Scalar scalar) {
  try {
    read_data(target, scalar);
  } catch (const Failure& cause) {
    throw Failure(concat(path_, ": ", cause.what()));
  }
}

void Reader::open() {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path_, error);
  if (error) throw Failure("cannot open it: " + error.message());
  if (is_directory(status)) throw Failure("it is a directory, not a .npy file");
  // A pipe has no size to check its header against, and opening one can wait for ever.
  if (!is_regular_file(status)) throw Failure("it is a pipe or a device, not a regular file");

  file_.reset(std::fopen(path_.c_str(), "rb"));
  if (!file_) throw Failure("cannot open it: " + last_system_error());
  unread_bytes_ = std::filesystem::file_size(path_);
  if (unread_bytes_ == 0) throw Failure("it is empty");
}

void Reader::read_magic() {
  // A file that ends within the magic string is cut off, which the next read finds.
  const std::string start =
      read_header_bytes(std::min<std::uintmax_t>(magic.size(), unread_bytes_));
  if (!magic.starts_with(start)) throw Failure(std::string(why_not_npy(start)));
}

void Reader::read_header() {
  const std::string version = read_header_bytes(2);
  const int major_version = static_cast<unsigned char>(version[0]);
  const int minor_version = static_cast<unsigned char>(version[1]);
  if (major_version < 1 || major_version > 3 || minor_version != 0) {
    throw Failure(concat("it has .npy format version ", major_version, ".", minor_version,
                         ", and only 1.0, 2.0 and 3.0 are known"));
  }
  std::size_t length = 0;
  int shift = 0;
  for (const char byte : read_header_bytes(major_version == 1 ? 2 : 4)) {
    length |= std::size_t{static_cast<unsigned char>(byte)} << shift;
    shift += 8;
  }
  header_ = parse_header(read_header_bytes(length));
}

void Reader::check_data_size() {
  const double claimed = count_entries(header_.shape) * static_cast<double>(header_.dtype.size());
  const auto held = static_cast<double>(unread_bytes_);
  if (claimed > held) {
    throw Failure(concat("it is cut off, or its header is wrong: shape ",
                         format_tuple(header_.shape), " needs ", format_bytes(claimed),
                         " of data, and ", format_bytes(claimed - held), " of that is missing"));
  }
  if (!is_addressable(header_.shape)) {
    throw Failure(concat("its shape ", format_tuple(header_.shape), " is too large to address"));
  }
  surplus_bytes_ = unread_bytes_ - static_cast<std::uintmax_t>(claimed);
}

void Reader::read_data(std::byte* target, Scalar scalar) {
  for (std::size_t run = 0; run < runs_; ++run) {
    skip_entries(gap_before_ + (run == 0 ? 0 : gap_after_));
    read_entries(target + run * run_length_ * traits_of(scalar).size, scalar, run_length_);
  }
}

void Reader::skip_entries(std::size_t count) {
  const std::size_t bytes = count * header_.dtype.size();
  if (bytes > 0 && fseeko(file_.get(), static_cast<off_t>(bytes), SEEK_CUR) != 0) {
    throw Failure("cannot read it: " + last_system_error());
  }
  unread_bytes_ -= bytes;
}

void Reader::read_entries(std::byte* target, Scalar scalar, std::size_t count) {
  std::vector<std::byte> piece;
  for (std::size_t done = 0; done < count; done += entries_per_piece) {
    piece.resize(std::min(entries_per_piece, count - done) * header_.dtype.size());
    read_bytes(piece.data(), piece.size());
    convert(header_.dtype, piece, scalar, target + done * traits_of(scalar).size);
  }
}

std::string Reader::read_header_bytes(std::size_t count) {
  if (count > unread_bytes_) throw Failure("it is cut off within its header");
  if (count > max_header_bytes) throw Failure("its header is too long for an array of numbers");
  std::string bytes(count, '\0');
  read_bytes(bytes.data(), count);
  return bytes;
}

void Reader::read_bytes(void* target, std::size_t count) {
  if (std::fread(target, 1, count, file_.get()) != count) {
    throw Failure(std::ferror(file_.get()) != 0 ? "cannot read it: " + last_system_error()
                                                : "it was cut off while it was being read");
  }
  unread_bytes_ -= count;
}

}  // namespace shoal::command::npy
