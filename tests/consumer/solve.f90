! Solves a system through the Fortran module.
program solve
  use shoal
  implicit none
  double precision :: a(2, 2, 1), b(2, 1), x(2, 1)
  integer :: info(1)

  a(:, :, 1) = reshape([0, 5, 4, 0], [2, 2])
  b(:, 1) = [8, 15]
  call shoal_solve(a, b, x, info)
  if (info(1) /= 0 .or. any(x(:, 1) /= [3, 2])) error stop "The solution is wrong."
end program
