/* The result of instruction selection, which emission writes out. There is no machine IR: the
 * function stays as legalisation left it, and these are side tables. */
#ifndef PTXC_IR_SELECTION_H
#define PTXC_IR_SELECTION_H

#include "ir/function.h"

/* A value, which stands for its register or, if it is a constant, for itself; or one of the forms
 * below, with an index in the bits of OPERAND_INDEX. */
typedef uint32_t Operand;

#define OPERAND_INDEX UINT32_C(0x1FFFFFFF)
#define OPERAND_HAS_FORM UINT32_C(0x40000000) /* is in each form */
#define OPERAND_MOVED UINT32_C(0xC0000000)    /* a constant that is first moved into a register */
#define OPERAND_TUPLE UINT32_C(0x40000000)    /* among the operands: a count, and the members */
#define OPERAND_SUM UINT32_C(0x60000000)      /* among the operands: an address, and its offset */

static inline uint32_t operand_form(Operand operand)
{
    return operand & ~OPERAND_INDEX;
}

static inline bool operand_is_register(Operand operand)
{
    return operand <= OPERAND_INDEX;
}

static inline bool operand_is_immediate(Operand operand)
{
    return operand_form(operand) == CONSTANT_BIT;
}

/* Of an operand that is neither a tuple nor a sum. */
static inline Value operand_value(Operand operand)
{
    return operand & ~OPERAND_HAS_FORM;
}

/* An instruction that is written out, being neither dead nor folded into its users.
 *
 * Its run of operands starts with the instruction itself. A rule's captures follow, or else the
 * instruction's own operands. A terminator's go on with the arguments of each edge in turn, which
 * are NO_VALUE where they need no copy. */
typedef struct {
    uint32_t first_operand;
    uint32_t operand_count; /* without the instruction itself */
    uint32_t pieces;        /* the rule's template */
    uint16_t rule;          /* among the spec's; 0 for what the emitter spells itself */
    bool moves_constants;
    /* 1 + the class of its one result, if that is known to have a register to itself; else 0. */
    uint8_t own_class;
} Statement;

typedef struct {
    Statement *statements; /* in order, block after block */
    uint32_t statement_count;
    ARRAY(Operand) operands;
    Value *homes; /* by value: the one that it was coalesced into, or NO_VALUE */
    /* By phi: its inlet, which is the register that predecessors copy its arguments to, and that
     * the phi is copied from at the head of its block (see select/coalesce.c). NO_VALUE if that is
     * the phi's own register. NULL if the function has no phis. */
    Value *inlets;
    uint32_t value_count; /* with the inlets that are no instruction's register; those come last */
    bool takes_parameter_address;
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
