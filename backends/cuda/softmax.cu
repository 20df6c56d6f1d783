#include <shoal/core/lane/softmax.hpp>

#include <bit>
#include <cstdint>

#include <shoal/backends/cuda/block/row_team.cuh>
#include <shoal/backends/cuda/launch.cuh>

namespace shoal::detail::cuda {
namespace {

/// The entries of each input that a thread holds: few while a warp covers a row that way, and
/// otherwise as many as leave registers for the largest block. The online form needs more for
/// its loop, and so holds half as many.
template <class T>
constexpr int few_entries = larger(8, 2 * packet_size<T>);
template <class T, int InputCount>
constexpr int many_entries = 128 / sizeof(Widened<T>) / InputCount;

/// The block for teams that fit in a warp.
constexpr int threads_for_short_rows = 256;

/// The L2 cache takes in the memory around the packet too, which the next read is about to want.
template <class T>
SHOAL_DEVICE WidePacket<T> read_with_surroundings(const T* global) {
  if constexpr (architecture.async_copies) {
    uint4 words{};
    // Volatile, so that it cannot rise above the wait for the last kernel.
    asm volatile("ld.global.L2::256B.v4.u32 {%0,%1,%2,%3}, [%4];"
                 : "=r"(words.x), "=r"(words.y), "=r"(words.z), "=r"(words.w)
                 : "l"(global));
    return same_bits_as<WidePacket<T>>(words);
  } else {
    return read_packet<packet_size<T>>(global);
  }
}

/// One thread's entries of a piece of a row: packets, which the sharers take in turn. It has the
/// same entries where alignment makes it move them one by one.
template <class T, int InputCount, int Entries, bool Online>
class RowPiece {
  using Real = Widened<T>;
  static constexpr int width = packet_size<T>;

 public:
  SHOAL_DEVICE RowPiece(const SoftmaxRows<T, InputCount>& rows, const BlockGroup& group,
                        const RowTeam& team)
      : rows_(rows), group_(group), place_(team.place()), spacing_(team.sharers * width) {}

  SHOAL_DEVICE void load(Index number) {
    SHOAL_UNROLL
    for (int input = 0; input < InputCount; ++input) {
      Real(&values)[Entries] = values_[input];
      SHOAL_UNROLL
      for (Real& value : values) value = PassWith<Real, InputCount>::padding;
      const Part<const T> part = part_of(rows_.inputs[input], number);
      if (part.moves_packets) {
        for_own_packets(part, [&](int first, const T* memory) {
          const auto packet = read_with_surroundings(memory);
          SHOAL_UNROLL
          for (int k = 0; k < width; ++k) values[first + k] = packet.values[k];
        });
      } else {
        for_own_entries(part, [&](int k, const T* memory) { values[k] = *memory; });
      }
    }
  }

  SHOAL_DEVICE void store(Index number) const {
    const Part<T> part = part_of(rows_.output, number);
    if (part.moves_packets) {
      for_own_packets(part, [&](int first, T* memory) {
        WidePacket<T> packet;
        SHOAL_UNROLL
        for (int k = 0; k < width; ++k) packet.values[k] = values_[0][first + k];
        if constexpr (Online) {  // The caches should keep the pieces that are to be read again.
          __stcs(reinterpret_cast<uint4*>(memory), same_bits_as<uint4>(packet));
        } else {
          *reinterpret_cast<uint4*>(memory) = same_bits_as<uint4>(packet);
        }
      });
    } else {
      for_own_entries(part, [&](int k, T* memory) { *memory = values_[0][k]; });
    }
  }

  template <class Visit>
  SHOAL_DEVICE void for_each(const Visit& visit) {
    SHOAL_UNROLL
    for (int k = 0; k < Entries; ++k) {
      if constexpr (InputCount == 1) {
        visit(values_[0][k]);
      } else {
        visit(values_[0][k], values_[1][k]);
      }
    }
  }

 private:
  /// An operand's row, from this thread's first entry of a piece on.
  template <class Entry>
  struct Part {
    Entry* start;
    Index stride;
    int length;
    bool moves_packets;
  };

  template <class Entry>
  SHOAL_DEVICE Part<Entry> part_of(const MatrixBatch<Entry>& operand, Index number) const {
    const int piece_length = spacing_ * (Entries / width);
    const Index first = number * piece_length + place_.rank * width;
    Entry* const start = group_.start_of(operand, place_.member) + first * operand.row_stride;
    const Index length = place_.member < group_.size ? operand.rows - first : 0;
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(start) % sizeof(WidePacket<T>) == 0;
    return {start, operand.row_stride, static_cast<int>(smaller<Index>(length, piece_length)),
            operand.row_stride == 1 && (operand.rows & (width - 1)) == 0 && is_aligned};
  }

  template <class Entry, class Visit>
  SHOAL_DEVICE void for_own_packets(const Part<Entry>& part, const Visit& visit) const {
    SHOAL_UNROLL
    for (int packet = 0; packet < Entries / width; ++packet) {
      if (packet * spacing_ < part.length) visit(packet * width, part.start + packet * spacing_);
    }
  }

  template <class Entry, class Visit>
  SHOAL_DEVICE void for_own_entries(const Part<Entry>& part, const Visit& visit) const {
    Entry* memory = part.start;
    int left = part.length;
    SHOAL_UNROLL
    for (int first = 0; first < Entries; first += width) {
      SHOAL_UNROLL
      for (int k = 0; k < width; ++k, memory += part.stride) {
        if (k < left) visit(first + k, memory);
      }
      memory += (spacing_ - width) * part.stride;
      left -= spacing_;
    }
  }

  const SoftmaxRows<T, InputCount>& rows_;
  BlockGroup group_;
  RowTeam::Place place_;
  int spacing_;
  Real values_[InputCount][Entries];
};

template <class T, int InputCount>
struct SoftmaxPlan {
  SoftmaxRows<T, InputCount> rows;
  RowTeam team;
  Index piece_count;
};

template <class T, int InputCount, int Entries, bool Online>
__global__ __launch_bounds__(RowTeam::max_threads) void softmax_kernel(
    SHOAL_PLAN Grid grid, SHOAL_PLAN SoftmaxPlan<T, InputCount> plan) {
  RowPiece<T, InputCount, Entries, Online> piece(plan.rows, grid.group(), plan.team);
  run_pass(PassWith<Widened<T>, InputCount>(plan.rows.scale), piece, Online ? plan.piece_count : 1,
           plan.team);
}

/// The sharers follow from the length alone. Rows are interleaved where they lie side by side.
template <class T, int InputCount>
RowTeam team_for(const SoftmaxRows<T, InputCount>& rows, int entries_each) {
  const auto wanted = static_cast<unsigned>(
      smaller<Index>(divide_rounding_up(rows.output.rows, entries_each), RowTeam::max_threads));
  const auto sharers = static_cast<unsigned>(
      wanted <= warp_size ? std::bit_ceil(wanted)
                          : divide_rounding_up(wanted, warp_size) * warp_size);
  unsigned interleaved = 1;
  if (distance_of(rows.output.member_stride()) < distance_of(rows.output.row_stride)) {
    const auto neighbours = static_cast<unsigned>(smaller<Index>(rows.batch.extents[0], warp_size));
    interleaved =
        smaller(std::bit_ceil(neighbours), std::bit_floor(RowTeam::max_threads / sharers));
  }
  return {static_cast<int>(interleaved), static_cast<int>(sharers)};
}

template <int Entries, bool Online, class T, int InputCount>
std::optional<Kernel> launch_with(const Queue& queue, const char* label,
                                  const SoftmaxRows<T, InputCount>& rows) {
  const RowTeam team = team_for(rows, Entries);
  const Index piece_count = divide_rounding_up(rows.output.rows, Index{team.sharers} * Entries);
  const bool is_in_warp = team.size() <= warp_size;
  const int threads = is_in_warp ? threads_for_short_rows : team.size();
  const char* const name = Online       ? "block per row, online"
                           : is_in_warp ? "rows in a warp's registers"
                                        : "rows in a block's registers";
  return launch(queue, label, softmax_kernel<T, InputCount, Entries, Online>,
                {name, threads, is_in_warp ? 0 : team.shared_bytes<Widened<T>>()},
                {rows.batch, threads / team.sharers}, {rows, team, piece_count});
}

template <class T, int InputCount>
std::optional<Kernel> run_rows(const Queue& queue, const char* label,
                               const SoftmaxRows<T, InputCount>& rows) {
  if (rows.output.rows <= warp_size * few_entries<T>) {
    return launch_with<few_entries<T>, /*Online=*/false>(queue, label, rows);
  }
  if (rows.output.rows <= RowTeam::max_threads * many_entries<T, InputCount>) {
    return launch_with<many_entries<T, InputCount>, /*Online=*/false>(queue, label, rows);
  }
  return launch_with<many_entries<T, InputCount> / 2, /*Online=*/true>(queue, label, rows);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SoftmaxProblem<T>& problem) {
  return run_rows(queue, problem.label, rows_of(problem));
}

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SoftmaxBackwardProblem<T>& problem) {
  return run_rows(queue, problem.label, rows_of(problem));
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, SoftmaxProblem)
SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, SoftmaxBackwardProblem)

}  // namespace shoal::detail::cuda
