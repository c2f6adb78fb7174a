#include "analysis/inline_cost.h"

/* In instructions. A call is dear on a GPU: its pointers are generic, and whatever they point at
 * stays in memory. */
enum {
    LARGEST_SHARED = 600,
    LARGEST_HINTED = 2000,
    LARGEST_CALLED_ONCE = 20000,
    LARGEST_FORCED = 100000,
};

static bool forbids_inlining(const Symbol *function)
{
    return (function->attributes & FUNCTION_NO_INLINE) || function->function.signature.is_variadic;
}

/* The summary of a function that stays a call says which arguments it uses, and how. */
bool is_worth_summarizing(const Symbol *function, const CallGraphNode *node)
{
    return node->mentions > 0 && !symbol_is_replaceable(function) &&
           !(function->attributes & (FUNCTION_KERNEL | FUNCTION_NO_OPTIMIZE)) &&
           (!forbids_inlining(function) || symbol_is_exact(function));
}

static uint32_t size_allowed(const Symbol *function, const CallGraphNode *node)
{
    if (function->attributes & FUNCTION_ALWAYS_INLINE)
        return LARGEST_FORCED;
    if (node->mentions == 1 && function->linkage != LINKAGE_EXTERNAL)
        return LARGEST_CALLED_ONCE;
    return function->attributes & FUNCTION_INLINE_HINT ? LARGEST_HINTED : LARGEST_SHARED;
}

/* A cycle through a table of virtual functions is seldom one of calls. While each inlined function
 * calls only lower ones, inlining ends. */
static bool calls_upwards(const CallGraph *graph, const CallGraphNode *node, const Summary *summary)
{
    EACH(index, node->is_recursive ? summary->callees.count : 0) {
        SymbolId callee = summary->callees.items[index];
        if (callee < graph->nodes.count && graph->nodes.items[callee].is_recursive &&
            graph->nodes.items[callee].level >= node->level)
            return true;
    }
    return false;
}

/* Above a function that has outgrown every limit, only small ones are inlined. Otherwise a tower of
 * doubling calls would grow to the limit again every few levels. */
void judge_for_inlining(const Analyses *analyses, const CallGraphNode *node, Summary *summary)
{
    const Symbol *function = summary->function->symbol;
    uint64_t size = summary->size;
    EACH(index, summary->callees.count) {
        const Summary *callee = summary_of(analyses, summary->callees.items[index]);
        size += callee ? callee->inlined_size : 0;
        summary->is_explosive |= callee && callee->is_explosive;
    }
    summary->has_calls_to_inline = size > summary->size;
    summary->is_explosive |= size > LARGEST_FORCED;
    bool is_inlined =
        !forbids_inlining(function) && !summary->has_dynamic_alloca && summary->may_be_inlined &&
        !calls_upwards(analyses->call_graph, node, summary) &&
        size <= (summary->is_explosive ? LARGEST_SHARED : size_allowed(function, node));
    summary->inlined_size = is_inlined ? (uint32_t)size : 0;
}
