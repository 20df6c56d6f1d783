! Shoal's Fortran interface, which docs/c-and-fortran.md describes. Matrices are A(m, n, batch),
! vectors b(n, batch), and pivots count from 1.
!
! Operands are of assumed type and rank, so one procedure serves them all, and a section arrives as
! its strides. The C interface checks both.
module shoal
  use, intrinsic :: iso_c_binding, only: c_double, c_double_complex, c_int, c_int64_t, &
                                         c_null_ptr, c_ptr, c_sizeof
  use shoal_h
  implicit none
  private

  public :: shoal_initialize, shoal_finalize, shoal_last_error
  public :: shoal_gemm, shoal_gemv, shoal_cholesky, shoal_cholesky_solve, shoal_spd_solve, &
            shoal_solve_triangular, shoal_lu, shoal_lu_solve, shoal_solve, shoal_inv, shoal_det, &
            shoal_slogdet, shoal_qr, shoal_qr_compact, shoal_apply_q, shoal_lstsq, shoal_pinv, &
            shoal_eigh, shoal_eigvalsh, shoal_svd, shoal_svdvals

  integer, parameter, public :: shoal_success = 0, shoal_error_invalid_argument = 1, &
                                shoal_error_unsupported = 2, shoal_error_out_of_memory = 3, &
                                shoal_error_device = 4, shoal_error_runtime = 5
  integer, parameter, public :: shoal_info_not_finite = -1, shoal_info_no_convergence = -2
  integer, parameter, public :: shoal_memory_host = 0, shoal_memory_device = 1
  integer, parameter, public :: shoal_op_plain = 0, shoal_op_transpose = 1, shoal_op_adjoint = 2
  integer, parameter, public :: shoal_triangle_lower = 0, shoal_triangle_upper = 1
  integer, parameter, public :: shoal_side_left = 0, shoal_side_right = 1
  real(c_double), parameter, public :: shoal_default_rtol = -1

  ! Written with keywords, as in shoal_options(alpha=2, op_a=shoal_op_adjoint).
  type, public :: shoal_options
    type(c_ptr) :: stream = c_null_ptr
    complex(c_double_complex) :: alpha = 1
    complex(c_double_complex) :: beta = 0
    real(c_double) :: rtol = shoal_default_rtol
    real(c_double) :: atol = 0
    integer :: memory = shoal_memory_host
    integer :: op_a = shoal_op_plain
    integer :: op_b = shoal_op_plain
    integer :: triangle = shoal_triangle_lower
    integer :: side = shoal_side_left
    logical :: unit_diagonal = .false.
    logical :: hermitian = .false.
  end type

contains

  subroutine shoal_initialize(stat)
    integer(c_int), intent(out), optional :: stat

    call conclude(c_initialize(), stat)
  end subroutine

  subroutine shoal_finalize(stat)
    integer(c_int), intent(out), optional :: stat

    call conclude(c_finalize(), stat)
  end subroutine

  ! Why this thread's latest failed call failed. The length is an expression, since gfortran's
  ! callers keep a deferred one in a variable that all threads share.
  pure function shoal_last_error() result(message)
    character(message_length()) :: message

    call copy_message(message)
  end function

  subroutine shoal_gemm(a, b, c, options, stat)
    type(*), intent(in), target :: a(..), b(..)
    type(*), intent(inout), target :: c(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_gemm(matrices(a), matrices(b), matrices(c), for_c(options)), stat)
  end subroutine

  subroutine shoal_gemv(a, x, y, options, stat)
    type(*), intent(in), target :: a(..), x(..)
    type(*), intent(inout), target :: y(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_gemv(matrices(a), vectors(x), vectors(y), for_c(options)), stat)
  end subroutine

  subroutine shoal_cholesky(a, factor, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: factor(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_cholesky(matrices(a), matrices(factor), numbers(info), for_c(options)), stat)
  end subroutine

  subroutine shoal_cholesky_solve(factor, b, x, options, stat)
    type(*), intent(in), target :: factor(..), b(..)
    type(*), intent(inout), target :: x(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_cholesky_solve(matrices(factor), sides(b, factor), solutions(x, b, factor), &
                                   for_c(options)), stat)
  end subroutine

  subroutine shoal_spd_solve(a, b, x, info, options, stat)
    type(*), intent(in), target :: a(..), b(..)
    type(*), intent(inout), target :: x(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_spd_solve(matrices(a), sides(b, a), solutions(x, b, a), numbers(info), &
                              for_c(options)), stat)
  end subroutine

  subroutine shoal_solve_triangular(a, b, x, options, stat)
    type(*), intent(in), target :: a(..), b(..)
    type(*), intent(inout), target :: x(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_solve_triangular(matrices(a), sides(b, a), solutions(x, b, a), &
                                     for_c(options)), stat)
  end subroutine

  subroutine shoal_lu(a, factors, pivots, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: factors(..)
    integer(c_int), intent(inout), target :: pivots(..), info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_lu(matrices(a), matrices(factors), vectors(pivots), numbers(info), &
                       for_c(options, pivot_base=1)), stat)
  end subroutine

  subroutine shoal_lu_solve(factors, pivots, b, x, options, stat)
    type(*), intent(in), target :: factors(..), b(..)
    type(*), intent(inout), target :: x(..)
    integer(c_int), intent(in), target :: pivots(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_lu_solve(matrices(factors), vectors(pivots), sides(b, factors), &
                             solutions(x, b, factors), for_c(options, pivot_base=1)), stat)
  end subroutine

  subroutine shoal_solve(a, b, x, info, options, stat)
    type(*), intent(in), target :: a(..), b(..)
    type(*), intent(inout), target :: x(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_solve(matrices(a), sides(b, a), solutions(x, b, a), numbers(info), &
                          for_c(options)), stat)
  end subroutine

  subroutine shoal_inv(a, x, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: x(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_inv(matrices(a), matrices(x), numbers(info), for_c(options)), stat)
  end subroutine

  subroutine shoal_det(a, det, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: det(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_det(matrices(a), numbers(det), numbers(info), for_c(options)), stat)
  end subroutine

  subroutine shoal_slogdet(a, sign, logabsdet, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: sign(..), logabsdet(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_slogdet(matrices(a), numbers(sign), numbers(logabsdet), numbers(info), &
                            for_c(options)), stat)
  end subroutine

  subroutine shoal_qr(a, q, r, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: q(..), r(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_qr(matrices(a), matrices(q), matrices(r), numbers(info), for_c(options)), stat)
  end subroutine

  subroutine shoal_qr_compact(a, factors, tau, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: factors(..), tau(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_qr_compact(matrices(a), matrices(factors), vectors(tau), numbers(info), &
                               for_c(options)), stat)
  end subroutine

  subroutine shoal_apply_q(factors, tau, b, x, options, stat)
    type(*), intent(in), target :: factors(..), tau(..), b(..)
    type(*), intent(inout), target :: x(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_apply_q(matrices(factors), vectors(tau), sides(b, factors), &
                            solutions(x, b, factors), for_c(options)), stat)
  end subroutine

  subroutine shoal_lstsq(a, b, x, rank, info, options, stat)
    type(*), intent(in), target :: a(..), b(..)
    type(*), intent(inout), target :: x(..)
    integer(c_int), intent(inout), target :: rank(..), info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_lstsq(matrices(a), sides(b, a), solutions(x, b, a), numbers(rank), &
                          numbers(info), for_c(options)), stat)
  end subroutine

  subroutine shoal_pinv(a, x, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: x(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_pinv(matrices(a), matrices(x), numbers(info), for_c(options)), stat)
  end subroutine

  subroutine shoal_eigh(a, w, v, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: w(..), v(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_eigh(matrices(a), vectors(w), matrices(v), numbers(info), for_c(options)), stat)
  end subroutine

  subroutine shoal_eigvalsh(a, w, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: w(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_eigvalsh(matrices(a), vectors(w), numbers(info), for_c(options)), stat)
  end subroutine

  subroutine shoal_svd(a, u, s, vh, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: u(..), s(..), vh(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_svd(matrices(a), matrices(u), vectors(s), matrices(vh), numbers(info), &
                        for_c(options)), stat)
  end subroutine

  subroutine shoal_svdvals(a, s, info, options, stat)
    type(*), intent(in), target :: a(..)
    type(*), intent(inout), target :: s(..)
    integer(c_int), intent(inout), target :: info(..)
    type(shoal_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat

    call conclude(c_svdvals(matrices(a), vectors(s), numbers(info), for_c(options)), stat)
  end subroutine

  type(c_array) function numbers(array)
    type(*), intent(in), target :: array(..)

    call describe(array, shape(array, c_int64_t), 0_c_int, numbers)
  end function

  type(c_array) function vectors(array)
    type(*), intent(in), target :: array(..)

    call describe(array, shape(array, c_int64_t), 1_c_int, vectors)
  end function

  type(c_array) function matrices(array)
    type(*), intent(in), target :: array(..)

    call describe(array, shape(array, c_int64_t), 2_c_int, matrices)
  end function

  type(c_array) function sides(b, a)
    type(*), intent(in), target :: b(..), a(..)

    sides = solutions(b, b, a)
  end function

  ! B and X hold vectors if B has exactly one dimension fewer than A.
  type(c_array) function solutions(x, b, a)
    type(*), intent(in), target :: x(..), b(..), a(..)

    call describe(x, shape(x, c_int64_t), &
                  merge(1_c_int, 2_c_int, rank(b) == rank(a) - 1), solutions)
  end function

  type(c_options) function for_c(options, pivot_base)
    type(shoal_options), intent(in), optional :: options
    integer, intent(in), optional :: pivot_base
    type(shoal_options) :: given

    if (present(options)) given = options
    for_c = c_options(size=c_sizeof(for_c), stream=given%stream, alpha=given%alpha, &
                      beta=given%beta, rtol=given%rtol, atol=given%atol, memory=given%memory, &
                      op_a=given%op_a, op_b=given%op_b, triangle=given%triangle, side=given%side, &
                      unit_diagonal=merge(1, 0, given%unit_diagonal), &
                      hermitian=merge(1, 0, given%hermitian), pivot_base=0)
    if (present(pivot_base)) for_c%pivot_base = pivot_base
  end function

  ! As in Fortran's own statements, a failure stops the program unless `stat` is there to take it.
  subroutine conclude(status, stat)
    integer(c_int), intent(in) :: status
    integer(c_int), intent(out), optional :: stat

    if (status /= shoal_success) call note_failure()
    if (present(stat)) then
      stat = status
    else if (status /= shoal_success) then
      error stop shoal_last_error()
    end if
  end subroutine
end module
