/* ptxas parses these sections, to put its own frame offsets in. So they keep to DWARF 2, as nvcc's
 * do. */
#include "debug/entries.h"

enum { DWARF_VERSION = 2, HEADER_SIZE = 11, LONGEST_LEB = 10 };
enum { UNIT_ENTRY = 1, MOST_PARAMETERS_PASSED = 256 };

static char *write_unsigned_leb(char *to, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *to++ = (char)(number | 0x80);
    *to++ = (char)number;
    return to;
}

void add_unsigned_leb(Text *bytes, uint64_t number)
{
    text_commit(bytes, write_unsigned_leb(text_reserve(bytes, LONGEST_LEB), number));
}

static char *write_signed_leb(char *to, int64_t number)
{
    for (; number < -0x40 || number >= 0x40; number >>= 7)
        *to++ = (char)(number | 0x80);
    *to++ = (char)(number & 0x7F);
    return to;
}

void add_signed_leb(Text *bytes, int64_t number)
{
    text_commit(bytes, write_signed_leb(text_reserve(bytes, LONGEST_LEB), number));
}

static String unsigned_leb(char buffer[LONGEST_LEB], uint64_t number)
{
    return (String){buffer, (uint32_t)(write_unsigned_leb(buffer, number) - buffer)};
}

EntryId start_unit(EntryTree *tree)
{
    enum { USUAL_ENTRIES = 512, USUAL_ATTRIBUTES = 4 * USUAL_ENTRIES };
    tree->bytes.arena = tree->abbreviations.text.arena = tree->info.text.arena = tree->arena;
    tree->entries.count = tree->attributes.count = 0;
    RESERVE(tree->arena, tree->entries, USUAL_ENTRIES);
    RESERVE(tree->arena, tree->attributes, USUAL_ATTRIBUTES);
    new_entry(tree, 0);
    return new_entry(tree, DW_TAG_compile_unit);
}

EntryId new_entry(EntryTree *tree, uint32_t tag)
{
    PUSH(tree->arena, tree->entries, (DebugEntry){.tag = (uint16_t)tag});
    return tree->entries.count - 1;
}

static bool may_follow(const DebugEntry *entry, const DebugEntry *earlier)
{
    return entry->rank == 0 || (earlier->rank != 0 && earlier->rank <= entry->rank);
}

void adopt_entry(EntryTree *tree, EntryId parent, EntryId child)
{
    DebugEntry *entry = entry_at(tree, child), *owner = entry_at(tree, parent);
    EntryId *link = &owner->first_child;
    if (owner->last_child && may_follow(entry, entry_at(tree, owner->last_child)))
        link = &entry_at(tree, owner->last_child)->next;
    for (uint32_t passed = 0;
         *link && passed < MOST_PARAMETERS_PASSED && may_follow(entry, entry_at(tree, *link));
         passed++)
        link = &entry_at(tree, *link)->next;
    entry->parent = parent;
    entry->next = *link;
    *link = child;
    if (!entry->next)
        owner->last_child = child;
}

static inline Attribute *add_attribute(EntryTree *tree, EntryId id, AttributeName name, Form form)
{
    PUSH(tree->arena, tree->attributes, (Attribute){.name = name, .form = form});
    DebugEntry *entry = entry_at(tree, id);
    *(entry->last_attribute ? &tree->attributes.items[entry->last_attribute - 1].next
                            : &entry->first_attribute) = tree->attributes.count;
    entry->last_attribute = tree->attributes.count;
    return &LAST(tree->attributes);
}

/* The buffer is left with room for more, so that the next few share its memory. */
static String take_bytes(EntryTree *tree)
{
    enum { LEAST_ROOM = 64, NEW_ROOM = 4096 };
    String bytes = text_take(&tree->bytes);
    if (tree->bytes.bytes.capacity < LEAST_ROOM)
        text_reserve(&tree->bytes, NEW_ROOM);
    return bytes;
}

void add_number(EntryTree *tree, EntryId entry, AttributeName name, Form form, uint64_t number)
{
    Attribute *attribute = add_attribute(tree, entry, name, form);
    char *head = attribute->head;
    if (form == DW_FORM_udata) {
        attribute->head_length = (uint8_t)(write_unsigned_leb(head, number) - head);
    } else if (form == DW_FORM_sdata) {
        attribute->head_length = (uint8_t)(write_signed_leb(head, (int64_t)number) - head);
    } else {
        write_little_endian(head, number, sizeof number);
        attribute->head_length = form == DW_FORM_data8   ? 8
                                 : form == DW_FORM_data4 ? 4
                                 : form == DW_FORM_data2 ? 2
                                                         : 1;
    }
}

void add_flag(EntryTree *tree, EntryId entry, AttributeName name, bool flag)
{
    if (flag)
        add_number(tree, entry, name, DW_FORM_flag, 1);
}

void add_text(EntryTree *tree, EntryId entry, AttributeName name, String text)
{
    const char *zero = text.length ? memchr(text.data, '\0', text.length) : NULL;
    uint32_t length = zero ? (uint32_t)(zero - text.data) : text.length;
    if (length == 0)
        return;
    Attribute *attribute = add_attribute(tree, entry, name, DW_FORM_string);
    attribute->tail = text.data;
    attribute->tail_length = length;
}

void add_reference(EntryTree *tree, EntryId entry, AttributeName name, EntryId target)
{
    if (!target)
        return;
    Attribute *attribute = add_attribute(tree, entry, name, DW_FORM_ref4);
    attribute->target = target;
    attribute->head_length = 4;
}

void add_symbol(EntryTree *tree, EntryId entry, AttributeName name, Form form)
{
    Attribute *attribute = add_attribute(tree, entry, name, form);
    String symbol = take_bytes(tree);
    attribute->tail = symbol.data;
    attribute->symbol_length = symbol.length;
}

void add_address_expression(EntryTree *tree, EntryId entry, AttributeName name, uint32_t length)
{
    String bytes = take_bytes(tree);
    uint32_t size = length + (bytes.length > length ? tree->address_size : 0);
    Attribute *attribute =
        add_attribute(tree, entry, name, size <= UINT8_MAX ? DW_FORM_block1 : DW_FORM_block);
    char *end = attribute->head;
    if (size <= UINT8_MAX)
        *end++ = (char)size;
    else
        end = write_unsigned_leb(end, size);
    *end++ = *bytes.data;
    attribute->head_length = (uint8_t)(end - attribute->head);
    attribute->tail = bytes.data + 1;
    attribute->tail_length = length - 1;
    attribute->symbol_length = bytes.length - length;
}

void add_expression(EntryTree *tree, EntryId entry, AttributeName name)
{
    add_address_expression(tree, entry, name, tree->bytes.bytes.count);
}

/* Returns the entries that hang from the root, in preorder. */
static Indices list_written(EntryTree *tree)
{
    Indices written = {.items = NEW_UNSET(tree->arena, EntryId, tree->entries.count)};
    for (EntryId id = UNIT_ENTRY; id;) {
        DebugEntry *entry = entry_at(tree, id);
        written.items[written.count++] = id;
        entry->is_written = true;
        if (entry->first_child) {
            id = entry->first_child;
            continue;
        }
        for (; id != UNIT_ENTRY && !entry_at(tree, id)->next; id = entry_at(tree, id)->parent)
            entry->lists_ended++;
        id = entry_at(tree, id)->next;
    }
    return written;
}

/* False if the reference leads to nothing that is written. */
static bool settle_reference(const EntryTree *tree, EntryId *target)
{
    enum { LONGEST_FORWARDING = 4 };
    for (uint32_t step = 0; step < LONGEST_FORWARDING && entry_at(tree, *target)->stands_for;
         step++)
        *target = entry_at(tree, *target)->stands_for;
    return entry_at(tree, *target)->is_written;
}

static uint32_t symbol_size(const EntryTree *tree, const Attribute *attribute)
{
    return attribute->form == DW_FORM_data4 ? 4 : tree->address_size;
}

/* The shape in `tree->bytes` is the abbreviation's own encoding, by which it is looked up. */
static uint32_t find_abbreviation(EntryTree *tree)
{
    uint32_t number = name_table_find(&tree->abbreviation_numbers, text_string(&tree->bytes));
    if (!number) {
        char buffer[LONGEST_LEB];
        String shape = take_bytes(tree);
        number = tree->abbreviation_numbers.count + 1;
        *name_table_slot(tree->arena, &tree->abbreviation_numbers, shape) = number;
        section_add_bytes(&tree->abbreviations, unsigned_leb(buffer, number));
        section_add_bytes(&tree->abbreviations, shape);
        section_add_number(&tree->abbreviations, 0, 2);
        section_end_line(&tree->abbreviations);
    }
    tree->bytes.bytes.count = 0;
    return number;
}

/* Drops the references that lead nowhere. Returns the size of the entry. */
static uint32_t abbreviate(EntryTree *tree, DebugEntry *entry)
{
    Text *shape = &tree->bytes;
    uint32_t size = entry->lists_ended;
    add_unsigned_leb(shape, entry->tag);
    text_add_char(shape, entry->first_child != 0);
    for (uint32_t *link = &entry->first_attribute; *link;) {
        Attribute *attribute = &tree->attributes.items[*link - 1];
        if (attribute->target && !settle_reference(tree, &attribute->target)) {
            *link = attribute->next;
            continue;
        }
        char *to = write_unsigned_leb(text_reserve(shape, LONGEST_LEB), attribute->name);
        *to = (char)attribute->form;
        text_commit(shape, to + 1);
        size += attribute->head_length + attribute->tail_length +
                (attribute->form == DW_FORM_string) +
                (attribute->symbol_length ? symbol_size(tree, attribute) : 0);
        link = &attribute->next;
    }
    char buffer[LONGEST_LEB];
    entry->abbreviation = find_abbreviation(tree);
    return size + unsigned_leb(buffer, entry->abbreviation).length;
}

/* The bytes between symbols are gathered in the buffer, and written together. */
static void write_entry(EntryTree *tree, const DebugEntry *entry, char *buffer)
{
    Section *info = &tree->info;
    section_end_line(info);
    char *to = write_unsigned_leb(buffer, entry->abbreviation);
    for (uint32_t number = entry->first_attribute; number;) {
        const Attribute *attribute = &tree->attributes.items[number - 1];
        if (attribute->target)
            write_little_endian(to, entry_at(tree, attribute->target)->offset, 4);
        else
            memcpy(to, attribute->head, LONGEST_HEAD);
        to += attribute->head_length;
        if (attribute->symbol_length) {
            String symbol = {attribute->tail + attribute->tail_length, attribute->symbol_length};
            section_add_bytes(info, (String){buffer, (uint32_t)(to - buffer)});
            section_add_symbol(info, symbol, symbol_size(tree, attribute));
            to = buffer;
        }
        if (attribute->tail_length) {
            to = write_string(to, (String){attribute->tail, attribute->tail_length});
            *to = '\0';
            to += attribute->form == DW_FORM_string;
        }
        number = attribute->next;
    }
    if (entry->lists_ended)
        to = (char *)memset(to, 0, entry->lists_ended) + entry->lists_ended;
    section_add_bytes(info, (String){buffer, (uint32_t)(to - buffer)});
}

void finish_unit(EntryTree *tree, size_t later)
{
    enum { TEXT_PER_BYTE = 5 };
    Section *info = &tree->info;
    uint32_t size = HEADER_SIZE, largest = 0;
    Indices written = list_written(tree);
    EACH(index, written.count) {
        DebugEntry *entry = entry_at(tree, written.items[index]);
        entry->offset = size;
        size += abbreviate(tree, entry);
        largest = max_u32(largest, size - entry->offset);
    }
    text_reserve(&info->text,
                 (size_t)size * TEXT_PER_BYTE + tree->abbreviations.text.bytes.count + later);
    section_add_number(info, size - 4, 4);
    section_add_number(info, DWARF_VERSION, 2);
    section_add_symbol(info, STRING(".debug_abbrev"), 4);
    section_add_number(info, tree->address_size, 1);
    char *buffer = NEW_UNSET(tree->arena, char, (size_t)largest + LONGEST_HEAD);
    EACH(index, written.count)
        write_entry(tree, entry_at(tree, written.items[index]), buffer);
    section_end_line(info);
}
