/* The call graph: who names whom, and in what order functions are simplified so that each callee
 * comes before its callers. */
#ifndef PTXC_ANALYSIS_CALL_GRAPH_H
#define PTXC_ANALYSIS_CALL_GRAPH_H

#include "analysis/objects.h"
#include "analysis/summary.h"

/* See analysis/call_sites.h. */
typedef struct CallFacts CallFacts;
typedef ARRAY(CallFacts) CallSites;

typedef struct {
    uint32_t mentions; /* by reachable functions and variables */
    uint32_t level;    /* above that of all that it names, outside its own cycle */
    bool is_recursive;
    bool is_deferred;       /* see defer_callees */
    const Summary *summary; /* NULL unless the function has been simplified ahead of its callers */

    bool awaits_callers; /* an internal function that is only called, and is yet to be compiled */
    CallFacts *callers;  /* what its calls so far have in common */
    CallSites calls;     /* its own, of such functions, once it is compiled */

    bool awaits_uses;         /* a variable that is_private_variable, and that no data names */
    VariableUsages variables; /* what a function does with those */
    const Function *surveyed; /* the body that showed it, unless that is the summary's */
} CallGraphNode;

struct CallGraph {
    ARRAY(CallGraphNode) nodes; /* by symbol */
};

/* Makes the nodes anew, but for their bodies and callers, and returns the reachable functions by
 * level. Those of one level do not reach each other. Every defined function that `is_reachable`
 * must have its `references` filled in. */
Indices build_call_graph(CallGraph *graph, Arena *arena, const Module *module,
                         const bool *is_reachable);

/* NULL if there is none, as for NO_SYMBOL. */
static inline const Summary *summary_of(const Analyses *analyses, SymbolId function)
{
    const CallGraph *graph = analyses->call_graph;
    return function < graph->nodes.count ? graph->nodes.items[function].summary : NULL;
}

/* NULL unless the summary is of the very code that the call runs. */
const Summary *exact_callee(const Analyses *analyses, const Instruction *call);

/* Whether the callee, or one at any remove, may wait for the kernel launched before. */
bool call_may_await_grid(const Analyses *analyses, const Instruction *call);

#endif
