/* Decides what happens to an instruction: first by its types, then by the spec's action. */
#include "ir/fold.h"
#include "legalize/legalizer.h"

/* Real expansions nest about a dozen deep. Past this limit, the actions of a spec form a cycle. */
enum { DEEPEST_EXPANSION = 200 };

void require_more(Legalizer *pass, Needs needs, const char *what)
{
    target_require(pass->target, needs, what, pass->function->failure,
                   function_position(pass->function, pass->builder->location));
}

static inline Type key_type(const Legalizer *pass, const Instruction *instruction)
{
    return opcode_is(instruction->opcode, BY_SOURCE) ? type_here(pass, instruction->a)
                                                     : instruction->type;
}

void refuse(Legalizer *pass, const Instruction *instruction)
{
    const Spec *spec = pass->target->spec;
    FAIL(pass, "%s has no instruction, expansion or routine for %s on %s",
         spec_text(spec, spec->name), opcode_name(instruction->opcode),
         type_name(pass->scratch, pass->types, key_type(pass, instruction)));
}

const LegalityRow *find_action(Legalizer *pass, const Instruction *instruction, Type key)
{
    Type source =
        opcode_is(instruction->opcode, CONVERTS) ? type_here(pass, instruction->a) : TYPE_VOID;
    uint32_t properties = target_properties(pass->target, instruction, pass->function->flushes_f32);
    const LegalityRow *row =
        target_legality(pass->target, instruction->opcode, key, source, properties);
    if (row && row->raises)
        require(pass, row->needs, opcode_name(instruction->opcode));
    return row && row->action != ACTION_EXPAND ? row : NULL;
}

static bool is_float_conversion(const Legalizer *pass, const Instruction *instruction)
{
    return opcode_is(instruction->opcode, CONVERTS) &&
           (type_is_float(instruction->type) || type_is_float(type_here(pass, instruction->a)));
}

static Value lower_as_integer(Legalizer *pass, Instruction instruction)
{
    Type type = instruction.type;
    instruction.type = integer_of(pass, type_bits(type));
    EACH(index, OPCODE_INFO[instruction.opcode].operands)
        if (type_here(pass, instruction.operands[index]) == type)
            instruction.operands[index] = as_integer(pass, instruction.operands[index]);
    return bitcast(pass, type, lower(pass, instruction));
}

static Value lower_custom(Legalizer *pass, Instruction instruction, Lowering lowering)
{
    switch (lowering) {
    case LOWERING_THROUGH_FMA: return lower_through_fma(pass, instruction);
    case LOWERING_AS_INTEGER: return lower_as_integer(pass, instruction);
    case LOWERING_HALVES: return lower_by_halves(pass, instruction);
    case LOWERING_BYTES: return bytes_swap(pass, instruction.a);
    default: return lower_round_away(pass, instruction);
    }
}

static Value promote(Legalizer *pass, Instruction instruction, Type key, Type wider)
{
    if (is_float_conversion(pass, &instruction))
        return convert_through(pass, instruction, wider);
    if (type_is_float(key))
        return promote_float(pass, instruction, wider);
    Value promoted = promote_integer(pass, instruction, wider);
    return promoted != NO_VALUE ? promoted : expand_integer(pass, instruction);
}

static Value expand_scalar(Legalizer *pass, Instruction instruction, Type key)
{
    Opcode opcode = instruction.opcode;
    if (is_float_conversion(pass, &instruction))
        return expand_conversion(pass, instruction);
    if (opcode_is(opcode, CONVERTS))
        return lower_resize(pass, instruction);
    if (type_is_float(key))
        return expand_float(pass, instruction);
    if (key == TYPE_VOID)
        refuse(pass, &instruction);
    if (is_legal(pass, key) && key != TYPE_I1)
        return expand_integer(pass, instruction);
    Type promoted = promoted_type(pass, max_u32(type_bits(key), 2));
    Value value = promoted == key ? lower_limbs(pass, instruction)
                                  : promote_integer(pass, instruction, promoted);
    return value != NO_VALUE ? value : expand_integer(pass, instruction);
}

/* Two halves are compared at once, with a result for each. */
static Value build_vector_compare(Legalizer *pass, Instruction instruction)
{
    uint32_t count = type_lanes(instruction.type);
    Value *lanes = new_values(pass, count);
    EACH(lane, count)
        lanes[lane] = TYPE_I1;
    build_with_results(pass, instruction, NULL, lanes, count);
    return from_lanes(pass, instruction.type, lanes);
}

static bool has_legal_types(const Legalizer *pass, const Instruction *instruction, Type key)
{
    if (key != TYPE_VOID && !is_legal(pass, key))
        return false;
    if (opcode_is(instruction->opcode, CONVERTS) || instruction->opcode == OP_BITCAST ||
        instruction->opcode == OP_SELECT)
        return is_legal(pass, type_here(pass, instruction->a));
    return true;
}

static Value lower_illegal(Legalizer *pass, Instruction instruction, Type key,
                           const LegalityRow *row)
{
    Opcode opcode = instruction.opcode;
    if (opcode == OP_BITCAST) {
        if (has_legal_types(pass, &instruction, key))
            refuse(pass, &instruction);
        Fragments fragments = fragments_of_value(pass, instruction.a);
        return fragments_assemble(pass, &fragments, instruction.type, 0);
    }
    bool is_choice = opcode == OP_SELECT && !type_is_vector(type_here(pass, instruction.a));
    if ((is_choice || opcode == OP_FREEZE) && !is_legal(pass, key))
        return lower_each_part(pass, instruction);
    if (row && row->action == ACTION_CUSTOM && is_legal(pass, key))
        return lower_custom(pass, instruction, (Lowering)row->lowering);
    if (row && row->action == ACTION_LIBCALL)
        return call_routine(pass, instruction, row->routine);
    if (type_is_vector(key))
        return lower_lanewise(pass, instruction);
    if (row && row->action == ACTION_PROMOTE)
        return promote(pass, instruction, key, row->through);
    return expand_scalar(pass, instruction, key);
}

static inline LegalityKey legality_key(const Legalizer *pass, InstructionHead head, Value a)
{
    return (LegalityKey){head & ~head_of(&(Instruction){.detail = UINT8_MAX}), type_here(pass, a)};
}

static inline LegalityKey *known_legal_slot(Legalizer *pass, LegalityKey legal)
{
    uint64_t hash = (legal.head + ((uint64_t)legal.source << 8)) * UINT64_C(0x9E3779B97F4A7C15);
    return &pass->known_legal[hash >> (64 - KNOWN_LEGAL_BITS)];
}

static Value lower_legal(Legalizer *pass, Instruction instruction, Type key)
{
    if (key != instruction.type && type_is_vector(instruction.type))
        return build_vector_compare(pass, instruction);
    if (opcode_is(instruction.opcode, DIVIDES) && pass->options.optimizes) {
        Value quotient = divide_by_constant(pass, instruction);
        if (quotient != NO_VALUE)
            return quotient;
    } else if (instruction_is_pure(&instruction)) {
        LegalityKey legal = legality_key(pass, head_of(&instruction), instruction.a);
        *known_legal_slot(pass, legal) = legal;
    }
    return build_folded(pass->builder, instruction);
}

OUT_OF_LINE static Value lower_by_action(Legalizer *pass, InstructionHead head, Value a, Value b,
                                         Value c)
{
    Instruction instruction = {0};
    set_instruction(&instruction, head, a, b, c);
    Type key = key_type(pass, &instruction);
    const LegalityRow *row = find_action(pass, &instruction, key);
    if (row && row->action == ACTION_LEGAL && has_legal_types(pass, &instruction, key))
        return lower_legal(pass, instruction, key);
    if (++pass->depth > DEEPEST_EXPANSION)
        refuse(pass, &instruction);
    bool outer_keeps_subnormals = pass->keeps_subnormals;
    pass->keeps_subnormals |= (instruction.flags & KEEP_SUBNORMALS) != 0;
    Value value = lower_illegal(pass, instruction, key, row);
    pass->keeps_subnormals = outer_keeps_subnormals;
    pass->depth--;
    return value;
}

static ALWAYS_INLINE bool is_known_legal(Legalizer *pass, InstructionHead head, Value a)
{
    LegalityKey wanted = legality_key(pass, head, a);
    const LegalityKey *known = known_legal_slot(pass, wanted);
    return known->head == wanted.head && known->source == wanted.source;
}

OUT_OF_LINE static Value fold_and_lower(Legalizer *pass, InstructionHead head, Value a, Value b,
                                        Value c)
{
    Instruction new;
    set_instruction(&new, head, a, b, c);
    if (pass->keeps_subnormals && type_is_float(type_here(pass, a)))
        new.flags |= KEEP_SUBNORMALS;
    Value folded = fold(pass->function, &new);
    if (folded != NO_VALUE)
        return folded;
    return is_known_legal(pass, head_of(&new), new.a)
               ? reuse_fields(pass->builder, head_of(&new), new.a, new.b, new.c)
               : lower_by_action(pass, head_of(&new), new.a, new.b, new.c);
}

OUT_OF_LINE Value lower_fields(Legalizer *pass, InstructionHead head, Value a, Value b, Value c)
{
    if (pass->keeps_subnormals || may_fold(head, a, b))
        return fold_and_lower(pass, head, a, b, c);
    if (!is_known_legal(pass, head, a))
        return lower_by_action(pass, head, a, b, c);
    return reuse_fields(&pass->rewriter.builder, head, a, b, c);
}
