/* Decides which functions are inlined, callees before their callers, from sizes alone. */
#include "opt/opt.h"

/* In instructions, with the function's own inlined callees counted. A call is dear on a GPU: its
 * pointers are generic and whatever they point at stays in memory. */
enum {
    LARGEST_SHARED = 600,
    LARGEST_HINTED = 2000,
    LARGEST_CALLED_ONCE = 20000,
    LARGEST_FORCED = 100000,
    LARGEST_HANDLER = 100,
};

typedef enum { UNSEEN, OPEN, CLOSED } Progress;

typedef struct {
    uint32_t mentions;
    uint32_t size;
    uint32_t next_reference;
    uint8_t progress;
    bool is_recursive; /* every cycle of calls has at least one such function */
} Callee;

static bool has_body(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FUNCTION && symbol->is_defined;
}

static uint32_t size_allowed(const Symbol *symbol, const Callee *callee)
{
    if (symbol->attributes & FUNCTION_ALWAYS_INLINE)
        return LARGEST_FORCED;
    if (callee->mentions == 1 && symbol->linkage != LINKAGE_EXTERNAL)
        return LARGEST_CALLED_ONCE;
    return symbol->attributes & FUNCTION_INLINE_HINT ? LARGEST_HINTED : LARGEST_SHARED;
}

static bool is_worth_inlining(const Symbol *symbol, const Callee *callee)
{
    uint32_t forbidding = FUNCTION_KERNEL | FUNCTION_NO_INLINE | FUNCTION_NO_OPTIMIZE;
    return callee->mentions > 0 && !callee->is_recursive && !(symbol->attributes & forbidding) &&
           !symbol_is_replaceable(symbol) && !symbol->function.signature.is_variadic &&
           callee->size <= size_allowed(symbol, callee);
}

/* A handler of failures is often built to trap and no more, whatever report it is handed. */
static bool may_ignore_arguments(const Symbol *symbol, const Callee *callee)
{
    return callee->mentions > 0 && symbol->function.signature.never_returns &&
           !symbol_is_replaceable(symbol) && !(symbol->attributes & FUNCTION_NO_OPTIMIZE) &&
           callee->size <= LARGEST_HANDLER;
}

static void decide(Arena *arena, const Module *module, Callee *callees, InlinePlan *plan,
                   SymbolId id)
{
    const Symbol *symbol = module_symbol(module, id);
    uint64_t size = symbol->function.size;
    EACH(index, symbol->function.references.count) {
        SymbolId reference = symbol->function.references.items[index];
        size += plan->is_inlined[reference] ? callees[reference].size : 0;
    }
    callees[id].size = (uint32_t)min_u64(size, UINT32_MAX);
    callees[id].progress = CLOSED;
    plan->is_inlined[id] = is_worth_inlining(symbol, &callees[id]);
    if (!plan->is_inlined[id] && may_ignore_arguments(symbol, &callees[id]))
        PUSH(arena, plan->handlers, id);
}

static void decide_from(Arena *arena, const Module *module, Callee *callees, InlinePlan *plan,
                        Indices *path)
{
    while (path->count) {
        Callee *caller = &callees[LAST(*path)];
        const Indices *references = &module_symbol(module, LAST(*path))->function.references;
        caller->progress = OPEN;
        if (caller->next_reference == references->count) {
            decide(arena, module, callees, plan, POP(*path));
            continue;
        }
        SymbolId id = references->items[caller->next_reference++];
        callees[id].is_recursive |= callees[id].progress == OPEN;
        if (callees[id].progress == UNSEEN && has_body(module_symbol(module, id)))
            PUSH(arena, *path, id);
    }
}

InlinePlan plan_inlining(Arena *arena, const Module *module, const bool *is_reachable)
{
    uint32_t count = module->symbols.count;
    InlinePlan plan = {.is_inlined = NEW(arena, bool, count),
                       .bodies = NEW(arena, const Function *, count)};
    Callee *callees = NEW(arena, Callee, count);
    EACH(id, count) {
        const Symbol *symbol = module_symbol(module, id);
        if (!is_reachable[id] || !has_body(symbol))
            continue;
        EACH(index, symbol->function.references.count)
            callees[symbol->function.references.items[index]].mentions++;
    }
    Indices path = {0};
    EACH(id, count) {
        if (!is_reachable[id] || !has_body(module_symbol(module, id)) ||
            callees[id].progress != UNSEEN)
            continue;
        PUSH(arena, path, id);
        decide_from(arena, module, callees, &plan, &path);
    }
    return plan;
}
