/* DWARF's tree of debugging information entries, and its encoding. */
#ifndef PTXC_DEBUG_ENTRIES_H
#define PTXC_DEBUG_ENTRIES_H

#include "base/name_table.h"
#include "debug/directives.h"
#include "debug/dwarf.h"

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
    uint32_t lists_ended; /* of children, between it and the next entry that is written */
} DebugEntry;

enum { LONGEST_HEAD = 12 };

/* Its encoding is the head, the symbol, the tail, and a zero if it is a string. */
typedef struct {
    uint16_t name;
    uint8_t form, head_length;
    uint32_t next;
    EntryId target; /* of a reference, whose offset becomes the head */
    char head[LONGEST_HEAD];
    const char *tail; /* the symbol's name comes after it here */
    uint32_t tail_length, symbol_length;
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

/* Adds the unit to the sections. What does not hang from the root is left out, with references.
 * Makes room for `later` more bytes of text, so that the output is copied only once. */
void finish_unit(EntryTree *tree, size_t later);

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

/* The symbol in `tree->bytes`, which it takes: an address, or with DW_FORM_data4 an offset in a
 * section. */
void add_symbol(EntryTree *tree, EntryId entry, AttributeName name, Form form);

/* The expression in `tree->bytes`, which it takes. */
void add_expression(EntryTree *tree, EntryId entry, AttributeName name);

/* The same for one of `length` bytes that starts with DW_OP_addr and lacks only that operand, whose
 * name comes after the expression. */
void add_address_expression(EntryTree *tree, EntryId entry, AttributeName name, uint32_t length);

#endif
