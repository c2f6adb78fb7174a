/* Pointers to the constant tables that address_tables.c has moved to shared memory. */
#ifndef PTXC_LEGALIZE_TABLE_POINTERS_H
#define PTXC_LEGALIZE_TABLE_POINTERS_H

#include "analysis/analyses.h"

/* The moved table that a symbol is, or is an alias of; otherwise NO_SYMBOL. */
SymbolId moved_table(const Module *module, SymbolId named);

/* The moved table that a constant is an address in, or NO_SYMBOL. */
SymbolId table_at(const Function *function, Value constant);

/* Whether a pointer into that space can point at a table that has moved. */
bool reaches_tables(const Target *target, uint32_t space);

_Noreturn void refuse_table_pointer(const Function *function, Location location, SymbolId table);

/* Records that the function lets a pointer to the table escape. NO_SYMBOL is ignored. */
void note_escape(Function *function, SymbolId table);

/* Makes generic each pointer that is typed in a moved table's old space, and fills in the
 * function's `table_uses`. */
void retype_table_pointers(Function *function, Analyses *analyses);

#endif
