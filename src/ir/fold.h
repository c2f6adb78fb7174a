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

/* False if `fold` would surely leave the instruction as it is. */
static inline bool may_fold(const Instruction *instruction)
{
    Value a = operand_in(instruction, 0), b = operand_in(instruction, 1);
    Value c = operand_in(instruction, 2);
    bool has_clue = value_is_constant(a | b | c) | (a == b) | ((b == c) & (b != NO_VALUE));
    uint32_t properties = OPCODE_INFO[instruction->opcode].properties;
    return (has_clue & !(properties & (PINNED | READS | WRITES))) |
           ((properties & LOOKS_BACK) != 0);
}

#endif
