/* A node of LLVM's debug metadata, in the one form that text and bitcode are both read into. Nodes
 * are read one at a time, when something asks, and name each other by key. */
#ifndef PTXC_DEBUG_NODE_H
#define PTXC_DEBUG_NODE_H

#include "base/number_map.h"
#include "ir/module.h"

typedef enum {
    NODE_OTHER,
    NODE_TUPLE,
    NODE_EXPRESSION,
    NODE_LOCATION,
    NODE_FILE,
    NODE_UNIT,
    NODE_NAMESPACE,
    NODE_SUBPROGRAM,
    NODE_BLOCK,
    NODE_BLOCK_FILE, /* no scope, but a change of file within one */
    NODE_LOCAL,
    NODE_GLOBAL,
    NODE_GLOBAL_EXPRESSION,
    NODE_IMPORT,
    NODE_BASIC_TYPE,
    NODE_DERIVED_TYPE,
    NODE_COMPOSITE_TYPE,
    NODE_SUBROUTINE_TYPE,
    NODE_SUBRANGE,
    NODE_ENUMERATOR,
    NODE_TYPE_PARAMETER,
    NODE_VALUE_PARAMETER,
} DebugKind;

/* Fields of different kinds of node share a name where they play one part. */
typedef enum {
    FIELD_OTHER,
    FIELD_LINE,
    FIELD_COLUMN,
    FIELD_SCOPE,
    FIELD_INLINED_AT,
    FIELD_UNIT,
    FIELD_FILE,
    FIELD_NAME,
    FIELD_LINKAGE_NAME,
    FIELD_DIRECTORY,
    FIELD_EMISSION,
    FIELD_TAG,
    FIELD_TYPE,
    FIELD_SIZE, /* in bits, as is the offset */
    FIELD_OFFSET,
    FIELD_FLAGS,
    FIELD_SUBPROGRAM_FLAGS,
    FIELD_ENCODING,
    FIELD_ELEMENTS,
    FIELD_TEMPLATE_PARAMETERS,
    FIELD_VALUE, /* also the `extraData` of a derived type */
    FIELD_COUNT,
    FIELD_LOWER_BOUND,
    FIELD_UPPER_BOUND,
    FIELD_DISCRIMINATOR,
    FIELD_ADDRESS_CLASS,
    FIELD_ARGUMENT,
    FIELD_DECLARATION,
    FIELD_RETAINED,
    FIELD_ENUMERATIONS,
    FIELD_GLOBALS,
    FIELD_IMPORTS,
    FIELD_ENTITY, /* what is imported, or the variable of an expression */
    FIELD_EXPRESSION,
    FIELD_LANGUAGE,
    FIELD_PRODUCER,
    FIELD_SCOPE_LINE,
    FIELD_CONTAINING_TYPE,
    FIELD_VIRTUALITY,
    FIELD_VIRTUAL_INDEX,
    FIELD_IS_LOCAL,
    FIELD_IS_DEFINITION,
    FIELD_IS_UNSIGNED,
    FIELD_IS_INLINE, /* of a namespace */
    FIELD_ITEMS,     /* those of a tuple or an expression */
    FIELD_END,
} Field;

typedef uint64_t FieldSet;
#define FIELD_BIT(field) (UINT64_C(1) << (field))
#define ALL_FIELDS (FIELD_BIT(FIELD_END) - FIELD_BIT(FIELD_LINE))

enum { EMITS_NOTHING, EMITS_ALL, EMITS_LINES, EMITS_DIRECTIVES };

enum {
    FLAG_PRIVATE = 1,
    FLAG_PROTECTED = 2,
    FLAG_PUBLIC = 3,
    FLAG_DECLARATION = 1 << 2,
    FLAG_VIRTUAL = 1 << 5,
    FLAG_ARTIFICIAL = 1 << 6,
    FLAG_PROTOTYPED = 1 << 8,
    FLAG_VECTOR = 1 << 11,
    FLAG_STATIC_MEMBER = 1 << 12,
    FLAG_BIT_FIELD = 1 << 19,
    FLAG_ENUM_CLASS = 1 << 24,
};

enum { SUBPROGRAM_VIRTUALITY = 3, SUBPROGRAM_LOCAL = 4, SUBPROGRAM_DEFINITION = 8 };

typedef ARRAY(uint64_t) NodeItems;

/* A field holds a number, a key or a text, or is absent. An integer constant counts as a number. */
typedef struct {
    DebugKind kind;
    Position position;
    FieldSet numbers, keys, texts;
    NodeItems items; /* a tuple's keys, with 0 for any other member; an expression's operations */
    union {
        uint64_t number;
        String text;
    } fields[FIELD_END];
} DebugNode;

static inline bool node_has_number(const DebugNode *node, Field field)
{
    return node->numbers & FIELD_BIT(field);
}

/* Each of these three gives zero, or nothing, if the field holds something else. */

static inline uint64_t node_number(const DebugNode *node, Field field)
{
    return node_has_number(node, field) ? node->fields[field].number : 0;
}

static inline DebugKey node_key(const DebugNode *node, Field field)
{
    return node->keys & FIELD_BIT(field) ? (DebugKey)node->fields[field].number : 0;
}

static inline String node_text(const DebugNode *node, Field field)
{
    return node->texts & FIELD_BIT(field) ? node->fields[field].text : STRING("");
}

static inline void node_set_number(DebugNode *node, Field field, uint64_t number)
{
    node->keys &= ~FIELD_BIT(field);
    node->texts &= ~FIELD_BIT(field);
    node->numbers |= FIELD_BIT(field);
    node->fields[field].number = number;
}

static inline void node_set_key(DebugNode *node, Field field, DebugKey key)
{
    node->numbers &= ~FIELD_BIT(field);
    node->texts &= ~FIELD_BIT(field);
    node->keys |= FIELD_BIT(field);
    node->fields[field].number = key;
}

static inline void node_set_text(DebugNode *node, Field field, String text)
{
    node->numbers &= ~FIELD_BIT(field);
    node->keys &= ~FIELD_BIT(field);
    node->texts |= FIELD_BIT(field);
    node->fields[field].text = text;
}

/* One thread's way into one file. `read` is given a key that is not 0, and an empty node. */
typedef struct {
    void *syntax;
    void (*read)(void *syntax, DebugKey key, FieldSet wanted, DebugNode *node);
} NodeReader;

/* Fields that are not wanted may be left absent. No node is NODE_OTHER. */
static inline void read_node(NodeReader reader, DebugKey key, FieldSet wanted, DebugNode *node)
{
    node->kind = NODE_OTHER;
    node->position = key;
    node->numbers = node->keys = node->texts = 0;
    node->items = (NodeItems){0};
    if (key)
        reader.read(reader.syntax, key, wanted, node);
}

/* A file that has debug metadata. */
struct DebugSource {
    const Source *source;
    NodeReader reader;      /* for use outside any function, by one thread */
    Indices units;          /* the keys of the compile units with full debug information */
    NumberMap file_numbers; /* by key: for SourceLine.file */
    NumberMap symbols;      /* by the key of a global's expression */
    Indices globals;        /* those symbols, unless the file is a library */
};

#endif
