/* Which symbols the output needs. */
#include "debug/node.h"
#include "driver/compilation.h"
#include "ir/calls.h"

static bool has_own_body(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FUNCTION && symbol->is_defined &&
           symbol->linkage != LINKAGE_AVAILABLE;
}

/* Such a variable is an error only if something needs it: a host's library may bring in others. */
static bool is_thread_local(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE && (symbol->attributes & VARIABLE_THREAD_LOCAL);
}

static void add_data_references(Arena *arena, Indices *stack, const Symbol *symbol)
{
    SymbolId named = NO_SYMBOL;
    for (uint32_t index = 0;
         symbol->kind != SYMBOL_FUNCTION && (named = symbol_reference(symbol, index)); index++)
        PUSH(arena, *stack, named);
}

static void cover_new_symbols(Compilation *compilation)
{
    uint32_t missing = compilation->module.symbols.count - compilation->is_live.count;
    RESERVE(compilation->arena, compilation->is_live, missing);
    RESERVE(compilation->arena, compilation->functions, missing);
    EACH(added, missing) {
        compilation->is_live.items[compilation->is_live.count++] = false;
        compilation->functions.items[compilation->functions.count++] = (EmittedFunction){0};
    }
}

void mark_live(Compilation *compilation, SymbolId id)
{
    Indices stack = {0};
    for (; id != NO_SYMBOL; id = stack.count ? POP(stack) : NO_SYMBOL) {
        seek_in_libdevice(compilation, id);
        cover_new_symbols(compilation);
        if (compilation->is_live.items[id])
            continue;
        compilation->is_live.items[id] = true;
        check_is_supplied(compilation, id);
        const Symbol *symbol = module_symbol(&compilation->module, id);
        if (is_thread_local(symbol))
            fail(compilation->arena->failure, symbol->position,
                 "@%.*s is thread_local, and PTX has no such variables", SHOW(symbol->name));
        if (has_own_body(symbol))
            PUSH(compilation->arena, compilation->waiting, id);
        add_data_references(compilation->arena, &stack, symbol);
    }
    cover_new_symbols(compilation);
}

static bool is_exported(const Symbol *symbol)
{
    if (is_thread_local(symbol) ||
        (symbol->kind == SYMBOL_FUNCTION ? !has_own_body(symbol) : !symbol->is_defined))
        return false;
    return symbol->is_retained || symbol_is_kernel(symbol) ||
           (symbol->linkage != LINKAGE_INTERNAL && !symbol_is_link_once(symbol));
}

/* A debugger may be asked for a variable that no code uses. */
static void mark_described_live(Compilation *compilation, const DebugSource *source)
{
    EACH(index, source->units.count ? source->globals.count : 0) {
        const Symbol *symbol = module_symbol(&compilation->module, source->globals.items[index]);
        if (symbol->kind == SYMBOL_VARIABLE && symbol->is_defined && !is_thread_local(symbol))
            mark_live(compilation, source->globals.items[index]);
    }
}

void mark_constructors_live(Compilation *compilation)
{
    EACH(index, compilation->module.constructors.count)
        mark_live(compilation, compilation->module.constructors.items[index].function);
}

void mark_exports_live(Compilation *compilation)
{
    const Module *module = &compilation->module;
    cover_new_symbols(compilation);
    for (SymbolId id = 1; id < module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(module, id);
        if (is_exported(symbol) && !is_from_library(compilation, symbol))
            mark_live(compilation, id);
    }
    mark_constructors_live(compilation);
    EACH(index, compilation->options->skips_optimization ? module->debug_sources.count : 0)
        mark_described_live(compilation, module->debug_sources.items[index]);
}

bool *find_reachable(Compilation *compilation)
{
    Arena *arena = compilation->arena;
    Module *module = &compilation->module;
    ARRAY(bool) is_reachable = {0};
    Indices stack = {0};
    EACH(index, compilation->waiting.count)
        PUSH(arena, stack, compilation->waiting.items[index]);
    while (stack.count > 0) {
        SymbolId id = POP(stack);
        seek_in_libdevice(compilation, id);
        while (is_reachable.count < module->symbols.count)
            PUSH(arena, is_reachable, false);
        if (is_reachable.items[id])
            continue;
        is_reachable.items[id] = true;
        const Symbol *symbol = module_symbol(module, id);
        if (symbol->kind == SYMBOL_FUNCTION && symbol->is_defined)
            read_references(module, id);
        SymbolId named = NO_SYMBOL;
        for (uint32_t index = 0; (named = symbol_reference(symbol, index)); index++) {
            /* A call through a constant table may become a direct one, so data counts too. */
            if (symbol_is_kernel(module_symbol(module, named)))
                module_symbol(module, named)->attributes |= FUNCTION_MAY_BE_CALLED;
            PUSH(arena, stack, named);
        }
    }
    cover_new_symbols(compilation);
    return is_reachable.items;
}
