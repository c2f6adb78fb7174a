/* The sections that describe the machine itself: its name, its registers and its memory. */
#include "spec/needs.h"
#include "spec/sections.h"
#include "spec/words.h"

enum { WIDEST_ACCESS = 128, MOST_ACCESS_SHAPES = 256 };

static uint8_t type_index_of(Loader *loader, const Tree *name)
{
    Type type = loader_type(name, tree_text(name));
    if (type == TYPE_VOID)
        TREE_FAIL(name, "expected the type of a value, not void");
    return loader_type_index(loader, name, type);
}

static void load_target(Loader *loader)
{
    const Tree *target = loader_mapping(loader, "target");
    tree_check_keys(target, "name output triple gpu");
    Spec *header = &loader->header;
    header->name = loader_text(loader, tree_required(target, "name"));
    header->writes_ptx = tree_choice(tree_required(target, "output"), "output", "none ptx");
    header->default_triple = loader_text(loader, tree_required(target, "triple"));
    header->default_gpu = (uint8_t)needs_gpu(loader, tree_required(target, "gpu"));

    const Tree *architectures = loader_mapping(loader, "architectures");
    EACH(index, architectures->count) {
        const Tree *layout = architectures->items[index];
        if (!layout_parse(&(Layout){0}, tree_text(layout)))
            TREE_FAIL(layout, "this is not a little-endian datalayout");
        Architecture *architecture = APPEND(loader, architectures);
        architecture->architecture = loader_text(loader, architectures->keys[index]);
        architecture->layout = loader_text(loader, layout);
    }
}

static void add_register_rows(Loader *loader, const Tree *types, Needs needs, bool is_restricted)
{
    RegisterClass *owner = &LAST(loader->classes);
    Trees names = tree_items(loader->arena, types);
    EACH(index, names.count) {
        const Tree *name = names.items[index];
        uint8_t type = type_index_of(loader, name);
        EACH(earlier, loader->registers.count) {
            RegisterRow row = loader->registers.items[earlier];
            if (row.type != type || !needs_imply(loader, needs, row.needs))
                continue;
            String other = loader_string_at(loader, loader->classes.items[row.register_class].name);
            TREE_FAIL(name, "%.*s is already in the class %.*s", SHOW(name->text), SHOW(other));
        }
        RegisterRow *row = APPEND(loader, registers);
        row->type = type;
        row->register_class = (uint8_t)(loader->classes.count - 1);
        row->is_restricted = is_restricted;
        row->needs = needs;
        if (owner->type == TYPE_VOID)
            owner->type = loader->types.items[type].type;
    }
}

static SpecString read_constraints(Loader *loader, const Tree *list)
{
    Trees letters = tree_items(loader->arena, list);
    Text joined = {.arena = loader->arena};
    EACH(index, letters.count) {
        if (tree_text(letters.items[index]).length != 1)
            TREE_FAIL(letters.items[index], "a constraint is one letter");
        text_add(&joined, letters.items[index]->text);
        uint8_t *place = &loader->header.classes_by_letter[(uint8_t)LAST(joined.bytes)];
        *place = *place ? *place : (uint8_t)loader->classes.count;
    }
    return loader_string(loader, text_string(&joined));
}

static void load_class(Loader *loader, const Tree *name, const Tree *entry)
{
    tree_check_keys(entry, "declare prefix types types_if constraints needs restricted");
    RegisterClass *added = APPEND(loader, classes);
    added->name = loader_text(loader, name);
    if (loader->header.writes_ptx) {
        added->declare = loader_text(loader, tree_required(entry, "declare"));
        const Tree *prefix = tree_required(entry, "prefix");
        added->prefix = loader_text(loader, prefix);
        if (prefix->text.length > LONGEST_PREFIX)
            TREE_FAIL(entry, "the prefix passes the limit of %d characters", LONGEST_PREFIX);
        EACH(earlier, loader->classes.count - 1)
            if (loader->classes.items[earlier].prefix == added->prefix)
                TREE_FAIL(entry, "another class has the same prefix");
    }
    added->constraints = read_constraints(loader, tree_optional(entry, "constraints"));
    added->needs = needs_read(loader, tree_optional(entry, "needs"));
    added->place = loader_place(loader, name);

    bool is_restricted = tree_flag(tree_optional(entry, "restricted"));
    add_register_rows(loader, tree_optional(entry, "types"), added->needs, is_restricted);
    const Tree *by_feature = tree_optional(entry, "types_if");
    if (by_feature)
        EACH(index, tree_expect(by_feature, TREE_MAPPING)->count) {
            Needs feature = needs_read(loader, by_feature->keys[index]);
            add_register_rows(loader, by_feature->items[index],
                              needs_both(loader, entry, added->needs, feature), is_restricted);
        }
    if (added->type == TYPE_VOID)
        TREE_FAIL(entry, "the class has no 'types'");
}

static void load_registers(Loader *loader)
{
    const Tree *classes = loader_mapping(loader, "registers");
    if (classes->count > MOST_CLASSES)
        TREE_FAIL(classes->keys[MOST_CLASSES], "the spec passes the limit of %d register classes",
                  MOST_CLASSES);
    EACH(index, classes->count)
        load_class(loader, classes->keys[index], classes->items[index]);

    Trees immediates = tree_items(loader->arena, loader_setting(loader, "immediates"));
    EACH(index, immediates.count) {
        uint8_t type = type_index_of(loader, immediates.items[index]);
        loader->types.items[type].has_immediates = true;
    }
}

static void load_spaces(Loader *loader)
{
    const Tree *spaces = loader_mapping(loader, "spaces");
    memset(loader->header.spaces_by_role, NO_SPACE, sizeof loader->header.spaces_by_role);
    EACH(index, spaces->count) {
        const Tree *name = spaces->keys[index], *entry = spaces->items[index];
        tree_check_keys(entry, "number spelling ordered window small contains needs");
        Space *space = APPEND(loader, spaces);
        space->name = loader_text(loader, name);
        space->spelling = loader_text(loader, tree_optional(entry, "spelling"));
        space->number =
            (uint8_t)tree_number(tree_required(entry, "number"), 0, LIMIT_ADDRESS_SPACE);
        space->is_ordered = tree_flag(tree_optional(entry, "ordered"));
        space->has_window = tree_flag(tree_optional(entry, "window"));
        space->is_small = tree_flag(tree_optional(entry, "small"));
        space->inner = NO_SPACE;
        space->needs = needs_read(loader, tree_optional(entry, "needs"));
        uint8_t *place = &loader->header.spaces_by_number[space->number];
        if (*place)
            TREE_FAIL(entry, "the address space %.*s has the same number",
                      SHOW(spaces->keys[*place - 1]->text));
        *place = (uint8_t)(index + 1);
        uint32_t role = words_find(SPACE_ROLE_WORDS, name->text);
        if (role != NO_WORD)
            loader->header.spaces_by_role[role] = space->number;
    }
    EACH(index, spaces->count) {
        const Tree *inner = tree_optional(spaces->items[index], "contains");
        if (inner)
            loader->spaces.items[index].inner = loader_space(loader, inner)->number;
    }
}

static void load_elements(Loader *loader)
{
    const Tree *elements = loader_mapping(loader, "elements");
    EACH(index, elements->count) {
        uint8_t type = type_index_of(loader, elements->keys[index]);
        Trees spellings = tree_items(loader->arena, elements->items[index]);
        if (spellings.count < 1 || spellings.count > 2)
            TREE_FAIL(elements->items[index], "expected one spelling, or an unsigned and a signed");
        loader->types.items[type].access = loader_text(loader, spellings.items[0]);
        loader->types.items[type].signed_access = loader_text(loader, LAST(spellings));
    }
}

static uint8_t read_power_of_two(const Tree *tree)
{
    uint32_t number = tree_number(tree, 1, WIDEST_ACCESS);
    if (!is_power_of_two(number))
        TREE_FAIL(tree, "expected a power of two, not %u", number);
    return (uint8_t)number;
}

static void load_access_shapes(Loader *loader, const Tree *entry)
{
    tree_check_keys(entry, "bytes lanes space needs");
    Trees sizes = tree_items(loader->arena, tree_required(entry, "bytes"));
    Trees lanes = tree_items(loader->arena, tree_required(entry, "lanes"));
    const Tree *space = tree_optional(entry, "space");
    EACH(size, sizes.count)
        EACH(lane, lanes.count) {
            if (loader->access_shapes.count == MOST_ACCESS_SHAPES)
                TREE_FAIL(entry, "the spec passes the limit of %d accesses", MOST_ACCESS_SHAPES);
            AccessShape *shape = APPEND(loader, access_shapes);
            shape->element_bytes = read_power_of_two(sizes.items[size]);
            shape->lanes = read_power_of_two(lanes.items[lane]);
            shape->space = space ? loader_space(loader, space)->number : NO_SPACE;
            shape->needs = needs_read(loader, tree_optional(entry, "needs"));
        }
}

static void load_accesses(Loader *loader)
{
    const Tree *widest = loader_setting(loader, "widest_access");
    loader->header.widest_access = widest ? read_power_of_two(widest) : WIDEST_ACCESS;
    const Tree *accesses = loader_setting(loader, "accesses");
    Trees entries = tree_items(loader->arena, accesses);
    EACH(index, entries.count)
        load_access_shapes(loader, entries.items[index]);

    EACH(index, loader->access_shapes.count) {
        AccessShape shape = loader->access_shapes.items[index];
        if (shape.element_bytes * shape.lanes == 1 && shape.space == NO_SPACE &&
            shape.needs == NEEDS_NOTHING)
            return;
    }
    TREE_FAIL(accesses ? accesses : loader->documents.items[0],
              "'accesses' must allow a single byte in every space and on every GPU");
}

static void load_parameter_bytes(Loader *loader)
{
    const Tree *limits = loader_mapping(loader, "parameter_bytes");
    tree_check_keys(limits, "usual most");
    const Tree *usual = tree_optional(limits, "usual"), *most = tree_optional(limits, "most");
    loader->header.usual_parameter_bytes = usual ? tree_number(usual, 0, UINT32_MAX) : UINT32_MAX;
    loader->header.most_parameter_bytes = most ? tree_number(most, 0, UINT32_MAX) : UINT32_MAX;
}

static void load_orders_and_scopes(Loader *loader)
{
    const Tree *orders = loader_mapping(loader, "orders");
    EACH(index, orders->count) {
        uint32_t order = tree_choice(orders->keys[index], "order", ORDER_WORDS " volatile");
        *(order < ORDER_COUNT ? &loader->header.orders[order] : &loader->header.volatile_spelling) =
            loader_text(loader, orders->items[index]);
    }
    const Tree *scopes = loader_mapping(loader, "scopes");
    EACH(index, scopes->count) {
        uint32_t scope = tree_choice(scopes->keys[index], "scope", SCOPE_WORDS);
        loader->header.scopes[scope] = loader_text(loader, scopes->items[index]);
    }
}

void load_machine(Loader *loader)
{
    load_target(loader);
    load_registers(loader);
    load_spaces(loader);
    load_elements(loader);
    load_accesses(loader);
    load_orders_and_scopes(loader);
    load_parameter_bytes(loader);
}
