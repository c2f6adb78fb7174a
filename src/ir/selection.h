/* What selection decides and emission writes out. There is no machine IR: the function stays as
 * legalisation left it, and this lies beside it. */
#ifndef PTXC_IR_SELECTION_H
#define PTXC_IR_SELECTION_H

#include "ir/function.h"

typedef enum {
    OPERAND_NONE,      /* an edge's argument that needs no copy */
    OPERAND_REGISTER,  /* that of the instruction `value` */
    OPERAND_IMMEDIATE, /* the constant `value`: a number, a symbol or a slot */
    OPERAND_MOVED,     /* the constant `value`, which is first moved into a register */
    OPERAND_TUPLE,     /* `count` other operands from `first` */
} OperandForm;

typedef struct {
    OperandForm form;
    union {
        struct {
            Value value;
            int32_t offset; /* added to an address */
        };
        struct {
            uint32_t first, count;
        };
    };
} Operand;

/* What becomes of one instruction. Its operands are a rule's captures, or else the instruction's
 * own; a terminator's are followed by the arguments of each edge in turn.
 *
 * Edges write a phi's inlet, before their terminator. That is the phi's own register unless its old
 * value is still wanted then, in which case it is a shadow that is copied at the head of the block.
 */
typedef struct {
    uint32_t first_operand;
    /* The phi whose inlet, or the result of inline assembly whose register, this value is computed
     * into; NO_VALUE if it has a register to itself. */
    Value home;
    uint32_t shadow; /* of a phi: from 1, or 0 for none */
    uint16_t rule;   /* among the spec's; 0 for what the emitter spells itself */
    bool is_emitted; /* neither dead nor folded into its users */
    bool moves_constants;
} Choice;

typedef struct {
    Choice *choices; /* by value */
    ARRAY(Operand) operands;
    uint32_t shadow_count;
} Selection;

/* The values that an instruction defines lie side by side: itself, or the OP_RESULTs after it. */
typedef struct {
    Value first;
    uint32_t count;
} Results;

static inline Results results_of(const Body *body, Value value)
{
    const Instruction *instruction = &body->instructions.items[value];
    if (instruction->type != TYPE_VOID)
        return (Results){value, 1};
    uint32_t count = 0;
    if (!opcode_is(instruction->opcode, ENDS_BLOCK))
        while (instruction[count + 1].opcode == OP_RESULT)
            count++;
    return (Results){value + 1, count};
}

#endif
