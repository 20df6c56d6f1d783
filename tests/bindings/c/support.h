/* Arrays of any type, and checks, for the tests of the C interface. */
#ifndef SHOAL_TESTS_SUPPORT_H
#define SHOAL_TESTS_SUPPORT_H

#include <complex.h>
#include <math.h>
#include <stdbool.h>

#include <shoal/shoal.h>

typedef double complex Number;

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK((call) == SHOAL_SUCCESS)
#define CHECK_ERROR(call, status, words) CHECK((call) == (status) && error_says(words))
#define CHECK_INVALID(call, words) CHECK_ERROR(call, SHOAL_ERROR_INVALID_ARGUMENT, words)
/* Lists of entries run through the last dimension fastest, and repeat if they are short. */
#define ENTRIES(...) \
  (const Number[]){__VA_ARGS__}, (int)(sizeof((const Number[]){__VA_ARGS__}) / sizeof(Number))
#define CHECK_HOLDS(array, ...) CHECK(holds(array, ENTRIES(__VA_ARGS__)))
#define FILLED(array, ...) filled(array, ENTRIES(__VA_ARGS__))

void check(bool passed, const char* text, const char* file, int line);
bool error_says(const char* words);
/* Frees every array, and returns the program's exit status. */
int finish(void);

bool is_built(int type);
bool is_complex(int type);
int real_type(int type);

/* Contiguous, and full of NaN or of -99. */
shoal_array* new_array(int type, int rank, const int64_t* extents);
shoal_array* numbers(int type, int64_t batch);
shoal_array* vectors(int type, int64_t batch, int64_t length);
shoal_array* matrices(int type, int64_t batch, int64_t rows, int64_t cols);

Number entry(const shoal_array* array, int64_t place);
void set_entry(const shoal_array* array, int64_t place, Number value);
shoal_array* filled(shoal_array* array, const Number* values, int count);
/* To rounding. NaN matches NaN. */
bool holds(const shoal_array* array, const Number* values, int count);

void test_layouts(void);
void test_misuse(void);
void test_operations(void);
void test_options(void);

#endif
