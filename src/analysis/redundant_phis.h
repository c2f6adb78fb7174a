/* Finds the phis that only ever pass one value around. */
#ifndef PTXC_ANALYSIS_REDUNDANT_PHIS_H
#define PTXC_ANALYSIS_REDUNDANT_PHIS_H

#include "analysis/analyses.h"

/* By value: for a redundant phi the value that it equals, which dominates it; for others, itself.
 * NULL if no phi is redundant. */
const Value *find_redundant_phis(Analyses *analyses);

#endif
