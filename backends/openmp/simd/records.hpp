// Between records of an odd size as they lie in memory, and a vector for each of their entries.
//
// The width is a power of two, so the copies of one entry all lie in different lanes. A round of
// blends for each bit of the lane's number brings them into one vector. The round for the lowest
// bit also sorts the lanes by record, since AVX-512 can do both in one shuffle.
#pragma once

#include <shoal/backends/openmp/simd/shuffle.hpp>

namespace shoal::detail::openmp {

template <class Vector, int Size>
struct Records {
  /// Afterwards vector k holds entry k of each record.
  static SHOAL_INLINE void split(Vector (&vectors)[Size]) {
    Vector by_entry[Size];
    SHOAL_UNROLL
    for (int k = 0; k < Size; ++k) by_entry[first_entry_of(k)] = vectors[k];
    skew<Size - 1>(by_entry);
    for_each_entry([&]<int K>() {
      vectors[K] = shuffle<sorted_source<K>>(by_entry[K], by_entry[(K + Size - 1) % Size]);
    });
  }

  /// The reverse.
  static SHOAL_INLINE void join(Vector (&vectors)[Size]) {
    Vector by_entry[Size];
    for_each_entry([&]<int K>() {
      by_entry[K] = shuffle<unsorted_source<K>>(vectors[K], vectors[(K + 1) % Size]);
    });
    skew<1>(by_entry);
    SHOAL_UNROLL
    for (int k = 0; k < Size; ++k) vectors[k] = by_entry[first_entry_of(k)];
  }

  static constexpr int width = Vector::width;
  static_assert(Size % 2 == 1);

  /// The entry in the first lane of a vector of memory.
  static constexpr int first_entry_of(int vector) { return vector * width % Size; }
  static constexpr int lane_of(int record, int entry) { return (Size * record + entry) % width; }

  template <int Entry>
  static constexpr int sorted_source(int record) {
    const int lane = lane_of(record, Entry);
    return lane + lane % 2 * width;
  }

  template <int Entry>
  static constexpr int unsorted_source(int lane) {
    int record = 0;
    while (lane_of(record, (Entry + lane % 2) % Size) != lane) ++record;
    return record + lane % 2 * width;
  }

  /// The rounds for the higher bits. A lane with that bit set comes from `Bit` steps further on.
  template <int Step, int Bit = 2>
  static SHOAL_INLINE void skew(Vector (&vectors)[Size]) {
    if constexpr (Bit < width) {
      Vector moved[Size];
      SHOAL_UNROLL
      for (int k = 0; k < Size; ++k) {
        moved[k] =
            shuffle<blended_source<width, Bit>>(vectors[k], vectors[(k + Bit * Step) % Size]);
      }
      SHOAL_UNROLL
      for (int k = 0; k < Size; ++k) vectors[k] = moved[k];
      skew<Step, 2 * Bit>(vectors);
    }
  }

  template <int K = 0, class Action>
  static SHOAL_INLINE void for_each_entry(const Action& action) {
    action.template operator()<K>();
    if constexpr (K + 1 < Size) for_each_entry<K + 1>(action);
  }
};

}  // namespace shoal::detail::openmp
