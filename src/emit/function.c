/* The text of a function: its head, declarations, blocks and branches. */
#include "emit/signature.h"
#include "emit/weak.h"
#include "emit/writer.h"

/* A generous guess at the text of a statement, so that it is seldom copied to a larger buffer; and
 * the least buffer that is taken, so that small functions share one. */
enum { STATEMENT_BYTES = 64, LEAST_BUFFER = 16 << 10 };

static char *write_label(char *to, BlockId block)
{
    return write_decimal(WRITE_LITERAL(to, LABEL_PREFIX "BB"), block);
}

static bool needs_label(const Body *body, BlockId block)
{
    uint32_t count = block_at(body, block)->predecessor_count;
    if (count != 1)
        return count != 0;
    BlockId source = incoming_edge(body, block, 0)->source;
    return source + 1 != block || block_terminator(body, source)->opcode == OP_SWITCH;
}

static char *write_edge_copies(Writer *writer, char *to, Guard of_predicates, Guard of_others,
                               BlockId target, const Operand *copies)
{
    const Block *block = block_at(writer->body, target);
    EACH(index, block->phi_count) {
        Value phi = block->first + index;
        Type type = writer->body->instructions.items[phi].type;
        if (copies[index] != NO_VALUE)
            to = write_copy(writer, to, type == TYPE_I1 ? of_predicates : of_others, type,
                            inlet_of(writer, phi), copies[index]);
    }
    return to;
}

/* The edge's copies, and a jump unless its target comes next. */
static char *write_last_edge(Writer *writer, char *to, Guard guard, BlockId target,
                             const Operand *copies)
{
    to = write_edge_copies(writer, to, guard, guard, target, copies);
    if (target == writer->block + 1)
        return to;
    to = write_label(WRITE_LITERAL(make_room(writer, to), "\tbra.uni "), target);
    return WRITE_LITERAL(to, ";\n");
}

static const OperandText *condition_of(Writer *writer, Operand condition)
{
    if (operand_is_register(condition))
        return register_of(writer, condition);
    return &materialized_constant(writer, condition)->spelling;
}

/* One edge is taken by a guarded branch. The copies of the other follow that, and so run only on
 * their own edge. So must those of a loop's predicates: ptxas 13.0 turns the sum of a value and a
 * choice between constants into a guarded addition, even if the predicate has changed since. */
static char *write_branch(Writer *writer, char *to, const Operand *operands)
{
    BlockId block = writer->block;
    BlockId targets[] = {outgoing_edge(writer->body, block, 0)->target,
                         outgoing_edge(writer->body, block, 1)->target};
    const Operand *copies[] = {operands + 1,
                               operands + 1 + block_at(writer->body, targets[0])->phi_count};
    const OperandText *condition = condition_of(writer, operands[0]);
    if (targets[0] == targets[1]) {
        to = write_edge_copies(writer, to, UNGUARDED, UNGUARDED, targets[1], copies[1]);
        return write_last_edge(writer, to, (Guard){condition, false}, targets[0], copies[0]);
    }

    uint32_t guarded = (targets[0] == block + 1) | ((targets[1] <= block) & (targets[0] > block));
    Guard guard = {condition, guarded};
    to = write_edge_copies(writer, to, targets[guarded] <= block ? guard : UNGUARDED, UNGUARDED,
                           targets[guarded], copies[guarded]);
    to = WRITE_LITERAL(write_guard(writer, to, guard), "bra ");
    to = WRITE_LITERAL(write_label(to, targets[guarded]), ";\n");
    return write_last_edge(writer, to, UNGUARDED, targets[!guarded], copies[!guarded]);
}

static char *write_jump_table(Writer *writer, char *to, Operand index)
{
    BlockId block = writer->block;
    to = WRITE_LITERAL(write_label(make_room(writer, to), block), "_targets: .branchtargets");
    EACH(edge, block_at(writer->body, block)->edge_count) {
        to = write_string(make_room(writer, to), edge ? STRING(",\n\t\t") : STRING("\n\t\t"));
        to = write_label(to, outgoing_edge(writer->body, block, edge)->target);
    }
    to = write_operand(writer, WRITE_LITERAL(to, ";\n\tbrx.idx "), index);
    return WRITE_LITERAL(write_label(WRITE_LITERAL(to, ", "), block), "_targets;\n");
}

static char *write_phi_copies(Writer *writer, char *to, const Block *block)
{
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++) {
        Value inlet = writer->selection->inlets[phi];
        if (inlet == NO_VALUE)
            continue;
        const OperandText *own = register_of(writer, phi);
        inlet_of(writer, phi);
        to = write_copy(writer, to, UNGUARDED, type_of(writer->body, phi), own, inlet);
    }
    return to;
}

static char *write_without_rule(Writer *writer, char *to, const Instruction *instruction,
                                const Operand *operands)
{
    to = make_room(writer, to);
    switch (instruction->opcode) {
    case OP_TARGET: return write_intrinsic(writer, to, operands, instruction->c);
    case OP_CALL_START: return write_call_start(writer, to);
    case OP_CALL: return write_call(writer, to);
    case OP_CALL_END: return WRITE_LITERAL(to, "\t}\n");
    case OP_ASM: return write_assembly(writer, to, operands);
    case OP_BRANCH: return write_branch(writer, to, operands + 1);
    case OP_SWITCH: return write_jump_table(writer, to, operands[1]);
    case OP_RETURN: return WRITE_LITERAL(to, "\tret;\n");
    case OP_JUMP:
        return write_last_edge(writer, to, UNGUARDED,
                               outgoing_edge(writer->body, writer->block, 0)->target, operands + 1);
    /* Without this ptxas would see a path into the next block, and let threads diverge there. */
    default: return WRITE_LITERAL(to, "\texit;\n");
    }
}

static uint32_t offset_of(const Writer *writer, const char *place)
{
    return (uint32_t)(place - writer->text.bytes.items);
}

/* Of the current statement, whose text has been written from `start` on. */
COLD static void note_explanation(Writer *writer, const Instruction *instruction, uint32_t start,
                                  const char *end)
{
    Explanation explanation = {start, offset_of(writer, end),
                               .position =
                                   function_position(writer->function, instruction->location)};
    if (writer->statement->rule)
        explanation.rule = SPEC_TABLE(writer->spec, Rule, rules)[writer->statement->rule].place;
    else if (instruction->opcode == OP_TARGET)
        explanation.rule = spec_intrinsic(writer->spec, instruction->c)->place;
    if (explanation.end > start)
        PUSH(writer->lasting, writer->emitted.explanations, explanation);
}

static char *write_block(Writer *writer, char *to, EmitOptions options)
{
    const Body *body = writer->body;
    const Block *block = block_at(body, writer->block);
    if (writer->step)
        to = write_steps(writer, to, STEP_BLOCK);
    to = make_room(writer, to);
    if (needs_label(body, writer->block))
        to = WRITE_LITERAL(write_label(to, writer->block), ":\n");
    if ((block->is_loop_header | block->is_irreducible) &&
        (block->unroll == UNROLL_NEVER || options.keeps_loops_rolled))
        to = WRITE_LITERAL(to, "\t.pragma \"nounroll\";\n");
    to = write_phi_copies(writer, to, block);

    for (Value value = NO_VALUE; value != block->end - 1; writer->statement++) {
        const Operand *operands = operands_for(writer, writer->statement);
        value = operands[0];
        const Instruction *instruction = &body->instructions.items[value];
        if (writer->step)
            to = write_steps(writer, to, STEP_STATEMENT);
        if (starts_line(writer, instruction->location))
            to = write_line(writer, to, instruction->location);
        uint32_t start = offset_of(writer, to);
        if (writer->statement->moves_constants)
            to = move_constants(writer, to, operands + 1, writer->statement->operand_count);
        if (writer->statement->rule)
            to = write_by_rules(writer, to, !options.explains && !writer->step);
        else
            to = write_without_rule(writer, to, instruction, operands);
        if (options.explains)
            note_explanation(writer, instruction, start, to);
    }
    return to;
}

static char *write_opening(Writer *writer, char *to)
{
    const Function *function = writer->function;
    bool declares = writer->names_frame;
    to = WRITE_LITERAL(make_room(writer, to), "{\n");
    if (writer->names_frame) {
        to =
            write_decimal(WRITE_LITERAL(to, "\t.local .align "), max_u32(function->frame_align, 1));
        to = write_frame_name(writer, WRITE_LITERAL(to, " .b8 "));
        to = write_decimal(WRITE_LITERAL(to, "["), max_u32(function->frame_size, 1));
        to = WRITE_LITERAL(to, "];\n");
    }
    EACH(index, writer->spec->classes.count) {
        if (!writer->namers[index].count)
            continue;
        const RegisterClass *class = &SPEC_TABLE(writer->spec, RegisterClass, classes)[index];
        to = write_word(writer, WRITE_LITERAL(make_room(writer, to), "\t.reg "), class->declare);
        to = write_word(writer, WRITE_LITERAL(to, " "), class->prefix);
        to = write_decimal(WRITE_LITERAL(to, "<"), writer->namers[index].count + 1);
        to = WRITE_LITERAL(to, ">;\n");
        declares = true;
    }
    return declares ? WRITE_LITERAL(to, "\n") : to;
}

EmittedFunction emit_function(const Function *function, const Selection *selection, Target *target,
                              EmitOptions options, Text *buffer)
{
    const Body *body = &function->body;
    Arena *scratch = function->scratch;
    Writer writer = {
        .function = function,
        .body = body,
        .selection = selection,
        .target = target,
        .spec = target->spec,
        .strings = SPEC_TABLE(target->spec, char, strings),
        .lasting = buffer->arena,
        .emitted.takes_parameter_address = selection->takes_parameter_address,
        .emitted.table_uses = function->table_uses,
        .text = *buffer,
        .modes = target_modes(target, function->flushes_f32),
        .statement = selection->statements,
        .operand_texts = {NEW(scratch, OperandText, selection->value_count),
                          NEW(scratch, OperandText, body->constants->values.count)},
        .namers = NEW(scratch, RegisterNamer, target->spec->classes.count),
    };
    uint32_t guess = selection->statement_count * STATEMENT_BYTES + 2 * WRITING_ROOM;
    char *to =
        resume_writing(&writer, guess < buffer->bytes.capacity ? 0 : max_u32(guess, LEAST_BUFFER));
    if (function->opening)
        to = start_debug_body(&writer, to);
    for (; writer.block < body->blocks.count; writer.block++)
        to = write_block(&writer, to, options);
    if (function->opening)
        to = end_debug_body(&writer, to);
    to = WRITE_LITERAL(to, "}\n");
    uint32_t length = offset_of(&writer, to);
    text_commit(&writer.text, write_opening(&writer, to));

    *buffer = writer.text;
    String whole = text_take(buffer);
    writer.emitted.text = string_slice(whole, 0, length);
    writer.emitted.opening = string_slice(whole, length, whole.length);
    write_defining_head(buffer, function->module, target, function->symbol,
                        function->symbol->label);
    writer.emitted.head = text_take(buffer);
    note_weak_uses(function, buffer->arena, &writer.emitted);
    return writer.emitted;
}
