/* Which functions are worth inlining, by their size after simplification. */
#ifndef PTXC_ANALYSIS_INLINE_COST_H
#define PTXC_ANALYSIS_INLINE_COST_H

#include "analysis/call_graph.h"

/* Whether its callers would gain from a summary, so that it is simplified ahead of them. */
bool is_worth_summarizing(const Symbol *function, const CallGraphNode *node);

/* Fills in the part of the summary that is left to the inliner. */
void judge_for_inlining(const Analyses *analyses, const CallGraphNode *node, Summary *summary);

#endif
