/* DWARF's tree of debugging information entries, and its sections as the data directives of PTX. */
#ifndef PTXC_DEBUG_ENTRIES_H
#define PTXC_DEBUG_ENTRIES_H

#include "base/name_table.h"
#include "base/text.h"
#include "debug/dwarf.h"

/* The body of a section. Ready for use once `text.arena` is set. */
typedef struct {
    Text text;
    uint32_t size;       /* in bytes */
    uint32_t line_bytes; /* in the line that is open, if one is */
} Section;

void section_add_bytes(Section *section, String bytes);
void section_add_number(Section *section, uint64_t number, uint32_t size);
void section_add_symbol(Section *section, String symbol, uint32_t size);

/* The same, for a caller that adds the name and then ends the line. */
Text *section_start_symbol(Section *section, uint32_t size);

/* Around a section that takes over the output's buffer, and so is never copied. */
void section_open(Text *output, const char *name, Section *section);
void section_close(Text *output, Section *section);

/* For any other. Writes nothing for an empty one. */
void section_write(Text *output, const char *name, Section *section);

/* These append to a string of bytes. */
void add_unsigned_leb(Text *bytes, uint64_t number);
void add_signed_leb(Text *bytes, int64_t number);

typedef uint32_t EntryId; /* 0 is none */

typedef struct {
    uint16_t tag;
    bool is_written;
    uint32_t rank;      /* a parameter's number, which orders it among its siblings; else 0 */
    EntryId stands_for; /* if it is set, references go there instead */
    EntryId parent, first_child, last_child, next;
    uint32_t first_attribute, last_attribute; /* from 1 */
    uint32_t abbreviation, offset;
} DebugEntry;

typedef struct {
    uint16_t name;
    uint8_t form;
    uint32_t next;
    uint32_t target; /* the entry of a reference */
    String symbol;   /* if any, it comes after the first byte of a block, or else alone */
    String bytes;    /* as they are written, but for a length before or a zero after */
} Attribute;

/* Ready for use once `arena` and `address_size` are set. */
typedef struct {
    Arena *arena;
    uint32_t address_size;
    ARRAY(DebugEntry) entries; /* of the unit at hand */
    ARRAY(Attribute) attributes;
    Text bytes; /* where attributes are encoded, and then taken from */
    NameTable abbreviation_numbers;
    Section abbreviations, info;
} EntryTree;

/* Returns the root, whose tag is DW_TAG_compile_unit. */
EntryId start_unit(EntryTree *tree);

/* Adds the unit to the sections. What does not hang from the root is left out, with references. */
void finish_unit(EntryTree *tree);

/* It has no parent yet. */
EntryId new_entry(EntryTree *tree, uint32_t tag);
void adopt_entry(EntryTree *tree, EntryId parent, EntryId child);

static inline DebugEntry *entry_at(const EntryTree *tree, EntryId entry)
{
    return &tree->entries.items[entry];
}

static inline EntryId add_child(EntryTree *tree, EntryId parent, uint32_t tag)
{
    EntryId child = new_entry(tree, tag);
    adopt_entry(tree, parent, child);
    return child;
}

/* The form is one of a fixed size, DW_FORM_udata or DW_FORM_sdata. */
void add_number(EntryTree *tree, EntryId entry, AttributeName name, Form form, uint64_t number);

/* Each of these three adds nothing for false, an empty text, or no entry. */
void add_flag(EntryTree *tree, EntryId entry, AttributeName name, bool flag);
void add_text(EntryTree *tree, EntryId entry, AttributeName name, String text);
void add_reference(EntryTree *tree, EntryId entry, AttributeName name, EntryId target);

/* An address, or with DW_FORM_data4 an offset in a section. */
void add_symbol(EntryTree *tree, EntryId entry, AttributeName name, Form form, String symbol);

/* The expression in `tree->bytes`, which it takes. If there is a symbol, the expression starts
 * with DW_OP_addr, and lacks only that operand. */
void add_expression(EntryTree *tree, EntryId entry, AttributeName name, String symbol);

#endif
