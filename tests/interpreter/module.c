/* Reads the top level of a module. A function's body waits until it is called. */
#include "module.h"

static Symbol *declare(Module *module, Symbol *symbol)
{
    Symbol *earlier = table_find(&module->symbols, symbol->name);
    if (earlier)
        return earlier;
    table_set(&module->pool, &module->symbols, symbol->name, symbol);
    APPEND(&module->pool, module->declared, symbol);
    return symbol;
}

static void read_variables(Module *module, Lexer *lexer, Space space, bool is_extern)
{
    Symbol type = read_variable_type(lexer, space);
    type.is_extern = is_extern;
    do {
        uint32_t line = lexer->line;
        Symbol *variable = read_variable_name(module, lexer, &type);
        Symbol *first = declare(module, variable);
        if (first == variable || is_extern)
            continue;
        if (!first->is_extern)
            fail(FAULT, line, "%.*s is defined twice", SPELL(variable->name));
        *first = *variable;
    } while (accept(lexer, ","));
    expect(lexer, ";");
}

static Symbols read_parameters(Module *module, Lexer *lexer, bool are_inputs)
{
    Symbols parameters = {0};
    if (!accept(lexer, "("))
        return parameters;
    while (!accept(lexer, ")")) {
        Space space;
        if (!accept_space(lexer, &space))
            fail_unexpected(lexer, "a parameter");
        Symbol type = read_variable_type(lexer, space);
        type.is_input = are_inputs;
        Symbol *parameter = read_variable_name(module, lexer, &type);
        APPEND(&module->pool, parameters, parameter);
        accept(lexer, ",");
    }
    return parameters;
}

static void read_extent(Lexer *lexer, uint64_t extent[3])
{
    extent[0] = read_integer(lexer);
    for (int axis = 1; axis < 3; axis++)
        extent[axis] = accept(lexer, ",") ? read_integer(lexer) : 1;
}

static void read_tuning_directives(Lexer *lexer, Function *function)
{
    while (lexer->kind != END && !looking_at(lexer, "{") && !looking_at(lexer, ";")) {
        if (accept(lexer, ".reqntid")) {
            read_extent(lexer, function->required_block);
        } else if (accept(lexer, ".maxntid")) {
            uint64_t extent[3];
            read_extent(lexer, extent);
            function->thread_limit = extent[0] * extent[1] * extent[2];
        } else if (looking_at(lexer, ".pragma")) {
            skip_statement(lexer);
        } else {
            advance(lexer);
        }
    }
}

static void read_function(Module *module, Lexer *lexer)
{
    Function *function = pool_allocate(&module->pool, sizeof *function);
    function->is_kernel = text_is(advance(lexer), ".entry");
    function->results = read_parameters(module, lexer, false);
    function->name = expect_name(lexer);
    function->parameters = read_parameters(module, lexer, true);
    read_tuning_directives(lexer, function);

    Symbol *symbol = pool_allocate(&module->pool, sizeof *symbol);
    *symbol = (Symbol){.name = function->name, .function = function};
    symbol = declare(module, symbol);
    if (accept(lexer, ";"))
        return;
    if (!symbol->function || symbol->function->is_defined)
        fail(FAULT, lexer->line, "%.*s is defined twice", SPELL(function->name));
    symbol->function = function;
    function->is_defined = true;
    function->body = *lexer;
    skip_braces(lexer);
}

static void read_alias(Module *module, Lexer *lexer)
{
    Function *alias = function_named(module, expect_name(lexer));
    expect(lexer, ",");
    if (!alias)
        fail(FAULT, lexer->line, "the alias is not declared");
    alias->alias_of = expect_name(lexer);
    expect(lexer, ";");
}

static void read_declaration(Module *module, Lexer *lexer)
{
    bool is_extern = false;
    while (accept(lexer, ".visible") || accept(lexer, ".weak") || accept(lexer, ".common") ||
           (accept(lexer, ".extern") && (is_extern = true)))
        continue;
    Space space;
    if (looking_at(lexer, ".entry") || looking_at(lexer, ".func"))
        read_function(module, lexer);
    else if (accept_space(lexer, &space))
        read_variables(module, lexer, space, is_extern);
    else
        fail_unexpected(lexer, "a declaration");
}

/* An alias has the address of the function that it stands for. */
static void place_functions(Module *module)
{
    Memory *memory = &module->memory;
    for (size_t i = 0; i < module->declared.count; i++) {
        Symbol *symbol = module->declared.items[i];
        if (!symbol->function || symbol->function->alias_of.length)
            continue;
        symbol->address =
            place_region(memory, &memory->areas[CODE], symbol->name, 0, 16, NULL)->address;
        APPEND(&module->pool, module->functions, symbol);
    }
    for (size_t i = 0; i < module->declared.count; i++) {
        Symbol *symbol = module->declared.items[i];
        if (!symbol->function || !symbol->function->alias_of.length)
            continue;
        const Symbol *target = table_find(&module->symbols, symbol->function->alias_of);
        if (!target || !target->function || !target->function->is_defined)
            fail(FAULT, 0, "%.*s is an alias of no defined function", SPELL(symbol->name));
        symbol->function = target->function;
        symbol->address = target->address;
    }
}

void read_module(Module *module, const char *source, uint64_t seed)
{
    module->source = source;
    unsigned address_bits = 32;
    for (Lexer lexer = lexer_start(source); lexer.kind != END;) {
        if (looking_at(&lexer, ".version") || looking_at(&lexer, ".target") ||
            looking_at(&lexer, ".file")) {
            skip_line(&lexer);
        } else if (accept(&lexer, ".address_size")) {
            address_bits = read_integer(&lexer) == 64 ? 64 : 32;
        } else if (accept(&lexer, ".section")) {
            advance(&lexer);
            skip_braces(&lexer);
        } else if (accept(&lexer, ".pragma")) {
            skip_statement(&lexer);
        } else if (accept(&lexer, ".alias")) {
            read_alias(module, &lexer);
        } else {
            read_declaration(module, &lexer);
        }
    }
    Memory *memory = &module->memory;
    memory_start(memory, address_bits, seed);
    place_region(memory, &memory->areas[DYNAMIC_SHARED], text_of("dynamic shared memory"), 0, 1024,
                 NULL);
    place_functions(module);
    for (size_t i = 0; i < module->declared.count; i++)
        if (!module->declared.items[i]->function)
            place_variable(module, module->declared.items[i]);
    for (size_t i = 0; i < module->declared.count; i++)
        if (!module->declared.items[i]->function)
            initialize_variable(module, module->declared.items[i]);
}

void free_module(Module *module)
{
    memory_free(&module->memory);
    pool_free(&module->pool);
}

Function *function_named(const Module *module, Text name)
{
    const Symbol *symbol = table_find(&module->symbols, name);
    return symbol ? symbol->function : NULL;
}

Function *function_at(Module *module, uint64_t address)
{
    Area *code = &module->memory.areas[CODE];
    const Region *region = region_before(code, address);
    if (!region || region->address != address)
        return NULL;
    return module->functions.items[region - code->regions.items]->function;
}
