#pragma once

#include <cstdint>

#include <shoal/backends/cuda/crew/staging.cuh>

namespace shoal::detail::cuda {

/// Puts up to 256 values in order, and their vectors with them.
class Sorter {
 public:
  Sorter(SharedMemory& memory, CrewShape shape, Index count)
      : count_(static_cast<int>(count)),
        indices_(memory.tile_with_pitches<std::uint8_t>(
            shape.members, (round_up(2 * count_, bank_bytes) | bank_bytes), 1)) {}

  /// Calls `found(place, k)` for where each `key(k)` goes, least first. Synchronises the crew.
  template <class Key, class Found>
  SHOAL_DEVICE void sort(const Crew& crew, const Key& key, const Found& found) const {
    std::uint8_t* const sources = indices_.vector(crew.number) + count_;
    crew.for_own(0, count_, [&](int k) {
      const auto own = key(k);
      int place = 0;
#pragma unroll 4
      for (int other = 0; other < count_; ++other) {
        place += (other < k ? key(other) <= own : key(other) < own) ? 1 : 0;
      }
      sources[place] = static_cast<std::uint8_t>(k);
      found(place, k);
    });
    crew.sync();

    // As a sequence of exchanges: an earlier one has moved a source above to where its own was.
    crew.for_own(0, count_, [&](int place) {
      int partner = sources[place];
      while (partner < place) partner = sources[partner];
      partners(crew)[place] = static_cast<std::uint8_t>(partner);
    });
    crew.sync();
  }

  /// Each thread orders its own rows. The caller synchronises.
  template <class T>
  SHOAL_DEVICE void order_columns(const Crew& crew, const StridedMatrix<T>& vectors) const {
#pragma unroll 1
    for (int place = 0; place + 1 < count_; ++place) {
      const int partner = partners(crew)[place];
      if (partner == place) continue;
      crew.for_own(0, vectors.rows, [&](int i) {
        const T displaced = vectors(i, place);
        vectors.set(i, place, vectors(i, partner));
        vectors.set(i, partner, displaced);
      });
    }
  }

 private:
  static constexpr int bank_bytes = 4;

  SHOAL_DEVICE std::uint8_t* partners(const Crew& crew) const {
    return indices_.vector(crew.number);
  }

  int count_;
  Tile<std::uint8_t> indices_;
};

}  // namespace shoal::detail::cuda
