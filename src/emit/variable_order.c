#include "emit/variable_order.h"

typedef enum { UNSEEN, WAITING, SETTLED } Progress;

typedef struct {
    SymbolId variable;
    uint32_t next_relocation;
} Visit;

typedef struct {
    const Module *module;
    Arena *arena;
    uint8_t *progress; /* by symbol */
    ARRAY(Visit) visits;
    VariableSteps steps;
} Orderer;

static void add_with_dependencies(Orderer *orderer, SymbolId root)
{
    const Module *module = orderer->module;
    orderer->progress[root] = WAITING;
    PUSH(orderer->arena, orderer->visits, (Visit){root, 0});
    while (orderer->visits.count) {
        Visit *visit = &LAST(orderer->visits);
        const Symbol *variable = module_symbol(module, visit->variable);
        const Initializer *initializer = &variable->variable.initializer;
        if (visit->next_relocation == initializer->relocation_count ||
            (variable->attributes & VARIABLE_FILLED_BY_CODE)) {
            SymbolId done = POP(orderer->visits).variable;
            orderer->progress[done] = SETTLED;
            PUSH(orderer->arena, orderer->steps, (VariableStep){done, false});
            continue;
        }
        int64_t offset = 0;
        SymbolId named = module_resolve(
            module, initializer->relocations[visit->next_relocation++].symbol, &offset);
        if (module_symbol(module, named)->kind != SYMBOL_VARIABLE)
            continue;
        if (orderer->progress[named] == WAITING) {
            orderer->progress[named] = SETTLED;
            PUSH(orderer->arena, orderer->steps, (VariableStep){named, true});
        } else if (orderer->progress[named] == UNSEEN) {
            orderer->progress[named] = WAITING;
            PUSH(orderer->arena, orderer->visits, (Visit){named, 0});
        }
    }
}

VariableSteps order_variables(Arena *arena, const Module *module)
{
    Orderer orderer = {
        .module = module, .arena = arena, .progress = NEW(arena, uint8_t, module->symbols.count)};
    for (SymbolId id = 1; id < module->symbols.count; id++)
        if (module_symbol(module, id)->kind == SYMBOL_VARIABLE && orderer.progress[id] == UNSEEN)
            add_with_dependencies(&orderer, id);
    return orderer.steps;
}
