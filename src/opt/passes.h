/* The passes. Each has a file of its own and returns whether it changed the body. None calls
 * another; src/compile.c gives their order. */
#ifndef PTXC_OPT_PASSES_H
#define PTXC_OPT_PASSES_H

#include "analysis/analyses.h"

bool flush_denormals(Function *function, Analyses *analyses);
bool fold_reflection(Function *function, Analyses *analyses);
bool inline_calls(Function *function, Analyses *analyses);
bool promote_allocas(Function *function, Analyses *analyses);
bool split_pointers(Function *function, Analyses *analyses);
bool number_values(Function *function, Analyses *analyses);
bool propagate_ranges(Function *function, Analyses *analyses);
bool thread_jumps(Function *function, Analyses *analyses);
bool simplify_cfg(Function *function, Analyses *analyses);
bool drop_dead_arguments(Function *function, Analyses *analyses);
bool drop_dead_result(Function *function, Analyses *analyses);
bool read_in_place(Function *function, Analyses *analyses);
bool unroll_loops(Function *function, Analyses *analyses);
bool delete_dead_loops(Function *function, Analyses *analyses);
bool unroll_at_runtime(Function *function, Analyses *analyses);
bool rotate_loops(Function *function, Analyses *analyses);
bool hoist_invariants(Function *function, Analyses *analyses);
bool hoist_checks(Function *function, Analyses *analyses);
bool unswitch_loops(Function *function, Analyses *analyses);
bool eliminate_dead_stores(Function *function, Analyses *analyses);
bool eliminate_partial_loads(Function *function, Analyses *analyses);
bool sink_stores(Function *function, Analyses *analyses);
bool load_by_value_arguments(Function *function, Analyses *analyses);
bool copy_by_value_arguments(Function *function, Analyses *analyses);
bool select_elements(Function *function, Analyses *analyses);
bool improve_addresses(Function *function, Analyses *analyses);
bool align_accesses(Function *function, Analyses *analyses);
bool merge_accesses(Function *function, Analyses *analyses);
bool color_stack(Function *function, Analyses *analyses);
bool narrow_integers(Function *function, Analyses *analyses);
bool derive_pointers(Function *function, Analyses *analyses);
bool reassociate_sums(Function *function, Analyses *analyses);
bool hoist_repeats(Function *function, Analyses *analyses);
bool reduce_strength(Function *function, Analyses *analyses);
bool simplify_inductions(Function *function, Analyses *analyses);
bool drop_countdowns(Function *function, Analyses *analyses);
bool sink_instructions(Function *function, Analyses *analyses);
bool shape_exit_tests(Function *function, Analyses *analyses);

#endif
