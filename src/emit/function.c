/* The body of a function: its declarations, blocks and branches. */
#include "emit/writer.h"

/* A guess at the text of an instruction, which saves growing the buffer. */
enum { USUAL_STATEMENT_BYTES = 32 };

#define BLOCK_LABEL LABEL_PREFIX "BB"

/* A label or a branch is no longer. */
enum { LONGEST_BRANCH = 64 };

static void write_label(Writer *writer, BlockId block)
{
    TEXT_ADD(&writer->text, BLOCK_LABEL);
    text_add_unsigned(&writer->text, block);
}

static bool needs_label(const Body *body, BlockId block)
{
    uint32_t count = block_at(body, block)->entry_count;
    if (count != 1)
        return count != 0;
    BlockId source = block_entry(body, block, 0)->source;
    return source + 1 != block || block_terminator(body, source)->opcode == OP_SWITCH;
}

static void write_edge_copies(Writer *writer, const Spelling *guard, BlockId target,
                              const Operand *copies)
{
    const Block *block = block_at(writer->body, target);
    EACH(index, block->phi_count) {
        Value phi = block->first + index;
        if (copies[index] != NO_VALUE)
            write_copy(writer, guard, type_of(writer->body, phi), inlet_of(writer, phi),
                       copies[index]);
    }
}

static void write_jump(Writer *writer, BlockId target)
{
    if (target == writer->block + 1)
        return;
    char *at = WRITE_LITERAL(text_reserve(&writer->text, LONGEST_BRANCH), "\tbra.uni " BLOCK_LABEL);
    text_commit(&writer->text, WRITE_LITERAL(write_decimal(at, target), ";\n"));
}

static void write_guarded_jump(Writer *writer, const Spelling *guard, bool is_negated,
                               BlockId target)
{
    char *at = WRITE_LITERAL(text_reserve(&writer->text, LONGEST_BRANCH), "\t@!") - !is_negated;
    at = WRITE_LITERAL(copy_spelling(at, guard), " bra " BLOCK_LABEL);
    text_commit(&writer->text, WRITE_LITERAL(write_decimal(at, target), ";\n"));
}

static const Spelling *condition_of(Writer *writer, Operand condition)
{
    if (operand_is_register(condition))
        return register_of(writer, condition);
    return &holder_of(writer, condition)->spelling;
}

/* One edge is taken by a guarded branch. The copies of the other follow that, and so run only on
 * their own edge. */
static void write_branch(Writer *writer, const Operand *operands)
{
    BlockId block = writer->block;
    BlockId targets[] = {block_edge(writer->body, block, 0)->target,
                         block_edge(writer->body, block, 1)->target};
    const Operand *copies[] = {operands + 1,
                               operands + 1 + block_at(writer->body, targets[0])->phi_count};
    const Spelling *condition = condition_of(writer, operands[0]);
    if (targets[0] == targets[1]) {
        write_edge_copies(writer, NULL, targets[1], copies[1]);
        write_edge_copies(writer, condition, targets[0], copies[0]);
        write_jump(writer, targets[0]);
        return;
    }

    uint32_t guarded = targets[0] == block + 1 || (targets[1] <= block && targets[0] > block);
    write_edge_copies(writer, NULL, targets[guarded], copies[guarded]);
    write_guarded_jump(writer, condition, guarded, targets[guarded]);
    write_edge_copies(writer, NULL, targets[!guarded], copies[!guarded]);
    write_jump(writer, targets[!guarded]);
}

static void write_jump_table(Writer *writer, Operand index)
{
    Text *text = &writer->text;
    write_label(writer, writer->block);
    TEXT_ADD(text, "_targets: .branchtargets");
    EACH(edge, block_at(writer->body, writer->block)->edge_count) {
        text_add(text, edge ? STRING(",\n\t\t") : STRING("\n\t\t"));
        write_label(writer, block_edge(writer->body, writer->block, edge)->target);
    }
    TEXT_ADD(text, ";\n\tbrx.idx ");
    write_operand(writer, index);
    TEXT_ADD(text, ", ");
    write_label(writer, writer->block);
    TEXT_ADD(text, "_targets;\n");
}

static void write_shadow_copy(Writer *writer, Value phi)
{
    const Spelling *own = register_of(writer, phi);
    inlet_of(writer, phi);
    write_copy(writer, NULL, type_of(writer->body, phi), own, writer->selection->homes[phi]);
}

OUT_OF_LINE static void write_without_rule(Writer *writer, const Instruction *instruction,
                                           const Operand *operands)
{
    if (writer->statement->moves_constants)
        move_constants(writer, operands + 1, operands_of(writer->body, instruction).count);
    switch (instruction->opcode) {
    case OP_TARGET: write_intrinsic(writer, operands, instruction->c); break;
    case OP_PHI: write_shadow_copy(writer, operands[0]); break;
    case OP_CALL_START: write_call_start(writer); break;
    case OP_CALL: write_call(writer); break;
    case OP_CALL_END: TEXT_ADD(&writer->text, "\t}\n"); break;
    case OP_ASM: write_assembly(writer, operands); break;
    case OP_BRANCH: write_branch(writer, operands + 1); break;
    case OP_SWITCH: write_jump_table(writer, operands[1]); break;
    case OP_RETURN: TEXT_ADD(&writer->text, "\tret;\n"); break;
    case OP_JUMP: {
        BlockId target = block_edge(writer->body, writer->block, 0)->target;
        write_edge_copies(writer, NULL, target, operands + 1);
        write_jump(writer, target);
        break;
    }
    /* Without this ptxas would see a path into the next block, and let threads diverge there. */
    default: TEXT_ADD(&writer->text, "\texit;\n");
    }
}

static void write_by_rule(Writer *writer, const Instruction *instruction, const Operand *operands)
{
    const Rule *rule = &SPEC_TABLE(writer->spec, Rule, rules)[writer->statement->rule];
    if (writer->statement->moves_constants)
        move_constants(writer, operands + 1, rule->capture_count);
    if (instruction->opcode == OP_MOVE && opcode_of(writer->body, instruction->a) == OP_SLOT)
        writer->emitted.takes_parameter_address |=
            at(writer->body, instruction->a)->detail == SLOT_PARAMETER;
    write_template(writer, operands, rule->pieces);
}

/* Of the statement at hand, whose text has been written from `start` on. */
COLD static void note_explanation(Writer *writer, const Instruction *instruction, uint32_t start)
{
    Explanation explanation = {start, writer->text.bytes.count,
                               .position =
                                   function_position(writer->function, instruction->location)};
    if (writer->statement->rule)
        explanation.rule = SPEC_TABLE(writer->spec, Rule, rules)[writer->statement->rule].place;
    else if (instruction->opcode == OP_TARGET)
        explanation.rule = spec_intrinsic(writer->spec, instruction->c)->place;
    if (explanation.end > start)
        PUSH(writer->lasting, writer->emitted.explanations, explanation);
}

static void write_block(Writer *writer, EmitOptions options)
{
    const Body *body = writer->body;
    if (needs_label(body, writer->block)) {
        char *at = WRITE_LITERAL(text_reserve(&writer->text, LONGEST_BRANCH), BLOCK_LABEL);
        text_commit(&writer->text, WRITE_LITERAL(write_decimal(at, writer->block), ":\n"));
    }
    const Block *block = block_at(body, writer->block);
    if (block->unroll == UNROLL_NEVER && block->is_loop_header)
        TEXT_ADD(&writer->text, "\t.pragma \"nounroll\";\n");

    for (Value value = NO_VALUE; value != block->end - 1; writer->statement++) {
        const Operand *operands = operands_for(writer, writer->statement);
        value = operands[0];
        const Instruction *instruction = &body->instructions.items[value];
        if (instruction->location & ORIGIN_BIT)
            write_line(writer, instruction->location);
        uint32_t start = writer->text.bytes.count;
        if (writer->statement->rule)
            write_by_rule(writer, instruction, operands);
        else
            write_without_rule(writer, instruction, operands);
        if (options.explains)
            note_explanation(writer, instruction, start);
    }
}

static void write_declarations(Text *text, const Writer *writer)
{
    const Function *function = writer->function;
    if (writer->names_frame) {
        TEXT_ADD(text, "\t.local .align ");
        text_add_unsigned(text, max_u32(function->frame_align, 1));
        TEXT_ADD(text, " .b8 " FRAME_NAME "[");
        text_add_unsigned(text, max_u32(function->frame_size, 1));
        TEXT_ADD(text, "];\n");
    }
    EACH(index, writer->spec->classes.count) {
        if (!writer->banks[index].count)
            continue;
        const RegisterClass *class = &SPEC_TABLE(writer->spec, RegisterClass, classes)[index];
        TEXT_ADD(text, "\t.reg ");
        text_add(text, spec_string(writer->spec, class->declare));
        text_add_char(text, ' ');
        text_add(text, spec_string(writer->spec, class->prefix));
        text_add_char(text, '<');
        text_add_unsigned(text, writer->banks[index].count + 1);
        TEXT_ADD(text, ">;\n");
    }
}

/* Puts the declarations, which are known last, in front, and moves all to the lasting arena. */
static EmittedFunction finish(Writer *writer)
{
    Text head = {.arena = writer->function->scratch};
    TEXT_ADD(&head, "{\n");
    write_declarations(&head, writer);
    if (head.bytes.count > 2)
        text_add_char(&head, '\n');
    TEXT_ADD(&writer->text, "}\n");

    EmittedFunction emitted = writer->emitted;
    uint32_t shift = head.bytes.count, length = shift + writer->text.bytes.count;
    char *text = NEW_UNSET(writer->lasting, char, length);
    memcpy(text, head.bytes.items, shift);
    memcpy(text + shift, writer->text.bytes.items, writer->text.bytes.count);
    emitted.text = (String){text, length};
    EACH(index, emitted.explanations.count) {
        emitted.explanations.items[index].start += shift;
        emitted.explanations.items[index].end += shift;
    }
    return emitted;
}

EmittedFunction emit_function(const Function *function, const Selection *selection, Target *target,
                              EmitOptions options, Arena *arena)
{
    const Body *body = &function->body;
    Arena *scratch = function->scratch;
    Writer writer = {
        .function = function,
        .body = body,
        .selection = selection,
        .target = target,
        .spec = target->spec,
        .lasting = arena,
        .text = {.arena = scratch},
        .modes = target_modes(target, function->flushes_f32),
        .statement = selection->statements,
        .spellings = {NEW(scratch, Spelling, selection->value_count),
                      NEW(scratch, Spelling, body->constants->values.count)},
        .banks = NEW(scratch, Bank, target->spec->classes.count),
        .holders = NEW(scratch, Holder, body->constants->values.count),
    };
    text_reserve(&writer.text, (size_t)body->instructions.count * USUAL_STATEMENT_BYTES);
    for (; writer.block < body->blocks.count; writer.block++)
        write_block(&writer, options);
    return finish(&writer);
}
