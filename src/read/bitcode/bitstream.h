/* LLVM's bitstream container: nested blocks of records, packed bit by bit. */
#ifndef PTXC_READ_BITCODE_BITSTREAM_H
#define PTXC_READ_BITCODE_BITSTREAM_H

#include "base/source.h"

typedef struct Abbreviation Abbreviation;
typedef ARRAY(const Abbreviation *) Abbreviations;

enum { KNOWN_BLOCKS = 32 };

/* One file. It does not change once its BLOCKINFO block has been read. */
typedef struct {
    const uint8_t *bytes;
    Position start;
    Abbreviations block_info[KNOWN_BLOCKS];
} Bitstream;

/* What one thread needs to read a stream. */
typedef struct {
    const Bitstream *stream;
    Arena *arena;
    ARRAY(uint64_t) fields; /* of the records that are in use, as a stack */
} Scanner;

/* A position in a block. A copy of a cursor is independent of the original. */
typedef struct {
    uint64_t bit, end;
    uint32_t id;
    uint32_t width; /* of the abbreviation id that starts each item */
    Abbreviations abbreviations;
} Cursor;

/* Enough to read a record at any later time. */
typedef struct {
    uint64_t bit;
    const Abbreviation *abbreviation; /* NULL if it has none */
} Bookmark;

typedef struct {
    uint32_t code;
    uint32_t count;
    const uint64_t *fields;
    String blob;
    Position position;
} Record;

/* By its first bytes, which may be those of a wrapper. */
bool is_bitcode(String bytes);

/* Returns the outermost level, which holds only blocks. */
Cursor bitstream_open(Bitstream *stream, const Source *source, Failure *failure);

/* Reads the BLOCKINFO block, which gives other blocks their abbreviations. */
void bitstream_read_block_info(Bitstream *stream, Scanner *scanner, Cursor block);

typedef enum { ITEM_END, ITEM_BLOCK, ITEM_RECORD } ItemKind;

/* Goes past a block, setting `inner`; or up to a record, which the caller must take or skip. */
ItemKind next_item(Scanner *scanner, Cursor *cursor, Cursor *inner, Bookmark *record);

/* The same for a caller that wants no blocks. False at the end. */
bool next_record(Scanner *scanner, Cursor *cursor, Bookmark *record);

/* The fields stay on the scanner's stack until the record, or one below it, is dropped. */
Record take_record(Scanner *scanner, Cursor *cursor, Bookmark bookmark);
Record recall_record(Scanner *scanner, Bookmark record);

/* The same, but it may lack the fields after the first so many. */
Record recall_start(Scanner *scanner, Bookmark record, uint32_t wanted);

/* Returns its code. */
uint32_t skip_record(Scanner *scanner, Cursor *cursor, Bookmark record);

/* Goes from one record of a block to the next, dropping the last. `record` starts as zeros. */
bool walk_records(Scanner *scanner, Cursor *cursor, Record *record);

static inline void drop_record(Scanner *scanner, const Record *record)
{
    scanner->fields.count -= record->count;
}

/* Versions add fields at the end, so one that is missing reads as zero. */
static inline uint64_t record_field(const Record *record, uint32_t index)
{
    return index < record->count ? record->fields[index] : 0;
}

/* A signed field has its sign in the lowest bit. */
static inline int64_t field_as_signed(uint64_t field)
{
    return field == 1 ? INT64_MIN : field & 1 ? -(int64_t)(field >> 1) : (int64_t)(field >> 1);
}

/* The fields from `start` up to `end`, as the bytes of a string. */
String record_string(Arena *arena, const Record *record, uint32_t start, uint32_t end);

/* For bits that are no records, such as those of a blob. */
Cursor cursor_over(const Scanner *scanner, String blob);
uint64_t read_vbr(const Scanner *scanner, Cursor *cursor, uint32_t width);

static inline Position bit_position(const Scanner *scanner, uint64_t bit)
{
    return scanner->stream->start + (Position)(bit / 8);
}

_Noreturn void fail_damaged(const Scanner *scanner, const char *what);

#endif
