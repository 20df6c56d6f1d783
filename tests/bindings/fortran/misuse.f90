module misuse
  use, intrinsic :: iso_c_binding, only: c_loc
  use, intrinsic :: iso_fortran_env, only: int64
  use support
  implicit none

contains

  subroutine test_misuse()
    real(dp), target :: a(2, 2, batch), x(2, 2, batch), wide(2, 3, batch), deep(1, 1, 1, 1, 1, 1, 1)
    integer :: info(batch), stat

    a = repeated(2, 2, [1, 2, 3, 4])
    wide = 0
    deep = 0
    x = -77
    call check(len(shoal_last_error()) == 0, "no message at first")
    call shoal_initialize()

    call shoal_inv(wide, x, info, stat=stat)
    call check_refused(stat, "A (19, 2, 3)")
    call check_refused(stat, "These list the batch first")
    call shoal_inv(int(a, int64), x, info, stat=stat)
    call check_refused(stat, "A must hold real or complex numbers")
    call shoal_gemm(a, real(a, sp), x, stat=stat)
    call check_refused(stat, "B must hold double-precision reals")
    call shoal_inv(a(:, 1, 1), x, info, stat=stat)
    call check_refused(stat, "A has rank 1")
    call shoal_inv(deep, x, info, stat=stat)
    call check_refused(stat, "A has rank 7")
    call pass_assumed_size(a)
    call check_refused(stat, "assumed size")
    call shoal_inv(a, x, info, shoal_options(alpha=2), stat)
    call check_refused(stat, "the option alpha does not apply")
    call shoal_inv(a, x, info, shoal_options(memory=7), stat)
    call check_refused(stat, "the option memory")
    call shoal_inv(a, x, info, shoal_options(stream=c_loc(a)), stat)
    call check_refused(stat, "the option stream")
    call check(all(x == -77), "nothing is written")

    call shoal_finalize()
    call shoal_inv(a, x, info, stat=stat)
    call check(stat == shoal_error_runtime, "a call after the end")

  contains

    subroutine pass_assumed_size(matrices)
      real(dp), intent(in) :: matrices(2, 2, *)

      call shoal_inv(matrices, x, info, stat=stat)
    end subroutine
  end subroutine

  subroutine fail_without_stat()
    real(dp) :: wide(2, 3)
    integer :: info

    wide = 0
    call shoal_inv(wide, wide, info)
  end subroutine
end module
