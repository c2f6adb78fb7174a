#include "ir/function.h"

#include <stdarg.h>
#include <stdio.h>

void function_start(Function *function, const Module *module, const Symbol *symbol, Arena *arena,
                    Arena *scratch)
{
    *function = (Function){
        .module = module,
        .types = module->types,
        .symbol = symbol,
        .failure = arena->failure,
        .arena = arena,
        .scratch = scratch,
        .body.constants = NEW(arena, Constants, 1),
        .spare = NEW(arena, Body, 1),
        .flushes_f32 = symbol && (symbol->attributes & FUNCTION_FLUSH_F32),
    };
    function_clear_body(function);
}

void function_clear_body(Function *function)
{
    Body *body = &function->body;
    body->instructions.count = 0;
    body->lists.count = 0;
    body->blocks.count = 0;
    body->edges.count = 0;
    body->incoming.count = 0;
    body->bindings.count = 0;
    memset(body->opcodes, 0, sizeof body->opcodes);
    /* So that even an empty list has a non-null pointer. */
    function_reserve_lists(function, 1);
    PUSH(function->arena, body->instructions, (Instruction){.opcode = OP_NONE});
}

#define KEEP(arena, array)                                                                    \
    ((array).items = arena_copy(arena, (array).items, (array).count * sizeof *(array).items), \
     (array).capacity = (array).count)

Function *function_copy(const Function *function, Arena *arena)
{
    Function *copy = arena_copy(arena, function, sizeof *function);
    Body *body = &copy->body;
    KEEP(arena, body->instructions);
    KEEP(arena, body->lists);
    KEEP(arena, body->blocks);
    KEEP(arena, body->edges);
    KEEP(arena, body->incoming);
    if (function->opening) {
        KEEP(arena, body->bindings);
        KEEP(arena, copy->variables);
    }
    body->constants = arena_copy(arena, body->constants, sizeof *body->constants);
    body->constants->table = NULL;
    body->constants->table_size = 0;
    KEEP(arena, body->constants->values);
    KEEP(arena, body->constants->lists);
    KEEP(arena, copy->calls);
    KEEP(arena, copy->assemblies);
    KEEP(arena, copy->origins);
    KEEP(arena, copy->lines);
    KEEP(arena, copy->scopes);
    EACH(index, copy->calls.count) {
        Signature *call = &copy->calls.items[index];
        call->parameters = arena_copy(arena, call->parameters, call->count * sizeof(Parameter));
    }
    EACH(index, copy->assemblies.count) {
        Assembly *assembly = &copy->assemblies.items[index];
        assembly->text = arena_copy_string(arena, assembly->text);
        assembly->constraints = arena_copy(arena, assembly->constraints,
                                           assembly->constraint_count * sizeof(Constraint));
    }
    EACH(index, copy->lines.count) {
        SourceLine *line = &copy->lines.items[index];
        line->function = arena_copy_string(arena, line->function);
    }
    copy->spare = NULL;
    copy->arena = copy->scratch = NULL;
    copy->failure = NULL;
    return copy;
}

void function_restore(Function *function, const Function *copy)
{
    Function own = *function;
    *function = *copy;
    /* Linking may have moved the symbols since the copy was made. */
    function->symbol = own.symbol;
    function->spare = own.spare;
    function->failure = own.failure;
    function->arena = own.arena;
    function->scratch = own.scratch;
}

AliasTags function_add_scopes(Function *function, Scopes scopes)
{
    if (function->scopes.count == LIMIT_INSTRUCTIONS)
        return tags_of_type(scopes.type);
    PUSH(function->arena, function->scopes, scopes);
    return (function->scopes.count - 1) << TAGS_SHIFT | HAS_SCOPES;
}

Position function_position(const Function *function, Location location)
{
    if (location & ORIGIN_BIT)
        return function->origins.items[location & ~ORIGIN_BIT].position;
    return location == NO_POSITION && function->symbol ? function->symbol->position : location;
}

void function_fail(const Function *function, Location location, const char *format, ...)
{
    char message[sizeof function->failure->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Position position = function_position(function, location);
    const Source *source = sources_locate(function->module->sources, position).source;
    /* Bitcode has no line to point at. */
    if (source && source->is_binary && function->symbol)
        fail(function->failure, position, "in @%.*s: %s", SHOW(function->symbol->name), message);
    fail(function->failure, position, "%s", message);
}

void function_grow(Function *function, Location location)
{
    Body *body = &function->body;
    if (body->instructions.count >= LIMIT_INSTRUCTIONS)
        function_fail(function, location, "this function grows past the limit of %d instructions",
                      LIMIT_INSTRUCTIONS);
    RESERVE(function->arena, body->instructions, 1U);
    body->instructions.capacity = min_u32(body->instructions.capacity, LIMIT_INSTRUCTIONS);
}

void function_grow_lists(Function *function, uint32_t count)
{
    Indices *lists = &function->body.lists;
    if ((uint64_t)lists->count + count > LIMIT_OPERANDS)
        function_fail(function, LAST(function->body.instructions).location,
                      "this function grows past the limit of %d operands", LIMIT_OPERANDS);
    RESERVE(function->arena, *lists, count);
    lists->capacity = min_u32(lists->capacity, LIMIT_OPERANDS);
}

BlockId function_add_block(Function *function)
{
    PUSH(function->arena, function->body.blocks, (Block){.dominator = NO_BLOCK});
    return function->body.blocks.count - 1;
}
