#include "support/testing.hpp"

namespace shoal::test {

TEST_CASE("throw_if_flagged names the first flagged matrix", "[throw_if_flagged]") {
  Matrices values(6, Dense(1, 1));
  CHECK_NOTHROW(throw_if_flagged(Exec(), DeviceBatch<int>(values).scalars()));
  CHECK_NOTHROW(throw_if_flagged(Exec(), InfoBatch(0).scalars()));

  values[3](0, 0) = 2;
  values[4](0, 0) = info_not_finite;
  const DeviceBatch<int> info(values);
  try {
    throw_if_flagged(Exec(), info.scalars());
    FAIL("nothing was thrown");
  } catch (const FlaggedMatrix& error) {
    CHECK(error.index() == 3);
    CHECK(error.info() == 2);
    CHECK_THAT(error.what(), says("matrix 3 has info 2"));
  }
  CHECK_THROWS_WITH(throw_if_flagged(Exec(), strided<Exec>(info.data(), {2, 3}, {1, 2})),
                    says("matrix (0, 2) has info -1: it has an entry that is NaN or infinite"));
}

}  // namespace shoal::test
