! Stiff chemistry in many cells. Robertson's three reactions,
!
!   A -> B (slow),   B + B -> B + C (very fast),   B + C -> A + C (fast),
!
! run in every cell, at a pace that stands for its temperature. A step of the two-stage Rosenbrock
! method factors one 3x3 matrix for each cell, and solves with those factors twice.
program robertson
  use, intrinsic :: iso_fortran_env, only: dp => real64
  use shoal
  implicit none

  integer, parameter :: cells = 1000, steps = 1000
  real(dp), parameter :: slow = 0.04_dp, very_fast = 3e7_dp, fast = 1e4_dp
  real(dp), parameter :: first_time = 1e-7_dp, last_time = 40
  real(dp), parameter :: gamma = 1 + 1 / sqrt(2.0_dp)  ! Makes the method L-stable.

  real(dp) :: y(3, cells), pace(cells), time, next_time
  integer :: cell, step

  pace = [(10**(real(cell - 1, dp) / (cells - 1)), cell = 1, cells)]  ! From 1 to 10.
  y = spread([1, 0, 0], dim=2, ncopies=cells)

  ! Steps grow with the time, to far beyond those that an explicit method could take.
  time = 0
  do step = 1, steps
    next_time = first_time * (last_time / first_time)**(real(step, dp) / steps)
    call advance(next_time - time)
    time = next_time
  end do

  print '(i0, a, i0, a)', cells, " cells after ", steps, " steps:"
  print '(a, 3es14.6)', "  slowest", y(:, 1), "  fastest", y(:, cells)

  ! Ten times the pace is ten times the time, so these are the solution at t = 40 and t = 400.
  call require_near(y(:, 1), [0.7158271_dp, 9.185535e-6_dp, 0.2841637_dp])
  call require_near(y(:, cells), [0.4505187_dp, 3.222901e-6_dp, 0.5494781_dp])
  if (.not. all(abs(sum(y, dim=1) - 1) < 1e-12_dp)) error stop "Mass was not conserved."
  if (.not. all(y(1, 2:) < y(1, :cells - 1))) error stop "A faster cell has more of A left."

contains

  subroutine advance(h)
    real(dp), intent(in) :: h
    real(dp), allocatable :: matrix(:, :, :), k1(:, :), k2(:, :)
    integer :: pivots(3, cells), info(cells), i

    allocate (matrix, source=-gamma * h * jacobians(y))
    do i = 1, 3
      matrix(i, i, :) = matrix(i, i, :) + 1
    end do
    call shoal_lu(matrix, matrix, pivots, info)
    if (any(info /= 0)) error stop "A cell's matrix is singular or not finite."

    allocate (k1, k2, mold=y)
    call shoal_lu_solve(matrix, pivots, rates(y), k1)
    call shoal_lu_solve(matrix, pivots, rates(y + h * k1) - 2 * k1, k2)
    y = y + h * (1.5_dp * k1 + 0.5_dp * k2)
  end subroutine

  pure function rates(c) result(f)
    real(dp), intent(in) :: c(3, cells)
    real(dp) :: f(3, cells)

    f(1, :) = pace * (fast * c(2, :) * c(3, :) - slow * c(1, :))
    f(3, :) = pace * very_fast * c(2, :)**2
    f(2, :) = -f(1, :) - f(3, :)
  end function

  pure function jacobians(c) result(j)
    real(dp), intent(in) :: c(3, cells)
    real(dp) :: j(3, 3, cells)

    j(1, 1, :) = -pace * slow
    j(1, 2, :) = pace * fast * c(3, :)
    j(1, 3, :) = pace * fast * c(2, :)
    j(3, :, :) = 0
    j(3, 2, :) = pace * 2 * very_fast * c(2, :)
    j(2, :, :) = -j(1, :, :) - j(3, :, :)
  end function

  subroutine require_near(found, expected)
    real(dp), intent(in) :: found(3), expected(3)

    if (.not. all(abs(found / expected - 1) < 1e-3_dp)) error stop "A cell's result is wrong."
  end subroutine
end program
