/* What only the whole module shows: all the calls of an internal function, and all the uses of an
 * internal variable. It is gathered between rounds, in the order of the symbols, so it does not
 * depend on the number of threads. */
#include "analysis/spaces.h"
#include "driver/compilation.h"
#include "ir/calls.h"

/* Each round looks at all that wait, so only so many may hold functions back. */
enum { MOST_DELAYS = 64 };
enum { SMALLEST_DEFERRED = 500 }; /* in instructions, as read */

static bool is_large_noinline(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FUNCTION && (symbol->attributes & FUNCTION_NO_INLINE) &&
           symbol->function.size >= SMALLEST_DEFERRED;
}

void defer_callees(Compilation *compilation)
{
    const Module *module = &compilation->module;
    CallGraphNode *nodes = compilation->call_graph.nodes.items;
    EACH(id, module->symbols.count)
        nodes[id].is_deferred = nodes[id].mentions > 0;
    Indices stack = {0};
    EACH(index, compilation->waiting.count) {
        nodes[compilation->waiting.items[index]].is_deferred = false;
        PUSH(compilation->arena, stack, compilation->waiting.items[index]);
    }
    while (stack.count > 0) {
        const Symbol *symbol = module_symbol(module, POP(stack));
        SymbolId named = NO_SYMBOL;
        for (uint32_t index = 0; (named = symbol_reference(symbol, index)); index++) {
            if (!nodes[named].is_deferred || is_large_noinline(module_symbol(module, named)))
                continue;
            nodes[named].is_deferred = false;
            PUSH(compilation->arena, stack, named);
        }
    }
}

bool has_callees_to_simplify(const Compilation *compilation)
{
    const CallGraph *graph = &compilation->call_graph;
    if (graph->nodes.count < compilation->module.symbols.count)
        return compilation->waiting.count > 0;
    EACH(index, compilation->waiting.count)
        if (graph->nodes.items[compilation->waiting.items[index]].is_deferred)
            return true;
    return false;
}

/* By symbol: whether data holds its address, or the module lists it as a constructor. */
static bool *find_named_by_data(const Module *module)
{
    bool *is_named = NEW(module->arena, bool, module->symbols.count);
    EACH(id, module->symbols.count) {
        const Symbol *symbol = module_symbol(module, id);
        SymbolId named = NO_SYMBOL;
        for (uint32_t index = 0;
             symbol->kind != SYMBOL_FUNCTION && (named = symbol_reference(symbol, index)); index++)
            is_named[named] = true;
    }
    EACH(index, module->constructors.count)
        is_named[module->constructors.items[index].function] = true;
    return is_named;
}

/* Legalisation adds calls of a library's functions. A cast to the space of an argument might be
 * taken for one of a moved table; see TableUses. */
static bool may_await_callers(const Compilation *compilation, SymbolId id)
{
    const Symbol *symbol = module_symbol(&compilation->module, id);
    return symbol->kind == SYMBOL_FUNCTION && symbol->is_defined &&
           symbol->linkage == LINKAGE_INTERNAL && !symbol->is_retained &&
           !(symbol->attributes & (FUNCTION_KERNEL | FUNCTION_NO_OPTIMIZE)) &&
           !symbol->function.signature.is_variadic &&
           !compilation->call_graph.nodes.items[id].is_recursive &&
           !is_from_library(compilation, symbol) && !compilation->module.has_address_tables &&
           has_inferable_spaces(&compilation->target);
}

static bool archive_defines_routine(const Compilation *compilation)
{
    EACH(index, compilation->providers.count) {
        NameEntry entry = compilation->providers.entries[index];
        if (is_libdevice_name(&compilation->module, (String){entry.data, entry.length}))
            return true;
    }
    return false;
}

/* Legalisation may call a routine when all else has been compiled. An input may define that, or a
 * linkonce symbol that it names; what a member of an archive names is not known yet. */
static bool routine_may_reach_input(const Compilation *compilation)
{
    const Module *module = &compilation->module;
    bool has_link_once = false;
    EACH(id, module->symbols.count) {
        const Symbol *symbol = module_symbol(module, id);
        has_link_once |= symbol_is_link_once(symbol);
        if (symbol->kind == SYMBOL_FUNCTION && symbol->is_defined &&
            symbol->linkage != LINKAGE_INTERNAL && is_libdevice_name(module, symbol->name) &&
            !is_from_library(compilation, symbol))
            return true;
    }
    return module->shares_link_once || (has_link_once && archive_defines_routine(compilation));
}

Indices find_internal_symbols(Compilation *compilation)
{
    if (routine_may_reach_input(compilation))
        return (Indices){0};
    const Module *module = &compilation->module;
    CallGraphNode *nodes = compilation->call_graph.nodes.items;
    const bool *is_named_by_data = find_named_by_data(module);
    Indices users = {0};
    bool has_variables = false;
    EACH(id, module->symbols.count) {
        const Symbol *symbol = module_symbol(module, id);
        if (nodes[id].mentions == 0 || is_named_by_data[id])
            continue;
        nodes[id].awaits_callers = may_await_callers(compilation, id);
        nodes[id].awaits_uses = is_private_variable(&compilation->target, symbol) &&
                                !is_from_library(compilation, symbol);
        has_variables |= nodes[id].awaits_uses;
    }
    EACH(id, has_variables ? module->symbols.count : 0) {
        const Symbol *symbol = module_symbol(module, id);
        bool is_user = false;
        EACH(index, symbol->kind == SYMBOL_FUNCTION ? symbol->function.references.count : 0)
            is_user |= nodes[symbol->function.references.items[index]].awaits_uses;
        if (is_user)
            PUSH(compilation->arena, users, id);
    }
    return users;
}

void settle_variables(Compilation *compilation, Indices users)
{
    Module *module = &compilation->module;
    const CallGraphNode *nodes = compilation->call_graph.nodes.items;
    uint8_t *usages = NEW(compilation->arena, uint8_t, module->symbols.count);
    EACH(index, users.count) {
        const VariableUsages *found = &nodes[users.items[index]].variables;
        EACH(use, found->count)
            usages[found->items[use].variable] |= found->items[use].usage;
    }
    EACH(id, module->symbols.count) {
        if (!nodes[id].awaits_uses || (usages[id] & OBJECT_CAPTURED))
            continue;
        if (!(usages[id] & OBJECT_WRITTEN)) {
            module_symbol(module, id)->attributes |= VARIABLE_CONSTANT;
        } else if (!(usages[id] & OBJECT_READ)) {
            module_symbol(module, id)->attributes |= VARIABLE_NEVER_READ;
            module->has_unread_variables = true;
        }
    }
}

void note_calls(Compilation *compilation, SymbolId caller)
{
    const CallGraph *graph = &compilation->call_graph;
    CallSites calls =
        caller < graph->nodes.count ? graph->nodes.items[caller].calls : (CallSites){0};
    EACH(index, calls.count) {
        CallFacts *call = &calls.items[index];
        CallGraphNode *node = &graph->nodes.items[call->callee];
        if (!node->awaits_callers)
            continue;
        if (!call->arguments) {
            node->awaits_callers = false;
            node->callers = NULL;
        } else if (node->callers) {
            join_call(&compilation->module, &compilation->target, node->callers, call);
        } else {
            node->callers = call;
        }
    }
}

/* Whatever calls a function is on a higher level, and so is whatever makes that live. */
Indices take_round(Compilation *compilation)
{
    const CallGraph *graph = &compilation->call_graph;
    Indices waiting = compilation->waiting, round = {0};
    compilation->waiting = (Indices){0};
    uint32_t highest = 0;
    EACH(index, waiting.count)
        if (waiting.items[index] < graph->nodes.count)
            highest = max_u32(highest, graph->nodes.items[waiting.items[index]].level);
    EACH(index, waiting.count) {
        SymbolId id = waiting.items[index];
        CallGraphNode *node = id < graph->nodes.count ? &graph->nodes.items[id] : NULL;
        if (node && node->awaits_callers) {
            if (node->level < highest && compilation->delays < MOST_DELAYS) {
                PUSH(compilation->arena, compilation->waiting, id);
                continue;
            }
            node->awaits_callers = false;
            node->callers = node->level < highest ? NULL : node->callers;
        }
        PUSH(compilation->arena, round, id);
    }
    compilation->delays += compilation->waiting.count > 0;
    return round;
}
