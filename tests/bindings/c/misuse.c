/* Wrong operands get a code and a message, and nothing is written. */
#include "support.h"

void test_misuse(void) {
  const shoal_array* a = FILLED(matrices(SHOAL_F64, 3, 2, 2), 0, 4, 5, 0);
  const shoal_array* b = FILLED(vectors(SHOAL_F64, 3, 2), 8, 15);
  const shoal_array* x = vectors(SHOAL_F64, 3, 2);
  const shoal_array* info = numbers(SHOAL_I32, 3);
  CHECK(shoal_last_error()[0] == '\0');

  CHECK_INVALID(shoal_solve(NULL, b, x, info, NULL), "shoal::solve: A is a null pointer");
  CHECK_INVALID(shoal_solve(a, NULL, x, info, NULL), "B is a null pointer");
  CHECK_INVALID(shoal_solve(a, b, NULL, info, NULL), "X is a null pointer");
  CHECK_INVALID(shoal_solve(a, b, x, NULL, NULL), "info is a null pointer");

  CHECK_INVALID(shoal_solve(info, b, x, info, NULL), "A must hold real or complex numbers");
  CHECK_INVALID(shoal_solve(a, vectors(SHOAL_F32, 3, 2), x, info, NULL),
                "B must hold double-precision reals (f64), but holds single-precision reals");
  CHECK_INVALID(shoal_solve(a, b, x, numbers(SHOAL_F64, 3), NULL), "info must hold 32-bit");
  CHECK_INVALID(shoal_svdvals(a, vectors(SHOAL_C128, 3, 2), info, NULL), "s must hold double");

  shoal_array wrong = *a;
  wrong.type = 0;
  CHECK_INVALID(shoal_solve(&wrong, b, x, info, NULL), "a type that Shoal does not know");

  const int32_t ranks[] = {INT32_MIN, -1, 1, SHOAL_MAX_RANK + 1, INT32_MAX};
  for (int k = 0; k < 5; ++k) {
    wrong = *a;
    wrong.rank = ranks[k];
    CHECK_INVALID(shoal_solve(&wrong, b, x, info, NULL), "matrices has 2 to 6 dimensions");
    CHECK_INVALID(shoal_solve(a, &wrong, x, info, NULL), "B has rank");
  }
  wrong = *info;
  wrong.rank = 5;
  CHECK_INVALID(shoal_solve(a, b, x, &wrong, NULL), "info has rank 5");

  wrong = *a;
  wrong.data = NULL;
  CHECK_INVALID(shoal_solve(&wrong, b, x, info, NULL), "A has no memory");
  wrong.data = (char*)a->data + 1;
  CHECK_INVALID(shoal_solve(&wrong, b, x, info, NULL), "A is not aligned to 8 bytes");
  wrong = *a;
  wrong.extents[0] = -3;
  CHECK_INVALID(shoal_solve(&wrong, b, x, info, NULL), "A has a negative extent");
  wrong.extents[0] = INT64_MAX;
  CHECK_INVALID(shoal_solve(&wrong, b, x, info, NULL), "too large to address");
  wrong = *a;
  wrong.strides[0] = INT64_MIN;
  CHECK_INVALID(shoal_solve(&wrong, b, x, info, NULL), "too large to address");

  CHECK_INVALID(shoal_solve(matrices(SHOAL_F64, 3, 2, 5), b, x, info, NULL), "A (3, 2, 5)");
  CHECK_INVALID(shoal_solve(a, b, x, numbers(SHOAL_I32, 1), NULL), "cannot be broadcast");
  CHECK_INVALID(shoal_gemm(a, a, a, NULL), "the output C overlaps A");
  wrong = *x;
  wrong.strides[0] = 0;
  CHECK_INVALID(shoal_solve(a, b, &wrong, info, NULL), "share memory");

  CHECK_HOLDS(x, NAN);
  CHECK_HOLDS(info, -99);

  /* A call that succeeds leaves the message. */
  CHECK_OK(shoal_solve(a, b, x, info, NULL));
  CHECK_HOLDS(x, 3, 2);
  CHECK(error_says("share memory"));
}
