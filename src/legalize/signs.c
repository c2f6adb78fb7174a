/* fneg, fabs and copysign. In LLVM they change only the sign bit, even of a NaN. A target's neg and
 * abs may be arithmetic, which returns any NaN; but they are free, as modifiers on the instruction
 * that reads them. So an operation is marked EXACT only if the program can observe the bits of its
 * result. */
#include "legalize/legalizer.h"

/* What an instruction does with the bits of a NaN among its operands. */
typedef enum { OBSERVES, IGNORES, PROPAGATES } NanUse;

static NanUse nan_use_of(const Spec *spec, const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_PHI:
    case OP_SELECT:
    case OP_FREEZE:
    case OP_FNEG:
    case OP_FABS:
    case OP_COPYSIGN:
    case OP_ARITHMETIC_FENCE:
    case OP_BUILD:
    case OP_EXTRACT_ELEMENT:
    case OP_INSERT_ELEMENT:
    case OP_SHUFFLE:
    case OP_EXTRACT_VALUE:
    case OP_INSERT_VALUE: return PROPAGATES;
    case OP_IS_FPCLASS: return OBSERVES;
    case OP_FCMP:
    case OP_REDUCE: return IGNORES;
    case OP_TARGET:
        if (spec_intrinsic(spec, instruction->c)->reads_signs)
            return OBSERVES;
        return instruction_is_pure(instruction) && type_is_float(instruction->type) ? IGNORES
                                                                                    : OBSERVES;
    default: return opcode_is_on_numbers(instruction->opcode) ? IGNORES : OBSERVES;
    }
}

typedef struct {
    const Spec *spec;
    const Body *body;
    bool *is_observed;
    BlockId *blocks; /* set only for phis */
    Indices pending;
    Arena *scratch;
} Search;

static void observe(Search *search, Value value)
{
    Value index = value_index(value);
    if (search->is_observed[index])
        return;
    search->is_observed[index] = true;
    if (nan_use_of(search->spec, &search->body->instructions.items[index]) == PROPAGATES)
        PUSH(search->scratch, search->pending, index);
}

static void observe_operands(Search *search, Value value)
{
    const Body *body = search->body;
    const Instruction *instruction = &body->instructions.items[value];
    Values operands = operands_of(body, instruction);
    EACH(index, operands.count)
        observe(search, operands.items[index]);
    if (instruction->opcode != OP_PHI)
        return;
    BlockId block = search->blocks[value];
    EACH(entry, block_at(body, block)->predecessor_count) {
        Values arguments = edge_arguments(body, incoming_edge(body, block, entry));
        observe(search, arguments.items[value - block_at(body, block)->first]);
    }
}

/* By source value. Backward dataflow from the instructions that observe bits. */
static bool *find_observed_bits(const Legalizer *pass)
{
    const Body *body = pass->rewriter.old;
    Search search = {.spec = pass->target->spec,
                     .body = body,
                     .is_observed = NEW(pass->scratch, bool, body->instructions.count),
                     .blocks = NEW_UNSET(pass->scratch, BlockId, body->instructions.count),
                     .scratch = pass->scratch};
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *instruction = &body->instructions.items[value];
            search.blocks[value] = block;
            if (pass->rewriter.uses[value] == 0)
                continue;
            /* copysign makes the sign of a NaN visible in a number. */
            if (instruction->opcode == OP_COPYSIGN)
                observe(&search, instruction->b);
            else if (nan_use_of(search.spec, instruction) == OBSERVES)
                observe_operands(&search, value);
        }
    while (search.pending.count > 0)
        observe_operands(&search, POP(search.pending));
    return search.is_observed;
}

/* Arithmetic may give a NaN of either sign, so if nothing else reads it, any NaN is its negation.
 */
static bool negates_any_nan(const Legalizer *pass, const Instruction *source)
{
    if (source->opcode != OP_FNEG || value_is_constant(source->a) ||
        pass->rewriter.uses[source->a] != 1)
        return false;
    Opcode maker = opcode_of(pass->rewriter.old, source->a);
    return opcode_is(maker, BASIC_FLOAT) || maker == OP_FMA || maker == OP_FMULADD;
}

OUT_OF_LINE Value translate_sign_change(Legalizer *pass, const Instruction *source)
{
    if (source->flags & NO_NANS || negates_any_nan(pass, source))
        return translate_operation(pass, source);
    if (!pass->observed_bits)
        pass->observed_bits = find_observed_bits(pass);
    Instruction change = *source;
    /* With a constant operand it may be a constant expression, which is not in the body. */
    if (value_is_constant(source->a) ||
        pass->observed_bits[source - pass->rewriter.old->instructions.items])
        change.flags |= EXACT;
    return translate_operation(pass, &change);
}

Value change_sign_bits(Legalizer *pass, Instruction instruction)
{
    Value bits = as_integer(pass, instruction.a);
    Type integer = type_here(pass, bits);
    uint32_t width = type_element_bits(instruction.type);
    Value signs = number(pass, integer, 0);
    for (uint32_t end = width; end <= type_bits(integer); end += width)
        signs = binary(pass, OP_OR, signs, mask(pass, integer, end - 1, end));
    if (instruction.opcode == OP_FNEG)
        return bitcast(pass, instruction.type, binary(pass, OP_XOR, bits, signs));
    if (instruction.opcode == OP_FABS)
        return bitcast(pass, instruction.type, binary(pass, OP_AND, bits, invert(pass, signs)));
    return bitcast(pass, instruction.type,
                   merge_bits(pass, bits, as_integer(pass, instruction.b), signs));
}
