/* ptxas parses these sections, to put its own frame offsets in. So they keep to DWARF 2, as nvcc's
 * do. Strings are written as numbers, so that no name can end a directive. */
#include "debug/entries.h"

enum { BYTES_IN_LINE = 40, DWARF_VERSION = 2, HEADER_SIZE = 11, LONGEST_LEB = 10 };
enum { UNIT_ENTRY = 1, MOST_PARAMETERS_PASSED = 256 };

static void end_line(Section *section)
{
    if (section->line_bytes)
        text_add_char(&section->text, '\n');
    section->line_bytes = 0;
}

/* A comma and the digits of each byte, as one little-endian word. */
#define SPELL(n)                                                \
    ((n) < 10 ? ',' | ('0' + (n)) << 8                          \
     : (n) < 100                                                \
         ? ',' | ('0' + (n) / 10) << 8 | ('0' + (n) % 10) << 16 \
         : ',' | ('0' + (n) / 100) << 8 | ('0' + (n) / 10 % 10) << 16 | ('0' + (n) % 10) << 24)
#define SPELL_4(n) SPELL(n), SPELL((n) + 1), SPELL((n) + 2), SPELL((n) + 3)
#define SPELL_16(n) SPELL_4(n), SPELL_4((n) + 4), SPELL_4((n) + 8), SPELL_4((n) + 12)
#define SPELL_64(n) SPELL_16(n), SPELL_16((n) + 16), SPELL_16((n) + 32), SPELL_16((n) + 48)
static const uint32_t SPELLINGS[] = {SPELL_64(0), SPELL_64(64), SPELL_64(128), SPELL_64(192)};

void section_add_bytes(Section *section, String bytes)
{
    char *to = text_reserve(&section->text, (size_t)bytes.length * 5 + 16);
    const uint8_t *next = (const uint8_t *)bytes.data;
    for (uint32_t left = bytes.length, count; left > 0; left -= count) {
        if (section->line_bytes == BYTES_IN_LINE) {
            *to++ = '\n';
            section->line_bytes = 0;
        }
        char *first = section->line_bytes ? NULL : (to = WRITE_LITERAL(to, "\t.b8"));
        count = min_u32(left, BYTES_IN_LINE - section->line_bytes);
        section->line_bytes += count;
        for (const uint8_t *end = next + count; next < end; next++) {
            memcpy(to, &SPELLINGS[*next], sizeof *SPELLINGS);
            to += 2 + (*next >= 10) + (*next >= 100);
        }
        if (first)
            *first = ' ';
    }
    text_commit(&section->text, to);
    section->size += bytes.length;
}

static void add_little_endian(char *to, uint64_t number, uint32_t size)
{
    EACH(index, size)
        to[index] = (char)(number >> 8 * index);
}

void section_add_number(Section *section, uint64_t number, uint32_t size)
{
    char bytes[sizeof number];
    add_little_endian(bytes, number, size);
    section_add_bytes(section, (String){bytes, size});
}

Text *section_start_symbol(Section *section, uint32_t size)
{
    end_line(section);
    if (size == 8)
        TEXT_ADD(&section->text, "\t.b64 ");
    else
        TEXT_ADD(&section->text, "\t.b32 ");
    section->size += size;
    return &section->text;
}

void section_add_symbol(Section *section, String symbol, uint32_t size)
{
    text_add(section_start_symbol(section, size), symbol);
    text_add_char(&section->text, '\n');
}

void section_open(Text *output, const char *name, Section *section)
{
    TEXT_ADD(output, ".section ");
    text_add(output, string_from(name));
    TEXT_ADD(output, "\n{\n");
    section->text = *output;
}

void section_close(Text *output, Section *section)
{
    end_line(section);
    *output = section->text;
    TEXT_ADD(output, "}\n");
}

void section_write(Text *output, const char *name, Section *section)
{
    if (section->size == 0)
        return;
    String body = text_string(&section->text);
    section_open(output, name, section);
    text_add(&section->text, body);
    section_close(output, section);
}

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

void add_signed_leb(Text *bytes, int64_t number)
{
    for (; number < -0x40 || number >= 0x40; number >>= 7)
        text_add_char(bytes, (char)(number | 0x80));
    text_add_char(bytes, (char)(number & 0x7F));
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

static void add_attribute(EntryTree *tree, EntryId id, Attribute attribute)
{
    PUSH(tree->arena, tree->attributes, attribute);
    DebugEntry *entry = entry_at(tree, id);
    *(entry->last_attribute ? &tree->attributes.items[entry->last_attribute - 1].next
                            : &entry->first_attribute) = tree->attributes.count;
    entry->last_attribute = tree->attributes.count;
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
    if (form == DW_FORM_udata) {
        add_unsigned_leb(&tree->bytes, number);
    } else if (form == DW_FORM_sdata) {
        add_signed_leb(&tree->bytes, (int64_t)number);
    } else {
        uint32_t size = form == DW_FORM_data8   ? 8
                        : form == DW_FORM_data4 ? 4
                        : form == DW_FORM_data2 ? 2
                                                : 1;
        add_little_endian(text_reserve(&tree->bytes, size), number, size);
        tree->bytes.bytes.count += size;
    }
    add_attribute(tree, entry, (Attribute){name, form, .bytes = take_bytes(tree)});
}

void add_flag(EntryTree *tree, EntryId entry, AttributeName name, bool flag)
{
    if (flag)
        add_attribute(tree, entry, (Attribute){name, DW_FORM_flag, .bytes = STRING("\1")});
}

void add_text(EntryTree *tree, EntryId entry, AttributeName name, String text)
{
    const char *zero = text.length ? memchr(text.data, '\0', text.length) : NULL;
    text.length = zero ? (uint32_t)(zero - text.data) : text.length;
    if (text.length)
        add_attribute(tree, entry, (Attribute){name, DW_FORM_string, .bytes = text});
}

void add_reference(EntryTree *tree, EntryId entry, AttributeName name, EntryId target)
{
    if (target)
        add_attribute(tree, entry, (Attribute){name, DW_FORM_ref4, .target = target});
}

void add_symbol(EntryTree *tree, EntryId entry, AttributeName name, Form form, String symbol)
{
    add_attribute(tree, entry, (Attribute){name, form, .symbol = symbol});
}

void add_expression(EntryTree *tree, EntryId entry, AttributeName name, String symbol)
{
    String bytes = take_bytes(tree);
    Form form = bytes.length + tree->address_size <= UINT8_MAX ? DW_FORM_block1 : DW_FORM_block;
    add_attribute(tree, entry, (Attribute){name, form, .symbol = symbol, .bytes = bytes});
}

/* In preorder; 0 after the last. `*ended` counts the lists of children that end on the way. */
static EntryId next_entry(const EntryTree *tree, EntryId id, uint32_t *ended)
{
    *ended = 0;
    if (entry_at(tree, id)->first_child)
        return entry_at(tree, id)->first_child;
    for (; id != UNIT_ENTRY && !entry_at(tree, id)->next; id = entry_at(tree, id)->parent)
        ++*ended;
    return entry_at(tree, id)->next;
}

/* The first attribute from this one on that is written, or NULL. */
static const Attribute *written_from(const EntryTree *tree, uint32_t number)
{
    for (; number; number = tree->attributes.items[number - 1].next) {
        const Attribute *attribute = &tree->attributes.items[number - 1];
        if (!attribute->target || entry_at(tree, attribute->target)->is_written)
            return attribute;
    }
    return NULL;
}

#define EACH_ATTRIBUTE(attribute, tree, entry)                                                 \
    for (const Attribute *attribute = written_from(tree, (entry)->first_attribute); attribute; \
         attribute = written_from(tree, attribute->next))

static uint32_t symbol_size(const EntryTree *tree, const Attribute *attribute)
{
    return !attribute->symbol.length          ? 0
           : attribute->form == DW_FORM_data4 ? 4
                                              : tree->address_size;
}

static uint32_t attribute_size(const EntryTree *tree, const Attribute *attribute)
{
    char buffer[LONGEST_LEB];
    uint32_t size = attribute->bytes.length + symbol_size(tree, attribute);
    switch (attribute->form) {
    case DW_FORM_ref4: return 4;
    case DW_FORM_string:
    case DW_FORM_block1: return size + 1;
    case DW_FORM_block: return size + unsigned_leb(buffer, size).length;
    default: return size;
    }
}

/* An abbreviation is looked up by its own encoding. Returns the size of the entry. */
static uint32_t abbreviate(EntryTree *tree, DebugEntry *entry)
{
    Text *shape = &tree->bytes;
    uint32_t size = 0;
    add_unsigned_leb(shape, entry->tag);
    text_add_char(shape, entry->first_child != 0);
    EACH_ATTRIBUTE(attribute, tree, entry)
    {
        char *to = write_unsigned_leb(text_reserve(shape, LONGEST_LEB), attribute->name);
        *to = (char)attribute->form;
        text_commit(shape, to + 1);
        size += attribute_size(tree, attribute);
    }
    char buffer[LONGEST_LEB];
    entry->abbreviation = name_table_find(&tree->abbreviation_numbers, text_string(shape));
    if (!entry->abbreviation) {
        String bytes = take_bytes(tree);
        entry->abbreviation = tree->abbreviation_numbers.count + 1;
        *name_table_slot(tree->arena, &tree->abbreviation_numbers, bytes) = entry->abbreviation;
        section_add_bytes(&tree->abbreviations, unsigned_leb(buffer, entry->abbreviation));
        section_add_bytes(&tree->abbreviations, bytes);
        section_add_number(&tree->abbreviations, 0, 2);
        end_line(&tree->abbreviations);
    }
    shape->bytes.count = 0;
    return size + unsigned_leb(buffer, entry->abbreviation).length;
}

/* The bytes of an entry are gathered in `tree->bytes`, and written together. */
static void flush_bytes(EntryTree *tree)
{
    section_add_bytes(&tree->info, text_string(&tree->bytes));
    tree->bytes.bytes.count = 0;
}

static void write_attribute(EntryTree *tree, const Attribute *attribute)
{
    String bytes = attribute->bytes;
    uint32_t size = symbol_size(tree, attribute);
    char *to = text_reserve(&tree->bytes, bytes.length + LONGEST_LEB);
    if (attribute->form == DW_FORM_ref4) {
        add_little_endian(to, entry_at(tree, attribute->target)->offset, 4);
        to += 4;
    } else if (attribute->form == DW_FORM_block1) {
        *to++ = (char)(bytes.length + size);
    } else if (attribute->form == DW_FORM_block) {
        to = write_unsigned_leb(to, bytes.length + size);
    }
    if (size) {
        if (bytes.length) {
            *to++ = *bytes.data;
            bytes = string_slice(bytes, 1, bytes.length);
        }
        text_commit(&tree->bytes, to);
        flush_bytes(tree);
        section_add_symbol(&tree->info, attribute->symbol, size);
        to = tree->bytes.bytes.items;
    }
    if (bytes.length == 1)
        *to++ = *bytes.data;
    else if (bytes.length)
        to = write_string(to, bytes);
    *to = '\0';
    text_commit(&tree->bytes, to + (attribute->form == DW_FORM_string));
}

static void forward_references(EntryTree *tree)
{
    enum { LONGEST_FORWARDING = 4 };
    EACH(index, tree->attributes.count) {
        EntryId *target = &tree->attributes.items[index].target;
        for (uint32_t step = 0; step < LONGEST_FORWARDING && entry_at(tree, *target)->stands_for;
             step++)
            *target = entry_at(tree, *target)->stands_for;
    }
}

void finish_unit(EntryTree *tree)
{
    enum { TEXT_PER_BYTE = 4 };
    Section *info = &tree->info;
    uint32_t ended, size = HEADER_SIZE;
    forward_references(tree);
    for (EntryId id = UNIT_ENTRY; id; id = next_entry(tree, id, &ended))
        entry_at(tree, id)->is_written = true;
    for (EntryId id = UNIT_ENTRY; id; size += ended) {
        entry_at(tree, id)->offset = size;
        size += abbreviate(tree, entry_at(tree, id));
        id = next_entry(tree, id, &ended);
    }
    text_reserve(&info->text, (size_t)size * TEXT_PER_BYTE);
    section_add_number(info, size - 4, 4);
    section_add_number(info, DWARF_VERSION, 2);
    section_add_symbol(info, STRING(".debug_abbrev"), 4);
    section_add_number(info, tree->address_size, 1);
    for (EntryId id = UNIT_ENTRY; id;) {
        const DebugEntry *entry = entry_at(tree, id);
        end_line(info);
        add_unsigned_leb(&tree->bytes, entry->abbreviation);
        EACH_ATTRIBUTE(attribute, tree, entry)
        write_attribute(tree, attribute);
        for (id = next_entry(tree, id, &ended); ended > 0; ended--)
            text_add_char(&tree->bytes, 0);
        flush_bytes(tree);
    }
    end_line(info);
}
