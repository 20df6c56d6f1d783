// The operations of `shoal run`, in the order of its help.
#pragma once

#include "command/operations/cholesky.hpp"
#include "command/operations/cholesky_solve.hpp"
#include "command/operations/gemm.hpp"
#include "command/operations/solve_triangular.hpp"
#include "command/operations/spd_solve.hpp"

namespace shoal::command {

template <class... Definitions>
struct DefinitionList {};

using AllDefinitions = DefinitionList<  //
    Gemm,                               //
    Cholesky,                           //
    CholeskySolve,                      //
    SpdSolve,                           //
    SolveTriangular>;

}  // namespace shoal::command
