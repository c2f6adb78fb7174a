/* The entries of types. A member gets a new entry in each type that lists it, since metadata shares
 * equal nodes. */
#include "debug/describer.h"

static void add_size(Describer *describer, EntryId entry, const DebugNode *node)
{
    add_number(&describer->tree, entry, DW_AT_byte_size, DW_FORM_udata,
               (node_number(node, FIELD_SIZE) + 7) / 8);
}

static bool is_pointer_tag(uint64_t tag)
{
    return tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
           tag == DW_TAG_rvalue_reference_type;
}

TypeShape shape_of_type(Describer *describer, DebugKey type)
{
    const FieldSet wanted = FIELD_BIT(FIELD_TAG) | FIELD_BIT(FIELD_SIZE) | FIELD_BIT(FIELD_TYPE) |
                            FIELD_BIT(FIELD_ENCODING);
    uint32_t *known = number_map_slot(describer->arena, &describer->type_shapes, type);
    for (uint32_t step = 0; !*known; step++) {
        DebugNode node;
        read_debug_node(describer, step < LONGEST_CHAIN ? type : 0, wanted, &node);
        uint64_t size = (node_number(&node, FIELD_SIZE) + 7) / 8;
        if (size == 0 && is_pointer_tag(node_number(&node, FIELD_TAG)))
            size = describer->tree.address_size;
        if (size != 0 || node.kind != NODE_DERIVED_TYPE)
            *known = 2 * (uint32_t)min_u64(size, INT32_MAX - 1) +
                     (node_number(&node, FIELD_ENCODING) == DW_ATE_signed) + 1;
        type = node_key(&node, FIELD_TYPE);
    }
    return (TypeShape){(*known - 1) / 2, (*known - 1) % 2};
}

void add_parameter_types(Describer *describer, EntryId entry, NodeItems types)
{
    EntryTree *tree = &describer->tree;
    for (uint32_t index = 1; index < types.count; index++) {
        DebugKey key = (DebugKey)types.items[index];
        EntryId parameter =
            add_child(tree, entry, key ? DW_TAG_formal_parameter : DW_TAG_unspecified_parameters);
        add_type(describer, parameter, key);
        DebugNode type; /* only `this` is artificial, and it comes first */
        read_debug_node(describer, index == 1 ? key : 0, FIELD_BIT(FIELD_FLAGS), &type);
        add_flag(tree, parameter, DW_AT_artificial,
                 node_number(&type, FIELD_FLAGS) & FLAG_ARTIFICIAL);
    }
}

/* DWARF 2 counts the bits of a field from the top of its storage, which may be any run of bytes. */
static void add_member_place(Describer *describer, EntryId entry, const DebugNode *member)
{
    EntryTree *tree = &describer->tree;
    uint64_t offset = node_number(member, FIELD_OFFSET), bits = node_number(member, FIELD_SIZE);
    if (node_number(member, FIELD_FLAGS) & FLAG_BIT_FIELD) {
        uint64_t storage =
            shape_of_type(describer, node_key(member, FIELD_TYPE)).size * UINT64_C(8);
        uint64_t low = storage ? offset % storage : offset % 8;
        if (low + bits > storage) {
            low = offset % 8;
            storage = align_up(low + bits, 8);
        }
        add_number(tree, entry, DW_AT_byte_size, DW_FORM_udata, storage / 8);
        add_number(tree, entry, DW_AT_bit_size, DW_FORM_udata, bits);
        add_number(tree, entry, DW_AT_bit_offset, DW_FORM_udata, storage - low - bits);
        offset -= low;
    }
    text_add_char(&tree->bytes, DW_OP_plus_uconst);
    add_unsigned_leb(&tree->bytes, offset / 8);
    add_expression(tree, entry, DW_AT_data_member_location);
}

/* The offset of a virtual base is in the vtable, so many bytes before where the object points. */
static void add_virtual_base_place(EntryTree *tree, EntryId entry, uint64_t distance)
{
    static const char TO_VTABLE[] = {DW_OP_dup, DW_OP_deref, DW_OP_constu};
    static const char TO_BASE[] = {DW_OP_minus, DW_OP_deref, DW_OP_plus};
    text_add(&tree->bytes, (String){TO_VTABLE, sizeof TO_VTABLE});
    add_unsigned_leb(&tree->bytes, distance);
    text_add(&tree->bytes, (String){TO_BASE, sizeof TO_BASE});
    add_expression(tree, entry, DW_AT_data_member_location);
    add_number(tree, entry, DW_AT_virtuality, DW_FORM_data1, DW_VIRTUALITY_virtual);
}

static void describe_member(Describer *describer, EntryId entry, const DebugNode *member)
{
    EntryTree *tree = &describer->tree;
    uint64_t flags = node_number(member, FIELD_FLAGS);
    bool is_base = node_number(member, FIELD_TAG) == DW_TAG_inheritance;
    entry_at(tree, entry)->tag = is_base ? DW_TAG_inheritance : DW_TAG_member;
    add_declaration(describer, entry, member);
    add_type(describer, entry, node_key(member, FIELD_TYPE));
    add_accessibility(describer, entry, member);
    /* Metadata leaves out what C++ implies, but in DWARF 2 bases are private and members public. */
    bool is_in_class = entry_at(tree, entry_at(tree, entry)->parent)->tag == DW_TAG_class_type;
    if (!(flags & FLAG_PUBLIC) && is_base != is_in_class)
        add_number(tree, entry, DW_AT_accessibility, DW_FORM_data1,
                   is_base ? DW_ACCESS_public : DW_ACCESS_private);
    if (flags & FLAG_STATIC_MEMBER) {
        add_flag(tree, entry, DW_AT_external, true);
        add_flag(tree, entry, DW_AT_declaration, true);
        if (node_has_number(member, FIELD_VALUE))
            add_number(tree, entry, DW_AT_const_value, DW_FORM_sdata,
                       node_number(member, FIELD_VALUE));
    } else if (is_base && (flags & FLAG_VIRTUAL)) {
        add_virtual_base_place(tree, entry, node_number(member, FIELD_OFFSET));
    } else {
        add_member_place(describer, entry, member);
    }
}

static bool is_member(const DebugNode *node)
{
    uint64_t tag = node_number(node, FIELD_TAG);
    return node->kind == NODE_DERIVED_TYPE &&
           (tag == DW_TAG_member || tag == DW_TAG_inheritance || tag == DW_TAG_variable);
}

static void add_subrange(Describer *describer, EntryId array, const DebugNode *range)
{
    EntryTree *tree = &describer->tree;
    if (!describer->index_type) {
        describer->index_type = add_child(tree, describer->root, DW_TAG_base_type);
        add_text(tree, describer->index_type, DW_AT_name, STRING("__ARRAY_SIZE_TYPE__"));
        add_number(tree, describer->index_type, DW_AT_encoding, DW_FORM_data1, DW_ATE_unsigned);
        add_number(tree, describer->index_type, DW_AT_byte_size, DW_FORM_udata, 8);
    }
    EntryId entry = add_child(tree, array, DW_TAG_subrange_type);
    add_reference(tree, entry, DW_AT_type, describer->index_type);
    uint64_t count = node_number(range, FIELD_COUNT);
    if (node_has_number(range, FIELD_LOWER_BOUND))
        add_number(tree, entry, DW_AT_lower_bound, DW_FORM_sdata,
                   node_number(range, FIELD_LOWER_BOUND));
    if (node_has_number(range, FIELD_COUNT) && (int64_t)count >= 0)
        add_number(tree, entry, DW_AT_count, DW_FORM_udata, count);
    else if (node_has_number(range, FIELD_UPPER_BOUND))
        add_number(tree, entry, DW_AT_upper_bound, DW_FORM_sdata,
                   node_number(range, FIELD_UPPER_BOUND));
}

static void add_enumerator(EntryTree *tree, EntryId enumeration, const DebugNode *node)
{
    EntryId entry = add_child(tree, enumeration, DW_TAG_enumerator);
    add_text(tree, entry, DW_AT_name, node_text(node, FIELD_NAME));
    add_number(tree, entry, DW_AT_const_value,
               node_number(node, FIELD_IS_UNSIGNED) ? DW_FORM_udata : DW_FORM_sdata,
               node_number(node, FIELD_VALUE));
}

/* Rust's enums. A variant with no value is taken for every tag that the others leave. */
static void add_variant_part(Describer *describer, EntryId parent, const DebugNode *part)
{
    EntryTree *tree = &describer->tree;
    EntryId entry = add_child(tree, parent, DW_TAG_variant_part);
    DebugNode member;
    read_debug_node(describer, node_key(part, FIELD_DISCRIMINATOR), ALL_FIELDS, &member);
    uint32_t size = shape_of_type(describer, node_key(&member, FIELD_TYPE)).size;
    Form form = size == 1   ? DW_FORM_data1
                : size == 2 ? DW_FORM_data2
                : size == 4 ? DW_FORM_data4
                            : DW_FORM_data8;
    if (is_member(&member)) {
        EntryId tag = add_child(tree, entry, DW_TAG_member);
        describe_member(describer, tag, &member);
        add_reference(tree, entry, DW_AT_discr, tag);
    }
    NodeItems variants = read_list(describer, node_key(part, FIELD_ELEMENTS));
    EACH(index, variants.count) {
        read_debug_node(describer, (DebugKey)variants.items[index], ALL_FIELDS, &member);
        if (!is_member(&member))
            continue;
        EntryId variant = add_child(tree, entry, DW_TAG_variant);
        if (node_has_number(&member, FIELD_VALUE))
            add_number(tree, variant, DW_AT_discr_value, form, node_number(&member, FIELD_VALUE));
        describe_member(describer, add_child(tree, variant, DW_TAG_member), &member);
    }
}

/* A method or a static member has one entry, which its definition refers to. */
static void add_element(Describer *describer, EntryId parent, DebugKey key)
{
    EntryTree *tree = &describer->tree;
    DebugNode node;
    read_debug_node(describer, key, 0, &node);
    if (node.kind != NODE_SUBPROGRAM)
        read_debug_node(describer, key, ALL_FIELDS, &node);
    if (node.kind == NODE_SUBRANGE)
        add_subrange(describer, parent, &node);
    else if (node.kind == NODE_ENUMERATOR)
        add_enumerator(tree, parent, &node);
    else if (is_member(&node) && !(node_number(&node, FIELD_FLAGS) & FLAG_STATIC_MEMBER))
        describe_member(describer, add_child(tree, parent, DW_TAG_member), &node);
    else if (node_number(&node, FIELD_TAG) == DW_TAG_variant_part)
        add_variant_part(describer, parent, &node);
    else
        entry_for(describer, key);
}

static bool describe_composite(Describer *describer, EntryId entry, const DebugNode *node)
{
    EntryTree *tree = &describer->tree;
    uint64_t tag = node_number(node, FIELD_TAG), flags = node_number(node, FIELD_FLAGS);
    if (tag != DW_TAG_structure_type && tag != DW_TAG_class_type && tag != DW_TAG_union_type &&
        tag != DW_TAG_array_type && tag != DW_TAG_enumeration_type)
        return false;
    entry_at(tree, entry)->tag = (uint16_t)tag;
    add_declaration(describer, entry, node);
    add_type(describer, entry, node_key(node, FIELD_TYPE));
    add_accessibility(describer, entry, node);
    add_flag(tree, entry, DW_AT_declaration, flags & FLAG_DECLARATION);
    add_flag(tree, entry, DW_AT_enum_class, flags & FLAG_ENUM_CLASS);
    add_flag(tree, entry, DW_AT_GNU_vector, flags & FLAG_VECTOR);
    if (tag == DW_TAG_array_type ? flags & FLAG_VECTOR : !(flags & FLAG_DECLARATION))
        add_size(describer, entry, node);
    add_reference(tree, entry, DW_AT_containing_type,
                  entry_for(describer, node_key(node, FIELD_CONTAINING_TYPE)));
    add_template_parameters(describer, entry, node_key(node, FIELD_TEMPLATE_PARAMETERS));
    NodeItems elements = read_list(describer, node_key(node, FIELD_ELEMENTS));
    EACH(index, elements.count)
        add_element(describer, entry, (DebugKey)elements.items[index]);
    return true;
}

static bool describe_derived(Describer *describer, EntryId entry, const DebugNode *node)
{
    EntryTree *tree = &describer->tree;
    uint64_t tag = node_number(node, FIELD_TAG);
    if (is_member(node) && (node_number(node, FIELD_FLAGS) & FLAG_STATIC_MEMBER)) {
        describe_member(describer, entry, node);
        return true;
    }
    if (tag == DW_TAG_restrict_type || tag == DW_TAG_atomic_type) { /* DWARF 2 has neither */
        EntryId base = entry_for(describer, node_key(node, FIELD_TYPE));
        entry_at(tree, entry)->stands_for = base;
        return false;
    }
    if (tag == DW_TAG_template_alias || tag == DW_TAG_immutable_type)
        tag = tag == DW_TAG_template_alias ? DW_TAG_typedef : DW_TAG_const_type;
    if (!is_pointer_tag(tag) && tag != DW_TAG_ptr_to_member_type && tag != DW_TAG_typedef &&
        tag != DW_TAG_const_type && tag != DW_TAG_volatile_type)
        return false;
    entry_at(tree, entry)->tag = (uint16_t)tag;
    add_declaration(describer, entry, node);
    add_type(describer, entry, node_key(node, FIELD_TYPE));
    uint64_t bits = node_number(node, FIELD_SIZE);
    if (is_pointer_tag(tag) && bits != 0 && bits != tree->address_size * UINT64_C(8))
        add_size(describer, entry, node);
    if (node_has_number(node, FIELD_ADDRESS_CLASS))
        add_number(tree, entry, DW_AT_address_class, DW_FORM_data1,
                   node_number(node, FIELD_ADDRESS_CLASS));
    if (tag == DW_TAG_ptr_to_member_type)
        add_reference(tree, entry, DW_AT_containing_type,
                      entry_for(describer, node_key(node, FIELD_VALUE)));
    return true;
}

bool describe_type(Describer *describer, EntryId entry, const DebugNode *node)
{
    EntryTree *tree = &describer->tree;
    switch (node->kind) {
    case NODE_COMPOSITE_TYPE: return describe_composite(describer, entry, node);
    case NODE_DERIVED_TYPE: return describe_derived(describer, entry, node);
    case NODE_BASIC_TYPE:
        add_text(tree, entry, DW_AT_name, node_text(node, FIELD_NAME));
        entry_at(tree, entry)->tag = DW_TAG_unspecified_type;
        if (node_number(node, FIELD_TAG) != DW_TAG_unspecified_type) {
            entry_at(tree, entry)->tag = DW_TAG_base_type;
            add_number(tree, entry, DW_AT_encoding, DW_FORM_data1,
                       node_number(node, FIELD_ENCODING));
            add_size(describer, entry, node);
        }
        return true;
    case NODE_SUBROUTINE_TYPE: {
        NodeItems types = read_list(describer, node_key(node, FIELD_ELEMENTS));
        entry_at(tree, entry)->tag = DW_TAG_subroutine_type;
        add_type(describer, entry, types.count ? (DebugKey)types.items[0] : 0);
        add_flag(tree, entry, DW_AT_prototyped, true);
        add_parameter_types(describer, entry, types);
        return true;
    }
    default: return false;
    }
}
