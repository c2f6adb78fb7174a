/* The state of a spec being loaded, and what all its sections share. */
#ifndef PTXC_SPEC_LOADER_H
#define PTXC_SPEC_LOADER_H

#include "spec/spec.h"
#include "spec/tree.h"

typedef ARRAY(SpecString) SpecStrings;

typedef struct {
    Arena *arena;
    Trees documents;
    uint64_t expanded_bytes;
    uint32_t instance_count;
    bool has_overlays;
    /* The built-in spec, if its intrinsics are taken over as they stand in its tables; or NULL.
     * They are three quarters of the work of loading it. */
    const Spec *inherited;

    /* The tables, as they will be in the Spec. */
    Spec header;
    Text strings;
    ARRAY(Architecture) architectures;
    ARRAY(Gpu) gpus;
    ARRAY(uint8_t) versions;
    ARRAY(Requirement) requirements;
    ARRAY(SpecType) types;
    ARRAY(RegisterClass) classes;
    ARRAY(RegisterRow) registers;
    ARRAY(Space) spaces;
    ARRAY(AccessShape) access_shapes;
    ARRAY(LegalityRow) legality;
    ARRAY(Rule) rules;
    ARRAY(uint16_t) first_legality, first_rule, instance_slots;
    ARRAY(Node) nodes;
    ARRAY(Piece) pieces;
    ARRAY(Modifier) modifiers;
    SpecStrings system_calls, reflection_functions;
    ARRAY(Question) questions, reflection_flags;
    ARRAY(RelaxedFunction) relaxed_functions;
    ARRAY(Approximation) approximations;
    ARRAY(AssemblyRule) assembly_rules;
    ARRAY(AssemblyTest) assembly_tests;
    ARRAY(IntrinsicInstance) instances;
    ARRAY(Intrinsic) intrinsics;
    Indices signatures;
    ARRAY(IntrinsicValue) intrinsic_values;

    /* From the bytes of a run of items to its start, plus 1. */
    NameTable shared_strings, shared_requirements, shared_nodes, shared_pieces;
    NameTable shared_intrinsics, shared_signatures, shared_values;

    uint32_t versions_layer;
    const Tree *features;
    NameTable feature_numbers; /* indices into `features`, from 1 */
    uint32_t *feature_needs;   /* once known, plus 1 */
    Trees legality_trees;      /* the action behind each row */
} Loader;

/* Adds an item to one of the tables and points to it. Its padding is zero too, so that equal
 * specs have equal bytes. */
#define APPEND(loader, table)                                                                 \
    (RESERVE((loader)->arena, (loader)->table, 1U),                                           \
     memset(&(loader)->table.items[(loader)->table.count], 0, sizeof *(loader)->table.items), \
     &(loader)->table.items[(loader)->table.count++])

/* For the run of items from `start` to the end of a table: if an equal run came before, drops this
 * one and returns the start of that. */
#define SHARE(loader, table, runs, start)                                                       \
    loader_share(loader, &(loader)->runs, (loader)->table.items, sizeof *(loader)->table.items, \
                 start, &(loader)->table.count)

uint32_t loader_share(Loader *loader, NameTable *runs, const void *items, size_t item_size,
                      uint32_t start, uint32_t *count);

SpecString loader_string(Loader *loader, String text);

/* Of a scalar, which may hold no placeholder. The second returns the empty string for NULL. */
String loader_filled_text(const Tree *tree);
SpecString loader_text(Loader *loader, const Tree *tree);

String loader_string_at(const Loader *loader, SpecString string);

SpecPlace loader_place(Loader *loader, const Tree *tree);

/* Each fails at `place`, naming the nearest valid word. `void` is a type. */
Type loader_type(const Tree *place, String name);
Opcode loader_opcode(const Tree *place, String name);
const Space *loader_space(const Loader *loader, const Tree *name);

const char *loader_type_name(Loader *loader, Type type);

/* Gives the type an index if it has none. Void's is 0. */
uint8_t loader_type_index(Loader *loader, const Tree *place, Type type);

/* Where a row of the finished spec was written. */
static inline const Tree *loader_row_tree(const Loader *loader, const Spec *spec,
                                          const LegalityRow *row)
{
    return loader->legality_trees.items[row - SPEC_TABLE(spec, LegalityRow, legality)];
}

/* Counts against the limits on expansion. */
void loader_spend(Loader *loader, const Tree *place, uint64_t bytes);
void loader_count_instance(Loader *loader, const Tree *place);

/* A section, over all documents. A later layer's key replaces an earlier layer's in a mapping, and
 * its setting replaces the whole; a setting is NULL if no document has it. */
const Tree *loader_mapping(Loader *loader, const char *section);
const Tree *loader_setting(const Loader *loader, const char *section);
Trees loader_entries(Loader *loader, const char *section);

#endif
