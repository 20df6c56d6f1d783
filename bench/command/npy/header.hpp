// The text at the start of a .npy file, which is a Python dictionary.
#pragma once

#include <string>
#include <string_view>

#include "command/npy/dtype.hpp"
#include "command/shape.hpp"

namespace shoal::command::npy {

/// The first bytes of every file. The version, the header's length and the header follow.
inline constexpr std::string_view magic = "\x93NUMPY";

struct Header {
  Dtype dtype;
  bool fortran_order = false;
  Shape shape;
};

/// Throws Failure with the cause, to which the caller adds the file's name.
Header parse_header(std::string_view text);

/// Everything that precedes the data of an array in C order and the host's byte order.
std::string format_preamble(Scalar scalar, const Shape& shape);

}  // namespace shoal::command::npy
