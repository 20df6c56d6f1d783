// The shapes of an operation's operands, in the notation of NumPy's generalised ufuncs.
#pragma once

#include <array>
#include <string_view>

#include <shoal/core/error.hpp>

namespace shoal {

/// As in `Signature("eigh", "(n,n) -> real(n), (n,n), int()")`. Each operand lists its dimensions
/// after the batch, at most two:
///
///   n    a name, which stands for the same extent wherever it appears
///   k?   the same, but left out where the right-hand side holds vectors
///   3    that extent
///   min  the smaller extent of the first input
///
/// A result has the first input's scalar type, unless marked `real`, `int` or `wide` (which is
/// float for 16 bits). A text that breaks these rules does not compile.
class Signature {
 public:
  static constexpr int max_operands = 10;

  enum class Entries { scalar, real, integer, wide };

  struct Axis {
    enum class Source { input, number, minimum };

    std::string_view name;
    Source source = Source::input;
    /// Where the name first appears.
    int operand = 0;
    int place = 0;
    Index number = 0;
  };

  struct Operand {
    Entries entries = Entries::scalar;
    int rank = 0;
    bool last_is_optional = false;
    std::array<Axis, 2> axes{};
  };

  constexpr Signature(std::string_view operation_name, std::string_view shapes)
      : name(operation_name), text(shapes), rest_(shapes) {
    read_operands();
    input_count = operand_count;
    require(take("->"), "a signature needs '->' after its inputs");
    read_operands();
    require(rest_.empty(), "a signature's results must be separated by commas");
  }

  std::string_view name;
  std::string_view text;
  std::array<Operand, max_operands> operands{};
  int input_count = 0;  ///< The inputs come first.
  int operand_count = 0;

 private:
  static constexpr void require(bool holds, const char* rule) {
    if (!holds) throw InvalidArgument(rule);
  }

  constexpr bool take(std::string_view token) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  constexpr void read_operands() {
    do {
      require(operand_count < max_operands, "a signature may have at most ten operands");
      read_operand(operands[operand_count]);
      ++operand_count;
    } while (take(","));
  }

  constexpr void read_operand(Operand& operand) {
    if (take("real")) {
      operand.entries = Entries::real;
    } else if (take("int")) {
      operand.entries = Entries::integer;
    } else if (take("wide")) {
      operand.entries = Entries::wide;
    }
    require(take("("), "each operand of a signature must be in parentheses");
    if (take(")")) return;
    do {
      require(operand.rank < 2, "an operand has at most two dimensions after the batch");
      operand.axes[operand.rank] = read_axis(operand.rank);
      ++operand.rank;
      operand.last_is_optional = take("?");
    } while (!operand.last_is_optional && take(","));
    require(take(")"), "each operand of a signature must be in parentheses");
  }

  constexpr Axis read_axis(int place) {
    take("");
    Axis axis{rest_.substr(0, rest_.find_first_of(",)? "))};
    require(!axis.name.empty(), "a dimension needs a name or a number");
    rest_.remove_prefix(axis.name.size());
    if (axis.name == "min") {
      require(operand_count > 0, "the first input of a signature cannot refer to itself");
      axis.source = Axis::Source::minimum;
    } else if (axis.name.find_first_not_of("0123456789") == std::string_view::npos) {
      axis.source = Axis::Source::number;
      for (const char digit : axis.name) axis.number = 10 * axis.number + (digit - '0');
    } else if (!find_first_use(axis)) {
      require(input_count == 0, "a result of a signature has a dimension that no input has");
      axis.operand = operand_count;
      axis.place = place;
    }
    return axis;
  }

  constexpr bool find_first_use(Axis& axis) const {
    for (int o = 0; o <= operand_count; ++o) {
      for (int place = 0; place < operands[o].rank; ++place) {
        if (operands[o].axes[place].name != axis.name) continue;
        axis = operands[o].axes[place];
        return true;
      }
    }
    return false;
  }

  std::string_view rest_;
};

}  // namespace shoal
