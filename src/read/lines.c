#include "read/lines.h"

#include <stdlib.h>

/* A node on the explicit stack, which waits for those that it refers to. */
typedef struct PendingNode {
    DebugKey key;
    SourcePlace node;
} PendingNode;

/* A node's entry in a map is 0 until it is visited, and IS_PENDING while it is on the stack. */
enum { IS_PENDING = 1, FIRST_ENTRY };

static ALWAYS_INLINE void read_place(const Lines *lines, DebugKey key, FieldSet wanted,
                                     SourcePlace *place)
{
    DebugNode node;
    read_node(lines->nodes, key, wanted, &node);
    String linkage_name = node_text(&node, FIELD_LINKAGE_NAME);
    *place =
        (SourcePlace){.position = node.position,
                      .line = (uint32_t)node_number(&node, FIELD_LINE),
                      .column = (uint32_t)node_number(&node, FIELD_COLUMN),
                      .file = node_key(&node, FIELD_FILE),
                      .scope = node_key(&node, FIELD_SCOPE),
                      .inlined_at = node_key(&node, FIELD_INLINED_AT),
                      .unit = node_key(&node, FIELD_UNIT),
                      .function = linkage_name.length ? linkage_name : node_text(&node, FIELD_NAME),
                      .is_function = node.kind == NODE_SUBPROGRAM};
}

#define LOCATION_FIELDS                                                         \
    (FIELD_BIT(FIELD_LINE) | FIELD_BIT(FIELD_COLUMN) | FIELD_BIT(FIELD_SCOPE) | \
     FIELD_BIT(FIELD_INLINED_AT))
#define SCOPE_FIELDS                                                          \
    (FIELD_BIT(FIELD_SCOPE) | FIELD_BIT(FIELD_FILE) | FIELD_BIT(FIELD_UNIT) | \
     FIELD_BIT(FIELD_NAME) | FIELD_BIT(FIELD_LINKAGE_NAME))

/* Returns the node's entry if it is finished; otherwise pushes it and returns 0. */
static ALWAYS_INLINE uint32_t visit_node(Lines *lines, NumberMap *numbers, DebugKey key,
                                         FieldSet wanted)
{
    Arena *scratch = lines->reader->scratch;
    uint32_t *entry = number_map_slot(scratch, numbers, key);
    if (*entry > IS_PENDING)
        return *entry;
    RESERVE(scratch, lines->pending, 1U);
    PendingNode *pending = &lines->pending.items[lines->pending.count++];
    pending->key = key;
    read_place(lines, key, wanted, &pending->node);
    if (*entry == IS_PENDING)
        fail(scratch->failure, pending->node.position, "this debug metadata lies inside itself");
    *entry = IS_PENDING;
    return 0;
}

static void finish_node(Lines *lines, NumberMap *numbers, DebugKey key, uint32_t number)
{
    *number_map_slot(lines->reader->scratch, numbers, key) = number + FIRST_ENTRY;
}

/* A unit that does not say is taken to have lines. */
static uint64_t emission_of(NodeReader reader, DebugKey unit)
{
    DebugNode node;
    read_node(reader, unit, FIELD_BIT(FIELD_EMISSION), &node);
    return node_has_number(&node, FIELD_EMISSION) ? node_number(&node, FIELD_EMISSION)
                                                  : EMITS_LINES;
}

static bool unit_has_lines(Lines *lines, DebugKey unit)
{
    if (unit && unit != lines->last_unit) {
        lines->last_unit = unit;
        lines->last_unit_has_lines = emission_of(lines->nodes, unit) != EMITS_NOTHING;
    }
    return !unit || lines->last_unit_has_lines;
}

/* Goes outwards to a scope that is known or is a function, and then fills in those on the way. */
static DebugScope find_scope(Lines *lines, DebugKey key)
{
    uint32_t base = lines->pending.count, entry = 0;
    while (key && !(entry = visit_node(lines, &lines->scope_numbers, key, SCOPE_FIELDS)))
        key = LAST(lines->pending).node.is_function ? 0 : LAST(lines->pending).node.scope;
    DebugScope scope = entry ? lines->scopes.items[entry - FIRST_ENTRY] : (DebugScope){0};
    while (lines->pending.count > base) {
        PendingNode pending = POP(lines->pending);
        if (pending.node.is_function) {
            scope.function = pending.node.function;
            scope.has_lines = unit_has_lines(lines, pending.node.unit);
        }
        uint32_t file =
            number_map_find(&lines->reader->unit->debug.file_numbers, pending.node.file);
        scope.file = file ? file : scope.file;
        finish_node(lines, &lines->scope_numbers, pending.key, lines->scopes.count);
        PUSH(lines->reader->scratch, lines->scopes, scope);
    }
    return scope;
}

/* Bitcode repeats a location at each instruction, so locations are uniqued by their content. The
 * key is a digest of that, or the next number if another location has taken it. */
static uint32_t find_line(Lines *lines, const SourcePlace *location, uint32_t inlined_at)
{
    Function *function = lines->reader->function;
    uint32_t digest =
        values_digest((uint32_t[]){location->scope, location->line, location->column}, 3);
    uint32_t *line;
    for (; *(line = number_map_pair_slot(function->scratch, &lines->places, digest, inlined_at));
         digest++) {
        const SourceLine *known = &function->lines.items[*line - 1];
        if (known->line == location->line && known->column == location->column &&
            known->scope == location->scope)
            return *line;
    }
    DebugScope scope = find_scope(lines, location->scope);
    if (!scope.has_lines || !scope.file)
        return inlined_at;
    PUSH(function->arena, function->lines,
         (SourceLine){scope.file, location->line, location->column, inlined_at, location->scope,
                      scope.function});
    return *line = function->lines.count;
}

/* Follows the inlinedAt chain, so that each line is numbered after the one that it was inlined
 * at. */
uint32_t line_of_node(Lines *lines, DebugKey location)
{
    uint32_t entry = 0;
    while (location &&
           !(entry = visit_node(lines, &lines->line_numbers, location, LOCATION_FIELDS)))
        location = LAST(lines->pending).node.inlined_at;
    uint32_t line = entry ? entry - FIRST_ENTRY : 0;
    while (lines->pending.count > 0) {
        PendingNode pending = POP(lines->pending);
        line = find_line(lines, &pending.node, line);
        finish_node(lines, &lines->line_numbers, pending.key, line);
    }
    return line;
}

uint32_t line_of_location(Lines *lines, const SourcePlace *location)
{
    return find_line(lines, location, line_of_node(lines, location->inlined_at));
}

bool is_described(const ReadOptions *options, uint64_t emission)
{
    return options->keeps_variables &&
           (emission == EMITS_ALL || (emission == EMITS_LINES && options->describes_lines));
}

bool unit_add_compile_units(Unit *unit, NodeReader reader, NodeItems compile_units)
{
    Module *module = unit->module;
    DebugSource *debug = &unit->debug;
    debug->source = unit->source;
    debug->reader = reader;
    bool has_lines = false;
    EACH(index, compile_units.count) {
        DebugKey key = (DebugKey)compile_units.items[index];
        uint64_t emission = key ? emission_of(reader, key) : EMITS_NOTHING;
        has_lines |= emission != EMITS_NOTHING;
        if (is_described(unit->options, emission))
            PUSH(module->arena, debug->units, key);
    }
    module->has_debug_units |= debug->units.count != 0;
    if (has_lines)
        PUSH(module->arena, module->debug_sources, debug);
    return has_lines;
}

typedef struct {
    String path;
    DebugKey key;
} FilePath;

static String full_path(Arena *arena, const DebugNode *file)
{
    String name = node_text(file, FIELD_NAME), directory = node_text(file, FIELD_DIRECTORY);
    bool is_absolute = string_starts_with(name, STRING("/")) ||
                       string_starts_with(name, STRING("\\")) ||
                       (name.length > 1 && name.data[1] == ':');
    if (is_absolute || directory.length == 0)
        return name;
    Text path = {.arena = arena};
    text_reserve(&path, (size_t)directory.length + 1 + name.length);
    text_add(&path, directory);
    if (directory.data[directory.length - 1] != '/')
        text_add_char(&path, '/');
    text_add(&path, name);
    return text_string(&path);
}

static int compare_paths(const void *left, const void *right)
{
    String a = ((const FilePath *)left)->path, b = ((const FilePath *)right)->path;
    uint32_t common = min_u32(a.length, b.length);
    int order = common ? memcmp(a.data, b.data, common) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

void unit_number_files(Unit *unit, Indices files)
{
    Module *module = unit->module;
    FilePath *paths = NEW_UNSET(module->arena, FilePath, files.count);
    EACH(index, files.count) {
        DebugNode file;
        read_node(unit->debug.reader, files.items[index],
                  FIELD_BIT(FIELD_NAME) | FIELD_BIT(FIELD_DIRECTORY), &file);
        paths[index] = (FilePath){full_path(module->arena, &file), files.items[index]};
    }
    qsort(paths, files.count, sizeof *paths, compare_paths);
    EACH(index, files.count) {
        if (index == 0 || !string_equal(paths[index].path, paths[index - 1].path))
            PUSH(module->arena, module->debug_files, paths[index].path);
        *number_map_slot(module->arena, &unit->debug.file_numbers, paths[index].key) =
            module->debug_files.count;
    }
}
