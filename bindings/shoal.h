/* Shoal's C interface: one dense operation on many small matrices at once. It is C99, and described
 * in docs/c-and-fortran.md.
 *
 * Later releases only add to it: functions, constants, and fields at the end of shoal_options. */
#ifndef SHOAL_SHOAL_H
#define SHOAL_SHOAL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Grows by one with each release that adds to this header. */
#define SHOAL_C_INTERFACE_VERSION 1

/* What every call returns. A matrix that cannot be factored is no error: `info` reports it. */
enum {
  SHOAL_SUCCESS = 0,
  SHOAL_ERROR_INVALID_ARGUMENT = 1, /* Nothing has been written. */
  SHOAL_ERROR_UNSUPPORTED = 2,      /* This build lacks the type, the device or the option. */
  SHOAL_ERROR_OUT_OF_MEMORY = 3,    /* On the host. */
  SHOAL_ERROR_DEVICE = 4,           /* No device, or it refused a launch or an allocation. */
  SHOAL_ERROR_RUNTIME = 5           /* Anything else, such as that Kokkos has been finalised. */
};

/* Verdicts in `info`, besides 0 and the position of a bad pivot or minor, counted from 1. */
enum { SHOAL_INFO_NOT_FINITE = -1, SHOAL_INFO_NO_CONVERGENCE = -2 };

/* The types of entries. A complex one is its real part and then its imaginary part. */
enum {
  SHOAL_F32 = 1,  /* float */
  SHOAL_F64 = 2,  /* double */
  SHOAL_C64 = 3,  /* float _Complex */
  SHOAL_C128 = 4, /* double _Complex */
  SHOAL_I32 = 5   /* int32_t, for info, pivots and ranks */
};

#define SHOAL_MAX_RANK 6

/* An operand, in the caller's memory. The last two dimensions of a batch of matrices are the rows
 * and the columns, and the last one of a batch of vectors is the entries. Those before, none to
 * four, are the batch. An input's batch dimensions broadcast as in NumPy. */
typedef struct shoal_array {
  void* data; /* The entry whose indices are all 0. An input is never written through it. */
  int32_t type;
  int32_t rank;
  int64_t extents[SHOAL_MAX_RANK];
  int64_t strides[SHOAL_MAX_RANK]; /* In entries. They may be negative, or zero in an input. */
} shoal_array;

enum { SHOAL_MEMORY_HOST = 0, SHOAL_MEMORY_DEVICE = 1 };
enum { SHOAL_OP_PLAIN = 0, SHOAL_OP_TRANSPOSE = 1, SHOAL_OP_ADJOINT = 2 };
enum { SHOAL_TRIANGLE_LOWER = 0, SHOAL_TRIANGLE_UPPER = 1 };
enum { SHOAL_SIDE_LEFT = 0, SHOAL_SIDE_RIGHT = 1 };

/* For `rtol`: max(m, n) times the machine epsilon of the type. */
#define SHOAL_DEFAULT_RTOL (-1.0)

/* Start from SHOAL_OPTIONS_INIT. A null pointer in its place stands for the same. Every call takes
 * `memory` and `stream`, and refuses any other option that it does not list, unless that has its
 * default. */
typedef struct shoal_options {
  size_t size;     /* Of this struct, as the caller was compiled. */
  void* stream;    /* A cudaStream_t to queue the work on. Without one the call waits for it. */
  double alpha[2]; /* Real and imaginary part. With 0, the factors are not read. */
  double beta[2];  /* With 0, the output is not read. */
  double rtol;     /* A singular value is zero unless it exceeds this times the largest, */
  double atol;     /* and this. */
  int32_t memory;  /* Where all the operands lie, and so where the call runs. */
  int32_t op_a;    /* Applied to the first operand, or to the matrix that it holds factors of. */
  int32_t op_b;
  int32_t triangle; /* The one that is read, of the matrix as it is stored. */
  int32_t side;
  int32_t unit_diagonal; /* 1 takes the diagonal to be ones, without reading it. */
  int32_t hermitian;     /* 1 reads only `triangle`. */
  int32_t pivot_base;    /* 1 counts pivots from 1, as LAPACK does. */
} shoal_options;

#define SHOAL_OPTIONS_INIT \
  { sizeof(shoal_options), NULL, {1, 0}, {0, 0}, SHOAL_DEFAULT_RTOL, 0, 0, 0, 0, 0, 0, 0, 0, 0 }

/* Why this thread's latest failed call failed, or "". The next failure overwrites the text. */
const char* shoal_last_error(void);

/* Starts Kokkos unless it is running, as the first operation otherwise does. */
int shoal_initialize(void);

/* Ends Kokkos if Shoal started it, as the program's exit otherwise does. It cannot start again. */
int shoal_finalize(void);

/* In the shapes below, ... is the batch and p = min(m, n). `info` is (...). B and X hold vectors if
 * B has exactly one dimension fewer than the first operand, and otherwise matrices. To work in
 * place, pass A again as a matrix result of its shape, or B again as X, but never in a product. */

/* C (..., m, n) = alpha op_a(A) op_b(B) + beta C. Options: alpha, beta, op_a, op_b. */
int shoal_gemm(const shoal_array* a, const shoal_array* b, const shoal_array* c,
               const shoal_options* options);

/* y (..., m) = alpha op_a(A) x + beta y. Options: alpha, beta, op_a. */
int shoal_gemv(const shoal_array* a, const shoal_array* x, const shoal_array* y,
               const shoal_options* options);

/* A = L L^H, or U^H U. Option: triangle. */
int shoal_cholesky(const shoal_array* a, const shoal_array* factor, const shoal_array* info,
                   const shoal_options* options);

/* Solves A X = B, given A's Cholesky factor. Option: triangle. */
int shoal_cholesky_solve(const shoal_array* factor, const shoal_array* b, const shoal_array* x,
                         const shoal_options* options);

/* Solves A X = B for a positive definite A. Option: triangle. */
int shoal_spd_solve(const shoal_array* a, const shoal_array* b, const shoal_array* x,
                    const shoal_array* info, const shoal_options* options);

/* Solves op_a(A) X = B, or X op_a(A) = B. Options: op_a, triangle, side, unit_diagonal. */
int shoal_solve_triangular(const shoal_array* a, const shoal_array* b, const shoal_array* x,
                           const shoal_options* options);

/* P A = L U for A (..., m, n), with pivots (..., p), as in LAPACK's getrf. Option: pivot_base. */
int shoal_lu(const shoal_array* a, const shoal_array* factors, const shoal_array* pivots,
             const shoal_array* info, const shoal_options* options);

/* Solves op_a(A) X = B, given A's LU factors. Options: op_a, pivot_base. */
int shoal_lu_solve(const shoal_array* factors, const shoal_array* pivots, const shoal_array* b,
                   const shoal_array* x, const shoal_options* options);

/* Solves op_a(A) X = B. Option: op_a. */
int shoal_solve(const shoal_array* a, const shoal_array* b, const shoal_array* x,
                const shoal_array* info, const shoal_options* options);

/* X is the inverse of A. */
int shoal_inv(const shoal_array* a, const shoal_array* x, const shoal_array* info,
              const shoal_options* options);

/* det (...) is the determinant of A. */
int shoal_det(const shoal_array* a, const shoal_array* det, const shoal_array* info,
              const shoal_options* options);

/* The determinant is sign exp(logabsdet), with sign (...) and real logabsdet (...). */
int shoal_slogdet(const shoal_array* a, const shoal_array* sign, const shoal_array* logabsdet,
                  const shoal_array* info, const shoal_options* options);

/* A = Q R, with Q (..., m, p) and R (..., p, n), or Q (..., m, m) and R (..., m, n). */
int shoal_qr(const shoal_array* a, const shoal_array* q, const shoal_array* r,
             const shoal_array* info, const shoal_options* options);

/* R and Q's reflectors, with tau (..., p), as in LAPACK's geqrf. */
int shoal_qr_compact(const shoal_array* a, const shoal_array* factors, const shoal_array* tau,
                     const shoal_array* info, const shoal_options* options);

/* X = op_a(Q) B, or B op_a(Q), given the results of shoal_qr_compact. Options: op_a, side. */
int shoal_apply_q(const shoal_array* factors, const shoal_array* tau, const shoal_array* b,
                  const shoal_array* x, const shoal_options* options);

/* The X of least norm that minimises |op_a(A) X - B|, and A's rank (...).
 * Options: op_a, rtol, atol. */
int shoal_lstsq(const shoal_array* a, const shoal_array* b, const shoal_array* x,
                const shoal_array* rank, const shoal_array* info, const shoal_options* options);

/* X (..., n, m) is the pseudo-inverse of A. Options: rtol, atol, hermitian, triangle. */
int shoal_pinv(const shoal_array* a, const shoal_array* x, const shoal_array* info,
               const shoal_options* options);

/* A = V diag(w) V^H for a Hermitian A, with real w (..., n) ascending. Option: triangle. */
int shoal_eigh(const shoal_array* a, const shoal_array* w, const shoal_array* v,
               const shoal_array* info, const shoal_options* options);

/* w alone. Option: triangle. */
int shoal_eigvalsh(const shoal_array* a, const shoal_array* w, const shoal_array* info,
                   const shoal_options* options);

/* A = U diag(s) Vh, with real s (..., p) descending. U is (..., m, p) or (..., m, m), and Vh is
 * (..., p, n) or (..., n, n). */
int shoal_svd(const shoal_array* a, const shoal_array* u, const shoal_array* s,
              const shoal_array* vh, const shoal_array* info, const shoal_options* options);

/* s alone. */
int shoal_svdvals(const shoal_array* a, const shoal_array* s, const shoal_array* info,
                  const shoal_options* options);

#ifdef __cplusplus
}
#endif

#endif
