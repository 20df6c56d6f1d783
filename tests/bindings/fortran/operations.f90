! Every procedure and option, on matrices whose results are known.
module operations
  use, intrinsic :: ieee_arithmetic, only: ieee_quiet_nan, ieee_value
  use support
  implicit none

  type(shoal_options), parameter :: upper = shoal_options(triangle=shoal_triangle_upper)
  type(shoal_options), parameter :: transposed = shoal_options(op_a=shoal_op_transpose)

contains

  subroutine test_operations()
    call test_products()
    call test_triangles()
    call test_general()
    call test_qr()
    call test_least_squares()
    call test_spectra()
    call test_other_types()
  end subroutine

  subroutine test_products()
    real(dp) :: a(2, 3, batch), c(2, 2, batch), y(3, batch)

    a = repeated(2, 3, [1, 2, 3, 4, 5, 6])
    c = repeated(2, 2, [1, 2, 3, 4])
    call shoal_gemm(a, a, c, shoal_options(alpha=2, beta=-1.0, op_b=shoal_op_transpose))
    call check_near([c], [repeated(2, 2, [27, 62, 61, 150])], "gemm")
    call shoal_gemv(a, [1.0_dp, -2.0_dp], y, transposed)
    call check_near([y], [-7.0_dp, -8.0_dp, -9.0_dp], "gemv")
  end subroutine

  subroutine test_triangles()
    real(dp) :: a(2, 2, batch), b(2, batch), x(2, batch)
    integer :: info(batch)

    a = repeated(2, 2, [4, 2, -77, 5])
    b = spread([8, 12], dim=2, ncopies=batch)
    call shoal_spd_solve(a, b, x, info, upper)
    call check_near([x], [1.0_dp, 2.0_dp], "spd_solve")
    call shoal_cholesky(a, a, info, upper)
    call check_near([a], [repeated(2, 2, [2, 1, -77, 2])], "cholesky in place")
    call shoal_solve_triangular(a, b, x, shoal_options(triangle=shoal_triangle_upper, &
                                                       side=shoal_side_right, unit_diagonal=.true.))
    call check_near([x], [8.0_dp, 4.0_dp], "solve_triangular")
    call shoal_cholesky_solve(a, b, b, upper)
    call check_near([b], [1.0_dp, 2.0_dp], "cholesky_solve")
  end subroutine

  subroutine test_general()
    real(dp) :: a(2, 2, batch), inverse(2, 2, batch), b(2, batch), x(2, batch)
    real(dp) :: det(batch), logabsdet(batch)
    integer :: pivots(2, batch), info(batch)

    a = repeated(2, 2, [0, 4, 5, 0])
    b = spread([8, 15], dim=2, ncopies=batch)
    call shoal_solve(a, b, x, info)
    call check_near([x], [3.0_dp, 2.0_dp], "solve")
    call shoal_inv(a, inverse, info)
    call check_near([inverse], [0.0_dp, 0.25_dp, 0.2_dp, 0.0_dp], "inv")
    call shoal_det(a, det, info)
    call check_near(det, [-20.0_dp], "det")
    call shoal_slogdet(a, det, logabsdet, info)
    call check_near(det * logabsdet, [-log(20.0_dp)], "slogdet")

    call shoal_lu(a, a, pivots, info)
    call check(all(pivots == 2) .and. all(info == 0), "pivots count from 1")
    call shoal_lu_solve(a, pivots, b, x, transposed)
    call check_near([x], [3.75_dp, 1.6_dp], "lu_solve")
    call check(all(pivots == 2), "lu_solve leaves the pivots")
    ! A constant, which lies in memory that cannot be written.
    call shoal_lu_solve(a, [2, 2], b, x)
    call check_near([x], [3.0_dp, 2.0_dp], "lu_solve with one list of pivots")

    a(:, :, 1) = reshape([1, 2, 2, 4], [2, 2])
    a(1, 1, 2) = ieee_value(1.0_dp, ieee_quiet_nan)
    call shoal_lu(a, a, pivots, info)
    call check(all(info(:3) == [2, shoal_info_not_finite, 0]), "verdicts")
    call check(all(pivots(:, 2) == [1, 2]), "identity pivots count from 1")
  end subroutine

  subroutine test_qr()
    real(dp) :: a(3, 2, batch), q(3, 2, batch), r(2, 2, batch), x(3, 2, batch), tau(2, batch)
    integer :: info(batch)

    a = repeated(3, 2, [0, 3, 0, 4, 2, 1])
    call shoal_qr(a, q, r, info)
    call check_near([abs(r)], [repeated(2, 2, [2, 1, 0, 5])], "qr's R")
    call check_near([matmul(q(:, :, batch), r(:, :, batch))], [a(:, :, 1)], "qr's Q")
    call shoal_qr_compact(a, q, tau, info)
    call shoal_apply_q(q, tau, a, x, shoal_options(op_a=shoal_op_adjoint))
    call check_near([abs(x)], [repeated(3, 2, [2, 1, 0, 5, 0, 0])], "qr_compact and apply_q")
  end subroutine

  subroutine test_least_squares()
    real(dp) :: a(3, 2, batch), b(3, batch), inverse(2, 2, batch)
    integer :: ranks(batch), info(batch)

    a = repeated(3, 2, [1, 2, 2, 4, 2, 4])
    b = spread([7, 9, 10], dim=2, ncopies=batch)
    call shoal_lstsq(a, b, b(:2, :), ranks, info)
    call check_near([b(:2, :)], [1.0_dp, 2.0_dp], "lstsq over B's leading rows")
    call check(all(ranks == 1), "lstsq's rank")
    call shoal_lstsq(a, b, b(:2, :), ranks, info, shoal_options(atol=10))
    call check(all(ranks == 0), "atol")
    call shoal_pinv(repeated(2, 2, [8, -77, 0, 2]), inverse, info, &
                    shoal_options(rtol=0.5, hermitian=.true.))
    call check_near([inverse], [0.125_dp, 0.0_dp, 0.0_dp, 0.0_dp], "pinv")
  end subroutine

  subroutine test_spectra()
    real(dp), dimension(3, 3, batch) :: a, u, v
    real(dp) :: values(3, batch)
    integer :: info(batch)

    a = repeated(3, 3, [3, 1, 1, 1, 3, 1, 1, 1, 3])
    call shoal_eigh(a, values, v, info)
    call check_near([matmul(a(:, :, 1), v(:, :, 1))], [v(:, :, 1) * spread(values(:, 1), 1, 3)], &
                    "eigh")
    call shoal_eigvalsh(2 * a, values, info)
    call check_near([values], [4.0_dp, 4.0_dp, 10.0_dp], "eigvalsh")

    a = repeated(3, 3, [0, 3, 0, 0, 4, 0, 0, 0, -2])
    call shoal_svd(a, u, values, v, info)
    call check_near([matmul(u(:, :, 1) * spread(values(:, 1), 1, 3), v(:, :, 1))], [a(:, :, 1)], &
                    "svd")
    call shoal_svdvals(2 * a, values, info)
    call check_near([values], [10.0_dp, 4.0_dp, 0.0_dp], "svdvals")
  end subroutine

  subroutine test_other_types()
    complex(dp), parameter :: a(2, 2) = reshape([(1, 1), (0, 0), (2, 0), (0, 3)], [2, 2])
    complex(dp), parameter :: gram(2, 2) = reshape([(2, 0), (2, 2), (2, -2), (13, 0)], [2, 2])
    type(shoal_options), parameter :: options = shoal_options(alpha=(0, 1), op_a=shoal_op_adjoint)
    complex(dp) :: c128(2, 2)
    complex(sp) :: c64(2, 2)
    real(sp) :: f32(2, 2)
    integer :: stat

    call shoal_gemm(a, a, c128, options, stat)
    if (is_built(stat, "c128")) call check(all(c128 == (0, 1) * gram), "double complex")
    call shoal_gemm(cmplx(a, kind=sp), cmplx(a, kind=sp), c64, options, stat)
    if (is_built(stat, "c64")) call check(all(c64 == (0, 1) * gram), "single complex")
    call shoal_gemm(real(a, sp), real(a, sp), f32, stat=stat)
    if (is_built(stat, "f32")) call check(all([f32] == [1, 0, 2, 0]), "single")
  end subroutine

  logical function is_built(stat, type)
    integer, intent(in) :: stat
    character(*), intent(in) :: type

    is_built = stat == shoal_success
    if (is_built) return
    call check(stat == shoal_error_unsupported .and. index(shoal_last_error(), type) > 0, type)
  end function
end module
