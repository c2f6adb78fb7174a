#include "base/source.h"

#include "base/limits.h"

static String padded(char *bytes, size_t length)
{
    memset(bytes + length, 0, SOURCE_PADDING);
    return (String){bytes, (uint32_t)length};
}

static char *write_utf8(char *to, uint32_t code)
{
    static const uint8_t LEADS[] = {0x00, 0xC0, 0xE0, 0xF0};
    uint32_t following = (uint32_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(LEADS[following] | code >> 6 * following);
    while (following-- > 0)
        *to++ = (char)(0x80 | (code >> 6 * following & 0x3F));
    return to;
}

static uint32_t utf16_unit(String bytes, uint32_t index, bool is_big_endian)
{
    const uint8_t *unit = (const uint8_t *)bytes.data + (size_t)index * 2;
    return (uint32_t)unit[!is_big_endian] << 8 | unit[is_big_endian];
}

static String from_utf16(Arena *arena, String bytes, bool is_big_endian)
{
    uint32_t units = bytes.length / 2;
    char *text = arena_allocate(arena, (size_t)units * 3 + SOURCE_PADDING);
    char *end = text;
    for (uint32_t index = 1; index < units; index++) {
        uint32_t code = utf16_unit(bytes, index, is_big_endian);
        uint32_t next = index + 1 < units ? utf16_unit(bytes, index + 1, is_big_endian) : 0;
        if (code >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            index++;
        }
        end = write_utf8(end, code);
    }
    return padded(text, (size_t)(end - text));
}

static String decode(Arena *arena, String bytes, bool is_padded)
{
    bool is_big_endian = string_starts_with(bytes, STRING("\xFE\xFF"));
    if (is_big_endian || string_starts_with(bytes, STRING("\xFF\xFE")))
        return from_utf16(arena, bytes, is_big_endian);
    if (string_starts_with(bytes, STRING("\xEF\xBB\xBF")))
        bytes = string_slice(bytes, 3, bytes.length);
    if (is_padded)
        return bytes;
    char *copy = arena_allocate(arena, (size_t)bytes.length + SOURCE_PADDING);
    if (bytes.length)
        memcpy(copy, bytes.data, bytes.length);
    return padded(copy, bytes.length);
}

Source *sources_add(Arena *arena, Sources *sources, String name, const char *bytes, size_t size,
                    bool is_padded)
{
    const Source *last = sources->files.count ? LAST(sources->files) : NULL;
    Position start = last ? last->start + last->bytes.length + 1 : NO_POSITION + 1;
    if (size > LIMIT_SOURCE_BYTES || start + size > LIMIT_SOURCE_BYTES)
        fail(arena->failure, NO_POSITION, "%.*s takes the input past the limit of %d bytes",
             SHOW(name), LIMIT_SOURCE_BYTES);
    Source *source = NEW(arena, Source, 1);
    source->name = arena_copy_string(arena, name);
    source->bytes = decode(arena, (String){bytes, (uint32_t)size}, is_padded);
    source->start = start;
    PUSH(arena, sources->files, source);
    return source;
}

Place sources_locate(const Sources *sources, Position position)
{
    Place place = {0};
    EACH(index, sources->files.count)
        if (sources->files.items[index]->start <= position)
            place.source = sources->files.items[index];
    if (!place.source || place.source->is_binary)
        return place;

    String bytes = place.source->bytes;
    uint32_t offset = position - place.source->start;
    if (offset > bytes.length)
        offset = bytes.length;
    const char *line = bytes.data;
    const char *at = bytes.data + offset;
    place.line = 1;
    for (const char *end; (end = memchr(line, '\n', (size_t)(at - line))); line = end + 1)
        place.line++;
    place.column = (uint32_t)(at - line) + 1;
    while (at < bytes.data + bytes.length && *at != '\n' && *at != '\r')
        at++;
    place.text = (String){line, (uint32_t)(at - line)};
    return place;
}
