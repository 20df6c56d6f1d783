/* The options struct: its layout, other releases' sizes, and wrong values. */
#include <stdlib.h>
#include <string.h>

#include "support.h"

static const shoal_options defaults = SHOAL_OPTIONS_INIT;

/* alpha 3 5 + beta 100 */
static const shoal_array* result;

static int multiply(const void* options) {
  result = FILLED(matrices(SHOAL_F64, 1, 1, 1), 100);
  return shoal_gemm(FILLED(matrices(SHOAL_F64, 1, 1, 1), 3),
                    FILLED(matrices(SHOAL_F64, 1, 1, 1), 5), result, options);
}

/* Programs that are already compiled depend on these. */
static void test_frozen_layout(void) {
  if (sizeof(void*) != 8) return;
  CHECK(sizeof(shoal_array) == 112 && offsetof(shoal_array, type) == 8);
  CHECK(offsetof(shoal_array, extents) == 16 && offsetof(shoal_array, strides) == 64);
  const size_t offsets[] = {
      offsetof(shoal_options, stream),        offsetof(shoal_options, alpha),
      offsetof(shoal_options, beta),          offsetof(shoal_options, rtol),
      offsetof(shoal_options, atol),          offsetof(shoal_options, memory),
      offsetof(shoal_options, op_a),          offsetof(shoal_options, op_b),
      offsetof(shoal_options, triangle),      offsetof(shoal_options, side),
      offsetof(shoal_options, unit_diagonal), offsetof(shoal_options, hermitian),
      offsetof(shoal_options, pivot_base)};
  const size_t frozen[] = {8, 16, 32, 48, 56, 64, 68, 72, 76, 80, 84, 88, 92};
  CHECK(memcmp(offsets, frozen, sizeof frozen) == 0);
}

/* In an allocation of just that size, so that AddressSanitizer sees any read beyond it. */
static void multiply_with_prefix(size_t size) {
  shoal_options options = defaults;
  options.size = size;
  options.alpha[0] = 2;
  options.beta[0] = 1;
  void* const prefix = malloc(size);
  memcpy(prefix, &options, size);
  CHECK_OK(multiply(prefix));
  free(prefix);
}

static void test_shorter_structs(void) {
  multiply_with_prefix(sizeof(size_t));
  CHECK_HOLDS(result, 15);
  multiply_with_prefix(offsetof(shoal_options, beta));
  CHECK_HOLDS(result, 30);
  multiply_with_prefix(offsetof(shoal_options, pivot_base));
  CHECK_HOLDS(result, 130);

  shoal_options options = defaults;
  options.size = offsetof(shoal_options, memory);
  options.memory = options.op_a = -1;
  CHECK_OK(multiply(&options));
}

static void test_longer_struct(void) {
  struct {
    shoal_options known;
    int64_t later;
  } options = {SHOAL_OPTIONS_INIT, 0};
  options.known.size = sizeof options;
  options.known.alpha[0] = 2;
  CHECK_OK(multiply(&options));
  CHECK_HOLDS(result, 30);
  options.later = 1;
  CHECK_ERROR(multiply(&options), SHOAL_ERROR_UNSUPPORTED, "an option of a later release");
}

static void test_wrong_options(void) {
  shoal_options options = defaults;
  const size_t sizes[] = {0, 4, offsetof(shoal_options, beta) - 8, SIZE_MAX};
  for (int k = 0; k < 4; ++k) {
    options.size = sizes[k];
    CHECK_INVALID(multiply(&options), "Start from SHOAL_OPTIONS_INIT");
  }

  options = defaults;
  options.op_a = 'T';
  CHECK_INVALID(multiply(&options), "the option op_a is 84, but must be from 0 to 2");
  options.op_a = -1;
  CHECK_INVALID(multiply(&options), "the option op_a is -1");
  options = defaults;
  options.triangle = SHOAL_TRIANGLE_UPPER;
  CHECK_INVALID(multiply(&options), "shoal::gemm: the option triangle does not apply");
  options = defaults;
  options.alpha[1] = 1;
  CHECK_INVALID(multiply(&options), "alpha has an imaginary part");
  options = defaults;
  options.memory = 2;
  CHECK_INVALID(multiply(&options), "the option memory must be");
  options = defaults;
  options.stream = &options;
  CHECK_INVALID(multiply(&options), "the option stream needs");
#ifdef SHOAL_TEST_WITHOUT_DEVICE
  options.memory = SHOAL_MEMORY_DEVICE;
  CHECK_ERROR(multiply(&options), SHOAL_ERROR_UNSUPPORTED, "has no device");
#endif
  CHECK_HOLDS(result, 100);

  const shoal_array* info = numbers(SHOAL_I32, 1);
  options = defaults;
  options.rtol = -2;
  CHECK_INVALID(shoal_pinv(result, result, info, &options), "must not be negative");
  CHECK_INVALID(shoal_inv(result, result, info, &options), "the option rtol does not apply");
  options = defaults;
  options.triangle = SHOAL_TRIANGLE_UPPER;
  CHECK_INVALID(shoal_pinv(result, result, info, &options), "applies only with hermitian");
}

void test_options(void) {
  test_frozen_layout();
  test_shorter_structs();
  test_longer_struct();
  test_wrong_options();
}
