! <shoal/shoal.h> and descriptors.cpp, as Fortran sees them. Only the module shoal uses this.
module shoal_h
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_double_complex, c_int, c_int32_t, &
                                         c_int64_t, c_ptr, c_size_t
  implicit none

  type, bind(C) :: c_array
    type(c_ptr) :: data
    integer(c_int32_t) :: type, rank
    integer(c_int64_t) :: extents(6), strides(6)
  end type

  type, bind(C) :: c_options
    integer(c_size_t) :: size
    type(c_ptr) :: stream
    complex(c_double_complex) :: alpha, beta
    real(c_double) :: rtol, atol
    integer(c_int32_t) :: memory, op_a, op_b, triangle, side, unit_diagonal, hermitian, pivot_base
  end type

  abstract interface
    function with_3_operands(first, second, third, options) result(status) bind(C)
      import :: c_array, c_int, c_options
      type(c_array), intent(in) :: first, second, third
      type(c_options), intent(in) :: options
      integer(c_int) :: status
    end function

    function with_4_operands(first, second, third, fourth, options) result(status) bind(C)
      import :: c_array, c_int, c_options
      type(c_array), intent(in) :: first, second, third, fourth
      type(c_options), intent(in) :: options
      integer(c_int) :: status
    end function

    function with_5_operands(first, second, third, fourth, fifth, options) result(status) bind(C)
      import :: c_array, c_int, c_options
      type(c_array), intent(in) :: first, second, third, fourth, fifth
      type(c_options), intent(in) :: options
      integer(c_int) :: status
    end function

    function without_operands() result(status) bind(C)
      import :: c_int
      integer(c_int) :: status
    end function
  end interface

  procedure(without_operands), bind(C, name="shoal_initialize") :: c_initialize
  procedure(without_operands), bind(C, name="shoal_finalize") :: c_finalize
  procedure(with_3_operands), bind(C, name="shoal_gemm") :: c_gemm
  procedure(with_3_operands), bind(C, name="shoal_gemv") :: c_gemv
  procedure(with_3_operands), bind(C, name="shoal_cholesky") :: c_cholesky
  procedure(with_3_operands), bind(C, name="shoal_cholesky_solve") :: c_cholesky_solve
  procedure(with_4_operands), bind(C, name="shoal_spd_solve") :: c_spd_solve
  procedure(with_3_operands), bind(C, name="shoal_solve_triangular") :: c_solve_triangular
  procedure(with_4_operands), bind(C, name="shoal_lu") :: c_lu
  procedure(with_4_operands), bind(C, name="shoal_lu_solve") :: c_lu_solve
  procedure(with_4_operands), bind(C, name="shoal_solve") :: c_solve
  procedure(with_3_operands), bind(C, name="shoal_inv") :: c_inv
  procedure(with_3_operands), bind(C, name="shoal_det") :: c_det
  procedure(with_4_operands), bind(C, name="shoal_slogdet") :: c_slogdet
  procedure(with_4_operands), bind(C, name="shoal_qr") :: c_qr
  procedure(with_4_operands), bind(C, name="shoal_qr_compact") :: c_qr_compact
  procedure(with_4_operands), bind(C, name="shoal_apply_q") :: c_apply_q
  procedure(with_5_operands), bind(C, name="shoal_lstsq") :: c_lstsq
  procedure(with_3_operands), bind(C, name="shoal_pinv") :: c_pinv
  procedure(with_4_operands), bind(C, name="shoal_eigh") :: c_eigh
  procedure(with_3_operands), bind(C, name="shoal_eigvalsh") :: c_eigvalsh
  procedure(with_5_operands), bind(C, name="shoal_svd") :: c_svd
  procedure(with_3_operands), bind(C, name="shoal_svdvals") :: c_svdvals

  interface
    subroutine describe(array, extents, item_rank, described) bind(C, name="shoal_fortran_describe")
      import :: c_array, c_int, c_int64_t
      type(*), intent(in), target :: array(..)
      integer(c_int64_t), intent(in) :: extents(*)
      integer(c_int), value :: item_rank
      type(c_array), intent(out) :: described
    end subroutine

    subroutine note_failure() bind(C, name="shoal_fortran_note_failure")
    end subroutine

    pure function message_length() result(length) bind(C, name="shoal_fortran_message_length")
      import :: c_int
      integer(c_int) :: length
    end function

    pure subroutine copy_message(text) bind(C, name="shoal_fortran_copy_message")
      import :: c_char
      character(kind=c_char), intent(out) :: text(*)
    end subroutine
  end interface
end module
