// Householder QR with the matrix in registers. A product with v stays within the few lanes that
// hold a column, and only the pivot column travels.
#pragma once

#include <shoal/backends/cuda/thread/reflector.cuh>
#include <shoal/backends/cuda/thread/shared_matrix.cuh>
#include <shoal/backends/cuda/thread/size_key.cuh>
#include <shoal/backends/cuda/warp/column_part.cuh>

namespace shoal::detail::cuda {

/// A matrix of the method's order, padded with zeros, whose columns are dealt to a team in turn.
/// Each function that takes a matrix in shared memory waits until the team is done with it.
template <class Method>
class QrColumns {
  using T = typename Method::Scalar;
  using Real = RealOf<T>;
  using Team = typename Method::Team;
  using Column = ColumnPart<T, Method::order, Method::lanes_per_column>;
  using Partners = typename Column::Partners;
  static constexpr int order = Method::order;
  static constexpr int across = Team::size / Partners::size;
  static constexpr int per_lane = order / across;

 public:
  SHOAL_DEVICE explicit QrColumns(const SharedMatrix<T>& a) {
    SHOAL_UNROLL
    for (int r = 0; r < Column::height; ++r) {
      T row[per_lane];
      if constexpr (across == 1) read_packets(row, a.row(Column::row(r)));
      SHOAL_UNROLL
      for (int c = 0; c < per_lane; ++c) {
        columns_[c][r] = across == 1 ? row[c] : a(Column::row(r), index(c));
      }
    }
  }

  /// Leaves R times 2^exponent, and the reflectors below it, as LAPACK's geqrf does.
  SHOAL_DEVICE void factor(int steps, int exponent, const SharedMatrix<T>& scratch) {
    // A finished column stays as it was when it was the pivot, until all can be written at once.
    Real betas[per_lane] = {};
    Real scales[per_lane] = {};
    T to_v[per_lane] = {};
    SHOAL_UNROLL
    for (T& tau : taus_) tau = T(0);
    Team::sync();

    for_steps<order, Method::steps_at_once>(steps, [&]<class Pivot>(Pivot pivot) {
      constexpr int slot = Pivot::first / across;
      static_assert(slot == (Pivot::end - 1) / across);
      Column v;
      const T head = share_column(pivot, columns_[slot], index(slot) == pivot.k, scratch, v);
      Real scale = 1;
      const Reflector<T> reflector = make_reflector(pivot, head, v, scale);
      if (index(slot) == pivot.k) {
        taus_[slot] = reflector.tau;
        betas[slot] = reflector.beta;
        scales[slot] = scale;
        to_v[slot] = reflector.to_v;
      }
      SHOAL_UNROLL
      for (int c = (Pivot::first + 1) / across; c < per_lane; ++c) {
        const bool is_later = c > slot || index(c) > pivot.k;
        reflect<Pivot>(v, is_later ? conjugate(reflector.tau) : T(0), columns_[c]);
      }
    });

    const Real true_scale = power_of_two<Real>(exponent);
    for_each_entry([&](int i, int c, T& entry) {
      if (i == index(c)) entry = T(betas[c]);
      entry = i > index(c) ? entry * scales[c] * to_v[c] : entry * true_scale;
    });
  }

  /// Replaces the factors with Q.
  SHOAL_DEVICE void form_q(int steps, const SharedMatrix<T>& scratch) {
    for_each_entry([&](int i, int c, T& entry) {
      if (i == index(c)) entry = taus_[c];
    });
    Team::sync();
    SHOAL_UNROLL
    for (int c = 0; c < per_lane; ++c) columns_[c].write(scratch.row(index(c)), c * across);
    for_each_entry([&](int i, int c, T& entry) { entry = T(i == index(c) ? 1 : 0); });
    Team::sync();

    // Last first: each then meets only the columns from its own on.
    for_steps<order, Method::steps_at_once, true>(steps, [&]<class Pivot>(Pivot pivot) {
      Column v;
      v.read(scratch.row(pivot.k), Pivot::first);
      v.start_with(pivot, T(1));
      const T tau = scratch(pivot.k, pivot.k);
      SHOAL_UNROLL
      for (int c = Pivot::first / across; c < per_lane; ++c) reflect<Pivot>(v, tau, columns_[c]);
    });
  }

  /// With `only_upper`, it writes zeros below the diagonal.
  SHOAL_DEVICE void store(const SharedMatrix<T>& a, bool only_upper = false) const {
    Team::sync();
    SHOAL_UNROLL
    for (int r = 0; r < Column::height; ++r) {
      const int i = Column::row(r);
      T row[per_lane];
      SHOAL_UNROLL
      for (int c = 0; c < per_lane; ++c) {
        row[c] = only_upper && i > index(c) ? T(0) : columns_[c][r];
        if (across > 1) a.set(i, index(c), row[c]);
      }
      if constexpr (across == 1) write_packets(a.row(i), row);
    }
  }

  SHOAL_DEVICE void store_taus(T* taus, bool flagged) const {
    if (Partners::rank() != 0) return;
    SHOAL_UNROLL
    for (int c = 0; c < per_lane; ++c) {
      write_entry(taus + index(c), flagged ? not_a_number<T>() : taus_[c]);
    }
  }

 private:
  static SHOAL_DEVICE int index(int c) { return c * across + Team::rank() / Partners::size; }

  /// Calls `visit(row, c, entry)`.
  template <class Visit>
  SHOAL_DEVICE void for_each_entry(const Visit& visit) {
    SHOAL_UNROLL
    for (int c = 0; c < per_lane; ++c) {
      Column::for_rows_from(0, [&](int r) { visit(Column::row(r), c, columns_[c][r]); });
    }
  }

  /// Copies the owner's column to every lane's x, with zeros down to its head, and returns that.
  template <class Pivot>
  static SHOAL_DEVICE T share_column(Pivot pivot, const Column& own, bool is_owner,
                                     const SharedMatrix<T>& scratch, Column& x) {
    T head;
    if constexpr (Team::size == 1) {
      x = own;
      head = own[Pivot::first];
    } else {
      if (is_owner) own.write(scratch.row(pivot.k), Pivot::first);
      Team::sync();
      x.read(scratch.row(pivot.k), Pivot::first + 1);
      head = scratch(pivot.k, pivot.k);
    }
    x.start_with(pivot, T(0));
    return head;
  }

  /// Turns x into v. A column of an unusual size is first multiplied by `scale`.
  template <class Pivot>
  static SHOAL_DEVICE Reflector<T> make_reflector(Pivot pivot, T head, Column& x, Real& scale) {
    constexpr int below = Pivot::first + 1;
    Real squares = x.sum_of_squares(below);
    const bool needs_scaling = !is_safe_sum_of_squares(squares + squared_modulus(head));
    if (__builtin_expect(Partners::size == 1 ? needs_scaling : Warp::anyone(needs_scaling),
                         false)) {
      int key = size_key(head);
      Column::for_rows_from(below, [&](int r) { key = larger(key, size_key(x[r])); });
      const SizeKey<Real> largest{Partners::largest(key)};
      if (needs_scaling) scale = largest.normaliser();
      head *= scale;
      Column::for_rows_from(below, [&](int r) { x[r] *= scale; });
      squares = x.sum_of_squares(below);
    }
    Reflector<T> reflector(head, squares);
    if (__builtin_expect(needs_scaling, false)) reflector.beta /= scale;
    Column::for_rows_from(below, [&](int r) { x[r] = x[r] * reflector.to_v; });
    x.start_with(pivot, T(1));
    return reflector;
  }

  /// Applies I − tau·v·vᴴ.
  template <class Pivot>
  static SHOAL_DEVICE void reflect(const Column& v, T tau, Column& column) {
    constexpr int chains = per_lane <= 2 && Column::height >= 32 ? 2 : 1;
    T sums[chains] = {};
    Column::for_rows_from(
        Pivot::first, [&](int r) { add_product(sums[r % chains], conjugate(v[r]), column[r]); });
    const T amount = tau * Partners::sum(chains == 1 ? sums[0] : sums[0] + sums[chains - 1]);
    Column::for_rows_from(Pivot::first, [&](int r) { subtract_product(column[r], v[r], amount); });
  }

  Column columns_[per_lane];
  T taus_[per_lane];
};

}  // namespace shoal::detail::cuda
