#include "command/npy/header.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstddef>
#include <optional>

#include "command/failure.hpp"
#include "command/text.hpp"

namespace shoal::command::npy {
namespace {

[[noreturn]] void fail(std::string_view cause) {
  throw Failure(concat("its header is damaged: ", cause));
}

/// Reads the few kinds of Python literal that a header can hold.
class LiteralReader {
 public:
  explicit LiteralReader(std::string_view text) : rest_(text) {}

  bool at_end() {
    skip_spaces();
    return rest_.empty();
  }

  bool accept(std::string_view token) {
    skip_spaces();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  /// Reads `open item, item close`, where the last comma is optional.
  template <class ReadItem>
  void sequence(std::string_view open, std::string_view close, const ReadItem& read_item) {
    expect(open);
    while (!accept(close)) {
      read_item();
      if (!accept(",")) return expect(close);
    }
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail(concat("a '", token, "' is missing"));
  }

  /// Only short and printable strings pass, so a message can quote them.
  std::string_view string() {
    constexpr std::size_t longest = 32;
    const char quote = accept("'") ? '\'' : accept("\"") ? '"' : '\0';
    const std::size_t length = rest_.find(quote);
    if (quote == '\0' || length > longest) fail("a quoted name is missing");
    const std::string_view found = rest_.substr(0, length);
    if (std::ranges::any_of(found, [](char c) { return c < ' ' || c > '~'; })) {
      fail("a name is not plain text");
    }
    rest_.remove_prefix(length + 1);
    return found;
  }

  bool boolean() {
    if (accept("True")) return true;
    if (!accept("False")) fail("fortran_order is neither True nor False");
    return false;
  }

  Shape shape() {
    Shape found;
    sequence("(", ")", [&] {
      constexpr std::size_t numpy_max_rank = 64;
      if (found.size() == numpy_max_rank) fail("its shape has more dimensions than NumPy allows");
      found.push_back(extent());
    });
    return found;
  }

 private:
  void skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  Index extent() {
    skip_spaces();
    Index found = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), found);
    if (error == std::errc::result_out_of_range) fail("an extent is too large");
    if (error != std::errc() || found < 0) fail("an extent is not a whole number of 0 or more");
    rest_.remove_prefix(end - rest_.data());
    accept("L");  // Python 2 marked its long integers.
    return found;
  }

  std::string_view rest_;
};

}  // namespace

Header parse_header(std::string_view text) {
  std::optional<Dtype> dtype;
  std::optional<bool> fortran_order;
  std::optional<Shape> shape;

  LiteralReader reader(text);
  reader.sequence("{", "}", [&] {
    const std::string_view key = reader.string();
    reader.expect(":");
    if (key == "descr") {
      if (reader.accept("[")) throw Failure("it holds structured records, not numbers");
      dtype = parse_dtype(reader.string());
    } else if (key == "fortran_order") {
      fortran_order = reader.boolean();
    } else if (key == "shape") {
      shape = reader.shape();
    } else {
      fail(concat("it has the unknown key '", key, "'"));
    }
  });
  if (!dtype || !fortran_order || !shape) fail("it lacks descr, fortran_order or shape");
  // If the newline has moved, as after a transfer in text mode, then so has the data.
  if (!reader.at_end() || !text.ends_with('\n')) fail("it does not end where its length says");
  return {*dtype, *fortran_order, *shape};
}

std::string format_preamble(Scalar scalar, const Shape& shape) {
  const char order = std::endian::native == std::endian::little ? '<' : '>';
  std::string text = concat("{'descr': '", order, traits_of(scalar).numpy_code,
                            "', 'fortran_order': False, 'shape': ", format_tuple(shape), ", }");
  // NumPy pads the header, so that the data can be mapped at an aligned address.
  constexpr std::size_t alignment = 64;
  constexpr std::size_t before_text = magic.size() + 4;
  text.append(alignment - 1 - (before_text + text.size()) % alignment, ' ');
  text += '\n';
  return concat(magic, '\1', '\0', static_cast<char>(text.size() % 256),
                static_cast<char>(text.size() / 256), text);
}

}  // namespace shoal::command::npy
