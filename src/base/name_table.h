/* A hash table from names to numbers. */
#ifndef PTXC_BASE_NAME_TABLE_H
#define PTXC_BASE_NAME_TABLE_H

#include "base/arena.h"

typedef struct {
    const char *data;
    uint32_t length;
    uint32_t number;
} NameEntry;

/* Open addressing. The entries are in insertion order, so only the small slots are accessed at
 * random. A slot holds an entry's index plus one, and part of its hash in the bits that are left.
 * All zeros is an empty table. */
typedef struct {
    NameEntry *entries; /* `capacity` of them, and then twice as many slots */
    uint32_t count;
    uint32_t capacity;
} NameTable;

/* The name's number, or 0 if it has none. */
uint32_t name_table_find(const NameTable *table, String name);

/* Where the name's number is kept, until the next name is added; a new name starts with 0. The
 * name's bytes must outlive the table. */
uint32_t *name_table_slot(Arena *arena, NameTable *table, String name);

/* Makes room for `extra` more names, to avoid repeated rehashing. */
void name_table_reserve(Arena *arena, NameTable *table, uint32_t extra);

#endif
