/* Ranks, broadcasting, strides and sizes. */
#define _DEFAULT_SOURCE /* For anonymous mappings. */

#include <stdio.h>
#include <sys/mman.h>

#include "support.h"

static void test_every_rank(void) {
  const int64_t extents[] = {3, 1, 4, 2, 2, 2};
  const shoal_array* one_matrix = FILLED(new_array(SHOAL_F64, 2, extents + 4), 1, 2, 3, 4);
  for (int rank = 2; rank <= SHOAL_MAX_RANK; ++rank) {
    const int64_t* const shape = extents + SHOAL_MAX_RANK - rank;
    const shoal_array* a = FILLED(new_array(SHOAL_F64, rank, shape), 0, 4, 5, 0);
    const shoal_array* b = FILLED(new_array(SHOAL_F64, rank - 1, shape), 8, 15);
    const shoal_array* c = new_array(SHOAL_F64, rank, shape);
    const shoal_array* info = new_array(SHOAL_I32, rank - 2, shape);
    CHECK_OK(shoal_solve(a, b, b, info, NULL));
    CHECK_HOLDS(b, 3, 2);
    CHECK_HOLDS(info, 0);
    CHECK_OK(shoal_gemm(a, one_matrix, c, NULL));
    CHECK_HOLDS(c, 12, 16, 5, 10);
  }
}

static void test_strides(void) {
  /* By columns from the last entry back, the same for every member. */
  double entries[] = {4, 2, 3, 1};
  const shoal_array a = {entries + 3, SHOAL_F64, 3, {2, 2, 2}, {0, -1, -2}};
  /* One entry into a buffer, with an odd row stride. */
  const shoal_array* buffer = numbers(SHOAL_F64, 13);
  const shoal_array x = {(double*)buffer->data + 1, SHOAL_F64, 3, {2, 2, 2}, {6, 3, 1}};
  CHECK_OK(shoal_inv(&a, &x, numbers(SHOAL_I32, 2), NULL));
  CHECK_HOLDS(buffer, NAN, -2, 1, NAN, 1.5, -0.5, NAN, -2, 1, NAN, 1.5, -0.5, NAN);

  const shoal_array lone = {entries, SHOAL_F64, 3, {1, 2, 2}, {INT64_MIN, 2, 1}};
  CHECK_OK(shoal_inv(&lone, &lone, numbers(SHOAL_I32, 1), NULL));
  CHECK_HOLDS(&lone, -0.5, 1, 1.5, -2);
}

static void test_empty_batch(void) {
  const shoal_array a = {NULL, SHOAL_F64, 3, {0, 2, 2}, {4, 2, 1}};
  const shoal_array info = {NULL, SHOAL_I32, 1, {0}, {1}};
  CHECK_OK(shoal_inv(&a, &a, &info, NULL));
}

static void test_long_batch(void) {
  const int64_t batch = 131073;
  const shoal_array* a = FILLED(matrices(SHOAL_F64, batch, 2, 2), 1, 0, 0, 1);
  for (int64_t b = 0; b < batch; ++b) set_entry(a, 4 * b + 2, b);
  CHECK_OK(shoal_inv(a, a, numbers(SHOAL_I32, batch), NULL));
  int64_t right = 0;
  for (int64_t b = 0; b < batch; ++b) right += cabs(entry(a, 4 * b + 2) + b) < 1e-9;
  CHECK(right == batch);
}

static void test_wide_offsets(void) {
  const int64_t stride = INT64_C(1) << 30;
  const size_t bytes = (4 * stride + 4) * sizeof(double);
  void* const memory =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    puts("Skipped: there is not enough address space for a stride of 2^30 entries.");
    return;
  }
  shoal_array a = {memory, SHOAL_F64, 3, {5, 2, 2}, {stride, 2, 1}};
  CHECK_OK(shoal_inv(FILLED(&a, 0, 4, 5, 0), &a, numbers(SHOAL_I32, 5), NULL));
  CHECK_HOLDS(&a, 0, 0.2, 0.25, 0);
  munmap(memory, bytes);
}

void test_layouts(void) {
  test_every_rank();
  test_strides();
  test_empty_batch();
  test_long_batch();
  test_wide_offsets();
}
