/* The steps of simplify_function and promote_allocas. Those with a result say whether they changed
 * anything. Those that take `uses` are given the body's, from count_uses. */
#ifndef PTXC_OPT_FLOW_H
#define PTXC_OPT_FLOW_H

#include "ir/function.h"
#include "spec/target.h"

/* Sends edges past the branches whose outcome they settle. */
bool thread_jumps(Function *function, uint32_t *uses);

/* Has the users of each phi that only ever has one value use that value. The next rebuild drops
 * the phi, and folds what that allows. */
bool bypass_redundant_phis(Function *function);

/* Skips empty blocks, and turns short branches into selects and into compound conditions. */
bool flatten_branches(Function *function, uint32_t *uses);

/* Turns a load through a select that may give an alloca into a branch to two loads. */
bool split_chosen_loads(Function *function);

/* Uses what the ranges of integers and the branches taken so far show, and drops the loads whose
 * value is at hand. */
void propagate_facts(Function *function, const Target *target);

#endif
