/* The passes that improve a function, in the order in which they run. Each returns at once if it
 * finds nothing to do. Only fold_reflection runs at -O0. */
#ifndef PTXC_OPT_OPT_H
#define PTXC_OPT_OPT_H

#include "ir/function.h"
#include "spec/target.h"

/* The arrays are by symbol. Whoever made the plan reads each function that `is_inlined`, runs
 * fold_reflection and promote_allocas on it, and puts a function_copy of it in `bodies`. A call of
 * such a function may still remain, so if anything goes on naming it, it is compiled from that
 * copy.
 *
 * Then it does the same for the `handlers`, in order, and with inline_calls too. They are not
 * inlined, but their bodies show which arguments they ignore. */
typedef struct {
    bool *is_inlined;
    Indices handlers;
    const Function **bodies;
} InlinePlan;

/* Every defined function that `is_reachable` must have its `references` filled in. */
InlinePlan plan_inlining(Arena *arena, const Module *module, const bool *is_reachable);

/* Answers the program's questions about the target, and drops the branches not taken. */
void fold_reflection(Function *function, const Target *target);

void inline_calls(Function *function, const InlinePlan *plan);

/* Splits allocas into scalars and keeps those in registers. */
void promote_allocas(Function *function, const Target *target);

/* Folds, threads and flattens the branches of a function that `is_raw`, and drops its needless
 * loads. In any function, follows constant branches and joins straight runs of blocks. */
void simplify_function(Function *function, const Target *target);

/* Copies to an alloca each by-value argument that cannot be read where it lies. */
void copy_by_value_arguments(Function *function, const Target *target);

/* Gives generic pointers the space that they are known to be in, marks loads of memory that cannot
 * change, and moves the constant part of each address to the outside. It needs the pass above. */
void improve_addresses(Function *function, const Target *target);

/* Makes one vector access of neighbouring loads, or stores. */
void merge_accesses(Function *function, const Target *target);

/* Lets allocas whose lifetimes never overlap share their memory. */
void share_stack_slots(Function *function, const Target *target);

#endif
