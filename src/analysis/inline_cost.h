/* Which functions are worth inlining, by their size after simplification. */
#ifndef PTXC_ANALYSIS_INLINE_COST_H
#define PTXC_ANALYSIS_INLINE_COST_H

#include "analysis/call_graph.h"

/* Whether its callers would gain from a summary, so that it is simplified ahead of them. */
bool is_worth_summarizing(const Symbol *function, const CallGraphNode *node);

/* A summarized function's size with the callees that it will take in; 0 if it is never inlined. */
uint32_t inlined_size(const Analyses *analyses, const CallGraphNode *node, const Summary *summary);

#endif
