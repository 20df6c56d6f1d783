// Shoal's algorithms on one matrix, for use inside your own kernel. Include this as
// <shoal/team.hpp>.
//
// shoal::team::f(team, …) must be called by every thread and vector lane of the team, outside any
// nested loop. It begins and ends with a barrier, and returns the same value to all of them.
// shoal::serial::f(…) is the same function for one thread.
//
// Operands are Views of rank 2, or of rank 1 for vectors and single right-hand sides, and must not
// overlap unless the function says so. A wrong shape aborts with a message.
#pragma once

#include <shoal/algorithms/team/direct_solvers.hpp>
#include <shoal/algorithms/team/orthogonal.hpp>
#include <shoal/algorithms/team/products.hpp>
#include <shoal/algorithms/team/serial.hpp>
#include <shoal/algorithms/team/workspace_size.hpp>
