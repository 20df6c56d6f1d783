#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <shoal/config.hpp>

typedef struct Allocation {
  struct Allocation* previous;
  shoal_array array;
  Number entries[];
} Allocation;

static Allocation* latest;
static int checks;
static int failures;

void check(bool passed, const char* text, const char* file, int line) {
  ++checks;
  if (passed) return;
  ++failures;
  printf("%s:%d: failed: %s\n  last error: %s\n", file, line, text, shoal_last_error());
}

bool error_says(const char* words) { return strstr(shoal_last_error(), words) != NULL; }

int finish(void) {
  while (latest != NULL) {
    Allocation* const previous = latest->previous;
    free(latest);
    latest = previous;
  }
  printf("%d of %d checks passed\n", checks - failures, checks);
  return checks > 0 && failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool is_built(int type) {
  const bool built[] = {SHOAL_ENABLE_F32, SHOAL_ENABLE_F64, SHOAL_ENABLE_C64, SHOAL_ENABLE_C128};
  return built[type - SHOAL_F32];
}

bool is_complex(int type) { return type == SHOAL_C64 || type == SHOAL_C128; }

int real_type(int type) { return type == SHOAL_F32 || type == SHOAL_C64 ? SHOAL_F32 : SHOAL_F64; }

static int64_t size_of(const shoal_array* array) {
  int64_t size = 1;
  for (int d = 0; d < array->rank; ++d) size *= array->extents[d];
  return size;
}

shoal_array* new_array(int type, int rank, const int64_t* extents) {
  shoal_array array = {NULL, type, rank, {0}, {0}};
  int64_t size = 1;
  for (int d = rank - 1; d >= 0; --d) {
    array.extents[d] = extents[d];
    array.strides[d] = size;
    size *= extents[d];
  }
  Allocation* const allocation = malloc(sizeof(Allocation) + size * sizeof(Number));
  if (allocation == NULL) abort();
  array.data = allocation->entries;
  allocation->array = array;
  allocation->previous = latest;
  latest = allocation;
  return FILLED(&allocation->array, type == SHOAL_I32 ? -99 : NAN);
}

shoal_array* numbers(int type, int64_t batch) { return new_array(type, 1, &batch); }

shoal_array* vectors(int type, int64_t batch, int64_t length) {
  return new_array(type, 2, (const int64_t[]){batch, length});
}

shoal_array* matrices(int type, int64_t batch, int64_t rows, int64_t cols) {
  return new_array(type, 3, (const int64_t[]){batch, rows, cols});
}

static int64_t offset_of(const shoal_array* array, int64_t place) {
  int64_t offset = 0;
  for (int d = array->rank - 1; d >= 0; --d) {
    offset += place % array->extents[d] * array->strides[d];
    place /= array->extents[d];
  }
  return offset;
}

Number entry(const shoal_array* array, int64_t place) {
  const int64_t offset = offset_of(array, place);
  switch (array->type) {
    case SHOAL_F32:
      return ((float*)array->data)[offset];
    case SHOAL_F64:
      return ((double*)array->data)[offset];
    case SHOAL_C64:
      return ((float complex*)array->data)[offset];
    case SHOAL_C128:
      return ((double complex*)array->data)[offset];
    default:
      return ((int32_t*)array->data)[offset];
  }
}

void set_entry(const shoal_array* array, int64_t place, Number value) {
  const int64_t offset = offset_of(array, place);
  switch (array->type) {
    case SHOAL_F32:
      ((float*)array->data)[offset] = (float)creal(value);
      break;
    case SHOAL_F64:
      ((double*)array->data)[offset] = creal(value);
      break;
    case SHOAL_C64:
      ((float complex*)array->data)[offset] = (float complex)value;
      break;
    case SHOAL_C128:
      ((double complex*)array->data)[offset] = value;
      break;
    default:
      ((int32_t*)array->data)[offset] = (int32_t)creal(value);
  }
}

shoal_array* filled(shoal_array* array, const Number* values, int count) {
  for (int64_t k = 0; k < size_of(array); ++k) set_entry(array, k, values[k % count]);
  return array;
}

bool holds(const shoal_array* array, const Number* values, int count) {
  const double tolerance = real_type(array->type) == SHOAL_F32 ? 1e-5 : 1e-13;
  for (int64_t k = 0; k < size_of(array); ++k) {
    const Number found = entry(array, k);
    const Number wanted = values[k % count];
    if (isnan(creal(wanted)) && isnan(creal(found))) continue;
    if (cabs(found - wanted) <= tolerance * (1 + cabs(wanted))) continue;
    printf("entry %d, of type %d, is %g%+gi\n", (int)k, array->type, creal(found), cimag(found));
    return false;
  }
  return size_of(array) >= count;
}
