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

/* What an instruction's operands may show that lets it fold. Any opcode may fold without these if
 * b is zero, or if b is a constant and a is the same opcode with another. */
enum {
    CLUE_NONE_NEEDED = 1 << 0,
    CLUE_RESIZED = 1 << 1,   /* a is a truncation or an extension */
    CLUE_ASSEMBLED = 1 << 2, /* a was put together from members */
    CLUE_CONSTANT = 1 << 3,  /* b is one */
    CLUE_LARGE = 1 << 4,     /* and no less than the width, as all ones is */
};

typedef struct {
    uint8_t wanted; /* by an instruction with this opcode */
    uint8_t given;  /* by an operand a with this opcode */
} Clues;

extern const Clues CLUES[OPCODE_COUNT];

/* False if `fold` would surely leave the instruction as it is, as it does most. Field a is a value;
 * b may be a plain number, as those are too small to pass for constants. */
static ALWAYS_INLINE bool may_fold(const Body *body, InstructionHead head, Value a, Value b,
                                   Value c)
{
    if (value_is_constant(a) || a == b || c != NO_VALUE)
        return true;
    Opcode opcode = head_opcode(head);
    const Instruction *first = &body->instructions.items[a];
    uint32_t wanted = CLUES[opcode].wanted;
    if (wanted & (CLUE_NONE_NEEDED | CLUES[first->opcode].given))
        return true;
    if (!value_is_constant(b))
        return false;
    if ((first->opcode == opcode) & value_is_constant(first->b))
        return true;
    uint64_t number = constant_payload(at(body, b));
    bool is_large = number >= type_integer_bits(head_type(head));
    return number == 0 || (wanted & (CLUE_CONSTANT | is_large * CLUE_LARGE));
}

#endif
