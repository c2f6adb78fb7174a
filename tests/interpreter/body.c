/* Decodes a function's body: its scopes, declarations, labels and statements. */
#include "decoder.h"
#include "machine.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Label {
    size_t instruction;
    ARRAY(Text) targets; /* if it names a .branchtargets list */
} Label;

Slot add_slot(Decoder *decoder, uint64_t first_value)
{
    APPEND(&decoder->module->pool, decoder->function->first_registers, first_value);
    return (Slot)decoder->function->first_registers.count - 1;
}

static void add_register(Decoder *decoder, Scope *scope, Symbol *symbol)
{
    uint64_t seed = junk(decoder->module->memory.seed) + decoder->function->first_registers.count;
    symbol->slot = add_slot(decoder, junk(seed) & low_bits(symbol->type->bits));
    if (symbol->type->bits > 64)
        add_slot(decoder, junk(seed + 1));
    table_set(&decoder->scratch, &scope->symbols, symbol->name, symbol);
}

/* A register of a range such as %r<100> gets its slot when it is first named. */
static Symbol *find_in_range(Decoder *decoder, Scope *scope, Text name)
{
    Text prefix = name;
    while (prefix.length && isdigit((unsigned char)prefix.start[prefix.length - 1]))
        prefix.length--;
    const Symbol *range = table_find(&scope->register_ranges, prefix);
    if (!range || prefix.length == name.length ||
        strtoull(name.start + prefix.length, NULL, 10) >= range->register_count)
        return NULL;
    Symbol *symbol = pool_allocate(&decoder->scratch, sizeof *symbol);
    *symbol = *range;
    symbol->name = name;
    add_register(decoder, scope, symbol);
    return symbol;
}

Symbol *find_symbol(Decoder *decoder, Text name)
{
    for (Scope *scope = decoder->scope; scope; scope = scope->outer) {
        Symbol *symbol = table_find(&scope->symbols, name);
        if (symbol || (symbol = find_in_range(decoder, scope, name)))
            return symbol;
    }
    return table_find(&decoder->module->symbols, name);
}

static void open_scope(Decoder *decoder)
{
    Scope *scope = pool_allocate(&decoder->scratch, sizeof *scope);
    *scope = (Scope){.outer = decoder->scope, .outer_frame_used = decoder->frame_used};
    decoder->scope = scope;
}

static void close_scope(Decoder *decoder)
{
    decoder->frame_used = decoder->scope->outer_frame_used;
    decoder->scope = decoder->scope->outer;
}

static void emit(Decoder *decoder, Instruction instruction)
{
    APPEND(&decoder->module->pool, decoder->function->instructions, instruction);
}

static void add_to_frame(Decoder *decoder, Symbol *variable)
{
    variable->is_in_frame = true;
    variable->frame_offset = decoder->frame_used;
    decoder->frame_used += variable->size;
    if (decoder->function->frame_size < decoder->frame_used)
        decoder->function->frame_size = decoder->frame_used;
}

/* Calls share the frame's room for their .param blocks, so a declaration wipes its own. */
static void execute_declaration(Thread *thread, const Instruction *instruction)
{
    const Symbol *variable = instruction->detail;
    fill_with_junk(thread->frame->bytes + variable->frame_offset, variable->size,
                   thread->machine->memory->seed + instruction->line);
    thread->machine->steps--;
}

static void declare(Decoder *decoder, Symbol *variable)
{
    Scope *scope = decoder->scope;
    if (variable->space == REGISTER) {
        if (variable->register_count)
            table_set(&decoder->scratch, &scope->register_ranges, variable->name, variable);
        else
            add_register(decoder, scope, variable);
        return;
    }
    if (variable->space == LOCAL || variable->space == PARAMETER) {
        add_to_frame(decoder, variable);
    } else {
        place_variable(decoder->module, variable);
        initialize_variable(decoder->module, variable);
    }
    if (variable->space == PARAMETER)
        emit(decoder, (Instruction){.execute = execute_declaration,
                                    .detail = variable,
                                    .line = decoder->lexer.line});
    table_set(&decoder->scratch, &scope->symbols, variable->name, variable);
}

static void read_declaration(Decoder *decoder)
{
    Lexer *lexer = &decoder->lexer;
    Space space;
    if (!accept_space(lexer, &space))
        fail(UNSUPPORTED, lexer->line, "unknown directive %.*s", SPELL(lexer->token));
    Symbol type = read_variable_type(lexer, space);
    do
        declare(decoder, read_variable_name(decoder->module, lexer, &type));
    while (accept(lexer, ","));
    expect(lexer, ";");
}

static void read_label(Decoder *decoder)
{
    Lexer *lexer = &decoder->lexer;
    Text name = advance(lexer);
    if (table_find(&decoder->scope->labels, name))
        fail(FAULT, lexer->line, "the label %.*s is defined twice", SPELL(name));
    expect(lexer, ":");
    Label *label = pool_allocate(&decoder->scratch, sizeof *label);
    label->instruction = decoder->function->instructions.count;
    table_set(&decoder->scratch, &decoder->scope->labels, name, label);
    if (accept(lexer, ".branchtargets")) {
        do
            APPEND(&decoder->scratch, label->targets, expect_name(lexer));
        while (accept(lexer, ","));
        expect(lexer, ";");
    } else if (accept(lexer, ".callprototype") || accept(lexer, ".calltargets")) {
        skip_statement(lexer); /* A call checks its arguments against the callee itself. */
    }
}

void read_label_operand(Decoder *decoder)
{
    Jump jump = {decoder->function->instructions.count, expect_name(&decoder->lexer),
                 decoder->scope};
    APPEND(&decoder->scratch, decoder->jumps, jump);
}

static void execute_failure(Thread *thread, const Instruction *instruction)
{
    (void)thread;
    const Failure *failure = instruction->detail;
    fail(failure->outcome, failure->line, "%s", failure->message);
}

static void decode_in_attempt(void *decoder)
{
    decode_instruction(decoder);
}

/* An instruction that cannot be decoded fails only when a thread executes it. */
static void read_instruction(Decoder *decoder)
{
    size_t jump_count = decoder->jumps.count;
    Failure failure;
    if (!attempt(decode_in_attempt, decoder, &failure)) {
        Failure *kept = pool_allocate(&decoder->module->pool, sizeof *kept);
        *kept = failure;
        decoder->instruction.compute = NULL;
        decoder->instruction.execute = execute_failure;
        decoder->instruction.detail = kept;
        decoder->jumps.count = jump_count;
        skip_statement(&decoder->lexer);
    }
    decoder->instruction.used_bytes = decoder->used_bytes;
    decoder->used_bytes = 0;
    emit(decoder, decoder->instruction);
}

static void read_pragma(Decoder *decoder)
{
    static const char USED_BYTES[] = "\"used_bytes_mask ";
    const char *text = decoder->lexer.token.start;
    if (strncmp(text, USED_BYTES, strlen(USED_BYTES)) == 0)
        decoder->used_bytes = (uint32_t)strtoul(text + strlen(USED_BYTES), NULL, 0);
    skip_statement(&decoder->lexer);
}

static bool looking_at_label(Lexer lexer)
{
    if (lexer.kind != NAME)
        return false;
    advance(&lexer);
    return looking_at(&lexer, ":");
}

static void read_statement(Decoder *decoder)
{
    Lexer *lexer = &decoder->lexer;
    if (accept(lexer, "{"))
        open_scope(decoder);
    else if (accept(lexer, "}"))
        close_scope(decoder);
    else if (looking_at(lexer, ".loc"))
        skip_line(lexer);
    else if (accept(lexer, ".pragma"))
        read_pragma(decoder);
    else if (looking_at(lexer, ";"))
        skip_statement(lexer);
    else if (lexer->kind == DOTTED)
        read_declaration(decoder);
    else if (looking_at_label(*lexer))
        read_label(decoder);
    else
        read_instruction(decoder);
}

static const Label *find_label(const Scope *scope, Text name, uint32_t line)
{
    for (; scope; scope = scope->outer) {
        const Label *label = table_find(&scope->labels, name);
        if (label)
            return label;
    }
    fail(FAULT, line, "the label %.*s is not defined", SPELL(name));
}

static void resolve_jump(Decoder *decoder, const Jump *jump)
{
    Instruction *branch = &decoder->function->instructions.items[jump->instruction];
    const Label *label = find_label(jump->scope, jump->label, branch->line);
    branch->offset = (int64_t)(label->instruction - jump->instruction);
    if (!label->targets.count)
        return;
    JumpTable *table = pool_allocate(&decoder->module->pool, sizeof *table);
    for (size_t i = 0; i < label->targets.count; i++) {
        const Label *target = find_label(jump->scope, label->targets.items[i], branch->line);
        APPEND(&decoder->module->pool, *table, (int64_t)(target->instruction - jump->instruction));
    }
    branch->detail = table;
}

static void declare_parameters(Decoder *decoder, const Symbols *parameters)
{
    for (size_t i = 0; i < parameters->count; i++) {
        Symbol *parameter = parameters->items[i];
        if (parameter->space != PARAMETER)
            fail(UNSUPPORTED, decoder->lexer.line, "parameters in registers are not supported");
        parameter->stack_number = 0;
        if (!decoder->function->is_kernel)
            add_to_frame(decoder, parameter);
        table_set(&decoder->scratch, &decoder->scope->symbols, parameter->name, parameter);
    }
}

static void decode_body(void *context)
{
    Decoder *decoder = context;
    Function *function = decoder->function;
    while (function->first_registers.count < FIRST_FREE_SLOT)
        add_slot(decoder, 0);
    expect(&decoder->lexer, "{");
    open_scope(decoder);
    declare_parameters(decoder, &function->results);
    declare_parameters(decoder, &function->parameters);
    uint32_t last_line = 0;
    while (decoder->scope) {
        last_line = decoder->lexer.line;
        read_statement(decoder);
    }
    emit(decoder, (Instruction){.execute = execute_return, .line = last_line});
    for (size_t i = 0; i < decoder->jumps.count; i++)
        resolve_jump(decoder, &decoder->jumps.items[i]);
    function->first_frame = pool_allocate(&decoder->module->pool, function->frame_size);
    fill_with_junk(function->first_frame, function->frame_size, ~decoder->module->memory.seed);
}

void decode_function(Module *module, Function *function)
{
    if (function->is_decoded)
        return;
    Function undecoded = *function;
    Decoder decoder = {.module = module, .function = function, .lexer = function->body};
    Failure failure;
    function->is_decoded = attempt(decode_body, &decoder, &failure);
    pool_free(&decoder.scratch);
    if (!function->is_decoded) {
        *function = undecoded;
        fail(failure.outcome, failure.line, "%s", failure.message);
    }
}
