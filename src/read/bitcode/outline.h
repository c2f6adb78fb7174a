/* What the bytes of a file say by themselves, whatever module they are linked into: where its
 * blocks, globals and constants lie, and the names that it gives to things. */
#ifndef PTXC_READ_BITCODE_OUTLINE_H
#define PTXC_READ_BITCODE_OUTLINE_H

#include "read/attributes.h"
#include "read/bitcode/bitstream.h"

enum {
    BLOCK_INFO = 0,
    BLOCK_MODULE = 8,
    BLOCK_ATTRIBUTE_LISTS = 9,
    BLOCK_ATTRIBUTE_GROUPS = 10,
    BLOCK_CONSTANTS = 11,
    BLOCK_FUNCTION = 12,
    BLOCK_VALUE_SYMTAB = 14,
    BLOCK_METADATA = 15,
    BLOCK_ATTACHMENTS = 16,
    BLOCK_TYPES = 17,
    BLOCK_BUNDLE_TAGS = 21,
    BLOCK_METADATA_KINDS = 22,
    BLOCK_STRING_TABLE = 23,
    BLOCK_SCOPE_NAMES = 26,
};

enum { GLOBAL_VARIABLE = 7, GLOBAL_FUNCTION = 8, GLOBAL_ALIAS = 14 };

/* The fields of each such record, after the offset and size of its name in the string table. */
enum {
    VARIABLE_TYPE,
    VARIABLE_FLAGS,
    VARIABLE_INITIALIZER,
    VARIABLE_LINKAGE,
    VARIABLE_ALIGNMENT,
    VARIABLE_THREAD_MODE = 7,
    VARIABLE_IS_SET_OUTSIDE = 9
};
enum { HEADER_TYPE, HEADER_CONVENTION, HEADER_IS_DECLARATION, HEADER_LINKAGE, HEADER_ATTRIBUTES };
enum { ALIAS_TYPE, ALIAS_SPACE, ALIAS_TARGET, ALIAS_LINKAGE };

typedef struct {
    Bookmark bookmark;
    String name;   /* may be empty */
    uint32_t body; /* of a function that has one */
    uint8_t code, linkage;
    bool is_defined, is_kernel;
} GlobalEntry;

typedef struct {
    Bitstream stream;
    String triple, layout, source_name;
    ARRAY(String) assembly;
    bool has_indirect_function;
    ARRAY(GlobalEntry) globals;
    uint32_t name_fields; /* that each of their records starts with */
    ARRAY(Cursor) bodies;
    ARRAY(Cursor) blocks; /* the module's others */
    ARRAY(String) scope_names;
    uint64_t attachment_kinds[ATTACHED_COUNT]; /* the file's number for each, from 1 */
    uint64_t align_bundle; /* likewise, for the tag of the operand bundle "align" */
} Outline;

static inline AttachmentKind attachment_numbered(const Outline *outline, uint64_t number)
{
    AttachmentKind kind = ATTACHED_COUNT - 1;
    while (kind != ATTACHED_OTHER && outline->attachment_kinds[kind] != number + 1)
        kind--;
    return kind;
}

/* Its arrays are in `arena`, or in the source's memo. */
void outline_bitcode(Outline *outline, Arena *arena, const Source *source);

#endif
