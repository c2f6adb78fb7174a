/* Values and instructions. */
#ifndef PTXC_IR_INSTRUCTION_H
#define PTXC_IR_INSTRUCTION_H

#include <assert.h>

#include "ir/opcodes.h"
#include "ir/type.h"

/* An index into a body's instructions or, with CONSTANT_BIT, into its function's constants. */
typedef uint32_t Value;
enum { NO_VALUE = 0 };
#define CONSTANT_BIT UINT32_C(0x80000000)

static inline bool value_is_constant(Value value)
{
    return (value & CONSTANT_BIT) != 0;
}

/* A value as an index into an array by instruction: NO_VALUE for a constant. */
static inline Value value_index(Value value)
{
    return (int32_t)value > 0 ? value : NO_VALUE;
}

/* The kind of number that arithmetic takes. */
static inline TypeKind operand_kind(Opcode arithmetic)
{
    return opcode_is(arithmetic, ON_FLOATS) ? KIND_FLOAT : KIND_INTEGER;
}

/* Where an instruction came from: a Position in the input or, with ORIGIN_BIT, an index into the
 * function's origins, which add a debug location. */
typedef uint32_t Location;
#define ORIGIN_BIT UINT32_C(0x80000000)

enum {
    NO_UNSIGNED_WRAP = 1 << 0,
    NO_SIGNED_WRAP = 1 << 1,
    EXACT = 1 << 2, /* on a legalised fneg or fabs: a NaN must keep its other bits */
    DISJOINT = 1 << 3,
    NON_NEGATIVE = 1 << 4,
    IN_BOUNDS = EXACT, /* of OP_PTRADD: it does not take a pointer out of its object */
    /* Of OP_PTRTOINT and OP_INTTOPTR: they stand for a copy of a pointer's bytes, which unlike the
     * casts of a program keeps the object that it points into. */
    KEEPS_PROVENANCE = EXACT,

    NO_NANS = 1 << 5,
    NO_INFINITIES = 1 << 6,
    NO_SIGNED_ZEROS = 1 << 7,
    ALLOW_RECIPROCAL = 1 << 8,
    ALLOW_CONTRACT = 1 << 9,
    ALLOW_APPROXIMATE = 1 << 10,
    ALLOW_REASSOCIATE = 1 << 11,
    FAST_MATH = (1 << 12) - NO_NANS,

    /* What a call, inline assembly or target intrinsic may do. One with none of these is a pure
     * function of its operands. */
    MAY_READ = 1 << 12,
    MAY_WRITE = 1 << 13, /* or have any other effect */
    CONVERGENT = 1 << 14,
    EFFECTS = MAY_READ | MAY_WRITE | CONVERGENT,

    /* Subnormal operands and results count, whatever the function's mode. */
    KEEP_SUBNORMALS = 1 << 15,
};

/* The detail of a call or of inline assembly. */
enum { NO_DUPLICATE = 1 };

/* Whether a memory access is invariant or volatile. */
typedef enum {
    MANNER_PLAIN,
    MANNER_INVARIANT, /* nothing writes the memory that it reads while the kernel runs */
    MANNER_UNIFORM,   /* invariant, and every thread of the warp gives one address */
    MANNER_VOLATILE,
} Manner;

typedef enum {
    ORDER_NONE,
    ORDER_RELAXED, /* LLVM's unordered and monotonic */
    ORDER_ACQUIRE,
    ORDER_RELEASE,
    ORDER_ACQUIRE_RELEASE,
    ORDER_SEQUENTIAL,
    ORDER_COUNT,
} Order;

typedef enum {
    SCOPE_NONE,
    SCOPE_THREAD,
    SCOPE_BLOCK,
    SCOPE_CLUSTER,
    SCOPE_DEVICE,
    SCOPE_SYSTEM,
    SCOPE_COUNT,
} Scope;

static_assert(SCOPE_THREAD < SCOPE_BLOCK && SCOPE_BLOCK < SCOPE_CLUSTER &&
                  SCOPE_CLUSTER < SCOPE_DEVICE && SCOPE_DEVICE < SCOPE_SYSTEM,
              "a wider scope compares greater");

/* Legalisation turns pointers into integers, and only then sets `space` and `is_signed`. It also
 * puts the type in memory in field c of a load or store. That may be narrower than the register,
 * or a vector with a register for each lane. */
typedef struct {
    uint16_t manner : 2;
    uint16_t order : 3;
    uint16_t scope : 3;
    uint16_t is_signed : 1; /* how a load extends */
    uint16_t space : 7;
} Access;

/* The table in opcodes.h says what `detail` and the fields a, b and c are for each opcode. */
typedef struct {
    uint8_t opcode;
    uint8_t detail;
    union {
        uint16_t flags;
        Access access;
    };
    Type type; /* of the result */
    union {
        struct {
            Value a, b, c;
        };
        Value operands[3];
    };
    Location location;
} Instruction;

static_assert(sizeof(Instruction) == 24, "instructions are kept small to stay in cache");
static_assert(OPCODE_COUNT <= 256, "an opcode is one byte");

/* An instruction's opcode, detail, flags and type, in one word. Hot paths pass this and the
 * operands in registers; passing the struct would cause store-forwarding stalls. */
typedef uint64_t InstructionHead;

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "a head is stored as the fields that it holds");

static inline InstructionHead plain_head(Opcode opcode, Type type)
{
    return opcode | (InstructionHead)type << 32;
}

static inline InstructionHead head_of(const Instruction *instruction)
{
    return instruction->opcode | (InstructionHead)instruction->detail << 8 |
           (InstructionHead)instruction->flags << 16 | (InstructionHead)instruction->type << 32;
}

static inline Opcode head_opcode(InstructionHead head)
{
    return (Opcode)(uint8_t)head;
}

static inline uint16_t head_flags(InstructionHead head)
{
    return (uint16_t)(head >> 16);
}

static inline Type head_type(InstructionHead head)
{
    return (Type)(head >> 32);
}

static inline InstructionHead head_with_type(InstructionHead head, Type type)
{
    return (uint32_t)head | plain_head(OP_NONE, type);
}

static inline InstructionHead head_with_flags(InstructionHead head, uint16_t flags)
{
    return head ^ (InstructionHead)(head_flags(head) ^ flags) << 16;
}

/* Leaves the location unset. */
static inline void set_instruction(Instruction *instruction, InstructionHead head, Value a, Value b,
                                   Value c)
{
    memcpy(instruction, &head, sizeof head);
    instruction->a = a;
    instruction->b = b;
    instruction->c = c;
}

/* Field a, b or c; NO_VALUE if it is a plain number or part of a list. Passes treat all three
 * fields alike through this, which leaves no branch to mispredict. */
static inline Value operand_in(const Instruction *instruction, uint32_t field)
{
    return instruction->operands[field] & OPCODE_INFO[instruction->opcode].masks[field];
}

static inline Value operand_index(const Instruction *instruction, uint32_t field)
{
    return value_index(operand_in(instruction, field));
}

static inline uint64_t instruction_align(const Instruction *access)
{
    return UINT64_C(1) << access->detail;
}

static inline uint8_t align_detail(uint64_t align)
{
    return (uint8_t)trailing_zeros(align);
}

/* The detail of memcpy, memmove and memset holds two alignments. */
static inline uint8_t copy_alignments(uint64_t destination, uint64_t source)
{
    return (uint8_t)(min_u32(align_detail(destination), 15) | min_u32(align_detail(source), 15)
                                                                  << 4);
}

static inline uint32_t copy_destination_align(const Instruction *copy)
{
    return 1U << (copy->detail & 15);
}

static inline uint32_t copy_source_align(const Instruction *copy)
{
    return 1U << (copy->detail >> 4);
}

/* The flags of a plain access to that address space. */
static inline uint16_t access_flags_in(uint32_t space)
{
    return (uint16_t)(space * (Instruction){.access.space = 1}.flags);
}

static inline bool access_is_read_only(Access access)
{
    return access.manner == MANNER_INVARIANT || access.manner == MANNER_UNIFORM;
}

/* Neither volatile nor atomic. */
static inline bool access_is_simple(Access access)
{
    return (access.manner != MANNER_VOLATILE) & (access.order == ORDER_NONE);
}

enum {
    MANNER_AND_ORDER = 0x1F,    /* in `flags`: an Access's manner and, above it, its order */
    ALWAYS_AN_EFFECT = 1 << 16, /* beyond `flags` */
};

/* Whether it must run even if its result is unused. */
static inline bool instruction_has_effect(const Instruction *instruction)
{
    static_assert(MANNER_VOLATILE == 3 && ORDER_NONE == 0, "only volatile or ordered is as great");
    /* Every pass asks this of every instruction, so it is one comparison. */
    return ((instruction->flags | ALWAYS_AN_EFFECT) & OPCODE_INFO[instruction->opcode].effects) >=
           MANNER_VOLATILE;
}

/* Whether it is a function of its operands alone, so that it may be moved and reused. */
static inline bool head_is_pure(InstructionHead head)
{
    if (head_opcode(head) == OP_TARGET)
        return (head_flags(head) & EFFECTS) == 0;
    return !opcode_is(head_opcode(head), PINNED | READS | WRITES);
}

static inline bool instruction_is_pure(const Instruction *instruction)
{
    return head_is_pure(head_of(instruction));
}

#endif
