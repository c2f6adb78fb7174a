#include "read/container/archive.h"

#include "base/text.h"
#include "read/bitcode/bitstream.h"
#include "read/container/object.h"

/* A member is a header of text fields, its bytes, and padding to an even offset. */
enum { MAGIC_SIZE = 8, NAME_SIZE = 16, SIZE_START = 48, SIZE_END = 58, HEADER_SIZE = 60 };

/* Any number of members may share one long name, so only this much of it is looked at. */
enum { LONGEST_NAME = 255 };

typedef struct {
    Arena *arena;
    const Source *source;
    uint32_t offset;   /* of the header at hand */
    String long_names; /* GNU's table */
} Walk;

typedef struct {
    String name;
    String bytes;
} Member;

static _Noreturn void fail_member(const Walk *walk, const char *what)
{
    fail(walk->arena->failure, walk->source->start + walk->offset,
         "the archive is damaged at byte %u: %s", walk->offset, what);
}

static String trim_end(String text, char padding)
{
    while (text.length && text.data[text.length - 1] == padding)
        text.length--;
    return text;
}

static String cut_at(String text, char end)
{
    const char *found = memchr(text.data, end, text.length);
    return found ? string_slice(text, 0, (uint32_t)(found - text.data)) : text;
}

static String shortened(String name)
{
    return string_slice(name, 0, min_u32(name.length, LONGEST_NAME));
}

/* No field has enough digits to overflow. */
static uint64_t read_decimal(const Walk *walk, String field)
{
    uint64_t number = 0;
    uint32_t length = 0;
    for (; length < field.length && is_digit(field.data[length]); length++)
        number = number * 10 + (uint64_t)(field.data[length] - '0');
    if (length == 0 || length != trim_end(field, ' ').length)
        fail_member(walk, "a member's header lacks a number");
    return number;
}

/* BSD's "#1/N" says that the member's first N bytes are its name. */
static void take_leading_name(const Walk *walk, Member *member, String digits)
{
    uint64_t length = read_decimal(walk, digits);
    if (length > member->bytes.length)
        fail_member(walk, "a member is shorter than its name");
    member->name = cut_at(shortened(string_slice(member->bytes, 0, (uint32_t)length)), '\0');
    member->bytes = string_slice(member->bytes, (uint32_t)length, member->bytes.length);
}

/* GNU's "/N" says that the name is at offset N in the table. */
static String find_long_name(const Walk *walk, String digits)
{
    uint64_t start = read_decimal(walk, digits);
    if (start >= walk->long_names.length)
        fail_member(walk, "a member's name lies outside the table of names");
    String rest = string_slice(walk->long_names, (uint32_t)start, walk->long_names.length);
    return trim_end(cut_at(cut_at(shortened(rest), '\n'), '\0'), '/');
}

/* The archive's own tables keep the names that start with a slash. */
static void resolve_name(const Walk *walk, Member *member)
{
    String name = member->name;
    if (string_starts_with(name, STRING("#1/")) && name.length > 3)
        take_leading_name(walk, member, string_slice(name, 3, name.length));
    else if (!string_starts_with(name, STRING("/")))
        member->name = trim_end(name, '/');
    else if (name.length > 1 && is_digit(name.data[1]))
        member->name = find_long_name(walk, string_slice(name, 1, name.length));
}

static Member take_member(Walk *walk)
{
    String rest = string_slice(walk->source->bytes, walk->offset, walk->source->bytes.length);
    if (rest.length < HEADER_SIZE)
        fail_member(walk, "it ends within a member's header");
    if (!STRING_IS(string_slice(rest, SIZE_END, HEADER_SIZE), "`\n"))
        fail_member(walk, "no member's header starts there");
    uint64_t size = read_decimal(walk, string_slice(rest, SIZE_START, SIZE_END));
    if (size > rest.length - HEADER_SIZE)
        fail_member(walk, "it ends within a member");
    Member member = {.name = trim_end(string_slice(rest, 0, NAME_SIZE), ' '),
                     .bytes = string_slice(rest, HEADER_SIZE, HEADER_SIZE + (uint32_t)size)};
    if (STRING_IS(member.name, "//"))
        walk->long_names = member.bytes;
    resolve_name(walk, &member);
    walk->offset += HEADER_SIZE + (uint32_t)align_up(size, 2);
    return member;
}

/* An index of symbols is of no use here: `ar` leaves out what it cannot read, as bitcode may be,
 * and lists an object's own symbols rather than those of the bitcode in it. */
static bool is_table(String name)
{
    return STRING_IS(name, "/") || STRING_IS(name, "//") || STRING_IS(name, "/SYM64/") ||
           string_starts_with(name, STRING("__.SYMDEF"));
}

/* Bitcode needs bytes after it that can be read, which need not be zeros, so it is not copied. */
static Source *add_member(const Walk *walk, Sources *sources, String name, String bytes)
{
    Text path = {.arena = walk->arena};
    text_add(&path, walk->source->name);
    text_add_char(&path, '(');
    text_add(&path, name);
    text_add_char(&path, ')');
    Source *source =
        sources_add(walk->arena, sources, text_string(&path), bytes.data, bytes.length, true);
    source->is_binary = true;
    return source;
}

Members archive_members(Arena *arena, Sources *sources, Source *archive)
{
    archive->is_binary = true;
    if (string_starts_with(archive->bytes, STRING("!<thin>")))
        fail(arena->failure, archive->start,
             "this is a thin archive, which only names its members; make it without ar's option "
             "--thin (T), or link the members themselves");
    Members members = {0};
    bool has_others = false, has_host_objects = false;
    for (Walk walk = {arena, archive, .offset = MAGIC_SIZE}; walk.offset < archive->bytes.length;) {
        Member member = take_member(&walk);
        if (is_table(member.name))
            continue;
        Source *source = NULL;
        if (is_bitcode(member.bytes) || is_object(member.bytes))
            source = add_member(&walk, sources, member.name, member.bytes);
        if (source && is_object(member.bytes)) {
            bool is_for_host = is_host_object(arena->failure, source);
            has_host_objects |= is_for_host;
            source = is_for_host ? NULL : embedded_bitcode(arena, source);
        }
        if (source)
            PUSH(arena, members, source);
        has_others |= !source;
    }
    if (members.count == 0 && has_host_objects)
        fail(arena->failure, archive->start,
             "this archive holds objects for the host with their device code packed inside, not "
             "LLVM bitcode; link it with nvcc, clang or nvlink");
    if (members.count == 0 && has_others)
        fail(arena->failure, archive->start,
             "no member of this archive is LLVM bitcode, or has it embedded; compile them with "
             "-emit-llvm or -fembed-bitcode");
    return members;
}
