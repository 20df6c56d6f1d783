// Declares what nvcc has built in, so that clang-tidy can read the CUDA kernels as plain C++
// whichever CUDA versions its own release knows.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstddef>

#define __launch_bounds__(...)
#define __noinline__
#undef __grid_constant__
#define __grid_constant__

extern const uint3 threadIdx;
extern const uint3 blockIdx;
extern const dim3 blockDim;

void __syncthreads();
int __syncthreads_or(int condition);
void __syncwarp(unsigned mask);
bool __any_sync(unsigned mask, bool condition);
unsigned __ballot_sync(unsigned mask, bool condition);
template <class T>
T __shfl_sync(unsigned mask, T value, int source, int width);
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int bits);
int atomicOr(int* address, int value);
unsigned atomicMax(unsigned* address, unsigned value);

int __clz(int x);
int __ffs(int x);
template <class T>
void __stcs(T* address, T value);

bool __isGlobal(const void* address);
bool __isGridConstant(const void* address);
std::size_t __cvta_generic_to_shared(const void* address);

int __float_as_int(float x);
float __int_as_float(int bits);
int __double2hiint(double x);
long long __double_as_longlong(double x);
double __hiloint2double(int high, int low);
float __fadd_rn(float a, float b);
double __dadd_rn(double a, double b);
float __fmul_rn(float a, float b);
double __dmul_rn(double a, double b);
float rsqrtf(float x);
using std::copysign;
using std::fma;

// A host compiler rejects PTX, so `asm(…)` and `asm volatile(…)` both become this variable.
extern int inline_ptx;
#define asm inline_ptx
#define inline_ptx(...) inline_ptx
#define volatile(...)
