#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "command/file.hpp"
#include "command/npy/header.hpp"

namespace shoal::command::npy {

/// An open .npy file. Every Failure that it throws names the file and the cause.
class Reader {
 public:
  /// Reads the header, and makes sure that the file holds all the data that it claims.
  explicit Reader(std::string path);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Its shape is that of the part to be read.
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const Shape& whole_shape() const { return whole_shape_; }

  /// What follows the array, as when np.save is called twice on one open file.
  [[nodiscard]] std::uintmax_t surplus_bytes() const { return surplus_bytes_; }

  /// Makes it read only these members of one dimension. It can be called once.
  void narrow(std::size_t dimension, Index first, Index count);

  /// Reads the entries, in the file's order, as `scalar`. It can be called once.
  void read_into(std::byte* target, Scalar scalar);

 private:
  void open();
  void read_magic();
  void read_header();
  void check_data_size();
  void read_data(std::byte* target, Scalar scalar);
  void read_entries(std::byte* target, Scalar scalar, std::size_t count);
  void skip_entries(std::size_t count);
  std::string read_header_bytes(std::size_t count);
  void read_bytes(void* target, std::size_t count);

  std::string path_;
  File file_;
  std::uintmax_t unread_bytes_ = 0;
  std::uintmax_t surplus_bytes_ = 0;
  Header header_;
  Shape whole_shape_;
  /// Entries come in runs: so many of them, of this length, with gaps before each and after it.
  std::size_t runs_ = 1;
  std::size_t run_length_ = 0;
  std::size_t gap_before_ = 0;
  std::size_t gap_after_ = 0;
};

}  // namespace shoal::command::npy
