/* Every operation and option, in every type, on matrices whose results are known. */
#include "support.h"

enum { batch = 19 };

static const shoal_options defaults = SHOAL_OPTIONS_INIT;

static shoal_array* new_info(void) { return numbers(SHOAL_I32, batch); }

static shoal_array* product(const shoal_array* a, const shoal_array* b) {
  shoal_array* const c = matrices(a->type, batch, a->extents[1], b->extents[2]);
  CHECK_OK(shoal_gemm(a, b, c, NULL));
  return c;
}

/* The first member of the batch, as a diagonal matrix of the given type. */
static shoal_array* diagonal(int type, const shoal_array* values) {
  const int64_t n = values->extents[1];
  shoal_array* const matrix = FILLED(matrices(type, 1, n, n), 0);
  for (int64_t k = 0; k < n; ++k) set_entry(matrix, k * (n + 1), entry(values, k));
  return matrix;
}

static void test_products(int type) {
  const shoal_array* a = FILLED(matrices(type, batch, 2, 3), 1, 2, 3, 4, 5, 6);
  const shoal_array* c = product(a, FILLED(matrices(type, batch, 3, 1), 1, 0, -1));
  CHECK_HOLDS(c, -2, -2);

  shoal_options options = defaults;
  options.op_b = SHOAL_OP_TRANSPOSE;
  options.alpha[0] = 2;
  options.beta[0] = -1;
  c = FILLED(matrices(type, batch, 2, 2), 1, 2, 3, 4);
  CHECK_OK(shoal_gemm(a, a, c, &options));
  CHECK_HOLDS(c, 27, 62, 61, 150);
  CHECK_OK(shoal_gemm(matrices(type, batch, 2, 0), matrices(type, batch, 2, 0), c, &options));
  CHECK_HOLDS(c, -27, -62, -61, -150);

  options = defaults;
  options.op_a = SHOAL_OP_TRANSPOSE;
  const shoal_array* x = FILLED(vectors(type, batch, 2), 1, -1);
  const shoal_array* y = vectors(type, batch, 3);
  CHECK_OK(shoal_gemv(a, x, y, &options));
  CHECK_HOLDS(y, -3, -3, -3);
  options.alpha[0] = 0;
  options.beta[0] = 2;
  CHECK_OK(shoal_gemv(matrices(type, batch, 2, 3), x, y, &options));
  CHECK_HOLDS(y, -6, -6, -6);
}

static void test_conjugates(int type) {
  const shoal_array* a = FILLED(matrices(type, batch, 2, 2), 1 + I, 2, 0, 3 * I);
  const shoal_array* c = matrices(type, batch, 2, 2);
  shoal_options options = defaults;
  options.op_a = SHOAL_OP_TRANSPOSE;
  CHECK_OK(shoal_gemm(a, a, c, &options));
  CHECK_HOLDS(c, 2 * I, 2 + 2 * I, 2 + 2 * I, -5);
  options.op_a = SHOAL_OP_ADJOINT;
  CHECK_OK(shoal_gemm(a, a, c, &options));
  CHECK_HOLDS(c, 2, 2 - 2 * I, 2 + 2 * I, 13);

  const shoal_array* x = matrices(type, batch, 2, 2);
  CHECK_OK(shoal_solve(a, c, x, new_info(), &options));
  CHECK_HOLDS(x, 1 + I, 2, 0, 3 * I);
  x = matrices(type, batch, 2, 2);
  CHECK_OK(shoal_lstsq(a, c, x, new_info(), new_info(), &options));
  CHECK_HOLDS(x, 1 + I, 2, 0, 3 * I);
  options.triangle = SHOAL_TRIANGLE_UPPER;
  CHECK_OK(shoal_solve_triangular(a, c, c, &options));
  CHECK_HOLDS(c, 1 + I, 2, 0, 3 * I);

  options = defaults;
  options.alpha[1] = 1;
  options.beta[1] = 1;
  CHECK_OK(shoal_gemm(a, FILLED(matrices(type, 1, 2, 2), 1, 0, 0, 1), c, &options));
  CHECK_HOLDS(c, -1 + 3 * I, 2 + 4 * I, 0, -6 + 3 * I);

  options = defaults;
  options.triangle = SHOAL_TRIANGLE_UPPER;
  a = FILLED(matrices(type, batch, 2, 2), 4, 2 - 2 * I, 2 + 2 * I, 11);
  CHECK_OK(shoal_cholesky(a, c, new_info(), &options));
  CHECK_HOLDS(c, 2, 1 - I, 0, 3);
}

static void test_positive_definite(int type) {
  const shoal_array* mixed =
      FILLED(matrices(type, 4, 2, 2), 4, 2, 2, 5, 4, 2, 2, 1, 1, 2, 2, 1, NAN, NAN, NAN, NAN);
  const shoal_array* verdicts = numbers(SHOAL_I32, 4);
  CHECK_OK(shoal_cholesky(mixed, mixed, verdicts, NULL));
  CHECK_HOLDS(verdicts, 0, 2, 2, SHOAL_INFO_NOT_FINITE);

  shoal_options upper = defaults;
  upper.triangle = SHOAL_TRIANGLE_UPPER;
  const shoal_array* a = FILLED(matrices(type, batch, 2, 2), 4, 2, NAN, 5);
  const shoal_array* factor = matrices(type, batch, 2, 2);
  const shoal_array* b = FILLED(vectors(type, batch, 2), 8, 12);
  const shoal_array* x = vectors(type, batch, 2);
  CHECK_OK(shoal_spd_solve(a, b, x, new_info(), &upper));
  CHECK_HOLDS(x, 1, 2);
  CHECK_OK(shoal_cholesky(a, factor, new_info(), &upper));
  CHECK_HOLDS(factor, 2, 1, 0, 2);
  CHECK_OK(shoal_cholesky_solve(factor, b, b, &upper));
  CHECK_HOLDS(b, 1, 2);
}

static void test_triangular(int type) {
  const shoal_array* a = FILLED(matrices(type, batch, 2, 2), 2, NAN, 1, 4);
  const shoal_array* b = FILLED(vectors(type, batch, 2), 4, 8);
  const shoal_array* x = vectors(type, batch, 2);
  CHECK_OK(shoal_solve_triangular(a, b, x, NULL));
  CHECK_HOLDS(x, 2, 1.5);

  shoal_options options = defaults;
  options.op_a = SHOAL_OP_TRANSPOSE;
  CHECK_OK(shoal_solve_triangular(a, b, x, &options));
  CHECK_HOLDS(x, 1, 2);

  options = defaults;
  options.side = SHOAL_SIDE_RIGHT;
  options.unit_diagonal = 1;
  CHECK_OK(shoal_solve_triangular(a, b, x, &options));
  CHECK_HOLDS(x, -4, 8);
}

static void test_general(int type) {
  const shoal_array* a = FILLED(matrices(type, batch, 2, 2), 0, 4, 5, 0);
  const shoal_array* b = FILLED(vectors(type, batch, 2), 8, 15);
  const shoal_array* x = vectors(type, batch, 2);
  const shoal_array* info = new_info();
  CHECK_OK(shoal_solve(a, b, x, info, NULL));
  CHECK_HOLDS(x, 3, 2);
  CHECK_HOLDS(info, 0);

  const shoal_array* result = matrices(type, batch, 2, 2);
  CHECK_OK(shoal_inv(a, result, info, NULL));
  CHECK_HOLDS(result, 0, 0.2, 0.25, 0);

  const shoal_array* value = numbers(type, batch);
  const shoal_array* logarithm = numbers(real_type(type), batch);
  CHECK_OK(shoal_det(a, value, info, NULL));
  CHECK_HOLDS(value, -20);
  CHECK_OK(shoal_slogdet(a, value, logarithm, info, NULL));
  CHECK_HOLDS(value, -1);
  CHECK_HOLDS(logarithm, log(20));
  CHECK_OK(shoal_det(matrices(type, batch, 0, 0), value, info, NULL));
  CHECK_HOLDS(value, 1);

  const shoal_array* pivots = vectors(SHOAL_I32, batch, 2);
  CHECK_OK(shoal_lu(a, result, pivots, info, NULL));
  CHECK_HOLDS(result, 5, 0, 0, 4);
  CHECK_HOLDS(pivots, 1, 1);
  shoal_options options = defaults;
  options.op_a = SHOAL_OP_TRANSPOSE;
  CHECK_OK(shoal_lu_solve(result, pivots, b, x, &options));
  CHECK_HOLDS(x, 3.75, 1.6);

  CHECK_OK(shoal_lu(FILLED(matrices(type, batch, 2, 2), 1, 2, 2, 4), result, pivots, info, NULL));
  CHECK_HOLDS(result, 2, 4, 0.5, 0);
  CHECK_HOLDS(info, 2);
}

/* Member 0 shifts its rows round, so that every step's pivot is the last row. Member 1 is NaN. */
static void test_pivots_from_one(int type, int n) {
  shoal_options options = defaults;
  options.pivot_base = 1;
  const shoal_array* a = FILLED(matrices(type, 2, n, n), 0);
  const shoal_array* b = vectors(type, 2, n);
  for (int i = 0; i < n; ++i) set_entry(a, i * n + (i + 1) % n, 1);
  for (int i = 0; i < 2 * n; ++i) set_entry(b, i, i);
  set_entry(a, n * n, NAN);

  const shoal_array* pivots = vectors(SHOAL_I32, 2, n);
  const shoal_array* x = vectors(type, 2, n);
  CHECK_OK(shoal_lu(a, a, pivots, numbers(SHOAL_I32, 2), &options));
  CHECK_OK(shoal_lu_solve(a, pivots, b, x, &options));
  for (int i = 0; i < n; ++i) {
    CHECK(entry(pivots, i) == n && entry(pivots, n + i) == i + 1);
    CHECK(entry(x, (i + 1) % n) == i);
  }
  options.op_a = SHOAL_OP_TRANSPOSE;
  CHECK_OK(shoal_lu_solve(a, pivots, b, x, &options));
  for (int i = 0; i < n; ++i) CHECK(entry(x, i) == (i + 1) % n);

  const int strays[] = {0, n + 1, INT32_MIN, INT32_MAX};
  for (int k = 0; k < 4; ++k) {
    set_entry(pivots, 0, strays[k]);
    CHECK_OK(shoal_lu_solve(a, pivots, b, x, &options));
    CHECK_HOLDS(x, NAN);
  }
}

static void test_qr(int type) {
  const shoal_array* a = FILLED(matrices(type, batch, 3, 2), 0, 3, 0, 4, 2, 1);
  for (int inner = 2; inner <= 3; ++inner) {
    const shoal_array* q = matrices(type, batch, 3, inner);
    const shoal_array* r = matrices(type, batch, inner, 2);
    CHECK_OK(shoal_qr(a, q, r, new_info(), NULL));
    CHECK(entry(r, 2) == 0 && fabs(cabs(entry(r, 3)) - 5) < 1e-5);
    CHECK_HOLDS(product(q, r), 0, 3, 0, 4, 2, 1);
  }

  const shoal_array* factors = matrices(type, batch, 3, 2);
  const shoal_array* tau = vectors(type, batch, 2);
  CHECK_OK(shoal_qr_compact(a, factors, tau, new_info(), NULL));
  const Number r11 = entry(factors, 0);
  shoal_options options = defaults;
  options.op_a = SHOAL_OP_ADJOINT;
  CHECK_OK(shoal_apply_q(factors, tau, a, a, &options));
  CHECK_HOLDS(a, r11, entry(factors, 1), 0, entry(factors, 3), 0, 0);

  options = defaults;
  options.side = SHOAL_SIDE_RIGHT;
  const shoal_array* row = FILLED(matrices(type, batch, 1, 3), 0, 0, 2);
  CHECK_OK(shoal_apply_q(factors, tau, row, row, &options));
  CHECK_HOLDS(row, r11, 0, 0);
}

static void test_least_squares(int type) {
  const shoal_array* a = FILLED(matrices(type, batch, 3, 2), 1, 2, 2, 4, 2, 4);
  const shoal_array* b = FILLED(vectors(type, batch, 3), 7, 9, 10);
  const shoal_array* x = vectors(type, batch, 2);
  const shoal_array* rank = new_info();
  CHECK_OK(shoal_lstsq(a, b, x, rank, new_info(), NULL));
  CHECK_HOLDS(x, 1, 2);
  CHECK_HOLDS(rank, 1);

  shoal_options options = defaults;
  options.atol = 10;
  CHECK_OK(shoal_lstsq(a, b, x, rank, new_info(), &options));
  CHECK_HOLDS(rank, 0);

  const shoal_array* inverse = matrices(type, batch, 2, 3);
  CHECK_OK(shoal_pinv(a, inverse, new_info(), NULL));
  CHECK_HOLDS(inverse, 1 / 45., 2 / 45., 2 / 45., 2 / 45., 4 / 45., 4 / 45.);

  options = defaults;
  options.rtol = 0.5;
  options.hermitian = 1;
  options.triangle = SHOAL_TRIANGLE_UPPER;
  a = FILLED(matrices(type, batch, 2, 2), 8, 0, NAN, 2);
  CHECK_OK(shoal_pinv(a, a, new_info(), &options));
  CHECK_HOLDS(a, 0.125, 0, 0, 0);
}

static void test_spectra(int type) {
  shoal_options upper = defaults;
  upper.triangle = SHOAL_TRIANGLE_UPPER;
  const shoal_array* a = FILLED(matrices(type, batch, 3, 3), 3, 1, 1, NAN, 3, 1, NAN, NAN, 3);
  const shoal_array* values = vectors(real_type(type), batch, 3);
  const shoal_array* info = new_info();
  CHECK_OK(shoal_eigvalsh(a, values, info, NULL));
  CHECK_HOLDS(info, SHOAL_INFO_NOT_FINITE);
  CHECK_OK(shoal_eigvalsh(a, values, info, &upper));
  CHECK_HOLDS(values, 2, 2, 5);

  const shoal_array* v = matrices(type, batch, 3, 3);
  values = vectors(real_type(type), batch, 3);
  CHECK_OK(shoal_eigh(a, values, v, info, &upper));
  shoal_options adjoint = defaults;
  adjoint.op_b = SHOAL_OP_ADJOINT;
  CHECK_OK(shoal_gemm(product(v, diagonal(type, values)), v, a, &adjoint));
  CHECK_HOLDS(a, 3, 1, 1, 1, 3, 1, 1, 1, 3);

  a = FILLED(matrices(type, batch, 3, 3), 0, 3, 0, 0, 4, 0, 0, 0, -2);
  CHECK_OK(shoal_svdvals(a, values, info, NULL));
  CHECK_HOLDS(values, 5, 2, 0);
  const shoal_array* u = matrices(type, batch, 3, 3);
  values = vectors(real_type(type), batch, 3);
  CHECK_OK(shoal_svd(a, u, values, v, info, NULL));
  CHECK_HOLDS(product(product(u, diagonal(type, values)), v), 0, 3, 0, 0, 4, 0, 0, 0, -2);
}

void test_operations(void) {
  for (int type = SHOAL_F32; type <= SHOAL_C128; ++type) {
    if (!is_built(type)) {
      const shoal_array* a = matrices(type, batch, 2, 2);
      CHECK_ERROR(shoal_inv(a, a, new_info(), NULL), SHOAL_ERROR_UNSUPPORTED, "SHOAL_SCALARS");
      continue;
    }
    test_products(type);
    if (is_complex(type)) test_conjugates(type);
    test_positive_definite(type);
    test_triangular(type);
    test_general(type);
    /* Straight-line, blocked and portable kernels. */
    test_pivots_from_one(type, 3);
    test_pivots_from_one(type, 40);
    test_pivots_from_one(type, 130);
    test_qr(type);
    test_least_squares(type);
    test_spectra(type);
  }
}
