/* Declarations of variables and parameters, their addresses and their initialisers. */
#include "module.h"

#include <string.h>

enum { SIZE_LIMIT = 1 << 29 };

bool accept_space(Lexer *lexer, Space *space)
{
    for (*space = GLOBAL; *space <= REGISTER; ++*space)
        if (accept(lexer, space_name(*space)))
            return true;
    return false;
}

static uint64_t read_alignment(Lexer *lexer)
{
    uint64_t alignment = read_integer(lexer);
    if (!alignment || alignment & (alignment - 1) || alignment > SIZE_LIMIT)
        fail(FAULT, lexer->line, "the alignment is not a power of two");
    return alignment;
}

/* type: { .align N | .v2 | .v4 | .attribute(...) | TYPE | .ptr [SPACE] [.align N] } */
Symbol read_variable_type(Lexer *lexer, Space space)
{
    Symbol variable = {.space = space};
    uint64_t lanes = 1;
    while (lexer->kind == DOTTED) {
        Text word = advance(lexer);
        if (text_is(word, ".align")) {
            variable.alignment = read_alignment(lexer);
        } else if (text_is(word, ".v2") || text_is(word, ".v4")) {
            lanes = (uint64_t)(word.start[2] - '0');
        } else if (text_is(word, ".attribute")) {
            while (lexer->kind != END && !text_is(advance(lexer), ")"))
                continue;
        } else if (text_is(word, ".ptr")) {
            Space pointee;
            accept_space(lexer, &pointee);
            if (accept(lexer, ".align"))
                read_alignment(lexer);
        } else if (text_is(word, ".texref") || text_is(word, ".surfref") ||
                   text_is(word, ".samplerref")) {
            variable.type = &type_u64;
            variable.is_opaque = true;
        } else if (!(variable.type = type_named(word))) {
            fail(UNSUPPORTED, lexer->line, "unknown type %.*s", SPELL(word));
        }
    }
    if (!variable.type)
        fail_unexpected(lexer, "a type");
    if (space == REGISTER && lanes > 1)
        fail(UNSUPPORTED, lexer->line, "vector registers are not supported");
    variable.size = lanes * ((variable.type->bits + 7) / 8);
    if (!variable.alignment)
        variable.alignment = variable.size;
    return variable;
}

/* Passes over an initialiser, and counts its values. */
static uint64_t skip_initializer(Lexer *lexer)
{
    uint64_t values = 1;
    for (int depth = 0; lexer->kind != END && !looking_at(lexer, ";"); advance(lexer)) {
        if (!depth && looking_at(lexer, ","))
            break;
        values += looking_at(lexer, ",");
        depth += looking_at(lexer, "{") - looking_at(lexer, "}");
    }
    return values;
}

/* name: NAME [ <N> ] { [N] | [] } [ = initialiser ] */
Symbol *read_variable_name(Module *module, Lexer *lexer, const Symbol *declared)
{
    Symbol *variable = pool_allocate(&module->pool, sizeof *variable);
    *variable = *declared;
    variable->name = expect_name(lexer);
    if (accept(lexer, "<")) {
        variable->register_count = read_integer(lexer);
        expect(lexer, ">");
    }
    bool is_unsized = false;
    while (accept(lexer, "[")) {
        is_unsized = looking_at(lexer, "]");
        uint64_t length = is_unsized ? 0 : read_integer(lexer);
        expect(lexer, "]");
        variable->size *= length;
        if (length > SIZE_LIMIT || variable->size > SIZE_LIMIT)
            fail(UNSUPPORTED, lexer->line, "%.*s is too large", SPELL(variable->name));
    }
    if (accept(lexer, "=")) {
        variable->has_initializer = !variable->is_opaque;
        variable->initializer = *lexer;
        uint64_t values = skip_initializer(lexer);
        if (is_unsized)
            variable->size = values * variable->type->bits / 8;
    }
    return variable;
}

static Area *area_of(Module *module, const Symbol *variable)
{
    switch (variable->space) {
    case GLOBAL: return &module->memory.areas[GLOBAL_VARIABLES];
    case CONSTANT: return &module->memory.areas[CONSTANTS];
    case SHARED: return &module->memory.areas[variable->is_extern ? DYNAMIC_SHARED : STATIC_SHARED];
    default: fail(FAULT, 0, "%.*s cannot be outside a function", SPELL(variable->name));
    }
}

/* A variable that is never defined has an address, but no bytes to reach. */
void place_variable(Module *module, Symbol *variable)
{
    Area *area = area_of(module, variable);
    if (variable->space == SHARED && variable->is_extern) {
        variable->address = area->regions.items[0].address;
        return;
    }
    uint64_t size = variable->is_extern ? 0 : variable->size;
    variable->address =
        place_region(&module->memory, area, variable->name, size, variable->alignment, NULL)
            ->address;
}

/* Global and constant variables start as zero where no value is given; shared ones as junk. */
void initialize_variable(Module *module, const Symbol *variable)
{
    if (variable->space == SHARED || variable->is_extern)
        return;
    uint8_t *bytes = pool_allocate(&module->pool, variable->size);
    region_before(area_of(module, variable), variable->address)->initial = bytes;
    if (!variable->has_initializer)
        return;
    Lexer lexer = variable->initializer;
    size_t step = variable->type->bits / 8, offset = 0;
    unsigned depth = 0;
    do {
        while (accept(&lexer, "{"))
            depth++;
        if (!looking_at(&lexer, "}")) {
            if (offset + step > variable->size)
                fail(FAULT, lexer.line, "too many values for %.*s", SPELL(variable->name));
            uint64_t value = read_constant(module, &lexer, variable->type);
            memcpy(bytes + offset, &value, smaller(step, sizeof value));
            offset += step;
        }
        while (depth && accept(&lexer, "}"))
            depth--;
    } while (depth && accept(&lexer, ","));
    if (depth)
        fail_unexpected(&lexer, "}");
}
