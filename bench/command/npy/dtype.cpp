#include "command/npy/dtype.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "command/failure.hpp"
#include "command/text.hpp"

namespace shoal::command::npy {
namespace {

template <class Number>
double load(const std::byte* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof(number));
  return static_cast<double>(number);
}

double load_bool(const std::byte* bytes) { return *bytes == std::byte{0} ? 0 : 1; }

/// IEEE binary16: a sign, five bits of exponent and ten of fraction.
double load_half(const std::byte* bytes) {
  const auto bits = static_cast<int>(load<std::uint16_t>(bytes));
  const int exponent = (bits >> 10) & 0x1f;
  const int fraction = bits & 0x3ff;
  const double sign = (bits & 0x8000) != 0 ? -1 : 1;
  if (exponent == 0) return sign * std::ldexp(fraction, -24);
  if (exponent < 0x1f) return sign * std::ldexp(0x400 + fraction, exponent - 25);
  using Limits = std::numeric_limits<double>;
  return fraction == 0 ? sign * Limits::infinity() : Limits::quiet_NaN();
}

struct KnownType {
  std::string_view code;
  Dtype dtype;
};

constexpr std::array<KnownType, 14> known_types{{
    {"b1", {load_bool, 1, Scalar::f64}},
    {"i1", {load<std::int8_t>, 1, Scalar::f64}},
    {"i2", {load<std::int16_t>, 2, Scalar::f64}},
    {"i4", {load<std::int32_t>, 4, Scalar::f64}},
    {"i8", {load<std::int64_t>, 8, Scalar::f64}},
    {"u1", {load<std::uint8_t>, 1, Scalar::f64}},
    {"u2", {load<std::uint16_t>, 2, Scalar::f64}},
    {"u4", {load<std::uint32_t>, 4, Scalar::f64}},
    {"u8", {load<std::uint64_t>, 8, Scalar::f64}},
    {"f2", {load_half, 2, Scalar::f32}},
    {"f4", {load<float>, 4, Scalar::f32}},
    {"f8", {load<double>, 8, Scalar::f64}},
    {"c8", {load<float>, 4, Scalar::c64}},
    {"c16", {load<double>, 8, Scalar::c128}},
}};

std::string_view why_unusable(std::string_view code) {
  if (code == "f12" || code == "f16" || code == "c24" || code == "c32") {
    return "long doubles, which Shoal does not work in. Convert them to float64 or complex128";
  }
  switch (code.empty() ? ' ' : code.front()) {
    case 'U':
    case 'S':
      return "strings, not numbers";
    case 'O':
      return "Python objects, not numbers";
    case 'M':
    case 'm':
      return "dates or times, not numbers";
    case 'V':
      return "raw bytes, not numbers";
    default:
      return "entries of an unknown type";
  }
}

template <class Real>
void convert_to(const Dtype& dtype, std::span<const std::byte> stored, bool add_imaginary_parts,
                Real* target) {
  if (dtype.load == &load<Real> && !dtype.swapped && !add_imaginary_parts) {
    std::memcpy(target, stored.data(), stored.size());
    return;
  }
  std::array<std::byte, sizeof(double)> reversed{};
  for (std::size_t offset = 0; offset < stored.size(); offset += dtype.number_size) {
    const std::span<const std::byte> number = stored.subspan(offset, dtype.number_size);
    if (dtype.swapped) std::reverse_copy(number.begin(), number.end(), reversed.begin());
    *target++ = static_cast<Real>(dtype.load(dtype.swapped ? reversed.data() : number.data()));
    if (add_imaginary_parts) *target++ = 0;
  }
}

}  // namespace

Dtype parse_dtype(std::string_view descr) {
  const bool states_order = descr.find_first_of("<>|=") == 0;
  const std::string_view code = descr.substr(states_order ? 1 : 0);
  for (const KnownType& known : known_types) {
    if (known.code != code) continue;
    Dtype dtype = known.dtype;
    dtype.swapped = descr.front() == (std::endian::native == std::endian::little ? '>' : '<');
    return dtype;
  }
  throw Failure(concat("its dtype '", descr, "' holds ", why_unusable(code)));
}

void convert(const Dtype& dtype, std::span<const std::byte> stored, Scalar scalar,
             std::byte* target) {
  const bool add_imaginary_parts = is_complex(scalar) && !is_complex(dtype.working_scalar);
  if (traits_of(scalar).real == Scalar::f32) {
    convert_to(dtype, stored, add_imaginary_parts, reinterpret_cast<float*>(target));
  } else {
    convert_to(dtype, stored, add_imaginary_parts, reinterpret_cast<double*>(target));
  }
}

}  // namespace shoal::command::npy
