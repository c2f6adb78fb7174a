#include "spec/tree.h"

#include "base/limits.h"
#include "spec/words.h"

static bool has_placeholder(String text)
{
    for (uint32_t index = 1; index < text.length; index++)
        if (text.data[index - 1] == '$' && text.data[index] == '{')
            return true;
    return false;
}

static void include(Tree *tree, const Tree *part)
{
    tree->has_placeholder |= part->has_placeholder;
    tree->depth = (uint16_t)max_u32(tree->depth, part->depth + 1U);
    tree->nodes += part->nodes;
    tree->bytes += part->bytes;
}

void tree_measure(Tree *tree)
{
    tree->has_placeholder = has_placeholder(tree->text);
    tree->depth = 0;
    tree->nodes = 1;
    tree->bytes = sizeof *tree + tree->text.length;
    EACH(index, tree->count) {
        include(tree, tree->items[index]);
        if (tree->kind == TREE_MAPPING)
            include(tree, tree->keys[index]);
    }
    if (tree->depth > LIMIT_NESTING)
        TREE_FAIL(tree, "YAML nests past the limit of %d levels", LIMIT_NESTING);
}

const Tree *tree_scalar(Arena *arena, const Tree *place, String text)
{
    Tree *scalar = NEW(arena, Tree, 1);
    scalar->text = text;
    scalar->file = place->file;
    scalar->position = place->position;
    scalar->line = place->line;
    tree_measure(scalar);
    return scalar;
}

void tree_fail_unknown(const Tree *place, const char *what, Nearest nearest)
{
    if (has_placeholder(nearest.word))
        TREE_FAIL(place, "unknown placeholder in the %s '%.*s'", what, SHOW(nearest.word));
    if (nearest.best.length == 0)
        TREE_FAIL(place, "unknown %s '%.*s'", what, SHOW(nearest.word));
    TREE_FAIL(place, "unknown %s '%.*s'; did you mean '%.*s'?", what, SHOW(nearest.word),
              SHOW(nearest.best));
}

const Tree *tree_expect(const Tree *tree, TreeKind kind)
{
    static const char NAMES[][16] = {"a single value", "a list", "a mapping"};
    if (tree->kind != kind)
        TREE_FAIL(tree, "expected %s, but this is %s%s", NAMES[kind], NAMES[tree->kind],
                  kind == TREE_SCALAR ? "; text that starts with a bracket needs quotes" : "");
    return tree;
}

String tree_text(const Tree *tree)
{
    return tree_expect(tree, TREE_SCALAR)->text;
}

bool parse_decimal(String digits, uint64_t *number)
{
    *number = 0;
    EACH(index, digits.length) {
        uint32_t digit = (uint32_t)digits.data[index] - '0';
        if (digit > 9 || *number > (UINT64_MAX - digit) / 10)
            return false;
        *number = *number * 10 + digit;
    }
    return digits.length > 0;
}

uint32_t tree_number(const Tree *tree, uint32_t lowest, uint32_t highest)
{
    uint64_t number;
    if (!parse_decimal(tree_text(tree), &number) || number < lowest || number > highest)
        TREE_FAIL(tree, "expected a number from %u to %u, not '%.*s'", lowest, highest,
                  SHOW(tree->text));
    return (uint32_t)number;
}

bool tree_flag(const Tree *tree)
{
    return tree && tree_choice(tree, "truth value", "false true");
}

static void gather(Arena *arena, const Tree *tree, Trees *items)
{
    if (tree->kind == TREE_LIST)
        EACH(index, tree->count)
            gather(arena, tree->items[index], items);
    else if (tree->kind == TREE_MAPPING || tree->text.length)
        PUSH(arena, *items, tree);
}

Trees tree_items(Arena *arena, const Tree *tree)
{
    Trees items = {0};
    if (tree)
        gather(arena, tree, &items);
    return items;
}

const Tree *tree_find(const Tree *mapping, String key)
{
    tree_expect(mapping, TREE_MAPPING);
    EACH(index, mapping->count)
        if (string_equal(mapping->keys[index]->text, key))
            return mapping->items[index];
    return NULL;
}

const Tree *tree_optional(const Tree *mapping, const char *key)
{
    return tree_find(mapping, string_from(key));
}

const Tree *tree_required(const Tree *mapping, const char *key)
{
    const Tree *value = tree_optional(mapping, key);
    if (!value)
        TREE_FAIL(mapping, "the key '%s' is missing", key);
    return value;
}

uint32_t tree_choice(const Tree *tree, const char *what, const char *words)
{
    uint32_t index = words_find(words, tree_text(tree));
    if (index == NO_WORD) {
        Nearest nearest = {.word = tree->text};
        words_offer(&nearest, words);
        tree_fail_unknown(tree, what, nearest);
    }
    return index;
}

void tree_check_keys(const Tree *mapping, const char *words)
{
    tree_expect(mapping, TREE_MAPPING);
    EACH(index, mapping->count)
        tree_choice(mapping->keys[index], "key", words);
}
