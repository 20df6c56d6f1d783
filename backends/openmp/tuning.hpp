#pragma once

#include <cstddef>

#include <shoal/backends/openmp/simd/vector.hpp>
#include <shoal/core/matrix.hpp>

namespace shoal::detail::openmp {

/// The largest extent for one matrix per lane. A group of that order fills a core's own cache.
inline constexpr int max_order = 128;

constexpr bool fits_lanes(Index extent) { return 1 <= extent && extent <= max_order; }

template <class Element>
bool fits_lanes(const Matrix<Element>& a) {
  return fits_lanes(a.rows) && fits_lanes(a.cols);
}

/// Up to this order a kernel is straight-line code. Larger matrices are cut into such blocks.
inline constexpr int block_order = 4;

/// A real Cholesky or LU has so little arithmetic that loops and calls outweigh it for longer.
template <class T>
inline constexpr int straight_order = is_complex<T> ? block_order : 8;

/// A tile of sums, and one row of operands for it, must fit in the registers.
template <class Value>
inline constexpr int tile_rows = is_complex<Value>&& vector_registers < 32 ? 2 : 4;
template <class Value>
inline constexpr int tile_cols = is_complex<Value> || vector_registers < 32 ? 2 : 4;

/// Columns that stay in the first-level cache while reflectors or exchanges of rows pass by.
template <class Value>
inline constexpr int resident_columns = is_complex<Value> ? 2 : 4;

/// From this many columns on, composing many exchanges of rows into one costs less than it saves.
inline constexpr int least_reordered_columns = 8;

/// Products of one matrix at a time have no blocking for the cache, which larger ones would need.
inline constexpr int max_product_extent = 512;
/// Narrower products go one to a lane: from memory as it lies, and if B or C must be packed.
inline constexpr int least_tiled_extent = 3;
inline constexpr int least_packed_extent = 24;

/// The widest tile of such a product, and the rows that go with a width.
inline constexpr int product_vectors = vector_registers / 8;
template <class T>
constexpr int product_rows(int vectors) {
  const int sums = vector_registers == 32 ? 16 : is_complex<T> ? 8 : 12;
  return smaller(8, sums / (vectors == 3 ? 4 : vectors));
}

/// Lower tiles have too few sums to keep the multipliers busy.
inline constexpr int least_stacked_rows = 4;
/// Within a larger operand, tiles jump about too far for a CPU to follow without prefetches.
inline constexpr Index most_bytes_fetched_unaided = 2048;

/// The blocks in which 16-bit factors are widened. Three fit on the stack.
inline constexpr Index packed_block_side = 64;
/// The queries and the keys in a tile of attention's scores.
inline constexpr Index attention_tile_rows = 64;

/// The operands of a group whose matrices are taken one at a time.
inline constexpr int group_bytes = 32768;

/// Products whose operands have this size push C out of the cache, so it goes straight to memory.
inline constexpr Index least_streamed_bytes = Index{64} << 20;
/// A C whose rows do not fill cache lines is staged for that, up to this size. With larger matrices
/// or floats the copy costs more than it saves. Only AVX-512 is known to gain.
template <class T>
inline constexpr int most_entries_streamed_by_group =
    vector_bytes == 64 && std::is_same_v<T, double> ? 256 : 0;

/// In the batch layout, operands of up to this many entries are prefetched as so many streams. More
/// of them evict each other where the entries lie whole pages apart.
inline constexpr int max_prefetched_streams = 16;

/// Larger products there: the rows of A and C that are staged at a time, and the scratch memory
/// that they and B should fit in. Cores with AVX-512 have a second-level cache that can hold the
/// lesser amount.
inline constexpr int strip_rows = 8;
inline constexpr Index most_side_by_side_bytes = Index{3} << 20;
inline constexpr Index side_by_side_bytes =
    vector_bytes == 64 ? Index{768} << 10 : most_side_by_side_bytes;
/// Products of up to this many entries keep to the first-level cache, and need no workspace.
inline constexpr int most_entries_on_stack = 64;
inline constexpr Index small_side_by_side_bytes = Index{32} << 10;
/// An operand of up to this many entries is prefetched a whole group ahead.
inline constexpr int most_entries_prefetched_by_group = 16;
/// How much of one entry, across neighbouring matrices, moves at a time.
inline constexpr int least_run_bytes = 256;
inline constexpr int most_run_bytes = 2048;
static_assert(least_run_bytes % cache_line_bytes == 0 && most_run_bytes % cache_line_bytes == 0);
/// The entries whose runs are read in turn, line by line. Memory serves several pages faster than
/// one.
inline constexpr int interleaved_entries = 4;
/// A matrix of this many entries dwarfs the vector that it multiplies, and is not staged.
inline constexpr int least_entries_read_in_place = 12 * 12;

/// Factorisations in the batch layout: how much of one entry is staged at a time, and how far ahead
/// the entries are prefetched.
inline constexpr int staged_run_bytes = 512;
inline constexpr int staged_prefetch_entries = 4;
/// Smaller matrices gain nothing by it, and on most CPUs the gain starts later if a vector takes a
/// whole cache line. Larger ones would take too much of the workspace.
inline constexpr int least_staged_entries = 8 * 8;
inline constexpr int least_staged_entries_by_line = 16 * 16;
inline constexpr int most_staged_entries = 64 * 64;
/// Entries that are whole pages apart fall into few of a cache's sets.
inline constexpr Index page_bytes = 4096;
/// About as many pages as a core keeps the addresses of.
inline constexpr Index cached_pages = 2000;
/// Fewer runs would be shared out too unevenly.
inline constexpr Index least_runs_per_thread = 4;

/// Right-hand sides that are transposed into lanes at a time.
inline constexpr int column_block = 16;

/// Vectors of small dense matrices in a group, which share the cost of finding their addresses.
inline constexpr int dense_group_vectors = 16;

/// Whether a batch has so few gaps that all of its memory is worth prefetching.
template <class Batch>
bool lies_close(const Batch& batch) {
  return 0 < batch.member_stride() && batch.member_stride() <= 2 * batch.rows * batch.cols;
}

/// The least distance at which a prefetch arrives in time.
inline constexpr int prefetch_bytes = 8192;
/// The same for a second prefetch, from the second-level cache to the first.
inline constexpr int close_prefetch_bytes = 2048;

/// Where a product's narrow tiles prefetch to. On Skylake servers they have too little arithmetic
/// to hide the second-level cache. On some Zens, prefetching to the first costs up to half as much
/// again.
inline constexpr Cache narrow_tile_cache = is_tuned_for_skylake ? Cache::first : Cache::second;

/// A thread that needs no more scratch memory than this has it on its stack.
inline constexpr std::size_t stack_scratch_bytes = std::size_t{96} << 10;

/// Other threads are woken only for two shares of this many multiply-adds, which outlast the
/// waking.
inline constexpr Index work_per_thread = 65536;

/// What moving an entry in and out costs, in multiply-adds.
inline constexpr Index work_per_entry = 6;

}  // namespace shoal::detail::openmp
