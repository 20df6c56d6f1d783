// The operations of `shoal run`, in the order of its help.
#pragma once

#include "command/operations/attention.hpp"
#include "command/operations/cholesky.hpp"
#include "command/operations/cholesky_solve.hpp"
#include "command/operations/det.hpp"
#include "command/operations/eigh.hpp"
#include "command/operations/epilogue.hpp"
#include "command/operations/gemm.hpp"
#include "command/operations/gemv.hpp"
#include "command/operations/gemv_softmax.hpp"
#include "command/operations/inv.hpp"
#include "command/operations/lstsq.hpp"
#include "command/operations/lu.hpp"
#include "command/operations/pinv.hpp"
#include "command/operations/qr.hpp"
#include "command/operations/slogdet.hpp"
#include "command/operations/softmax.hpp"
#include "command/operations/solve.hpp"
#include "command/operations/solve_triangular.hpp"
#include "command/operations/spd_solve.hpp"
#include "command/operations/svd.hpp"

namespace shoal::command {

template <class Definition>
inline constexpr bool is_real_only = requires {
  Definition::real_only;
};

template <class... Definitions>
struct DefinitionList {};

using AllDefinitions = DefinitionList<  //
    Gemm,                               //
    Gemv,                               //
    Cholesky,                           //
    CholeskySolve,                      //
    SpdSolve,                           //
    SolveTriangular,                    //
    Lu,                                 //
    Solve,                              //
    Inv,                                //
    Det,                                //
    Slogdet,                            //
    Qr,                                 //
    Lstsq,                              //
    Pinv,                               //
    Eigh,                               //
    Svd,                                //
    Softmax,                            //
    SoftmaxBackward,                    //
    GemmBias,                           //
    GemvBias,                           //
    GemvSoftmax,                        //
    Attention,                          //
    AttentionBackward>;

}  // namespace shoal::command
