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
    const Spec *spec;
    Modes modes;
    Selection selection; /* whose first statement is that of the current instruction */
    const uint32_t *uses;
    bool *is_read; /* by value: some later statement reads its register */
    BlockId block;
    uint32_t moved_operands; /* all ones if the type of some constant has no immediates, else 0 */
} Selector;

/* Whether an operand with this opcode may be replaced by its own operands' registers. Within one
 * register class, a bitcast or a freeze is a no-op. */
static inline bool is_transparent(Opcode opcode)
{
    static const bool TRANSPARENT[OPCODE_COUNT] = {
        [OP_BITCAST] = true, [OP_FREEZE] = true, [OP_TUPLE] = true};
    return TRANSPARENT[opcode];
}

static inline void mark_read(Selector *selector, Value value)
{
    /* A constant marks NO_VALUE, which is harmless and avoids an unpredictable branch. */
    selector->is_read[value_index(value)] = true;
}

/* operands.c. Each describes an operand of the current statement, and marks its registers as read.
 */
Operand any_operand_for(Selector *selector, Value value, bool needs_register);
Operand operand_for_address(Selector *selector, Value value, uint32_t space);

/* The same as any_operand_for, with no call for a plain register. */
static inline Operand operand_for(Selector *selector, Value value, bool needs_register)
{
    if (value_is_constant(value) ||
        is_transparent(selector->body->instructions.items[value].opcode))
        return any_operand_for(selector, value, needs_register);
    mark_read(selector, value);
    return value;
}

/* Returns the index of the first. Three more may be written, for a copy of a fixed size. */
static inline uint32_t reserve_operands(Selector *selector, uint32_t count)
{
    RESERVE(selector->function->scratch, selector->selection.operands, count + 3);
    return (selector->selection.operands.count += count) - count;
}

/* Returns the index of the first of its `count` operands. */
static inline uint32_t add_statement(Selector *selector, Value value, uint32_t count)
{
    uint32_t first = reserve_operands(selector, 1 + count);
    selector->selection.operands.items[first] = value;
    *--selector->selection.statements = (Statement){.first_operand = first, .operand_count = count};
    return first + 1;
}

/* See Statement. Void has no class. */
static inline uint8_t own_class_of(const Selector *selector, const Instruction *instruction)
{
    static_assert((uint8_t)(NO_CLASS + 1) == 0, "no class comes to 0");
    uint32_t type_index = spec_type_index(selector->spec, instruction->type);
    return (uint8_t)(selector->target->classes[type_index] + 1);
}

static inline void set_operand(Selector *selector, uint32_t index, Operand operand)
{
    selector->selection.operands.items[index] = operand;
}

/* match.c. Each adds the instruction's statement. */
void match_from_start(Selector *selector, Value value);

/* Tries the rules from this one on, if it is not NULL, and then those for every type. */
void match_patterns(Selector *selector, Value value, const Rule *rule, uint32_t traits);

/* For a rule that has matched. */
void add_captures(Selector *selector, Value value, const Rule *rule, const Value *captures);

/* coalesce.c. Fills in the homes and inlets. */
void coalesce_copies(const Function *function, const Spec *spec, Selection *selection);

#endif
