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
  [[nodiscard]] const Header& header() const { return header_; }

  /// What follows the array, as when np.save is called twice on one open file.
  [[nodiscard]] std::uintmax_t surplus_bytes() const { return surplus_bytes_; }

  /// Reads all entries, in the file's order, as `scalar`. It can be called once.
  void read_into(std::byte* target, Scalar scalar);

 private:
  void open();
  void read_magic();
  void read_header();
  void check_data_size();
  void read_data(std::byte* target, Scalar scalar);
  std::string read_header_bytes(std::size_t count);
  void read_bytes(void* target, std::size_t count);

  std::string path_;
  File file_;
  std::uintmax_t unread_bytes_ = 0;
  std::uintmax_t surplus_bytes_ = 0;
  Header header_;
};

}  // namespace shoal::command::npy
