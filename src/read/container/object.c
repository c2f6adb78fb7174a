#include "read/container/object.h"

#include "read/bitcode/bitstream.h"

typedef struct {
    uint8_t offset, size;
} Field;

/* The fields that are used of the file's header, and of a section's. */
typedef struct {
    Field table, entry_size, count, names_index;
    Field name, start, size, link;
} Class;

static const Class ELF32 = {{32, 4}, {46, 2}, {48, 2}, {50, 2}, {0, 4}, {16, 4}, {20, 4}, {24, 4}};
static const Class ELF64 = {{40, 8}, {58, 2}, {60, 2}, {62, 2}, {0, 4}, {24, 8}, {32, 8}, {40, 4}};
static const Field CLASS = {4, 1}, BYTE_ORDER_MARK = {5, 1};

enum { CLASS_32_BITS = 1, ORDER_BIG_ENDIAN = 2, INDEX_IS_ELSEWHERE = 0xFFFF };

typedef struct {
    Failure *failure;
    const Source *source;
    const Class *class;
    bool is_big_endian;
    uint64_t table, entry_size; /* of the sections' headers */
    uint32_t count;
    String names;
} Object;

bool is_cubin(String object)
{
    enum { MACHINE_OFFSET = 18 };
    return object.length >= MACHINE_OFFSET + 2 &&
           STRING_IS(string_slice(object, MACHINE_OFFSET, MACHINE_OFFSET + 2), "\xBE\0");
}

static String take_bytes(const Object *object, uint64_t start, uint64_t size, const char *what)
{
    String bytes = object->source->bytes;
    if (start > bytes.length || size > bytes.length - start)
        fail(object->failure, object->source->start, "the object is damaged: %s lies outside it",
             what);
    return string_slice(bytes, (uint32_t)start, (uint32_t)(start + size));
}

static uint64_t read_field(const Object *object, uint64_t header, Field field)
{
    String bytes = take_bytes(object, header, (uint64_t)field.offset + field.size, "a header");
    uint64_t number = 0;
    EACH(index, field.size) {
        uint32_t byte = object->is_big_endian ? index : field.size - 1 - index;
        number = number << 8 | (uint8_t)bytes.data[field.offset + byte];
    }
    return number;
}

static uint64_t read_section_field(const Object *object, uint32_t section, Field field)
{
    return read_field(object, object->table + section * object->entry_size, field);
}

static String section_bytes(const Object *object, uint32_t section)
{
    uint64_t start = read_section_field(object, section, object->class->start);
    uint64_t size = read_section_field(object, section, object->class->size);
    return take_bytes(object, start, size, "a section");
}

/* Numbers that are too large for the file's header are kept in the first section's. */
static Object open_object(Failure *failure, const Source *source)
{
    Object object = {.failure = failure, .source = source};
    object.class = read_field(&object, 0, CLASS) == CLASS_32_BITS ? &ELF32 : &ELF64;
    object.is_big_endian = read_field(&object, 0, BYTE_ORDER_MARK) == ORDER_BIG_ENDIAN;
    const Class *class = object.class;
    object.table = read_field(&object, 0, class->table);
    object.entry_size = read_field(&object, 0, class->entry_size);
    if (object.table == 0 || object.entry_size == 0)
        return object;
    object.count = (uint32_t)read_field(&object, 0, class->count);
    if (object.count == 0)
        object.count = (uint32_t)read_section_field(&object, 0, class->size);
    take_bytes(&object, object.table, object.count * object.entry_size, "the table of sections");
    uint32_t names_index = (uint32_t)read_field(&object, 0, class->names_index);
    if (names_index == INDEX_IS_ELSEWHERE)
        names_index = (uint32_t)read_section_field(&object, 0, class->link);
    object.names = section_bytes(&object, names_index);
    return object;
}

/* The name ends in its NUL. Returns no bytes if there is no such section. */
static String find_section(const Object *object, String name)
{
    String names = object->names;
    EACH(section, object->count) {
        uint64_t offset = read_section_field(object, section, object->class->name);
        if (offset < names.length &&
            string_starts_with(string_slice(names, (uint32_t)offset, names.length), name))
            return section_bytes(object, section);
    }
    return STRING("");
}

/* The first section is a fat binary's wrapper, and the second is of clang's new offload driver. */
bool is_host_object(Failure *failure, const Source *object)
{
    Object elf = open_object(failure, object);
    return find_section(&elf, STRING(".nvFatBinSegment\0")).length ||
           find_section(&elf, STRING(".llvm.offloading\0")).length;
}

/* The first section is of -fembed-bitcode and rustc, and the second of -ffat-lto-objects. */
Source *embedded_bitcode(Arena *arena, const Source *object)
{
    Object elf = open_object(arena->failure, object);
    String bitcode = find_section(&elf, STRING(".llvmbc\0"));
    if (!is_bitcode(bitcode))
        bitcode = find_section(&elf, STRING(".llvm.lto\0"));
    if (!is_bitcode(bitcode))
        return NULL;
    Source *part = arena_copy(arena, object, sizeof *object);
    part->bytes = bitcode;
    part->start += (Position)(bitcode.data - object->bytes.data);
    return part;
}
