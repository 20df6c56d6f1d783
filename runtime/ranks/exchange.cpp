#include <shoal/runtime/ranks/exchange.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include <shoal/core/numbered_operands.hpp>
#include <shoal/runtime/host_copy.hpp>

namespace shoal::detail {
namespace {

/// What each rank tells the others about its call.
struct Declaration {
  ArrayLayout layout;
  Index entry_bytes;
  int root;
  int dimension;
};

/// Arrays travel row-major, so one that lies so already needs none.
std::size_t buffer_bytes_for(const AnyArray& array) {
  const auto bytes = static_cast<std::size_t>(packed_bytes(array));
  return is_row_major(array, bytes) ? 0 : bytes;
}

/// The checks and the buffer of one gather or scatter. It has a communicator of its own, so that
/// its messages cannot meet the program's.
class Exchange {
 public:
  Exchange(const char* label, const AnyArray& share, const AnyArray& whole,
           const mpi::ExchangeOptions& options)
      : label_(label),
        whole_(whole),
        options_(options),
        rank_(mpi::rank(options.communicator)),
        shares_(mpi::rank_count(options.communicator)) {
    const Declaration own{share.layout, static_cast<Index>(share.entry_bytes), options.root,
                          options.dimension};
    check_mpi(MPI_Allgather(&own, sizeof(own), MPI_BYTE, shares_.data(), sizeof(own), MPI_BYTE,
                            options.communicator),
              "MPI_Allgather");
    mpi::together([&] { prepare(share); }, options.communicator);
    check_mpi(MPI_Comm_dup(options.communicator, &communicator_), "MPI_Comm_dup");
  }
  ~Exchange() { MPI_Comm_free(&communicator_); }
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;

  [[nodiscard]] bool is_root() const { return rank_ == options_.root; }

  /// Calls `action(rank, its part of the whole)` for each rank.
  template <class Action>
  void for_each_share(const Action& action) const {
    Index first = 0;
    for (int rank = 0; rank < std::ssize(shares_); ++rank) {
      action(rank, slice(whole_, options_.dimension, first, members_of(rank)));
      first += members_of(rank);
    }
  }

  void send(const AnyArray& array, int to) {
    if (buffer_bytes_for(array) > 0) copy_entries(array, row_major_at(buffer_.data(), array));
    for_each_piece(array, [&](std::byte* piece, int bytes) {
      check_mpi(MPI_Send(piece, bytes, MPI_BYTE, to, 0, communicator_), "MPI_Send");
    });
  }

  void receive(const AnyArray& array, int from) {
    for_each_piece(array, [&](std::byte* piece, int bytes) {
      check_mpi(MPI_Recv(piece, bytes, MPI_BYTE, from, 0, communicator_, MPI_STATUS_IGNORE),
                "MPI_Recv");
    });
    if (buffer_bytes_for(array) > 0) copy_entries(row_major_at(buffer_.data(), array), array);
  }

 private:
  [[nodiscard]] Index members_of(int rank) const {
    return shares_[rank].layout.dimensions[options_.dimension].extent;
  }

  void prepare(const AnyArray& share) {
    NumberedOperands(label_, {&share, 1}, 1).checks().require_addressable();
    if (options_.root < 0 || options_.root >= std::ssize(shares_)) fail("there is no such root");
    if (options_.dimension < 0 || options_.dimension >= share.layout.rank) {
      fail("the shares have no such dimension");
    }
    for (const Declaration& other : shares_) {
      if (other.root != options_.root || other.dimension != options_.dimension) {
        fail("the ranks name different roots or dimensions");
      }
    }
    if (!is_root()) return buffer_.resize(buffer_bytes_for(share));

    NumberedOperands(label_, {&whole_, 1}, 1).checks().require_addressable();
    require_shares_of_whole();
    std::size_t largest = 0;
    for_each_share([&](int rank, const AnyArray& part) {
      if (rank != rank_) largest = std::max(largest, buffer_bytes_for(part));
    });
    buffer_.resize(largest);
  }

  void require_shares_of_whole() const {
    Index members = 0;
    for (int rank = 0; rank < std::ssize(shares_); ++rank) {
      const ArrayLayout& layout = shares_[rank].layout;
      bool fits = layout.rank == whole_.layout.rank &&
                  shares_[rank].entry_bytes == static_cast<Index>(whole_.entry_bytes);
      for (int d = 0; fits && d < layout.rank; ++d) {
        fits = d == options_.dimension ||
               layout.dimensions[d].extent == whole_.layout.dimensions[d].extent;
      }
      if (!fits) {
        fail("the share of rank " + std::to_string(rank) + ", " + format_extents(layout) +
             ", is no part of the whole, " + format_extents(whole_.layout));
      }
      members += members_of(rank);
    }
    if (members != whole_.layout.dimensions[options_.dimension].extent) {
      fail("the shares have " + std::to_string(members) + " members in all, but the whole is " +
           format_extents(whole_.layout));
    }
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InvalidArgument(label_ + (": " + cause + "."));
  }

  /// MPI counts with an int.
  template <class Transfer>
  void for_each_piece(const AnyArray& array, const Transfer& transfer) {
    constexpr std::size_t most = std::size_t{1} << 30;
    const auto bytes = static_cast<std::size_t>(packed_bytes(array));
    std::byte* const packed =
        buffer_bytes_for(array) > 0 ? buffer_.data() : array.entries<std::byte>();
    for (std::size_t done = 0; done < bytes; done += most) {
      transfer(packed + done, static_cast<int>(std::min(most, bytes - done)));
    }
  }

  const char* label_;
  const AnyArray& whole_;
  const mpi::ExchangeOptions& options_;
  int rank_;
  std::vector<Declaration> shares_;
  std::vector<std::byte> buffer_;
  MPI_Comm communicator_ = MPI_COMM_NULL;
};

/// A share may be its own part of the whole.
void copy_unless_same(const AnyArray& from, const AnyArray& to) {
  if (from.conjugated || !same_elements(footprint_of(from), footprint_of(to)))
    copy_entries(from, to);
}

}  // namespace

void gather_on_host(const AnyArray& share, const AnyArray& whole,
                    const mpi::ExchangeOptions& options) {
  Exchange exchange("shoal::mpi::gather", share, whole, options);
  if (!exchange.is_root()) return exchange.send(share, options.root);
  exchange.for_each_share([&](int rank, const AnyArray& part) {
    if (rank == options.root) return copy_unless_same(share, part);
    exchange.receive(part, rank);
  });
}

void scatter_on_host(const AnyArray& whole, const AnyArray& share,
                     const mpi::ExchangeOptions& options) {
  Exchange exchange("shoal::mpi::scatter", share, whole, options);
  if (!exchange.is_root()) return exchange.receive(share, options.root);
  exchange.for_each_share([&](int rank, const AnyArray& part) {
    if (rank == options.root) return copy_unless_same(part, share);
    exchange.send(part, rank);
  });
}

}  // namespace shoal::detail
