/* Source lines, from the debug metadata of either syntax. */
#ifndef PTXC_READ_LINES_H
#define PTXC_READ_LINES_H

#include "read/reader.h"

/* Whether a compile unit of this emissionKind gets DWARF, and not only lines. */
bool is_described(const ReadOptions *options, uint64_t emission);

/* Reads the list llvm.dbg.cu, and returns whether any of its units has lines. */
bool unit_add_compile_units(Unit *unit, NodeReader reader, NodeItems compile_units);

/* If so, adds the files to the module's, in an order that does not depend on the one given. */
void unit_number_files(Unit *unit, Indices files);

/* The fields that matter, of a location or a scope. */
typedef struct {
    Position position;
    uint32_t line, column;
    DebugKey file, scope, inlined_at, unit;
    String function;
    bool is_function;
} SourcePlace;

typedef struct {
    uint32_t file;
    String function;
    bool has_lines;
} DebugScope;

/* What has been read for one function. Ready for use once the first two members are set. */
typedef struct {
    Reader *reader;
    NodeReader nodes;

    NumberMap line_numbers, scope_numbers; /* by node */
    NumberMap places;                      /* see find_line */
    ARRAY(DebugScope) scopes;
    ARRAY(struct PendingNode) pending;
    DebugKey last_unit;
    bool last_unit_has_lines;
} Lines;

/* Each returns one of the function's lines, from 1; or 0 if the location has none. */
uint32_t line_of_node(Lines *lines, DebugKey location);
uint32_t line_of_location(Lines *lines, const SourcePlace *location);

#endif
