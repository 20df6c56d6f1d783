#include "c/options.hpp"

#include <algorithm>
#include <array>
#include <complex>
#include <cstring>
#include <string>

#include <shoal/config.hpp>

#include "c/status.hpp"

namespace shoal::detail::c {
namespace {

constexpr shoal_options defaults = SHOAL_OPTIONS_INIT;

/// Where a struct may end. A new field is appended here too, and its default must be all zero bits.
constexpr std::array known_sizes{
    offsetof(shoal_options, stream),        offsetof(shoal_options, alpha),
    offsetof(shoal_options, beta),          offsetof(shoal_options, rtol),
    offsetof(shoal_options, atol),          offsetof(shoal_options, memory),
    offsetof(shoal_options, op_a),          offsetof(shoal_options, op_b),
    offsetof(shoal_options, triangle),      offsetof(shoal_options, side),
    offsetof(shoal_options, unit_diagonal), offsetof(shoal_options, hermitian),
    offsetof(shoal_options, pivot_base),    sizeof(shoal_options)};
static_assert(offsetof(shoal_options, pivot_base) + sizeof(int32_t) == sizeof(shoal_options),
              "a later field would fall into padding that today's callers leave undefined");

/// More than any release will need, so a larger size was never set.
constexpr std::size_t max_options_size = 1024;

[[noreturn]] void fail_on_option(const char* label, const char* name, const std::string& cause) {
  throw InvalidArgument(std::string(label) + ": the option " + name + " " + cause + ".");
}

/// Fields that the caller's struct lacks get their defaults.
shoal_options in_this_release(const char* label, const shoal_options* given) {
  if (given == nullptr) return defaults;
  // Only as bytes, since the object may be shorter than the type.
  const auto* const bytes = reinterpret_cast<const unsigned char*>(given);
  std::size_t size = 0;
  std::memcpy(&size, bytes, sizeof size);

  const bool is_later = sizeof defaults < size && size <= max_options_size;
  if (!is_later && std::ranges::find(known_sizes, size) == known_sizes.end()) {
    fail_on_option(label, "size",
                   "is " + std::to_string(size) +
                       ", which no shoal_options has. Start from SHOAL_OPTIONS_INIT");
  }
  if (is_later && std::any_of(bytes + sizeof defaults, bytes + size,
                              [](unsigned char byte) { return byte != 0; })) {
    throw Unsupported(std::string(label) + ": an option of a later release than Shoal " +
                      SHOAL_VERSION + " is set.");
  }
  shoal_options options = defaults;
  std::memcpy(&options, bytes, std::min(size, sizeof options));
  return options;
}

class OptionReader {
 public:
  OptionReader(const char* label, std::initializer_list<Option> taken)
      : label_(label), taken_(taken) {}

  template <class Value>
  Value number(Option option, const char* name, Value value, Value usual) const {
    if (value != usual && std::ranges::find(taken_, option) == taken_.end()) {
      fail_on_option(label_, name, "does not apply to this operation");
    }
    return value;
  }

  /// The constants of each choice count from 0, which is its default.
  template <class Value>
  Value choice(Option option, const char* name, int code,
               std::initializer_list<Value> values) const {
    const int count = static_cast<int>(values.size());
    if (number(option, name, code, 0) < 0 || code >= count) {
      fail_on_option(
          label_, name,
          "is " + std::to_string(code) + ", but must be from 0 to " + std::to_string(count - 1));
    }
    return values.begin()[code];
  }

 private:
  const char* label_;
  std::initializer_list<Option> taken_;
};

Coefficient coefficient_of(const double (&parts)[2]) {
  return std::complex<double>(parts[0], parts[1]);
}

}  // namespace

Options read_options(const char* label, const shoal_options* given,
                     std::initializer_list<Option> taken) {
  const shoal_options options = in_this_release(label, given);
  const bool on_device = options.memory == SHOAL_MEMORY_DEVICE;
  if (!on_device && options.memory != SHOAL_MEMORY_HOST) {
    fail_on_option(label, "memory", "must be SHOAL_MEMORY_HOST or SHOAL_MEMORY_DEVICE");
  }
  if (!on_device && options.stream != nullptr) {
    fail_on_option(label, "stream", "needs the option memory to be SHOAL_MEMORY_DEVICE");
  }

  const OptionReader read(label, taken);
  const std::initializer_list<Op> ops{Op::plain, Op::transpose, Op::adjoint};
  const double rtol = read.number(Option::rtol, "rtol", options.rtol, defaults.rtol);
  return {
      .on_device = on_device,
      .stream = options.stream,
      .alpha = read.number<Coefficient>(Option::alpha, "alpha", coefficient_of(options.alpha), 1),
      .beta = read.number<Coefficient>(Option::beta, "beta", coefficient_of(options.beta), 0),
      .rtol = rtol == SHOAL_DEFAULT_RTOL ? default_rtol : rtol,
      .atol = read.number(Option::atol, "atol", options.atol, defaults.atol),
      .op_a = read.choice(Option::op_a, "op_a", options.op_a, ops),
      .op_b = read.choice(Option::op_b, "op_b", options.op_b, ops),
      .triangle = read.choice(Option::triangle, "triangle", options.triangle,
                              {Triangle::lower, Triangle::upper}),
      .side = read.choice(Option::side, "side", options.side, {Side::left, Side::right}),
      .unit_diagonal =
          read.choice(Option::unit_diagonal, "unit_diagonal", options.unit_diagonal, {false, true}),
      .hermitian = read.choice(Option::hermitian, "hermitian", options.hermitian, {false, true}),
      .pivot_base = read.choice(Option::pivot_base, "pivot_base", options.pivot_base, {0, 1})};
}

}  // namespace shoal::detail::c
