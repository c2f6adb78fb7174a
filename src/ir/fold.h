/* Constant folding and identities. Nothing here adds an instruction, and a rewrite names only
 * scalar operations that any target has wherever it has the original. */
#ifndef PTXC_IR_FOLD_H
#define PTXC_IR_FOLD_H

#include "ir/constant.h"

/* A constant or an earlier value that the instruction equals. Or else NO_VALUE, and the
 * instruction may have been rewritten into a simpler one. */
Value fold(Function *function, Instruction *instruction);

/* The same for an OP_BUILD of these members. */
Value fold_build(Function *function, Type type, const Value *members, uint32_t count);

/* The result of a scalar instruction whose operands are all constants, or NO_VALUE. */
Value evaluate(Function *function, const Instruction *instruction);

/* The part of it for integers of more than 64 bits, up to so many. */
enum { WIDEST_EVALUATED = 512 };
Value evaluate_wide(Function *function, const Instruction *instruction);

/* A quick filter before `fold`. No identity applies to two different non-constant operands, except
 * `fcmp true` and `fcmp false`. */
static inline bool may_fold(InstructionHead head, Value a, Value b)
{
    uint32_t operands = OPCODE_INFO[head_opcode(head)].operands;
    return operands == 2 ? value_is_constant(a | b) || a == b || head_opcode(head) == OP_FCMP
                         : operands != 0;
}

#endif
