// Attention by its definition, with whole matrices of scores: the reference, and the yardstick for
// rounding errors.
#pragma once

#include <vector>

#include <shoal/core/portability.hpp>

#include "support/dense.hpp"

namespace shoal::test {

/// Operands are (key heads, group, length, size), with a group of 1 for K and V.
struct AttentionShape {
  Index key_heads;
  Index group;
  Index queries;
  Index keys;
  Index size;
  Index value_size;
};

struct AttentionData {
  AttentionShape shape;
  std::vector<Real> q;
  std::vector<Real> k;
  std::vector<Real> v;
  std::vector<Real> d_o;
  /// (key heads, queries, keys)
  std::vector<unsigned char> sees;
  Real scale;
};

template <class Entry, class LogEntry = Entry>
struct AttentionResults {
  std::vector<Entry> o;
  std::vector<Entry> dq;
  std::vector<Entry> dk;
  std::vector<Entry> dv;
  std::vector<LogEntry> log_sum_exp;
};

/// The arithmetic is that of `Widened<T>`, and each matrix on the way is stored as T.
template <class T>
AttentionResults<Real> untiled_attention(const AttentionData& data);

}  // namespace shoal::test
