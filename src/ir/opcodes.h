/* Every opcode, with its properties. Code asks for a property; it never relies on the order. */
#ifndef PTXC_IR_OPCODES_H
#define PTXC_IR_OPCODES_H

#include "base/string.h"

/* An instruction's first `operands` fields among a, b and c are values, any of which may be
 * NO_VALUE where a comment calls it optional; the others are plain numbers. With LIST, a and b are
 * the start and length of a list of values. */
enum { LIST = 4 };

enum {
    COMMUTES = 1 << 0,  /* in its first two operands */
    LANEWISE = 1 << 1,  /* on vectors it is the scalar operation in each lane */
    BY_SOURCE = 1 << 2, /* specs list it under the type of its first operand */
    CONVERTS = 1 << 3,  /* specs list it under the types of both result and operand */
    PINNED = 1 << 4,    /* never moved or reused, but dropped when its result is unused */
    READS = 1 << 5,     /* memory; implies PINNED */
    WRITES = 1 << 6,    /* memory, or has another effect; never dropped */
    ENDS_BLOCK = 1 << 7,
    ACCESSES = 1 << 8,     /* its flags are an Access */
    INTRINSIC = 1 << 9,    /* LLVM calls it llvm.NAME */
    LOWERED = 1 << 10,     /* only legalisation makes it */
    HAS_EFFECTS = 1 << 11, /* its flags say what it may do */
    LEAF = 1 << 12,        /* a constant, argument or phi, which a spec cannot name */
    ON_NUMBERS = 1 << 13,  /* arithmetic or a conversion that takes and gives no pointer */
    ON_INTEGERS = 1 << 14, /* integer arithmetic */
    ON_FLOATS = 1 << 15,   /* floating-point arithmetic, or an atomicrmw that does some */
    DIVIDES = 1 << 16,     /* an integer quotient or remainder */
    OVERFLOW_TEST = 1 << 17,
    BASIC_FLOAT = 1 << 18, /* fadd, fsub, fmul or fdiv */
    TRANSCENDENTAL = 1 << 19,
    READ_MODIFY_WRITE = 1 << 20, /* an operation of atomicrmw */

    INT_OP = LANEWISE | ON_NUMBERS | ON_INTEGERS,
    INT_MATH = INT_OP | INTRINSIC,
    FLOAT_OP = LANEWISE | ON_NUMBERS | ON_FLOATS,
    FLOAT_MATH = FLOAT_OP | INTRINSIC,
    CAST = LANEWISE | CONVERTS,
    NUMBER_CAST = CAST | ON_NUMBERS,
    ATOMIC = READS | WRITES | ACCESSES,
    ATOMIC_RMW = ATOMIC | READ_MODIFY_WRITE,
};

/* clang-format off */
#define OPCODES(X) \
    X(NONE,            "none",            0, LEAF) \
    /* Constants; see ir/constant.h. */ \
    X(CONSTANT,        "constant",        0, LEAF) \
    X(UNDEF,           "undef",           0, LEAF) \
    X(ZERO,            "zero",            0, LEAF) \
    X(COMPOSITE,       "composite",    LIST, LEAF) \
    X(ADDRESS,         "address",         0, LEAF) \
    X(ROUTINE,         "routine",         0, LOWERED | LEAF) \
    X(SLOT,            "slot",            0, LOWERED | LEAF) \
    /* a: its index. A byval argument typed in the parameter space is read where it lies. */ \
    X(ARGUMENT,        "argument",        0, LEAF) \
    X(PHI,             "phi",             0, PINNED | LEAF) \
    \
    X(ADD,             "add",             2, INT_OP | COMMUTES) \
    X(SUB,             "sub",             2, INT_OP) \
    X(MUL,             "mul",             2, INT_OP | COMMUTES) \
    X(UDIV,            "udiv",            2, INT_OP | DIVIDES) \
    X(SDIV,            "sdiv",            2, INT_OP | DIVIDES) \
    X(UREM,            "urem",            2, INT_OP | DIVIDES) \
    X(SREM,            "srem",            2, INT_OP | DIVIDES) \
    X(AND,             "and",             2, INT_OP | COMMUTES) \
    X(OR,              "or",              2, INT_OP | COMMUTES) \
    X(XOR,             "xor",             2, INT_OP | COMMUTES) \
    X(SHL,             "shl",             2, INT_OP) \
    X(LSHR,            "lshr",            2, INT_OP) \
    X(ASHR,            "ashr",            2, INT_OP) \
    X(SMIN,            "smin",            2, INT_MATH | COMMUTES) \
    X(SMAX,            "smax",            2, INT_MATH | COMMUTES) \
    X(UMIN,            "umin",            2, INT_MATH | COMMUTES) \
    X(UMAX,            "umax",            2, INT_MATH | COMMUTES) \
    /* With NO_SIGNED_WRAP, the lowest number gives poison; without, itself. */ \
    X(ABS,             "abs",             1, INT_MATH) \
    /* These two are defined for zero. */ \
    X(CTLZ,            "ctlz",            1, INT_MATH) \
    X(CTTZ,            "cttz",            1, INT_MATH) \
    X(CTPOP,           "ctpop",           1, INT_MATH) \
    X(BSWAP,           "bswap",           1, INT_MATH) \
    X(BITREVERSE,      "bitreverse",      1, INT_MATH) \
    X(FSHL,            "fshl",            3, INT_MATH) \
    X(FSHR,            "fshr",            3, INT_MATH) \
    X(UADD_SAT,        "uadd.sat",        2, INT_MATH | COMMUTES) \
    X(SADD_SAT,        "sadd.sat",        2, INT_MATH | COMMUTES) \
    X(USUB_SAT,        "usub.sat",        2, INT_MATH) \
    X(SSUB_SAT,        "ssub.sat",        2, INT_MATH) \
    X(USHL_SAT,        "ushl.sat",        2, INT_MATH) \
    X(SSHL_SAT,        "sshl.sat",        2, INT_MATH) \
    X(UCMP,            "ucmp",            2, INT_MATH | BY_SOURCE) \
    X(SCMP,            "scmp",            2, INT_MATH | BY_SOURCE) \
    /* Only the flag of llvm.NAME.with.overflow. */ \
    X(UADD_OVERFLOW,   "uadd.overflow",   2, INT_OP | OVERFLOW_TEST | BY_SOURCE | COMMUTES) \
    X(SADD_OVERFLOW,   "sadd.overflow",   2, INT_OP | OVERFLOW_TEST | BY_SOURCE | COMMUTES) \
    X(USUB_OVERFLOW,   "usub.overflow",   2, INT_OP | OVERFLOW_TEST | BY_SOURCE) \
    X(SSUB_OVERFLOW,   "ssub.overflow",   2, INT_OP | OVERFLOW_TEST | BY_SOURCE) \
    X(UMUL_OVERFLOW,   "umul.overflow",   2, INT_OP | OVERFLOW_TEST | BY_SOURCE | COMMUTES) \
    X(SMUL_OVERFLOW,   "smul.overflow",   2, INT_OP | OVERFLOW_TEST | BY_SOURCE | COMMUTES) \
    /* The upper half of the full product. */ \
    X(UMUL_HIGH,       "umul.high",       2, INT_OP | COMMUTES) \
    X(SMUL_HIGH,       "smul.high",       2, INT_OP | COMMUTES) \
    \
    X(FADD,            "fadd",            2, FLOAT_OP | BASIC_FLOAT | COMMUTES) \
    X(FSUB,            "fsub",            2, FLOAT_OP | BASIC_FLOAT) \
    X(FMUL,            "fmul",            2, FLOAT_OP | BASIC_FLOAT | COMMUTES) \
    X(FDIV,            "fdiv",            2, FLOAT_OP | BASIC_FLOAT) \
    X(FREM,            "frem",            2, FLOAT_OP) \
    X(FNEG,            "fneg",            1, FLOAT_OP) \
    X(FABS,            "fabs",            1, FLOAT_MATH) \
    X(COPYSIGN,        "copysign",        2, FLOAT_MATH) \
    X(FMA,             "fma",             3, FLOAT_MATH | COMMUTES) \
    X(FMULADD,         "fmuladd",         3, FLOAT_MATH | COMMUTES) \
    X(SQRT,            "sqrt",            1, FLOAT_MATH) \
    X(MINNUM,          "minnum",          2, FLOAT_MATH | COMMUTES) \
    X(MAXNUM,          "maxnum",          2, FLOAT_MATH | COMMUTES) \
    X(MINIMUM,         "minimum",         2, FLOAT_MATH | COMMUTES) \
    X(MAXIMUM,         "maximum",         2, FLOAT_MATH | COMMUTES) \
    X(MINIMUMNUM,      "minimumnum",      2, FLOAT_MATH | COMMUTES) \
    X(MAXIMUMNUM,      "maximumnum",      2, FLOAT_MATH | COMMUTES) \
    X(FLOOR,           "floor",           1, FLOAT_MATH) \
    X(CEIL,            "ceil",            1, FLOAT_MATH) \
    X(FTRUNC,          "ftrunc",          1, FLOAT_OP) /* llvm.trunc */ \
    X(RINT,            "rint",            1, FLOAT_MATH) \
    X(NEARBYINT,       "nearbyint",       1, FLOAT_MATH) \
    X(ROUNDEVEN,       "roundeven",       1, FLOAT_MATH) \
    X(ROUND,           "round",           1, FLOAT_MATH) \
    X(CANONICALIZE,    "canonicalize",    1, FLOAT_MATH) \
    X(ARITHMETIC_FENCE, "arithmetic.fence", 1, FLOAT_MATH) \
    X(SIN,             "sin",             1, FLOAT_MATH | TRANSCENDENTAL) \
    X(COS,             "cos",             1, FLOAT_MATH | TRANSCENDENTAL) \
    X(TAN,             "tan",             1, FLOAT_MATH | TRANSCENDENTAL) \
    X(ASIN,            "asin",            1, FLOAT_MATH | TRANSCENDENTAL) \
    X(ACOS,            "acos",            1, FLOAT_MATH | TRANSCENDENTAL) \
    X(ATAN,            "atan",            1, FLOAT_MATH | TRANSCENDENTAL) \
    X(ATAN2,           "atan2",           2, FLOAT_MATH | TRANSCENDENTAL) \
    X(SINH,            "sinh",            1, FLOAT_MATH | TRANSCENDENTAL) \
    X(COSH,            "cosh",            1, FLOAT_MATH | TRANSCENDENTAL) \
    X(TANH,            "tanh",            1, FLOAT_MATH | TRANSCENDENTAL) \
    X(EXP,             "exp",             1, FLOAT_MATH | TRANSCENDENTAL) \
    X(EXP2,            "exp2",            1, FLOAT_MATH | TRANSCENDENTAL) \
    X(EXP10,           "exp10",           1, FLOAT_MATH | TRANSCENDENTAL) \
    X(LOG,             "log",             1, FLOAT_MATH | TRANSCENDENTAL) \
    X(LOG2,            "log2",            1, FLOAT_MATH | TRANSCENDENTAL) \
    X(LOG10,           "log10",           1, FLOAT_MATH | TRANSCENDENTAL) \
    X(POW,             "pow",             2, FLOAT_MATH | TRANSCENDENTAL) \
    X(POWI,            "powi",            2, FLOAT_MATH) /* b is a scalar even when a is not */ \
    X(LDEXP,           "ldexp",           2, FLOAT_MATH) \
    X(FREXP_FRACTION,  "frexp.fraction",  1, FLOAT_OP) \
    X(FREXP_EXPONENT,  "frexp.exponent",  1, FLOAT_OP | BY_SOURCE) \
    X(IS_FPCLASS,      "is.fpclass",      1, FLOAT_MATH | BY_SOURCE) /* b: a mask of classes */ \
    \
    X(TRUNC,           "trunc",           1, NUMBER_CAST) \
    X(ZEXT,            "zext",            1, NUMBER_CAST) \
    X(SEXT,            "sext",            1, NUMBER_CAST) \
    X(FPTRUNC,         "fptrunc",         1, NUMBER_CAST) \
    X(FPEXT,           "fpext",           1, NUMBER_CAST) \
    X(FPTOUI,          "fptoui",          1, NUMBER_CAST) \
    X(FPTOSI,          "fptosi",          1, NUMBER_CAST) \
    X(UITOFP,          "uitofp",          1, NUMBER_CAST) \
    X(SITOFP,          "sitofp",          1, NUMBER_CAST) \
    X(FPTOUI_SAT,      "fptoui.sat",      1, NUMBER_CAST | INTRINSIC) \
    X(FPTOSI_SAT,      "fptosi.sat",      1, NUMBER_CAST | INTRINSIC) \
    X(PTRTOINT,        "ptrtoint",        1, CAST) \
    X(INTTOPTR,        "inttoptr",        1, CAST) \
    X(ADDRSPACECAST,   "addrspacecast",   1, CAST) \
    X(BITCAST,         "bitcast",         1, 0) \
    \
    X(ICMP,            "icmp",            2, LANEWISE | BY_SOURCE) /* detail: a Predicate */ \
    X(FCMP,            "fcmp",            2, LANEWISE | BY_SOURCE) \
    X(SELECT,          "select",          3, LANEWISE) /* a may be a scalar when b is not */ \
    X(FREEZE,          "freeze",          1, LANEWISE) \
    /* b: bytes, as an integer of a's width and shape. NO_SIGNED_WRAP stands for inbounds. */ \
    X(PTRADD,          "ptradd",          2, LANEWISE) \
    X(PTRMASK,         "ptrmask",         2, LANEWISE | INTRINSIC) \
    \
    X(BUILD,           "build",        LIST, 0) /* a vector or aggregate from its members */ \
    X(EXTRACT_ELEMENT, "extractelement",  2, BY_SOURCE) \
    X(INSERT_ELEMENT,  "insertelement",   3, 0) /* vector, element, index */ \
    X(SHUFFLE,         "shufflevector",   3, 0) /* c: a constant vector of i32 */ \
    /* detail: the opcode that joins lanes. b: the start value, optional. */ \
    X(REDUCE,          "reduce",          2, 0) \
    X(EXTRACT_VALUE,   "extractvalue",    1, 0) /* b: the index; one level at a time */ \
    X(INSERT_VALUE,    "insertvalue",     2, 0) /* c: the index */ \
    \
    /* Where memory is touched, a is the address and detail the log2 of its alignment. */ \
    X(ALLOCA,          "alloca",          1, PINNED) /* a: bytes, an integer of its own width */ \
    X(LOAD,            "load",            1, READS | ACCESSES) \
    X(STORE,           "store",           2, WRITES | ACCESSES) \
    X(CMPXCHG,         "cmpxchg",         3, ATOMIC) /* gives only the old value */ \
    X(ATOMIC_XCHG,     "atomic.xchg",     2, ATOMIC_RMW) \
    X(ATOMIC_ADD,      "atomic.add",      2, ATOMIC_RMW) \
    X(ATOMIC_SUB,      "atomic.sub",      2, ATOMIC_RMW) \
    X(ATOMIC_AND,      "atomic.and",      2, ATOMIC_RMW) \
    X(ATOMIC_NAND,     "atomic.nand",     2, ATOMIC_RMW) \
    X(ATOMIC_OR,       "atomic.or",       2, ATOMIC_RMW) \
    X(ATOMIC_XOR,      "atomic.xor",      2, ATOMIC_RMW) \
    X(ATOMIC_MAX,      "atomic.max",      2, ATOMIC_RMW) \
    X(ATOMIC_MIN,      "atomic.min",      2, ATOMIC_RMW) \
    X(ATOMIC_UMAX,     "atomic.umax",     2, ATOMIC_RMW) \
    X(ATOMIC_UMIN,     "atomic.umin",     2, ATOMIC_RMW) \
    X(ATOMIC_UINC_WRAP, "atomic.uinc_wrap", 2, ATOMIC_RMW) \
    X(ATOMIC_UDEC_WRAP, "atomic.udec_wrap", 2, ATOMIC_RMW) \
    X(ATOMIC_USUB_COND, "atomic.usub_cond", 2, ATOMIC_RMW) \
    X(ATOMIC_USUB_SAT, "atomic.usub_sat", 2, ATOMIC_RMW) \
    X(ATOMIC_FADD,     "atomic.fadd",     2, ATOMIC_RMW | ON_FLOATS) \
    X(ATOMIC_FSUB,     "atomic.fsub",     2, ATOMIC_RMW | ON_FLOATS) \
    X(ATOMIC_FMAX,     "atomic.fmax",     2, ATOMIC_RMW | ON_FLOATS) \
    X(ATOMIC_FMIN,     "atomic.fmin",     2, ATOMIC_RMW | ON_FLOATS) \
    X(ATOMIC_FMAXIMUM, "atomic.fmaximum", 2, ATOMIC_RMW | ON_FLOATS) \
    X(ATOMIC_FMINIMUM, "atomic.fminimum", 2, ATOMIC_RMW | ON_FLOATS) \
    X(ATOMIC_FMAXIMUMNUM, "atomic.fmaximumnum", 2, ATOMIC_RMW | ON_FLOATS) \
    X(ATOMIC_FMINIMUMNUM, "atomic.fminimumnum", 2, ATOMIC_RMW | ON_FLOATS) \
    X(FENCE,           "fence",           0, ATOMIC) \
    /* Destination, source or byte, and length. detail: see copy_alignments. */ \
    X(MEMCPY,          "memcpy",          3, READS | WRITES | ACCESSES) \
    X(MEMMOVE,         "memmove",         3, READS | WRITES | ACCESSES) \
    X(MEMSET,          "memset",          3, WRITES | ACCESSES) \
    /* Address, mask and the lanes to keep. With a vector of addresses, a gather. */ \
    X(MASKED_LOAD,     "masked.load",     3, READS | ACCESSES) \
    X(EXPAND_LOAD,     "masked.expandload", 3, READS | ACCESSES) \
    /* Address, mask and value. With a vector of addresses, a scatter. */ \
    X(MASKED_STORE,    "masked.store",    3, WRITES | ACCESSES) \
    X(COMPRESS_STORE,  "masked.compressstore", 3, WRITES | ACCESSES) \
    X(LIFETIME_START,  "lifetime.start",  1, WRITES) \
    X(LIFETIME_END,    "lifetime.end",    1, WRITES) \
    /* The low `detail` bits of a, a pointer or an integer, are b. It is kept though unused. */ \
    X(ASSUME,          "assume",          1, PINNED) \
    X(STACK_SAVE,      "stacksave",       0, PINNED) \
    X(STACK_RESTORE,   "stackrestore",    1, WRITES) \
    X(VA_START,        "va_start",        1, WRITES) /* a va_list is one generic pointer */ \
    X(VA_ARG,          "va_arg",          1, READS | WRITES) \
    \
    X(CALL,            "call",         LIST, READS | WRITES) /* callee first; c: in `calls` */ \
    X(ASM,             "asm",          LIST, PINNED | HAS_EFFECTS) /* c: in `assemblies` */ \
    X(TARGET,          "target",       LIST, HAS_EFFECTS) /* c: one of the spec's intrinsics */ \
    X(TRAP,            "trap",            0, WRITES | INTRINSIC) \
    X(DEBUG_TRAP,      "debugtrap",       0, WRITES | INTRINSIC) \
    X(CYCLE_COUNTER,   "readcyclecounter", 0, WRITES | INTRINSIC) \
    X(STEADY_COUNTER,  "readsteadycounter", 0, WRITES | INTRINSIC) \
    \
    /* The block holds the edges: a branch's are true then false; a switch's default is first. */ \
    X(JUMP,            "jump",            0, ENDS_BLOCK | WRITES) \
    X(BRANCH,          "branch",          1, ENDS_BLOCK | WRITES) \
    X(SWITCH,          "switch",          1, ENDS_BLOCK | WRITES | BY_SOURCE) \
    X(RETURN,          "return",          1, ENDS_BLOCK | WRITES) /* a is optional */ \
    X(UNREACHABLE,     "unreachable",     0, ENDS_BLOCK | WRITES) \
    \
    /* A value that no register holds, as the values that stand for it. Nothing live uses one. */ \
    X(PARTS,           "parts",        LIST, LOWERED) \
    /* Several registers as one operand. */ \
    X(TUPLE,           "tuple",        LIST, LOWERED) \
    /* Result number b of a. An instruction with several results is followed by them all. */ \
    X(RESULT,          "result",          1, LOWERED | PINNED) \
    X(MOVE,            "move",            1, LOWERED) /* a constant or address, in a register */ \
    X(UNPACK,          "unpack",          1, LOWERED | BY_SOURCE) /* a result for each half */ \
    X(PACK,            "pack",            2, LOWERED) /* an integer from its low and high half */ \
    X(TO_GENERIC,      "to_generic",      1, LOWERED | ACCESSES) \
    X(FROM_GENERIC,    "from_generic",    1, LOWERED | ACCESSES) \
    X(IS_IN_SPACE,     "is_in_space",     1, LOWERED | ACCESSES) /* of a generic address */ \
    X(SEXT_IN_REGISTER, "sext_in_register", 2, LOWERED) /* from the low b bits, a constant */ \
    X(UMUL_WIDE,       "umul.wide",       2, LOWERED | COMMUTES) \
    X(SMUL_WIDE,       "smul.wide",       2, LOWERED | COMMUTES) \
    X(UBIT_EXTRACT,    "ubit_extract",    3, LOWERED) /* value, start and length */ \
    X(SBIT_EXTRACT,    "sbit_extract",    3, LOWERED) \
    X(BIT_INSERT,      "bit_insert",   LIST, LOWERED) /* field, value, start and length */ \
    /* Each hexadecimal digit of c picks one of the eight bytes of a, then b. */ \
    X(PERMUTE_BYTES,   "permute_bytes",   3, LOWERED) \
    /* The links of a carry chain stand side by side; c is the link before. */ \
    X(ADD_FIRST,       "add.first",       2, LOWERED | PINNED) \
    X(ADD_MIDDLE,      "add.middle",      3, LOWERED | PINNED) \
    X(ADD_LAST,        "add.last",        3, LOWERED | PINNED) \
    X(SUB_FIRST,       "sub.first",       2, LOWERED | PINNED) \
    X(SUB_MIDDLE,      "sub.middle",      3, LOWERED | PINNED) \
    X(SUB_LAST,        "sub.last",        3, LOWERED | PINNED) \
    /* Just before a load, of which only the bytes whose bits are set in a, a constant, matter. */ \
    X(USED_BYTES,      "used_bytes",      1, LOWERED | WRITES) \
    /* Around a call and the accesses of its slots. c: in `calls`. */ \
    X(CALL_START,      "call.start",      0, LOWERED | WRITES) \
    X(CALL_END,        "call.end",        0, LOWERED | WRITES)
/* clang-format on */

typedef enum {
#define X(id, name, operands, properties) OP_##id,
    OPCODES(X)
#undef X
        OPCODE_COUNT
} Opcode;

typedef struct {
    uint32_t masks[3]; /* for each of a, b and c, all ones if it is a value */
    uint32_t effects;  /* the flags that can give it one; see instruction_has_effect */
    uint32_t properties;
    uint8_t operands;
} OpcodeInfo;

extern const OpcodeInfo OPCODE_INFO[OPCODE_COUNT];

static inline bool opcode_is(Opcode opcode, uint32_t properties)
{
    return (OPCODE_INFO[opcode].properties & properties) != 0;
}

static inline bool opcode_is_on_numbers(Opcode opcode)
{
    return opcode_is(opcode, ON_NUMBERS);
}

static inline bool opcode_is_atomic_update(Opcode opcode)
{
    return opcode_is(opcode, READ_MODIFY_WRITE);
}

/* Whether a function's denormal mode may bear on it. */
static inline bool opcode_may_flush(Opcode opcode)
{
    return (opcode_is(opcode, ON_FLOATS) && !opcode_is(opcode, ACCESSES)) || opcode == OP_FCMP ||
           opcode == OP_FPEXT || opcode == OP_FPTRUNC || opcode == OP_REDUCE;
}

const char *opcode_name(Opcode opcode);

/* OP_NONE if there is none of that name. A linear search, for specs and options. */
Opcode opcode_named(String name);

/* A predicate is the set of outcomes for which it holds. */
typedef enum {
    IF_EQUAL = 1,
    IF_GREATER = 2,
    IF_LESS = 4,
    IF_UNORDERED = 8, /* fcmp only */
    AS_SIGNED = 16,   /* icmp only */

    PREDICATE_EQ = IF_EQUAL,
    PREDICATE_NE = IF_GREATER | IF_LESS,
    PREDICATE_UGT = IF_GREATER,
    PREDICATE_UGE = IF_GREATER | IF_EQUAL,
    PREDICATE_ULT = IF_LESS,
    PREDICATE_ULE = IF_LESS | IF_EQUAL,
    PREDICATE_SGT = AS_SIGNED | PREDICATE_UGT,
    PREDICATE_SGE = AS_SIGNED | PREDICATE_UGE,
    PREDICATE_SLT = AS_SIGNED | PREDICATE_ULT,
    PREDICATE_SLE = AS_SIGNED | PREDICATE_ULE,
    PREDICATE_ORDERED = IF_EQUAL | IF_GREATER | IF_LESS,
    PREDICATE_COUNT = 32,
} Predicate;

/* As LLVM spells it for OP_ICMP or OP_FCMP; empty if that opcode has no such predicate. */
const char *predicate_name(Opcode compare, uint32_t predicate);

/* Whether it tells less from greater. */
static inline bool predicate_is_ordering(uint32_t predicate)
{
    return !(predicate & IF_GREATER) != !(predicate & IF_LESS);
}

/* The predicate that gives the same answer with the operands exchanged. */
static inline uint32_t predicate_swapped(uint32_t predicate)
{
    return predicate_is_ordering(predicate) ? predicate ^ (IF_GREATER | IF_LESS) : predicate;
}

static inline uint32_t predicate_inverted(Opcode compare, uint32_t predicate)
{
    return predicate ^ PREDICATE_ORDERED ^ (compare == OP_FCMP ? IF_UNORDERED : 0);
}

#endif
