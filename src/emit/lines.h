/* The tables that .loc directives refer to. */
#ifndef PTXC_EMIT_LINES_H
#define PTXC_EMIT_LINES_H

#include "emit/emit.h"

/* Writes nothing unless a function has lines. */
void write_line_tables(Text *text, const Module *module, const EmittedFunction *functions);

#endif
