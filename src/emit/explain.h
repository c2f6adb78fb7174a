/* The comments of --explain. */
#ifndef PTXC_EMIT_EXPLAIN_H
#define PTXC_EMIT_EXPLAIN_H

#include "emit/emit.h"

/* Ready for use once all but `line_starts` is set. */
typedef struct {
    Text *text;
    const Sources *sources;
    const Spec *spec;
    Indices *line_starts; /* by source; each is found when first needed */
} Explainer;

/* The function's text, with a comment for each of its explanations. */
void write_explained(Explainer *explainer, const EmittedFunction *function);

#endif
