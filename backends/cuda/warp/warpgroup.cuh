// Hopper's products of 16-bit numbers, which four warps issue together. Each adds 16 terms to 64
// columns of every warp's Fragment, and they all share B, which stays in shared memory.
#pragma once

#include <shoal/backends/cuda/warp/half_product.cuh>

namespace shoal::detail::cuda {

/// Only code that is compiled for sm_90a has them.
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
inline constexpr bool has_warpgroups = true;
#else
inline constexpr bool has_warpgroups = false;
#endif

/// The four warps, on any device.
struct Warpgroup {
  static constexpr int size = 4 * warp_size;

  static SHOAL_DEVICE int rank() { return static_cast<int>(threadIdx.x % size); }
  static SHOAL_DEVICE int number() { return static_cast<int>(threadIdx.x / size); }
  static SHOAL_DEVICE int count() { return static_cast<int>(blockDim.x / size); }
};

/// The first row of this warp's fragments, among those of its warpgroup.
SHOAL_DEVICE int top_in_warpgroup() { return fragment_rows * (Warpgroup::rank() / warp_size); }

inline constexpr int warpgroup_rows = 4 * fragment_rows;
inline constexpr int warpgroup_cols = 64;

/// Where an operand lies: in blocks of 8 rows by 128 bytes, aligned to their size, in which packet
/// p of row r has place p ^ r.
class SwizzledOperand {
 public:
  /// `block_step` is the distance in bytes to the block of the next 8 rows.
  SHOAL_DEVICE SwizzledOperand(const void* first, unsigned block_step)
      : bits_(swizzle_of_128_bytes | std::uint64_t{block_step / 16} << 32 |
              __cvta_generic_to_shared(first) / 16 % (1U << 14)) {}

  /// The descriptor for the part that starts so many bytes further on.
  SHOAL_DEVICE std::uint64_t after(unsigned bytes) const { return bits_ + bytes / 16; }

 private:
  static constexpr std::uint64_t swizzle_of_128_bytes = std::uint64_t{1} << 62;

  std::uint64_t bits_;
};

#define SHOAL_TILE(t) "+f"(c[t][0][0]), "+f"(c[t][0][1]), "+f"(c[t][1][0]), "+f"(c[t][1][1])
#define SHOAL_WGMMA(type, operands, ...)                                                    \
  asm volatile("wgmma.mma_async.sync.aligned.m64n64k16.f32." type "." type                  \
               " {%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,"   \
               "%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31}, " operands ";"            \
               : SHOAL_TILE(0), SHOAL_TILE(1), SHOAL_TILE(2), SHOAL_TILE(3), SHOAL_TILE(4), \
                 SHOAL_TILE(5), SHOAL_TILE(6), SHOAL_TILE(7)                                \
               : __VA_ARGS__)
#define SHOAL_WGMMA_OF_EITHER_TYPE(...)        \
  if constexpr (std::is_same_v<T, bfloat16>) { \
    SHOAL_WGMMA("bf16", __VA_ARGS__);          \
  } else {                                     \
    SHOAL_WGMMA("f16", __VA_ARGS__);           \
  }

/// Starts adding A·Bᵀ, with both in shared memory. `c` points to 8 tiles of a fragment.
template <class T>
SHOAL_DEVICE void start_product_with_transpose(float (*c)[2][2], std::uint64_t a, std::uint64_t b) {
  SHOAL_WGMMA_OF_EITHER_TYPE("%32, %33, 1, 1, 1, 0, 0", "l"(a), "l"(b))
}

/// Starts adding A·B, with each warp's rows of A in its registers.
template <class T>
SHOAL_DEVICE void start_product(float (*c)[2][2], const HalfSquare<T>& a, std::uint64_t b) {
  SHOAL_WGMMA_OF_EITHER_TYPE("{%32,%33,%34,%35}, %36, 1, 1, 1, 1", "r"(a.quarters[0]),
                             "r"(a.quarters[1]), "r"(a.quarters[2]), "r"(a.quarters[3]), "l"(b))
}

#undef SHOAL_WGMMA_OF_EITHER_TYPE
#undef SHOAL_WGMMA
#undef SHOAL_TILE

/// Calls `start()`, which starts products on these sums, and waits for them.
template <int Cols, class Start>
SHOAL_DEVICE void run_warpgroup(Fragment<float, Cols>& sums, const Start& start) {
  // The compiler does not know that the products are asynchronous, and must move nothing past them.
  const auto pin_sums = [&] {
    sums.for_each([](int, int, float& sum) { asm volatile("" : "+f"(sum)::"memory"); });
  };
  pin_sums();
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
  start();
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
  pin_sums();
}

/// Lets the products see what this thread has put in shared memory. A barrier must follow.
SHOAL_DEVICE void show_to_warpgroups() {
  if constexpr (has_warpgroups) asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

}  // namespace shoal::detail::cuda
