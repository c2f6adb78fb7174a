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
    const OpcodeInfo *info = &OPCODE_INFO[instruction->opcode];
    Value a = instruction->a & info->masks[0], b = instruction->b & info->masks[1];
    Value c = instruction->c & info->masks[2];
    bool has_clue = value_is_constant(a | b | c) | (a == b) | ((b == c) & (b != NO_VALUE));
    return (has_clue & !(info->properties & (PINNED | READS | WRITES))) |
           ((info->properties & LOOKS_BACK) != 0);
}

#endif
