/* Solves a system through the C interface, which starts Kokkos by itself. */

#include <stdio.h>

#include <shoal/shoal.h>

int main(void) {
  double matrix[2][2] = {{0, 4}, {5, 0}};
  double vector[2] = {8, 15};
  int32_t verdict = -1;
  const shoal_array a = {matrix, SHOAL_F64, 2, {2, 2}, {2, 1}};
  const shoal_array b = {vector, SHOAL_F64, 1, {2}, {1}};
  const shoal_array info = {&verdict, SHOAL_I32, 0, {0}, {0}};

  if (shoal_solve(&a, &b, &b, &info, NULL) != SHOAL_SUCCESS) {
    fprintf(stderr, "%s\n", shoal_last_error());
    return 1;
  }
  if (verdict == 0 && vector[0] == 3 && vector[1] == 2) return 0;
  fputs("The solution is wrong.\n", stderr);
  return 1;
}
