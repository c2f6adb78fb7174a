#include "read/bitcode/bitstream.h"

#include "base/bits.h"

#define MAGIC STRING("BC\xC0\xDE")
#define WRAPPER_MAGIC STRING("\xDE\xC0\x17\x0B")

enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, UNABBREVIATED, FIRST_ABBREVIATION };

typedef enum { LITERAL, FIXED, VARIABLE, REPEATED, CHARACTER, BLOB } Encoding;

enum { MOST_INHERITED = 64, MOST_PARTS = 64, WIDEST_FIELD = 32, PLAIN_WIDTH = 6 };
enum { CHARACTER_WIDTH = 6, PEEKED_BITS = 57 };

typedef struct {
    uint64_t literal;
    uint8_t encoding, width;
} Part;

/* A record is its code, then single fields, then perhaps an array or a blob. */
struct Abbreviation {
    uint32_t count; /* of the code and the single fields; an array's element comes after them */
    bool has_array, has_blob;
    Part parts[];
};

_Noreturn void fail_damaged(const Scanner *scanner, const char *what)
{
    fail(scanner->arena->failure, scanner->stream->start, "the bitcode is damaged: %s", what);
}

/* At least PEEKED_BITS. The source's padding makes it safe to look past the end. */
static inline uint64_t peek_bits(const uint8_t *bytes, uint64_t bit)
{
    uint64_t word;
    memcpy(&word, bytes + bit / 8, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word >> bit % 8;
}

static inline void step(const Scanner *scanner, Cursor *cursor, uint64_t bits)
{
    cursor->bit += bits;
    if (cursor->bit > cursor->end)
        fail_damaged(scanner, "it ends too soon");
}

static inline uint64_t read_fixed(const Scanner *scanner, Cursor *cursor, uint32_t width)
{
    uint64_t bits = peek_bits(scanner->stream->bytes, cursor->bit);
    step(scanner, cursor, width);
    return bits & ((UINT64_C(1) << width) - 1);
}

/* A variable bit rate (VBR) number: the top bit of each chunk says whether another follows. */
static inline uint64_t read_vbr_inline(const Scanner *scanner, Cursor *cursor, uint32_t width)
{
    uint64_t more = UINT64_C(1) << (width - 1);
    uint64_t chunk = read_fixed(scanner, cursor, width), number = chunk & (more - 1);
    for (uint32_t shift = width - 1; chunk & more; shift += width - 1) {
        if (shift >= 64)
            fail_damaged(scanner, "a number has more than 64 bits");
        chunk = read_fixed(scanner, cursor, width);
        number |= (chunk & (more - 1)) << shift;
    }
    return number;
}

uint64_t read_vbr(const Scanner *scanner, Cursor *cursor, uint32_t width)
{
    return read_vbr_inline(scanner, cursor, width);
}

static void align_to_word(const Scanner *scanner, Cursor *cursor)
{
    step(scanner, cursor, align_up(cursor->bit, 32) - cursor->bit);
}

/* The number of the things that follow, each of at least `width` bits. */
static inline uint32_t read_count(const Scanner *scanner, Cursor *cursor, uint32_t width)
{
    uint64_t count = read_vbr_inline(scanner, cursor, PLAIN_WIDTH);
    if (count > INT32_MAX || count * width > cursor->end - cursor->bit)
        fail_damaged(scanner, "a record is longer than its block");
    return (uint32_t)count;
}

static const uint8_t CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

static inline uint64_t read_part(const Scanner *scanner, Cursor *cursor, const Part *part)
{
    if (part->encoding == VARIABLE)
        return read_vbr_inline(scanner, cursor, part->width);
    uint64_t bits = read_fixed(scanner, cursor, part->width) | part->literal;
    return part->encoding == CHARACTER ? CHARACTERS[bits] : bits;
}

static inline void read_characters(const uint8_t *bytes, Cursor *cursor, uint64_t *fields,
                                   uint32_t count)
{
    for (const uint64_t *end = fields + count; fields < end;) {
        uint64_t bits = peek_bits(bytes, cursor->bit);
        uint32_t run = min_u32((uint32_t)(end - fields), PEEKED_BITS / CHARACTER_WIDTH);
        cursor->bit += (uint64_t)run * CHARACTER_WIDTH;
        for (; run > 0; run--, bits >>= CHARACTER_WIDTH)
            *fields++ = CHARACTERS[bits & low_mask(CHARACTER_WIDTH)];
    }
}

/* read_count has shown that elements of a fixed width lie within the block. */
static inline void read_elements(const Scanner *scanner, Cursor *cursor, Part element,
                                 uint64_t *fields, uint32_t count)
{
    const uint8_t *bytes = scanner->stream->bytes;
    uint64_t mask = low_mask(element.width);
    if (element.encoding == VARIABLE)
        EACH(index, count)
            fields[index] = read_vbr_inline(scanner, cursor, element.width);
    else if (element.encoding == CHARACTER)
        read_characters(bytes, cursor, fields, count);
    else
        for (uint32_t index = 0; index < count; index++, cursor->bit += element.width)
            fields[index] = peek_bits(bytes, cursor->bit) & mask;
}

static Part read_part_definition(const Scanner *scanner, Cursor *cursor)
{
    if (read_fixed(scanner, cursor, 1))
        return (Part){.encoding = LITERAL, .literal = read_vbr_inline(scanner, cursor, 8)};
    uint8_t encoding = (uint8_t)read_fixed(scanner, cursor, 3);
    uint64_t width = encoding == CHARACTER ? CHARACTER_WIDTH : 0;
    if (encoding == FIXED || encoding == VARIABLE)
        width = read_vbr_inline(scanner, cursor, 5);
    if (encoding == LITERAL || encoding > BLOB || width > WIDEST_FIELD ||
        (encoding == VARIABLE && width == 1))
        fail_damaged(scanner, "an abbreviation is malformed");
    if (encoding == VARIABLE && width == 0)
        encoding = LITERAL;
    return (Part){.encoding = encoding, .width = (uint8_t)width};
}

static const Abbreviation *read_abbreviation(const Scanner *scanner, Cursor *cursor)
{
    uint64_t count = read_vbr_inline(scanner, cursor, 5);
    if (count == 0 || count > MOST_PARTS)
        fail_damaged(scanner, "an abbreviation is malformed");
    Abbreviation *made = arena_allocate(scanner->arena, sizeof *made + count * sizeof(Part));
    EACH(index, count)
        made->parts[index] = read_part_definition(scanner, cursor);
    Part last = made->parts[count - 1];
    made->has_blob = count > 1 && last.encoding == BLOB;
    made->has_array = count > 2 && made->parts[count - 2].encoding == REPEATED && last.width > 0;
    made->count = (uint32_t)count - made->has_blob - 2U * made->has_array;
    if (made->has_array)
        made->parts[made->count] = last;
    EACH(index, made->count)
        if (made->parts[index].encoding == REPEATED || made->parts[index].encoding == BLOB)
            fail_damaged(scanner, "an abbreviation is malformed");
    return made;
}

static Cursor enter_block(const Scanner *scanner, Cursor *cursor)
{
    uint64_t id = read_vbr_inline(scanner, cursor, 8);
    uint64_t width = read_vbr_inline(scanner, cursor, 4);
    if (width < 2 || width > WIDEST_FIELD)
        fail_damaged(scanner, "a block is malformed");
    align_to_word(scanner, cursor);
    uint64_t length = read_fixed(scanner, cursor, 32) * 32;
    Cursor inner = {.bit = cursor->bit,
                    .end = cursor->bit + length,
                    .id = (uint32_t)min_u64(id, KNOWN_BLOCKS),
                    .width = (uint32_t)width};
    step(scanner, cursor, length);
    if (id < KNOWN_BLOCKS)
        inner.abbreviations = scanner->stream->block_info[id];
    /* The list is shared, so it must be copied before it grows. */
    inner.abbreviations.capacity = inner.abbreviations.count;
    return inner;
}

static inline ItemKind mark_record(const Scanner *scanner, const Cursor *cursor, uint64_t id,
                                   Bookmark *record)
{
    if (id - UNABBREVIATED > cursor->abbreviations.count)
        fail_damaged(scanner, "an abbreviation is not defined");
    record->bit = cursor->bit;
    record->abbreviation =
        id == UNABBREVIATED ? NULL : cursor->abbreviations.items[id - FIRST_ABBREVIATION];
    return ITEM_RECORD;
}

OUT_OF_LINE static ItemKind next_rare_item(Scanner *scanner, Cursor *cursor, Cursor *inner,
                                           Bookmark *record, uint64_t id)
{
    for (; id == DEFINE_ABBREVIATION; id = read_fixed(scanner, cursor, cursor->width)) {
        const Abbreviation *abbreviation = read_abbreviation(scanner, cursor);
        PUSH(scanner->arena, cursor->abbreviations, abbreviation);
    }
    if (id == ENTER_BLOCK) {
        *inner = enter_block(scanner, cursor);
        return ITEM_BLOCK;
    }
    return id == END_BLOCK ? ITEM_END : mark_record(scanner, cursor, id, record);
}

ItemKind next_item(Scanner *scanner, Cursor *cursor, Cursor *inner, Bookmark *record)
{
    uint64_t id = read_fixed(scanner, cursor, cursor->width);
    return id >= UNABBREVIATED ? mark_record(scanner, cursor, id, record)
                               : next_rare_item(scanner, cursor, inner, record, id);
}

bool next_record(Scanner *scanner, Cursor *cursor, Bookmark *record)
{
    Cursor inner;
    ItemKind kind;
    do
        kind = next_item(scanner, cursor, &inner, record);
    while (kind == ITEM_BLOCK);
    return kind == ITEM_RECORD;
}

static uint32_t as_code(uint64_t number)
{
    return (uint32_t)min_u64(number, UINT16_MAX);
}

static String read_blob(const Scanner *scanner, Cursor *cursor)
{
    uint32_t length = read_count(scanner, cursor, 8);
    align_to_word(scanner, cursor);
    String blob = {(const char *)scanner->stream->bytes + cursor->bit / 8, length};
    step(scanner, cursor, align_up((uint64_t)length * 8, 32));
    return blob;
}

/* Makes room for more fields of the record that is on top of the stack. */
static inline uint64_t *extend(Scanner *scanner, Record *record, uint32_t extra)
{
    RESERVE(scanner->arena, scanner->fields, extra + 1);
    uint64_t *room = scanner->fields.items + scanner->fields.count;
    record->fields = room - record->count;
    record->count += extra;
    scanner->fields.count += extra;
    return room;
}

static ALWAYS_INLINE void read_abbreviated(Scanner *scanner, Cursor *cursor,
                                           const Abbreviation *form, Record *record)
{
    record->code = as_code(read_part(scanner, cursor, &form->parts[0]));
    uint64_t *fields = extend(scanner, record, form->count - 1);
    for (uint32_t index = 1; index < form->count; index++)
        *fields++ = read_part(scanner, cursor, &form->parts[index]);
    if (form->has_blob)
        record->blob = read_blob(scanner, cursor);
    if (!form->has_array)
        return;
    Part element = form->parts[form->count];
    uint32_t count = read_count(scanner, cursor, element.width);
    read_elements(scanner, cursor, element, extend(scanner, record, count), count);
}

static ALWAYS_INLINE Record take_fields(Scanner *scanner, Cursor *cursor, Bookmark bookmark,
                                        uint32_t wanted)
{
    /* A local copy, which stays in registers because no store of a field can alias it. */
    Cursor own = {.bit = bookmark.bit, .end = cursor->end};
    Record record = {.position = bit_position(scanner, bookmark.bit)};
    if (bookmark.abbreviation) {
        read_abbreviated(scanner, &own, bookmark.abbreviation, &record);
    } else {
        record.code = as_code(read_vbr_inline(scanner, &own, PLAIN_WIDTH));
        uint64_t *fields =
            extend(scanner, &record, min_u32(read_count(scanner, &own, PLAIN_WIDTH), wanted));
        EACH(index, record.count)
            fields[index] = read_vbr_inline(scanner, &own, PLAIN_WIDTH);
    }
    cursor->bit = own.bit;
    return record;
}

Record take_record(Scanner *scanner, Cursor *cursor, Bookmark bookmark)
{
    return take_fields(scanner, cursor, bookmark, UINT32_MAX);
}

/* A record that has been skipped is known to lie within its block. */
Record recall_record(Scanner *scanner, Bookmark record)
{
    return take_record(scanner, &(Cursor){.end = UINT64_MAX}, record);
}

Record recall_start(Scanner *scanner, Bookmark record, uint32_t wanted)
{
    return take_fields(scanner, &(Cursor){.end = UINT64_MAX}, record, wanted);
}

/* Counts the chunks that end a number, nine at a time. */
static inline void skip_plain_fields(const Scanner *scanner, Cursor *cursor, uint32_t count)
{
    enum { RUN_BITS = PEEKED_BITS / PLAIN_WIDTH * PLAIN_WIDTH };
    const uint64_t top_bits = low_mask(RUN_BITS) / low_mask(PLAIN_WIDTH) << (PLAIN_WIDTH - 1);
    while (count > 0) {
        uint64_t ends = ~peek_bits(scanner->stream->bytes, cursor->bit) & top_bits;
        for (; ends && count > 1; ends &= ends - 1)
            count--;
        count -= ends != 0;
        step(scanner, cursor, ends ? trailing_zeros(ends) + 1 : RUN_BITS);
    }
}

static inline uint32_t skip_abbreviated(const Scanner *scanner, Cursor *cursor,
                                        const Abbreviation *form)
{
    uint32_t code = as_code(read_part(scanner, cursor, &form->parts[0]));
    for (uint32_t index = 1; index < form->count; index++)
        read_part(scanner, cursor, &form->parts[index]);
    if (form->has_blob)
        read_blob(scanner, cursor);
    if (!form->has_array)
        return code;
    Part element = form->parts[form->count];
    uint32_t count = read_count(scanner, cursor, element.width);
    if (element.encoding != VARIABLE)
        step(scanner, cursor, (uint64_t)count * element.width);
    else
        EACH(index, count)
            read_vbr_inline(scanner, cursor, element.width);
    return code;
}

uint32_t skip_record(Scanner *scanner, Cursor *cursor, Bookmark record)
{
    Cursor own = {.bit = record.bit, .end = cursor->end};
    uint32_t code;
    if (record.abbreviation) {
        code = skip_abbreviated(scanner, &own, record.abbreviation);
    } else {
        code = as_code(read_vbr_inline(scanner, &own, PLAIN_WIDTH));
        skip_plain_fields(scanner, &own, read_count(scanner, &own, PLAIN_WIDTH));
    }
    cursor->bit = own.bit;
    return code;
}

bool walk_records(Scanner *scanner, Cursor *cursor, Record *record)
{
    Bookmark bookmark;
    drop_record(scanner, record);
    if (!next_record(scanner, cursor, &bookmark))
        return false;
    *record = take_record(scanner, cursor, bookmark);
    return true;
}

String record_string(Arena *arena, const Record *record, uint32_t start, uint32_t end)
{
    end = min_u32(end, record->count);
    uint32_t length = start < end ? end - start : 0;
    char *text = NEW_UNSET(arena, char, length);
    EACH(index, length)
        text[index] = (char)record->fields[start + index];
    return (String){text, length};
}

Cursor cursor_over(const Scanner *scanner, String blob)
{
    uint64_t bit = (uint64_t)((const uint8_t *)blob.data - scanner->stream->bytes) * 8;
    return (Cursor){.bit = bit, .end = bit + (uint64_t)blob.length * 8};
}

void bitstream_read_block_info(Bitstream *stream, Scanner *scanner, Cursor block)
{
    enum { CHOOSE_BLOCK = 1 };
    uint64_t heir = KNOWN_BLOCKS;
    for (uint64_t id; (id = read_fixed(scanner, &block, block.width)) != END_BLOCK;) {
        if (id == DEFINE_ABBREVIATION) {
            const Abbreviation *abbreviation = read_abbreviation(scanner, &block);
            if (heir < KNOWN_BLOCKS && stream->block_info[heir].count == MOST_INHERITED)
                fail_damaged(scanner, "a block is malformed");
            if (heir < KNOWN_BLOCKS)
                PUSH(scanner->arena, stream->block_info[heir], abbreviation);
            continue;
        }
        if (id != UNABBREVIATED)
            fail_damaged(scanner, "a block is malformed");
        Record record = take_record(scanner, &block, (Bookmark){.bit = block.bit});
        if (record.code == CHOOSE_BLOCK)
            heir = record_field(&record, 0);
        drop_record(scanner, &record);
    }
}

bool is_bitcode(String bytes)
{
    return string_starts_with(bytes, MAGIC) || string_starts_with(bytes, WRAPPER_MAGIC);
}

Cursor bitstream_open(Bitstream *stream, const Source *source, Failure *failure)
{
    String bytes = source->bytes;
    uint64_t offset = 0, size = bytes.length;
    if (string_starts_with(bytes, WRAPPER_MAGIC)) {
        offset = (uint32_t)peek_bits((const uint8_t *)bytes.data, 64);
        size = (uint32_t)peek_bits((const uint8_t *)bytes.data, 96);
    }
    if (offset + size > bytes.length ||
        !string_starts_with((String){bytes.data + offset, (uint32_t)size}, MAGIC))
        fail(failure, source->start, "the bitcode is damaged: its wrapper holds none");
    *stream = (Bitstream){.bytes = (const uint8_t *)bytes.data + offset,
                          .start = source->start + (Position)offset};
    return (Cursor){.bit = 32, .end = size * 8, .width = 2};
}
