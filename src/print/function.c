/* Prints a function's blocks, phis and terminators. */
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "print/printer.h"

typedef struct {
    Printer printer;
    const uint32_t *uses;
    bool *has_own_block; /* by edge: a phi could not tell it from another out of the same block */
    Text *blocks;        /* the code of each, but for its phis */
} FunctionPrinter;

static void find_parallel_edges(FunctionPrinter *state)
{
    const Body *body = state->printer.body;
    uint32_t *last_source = NEW(state->printer.arena, uint32_t, body->blocks.count);
    EACH_BLOCK(block, body) {
        EACH(index, block_at(body, block)->edge_count) {
            const Edge *edge = outgoing_edge(body, block, index);
            state->has_own_block[edge - body->edges.items] =
                last_source[edge->target] == block + 1 &&
                block_at(body, edge->target)->phi_count > 0;
            last_source[edge->target] = block + 1;
        }
    }
}

/* The edge's own block if it has one, else `block`. */
static const char *spell_label(FunctionPrinter *state, const Edge *edge, BlockId block)
{
    uint32_t index = (uint32_t)(edge - state->printer.body->edges.items);
    return state->has_own_block[index]
               ? JOIN(&state->printer, "e", spell_number(&state->printer, index))
               : JOIN(&state->printer, "b", spell_number(&state->printer, block));
}

static const char *spell_target(FunctionPrinter *state, BlockId block, uint32_t index)
{
    const Edge *edge = outgoing_edge(state->printer.body, block, index);
    return JOIN(&state->printer, "label %", spell_label(state, edge, edge->target));
}

static void print_switch(FunctionPrinter *state, BlockId block, Printed operand)
{
    Printer *printer = &state->printer;
    APPEND(printer->code, "  switch ", spell_typed(printer, operand), ", ",
           spell_target(state, block, 0), " [");
    for (uint32_t index = 1; index < block_at(printer->body, block)->edge_count; index++) {
        Value match = outgoing_edge(printer->body, block, index)->match;
        Printed number =
            match ? printed(printer, match) : printed_integer(printer, operand.type, index);
        APPEND(printer->code, "\n    ", spell_typed(printer, number), ", ",
               spell_target(state, block, index));
    }
    TEXT_ADD(printer->code, "\n  ]");
}

static void print_return(Printer *printer, Value result)
{
    Type type = printer->function->symbol->function.signature.result.type;
    if (type == TYPE_VOID) {
        TEXT_ADD(printer->code, "  ret void");
        return;
    }
    Printed value = result ? print_conversion(printer, printed(printer, result), type, false)
                           : (Printed){type, "undef"};
    APPEND(printer->code, "  ret ", spell_typed(printer, value));
}

/* A loop's hint stands on each branch back to its header. */
static void print_unroll_hint(Printer *printer, BlockId block)
{
    uint32_t hint = UNROLL_UNSPECIFIED;
    EACH(index, block_at(printer->body, block)->edge_count) {
        BlockId target = outgoing_edge(printer->body, block, index)->target;
        if (dominates(printer->body, target, block) && hint == UNROLL_UNSPECIFIED)
            hint = block_at(printer->body, target)->unroll;
    }
    if (hint_is_count(hint))
        APPEND(printer->code, ", !llvm.loop !{!{!\"llvm.loop.unroll.count\", i32 ",
               spell_number(printer, hint), "}}");
    else if (hint != UNROLL_UNSPECIFIED)
        APPEND(printer->code, ", !llvm.loop !{!{!\"llvm.loop.",
               hint == UNROLL_NEVER   ? "unroll.disable"
               : hint == UNROLL_FULLY ? "unroll.full"
                                      : "disable_nonforced",
               "\"}}");
}

static void print_terminator(FunctionPrinter *state, BlockId block)
{
    Printer *printer = &state->printer;
    const Instruction *terminator = block_terminator(printer->body, block);
    switch (terminator->opcode) {
    case OP_JUMP: APPEND(printer->code, "  br ", spell_target(state, block, 0)); break;
    case OP_BRANCH:
        APPEND(printer->code, "  br ", spell_operand(printer, terminator->a), ", ",
               spell_target(state, block, 0), ", ", spell_target(state, block, 1));
        break;
    case OP_SWITCH: print_switch(state, block, printed(printer, terminator->a)); break;
    case OP_RETURN: print_return(printer, terminator->a); break;
    default: TEXT_ADD(printer->code, "  unreachable"); break;
    }
    print_unroll_hint(printer, block);
    TEXT_ADD(printer->code, "\n");
    EACH(index, block_at(printer->body, block)->edge_count) {
        const Edge *edge = outgoing_edge(printer->body, block, index);
        if (state->has_own_block[edge - printer->body->edges.items])
            APPEND(printer->code, spell_label(state, edge, block), ":\n  br label %b",
                   spell_number(printer, edge->target), "\n");
    }
}

static Printed print_argument(Printer *printer, const Instruction *argument)
{
    Type declared = printer->function->symbol->function.signature.parameters[argument->a].type;
    Printed value = {declared, JOIN(printer, "%a", spell_number(printer, argument->a))};
    if (type_is_pointer(declared) && type_is_pointer(argument->type))
        return print_cast(printer, "addrspacecast", value, argument->type);
    return print_conversion(printer, value, argument->type, false);
}

static void print_block(FunctionPrinter *state, BlockId block)
{
    Printer *printer = &state->printer;
    printer->code = &state->blocks[block];
    printer->code->arena = printer->arena;
    EACH_INSTRUCTION(value, printer->body, block) {
        const Instruction *instruction = at(printer->body, value);
        if (state->uses[value] == 0)
            continue;
        if (instruction->opcode == OP_PHI)
            printer->values[value] = new_temporary(printer, instruction->type);
        else if (instruction->opcode == OP_ARGUMENT)
            printer->values[value] = print_argument(printer, instruction);
        else if (opcode_is(instruction->opcode, ENDS_BLOCK))
            print_terminator(state, block);
        else
            printer->values[value] = print_instruction(printer, value);
    }
}

/* Runs after all blocks are printed, since only then do all of a phi's arguments have names. */
static void print_phis(FunctionPrinter *state, BlockId block, Text *text)
{
    Printer *printer = &state->printer;
    const Block *header = block_at(printer->body, block);
    EACH(index, header->phi_count) {
        Printed phi = printer->values[header->first + index];
        if (state->uses[header->first + index] == 0)
            continue;
        APPEND(text, "  ", phi.text, " = phi ", spell_type(printer, phi.type));
        EACH(entry, header->predecessor_count) {
            const Edge *edge = incoming_edge(printer->body, block, entry);
            Printed argument = printed(printer, edge_arguments(printer->body, edge).items[index]);
            APPEND(text, entry ? "," : "", " [ ", argument.text, ", %",
                   spell_label(state, edge, edge->source), " ]");
        }
        TEXT_ADD(text, "\n");
    }
}

void print_function(Text *definition, Text *declarations, const Function *function,
                    const PrintNames *names)
{
    Arena *arena = function->scratch;
    const Body *body = &function->body;
    Text prologue = {.arena = arena}, code = {.arena = arena};
    FunctionPrinter state = {
        .printer =
            {
                .arena = arena,
                .module = function->module,
                .function = function,
                .body = body,
                .names = names,
                .prologue = &prologue,
                .declarations = declarations,
                .constants = NEW(arena, const char *, body->constants->values.count),
                .values = NEW(arena, Printed, body->instructions.count),
                .carries = NEW(arena, Printed, body->instructions.count),
            },
        .uses = count_uses(&function->body, function->scratch),
        .has_own_block = NEW(arena, bool, body->edges.count),
        .blocks = NEW(arena, Text, body->blocks.count),
    };
    find_parallel_edges(&state);
    EACH_BLOCK(block, body)
        print_block(&state, block);
    EACH_BLOCK(block, body) {
        if (block != ENTRY_BLOCK)
            APPEND(&code, "b", spell_number(&state.printer, block), ":\n");
        print_phis(&state, block, &code);
        text_add(&code, text_string(&state.blocks[block]));
    }
    print_function_header(&state.printer, definition, function->symbol, true);
    if (function->must_flush_operands)
        APPEND(definition, " \"denormal-fp-math-f32\"=\"ieee,",
               function->symbol->attributes & FUNCTION_FLUSHES_TO_POSITIVE ? "positive-zero"
                                                                           : "preserve-sign",
               "\"");
    TEXT_ADD(definition, " {\nb0:\n");
    text_add(definition, text_string(&prologue));
    text_add(definition, text_string(&code));
    TEXT_ADD(definition, "}\n");
}
