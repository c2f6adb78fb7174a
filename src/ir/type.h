/* Types. A scalar, pointer or vector is packed into its id; only aggregates need the table. */
#ifndef PTXC_IR_TYPE_H
#define PTXC_IR_TYPE_H

#include <stdatomic.h>

#include "base/bits.h"
#include "base/limits.h"
#include "base/name_table.h"
#include "base/text.h"

/* From the low bits up: 3 of kind, 14 of width, format or address space, and 15 of lanes, which
 * are zero for a scalar. An aggregate has its index in the table above the kind. Two types are the
 * same if their ids are. */
typedef uint32_t Type;

typedef enum {
    KIND_VOID,
    KIND_INTEGER,
    KIND_FLOAT,
    KIND_POINTER,
    KIND_STRUCT,
    KIND_ARRAY,
    KIND_OTHER, /* the types that have no size */
} TypeKind;

typedef enum { FLOAT_HALF, FLOAT_BFLOAT, FLOAT_SINGLE, FLOAT_DOUBLE, FLOAT_QUAD } FloatFormat;

enum { TYPE_KIND_BITS = 3, TYPE_LANES_SHIFT = 17 };

#define SCALAR_TYPE(kind, payload) ((kind) | (payload) << TYPE_KIND_BITS)

enum {
    TYPE_VOID = KIND_VOID,
    TYPE_I1 = SCALAR_TYPE(KIND_INTEGER, 1),
    TYPE_I8 = SCALAR_TYPE(KIND_INTEGER, 8),
    TYPE_I16 = SCALAR_TYPE(KIND_INTEGER, 16),
    TYPE_I32 = SCALAR_TYPE(KIND_INTEGER, 32),
    TYPE_I64 = SCALAR_TYPE(KIND_INTEGER, 64),
    TYPE_F16 = SCALAR_TYPE(KIND_FLOAT, FLOAT_HALF),
    TYPE_BF16 = SCALAR_TYPE(KIND_FLOAT, FLOAT_BFLOAT),
    TYPE_F32 = SCALAR_TYPE(KIND_FLOAT, FLOAT_SINGLE),
    TYPE_F64 = SCALAR_TYPE(KIND_FLOAT, FLOAT_DOUBLE),
    TYPE_F128 = SCALAR_TYPE(KIND_FLOAT, FLOAT_QUAD),
    TYPE_LABEL = SCALAR_TYPE(KIND_OTHER, 0),
    TYPE_METADATA = SCALAR_TYPE(KIND_OTHER, 1),
    TYPE_TOKEN = SCALAR_TYPE(KIND_OTHER, 2),
    TYPE_OPAQUE = SCALAR_TYPE(KIND_OTHER, 3), /* a struct with no body */
};

/* A vector's kind is its element's. */
static inline TypeKind type_kind(Type type)
{
    return (TypeKind)(type & ((1 << TYPE_KIND_BITS) - 1));
}

static inline bool type_is_aggregate(Type type)
{
    return type_kind(type) == KIND_STRUCT || type_kind(type) == KIND_ARRAY;
}

static inline bool type_is_vector(Type type)
{
    return type >> TYPE_LANES_SHIFT != 0 && !type_is_aggregate(type);
}

/* Each of these is also true of a vector of such elements. */
static inline bool type_is_integer(Type type)
{
    return type_kind(type) == KIND_INTEGER;
}

static inline bool type_is_float(Type type)
{
    return type_kind(type) == KIND_FLOAT;
}

static inline bool type_is_pointer(Type type)
{
    return type_kind(type) == KIND_POINTER;
}

static inline bool type_is_scalar_integer(Type type)
{
    return type_is_integer(type) && !type_is_vector(type);
}

static inline bool type_is_scalar_pointer(Type type)
{
    return type_is_pointer(type) && !type_is_vector(type);
}

static inline Type type_integer(uint32_t bits)
{
    return SCALAR_TYPE(KIND_INTEGER, bits);
}

static inline Type type_pointer(uint32_t space)
{
    return SCALAR_TYPE(KIND_POINTER, space);
}

static inline Type type_vector(Type element, uint32_t lanes)
{
    return element | lanes << TYPE_LANES_SHIFT;
}

/* The rest of this group is not for aggregates. A scalar is its own element and has one lane. */
static inline Type type_element(Type type)
{
    return type & ((1 << TYPE_LANES_SHIFT) - 1);
}

static inline uint32_t type_lanes(Type type)
{
    return max_u32(type >> TYPE_LANES_SHIFT, 1);
}

/* A scalar or vector, as `shape` is, of another element. */
static inline Type type_with_element(Type shape, Type element)
{
    return type_vector(element, shape >> TYPE_LANES_SHIFT);
}

static inline uint32_t type_address_space(Type pointer)
{
    return type_element(pointer) >> TYPE_KIND_BITS;
}

static inline FloatFormat type_float_format(Type type)
{
    return (FloatFormat)(type_element(type) >> TYPE_KIND_BITS);
}

/* Of an integer or a float. A pointer's width is in the Layout. */
static inline uint32_t type_element_bits(Type type)
{
    uint32_t payload = type_element(type) >> TYPE_KIND_BITS;
    return type_is_float(type) ? 8U << max_u32(payload, 1) : payload;
}

static inline uint32_t type_bits(Type type)
{
    return type_element_bits(type) * type_lanes(type);
}

/* A quicker type_bits for a scalar integer. For any vector it exceeds the widest scalar. */
static inline uint32_t type_integer_bits(Type type)
{
    return type >> TYPE_KIND_BITS;
}

/* A scalar integer that a uint64_t can hold. */
static inline bool type_is_narrow_integer(Type type)
{
    return type_is_integer(type) && type_integer_bits(type) <= 64;
}

/* The stored bits of a float's significand, without the implied one. */
static inline uint32_t type_fraction_bits(Type type)
{
    static const uint8_t BITS[] = {10, 7, 23, 52, 112};
    return BITS[type_float_format(type)];
}

/* Sizes and alignments, as a datalayout string gives them. Alignments are in bytes. */
typedef struct {
    uint8_t pointer_bits[LIMIT_ADDRESS_SPACE + 1];
    uint8_t pointer_align[LIMIT_ADDRESS_SPACE + 1];
    struct AlignRule {
        char letter; /* i, f, v or a */
        uint16_t align;
        uint32_t bits;
        uint32_t preferred;
    } rules[48];
    uint32_t rule_count;
    /* What the rules say of the commonest types: integers of whole bytes, and each FloatFormat. */
    uint16_t integer_align[sizeof(uint64_t) + 1];
    uint16_t float_align[FLOAT_QUAD + 1];
    uint32_t most_preferred; /* of the preferred alignments that exceed their types' own; or 0 */
    uint32_t stack_space;    /* of an alloca that names none */
    String text;
} Layout;

/* False if the string is malformed, or big-endian. */
bool layout_parse(Layout *layout, String text);

/* What the rule for just this letter and width says, or else the natural alignment. */
uint32_t layout_exact_align(const Layout *layout, char letter, uint32_t bits);

typedef struct {
    const Type *members;     /* an array has one, its element */
    const uint64_t *offsets; /* structs only */
    uint64_t count;
    uint64_t size;
    uint32_t align;
    uint32_t scalars; /* members and lanes at any depth; saturates */
    uint16_t depth;
    bool is_packed;
} Aggregate;

enum { TYPE_SEGMENTS = 24, FIRST_SEGMENT_BITS = 5 };

/* The table of aggregate types, which are uniqued by structure. Any thread may add one while others
 * read, so entries never move: they lie in segments, each twice as long as the last. The layout
 * must be set first. */
typedef struct {
    Layout layout;
    Aggregate *segments[TYPE_SEGMENTS];
    uint32_t count;
    NameTable by_structure;
    Arena arena;
    atomic_flag lock;
} Types;

/* These fail at `position` if a member has no size, or the type passes a limit or 2^61 bytes. */
Type type_struct(Types *types, const Type *members, uint32_t count, bool is_packed,
                 Failure *failure, Position position);
Type type_array(Types *types, Type element, uint64_t count, Failure *failure, Position position);

static inline const Aggregate *type_aggregate(const Types *types, Type type)
{
    uint32_t place = (type >> TYPE_KIND_BITS) + (1 << FIRST_SEGMENT_BITS);
    uint32_t segment = bit_length(place >> (FIRST_SEGMENT_BITS + 1));
    return &types->segments[segment][place - (1U << (FIRST_SEGMENT_BITS + segment))];
}

/* The members of an aggregate, or the lanes of a vector. */
uint64_t type_member_count(const Types *types, Type type);
Type type_member(const Types *types, Type type, uint64_t index);

/* In bytes, within an aggregate, or a vector whose lanes are whole bytes. */
uint64_t type_member_offset(const Types *types, Type type, uint64_t index);

static inline bool type_is_sized(Type type)
{
    return type_kind(type) != KIND_VOID && type_kind(type) != KIND_OTHER;
}

/* A pointer, or vector of them, as integers of the same width; any other type as it is. */
static inline Type type_without_pointers(const Types *types, Type type)
{
    if (!type_is_pointer(type))
        return type;
    uint32_t bits = types->layout.pointer_bits[type_address_space(type)];
    return type_with_element(type, type_integer(bits));
}

/* LLVM's store size, alloc size (the stride in an array) and ABI alignment, in bytes. */
uint64_t type_store_size(const Types *types, Type type);
uint64_t type_size(const Types *types, Type type);
uint32_t type_align(const Types *types, Type type);

/* At least what LLVM gives an object that names no alignment. */
uint32_t type_preferred_align(const Types *types, Type type);

/* Fails unless an SSA value may be this large. */
void type_check_value_limits(const Types *types, Type type, Failure *failure, Position position);

/* As LLVM spells it. `types` may be NULL if the type is no aggregate. */
void type_print(Text *text, const Types *types, Type type);

/* The same, cut to a length that suits a message. */
const char *type_name(Arena *arena, const Types *types, Type type);

/* The short spelling of specs and intrinsic suffixes: i32, bf16, v2f16, p3. Not for aggregates.
 * Parsing returns TYPE_VOID for anything else. */
void type_print_short(Text *text, Type type);
Type type_parse_short(String name);

#endif
