/* One input file, whatever its syntax: its target, and how its symbols join the module. */
#ifndef PTXC_READ_UNIT_H
#define PTXC_READ_UNIT_H

#include "debug/node.h"
#include "ir/initializer.h"
#include "read/builtin.h"
#include "read/read.h"

/* The first member of each syntax's own record. It changes only between rounds. */
struct Unit {
    Module *module;
    Source *source;
    const ReadOptions *options;
    ReadRole role;
    bool is_first;
    bool is_foreign;              /* its triple is not one of the target's */
    ARRAY(String) metadata_names; /* of its named metadata, without the '!' */
    DebugSource debug;
    void (*read_body)(const Unit *unit, Function *function);
    MetadataTuple (*read_tuple)(const Unit *unit, Function *function, MetadataId node);
    void (*find_references)(const Unit *unit, Symbol *function);
    void (*link_deferred)(const Unit *unit);
};

/* What a name of one unit stands for. The names that LLVM reserves have no symbol. */
typedef struct {
    String name;
    SymbolId symbol;
    Builtin builtin;
    uint16_t excluded_effects; /* of a function; see FunctionAttributes */
    uint8_t space;
    bool is_chosen; /* the symbol is as this unit declares or defines it, not as another does */
} Global;

/* unit.c */

/* Settles the layout, if the unit is the first. Comes before any type is made. */
void unit_set_target(Unit *unit, String triple, String layout, Position position);

void unit_set_source_name(const Unit *unit, String name);
void unit_add_assembly(const Unit *unit, String text);

/* For the !dbg of a variable. */
void unit_describe_global(Unit *unit, const Global *global, DebugKey expression);

/* link.c */

/* Whether the name is an intrinsic's or a special variable's. A reflection function is read as an
 * ordinary one, whatever its name. */
bool name_is_reserved(const Unit *unit, String name);

/* Links a declaration or definition; only its initialiser, alignment, alias target and annotations
 * may be filled in later. So that both syntaxes give one order, a unit links all its variables,
 * then its functions, then its aliases. */
Global unit_link(const Unit *unit, const Symbol *symbol, bool has_name);

/* For every variable that the unit names, chosen or not. Zero stands for none given. */
void unit_align_variable(const Unit *unit, const Global *global, Type type, uint32_t align);

/* For one that was chosen. */
void unit_initialize_variable(const Unit *unit, SymbolId id, const InitializerWriter *writer);

/* For a function whose name is reserved. */
Global unit_declare_intrinsic(const Unit *unit, const Symbol *function);

/* The special variables that matter. Others, such as llvm.embedded.module, may be larger than any
 * value. */
typedef enum { LIST_NONE, LIST_RETAINED, LIST_CONSTRUCTORS, LIST_DESTRUCTORS } SymbolList;
SymbolList symbol_list_named(String name);

/* Acts on llvm.used, llvm.global_ctors and their kin. `value` is a constant of `constants`. */
void unit_read_special_variable(const Unit *unit, String name, Function *constants, Value value,
                                Position position);

void unit_set_alias(const Unit *unit, SymbolId alias, const Function *constants, Value target);

/* Returns the size that a function has when so many of its instructions have a result. */
static inline uint32_t estimated_size(uint32_t results)
{
    return results + results / 4 + 1;
}

#endif
