/* What the parts that describe a module in DWARF share.
 *
 * A node gets its entry when something first refers to it, and waits in a queue to be filled in. So
 * only what the output needs is read, nothing recurses, and a cycle of types is just a cycle of
 * references. Each compile unit has entries of its own, so none refers to another. */
#ifndef PTXC_DEBUG_DESCRIBER_H
#define PTXC_DEBUG_DESCRIBER_H

#include "debug/entries.h"
#include "debug/expression.h"
#include "debug/sections.h"

/* A longer chain of scopes or of typedefs is cut short. */
enum { LONGEST_CHAIN = 256 };

typedef struct {
    DebugKey key;
    EntryId entry;
} QueuedEntry;

/* What is asked of a scope or a variable for each of its inlined copies. */
typedef struct {
    DebugKind kind;
    DebugKey scope, type;
    uint32_t argument;
} Outline;

typedef struct {
    Arena *arena;
    const Module *module;
    const Target *target;
    const bool *is_live;
    DebugNames names;
    EntryTree tree;
    Section locations, ranges;
    int64_t work_left; /* nodes may share long lists and names; past this, entries go missing */
    NumberMap outline_numbers; /* by key, from 1 */
    ARRAY(Outline) outlines;
    NumberMap type_shapes; /* by key: twice the size and the sign, plus one */

    /* Of the compile unit at hand. */
    EntryId root, index_type;
    NumberMap entries; /* by key */
    ARRAY(QueuedEntry) queue;
    uint32_t queue_start;
    NumberMap copies; /* by a subprogram's key: its bodies; at least 2 if one is inlined */
} Describer;

/* sections.c */
void read_debug_node(Describer *describer, DebugKey key, FieldSet wanted, DebugNode *node);
Outline read_outline(Describer *describer, DebugKey key);
Expression read_any_expression(Describer *describer, DebugKey key);

/* The members of the tuple; none if it is something else. */
NodeItems read_list(Describer *describer, DebugKey key);

/* Of DW_AT_decl_file or DW_AT_call_file; 0 for none. */
uint32_t file_number(const Describer *describer, DebugKey file);

/* declarations.c */

/* 0 for no key. The entry may yet turn out to describe nothing, and is then left out. */
EntryId entry_for(Describer *describer, DebugKey key);

/* Fills in the entries that are waiting, and those that they bring. */
void describe_queued(Describer *describer);

/* The lexical block or subprogram that the key names, past changes of file; else 0. */
DebugKey local_scope(Describer *describer, DebugKey key);

/* The entry that holds what is declared in this scope. */
EntryId context_entry(Describer *describer, DebugKey scope);

/* The name, and where it is declared. */
void add_declaration(Describer *describer, EntryId entry, const DebugNode *node);
void add_type(Describer *describer, EntryId entry, DebugKey type);
void add_accessibility(Describer *describer, EntryId entry, const DebugNode *node);
void add_template_parameters(Describer *describer, EntryId entry, DebugKey list);

/* types.c */

/* Returns false if the node is no type. */
bool describe_type(Describer *describer, EntryId entry, const DebugNode *node);

/* From the list of a subroutine type, whose first is the result. */
void add_parameter_types(Describer *describer, EntryId entry, NodeItems types);

typedef struct {
    uint32_t size; /* in bytes; 0 if it is not known */
    bool is_signed;
} TypeShape;

TypeShape shape_of_type(Describer *describer, DebugKey type);

/* scopes.c */

/* One lexical block or function, in one of its inlined copies. */
typedef struct {
    DebugKey key;
    uint32_t inlined_at; /* a line of the function, from 1 */
    uint32_t parent, depth;
    bool is_function;
    Indices steps; /* the start and the end of each run of its code */
    EntryId entry;
} SourceScope;

/* The first is the function's own. */
typedef struct {
    SymbolId symbol;
    const FunctionDebug *debug;
    ARRAY(SourceScope) scopes;
    NumberMap numbers; /* by key and inlined_at: from 1 */
} ScopeTree;

/* Comes for each function of the unit before any is described, since it counts the copies. */
ScopeTree find_scopes(Describer *describer, SymbolId symbol, const FunctionDebug *debug);
void describe_function(Describer *describer, ScopeTree *function);

void add_step_label(Describer *describer, Section *section, const ScopeTree *function,
                    uint32_t step);

/* places.c */

/* Around a list of DW_AT_location or DW_AT_ranges, which the caller adds to its section. */
void add_list_start(Describer *describer, EntryId entry, AttributeName name);
void add_list_end(Describer *describer, Section *section);

/* The residences are all of one variable of the scope. */
void add_local_place(Describer *describer, EntryId entry, const ScopeTree *function,
                     const SourceScope *scope, DebugKey type, const Residence *residences,
                     uint32_t count);

/* The key is that of the variable's expression. */
void add_global_place(Describer *describer, EntryId entry, SymbolId id, DebugKey key);

#endif
