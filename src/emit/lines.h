/* The tables that .loc directives refer to. */
#ifndef PTXC_EMIT_LINES_H
#define PTXC_EMIT_LINES_H

#include "emit/emit.h"

/* Writes nothing unless a function that `is_live` has lines. */
void write_line_tables(Text *text, const Module *module, const bool *is_live,
                       const EmittedFunction *functions);

#endif
