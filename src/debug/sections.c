/* The compile units, and what each lists. */
#include "debug/describer.h"

enum { FREE_WORK = 1 << 20, WORK_PER_BYTE = 64, WORK_PER_NODE = 16, TEXT_PER_RESIDENCE = 96 };

/* NULL if the key is in none. */
static const DebugSource *source_holding(const Module *module, DebugKey key)
{
    EACH(index, module->debug_sources.count) {
        const Source *source = module->debug_sources.items[index]->source;
        if (key - source->start < source->bytes.length)
            return module->debug_sources.items[index];
    }
    return NULL;
}

void read_debug_node(Describer *describer, DebugKey key, FieldSet wanted, DebugNode *node)
{
    const DebugSource *source =
        describer->work_left > 0 ? source_holding(describer->module, key) : NULL;
    read_node(source ? source->reader : (NodeReader){0}, source ? key : 0, wanted, node);
    describer->work_left -= WORK_PER_NODE + (int64_t)node->items.count +
                            node_text(node, FIELD_NAME).length +
                            node_text(node, FIELD_LINKAGE_NAME).length;
}

Outline read_outline(Describer *describer, DebugKey key)
{
    uint32_t *number = number_map_slot(describer->arena, &describer->outline_numbers, key);
    if (!*number) {
        DebugNode node;
        read_debug_node(describer, key, 0, &node);
        if (node.kind == NODE_LOCAL)
            read_debug_node(
                describer, key,
                FIELD_BIT(FIELD_SCOPE) | FIELD_BIT(FIELD_TYPE) | FIELD_BIT(FIELD_ARGUMENT), &node);
        else if (node.kind == NODE_BLOCK || node.kind == NODE_BLOCK_FILE)
            read_debug_node(describer, key, FIELD_BIT(FIELD_SCOPE), &node);
        PUSH(describer->arena, describer->outlines,
             (Outline){node.kind, node_key(&node, FIELD_SCOPE), node_key(&node, FIELD_TYPE),
                       (uint32_t)node_number(&node, FIELD_ARGUMENT)});
        *number = describer->outlines.count;
    }
    return describer->outlines.items[*number - 1];
}

Expression read_any_expression(Describer *describer, DebugKey key)
{
    const DebugSource *source = source_holding(describer->module, key);
    return source ? read_expression(source->reader, key)
                  : (Expression){.size = TO_THE_END, .is_understood = true};
}

NodeItems read_list(Describer *describer, DebugKey key)
{
    DebugNode list;
    read_debug_node(describer, key, FIELD_BIT(FIELD_ITEMS), &list);
    return list.kind == NODE_TUPLE ? list.items : (NodeItems){0};
}

uint32_t file_number(const Describer *describer, DebugKey file)
{
    const DebugSource *source = source_holding(describer->module, file);
    return source ? number_map_find(&source->file_numbers, file) : 0;
}

static void describe_unit_itself(Describer *describer, const DebugNode *unit)
{
    EntryTree *tree = &describer->tree;
    DebugNode file;
    read_debug_node(describer, node_key(unit, FIELD_FILE), ALL_FIELDS, &file);
    uint64_t language = node_number(unit, FIELD_LANGUAGE);
    add_text(tree, describer->root, DW_AT_producer, node_text(unit, FIELD_PRODUCER));
    add_number(tree, describer->root, DW_AT_language, DW_FORM_data2,
               language - 1 < UINT16_MAX ? language : DW_LANG_C_plus_plus);
    add_text(tree, describer->root, DW_AT_name, node_text(&file, FIELD_NAME));
    TEXT_ADD(&tree->bytes, ".debug_line");
    add_symbol(tree, describer->root, DW_AT_stmt_list, DW_FORM_data4);
    add_text(tree, describer->root, DW_AT_comp_dir, node_text(&file, FIELD_DIRECTORY));
    TEXT_ADD(&tree->bytes, "0");
    add_symbol(tree, describer->root, DW_AT_low_pc, DW_FORM_addr);
}

/* A variable that has been cut up is listed once for each fragment, and has no place. */
static void describe_globals(Describer *describer, const DebugSource *source, DebugKey list)
{
    NodeItems globals = read_list(describer, list);
    NumberMap placed = {0};
    EACH(index, globals.count) {
        DebugKey key = (DebugKey)globals.items[index];
        DebugNode pair;
        read_debug_node(describer, key, ALL_FIELDS, &pair);
        DebugKey variable = pair.kind == NODE_GLOBAL ? key : node_key(&pair, FIELD_ENTITY);
        if (variable && (*number_map_slot(describer->arena, &placed, variable))++ == 0)
            add_global_place(describer, entry_for(describer, variable),
                             number_map_find(&source->symbols, key),
                             node_key(&pair, FIELD_EXPRESSION));
    }
}

static void describe_each(Describer *describer, DebugKey list)
{
    NodeItems nodes = read_list(describer, list);
    EACH(index, nodes.count)
        entry_for(describer, (DebugKey)nodes.items[index]);
}

/* C++'s headers import hundreds of functions. Only what is described anyway is worth a name. */
static void describe_imports(Describer *describer, DebugKey list)
{
    NodeItems imports = read_list(describer, list);
    EACH(index, imports.count) {
        DebugNode import;
        read_debug_node(describer, (DebugKey)imports.items[index], FIELD_BIT(FIELD_ENTITY),
                        &import);
        if (number_map_find(&describer->entries, node_key(&import, FIELD_ENTITY)))
            entry_for(describer, (DebugKey)imports.items[index]);
    }
}

static void describe_unit(Describer *describer, const DebugSource *source, DebugKey key,
                          Indices symbols, const FunctionDebug *const *functions)
{
    DebugNode unit;
    read_debug_node(describer, key, ALL_FIELDS, &unit);
    describer->root = start_unit(&describer->tree);
    describer->index_type = describer->queue.count = describer->queue_start = 0;
    describer->entries = describer->copies = (NumberMap){0};
    describe_unit_itself(describer, &unit);

    ScopeTree *trees = NEW_UNSET(describer->arena, ScopeTree, symbols.count);
    size_t residences = 0;
    EACH(index, symbols.count) {
        const FunctionDebug *debug = functions[symbols.items[index]];
        trees[index] = find_scopes(describer, symbols.items[index], debug);
        residences += debug->residences.count;
    }
    text_reserve(&describer->locations.text, residences * TEXT_PER_RESIDENCE);
    describe_globals(describer, source, node_key(&unit, FIELD_GLOBALS));
    EACH(index, symbols.count)
        describe_function(describer, &trees[index]);
    describe_each(describer, node_key(&unit, FIELD_ENUMERATIONS));
    describe_each(describer, node_key(&unit, FIELD_RETAINED));
    describe_queued(describer);
    describe_imports(describer, node_key(&unit, FIELD_IMPORTS));
    describe_queued(describer);
    finish_unit(&describer->tree,
                (size_t)describer->locations.text.bytes.count + describer->ranges.text.bytes.count);
}

typedef struct {
    const DebugSource *source;
    DebugKey key;
    Indices functions;
} CompileUnit;

typedef ARRAY(CompileUnit) CompileUnits;

static CompileUnits find_units(Describer *describer, const FunctionDebug *const *functions)
{
    const Module *module = describer->module;
    CompileUnits units = {0};
    NumberMap numbers = {0};
    EACH(place, module->debug_sources.count) {
        const DebugSource *source = module->debug_sources.items[place];
        describer->work_left += WORK_PER_BYTE * (int64_t)source->source->bytes.length;
        EACH(index, source->units.count) {
            uint32_t *number =
                number_map_slot(describer->arena, &numbers, source->units.items[index]);
            if (!*number)
                PUSH(describer->arena, units,
                     (CompileUnit){source, source->units.items[index], {0}});
            *number = *number ? *number : units.count;
        }
    }
    EACH(id, module->symbols.count) {
        if (!functions[id])
            continue;
        DebugNode subprogram;
        read_debug_node(describer, functions[id]->lines[functions[id]->opening_line - 1].scope,
                        FIELD_BIT(FIELD_UNIT), &subprogram);
        uint32_t number = number_map_find(&numbers, node_key(&subprogram, FIELD_UNIT));
        if (number)
            PUSH(describer->arena, units.items[number - 1].functions, id);
        describer->work_left += WORK_PER_BYTE * (int64_t)functions[id]->line_count;
    }
    return units;
}

void write_debug_sections(Text *output, const Module *module, const Target *target,
                          const bool *is_live, const FunctionDebug *const *functions,
                          DebugNames names)
{
    Arena *arena = output->arena;
    Describer describer = {
        .arena = arena,
        .module = module,
        .target = target,
        .is_live = is_live,
        .names = names,
        .tree = {.arena = arena, .address_size = module->types->layout.pointer_bits[0] / 8},
        .locations.text.arena = arena,
        .ranges.text.arena = arena,
        .work_left = FREE_WORK};
    CompileUnits units = find_units(&describer, functions);
    EntryTree *tree = &describer.tree;
    section_open(output, ".debug_info", &tree->info);
    EACH(index, units.count)
        describe_unit(&describer, units.items[index].source, units.items[index].key,
                      units.items[index].functions, functions);
    section_close(output, &tree->info);
    section_add_number(&tree->abbreviations, 0, 1);
    section_write(output, ".debug_abbrev", &tree->abbreviations);
    section_write(output, ".debug_loc", &describer.locations);
    section_write(output, ".debug_ranges", &describer.ranges);
}
