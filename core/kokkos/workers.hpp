// Who runs an algorithm on one matrix: a whole team, the lanes of one thread, or a single thread.
// Each algorithm is written once against the members that they share.
//
// In a team, code outside a loop runs in every thread and vector lane. So it may read shared data
// but not write it, and a `sync` must separate each write from other threads' accesses.
#pragma once

#include <Kokkos_Core.hpp>

#include <shoal/core/portability.hpp>

namespace shoal::detail {

struct OneThread {
  template <class I, class Body>
  SHOAL_INLINE void for_threads(I begin, I end, const Body& body) const {
    for (I i = begin; i < end; ++i) body(i);
  }
  template <class I, class Body>
  SHOAL_INLINE void for_lanes(I begin, I end, const Body& body) const {
    for_threads(begin, end, body);
  }
  template <class I, class Body>
  SHOAL_INLINE void for_all(I begin, I end, const Body& body) const {
    for_threads(begin, end, body);
  }

  template <class Fold, class I, class Term>
  SHOAL_INLINE auto fold_lanes(I begin, I end, const Term& term) const {
    auto total = Fold::start();
    for (I i = begin; i < end; ++i) total = Fold::join(total, term(i));
    return total;
  }
  template <class Fold, class I, class Term>
  SHOAL_INLINE auto fold_threads(I begin, I end, const Term& term) const {
    return fold_lanes<Fold>(begin, end, term);
  }
  template <class Fold, class I, class Term>
  SHOAL_INLINE auto fold_all(I begin, I end, const Term& term) const {
    return fold_lanes<Fold>(begin, end, term);
  }

  template <class Body>
  SHOAL_INLINE void once(const Body& body) const {
    body();
  }
  SHOAL_INLINE void sync() const {}
};

/// Presents a fold, which has `start()` and `join(a, b)`, as a Kokkos reducer.
template <class Fold>
class FoldReducer {
 public:
  using reducer = FoldReducer;
  using value_type = decltype(Fold::start());
  using result_view_type =
      Kokkos::View<value_type, Kokkos::AnonymousSpace, Kokkos::MemoryUnmanaged>;

  SHOAL_INLINE explicit FoldReducer(value_type& result) : result_(&result) {}

  SHOAL_INLINE void init(value_type& total) const { total = Fold::start(); }
  SHOAL_INLINE void join(value_type& total, const value_type& term) const {
    total = Fold::join(total, term);
  }
  SHOAL_INLINE value_type& reference() const { return *result_; }
  SHOAL_INLINE result_view_type view() const { return result_view_type(result_); }
  SHOAL_INLINE bool references_scalar() const { return true; }

 private:
  value_type* result_;
};

template <class Member>
struct WholeTeam {
  const Member& member;

  /// Shares a loop among the threads. The body runs in all the lanes of its thread.
  template <class I, class Body>
  SHOAL_INLINE void for_threads(I begin, I end, const Body& body) const {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(member, begin, end), body);
  }
  /// Shares a loop among the lanes of one thread, inside `for_threads`.
  template <class I, class Body>
  SHOAL_INLINE void for_lanes(I begin, I end, const Body& body) const {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, begin, end), body);
  }
  /// Shares a loop among all the lanes of all the threads.
  template <class I, class Body>
  SHOAL_INLINE void for_all(I begin, I end, const Body& body) const {
    Kokkos::parallel_for(Kokkos::TeamVectorRange(member, begin, end), body);
  }

  /// Folds across the lanes of one thread. Outside `for_threads` each thread repeats it and gets
  /// the same bits, which costs less than a reduction across the team.
  template <class Fold, class I, class Term>
  SHOAL_INLINE auto fold_lanes(I begin, I end, const Term& term) const {
    return fold<Fold, I>(Kokkos::ThreadVectorRange(member, begin, end), term);
  }
  /// Folds across the threads, and gives all of them the result.
  template <class Fold, class I, class Term>
  SHOAL_INLINE auto fold_threads(I begin, I end, const Term& term) const {
    return fold<Fold, I>(Kokkos::TeamThreadRange(member, begin, end), term);
  }
  /// Evaluates each term once in the whole team, so it may write, and gives everyone the result.
  template <class Fold, class I, class Term>
  SHOAL_INLINE auto fold_all(I begin, I end, const Term& term) const {
    return fold<Fold, I>(Kokkos::TeamVectorRange(member, begin, end), term);
  }

  template <class Body>
  SHOAL_INLINE void once(const Body& body) const {
    Kokkos::single(Kokkos::PerTeam(member), body);
  }
  SHOAL_INLINE void sync() const { member.team_barrier(); }

 private:
  template <class Fold, class I, class Range, class Term>
  static SHOAL_INLINE auto fold(const Range& range, const Term& term) {
    using Value = decltype(Fold::start());
    Value result = Fold::start();
    Kokkos::parallel_reduce(
        range, [&](I i, Value& total) { total = Fold::join(total, term(i)); },
        FoldReducer<Fold>(result));
    return result;
  }
};

/// Whether the threads of a team may go separate ways, each synchronising only its own lanes. Other
/// backends either do not synchronise lanes, or do so across the whole warp.
template <class Space>
inline constexpr bool lanes_synchronise = false;
#ifdef KOKKOS_ENABLE_CUDA
template <>
inline constexpr bool lanes_synchronise<Kokkos::Cuda> = true;
#endif

/// The lanes of one thread, so that a team can work on several small matrices at once. They take
/// the outer loops, and the inner ones are plain.
template <class Member>
struct LanesOfThread {
  const Member& member;

  template <class I, class Body>
  SHOAL_INLINE void for_threads(I begin, I end, const Body& body) const {
    WholeTeam<Member>{member}.for_lanes(begin, end, body);
  }
  template <class I, class Body>
  SHOAL_INLINE void for_lanes(I begin, I end, const Body& body) const {
    OneThread().for_lanes(begin, end, body);
  }
  template <class I, class Body>
  SHOAL_INLINE void for_all(I begin, I end, const Body& body) const {
    for_threads(begin, end, body);
  }

  template <class Fold, class I, class Term>
  SHOAL_INLINE auto fold_lanes(I begin, I end, const Term& term) const {
    return OneThread().fold_lanes<Fold>(begin, end, term);
  }
  template <class Fold, class I, class Term>
  SHOAL_INLINE auto fold_threads(I begin, I end, const Term& term) const {
    return WholeTeam<Member>{member}.template fold_lanes<Fold>(begin, end, term);
  }
  template <class Fold, class I, class Term>
  SHOAL_INLINE auto fold_all(I begin, I end, const Term& term) const {
    return fold_threads<Fold>(begin, end, term);
  }

  template <class Body>
  SHOAL_INLINE void once(const Body& body) const {
    Kokkos::single(Kokkos::PerThread(member), body);
  }
  /// Kokkos has no barrier for lanes, but on CUDA it synchronises them after `single`.
  SHOAL_INLINE void sync() const {
    once([] {});
  }
};

}  // namespace shoal::detail
