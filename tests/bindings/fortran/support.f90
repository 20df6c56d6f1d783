module support
  use, intrinsic :: iso_fortran_env, only: dp => real64, sp => real32
  use shoal
  implicit none

  integer, parameter :: batch = 19
  integer :: checks = 0, failures = 0

contains

  subroutine check(passed, claim)
    logical, intent(in) :: passed
    character(*), intent(in) :: claim

    checks = checks + 1
    if (passed) return
    failures = failures + 1
    print '(2a)', "failed: ", claim, "  last error: ", shoal_last_error()
  end subroutine

  ! The expected entries are in array element order, and repeat over the batch.
  subroutine check_near(found, expected, claim)
    real(dp), intent(in) :: found(:), expected(:)
    character(*), intent(in) :: claim

    call check(all(abs(found - reshape(expected, shape(found), pad=expected)) < 1e-13_dp), claim)
  end subroutine

  subroutine check_refused(stat, words)
    integer, intent(in) :: stat
    character(*), intent(in) :: words

    call check(stat == shoal_error_invalid_argument .and. index(shoal_last_error(), words) > 0, &
               words)
  end subroutine

  ! A batch of one matrix, whose entries are given by rows.
  function repeated(rows, cols, entries) result(a)
    integer, intent(in) :: rows, cols, entries(:)
    real(dp) :: a(rows, cols, batch)

    a = spread(reshape(entries, [rows, cols], order=[2, 1]), dim=3, ncopies=batch)
  end function
end module
