/* Source lines, from the debug metadata of either syntax. */
#ifndef PTXC_READ_LINES_H
#define PTXC_READ_LINES_H

#include "read/number_map.h"
#include "read/reader.h"

typedef struct {
    String directory, name;
    uint32_t number; /* for SourceLine.file; set by unit_number_files */
} DebugFile;

/* Adds the files to the module's, in an order that does not depend on the one given. */
void unit_number_files(const Unit *unit, DebugFile *files, uint32_t count);

/* Names a node in the syntax's own way; 0 is none. */
typedef uint32_t DebugKey;

/* The fields that matter, of a location, a scope or a compile unit. */
typedef struct {
    Position position;
    uint32_t line, column;
    uint32_t file; /* for SourceLine.file, or 0 */
    DebugKey scope, inlined_at, unit;
    String function;
    bool is_function;
    bool has_no_lines; /* of a compile unit */
} DebugNode;

typedef struct {
    uint32_t file;
    String function;
    bool has_lines;
} DebugScope;

/* What has been read for one function. Ready for use once the first three members are set. */
typedef struct {
    Reader *reader;
    void *syntax;
    DebugNode (*describe)(void *syntax, DebugKey node);

    NumberMap line_numbers, scope_numbers; /* by node */
    NameTable places;
    ARRAY(DebugScope) scopes;
    ARRAY(struct PendingNode) pending;
    DebugKey last_unit;
    bool last_unit_has_lines;
} Lines;

/* Each returns one of the function's lines, from 1; or 0 if the location has none. */
uint32_t line_of_node(Lines *lines, DebugKey location);
uint32_t line_of_location(Lines *lines, const DebugNode *location);

#endif
