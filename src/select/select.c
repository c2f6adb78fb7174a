/* Instruction selection by maximal munch, in one backward walk. An instruction is selected if it
 * has an effect or a selected one reads its register. One that a pattern has folded is never read,
 * and so is dropped. */
#include "analysis/uses.h"
#include "select/selector.h"

/* For each instruction; a guess that saves growing their array. */
enum { USUAL_OPERANDS = 4 };

/* The assembler checks an immediate even where the code never runs. */
static bool needs_register(const Body *body, const IntrinsicValue *parameter, Value argument)
{
    uint64_t bits = 0; /* as undef is written */
    if (parameter->kind != ARGUMENT_ANY || !value_is_constant(argument))
        return parameter->kind != ARGUMENT_ANY;
    constant_read(body, argument, &bits);
    return !parameter_admits(parameter, type_of(body, argument), bits);
}

static void select_intrinsic(Selector *selector, Value value, const Instruction *call)
{
    const Spec *spec = selector->spec;
    const Intrinsic *intrinsic = spec_intrinsic(spec, call->c);
    Values arguments = operands_of(selector->body, call);
    uint32_t first = add_statement(selector, value, arguments.count);
    EACH(index, arguments.count) {
        Operand argument = arguments.items[index];
        const IntrinsicValue *parameter = spec_parameter(spec, intrinsic, index);
        if (parameter->kind != ARGUMENT_IMMEDIATE || !value_is_constant(argument))
            argument = operand_for(selector, argument,
                                   needs_register(selector->body, parameter, argument));
        set_operand(selector, first + index, argument);
    }
}

static void select_assembly(Selector *selector, Value value, const Instruction *instruction)
{
    const Assembly *assembly = &selector->function->assemblies.items[instruction->c];
    Values arguments = operands_of(selector->body, instruction);
    uint32_t first = add_statement(selector, value, arguments.count), count = 0;
    EACH(index, assembly->constraint_count) {
        const Constraint *constraint = &assembly->constraints[index];
        if (constraint->is_output && !constraint->is_indirect)
            continue;
        /* A tied input is copied to its output, and a copy takes an immediate. */
        bool takes_immediate = constraint->letter == 'i' || constraint->tied_to >= 0;
        Operand operand = arguments.items[count];
        if (!takes_immediate || !value_is_constant(operand))
            operand = operand_for(selector, operand, true);
        set_operand(selector, first + count++, operand);
    }
}

static void select_call(Selector *selector, Value value, const Instruction *call)
{
    Operand callee = operands_of(selector->body, call).items[0];
    Opcode opcode = opcode_of(selector->body, callee);
    uint32_t first = add_statement(selector, value, 1);
    if (opcode != OP_ADDRESS && opcode != OP_ROUTINE)
        callee = operand_for(selector, callee, true);
    set_operand(selector, first, callee);
}

/* Sets the operands, from `next` on, to what each edge of the block copies to each phi. */
static void select_edges(Selector *selector, uint32_t next)
{
    const Body *body = selector->body;
    EACH(index, block_at(body, selector->block)->edge_count) {
        const Edge *edge = outgoing_edge(body, selector->block, index);
        Values arguments = edge_arguments(body, edge);
        const uint32_t *phi_uses = selector->uses + block_at(body, edge->target)->first;
        EACH(place, arguments.count) {
            Operand argument = arguments.items[place];
            if (!phi_uses[place] || opcode_of(body, argument) == OP_UNDEF)
                argument = NO_VALUE;
            else if (!value_is_constant(argument))
                argument = operand_for(selector, argument, true);
            set_operand(selector, next++, argument);
        }
    }
}

static void select_terminator(Selector *selector, const Block *block)
{
    const Body *body = selector->body;
    const Instruction *terminator = &body->instructions.items[block->end - 1];
    bool has_condition = terminator->opcode == OP_BRANCH || terminator->opcode == OP_SWITCH;
    uint32_t phi_count = 0;
    EACH(index, block->edge_count)
        phi_count += block_at(body, outgoing_edge(body, selector->block, index)->target)->phi_count;
    uint32_t first = add_statement(selector, block->end - 1, has_condition + phi_count);
    if (has_condition)
        set_operand(selector, first, operand_for(selector, terminator->a, true));
    if (phi_count)
        select_edges(selector, first + has_condition);
}

OUT_OF_LINE static void select_specially(Selector *selector, Value value,
                                         const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_RESULT: mark_read(selector, instruction->a); break;
    case OP_CALL: select_call(selector, value, instruction); break;
    case OP_ASM: select_assembly(selector, value, instruction); break;
    case OP_TARGET: select_intrinsic(selector, value, instruction); break;
    case OP_USED_BYTES:
        /* Without its load, it would speak of the next one. */
        assert(instruction[1].opcode == OP_LOAD);
        if (selector->is_read[value + 1])
            match_from_start(selector, value);
        break;
    default: add_statement(selector, value, 0);
    }
}

/* The fast path: most instructions match a rule by their traits alone, and need no work on their
 * operands. All three fields are then treated alike, which leaves few branches. */
static inline void select_by_rule(Selector *selector, Value value, const Instruction *instructions)
{
    const Spec *spec = selector->spec;
    const Instruction *root = &instructions[value];
    Value a = operand_index(root, 0), b = operand_index(root, 1), c = operand_index(root, 2);
    Value listed = opcode_is(root->opcode, BY_SOURCE) ? a : value;
    if (OPCODE_INFO[root->opcode].operands == LIST || listed == NO_VALUE) {
        match_from_start(selector, value);
        return;
    }
    uint8_t first_opcode = instructions[a].opcode, second_opcode = instructions[b].opcode;
    uint32_t traits = rule_traits(root->detail, (uint8_t)root->flags, first_opcode, second_opcode);
    uint32_t number =
        spec_first_rule(spec, root->opcode, spec_type_index(spec, instructions[listed].type));
    const Rule *rule = &SPEC_TABLE(spec, Rule, rules)[number];
    for (; (traits & rule->traits_mask) != rule->traits; rule++, number++) {
        if (rule->is_last) {
            match_patterns(selector, value, NULL, traits);
            return;
        }
    }
    if (!rule->is_direct) {
        match_patterns(selector, value, rule, traits);
        return;
    }

    uint32_t constants = (root->a >> 31) + (root->b >> 31) * 2 + (root->c >> 31) * 4;
    bool stands = is_transparent(first_opcode);
    stands |= is_transparent(second_opcode);
    stands |= is_transparent(instructions[c].opcode);
    if (stands || (constants & (rule->checked_constants | selector->moved_operands)) ||
        root[1].opcode == OP_RESULT) {
        add_captures(selector, value, rule, root->operands);
        return;
    }
    uint32_t first = add_statement(selector, value, rule->capture_count);
    Statement *statement = selector->selection.statements;
    statement->rule = (uint16_t)number;
    statement->pieces = rule->pieces;
    statement->own_class = own_class_of(selector, root);
    memcpy(&selector->selection.operands.items[first], root->operands, sizeof root->operands);
    if (rule->takes_address) {
        statement->pieces = access_is_simple(root->access) ? rule->plain_pieces : rule->pieces;
        set_operand(selector, first, operand_for_address(selector, root->a, root->access.space));
        a = NO_VALUE;
    }
    bool *is_read = selector->is_read;
    is_read[a] = is_read[b] = is_read[c] = true;
}

OUT_OF_LINE static void select_range(Selector *selector, Value first, Value end)
{
    static const bool IS_SPECIAL[OPCODE_COUNT] = {
        [OP_RESULT] = true, [OP_CALL_START] = true, [OP_CALL_END] = true,  [OP_CALL] = true,
        [OP_ASM] = true,    [OP_TARGET] = true,     [OP_USED_BYTES] = true};
    const Instruction *instructions = selector->body->instructions.items;
    for (Value value = end; value-- > first;) {
        const Instruction *instruction = &instructions[value];
        if (!(selector->is_read[value] | instruction_has_effect(instruction)))
            continue;
        if (IS_SPECIAL[instruction->opcode])
            select_specially(selector, value, instruction);
        else
            select_by_rule(selector, value, instructions);
    }
}

static void select_block(Selector *selector, const Block *block)
{
    select_terminator(selector, block);
    select_range(selector, block->first + block->phi_count, block->end - 1);
}

/* Constants of types without a register are left over from before legalisation. */
static bool has_moved_constants(const Body *body, const Target *target)
{
    const SpecType *types = SPEC_TABLE(target->spec, SpecType, types);
    bool has_any = false;
    EACH(index, body->constants->values.count) {
        uint32_t type = spec_type_index(target->spec, body->constants->values.items[index].type);
        has_any |= (target->classes[type] != NO_CLASS) & !types[type].has_immediates;
    }
    return has_any;
}

Selection select_function(const Function *function, Target *target)
{
    const Body *body = &function->body;
    uint32_t count = body->instructions.count;
    Statement *end = NEW_UNSET(function->scratch, Statement, count) + count;
    Selector selector = {
        .function = function,
        .body = body,
        .target = target,
        .spec = target->spec,
        .modes = target_modes(target, function->flushes_f32),
        .selection.statements = end,
        .selection.homes = NEW(function->scratch, Value, count),
        .selection.value_count = count,
        .uses = count_uses(body, function->scratch),
        .is_read = NEW(function->scratch, bool, count),
        .moved_operands = has_moved_constants(body, target) ? UINT32_MAX : 0,
    };
    RESERVE(function->scratch, selector.selection.operands, USUAL_OPERANDS * count);
    EACH(index, body->keeps_bound_values ? body->bindings.count : 0)
        mark_read(&selector, body->bindings.items[index].value);
    for (selector.block = body->blocks.count; selector.block-- > 0;)
        select_block(&selector, block_at(body, selector.block));
    if (selector.selection.operands.count > OPERAND_INDEX)
        fail_memory(function->failure);
    selector.selection.statement_count = (uint32_t)(end - selector.selection.statements);
    coalesce_copies(function, target->spec, &selector.selection);
    return selector.selection;
}
