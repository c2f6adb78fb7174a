/* The entries of what a program declares: namespaces, functions, blocks and variables. They say
 * nothing yet of code or of places. */
#include "debug/describer.h"

EntryId entry_for(Describer *describer, DebugKey key)
{
    if (!key)
        return 0;
    uint32_t *entry = number_map_slot(describer->arena, &describer->entries, key);
    if (!*entry) {
        *entry = new_entry(&describer->tree, 0);
        PUSH(describer->arena, describer->queue, (QueuedEntry){key, *entry});
    }
    return *entry;
}

/* Goes outwards past changes of file, and perhaps past blocks. */
static DebugKind skip_scopes(Describer *describer, DebugKey *key, bool skips_blocks)
{
    EACH(step, LONGEST_CHAIN) {
        Outline scope = read_outline(describer, *key);
        if (scope.kind != NODE_BLOCK_FILE && !(scope.kind == NODE_BLOCK && skips_blocks))
            return scope.kind;
        *key = scope.scope;
    }
    return NODE_OTHER;
}

DebugKey local_scope(Describer *describer, DebugKey key)
{
    DebugKind kind = skip_scopes(describer, &key, false);
    return kind == NODE_BLOCK || kind == NODE_SUBPROGRAM ? key : 0;
}

/* A block may have no code, and a debugger then passes over it. */
EntryId context_entry(Describer *describer, DebugKey scope)
{
    DebugKind kind = skip_scopes(describer, &scope, true);
    return kind == NODE_NAMESPACE || kind == NODE_COMPOSITE_TYPE || kind == NODE_SUBPROGRAM
               ? entry_for(describer, scope)
               : describer->root;
}

void add_declaration(Describer *describer, EntryId entry, const DebugNode *node)
{
    EntryTree *tree = &describer->tree;
    add_text(tree, entry, DW_AT_name, node_text(node, FIELD_NAME));
    if (!node_number(node, FIELD_LINE))
        return;
    uint32_t file = file_number(describer, node_key(node, FIELD_FILE));
    if (file)
        add_number(tree, entry, DW_AT_decl_file, DW_FORM_udata, file);
    add_number(tree, entry, DW_AT_decl_line, DW_FORM_udata, node_number(node, FIELD_LINE));
}

void add_type(Describer *describer, EntryId entry, DebugKey type)
{
    add_reference(&describer->tree, entry, DW_AT_type, entry_for(describer, type));
}

void add_accessibility(Describer *describer, EntryId entry, const DebugNode *node)
{
    static const uint8_t ACCESSIBILITIES[] = {[FLAG_PRIVATE] = DW_ACCESS_private,
                                              [FLAG_PROTECTED] = DW_ACCESS_protected,
                                              [FLAG_PUBLIC] = DW_ACCESS_public};
    uint64_t flags = node_number(node, FIELD_FLAGS);
    if (flags & FLAG_PUBLIC)
        add_number(&describer->tree, entry, DW_AT_accessibility, DW_FORM_data1,
                   ACCESSIBILITIES[flags & FLAG_PUBLIC]);
    add_flag(&describer->tree, entry, DW_AT_artificial, flags & FLAG_ARTIFICIAL);
}

/* Returns the list of a pack's own parameters, and 0 for any other. */
static DebugKey add_template_parameter(Describer *describer, EntryId parent, DebugKey key)
{
    EntryTree *tree = &describer->tree;
    DebugNode node;
    read_debug_node(describer, key, ALL_FIELDS, &node);
    uint64_t tag = node_number(&node, FIELD_TAG);
    bool is_pack = tag == DW_TAG_GNU_template_parameter_pack;
    if ((node.kind != NODE_TYPE_PARAMETER && node.kind != NODE_VALUE_PARAMETER) ||
        tag == DW_TAG_GNU_template_template_param)
        return 0;
    EntryId entry = add_child(tree, parent,
                              is_pack ? DW_TAG_GNU_template_parameter_pack
                              : node.kind == NODE_TYPE_PARAMETER ? DW_TAG_template_type_parameter
                                                                 : DW_TAG_template_value_parameter);
    add_text(tree, entry, DW_AT_name, node_text(&node, FIELD_NAME));
    add_type(describer, entry, node_key(&node, FIELD_TYPE));
    if (node_has_number(&node, FIELD_VALUE))
        add_number(tree, entry, DW_AT_const_value, DW_FORM_sdata, node_number(&node, FIELD_VALUE));
    return is_pack ? node_key(&node, FIELD_VALUE) : 0;
}

void add_template_parameters(Describer *describer, EntryId entry, DebugKey list)
{
    NodeItems parameters = read_list(describer, list);
    EACH(index, parameters.count) {
        NodeItems pack = read_list(
            describer, add_template_parameter(describer, entry, (DebugKey)parameters.items[index]));
        EntryId holder = entry_at(&describer->tree, entry)->last_child;
        EACH(member, pack.count)
            add_template_parameter(describer, holder, (DebugKey)pack.items[member]);
    }
}

/* Text leaves out `isDefinition` where it is true, but for a subprogram with packed flags. */
static bool is_definition(const DebugNode *node)
{
    if (node_has_number(node, FIELD_SUBPROGRAM_FLAGS))
        return node_number(node, FIELD_SUBPROGRAM_FLAGS) & SUBPROGRAM_DEFINITION;
    return !node_has_number(node, FIELD_IS_DEFINITION) || node_number(node, FIELD_IS_DEFINITION);
}

/* What functions and global variables share. Returns the entry's parent. */
static EntryId describe_symbol(Describer *describer, EntryId entry, const DebugNode *node)
{
    EntryTree *tree = &describer->tree;
    DebugKey declaration = node_key(node, FIELD_DECLARATION);
    add_reference(tree, entry, DW_AT_specification, entry_for(describer, declaration));
    /* ptxas overruns a buffer if the linkage name comes second. */
    add_text(tree, entry, DW_AT_MIPS_linkage_name, node_text(node, FIELD_LINKAGE_NAME));
    add_declaration(describer, entry, node);
    add_flag(tree, entry, DW_AT_declaration, !is_definition(node));
    add_flag(tree, entry, DW_AT_external,
             !node_number(node, FIELD_IS_LOCAL) &&
                 !(node_number(node, FIELD_SUBPROGRAM_FLAGS) & SUBPROGRAM_LOCAL));
    add_template_parameters(describer, entry, node_key(node, FIELD_TEMPLATE_PARAMETERS));
    return declaration ? describer->root : context_entry(describer, node_key(node, FIELD_SCOPE));
}

static void add_virtuality(Describer *describer, EntryId entry, const DebugNode *node)
{
    EntryTree *tree = &describer->tree;
    uint64_t virtuality =
        (node_number(node, FIELD_SUBPROGRAM_FLAGS) | node_number(node, FIELD_VIRTUALITY)) &
        SUBPROGRAM_VIRTUALITY;
    if (!virtuality)
        return;
    add_number(tree, entry, DW_AT_virtuality, DW_FORM_data1, virtuality);
    text_add_char(&tree->bytes, DW_OP_constu);
    add_unsigned_leb(&tree->bytes, node_number(node, FIELD_VIRTUAL_INDEX));
    add_expression(tree, entry, DW_AT_vtable_elem_location);
    add_reference(tree, entry, DW_AT_containing_type,
                  entry_for(describer, node_key(node, FIELD_CONTAINING_TYPE)));
}

/* The variables that the optimiser may have removed, so that a debugger can say so. Those of a
 * block with no code would only hide others. */
static void add_retained_variables(Describer *describer, DebugKey list)
{
    NodeItems retained = read_list(describer, list);
    EACH(index, retained.count) {
        DebugKey key = (DebugKey)retained.items[index];
        if (number_map_find(&describer->entries, key))
            continue;
        Outline variable = read_outline(describer, key);
        if (variable.kind == NODE_LOCAL &&
            number_map_find(&describer->entries, local_scope(describer, variable.scope)))
            entry_for(describer, key);
    }
}

static EntryId describe_subprogram(Describer *describer, QueuedEntry queued, const DebugNode *node)
{
    EntryTree *tree = &describer->tree;
    EntryId parent = describe_symbol(describer, queued.entry, node);
    DebugNode type;
    read_debug_node(describer, node_key(node, FIELD_TYPE), FIELD_BIT(FIELD_ELEMENTS), &type);
    NodeItems types = read_list(describer, node_key(&type, FIELD_ELEMENTS));
    add_type(describer, queued.entry, types.count ? (DebugKey)types.items[0] : 0);
    add_flag(tree, queued.entry, DW_AT_prototyped,
             node_number(node, FIELD_FLAGS) & FLAG_PROTOTYPED);
    add_accessibility(describer, queued.entry, node);
    add_virtuality(describer, queued.entry, node);
    uint32_t copies = number_map_find(&describer->copies, queued.key);
    if (copies > 1)
        add_number(tree, queued.entry, DW_AT_inline, DW_FORM_data1, DW_INL_inlined);
    if (copies)
        add_retained_variables(describer, node_key(node, FIELD_RETAINED));
    else if (!is_definition(node))
        add_parameter_types(describer, queued.entry, types);
    return parent;
}

/* Each of these two returns the entry's parent, or 0 if it describes nothing. */

static EntryId describe_node(Describer *describer, QueuedEntry queued, const DebugNode *node)
{
    EntryTree *tree = &describer->tree;
    EntryId entry = queued.entry;
    DebugKey scope = node_key(node, FIELD_SCOPE);
    switch (node->kind) {
    case NODE_SUBPROGRAM:
        entry_at(tree, entry)->tag = DW_TAG_subprogram;
        return describe_subprogram(describer, queued, node);
    case NODE_LOCAL:
        entry_at(tree, entry)->rank = (uint32_t)node_number(node, FIELD_ARGUMENT);
        entry_at(tree, entry)->tag =
            entry_at(tree, entry)->rank ? DW_TAG_formal_parameter : DW_TAG_variable;
        add_declaration(describer, entry, node);
        add_type(describer, entry, node_key(node, FIELD_TYPE));
        add_accessibility(describer, entry, node);
        return entry_for(describer, local_scope(describer, scope));
    case NODE_GLOBAL:
        entry_at(tree, entry)->tag = DW_TAG_variable;
        add_type(describer, entry, node_key(node, FIELD_TYPE));
        return describe_symbol(describer, entry, node);
    case NODE_NAMESPACE:
        entry_at(tree, entry)->tag = DW_TAG_namespace;
        add_text(tree, entry, DW_AT_name, node_text(node, FIELD_NAME));
        add_flag(tree, entry, DW_AT_export_symbols, node_number(node, FIELD_IS_INLINE));
        return context_entry(describer, scope);
    case NODE_IMPORT:
        entry_at(tree, entry)->tag = node_number(node, FIELD_TAG) == DW_TAG_imported_module
                                         ? DW_TAG_imported_module
                                         : DW_TAG_imported_declaration;
        add_declaration(describer, entry, node);
        add_reference(tree, entry, DW_AT_import,
                      entry_for(describer, node_key(node, FIELD_ENTITY)));
        return context_entry(describer, scope);
    default: return describe_type(describer, entry, node) ? context_entry(describer, scope) : 0;
    }
}

/* A block says no more than its outline, which has been read for its code or its variables. */
static EntryId describe(Describer *describer, QueuedEntry queued)
{
    uint32_t outline = number_map_find(&describer->outline_numbers, queued.key);
    if (outline && describer->outlines.items[outline - 1].kind == NODE_BLOCK) {
        entry_at(&describer->tree, queued.entry)->tag = DW_TAG_lexical_block;
        return entry_for(describer,
                         local_scope(describer, describer->outlines.items[outline - 1].scope));
    }
    DebugNode node;
    read_debug_node(describer, queued.key, ALL_FIELDS & ~FIELD_BIT(FIELD_ITEMS), &node);
    return describe_node(describer, queued, &node);
}

void describe_queued(Describer *describer)
{
    for (; describer->queue_start < describer->queue.count; describer->queue_start++) {
        QueuedEntry queued = describer->queue.items[describer->queue_start];
        EntryId parent = describe(describer, queued);
        if (parent)
            adopt_entry(&describer->tree, parent, queued.entry);
    }
}
