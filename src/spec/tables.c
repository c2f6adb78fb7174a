/* Starts the loader's tables, and in the end joins them into one block of bytes. */
#include "spec/sections.h"

/* Each of these leaves the inherited spec's items at their own indices. Only the second finds them
 * again when an equal one is added, which matters where equal indices stand for equal items. */
#define INHERIT(loader, array, table)                                             \
    (RESERVE((loader)->arena, (loader)->array, (loader)->inherited->table.count), \
     (loader)->array.count = (loader)->inherited->table.count,                    \
     memcpy((loader)->array.items, SPEC_TABLE((loader)->inherited, char, table),  \
            (loader)->array.count * sizeof *(loader)->array.items))

#define INHERIT_SHARED(loader, table, runs)             \
    do {                                                \
        INHERIT(loader, table, table);                  \
        (loader)->table.count = 0;                      \
        EACH(index, (loader)->inherited->table.count) { \
            (loader)->table.count++;                    \
            SHARE(loader, table, runs, index);          \
        }                                               \
    } while (0)

void start_tables(Loader *loader)
{
    /* Index 0 of each of these stands for none. */
    loader_string(loader, STRING(""));
    APPEND(loader, types)->type = TYPE_VOID;
    APPEND(loader, pieces)->shortcut = NO_SHORTCUT;
    if (!loader->inherited)
        return;
    /* All that an intrinsic points to. */
    INHERIT(loader, strings.bytes, strings);
    INHERIT(loader, pieces, pieces);
    INHERIT(loader, nodes, nodes);
    INHERIT(loader, signatures, signatures);
    INHERIT_SHARED(loader, intrinsic_values, shared_values);
    INHERIT_SHARED(loader, requirements, shared_requirements);
}

static SpecTable add_table(Text *block, const void *items, uint32_t count, size_t item_size)
{
    SpecTable table = {block->bytes.count, count};
    text_add(block, (String){items, (uint32_t)(count * item_size)});
    while (block->bytes.count % ARENA_ALIGN)
        text_add_char(block, '\0');
    return table;
}

/* From MOST_SPEC_TYPES for each opcode to as many as there are. */
static uint32_t compact(uint16_t *by_pair, uint32_t type_count)
{
    EACH(opcode, OPCODE_COUNT)
        memmove(by_pair + opcode * type_count, by_pair + pair_key(opcode, 0),
                type_count * sizeof *by_pair);
    return OPCODE_COUNT * type_count;
}

const Spec *lay_out(Loader *loader)
{
    loader->first_legality.count = compact(loader->first_legality.items, loader->types.count);
    loader->first_rule.count = compact(loader->first_rule.items, loader->types.count);
    EACH(index, SHORT_STRING)
        text_add_char(&loader->strings, '\0');

    Spec *header = &loader->header;
    Text block = {.arena = loader->arena};
    add_table(&block, header, 1, sizeof *header);
    /* What every compile reads comes first, to lie in few pages. Among the pieces and strings too,
     * those of rules are before those of intrinsics. */
#define ADD(table)  \
    header->table = \
        add_table(&block, loader->table.items, loader->table.count, sizeof *loader->table.items)
    ADD(architectures);
    ADD(gpus);
    ADD(versions);
    ADD(types);
    ADD(classes);
    ADD(registers);
    ADD(spaces);
    ADD(access_shapes);
    ADD(modifiers);
    ADD(system_calls);
    ADD(reflection_functions);
    ADD(questions);
    ADD(reflection_flags);
    ADD(requirements);
    ADD(first_legality);
    ADD(legality);
    ADD(first_rule);
    ADD(rules);
    ADD(nodes);
    ADD(pieces);
    header->strings =
        add_table(&block, loader->strings.bytes.items, loader->strings.bytes.count, 1);
    ADD(relaxed_functions);
    ADD(approximations);
    ADD(intrinsic_values);
    ADD(signatures);
    ADD(instance_slots);
    ADD(intrinsics);
    ADD(instances);
    ADD(assembly_rules);
    ADD(assembly_tests);
#undef ADD
    header->size = block.bytes.count;
    return memcpy(block.bytes.items, header, sizeof *header);
}
