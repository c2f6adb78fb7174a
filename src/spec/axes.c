#include "spec/axes.h"

#include "spec/scanner.h"
#include "spec/words.h"

typedef struct {
    Loader *loader;
    const Bindings *bindings;
    uint32_t depth;
} Substitution;

static const Binding *find_binding(const Bindings *bindings, String name)
{
    EACH(index, bindings->count)
        if (string_equal(bindings->items[index].name, name))
            return &bindings->items[index];
    return NULL;
}

static const Tree *find_field(const Tree *value, String field, Nearest *nearest)
{
    if (!value || value->kind != TREE_MAPPING)
        return NULL;
    const Tree *found = tree_find(value, field);
    if (!found && nearest)
        EACH(index, value->count)
            nearest_offer(nearest, value->keys[index]->text);
    return found;
}

/* What `axis`, `axis.field` or `axis.field?` stands for; NULL if it starts with no axis. */
static const Tree *look_up(Loader *loader, const Bindings *bindings, const Tree *place, String path)
{
    bool is_optional = path.length && path.data[path.length - 1] == '?';
    path.length -= is_optional;
    const Binding *binding = find_binding(bindings, take_until(&path, '.'));
    if (!binding)
        return NULL;
    if (path.length == 0)
        return binding->key ? binding->key : binding->value;

    const Tree *value = binding->value;
    for (bool is_first = true; path.length; is_first = false) {
        Nearest nearest = {.word = take_until(&path, '.')};
        const Tree *field = find_field(value, nearest.word, is_optional ? NULL : &nearest);
        if (!field && is_first && STRING_IS(nearest.word, "to"))
            field = value;
        if (!field && is_optional)
            return tree_scalar(loader->arena, place, STRING(""));
        if (!field)
            tree_fail_unknown(place, "field", nearest);
        value = field;
    }
    return value;
}

/* The text between the braces, if a simple placeholder starts at `start`; else empty. */
static String placeholder_at(String text, uint32_t start)
{
    if (!string_starts_with(string_slice(text, start, text.length), STRING("${")))
        return (String){0};
    for (uint32_t end = start + 2; end < text.length; end++) {
        char next = text.data[end];
        if (next == '}')
            return string_slice(text, start + 2, end);
        if (!is_name_character(next) && next != '.' && next != '?')
            break;
    }
    return (String){0};
}

/* One pass. A scalar that is nothing but a placeholder may become a list or a mapping. */
static const Tree *fill_scalar(Substitution *substitution, const Tree *scalar)
{
    Loader *loader = substitution->loader;
    String text = scalar->text;
    Text filled = {.arena = loader->arena};
    uint32_t copied = 0;
    EACH(at, text.length) {
        if (text.data[at] != '$')
            continue;
        String path = placeholder_at(text, at);
        const Tree *value =
            path.length ? look_up(loader, substitution->bindings, scalar, path) : NULL;
        if (!value)
            continue;
        loader_spend(loader, scalar, value->bytes);
        if (path.length + 3 == text.length)
            return value;
        if (value->kind != TREE_SCALAR)
            TREE_FAIL(scalar, "${%.*s} is not a single value, so it cannot be part of a text",
                      SHOW(path));
        text_add(&filled, string_slice(text, copied, at));
        text_add(&filled, value->text);
        copied = at + path.length + 3;
    }
    if (copied == 0)
        return NULL;
    text_add(&filled, string_slice(text, copied, text.length));
    loader_spend(loader, scalar, scalar->bytes);
    return tree_scalar(loader->arena, scalar, text_string(&filled));
}

static const Tree *fill(Substitution *substitution, const Tree *tree);

static const Tree **fill_each(Substitution *substitution, const Tree **trees, uint32_t count)
{
    const Tree **filled = NEW_UNSET(substitution->loader->arena, const Tree *, count);
    EACH(index, count)
        filled[index] = fill(substitution, trees[index]);
    return filled;
}

static const Tree *fill_collection(Substitution *substitution, const Tree *tree)
{
    Loader *loader = substitution->loader;
    loader_spend(loader, tree, sizeof *tree + tree->count * 2 * sizeof tree);
    Tree *copy = arena_copy(loader->arena, tree, sizeof *tree);
    copy->items = fill_each(substitution, tree->items, tree->count);
    if (tree->kind == TREE_MAPPING) {
        copy->keys = fill_each(substitution, tree->keys, tree->count);
        EACH(index, copy->count)
            tree_expect(copy->keys[index], TREE_SCALAR);
    }
    tree_measure(copy);
    return copy;
}

/* What was filled in may hold placeholders of its own. */
static const Tree *fill(Substitution *substitution, const Tree *tree)
{
    if (!tree->has_placeholder)
        return tree;
    if (++substitution->depth > LIMIT_NESTING)
        TREE_FAIL(tree, "placeholders nest past the limit of %d levels; does one stand for itself?",
                  LIMIT_NESTING);
    if (tree->kind == TREE_SCALAR) {
        const Tree *filled = fill_scalar(substitution, tree);
        tree = filled ? fill(substitution, filled) : tree;
    } else {
        tree = fill_collection(substitution, tree);
    }
    substitution->depth--;
    return tree;
}

const Tree *axes_substitute(Loader *loader, const Bindings *bindings, const Tree *tree)
{
    return fill(&(Substitution){loader, bindings, 0}, tree);
}

void axes_offer(Nearest *nearest, const Bindings *bindings)
{
    EACH(index, bindings->count)
        nearest_offer(nearest, bindings->items[index].name);
}

typedef struct {
    Loader *loader;
    const Tree *written, *only, *except;
    Tree body;
    Binding axes[MOST_AXES + 1]; /* each with all its values as its `value` */
    uint32_t axis_count;
    uint32_t types_axis; /* its index, or past the last */
    Bindings bindings;
    const Tree *type;
    void (*visit)(void *, const Instance *);
    void *context;
} Family;

static bool is_among(String text, const Tree *wanted)
{
    if (wanted->kind != TREE_LIST)
        return string_equal(text, tree_text(wanted));
    EACH(index, wanted->count)
        if (is_among(text, wanted->items[index]))
            return true;
    return false;
}

static bool is_at(Family *family, const Tree *combination)
{
    tree_expect(combination, TREE_MAPPING);
    EACH(index, combination->count) {
        const Tree *key = combination->keys[index];
        const Tree *value = look_up(family->loader, &family->bindings, key, key->text);
        if (!value) {
            Nearest nearest = {.word = key->text};
            axes_offer(&nearest, &family->bindings);
            tree_fail_unknown(key, "axis", nearest);
        }
        if (!is_among(tree_text(value), combination->items[index]))
            return false;
    }
    return true;
}

static bool is_at_any(Family *family, const Tree *combinations)
{
    combinations = axes_substitute(family->loader, &family->bindings, combinations);
    loader_spend(family->loader, combinations, combinations->nodes);
    if (combinations->kind != TREE_LIST)
        return is_at(family, combinations);
    EACH(index, combinations->count)
        if (is_at(family, combinations->items[index]))
            return true;
    return false;
}

static void visit_instance(Family *family)
{
    if ((family->only && !is_at_any(family, family->only)) ||
        (family->except && is_at_any(family, family->except)))
        return;
    const Tree *entry = axes_substitute(family->loader, &family->bindings, &family->body);
    loader_spend(family->loader, entry, entry->bytes);
    family->visit(family->context,
                  &(Instance){family->written, entry, family->type, &family->bindings});
}

static const Tree *number_tree(Loader *loader, const Tree *place, uint64_t number)
{
    Text digits = {.arena = loader->arena};
    text_add_unsigned(&digits, number);
    return tree_scalar(loader->arena, place, text_string(&digits));
}

static void expand_from(Family *family, uint32_t axis);

static void expand_at(Family *family, uint32_t axis, const Tree *key, const Tree *value)
{
    Bindings *bindings = &family->bindings;
    uint32_t count = bindings->count;
    loader_spend(family->loader, &family->body, sizeof(Tree));
    bindings->items[bindings->count++] = (Binding){family->axes[axis].name, key, value};
    if (axis == family->types_axis) {
        family->type = key ? key : value;
        Type type = loader_type(family->type, tree_text(family->type));
        const Tree *bits = number_tree(family->loader, key, type_element_bits(type));
        bindings->items[bindings->count++] = (Binding){STRING("bits"), bits, NULL};
    }
    expand_from(family, axis + 1);
    bindings->count = count;
}

/* A scalar is one value, or a range such as 0..7. */
static void expand_scalar(Family *family, uint32_t axis, const Tree *scalar)
{
    String rest = scalar->text;
    uint64_t first, last;
    if (parse_decimal(take_until(&rest, '.'), &first) && string_starts_with(rest, STRING(".")) &&
        parse_decimal(string_slice(rest, 1, rest.length), &last)) {
        for (uint64_t number = first; number <= last; number++)
            expand_at(family, axis, number_tree(family->loader, scalar, number), NULL);
    } else {
        expand_at(family, axis, scalar, NULL);
    }
}

static void expand_list(Family *family, uint32_t axis, const Tree *list)
{
    EACH(index, list->count) {
        const Tree *item = list->items[index];
        if (item->kind == TREE_LIST)
            expand_list(family, axis, item);
        else if (item->kind == TREE_MAPPING)
            expand_at(family, axis, NULL, item);
        else
            expand_scalar(family, axis, item);
    }
}

static void expand_from(Family *family, uint32_t axis)
{
    if (axis == family->axis_count) {
        visit_instance(family);
        return;
    }
    const Tree *values =
        axes_substitute(family->loader, &family->bindings, family->axes[axis].value);
    if (values->kind == TREE_SCALAR)
        expand_scalar(family, axis, values);
    else if (values->kind == TREE_LIST)
        expand_list(family, axis, values);
    else
        EACH(index, values->count)
            expand_at(family, axis, values->keys[index], values->items[index]);
}

static void add_types_axis(Family *family, const Tree *types)
{
    family->types_axis = family->axis_count;
    family->axes[family->axis_count++] = (Binding){STRING("type"), NULL, types};
}

/* An axis may use those before it, so `types` comes last if it uses any, and otherwise first. */
static void find_axes(Family *family, const Tree *entry)
{
    const Tree *types = tree_optional(entry, "types"), *axes = tree_optional(entry, "axes");
    family->types_axis = MOST_AXES + 1;
    if (types && !types->has_placeholder)
        add_types_axis(family, types);
    if (axes) {
        if (tree_expect(axes, TREE_MAPPING)->count > MOST_AXES)
            TREE_FAIL(axes, "the entry passes the limit of %d axes", MOST_AXES);
        EACH(index, axes->count)
            family->axes[family->axis_count++] =
                (Binding){axes->keys[index]->text, NULL, axes->items[index]};
    }
    if (types && types->has_placeholder)
        add_types_axis(family, types);
}

static Tree without_axes(Arena *arena, const Tree *entry)
{
    Tree body = *entry;
    body.keys = NEW_UNSET(arena, const Tree *, entry->count);
    body.items = NEW_UNSET(arena, const Tree *, entry->count);
    body.count = 0;
    EACH(index, entry->count) {
        if (words_find("axes types only except", entry->keys[index]->text) != NO_WORD)
            continue;
        body.keys[body.count] = entry->keys[index];
        body.items[body.count++] = entry->items[index];
    }
    tree_measure(&body);
    return body;
}

void axes_expand(Loader *loader, const char *section, const char *keys,
                 void (*visit)(void *, const Instance *), void *context)
{
    Family *family = NEW_UNSET(loader->arena, Family, 1);
    Trees entries = loader_entries(loader, section);
    EACH(index, entries.count) {
        const Tree *entry = entries.items[index];
        tree_check_keys(entry, keys);
        *family = (Family){.loader = loader,
                           .written = entry,
                           .only = tree_optional(entry, "only"),
                           .except = tree_optional(entry, "except"),
                           .body = without_axes(loader->arena, entry),
                           .visit = visit,
                           .context = context};
        find_axes(family, entry);
        expand_from(family, 0);
    }
}
