/* The section `legality`: the action for each operation and type. */
#include <stdlib.h>

#include "spec/axes.h"
#include "spec/needs.h"
#include "spec/scanner.h"
#include "spec/sections.h"
#include "spec/words.h"

/* A cell of the legality table: the rows that one YAML entry gives for one operation, type and
 * source type. */
typedef struct {
    uint32_t key;
    uint8_t source;
    const Tree *place, *action;
    Bindings *names; /* ${op}, ${type} and ${from} */
} Cell;

typedef struct {
    Loader *loader;
    ARRAY(Cell) cells;
    Cell *cell;         /* being turned into rows */
    uint32_t first_row; /* of that cell */
} Table;

static void read_verb(Table *table, const Tree *tree, LegalityRow *row)
{
    Loader *loader = table->loader;
    Scanner scanner = scanner_start(axes_substitute(loader, table->cell->names, tree));
    const Tree *verb = tree_scalar(loader->arena, tree, scanner_word(&scanner, "", "an action"));
    row->action = (uint8_t)tree_choice(verb, "action", ACTION_WORDS);
    if (row->action == ACTION_PROMOTE) {
        row->through = loader_type(tree, scanner_word(&scanner, "", "a type"));
        loader_type_index(loader, tree, row->through);
    } else if (row->action == ACTION_CUSTOM) {
        const Tree *name =
            tree_scalar(loader->arena, tree, scanner_word(&scanner, "", "a lowering"));
        row->lowering = (uint8_t)tree_choice(name, "lowering", LOWERING_WORDS);
    } else if (row->action == ACTION_LIBCALL) {
        row->routine = loader_string(loader, scanner_word(&scanner, ".", "a routine"));
    }
    scanner_expect_end(&scanner);
}

static LegalityRow *add_row(Table *table, const Tree *tree, Needs needs, Condition condition)
{
    Loader *loader = table->loader;
    for (uint32_t index = table->first_row; index < loader->legality.count; index++) {
        /* Needs that happen to be always met are no mistake: an overlay may have relaxed them. */
        const LegalityRow *earlier = &loader->legality.items[index];
        const Tree *written = loader->legality_trees.items[index];
        bool has_needs = written->kind == TREE_MAPPING &&
                         (tree_optional(written, "legal_if") || tree_optional(written, "if"));
        if (!has_needs && condition_implies(condition, earlier->condition))
            TREE_FAIL(tree, "this action can never apply: one before it always does");
    }
    if (loader->legality.count - table->first_row == LIMIT_SPEC_CHOICES)
        TREE_FAIL(tree, "the list passes the limit of %d actions", LIMIT_SPEC_CHOICES);
    loader_count_instance(loader, tree);
    PUSH(loader->arena, loader->legality_trees, tree);
    LegalityRow *row = APPEND(loader, legality);
    row->source = table->cell->source;
    row->needs = needs;
    row->condition = condition;
    row->place = loader_place(loader, tree);
    return row;
}

static void read_action(Table *table, const Tree *tree);

static void read_conditional(Table *table, const Tree *tree)
{
    tree_check_keys(tree, "legal_if if requires when unless do else");
    const Tree *legal_if = tree_optional(tree, "legal_if"), *given = tree_optional(tree, "if");
    const Tree *required = tree_optional(tree, "requires");
    const Tree *verb = given ? tree_required(tree, "do") : tree_optional(tree, "do");
    if ((legal_if != NULL) + (given != NULL) + (required != NULL) > 1)
        TREE_FAIL(tree, "an action takes only one of 'legal_if', 'if' and 'requires'");
    if (legal_if && verb)
        TREE_FAIL(verb, "'do' goes with 'if', not with 'legal_if'");

    Needs needs = needs_read(table->loader, legal_if ? legal_if : given ? given : required);
    LegalityRow *row = add_row(table, tree, needs, condition_read(table->loader, tree));
    row->raises = required != NULL;
    if (verb)
        read_verb(table, verb, row);
    const Tree *otherwise = tree_optional(tree, "else");
    if (otherwise)
        read_action(table, otherwise);
}

static void read_action(Table *table, const Tree *tree)
{
    if (tree->kind == TREE_MAPPING)
        read_conditional(table, tree);
    else if (tree->kind == TREE_SCALAR)
        read_verb(table, tree, add_row(table, tree, NEEDS_NOTHING, (Condition){0}));
    else if (tree->count == 0)
        TREE_FAIL(tree, "expected at least one action");
    else
        EACH(index, tree->count)
            read_action(table, tree->items[index]);
}

static void add_cell(Table *table, const Tree *operation, const Tree *type, const Tree *source,
                     const Tree *action)
{
    Loader *loader = table->loader;
    loader_spend(loader, type, sizeof(Bindings) + action->bytes);
    Opcode opcode = loader_opcode(operation, tree_text(operation));
    Cell cell = {.place = type, .action = action, .names = NEW(loader->arena, Bindings, 1)};
    cell.key = pair_key(opcode, loader_type_index(loader, type, loader_type(type, type->text)));
    *cell.names = (Bindings){{{STRING("op"), operation, NULL}, {STRING("type"), type, NULL}}, 2};
    if (source) {
        if (!opcode_is(opcode, CONVERTS))
            TREE_FAIL(source, "%s is not a conversion, so it takes no 'from'", opcode_name(opcode));
        cell.source = loader_type_index(loader, source, loader_type(source, tree_text(source)));
        cell.names->items[cell.names->count++] = (Binding){STRING("from"), source, NULL};
    }
    PUSH(loader->arena, table->cells, cell);
}

/* A key is a list of types with commas between them. */
static Trees types_in_key(Loader *loader, const Tree *key)
{
    Trees types = {0};
    Scanner scanner = scanner_start(key);
    do {
        Nearest nearest = {.word = scanner_word(&scanner, "", "a type")};
        if (type_parse_short(nearest.word) == TYPE_VOID && !STRING_IS(nearest.word, "void")) {
            words_offer(&nearest, COMMON_TYPE_WORDS " ops from");
            tree_fail_unknown(key, "type or key", nearest);
        }
        PUSH(loader->arena, types, tree_scalar(loader->arena, key, nearest.word));
    } while (scanner_accept(&scanner, ','));
    scanner_expect_end(&scanner);
    return types;
}

static void add_entry(Table *table, const Tree *entry)
{
    Loader *loader = table->loader;
    Trees sources = tree_items(loader->arena, tree_optional(entry, "from"));
    if (sources.count == 0)
        PUSH(loader->arena, sources, NULL);
    EACH(index, entry->count) {
        if (words_find("ops from", entry->keys[index]->text) != NO_WORD)
            continue;
        Trees types = types_in_key(loader, entry->keys[index]);
        Trees operations = tree_items(loader->arena, tree_required(entry, "ops"));
        EACH(operation, operations.count)
            EACH(type, types.count)
                EACH(source, sources.count)
                    add_cell(table, operations.items[operation], types.items[type],
                             sources.items[source], entry->items[index]);
    }
}

/* For one operation and type: the latest layer first, and in it a named source before any. */
static int compare_cells(const void *left, const void *right)
{
    const Cell *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->place->file->layer != b->place->file->layer)
        return a->place->file->layer > b->place->file->layer ? -1 : 1;
    if (a->source != b->source)
        return a->source > b->source ? -1 : 1;
    return (a->place->position > b->place->position) - (a->place->position < b->place->position);
}

static bool is_replaced(const Table *table, const Cell *cell)
{
    for (const Cell *other = cell; other-- > table->cells.items && other->key == cell->key;) {
        if (other->source != cell->source && other->source != 0)
            continue;
        if (other->place->file->layer == cell->place->file->layer)
            TREE_FAIL(cell->place, "%s on %.*s already has an action, at %.*s:%u",
                      opcode_name((Opcode)(cell->key / MOST_SPEC_TYPES)), SHOW(cell->place->text),
                      SHOW(other->place->file->name), other->place->line);
        return true;
    }
    return false;
}

void load_legality(Loader *loader)
{
    Table table = {.loader = loader};
    Trees entries = loader_entries(loader, "legality");
    EACH(index, entries.count)
        add_entry(&table, entries.items[index]);
    if (table.cells.count)
        qsort(table.cells.items, table.cells.count, sizeof(Cell), compare_cells);

    loader->first_legality.items = NEW(loader->arena, uint16_t, pair_key(OPCODE_COUNT, 0));
    APPEND(loader, legality)->is_last = true;
    PUSH(loader->arena, loader->legality_trees, NULL);
    EACH(index, table.cells.count) {
        table.cell = &table.cells.items[index];
        if (is_replaced(&table, table.cell))
            continue;
        table.first_row = loader->legality.count;
        uint16_t *first = &loader->first_legality.items[table.cell->key];
        LAST(loader->legality).is_last = *first == 0;
        if (*first == 0)
            *first = (uint16_t)table.first_row;
        read_action(&table, table.cell->action);
    }
    LAST(loader->legality).is_last = true;
}
