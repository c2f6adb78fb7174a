#include "spec/loader.h"

#include "spec/words.h"

uint32_t loader_share(Loader *loader, NameTable *runs, const void *items, size_t item_size,
                      uint32_t start, uint32_t *count)
{
    if (start == *count)
        return 0;
    /* An array that grows leaves its old items readable, so the key stays valid. */
    String run = {(const char *)items + start * item_size,
                  (uint32_t)((*count - start) * item_size)};
    uint32_t *earlier = name_table_slot(loader->arena, runs, run);
    if (*earlier)
        *count = start;
    else
        *earlier = start + 1;
    return *earlier - 1;
}

SpecString loader_string(Loader *loader, String text)
{
    uint32_t start = loader->strings.bytes.count;
    text_add_char(&loader->strings, (char)min_u32(text.length, LONG_STRING));
    text_add(&loader->strings, text);
    text_add_char(&loader->strings, '\0');
    return SHARE(loader, strings.bytes, shared_strings, start);
}

String loader_filled_text(const Tree *tree)
{
    String text = tree_text(tree);
    if (tree->has_placeholder)
        TREE_FAIL(tree, "unknown placeholder in '%.*s'", SHOW(text));
    return text;
}

SpecString loader_text(Loader *loader, const Tree *tree)
{
    return tree ? loader_string(loader, loader_filled_text(tree)) : 0;
}

String loader_string_at(const Loader *loader, SpecString string)
{
    return string_from(loader->strings.bytes.items + string + 1);
}

SpecPlace loader_place(Loader *loader, const Tree *tree)
{
    return (SpecPlace){loader_string(loader, tree->file->name), tree->line};
}

Type loader_type(const Tree *place, String name)
{
    Type type = type_parse_short(name);
    if (type == TYPE_VOID && !STRING_IS(name, "void")) {
        Nearest nearest = {.word = name};
        words_offer(&nearest, COMMON_TYPE_WORDS);
        tree_fail_unknown(place, "type", nearest);
    }
    return type;
}

Opcode loader_opcode(const Tree *place, String name)
{
    Opcode opcode = opcode_named(name);
    if (opcode_is(opcode, LEAF)) {
        Nearest nearest = {.word = name};
        offer_operations(&nearest);
        tree_fail_unknown(place, "operation", nearest);
    }
    return opcode;
}

const Space *loader_space(const Loader *loader, const Tree *name)
{
    Nearest nearest = {.word = tree_text(name)};
    EACH(index, loader->spaces.count) {
        nearest_offer(&nearest, loader_string_at(loader, loader->spaces.items[index].name));
        if (string_equal(nearest.best, nearest.word))
            return &loader->spaces.items[index];
    }
    tree_fail_unknown(name, "address space", nearest);
}

const char *loader_type_name(Loader *loader, Type type)
{
    Text name = {.arena = loader->arena};
    type_print_short(&name, type);
    return arena_copy_string(loader->arena, text_string(&name)).data;
}

uint8_t loader_type_index(Loader *loader, const Tree *place, Type type)
{
    if (type_is_pointer(type))
        TREE_FAIL(place, "pointers are integers by this stage; name an integer type");
    EACH(index, loader->types.count)
        if (loader->types.items[index].type == type)
            return (uint8_t)index;
    if (loader->types.count == MOST_SPEC_TYPES)
        TREE_FAIL(place, "the spec passes the limit of %d types", MOST_SPEC_TYPES - 1);

    uint8_t index = (uint8_t)loader->types.count;
    APPEND(loader, types)->type = type;
    uint32_t slot = spec_type_slot(&loader->header, type);
    loader->header.slot_types[slot] = type;
    loader->header.slot_indices[slot] = index;
    return index;
}

void loader_spend(Loader *loader, const Tree *place, uint64_t bytes)
{
    if ((loader->expanded_bytes += bytes) > LIMIT_SPEC_BYTES)
        TREE_FAIL(place, "with its axes expanded, the spec passes the limit of %d bytes",
                  LIMIT_SPEC_BYTES);
}

/* Tables refer to instances by 16 bits, and keep 0 for none. */
void loader_count_instance(Loader *loader, const Tree *place)
{
    if (++loader->instance_count >= LIMIT_SPEC_INSTANCES)
        TREE_FAIL(place, "the spec reaches the limit of %d rows, rules and intrinsics",
                  LIMIT_SPEC_INSTANCES);
}

static void check_replaces(const Tree *later, const Tree *earlier, String name)
{
    if (later->file->layer == earlier->file->layer)
        TREE_FAIL(later, "'%.*s' is already given at %.*s:%u", SHOW(name),
                  SHOW(earlier->file->name), earlier->line);
}

/* A section with nothing under its key is an empty scalar. */
static const Tree *section_of(const Tree *document, const char *section, TreeKind kind)
{
    const Tree *tree = tree_optional(document, section);
    if (!tree || (tree->kind == TREE_SCALAR && tree->text.length == 0))
        return NULL;
    return tree_expect(tree, kind);
}

const Tree *loader_mapping(Loader *loader, const char *section)
{
    Trees keys = {0}, values = {0};
    NameTable numbers = {0};
    Tree *merged = arena_copy(loader->arena, loader->documents.items[0], sizeof *merged);
    EACH(document, loader->documents.count) {
        const Tree *part = section_of(loader->documents.items[document], section, TREE_MAPPING);
        if (!part)
            continue;
        *merged = *part;
        EACH(index, part->count) {
            const Tree *key = part->keys[index];
            uint32_t *number = name_table_slot(loader->arena, &numbers, key->text);
            if (*number) {
                check_replaces(key, keys.items[*number - 1], key->text);
                keys.items[*number - 1] = key;
                values.items[*number - 1] = part->items[index];
            } else {
                PUSH(loader->arena, keys, key);
                PUSH(loader->arena, values, part->items[index]);
                *number = keys.count;
            }
        }
    }
    merged->keys = keys.items;
    merged->items = values.items;
    merged->count = keys.count;
    return merged;
}

const Tree *loader_setting(const Loader *loader, const char *section)
{
    const Tree *setting = NULL;
    EACH(document, loader->documents.count) {
        const Tree *later = tree_optional(loader->documents.items[document], section);
        if (later && setting)
            check_replaces(later, setting, string_from(section));
        setting = later ? later : setting;
    }
    return setting;
}

Trees loader_entries(Loader *loader, const char *section)
{
    Trees entries = {0};
    EACH(document, loader->documents.count) {
        const Tree *list = section_of(loader->documents.items[document], section, TREE_LIST);
        if (list)
            EACH(index, list->count)
                PUSH(loader->arena, entries, tree_expect(list->items[index], TREE_MAPPING));
    }
    return entries;
}
