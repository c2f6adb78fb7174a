/* YAML as a tree that remembers where each part was written, and checked ways to read one. */
#ifndef PTXC_SPEC_TREE_H
#define PTXC_SPEC_TREE_H

#include "base/source.h"

typedef struct {
    Failure *failure;
    String name;
    uint32_t layer; /* 0 for a built-in file; each overlay is one higher than the last */
} TreeFile;

typedef enum { TREE_SCALAR, TREE_LIST, TREE_MAPPING } TreeKind;

typedef struct Tree Tree;
typedef ARRAY(const Tree *) Trees;

/* Aliases and placeholders share subtrees, so `nodes` and `bytes` count them at each use. */
struct Tree {
    TreeKind kind;
    bool has_placeholder; /* anywhere within */
    uint16_t depth;
    uint32_t count;
    const Tree **items; /* of a list, or the values of a mapping */
    const Tree **keys;  /* scalars */
    String text;
    const TreeFile *file;
    Position position;
    uint32_t line;
    uint64_t nodes, bytes;
};

/* Sets the fields that sum up the tree's contents, and fails if it nests too deeply. */
void tree_measure(Tree *tree);

/* A scalar that reports its errors where `place` does. */
const Tree *tree_scalar(Arena *arena, const Tree *place, String text);

#define TREE_FAIL(tree, ...) fail((tree)->file->failure, (tree)->position, __VA_ARGS__)

/* "unknown WHAT 'word'; did you mean 'best'?" */
_Noreturn void tree_fail_unknown(const Tree *place, const char *what, Nearest nearest);

/* These fail on a tree of another form. */
const Tree *tree_expect(const Tree *tree, TreeKind kind);
String tree_text(const Tree *tree);
uint32_t tree_number(const Tree *tree, uint32_t lowest, uint32_t highest);

/* False for NULL. */
bool tree_flag(const Tree *tree);

/* The items of a list, with lists inside it flattened. NULL and an empty scalar have no items, and
 * anything else is its own only item. */
Trees tree_items(Arena *arena, const Tree *tree);

/* A mapping's value for a key. The first two return NULL where the last fails. */
const Tree *tree_find(const Tree *mapping, String key);
const Tree *tree_optional(const Tree *mapping, const char *key);
const Tree *tree_required(const Tree *mapping, const char *key);

/* The index of a scalar among the words, as words.h lists them; any other is an unknown `what`. */
uint32_t tree_choice(const Tree *tree, const char *what, const char *words);

void tree_check_keys(const Tree *mapping, const char *words);

/* Decimal digits and nothing else. */
bool parse_decimal(String digits, uint64_t *number);

#endif
