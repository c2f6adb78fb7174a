/* What a function's callers tell of it. An internal function is compiled after them all, and so
 * knows the spaces and alignment of its arguments, and whether its result is used. */
#ifndef PTXC_ANALYSIS_CALL_SITES_H
#define PTXC_ANALYSIS_CALL_SITES_H

#include "analysis/call_graph.h"

typedef struct {
    uint32_t align; /* 0 if no caller gives a pointer that is defined */
    uint8_t space;
    bool may_change; /* the memory behind it, while the kernel runs */
    bool may_be_out_of_bounds;
} ArgumentFact;

/* Of one call, or of all the calls of a function. */
struct CallFacts {
    SymbolId callee;
    bool uses_result;
    ArgumentFact *arguments; /* by index; NULL if there may be calls that are not seen */
};

/* Of each use of a function that `awaits_callers`. All of it is in `arena`. */
CallSites describe_calls(Analyses *analyses, Arena *arena);

/* Leaves in `all` what also holds of one more call. */
void join_call(const Module *module, const Target *target, CallFacts *all, const CallFacts *call);

/* What holds of every call of the function at hand, or NULL. */
static inline const CallFacts *facts_from_callers(const Analyses *analyses)
{
    const Function *function = analyses->function;
    const CallGraph *graph = analyses->call_graph;
    SymbolId id = (SymbolId)(function->symbol - function->module->symbols.items);
    const CallGraphNode *node = id < graph->nodes.count ? &graph->nodes.items[id] : NULL;
    return node && !node->awaits_callers ? node->callers : NULL;
}

/* Likewise, of an OP_ARGUMENT that is a pointer. */
static inline const ArgumentFact *argument_from_callers(const Analyses *analyses,
                                                        const Instruction *argument)
{
    const CallFacts *callers =
        argument->opcode == OP_ARGUMENT ? facts_from_callers(analyses) : NULL;
    return callers && callers->arguments[argument->a].align ? &callers->arguments[argument->a]
                                                            : NULL;
}

#endif
