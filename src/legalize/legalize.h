/* Rewrites a function in the types, operations and accesses that the target has.
 *
 * Afterwards pointers are integers, and every live value has a register class, except that:
 *   - an instruction with several results (a load of several lanes, OP_UNPACK, OP_ASM, OP_TARGET)
 *     has type void and is followed at once by an OP_RESULT for each, in order; one with a single
 *     result just has its type;
 *   - an OP_TUPLE is the value of a store of several lanes, or an intrinsic's argument.
 *
 * Constants are OP_CONSTANT, OP_UNDEF, and OP_ZERO or OP_COMPOSITE of a legal vector type; any
 * operand may be one. An OP_SLOT, or an OP_ADDRESS (as an integer, in the symbol's own space and
 * with no offset), is only ever the operand of an OP_MOVE, or an immediate of inline assembly.
 *
 * A branch on a constant may remain. A switch remains only as a jump table: its operand is an i32
 * that picks edge 0, 1, 2..., and none of its edges has arguments. An OP_ALLOCA remains only if it
 * is dynamic, and gives a local address; its `b` is then the alignment, as a constant.
 * OP_FENCE has an order that the target's fences have, or none; no
 * other access is ORDER_SEQUENTIAL, and none has SCOPE_THREAD.
 *
 * Inline assembly has a result for each direct output, and its results and register operands have
 * the `type` of their constraints' classes. A constant under a register constraint is an OP_MOVE.
 *
 * Arguments and results pass through loads and stores of slots, laid out as ir/abi.h says. There
 * is no OP_ARGUMENT, and OP_RETURN has no operand. A call is OP_CALL_START, the stores of its
 * arguments, an OP_CALL of type void whose list is just the callee (an OP_ADDRESS, an OP_ROUTINE or
 * a register), the loads of its result and OP_CALL_END, all in one block. */
#ifndef PTXC_LEGALIZE_LEGALIZE_H
#define PTXC_LEGALIZE_LEGALIZE_H

#include "analysis/analyses.h"

typedef struct {
    bool optimizes;       /* fuse and narrow operations where that is known to pay */
    bool relaxes_updates; /* take every atomicrmw as relaxed, and at most at the device's scope */
    /* Leave arguments, calls, returns, inline assembly, target intrinsics and allocas whole, as
     * printed IR needs; pointers among their operands and results stay pointers. */
    bool keeps_interfaces;
} LegalizeOptions;

/* Moves each private constant that holds the address of a shared variable to shared memory, where
 * legalised code fills it. Comes before any function is compiled to PTX. */
void move_address_tables(Module *module, const Target *target);

void legalize_function(Function *function, Analyses *analyses, LegalizeOptions options);

#endif
