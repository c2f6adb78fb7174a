/* What the parts of selection share. The walk goes backwards, so every use of a value is seen
 * before its definition. */
#ifndef PTXC_SELECT_SELECTOR_H
#define PTXC_SELECT_SELECTOR_H

#include "ir/constant.h"
#include "select/select.h"

typedef struct {
    const Function *function;
    const Body *body;
    Target *target;
    Selection selection;
    const uint32_t *uses;
    /* By value: 1 + the block of the nearest later instruction that reads its register, or 0. */
    uint32_t *readers;
    BlockId block;
    Choice *choice; /* of the instruction at hand */

    /* Only if the function has loops with phis. */
    const bool *has_one_back_edge; /* by header */
    const BlockId *blocks_of_values;
    const BlockId *innermost_cycles; /* see find_innermost_cycles */
} Selector;

/* Within one register class, these only give their operand another name. */
static inline bool is_renaming(Opcode opcode)
{
    return opcode == OP_BITCAST || opcode == OP_FREEZE;
}

/* operands.c. Each of these describes an operand of the instruction at hand. */
Operand any_operand_for(Selector *selector, Value value, bool needs_register);
Operand operand_for_address(Selector *selector, Value value, uint32_t space);

/* The same as any_operand_for, with no call for a plain register. */
static inline Operand operand_for(Selector *selector, Value value, bool needs_register)
{
    Opcode opcode = opcode_of(selector->body, value);
    if (value_is_constant(value) || opcode == OP_TUPLE || is_renaming(opcode))
        return any_operand_for(selector, value, needs_register);
    return (Operand){OPERAND_REGISTER, .value = value};
}

/* Returns the index of the first. */
static inline uint32_t reserve_operands(Selector *selector, uint32_t count)
{
    RESERVE(selector->function->scratch, selector->selection.operands, count);
    return (selector->selection.operands.count += count) - count;
}

/* Makes room for the instruction's own operands, ahead of the members of any tuples. */
static inline void add_operands(Selector *selector, uint32_t count)
{
    selector->choice->first_operand = reserve_operands(selector, count);
}

static inline void set_operand(Selector *selector, uint32_t index, Operand operand)
{
    selector->selection.operands.items[selector->choice->first_operand + index] = operand;
}

static inline void mark_read(Selector *selector, Operand operand)
{
    /* Nothing asks who reads NO_VALUE, and a branch here would often be mispredicted. */
    Value value = operand.value * (operand.form == OPERAND_REGISTER);
    selector->readers[value] = selector->block + 1;
}

/* match.c. Finds the best rule, and adds its captures as operands. */
const Rule *match_rule(Selector *selector, Value value);

/* phis.c */
void prepare_for_loops(Selector *selector);
void select_edges(Selector *selector, uint32_t first_operand);

/* Offers `value` the register of `home`, which is taken if that is safe. */
void offer_home(Selector *selector, Value value, Value home);

/* Called where the results are written: gives a shadow to each of their homes that needs one. */
void settle_homes(Selector *selector, Results results);

#endif
