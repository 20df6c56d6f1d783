#include "c/operands.hpp"

#include <array>
#include <cstdint>

#include <shoal/config.hpp>

#include "c/device.hpp"
#include "c/status.hpp"

namespace shoal::detail::c {
namespace {

static_assert(SHOAL_MAX_RANK == max_rank);
static_assert(std::is_same_v<int, std::int32_t>);

struct TypeTraits {
  const char* description;
  bool built;
};

TypeTraits traits_of(int type) {
  switch (type) {
    case SHOAL_F32:
      return {"single-precision reals (f32)", SHOAL_ENABLE_F32 == 1};
    case SHOAL_F64:
      return {"double-precision reals (f64)", SHOAL_ENABLE_F64 == 1};
    case SHOAL_C64:
      return {"single-precision complex numbers (c64)", SHOAL_ENABLE_C64 == 1};
    case SHOAL_C128:
      return {"double-precision complex numbers (c128)", SHOAL_ENABLE_C128 == 1};
    case SHOAL_I32:
      return {"32-bit integers (i32)", true};
    default:
      return {"a type that Shoal does not know", false};
  }
}

std::string describe_type(int type) { return traits_of(type).description; }

const char* describe_items(Holds holds) {
  return std::array{"numbers", "vectors", "matrices"}.at(static_cast<std::size_t>(holds));
}

}  // namespace

OperandReader::OperandReader(const char* label, const char* first_name, const shoal_array* first,
                             bool on_device)
    : label_(label), on_device_(on_device), first_(present(first_name, first)) {
  if (type() < SHOAL_F32 || type() > SHOAL_C128) {
    fail(first_name, "must hold real or complex numbers of single or double precision, but holds " +
                         describe_type(type()));
  }
  if (!traits_of(type()).built) {
    throw Unsupported(std::string(label) + ": " + first_name + " holds " + describe_type(type()) +
                      ", which were left out of SHOAL_SCALARS when Shoal was built.");
  }
  require_rank(first_name, first_, Holds::matrices);
}

const shoal_array& OperandReader::present(const char* name, const shoal_array* array) const {
  if (array == nullptr) fail(name, "is a null pointer");
  return *array;
}

void OperandReader::require_rank(const char* name, const shoal_array& array, Holds holds) const {
  const int least = static_cast<int>(holds);
  if (array.rank < least || array.rank > least + max_batch_rank) {
    fail(name, "has rank " + std::to_string(array.rank) + ", but a batch of " +
                   describe_items(holds) + " has " + std::to_string(least) + " to " +
                   std::to_string(least + max_batch_rank) + " dimensions");
  }
}

ArrayLayout OperandReader::layout_of(const char* name, const shoal_array* array, int type,
                                     Holds holds) const {
  const shoal_array& given = present(name, array);
  if (given.type != type) {
    fail(name, "must hold " + describe_type(type) + ", but holds " + describe_type(given.type));
  }
  require_rank(name, given, holds);
  ArrayLayout layout{given.rank};
  for (int d = 0; d < given.rank; ++d) {
    // A stride that is never used may hold anything.
    layout.dimensions[d] = {given.extents[d], given.extents[d] > 1 ? given.strides[d] : 0};
  }
  return layout;
}

void OperandReader::require_memory(const char* name, const shoal_array& array,
                                   const ArrayLayout& layout, std::size_t alignment) const {
  if (layout.empty() || array.data == nullptr) return;  // The checks of shapes judge these.
  if (reinterpret_cast<std::uintptr_t>(array.data) % alignment != 0) {
    fail(name, "is not aligned to " + std::to_string(alignment) + " bytes, as its type must be");
  }
  if (const char* const cause = why_unreachable(label_, array.data, on_device_)) fail(name, cause);
}

void OperandReader::fail(const char* name, const std::string& cause) const {
  throw InvalidArgument(std::string(label_) + ": " + name + " " + cause + ".");
}

}  // namespace shoal::detail::c
