! Sections, ranks, bounds and empty arrays.
module arrays
  use support
  implicit none

contains

  subroutine test_arrays()
    call test_sections()
    call test_no_copy()
    call test_ranks()
    call test_empty()
    call test_components()
  end subroutine

  subroutine test_sections()
    real(dp) :: a(0:4, -1:3, 2 * batch), x(5, 5, batch)
    integer :: info(3, batch)

    a = -77
    x = -77
    info = -77
    a(4:0:-4, 0:1, ::2) = repeated(2, 2, [1, 2, 3, 4])
    call shoal_inv(a(4:0:-4, 0:1, ::2), x(2:3, 5:1:-3, :), info(2, :))
    call check_near([x(2:3, 5:1:-3, :)], [-2.0_dp, 1.5_dp, 1.0_dp, -0.5_dp], "sections")
    call check(count(x /= -77) == 4 * batch .and. count(info /= -77) == batch, "the rest is kept")
  end subroutine

  ! Copies of these sections would not overlap.
  subroutine test_no_copy()
    real(dp) :: a(5, 5, batch)
    integer :: info(batch), stat

    a = 1
    call shoal_inv(a(1:3:2, 1:2, :), a(3:5:2, 1:2, :), info, stat=stat)
    call check_refused(stat, "the output X overlaps A")
  end subroutine

  subroutine test_ranks()
    real(dp) :: a(2, 2, 3), b(2, 1, 3, 4, 1, 2), x(2, 1, 3, 4, 1, 2), det
    integer :: info(3, 4, 1, 2), one_info, i

    do i = 1, 3
      a(:, :, i) = reshape([0, i, 1, 0], [2, 2])
    end do
    b = reshape([(i, i = 1, size(b))], shape(b))
    call shoal_solve(a, b, x, info)
    do i = 1, 3
      call check_near([x(1, 1, i, :, :, :) * i], [b(2, 1, i, :, :, :)], "A is broadcast")
    end do

    call shoal_solve(a(:, :, 2), b(:, 1, :, 1, 1, 1), x(:, 1, :, 1, 1, 1), one_info)
    call check_near([x(:, 1, :, 1, 1, 1)], real([1, 1, 2, 3, 3, 5], dp), "one matrix, many columns")
    call shoal_det(a(:, :, 3), det, one_info)
    call check_near([det], [-3.0_dp], "no batch")
  end subroutine

  subroutine test_empty()
    real(dp), allocatable :: a(:, :, :)
    real(dp) :: det(batch)
    integer :: info(batch), last, stat

    allocate (a(0, 0, batch))
    call shoal_det(a, det, info)
    call check_near(det, [1.0_dp], "empty matrices")
    do last = 0, -2, -2
      deallocate (a)
      allocate (a(2, 2, last))
      call shoal_det(a, det(:last), info(:last), stat=stat)
      call check(stat == shoal_success, "an empty batch")
    end do
  end subroutine

  subroutine test_components()
    type cell
      real(dp) :: det, other
      integer :: info
    end type
    type(cell), target :: cells(batch)
    real(dp), pointer :: det(:)

    cells = cell(0, -77, -77)
    call shoal_det(repeated(2, 2, [1, 2, 3, 4]), cells%det, cells%info)
    call check_near(cells%det, [-2.0_dp], "a component")
    det => cells%det
    call shoal_det(repeated(2, 2, [1, 2, 3, 9]), det, cells%info)
    call check_near(cells%det, [3.0_dp], "a pointer to a component")
    call check(all(cells%other == -77) .and. all(cells%info == 0), "the other components")
  end subroutine
end module
