/* Tarjan's algorithm for strongly connected components, with a stack of its own. Variables and
 * aliases are nodes too, since a call through a constant table may become a direct one. */
#include "analysis/call_graph.h"

#include "ir/calls.h"

#define FINISHED UINT32_MAX

typedef struct {
    uint32_t number; /* in the order of the search, from 1 */
    uint32_t low;    /* the least number that it reaches on the stack, or FINISHED */
    uint32_t next_edge;
    uint32_t next_level; /* above its whole component, once that is finished */
} Visit;

typedef struct {
    Arena *arena;
    const Module *module;
    CallGraphNode *nodes;
    Visit *visits;
    uint32_t visit_count;
    Indices path;
    Indices stack; /* what has left the path, in that order, and is in no component yet */
} Search;

static bool has_body(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FUNCTION && symbol->is_defined;
}

static void start_visit(Search *search, SymbolId id)
{
    search->visit_count++;
    search->visits[id] = (Visit){.number = search->visit_count, .low = search->visit_count};
    PUSH(search->arena, search->path, id);
}

/* Pops the component whose root this is. The members of a cycle get levels of their own, in the
 * order in which the search left them, so that most come after those that they name. */
static void finish_component(Search *search, SymbolId root)
{
    const SymbolId *stack = search->stack.items;
    uint32_t end = search->stack.count, first = end, level = 0;
    while (first > 0 && search->visits[stack[first - 1]].number >= search->visits[root].number)
        level = max_u32(level, search->nodes[stack[--first]].level);
    for (uint32_t index = first; index < end; index++) {
        search->nodes[stack[index]].level = level + index - first;
        search->visits[stack[index]].next_level = level + end - first;
        search->nodes[stack[index]].is_recursive |= end - first > 1;
        search->visits[stack[index]].low = FINISHED;
    }
    search->stack.count = first;
}

/* An edge is looked at again after the search has returned from its target. */
static void search_from(Search *search, SymbolId start)
{
    for (start_visit(search, start); search->path.count;) {
        SymbolId id = LAST(search->path);
        Visit *visit = &search->visits[id];
        CallGraphNode *node = &search->nodes[id];
        SymbolId target = symbol_reference(module_symbol(search->module, id), visit->next_edge);
        if (target == NO_SYMBOL) {
            search->path.count--;
            PUSH(search->arena, search->stack, id);
            if (visit->low == visit->number)
                finish_component(search, id);
        } else if (search->visits[target].number == 0) {
            start_visit(search, target);
        } else {
            visit->next_edge++;
            visit->low = min_u32(visit->low, search->visits[target].low);
            search->nodes[target].mentions++;
            node->is_recursive |= target == id;
            if (search->visits[target].low == FINISHED)
                node->level = max_u32(node->level, search->visits[target].next_level);
        }
    }
}

/* A counting sort, which keeps the order of the symbols within a level. */
static Indices sort_by_level(const Search *search)
{
    const Module *module = search->module;
    uint32_t *starts = NEW(search->arena, uint32_t, search->visit_count + 1);
    Indices sorted = {0};
    EACH(id, module->symbols.count)
        starts[search->nodes[id].level + 1] +=
            search->visits[id].number && has_body(module_symbol(module, id));
    EACH(level, search->visit_count)
        starts[level + 1] += starts[level];
    RESERVE(search->arena, sorted, starts[search->visit_count]);
    sorted.count = starts[search->visit_count];
    EACH(id, module->symbols.count)
        if (search->visits[id].number && has_body(module_symbol(module, id)))
            sorted.items[starts[search->nodes[id].level]++] = id;
    return sorted;
}

Indices build_call_graph(CallGraph *graph, Arena *arena, const Module *module,
                         const bool *is_reachable)
{
    uint32_t count = module->symbols.count;
    Search search = {.arena = arena,
                     .module = module,
                     .nodes = NEW(arena, CallGraphNode, count),
                     .visits = NEW(arena, Visit, count)};
    EACH(id, graph->nodes.count) {
        const CallGraphNode *old = &graph->nodes.items[id];
        search.nodes[id] = (CallGraphNode){.summary = old->summary,
                                           .awaits_callers = old->awaits_callers,
                                           .callers = old->callers,
                                           .surveyed = old->surveyed};
    }
    graph->nodes.items = search.nodes;
    graph->nodes.count = graph->nodes.capacity = count;
    EACH(id, count)
        if (is_reachable[id] && search.visits[id].number == 0)
            search_from(&search, id);
    assert(search.visit_count > 0 && search.stack.count == 0);
    return sort_by_level(&search);
}

const Summary *exact_callee(const Analyses *analyses, const Instruction *call)
{
    const Summary *callee = summary_of(analyses, direct_callee(analyses->body, call));
    const Symbol *symbol = callee ? callee->function->symbol : NULL;
    bool is_exact =
        symbol && symbol_is_exact(symbol) &&
        arguments_fit(&analyses->function->calls.items[call->c], &symbol->function.signature);
    return is_exact ? callee : NULL;
}

/* Code that is not seen may do anything. If it is another module's and never returns, as after a
 * failed check, no load of ours follows it. */
bool call_may_await_grid(const Analyses *analyses, const Instruction *call)
{
    const Spec *spec = analyses->target->spec;
    SymbolId id = direct_callee(analyses->body, call);
    const Summary *summary = summary_of(analyses, id);
    if (summary)
        return summary->may_await_grid;
    if (!spec_string(spec, spec->grid_wait).length || !(call->flags & MAY_WRITE))
        return false;
    if (id == NO_SYMBOL)
        return true;
    const Symbol *callee = module_symbol(analyses->function->module, id);
    if (callee->is_defined)
        return callee != analyses->function->symbol;
    return call[1].opcode != OP_UNREACHABLE && !spec_is_system_call(spec, callee->name);
}
