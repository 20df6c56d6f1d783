// Fortran's array descriptors as shoal_arrays, and the messages of calls that fail on them.
#include <ISO_Fortran_binding.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include <shoal/shoal.h>

namespace {

/// Why an operand of the call under way cannot be described, if one cannot.
thread_local const char* refusal = nullptr;
thread_local std::array<char, 1280> fortran_error{};

int type_of(const CFI_cdesc_t& array) {
  if (array.type == CFI_type_float) return SHOAL_F32;
  if (array.type == CFI_type_double) return SHOAL_F64;
  if (array.type == CFI_type_float_Complex) return SHOAL_C64;
  if (array.type == CFI_type_double_Complex) return SHOAL_C128;
  // Compilers may give the two names of this type different codes.
  const std::array<CFI_type_t, 2> integers{CFI_type_int, CFI_type_int32_t};
  return array.type == integers[0] || array.type == integers[1] ? SHOAL_I32 : 0;
}

const char* why_indescribable(const CFI_cdesc_t& array, const std::int64_t* extents) {
  // Taken as empty, such arrays would make a call do nothing in silence.
  if (array.rank > 0 && extents[array.rank - 1] == -1) {
    return "shoal: an operand is an array of assumed size, or its last bounds are like 1:-1, which "
           "looks the same. Pass a section such as a(:, :, :batch) or a(:, :, 1:0).";
  }
  for (int d = 0; d < array.rank; ++d) {
    if (extents[d] > 1 && array.dim[d].sm % static_cast<CFI_index_t>(array.elem_len) != 0) {
      return "shoal: an operand's entries are not a whole number of entries apart, as in a "
             "component of an array of derived type. Pass a copy.";
    }
  }
  return nullptr;
}

}  // namespace

/// The first `item_rank` dimensions stay in their order and go last. The batch's are reversed, so
/// that an input which lacks some lacks Fortran's last ones.
///
/// `extents` is the array's shape, since gfortran 11 describes an empty one as of assumed size.
extern "C" void shoal_fortran_describe(const CFI_cdesc_t* array, const std::int64_t* extents,
                                       int item_rank, shoal_array* described) {
  const int rank = array->rank;  // NOLINT(bugprone-signed-char-misuse): it is a number.
  *described = {array->base_addr, type_of(*array), rank, {}, {}};
  // The C interface refuses these, and names the operand.
  if (described->type == 0 || rank < item_rank || rank > SHOAL_MAX_RANK) return;
  if (const char* const cause = why_indescribable(*array, extents)) {
    refusal = cause;
    described->rank = -1;
    return;
  }
  for (int d = 0; d < rank; ++d) {
    const int place = d < item_rank ? rank - item_rank + d : rank - 1 - d;
    // gfortran gives an empty array whatever its bounds differ by.
    described->extents[place] = std::max<std::int64_t>(extents[d], 0);
    described->strides[place] = array->dim[d].sm / static_cast<CFI_index_t>(array->elem_len);
  }
}

extern "C" void shoal_fortran_note_failure() {
  const char* const message = refusal != nullptr ? refusal : shoal_last_error();
  const bool lists_extents = std::strstr(message, "Extents:") != nullptr;
  std::snprintf(fortran_error.data(), fortran_error.size(), "%s%s", message,
                lists_extents ? " These list the batch first: A(m, n, b) as (b, m, n)." : "");
  refusal = nullptr;
}

extern "C" int shoal_fortran_message_length() {
  return static_cast<int>(std::strlen(fortran_error.data()));
}

/// Without a terminator, as Fortran keeps its strings.
extern "C" void shoal_fortran_copy_message(char* text) {
  std::copy_n(fortran_error.begin(), shoal_fortran_message_length(), text);
}
