/* Operands, and the four addressing modes. */
#include "select/selector.h"

/* Longer chains are left as instructions, which keeps selection linear. */
enum { MOST_NOOP_CASTS = 3, MOST_OFFSETS = 8 };

static uint32_t class_of(const Selector *selector, Type type)
{
    return selector->target->classes[spec_type_index(selector->spec, type)];
}

static Value skip_noop_casts(const Selector *selector, Value value)
{
    const Instruction *instructions = selector->body->instructions.items;
    EACH(step, MOST_NOOP_CASTS) {
        const Instruction *cast = &instructions[value];
        if ((cast->opcode != OP_BITCAST && cast->opcode != OP_FREEZE) ||
            value_is_constant(cast->a) ||
            class_of(selector, cast->type) != class_of(selector, instructions[cast->a].type))
            break;
        value = cast->a;
    }
    return value;
}

static Operand operand_for_constant(Selector *selector, Value constant, bool needs_register)
{
    const Spec *spec = selector->spec;
    uint32_t type = spec_type_index(spec, type_of(selector->body, constant));
    if (!needs_register && SPEC_TABLE(spec, SpecType, types)[type].has_immediates)
        return constant;
    selector->selection.statements->moves_constants = true;
    return constant | OPERAND_MOVED;
}

static Operand operand_for_tuple(Selector *selector, const Instruction *tuple, bool needs_register)
{
    Values members = operands_of(selector->body, tuple);
    uint32_t first = reserve_operands(selector, 1 + members.count);
    set_operand(selector, first, members.count);
    EACH(index, members.count)
        set_operand(selector, first + 1 + index,
                    operand_for(selector, members.items[index], needs_register));
    return first | OPERAND_TUPLE;
}

Operand any_operand_for(Selector *selector, Value value, bool needs_register)
{
    if (value_is_constant(value))
        return operand_for_constant(selector, value, needs_register);
    const Instruction *instruction = &selector->body->instructions.items[value];
    if (instruction->opcode == OP_TUPLE)
        return operand_for_tuple(selector, instruction, needs_register);
    value = skip_noop_casts(selector, value);
    mark_read(selector, value);
    return value;
}

typedef struct {
    Value base;
    int32_t offset;
} Address;

/* Moves the constant of an addition into the address's offset, if it fits. */
static bool fold_offset(const Body *body, Address *address)
{
    const Instruction *sum = &body->instructions.items[address->base];
    bool adds = (sum->opcode == OP_ADD) | ((sum->opcode == OP_OR) & ((sum->flags & DISJOINT) != 0));
    uint64_t bits;
    if (!(adds & ((sum->b & ~sum->a) >= CONSTANT_BIT)) || !constant_read(body, sum->b, &bits))
        return false;
    int64_t offset = (int64_t)((uint64_t)sign_extend(bits, type_bits(sum->type)) +
                               (uint64_t)(int64_t)address->offset);
    if (offset < INT32_MIN || offset > INT32_MAX)
        return false;
    *address = (Address){sum->a, (int32_t)offset};
    return true;
}

/* Whether the constant is a name that an access to the space can use. */
static bool names_memory_in(const Selector *selector, const Instruction *constant, uint32_t space)
{
    if (constant->opcode == OP_SLOT)
        return space != target_space(selector->target, SPACE_GENERIC);
    if (constant->opcode != OP_ADDRESS)
        return false;
    const Module *module = selector->function->module;
    int64_t offset = 0;
    const Symbol *symbol = module_symbol(module, module_resolve(module, constant->c, &offset));
    uint32_t home = target_home_space(selector->target, symbol->space);
    return symbol->kind == SYMBOL_VARIABLE && home == space && offset == 0;
}

/* An addition folds into the address even if it has other uses or is in another block, since its
 * operand dominates wherever the sum does. */
Operand operand_for_address(Selector *selector, Value value, uint32_t space)
{
    const Body *body = selector->body;
    if (value_is_constant(value))
        return operand_for_constant(selector, value, true);
    Address address = {value, 0};
    EACH(step, MOST_OFFSETS) {
        if (!fold_offset(body, &address))
            break;
    }
    const Instruction *base = &body->instructions.items[address.base];
    if (base->opcode == OP_MOVE && names_memory_in(selector, at(body, base->a), space))
        address.base = base->a;
    else if (is_transparent(base->opcode))
        address.base = skip_noop_casts(selector, address.base);
    mark_read(selector, address.base);

    /* The sum is stored even if it is not wanted, which saves a branch. */
    uint32_t sum = reserve_operands(selector, address.offset ? 2 : 0);
    set_operand(selector, sum, address.base);
    set_operand(selector, sum + 1, (Operand)address.offset);
    return address.offset ? sum | OPERAND_SUM : address.base;
}
