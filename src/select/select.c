/* The backward walk. An instruction is selected if it has an effect or something selected reads its
 * register; what a rule covers is simply never read. */
#include "ir/uses.h"
#include "select/selector.h"

static inline void mark_reads(Selector *selector)
{
    const Operand *operands = selector->selection.operands.items;
    const Operand *end = operands + selector->selection.operands.count;
    for (operands += selector->choice->first_operand; operands < end; operands++)
        mark_read(selector, *operands);
}

/* Whether a later statement of the template might read a register that an earlier one wrote. */
static bool has_several_statements(const Spec *spec, uint32_t first_piece)
{
    const Piece *piece = &SPEC_TABLE(spec, Piece, pieces)[first_piece];
    for (; piece->hole != HOLE_END; piece++)
        if (piece->hole == HOLE_CHOICE || memchr(spec_text(spec, piece->text), ';', piece->length))
            return true;
    return false;
}

/* One statement reads all its operands before it writes, so a result may take the register of an
 * operand that is not read again. */
OUT_OF_LINE static void write_to_homes(Selector *selector, Value value, uint32_t first_piece)
{
    Results results = results_of(selector->body, value);
    bool has_home = false;
    EACH(index, results.count)
        has_home |= selector->selection.choices[results.first + index].home != NO_VALUE;
    if (!has_home)
        return;
    if (has_several_statements(selector->target->spec, first_piece))
        mark_reads(selector);
    settle_homes(selector, results);
}

static inline void finish_template(Selector *selector, Value value, uint32_t first_piece)
{
    const Instruction *next = &selector->body->instructions.items[value + 1];
    if (selector->choice->home != NO_VALUE || next->opcode == OP_RESULT)
        write_to_homes(selector, value, first_piece);
    mark_reads(selector);
}

OUT_OF_LINE static void select_intrinsic(Selector *selector, Value value, const Instruction *call)
{
    const Spec *spec = selector->target->spec;
    const Intrinsic *intrinsic = spec_intrinsic(spec, call->c);
    Values arguments = operands_of(selector->body, call);
    add_operands(selector, arguments.count);
    EACH(index, arguments.count) {
        Value argument = arguments.items[index];
        ArgumentKind kind = spec_parameter(spec, intrinsic, index)->kind;
        if (kind == ARGUMENT_IMMEDIATE && value_is_constant(argument))
            set_operand(selector, index, (Operand){OPERAND_IMMEDIATE, .value = argument});
        else
            set_operand(selector, index, operand_for(selector, argument, kind != ARGUMENT_ANY));
    }
    finish_template(selector, value, intrinsic->pieces);
}

/* A tied input is copied to its output first, unless it can be computed there. */
static Operand select_tied_input(Selector *selector, Value input, Value output)
{
    if (value_is_constant(input))
        return (Operand){OPERAND_IMMEDIATE, .value = input};
    Operand operand = operand_for(selector, input, true);
    Value home = selector->selection.choices[output].home;
    if (operand.value == input)
        offer_home(selector, input, home ? home : output);
    return operand;
}

OUT_OF_LINE static void select_assembly(Selector *selector, Value value,
                                        const Instruction *instruction)
{
    const Assembly *assembly = &selector->function->assemblies.items[instruction->c];
    Values arguments = operands_of(selector->body, instruction);
    Results results = results_of(selector->body, value);
    uint32_t *result_of_output =
        NEW_UNSET(selector->function->scratch, uint32_t, assembly->constraint_count);
    uint32_t result_count = 0, count = 0;

    add_operands(selector, arguments.count);
    EACH(index, assembly->constraint_count) {
        const Constraint *constraint = &assembly->constraints[index];
        if (constraint->is_output && !constraint->is_indirect) {
            result_of_output[index] = results.first + result_count++;
            continue;
        }
        Value argument = arguments.items[count];
        Operand operand;
        if (constraint->tied_to >= 0)
            operand = select_tied_input(selector, argument, result_of_output[constraint->tied_to]);
        else if (constraint->letter == 'i' && value_is_constant(argument))
            operand = (Operand){OPERAND_IMMEDIATE, .value = argument};
        else
            operand = operand_for(selector, argument, true);
        set_operand(selector, count++, operand);

        /* The text may write an output before it reads an input, unless the two are one. */
        if (constraint->tied_to < 0 ||
            selector->selection.choices[result_of_output[constraint->tied_to]].home !=
                operand.value)
            mark_read(selector, operand);
    }
    settle_homes(selector, results);
    mark_reads(selector);
}

OUT_OF_LINE static void select_call(Selector *selector, const Instruction *call)
{
    Value callee = operands_of(selector->body, call).items[0];
    Opcode opcode = opcode_of(selector->body, callee);
    add_operands(selector, 1);
    if (opcode == OP_ADDRESS || opcode == OP_ROUTINE)
        set_operand(selector, 0, (Operand){OPERAND_IMMEDIATE, .value = callee});
    else
        set_operand(selector, 0, operand_for(selector, callee, true));
    mark_reads(selector);
}

static void select_terminator(Selector *selector, const Instruction *terminator)
{
    const Body *body = selector->body;
    bool has_condition = terminator->opcode == OP_BRANCH || terminator->opcode == OP_SWITCH;
    uint32_t count = has_condition;
    EACH(index, block_at(body, selector->block)->edge_count)
        count += block_at(body, block_edge(body, selector->block, index)->target)->phi_count;
    add_operands(selector, count);
    if (has_condition) {
        Operand condition = operand_for(selector, terminator->a, true);
        set_operand(selector, 0, condition);
        mark_read(selector, condition);
    }
    if (count > has_condition)
        select_edges(selector, has_condition);
}

static void select_instruction(Selector *selector, Value value, const Instruction *instruction)
{
    selector->choice = &selector->selection.choices[value];
    selector->choice->is_emitted = true;
    switch ((Opcode)instruction->opcode) {
    case OP_RESULT:
        selector->choice->is_emitted = false;
        selector->readers[instruction->a] = selector->block + 1;
        break;
    case OP_PHI: selector->choice->is_emitted = selector->choice->shadow != 0; break;
    case OP_CALL_START:
    case OP_CALL_END: break;
    case OP_CALL: select_call(selector, instruction); break;
    case OP_ASM: select_assembly(selector, value, instruction); break;
    case OP_TARGET: select_intrinsic(selector, value, instruction); break;
    case OP_JUMP:
    case OP_BRANCH:
    case OP_SWITCH:
    case OP_RETURN:
    case OP_UNREACHABLE: select_terminator(selector, instruction); break;
    default: finish_template(selector, value, match_rule(selector, value)->pieces);
    }
}

Selection select_function(const Function *function, Target *target)
{
    const Body *body = &function->body;
    uint32_t count = body->instructions.count;
    Selector selector = {
        .function = function,
        .body = body,
        .target = target,
        .selection.choices = NEW(function->scratch, Choice, count),
        .uses = count_uses(function),
        .readers = NEW(function->scratch, uint32_t, count),
    };
    RESERVE(function->scratch, selector.selection.operands, 2 * count);
    prepare_for_loops(&selector);

    for (selector.block = body->blocks.count; selector.block-- > 0;) {
        EACH_INSTRUCTION_BACKWARDS(value, body, selector.block) {
            const Instruction *instruction = &body->instructions.items[value];
            if (selector.readers[value] || instruction_has_effect(instruction))
                select_instruction(&selector, value, instruction);
        }
    }
    return selector.selection;
}
