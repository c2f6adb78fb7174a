/* A loaded spec: flat tables that hold offsets and no pointers, so that the build can compile one
 * in as plain bytes. man/ptxc-spec.5 describes the YAML behind them. */
#ifndef PTXC_SPEC_SPEC_H
#define PTXC_SPEC_SPEC_H

#include "ir/instruction.h"

/* A string among the spec's: a byte with its length, or LONG_STRING for that or more, then its text
 * and a NUL. 0 is the empty one. */
typedef uint32_t SpecString;

/* SHORT_STRING bytes of any string can be read, so that most are copied with a fixed-size move. */
enum { SHORT_STRING = 16, LONG_STRING = UINT8_MAX };

/* A string as a prefix and a suffix. The thousands of names and mnemonics of intrinsics share a few
 * hundred of those. */
typedef struct {
    SpecString head, tail;
} SplitString;

/* Where an entry was written, for --explain and for messages. */
typedef struct {
    SpecString file;
    uint32_t line;
} SpecPlace;

enum { MOST_GPUS = 64, MOST_SPEC_TYPES = 128, MOST_CLASSES = 64, LONGEST_PREFIX = 5, NEVER = 255 };

typedef struct {
    SpecString name;
    uint16_t number;        /* 90 for sm_90a */
    uint8_t lowest_version; /* 78 for PTX 7.8 */
} Gpu;

/* Any condition on GPU and version, as the lowest version that meets it on each GPU, or NEVER. */
typedef struct {
    uint8_t version[MOST_GPUS];
} Requirement;

typedef uint16_t Needs; /* an index among the requirements */
enum { NEEDS_NOTHING, NEEDS_THE_IMPOSSIBLE };

/* The features that C asks about by name. One that a spec lacks is never there. */
#define FEATURES(X)                                                                                \
    X(ORDERED_MEMORY, "ordered_memory") /* orders on accesses and fences, not just volatile */     \
    X(ONE_WAY_FENCES, "one_way_fences") /* fences that only acquire, or only release */            \
    X(SCOPED_ATOMICS, "scoped_atomics")                                                            \
    X(CLUSTERS, "clusters")                                                                        \
    X(PARAMETER_ADDRESS, "parameter_address") /* a generic pointer to a kernel's parameter */      \
    X(PARTIAL_LOADS, "partial_loads")         /* a load may say that it reaches past its object */ \
    X(NO_RETURN, "no_return")                                                                      \
    X(ALIASES, "aliases")                                                                          \
    X(COMMON_LINKAGE, "common_linkage")                                                            \
    X(MANAGED, "managed")                                                                          \
    X(ADDRESS_BYTES, "address_bytes") /* single bytes of an address, in an initialiser */          \
    X(BLOCKS_ARE_CLUSTERS, "blocks_are_clusters")                                                  \
    X(LARGE_PARAMETERS, "large_parameters")                                                        \
    X(INLINED_LINES, "inlined_lines")

typedef enum {
#define X(id, name) FEATURE_##id,
    FEATURES(X)
#undef X
        FEATURE_COUNT
} Feature;

/* Rules test an instruction's flags and, above them, the function's modes. */
enum {
    MODE_FLUSH = 1 << 16, /* Function.flushes_f32, on an instruction without KEEP_SUBNORMALS */
    MODE_FULL_RANGE_DIVIDE = 1 << 17,
    MODE_APPROXIMATE_DIVIDE = 1 << 18,
    MODE_APPROXIMATE_SQRT = 1 << 19,
};

typedef struct {
    uint32_t when;   /* all of these properties */
    uint32_t unless; /* and none of these */
} Condition;

static inline bool condition_holds(Condition condition, uint32_t properties)
{
    return (properties & (condition.when | condition.unless)) == condition.when;
}

typedef struct {
    SpecString name;
    SpecString declare;     /* .b32 */
    SpecString prefix;      /* %r */
    SpecString constraints; /* its letters in inline assembly */
    Type type;              /* the first that it holds */
    Needs needs;
    SpecPlace place;
} RegisterClass;

/* Of the rows for one type, the first whose needs are met counts. */
typedef struct {
    uint8_t type; /* an index among the spec's types */
    uint8_t register_class;
    bool is_restricted; /* only inline assembly, intrinsics and atomics keep the type whole */
    Needs needs;
} RegisterRow;

/* Every type that the spec names anywhere. Index 0 stands for all others. */
typedef struct {
    Type type;
    bool has_immediates;      /* else a constant goes through a register */
    SpecString access;        /* as the element of a load or store: u8, b16, f32 */
    SpecString signed_access; /* s8 */
} SpecType;

typedef enum {
    SPACE_GENERIC,
    SPACE_GLOBAL,
    SPACE_SHARED,
    SPACE_CONSTANT,
    SPACE_LOCAL,
    SPACE_PARAMETER,
    SPACE_ROLE_COUNT,
} SpaceRole;

static_assert(SPACE_GLOBAL == 1 && SPACE_CONSTANT == 3 && SPACE_LOCAL == 4,
              "the spaces of variables are adjacent, and with local they are those of .ptr");

enum { NO_SPACE = 255 };

typedef struct {
    SpecString name;
    SpecString spelling; /* .global */
    uint8_t number;
    bool is_ordered; /* other threads write it, so it takes volatile, orders and atomics */
    bool has_window; /* its addresses convert to and from generic ones */
    bool is_small;   /* it holds less than a gigabyte */
    uint8_t inner;   /* a space whose addresses are also valid in this one, or NO_SPACE */
    Needs needs;
} Space;

/* A load or store that one instruction can make. */
typedef struct {
    uint8_t element_bytes;
    uint8_t lanes;
    uint8_t space; /* the only one that has it, or NO_SPACE for all */
    Needs needs;
} AccessShape;

typedef enum {
    ACTION_LEGAL,
    ACTION_PROMOTE,
    ACTION_EXPAND, /* with other operations; a vector lane by lane */
    ACTION_CUSTOM,
    ACTION_LIBCALL,
} Action;

#define LOWERINGS(X)                                                                             \
    X(THROUGH_FMA, "through_fma") /* fadd, fsub and fmul as one fma */                           \
    X(AS_INTEGER, "as_integer")   /* the same operation on the value's bits */                   \
    X(HALVES, "halves")           /* a lane of a pair by unpack; an integer by its two halves */ \
    X(BYTES, "bytes")             /* by bit fields and permute_bytes */                          \
    X(ROUND_AWAY, "round_away")

typedef enum {
#define X(id, name) LOWERING_##id,
    LOWERINGS(X)
#undef X
        LOWERING_COUNT
} Lowering;

/* A legalisation action. The rows for an operation and type are tried in order, and if none applies
 * the action is to expand. A row that `raises` also applies if raising the PTX version would meet
 * its needs, and is an error that names them if no version would. */
typedef struct {
    uint8_t action;
    uint8_t lowering; /* of ACTION_CUSTOM */
    uint8_t source;   /* for CONVERTS, the operand's type index; 0 for any */
    bool raises;
    bool is_last;
    Needs needs;
    Condition condition;
    /* ACTION_PROMOTE's wider type. A conversion goes through it in two steps. */
    Type through;
    SpecString routine; /* of ACTION_LIBCALL */
    SpecPlace place;
} LegalityRow;

typedef enum {
    NODE_OPERATION, /* its operands follow it, in preorder */
    NODE_CAPTURE,   /* any value; in an intrinsic's expression, an argument */
    NODE_LITERAL,   /* a constant with these bits */
} NodeKind;

typedef enum {
    CAPTURE_ANY,
    CAPTURE_REGISTER,  /* a constant is first moved into one */
    CAPTURE_IMMEDIATE, /* only a constant matches */
    CAPTURE_ADDRESS,   /* folds a symbol and an offset */
    CAPTURE_TUPLE,     /* only an OP_TUPLE matches */
    CAPTURE_VARIABLE,  /* anything but a constant matches */
} CaptureKind;

/* Whether only a pattern with the same kind of capture is sure to match where this one does. */
static inline bool capture_is_selective(CaptureKind kind)
{
    return kind == CAPTURE_TUPLE || kind == CAPTURE_VARIABLE;
}

enum { MOST_CAPTURES = 8, MOST_PATTERN_NODES = 24 };

/* A node of a pattern to match, or of an expression to build. */
typedef struct {
    uint8_t kind;
    uint8_t opcode;
    uint8_t operand_count;
    uint8_t detail;  /* a predicate */
    uint8_t capture; /* its index; one that comes twice matches the same value twice */
    uint8_t capture_kind;
    uint16_t flags; /* the instruction's flags or Access, where they are in the mask */
    uint16_t flags_mask;
    bool has_detail;
    uint8_t size; /* in nodes, with all its operands */
    /* TYPE_VOID for any. In an expression it is void only where the call's types decide: then it is
     * the call's at the root, and elsewhere that of the operands. */
    Type type;
    uint64_t bits; /* of a literal, cut to the value's width when compared or built */
} Node;

typedef enum {
    HOLE_END,      /* nothing: the template, or one alternative of a choice, is over */
    HOLE_RESULT,   /* `count` results from `first`; all of them if `count` is 0 */
    HOLE_OPERAND,  /* `count` captures or arguments from `first` */
    HOLE_MODIFIER, /* the spec's modifier number `first` */
    HOLE_CHOICE, /* the immediate operand `first` picks one of the `count` templates that follow */
    HOLE_BITS_OF_OPERAND, /* the width of number `first` */
    HOLE_BITS_OF_RESULT,
    HOLE_SPACE, /* these five spell the root's Access and its type in memory */
    HOLE_ORDER,
    HOLE_SCOPE,
    HOLE_LANES,
    HOLE_ELEMENT,
} Hole;

/* A template is the assembly string of a rule, split into pieces: literal text and then a hole, or
 * placeholder. The text already holds the tab before, and the ";\n" after, each statement. A hole
 * that expands to several registers lists them with commas, in braces unless it `is_bare`. */
typedef struct {
    SpecString text;
    uint16_t first, count;
    /* If the hole is one result or operand, its place among the root and its operands, from 0;
     * otherwise one of the values below. */
    uint8_t shortcut;
    uint8_t hole;
    bool is_bare;
    /* In a template's first piece: it may read a register after it has written one. */
    bool has_several_statements;
} Piece;

/* Only a piece whose text is short has a shortcut. */
enum { SHORTCUT_WORD = UINT8_MAX - 2, SHORTCUT_END, NO_SHORTCUT };

/* A suffix that depends on the root's properties, such as .ftz. */
typedef struct {
    SpecString name;
    SpecString text;
    Condition condition;
} Modifier;

/* A root instruction's traits: its predicate, low flags and first two operands' opcodes, packed so
 * that one masked comparison rejects most rules. The low flags hold an Access's manner, order and
 * scope. A constant's opcode counts as OP_NONE. */
static inline uint32_t rule_traits(uint8_t detail, uint8_t low_flags, uint8_t first_opcode,
                                   uint8_t second_opcode)
{
    return detail | (uint32_t)low_flags << 8 | (uint32_t)first_opcode << 16 |
           (uint32_t)second_opcode << 24;
}

/* An instruction selection rule. Those for an operation and type are tried in order: the largest
 * pattern first (maximal munch), then the one with more conditions. The loader adds the commuted
 * forms of each pattern. */
typedef struct {
    uint32_t traits, traits_mask; /* that the root must have */
    uint8_t capture_count;
    uint8_t checked_constants; /* a bit for each capture whose constant needs a check */
    /* Its traits alone decide whether it matches, so the pattern matcher is skipped. It emits one
     * statement, its captures are the root's operands, and only the first may be an address. */
    bool is_direct : 1;
    bool takes_address : 1;
    bool is_last;
    uint32_t pieces; /* its first piece */
    /* The same template, without the holes that are empty in a simple access of one register. */
    uint32_t plain_pieces;
    uint32_t capture_kinds; /* see rule_capture_kind */
    uint32_t pattern;       /* its first node */
    Condition condition;
    Needs needs;
    Needs required; /* once it is chosen; these raise the version, or are an error */
    SpecPlace place;
} Rule;

enum { CAPTURE_KIND_BITS = 32 / MOST_CAPTURES };

static inline CaptureKind rule_capture_kind(const Rule *rule, uint32_t capture)
{
    return (CaptureKind)(rule->capture_kinds >> capture * CAPTURE_KIND_BITS &
                         low_mask(CAPTURE_KIND_BITS));
}

typedef enum {
    ARGUMENT_ANY, /* a constant outside the range is put in a register */
    ARGUMENT_REGISTER,
    ARGUMENT_IMMEDIATE, /* a constant from `lowest` to `highest` */
} ArgumentKind;

/* A parameter or result of an intrinsic. */
typedef struct {
    Type type; /* TYPE_VOID for any; a pointer in `any_space` for any pointer */
    uint8_t kind;
    bool any_space;
    uint8_t step; /* if not 0, an immediate is a multiple of it */
    int32_t lowest, highest;
} IntrinsicValue;

/* Of a constant with these bits. */
static inline bool parameter_admits(const IntrinsicValue *parameter, Type type, uint64_t bits)
{
    if (!type_is_integer(type) ||
        (parameter->lowest == INT32_MIN && parameter->highest == INT32_MAX))
        return true;
    int64_t number = parameter->lowest < 0 ? sign_extend(bits, type_bits(type)) : (int64_t)bits;
    return number >= parameter->lowest && number <= parameter->highest &&
           (parameter->step == 0 || number % parameter->step == 0);
}

/* One instance of a family, known by its index. Names have no suffixes for overloaded types; the
 * instances with one name are adjacent, and the first whose signature fits the call counts. */
typedef struct {
    SplitString name;
    SplitString mnemonic; /* the start of its text, apart so that instances share their pieces */
    uint32_t intrinsic;
} IntrinsicInstance;

/* All that is true of an instance but its name and mnemonic. Many instances share one. */
typedef struct {
    uint32_t pieces;     /* the rest of its template; or 0, and then */
    uint32_t expression; /* the first node of the plain instructions that it stands for */
    uint32_t values;     /* among the signatures: its results and then its parameters */
    SpecString in_space; /* the name of its forms for pointers into one space, if not its own */
    uint16_t result_count, parameter_count;
    uint16_t effects; /* MAY_READ, MAY_WRITE and CONVERGENT */
    Needs needs;
    Needs until;            /* unless NEEDS_NOTHING, a target that meets these has withdrawn it */
    bool has_successor : 1; /* and the next instance takes over there */
    bool is_last : 1;       /* of those with this name */
    bool returns_struct : 1;
    bool has_space_forms : 1; /* which do the same for a pointer into one space */
    bool is_thread_index : 1; /* its result is below the number of threads in a block */
    bool is_block_size : 1;   /* or is at most that number */
    uint8_t axis : 2;         /* from 1, if either speaks of one axis alone */
    bool reads_signs : 1;     /* even of a NaN */
    uint8_t result_bits;      /* if not 0, only so many low bits of the result can be set */
    uint8_t known_result;     /* if not 0, ptxas puts this number in its place */
    uint8_t tested_space;     /* it says whether its pointer lies in this one; or NO_SPACE */
    SpecPlace place;
} Intrinsic;

typedef enum {
    ANSWER_GPU, /* 900 for sm_90 */
    ANSWER_FLUSHES,
    ANSWER_PRECISE_DIVIDE,
    ANSWER_PRECISE_SQRT,
} Answer;

/* What a program may ask a reflection function; or a module flag that sets the answer. */
typedef struct {
    SpecString text;
    Answer answer;
} Question;

/* A function whose atomics are relaxed, whatever the IR says. */
typedef struct {
    SpecString name;
    SpecString metadata; /* if not empty, only in a module with named metadata of this name */
    Scope scope;
} RelaxedFunction;

/* A library function of one float, and the operation that stands for a call that has `afn`. */
typedef struct {
    SpecString name;
    Opcode opcode;
} Approximation;

/* A modifier's text may end in '*', and is then only its start. Each test of an operand takes the
 * next one. */
typedef enum {
    TEST_MODIFIER,
    TEST_LATER_MODIFIER, /* after the one that the test before found */
    TEST_NO_MODIFIER,
    TEST_OPERAND,      /* it is the text */
    TEST_OPERAND_PART, /* it holds the text */
    TEST_OPERAND_TYPE, /* it is a register as wide as this type */
} AssemblyTestKind;

typedef struct {
    AssemblyTestKind kind;
    SpecString text;
} AssemblyTest;

/* What a statement of inline assembly needs if it has the opcode and passes the tests. */
typedef struct {
    uint64_t words;    /* a Bloom filter of the whole words that it asks for */
    SpecString opcode; /* empty for any, and for a directive */
    uint32_t first_test, test_count;
    Needs needs;
} AssemblyRule;

static inline uint64_t assembly_word_bits(String word)
{
    uint32_t hash = string_hash(word);
    return word.length ? UINT64_C(1) << hash % 64 | UINT64_C(1) << hash / 64 % 64 : 0;
}

typedef struct {
    SpecString architecture; /* the first part of a triple */
    SpecString layout;       /* for a module that gives none */
} Architecture;

typedef struct {
    uint32_t offset; /* in bytes, from the start of the Spec */
    uint32_t count;
} SpecTable;

enum { TYPE_SLOTS = 2 * MOST_SPEC_TYPES };

typedef struct {
    uint32_t size; /* with all its tables */
    SpecString name;
    SpecString default_triple;
    SpecString library_prefix; /* of libdevice's functions; empty if there is no such library */
    SpecString grid_wait;      /* see Function.awaits_grid; may be empty */
    bool writes_ptx;
    uint8_t default_gpu;
    /* The bytes that a kernel's parameters may take, without FEATURE_LARGE_PARAMETERS and with it.
     */
    uint32_t usual_parameter_bytes, most_parameter_bytes;
    uint16_t widest_access;                            /* in bytes; caps the access shapes */
    uint8_t spaces_by_role[SPACE_ROLE_COUNT];          /* numbers, or NO_SPACE */
    uint8_t spaces_by_number[LIMIT_ADDRESS_SPACE + 1]; /* among `spaces`, from 1; or 0 */
    Needs features[FEATURE_COUNT];
    SpecString orders[ORDER_COUNT];
    SpecString scopes[SCOPE_COUNT];
    SpecString volatile_spelling;
    uint8_t classes_by_letter[UINT8_MAX + 1]; /* of a constraint; from 1, or 0 */
    /* A hash table from types to their indices. An empty slot has void, whose index is 0. */
    Type slot_types[TYPE_SLOTS];
    uint8_t slot_indices[TYPE_SLOTS];

    SpecTable strings, architectures, gpus, versions, requirements;
    SpecTable types, classes, registers, spaces, access_shapes;
    SpecTable legality, rules;
    SpecTable first_legality; /* uint16_t by opcode and type index; 0 is none */
    SpecTable first_rule;     /* likewise; see spec_first_rule */
    SpecTable nodes, pieces, modifiers;
    SpecTable system_calls, reflection_functions; /* SpecString names */
    SpecTable questions, reflection_flags, relaxed_functions, approximations;
    SpecTable assembly_rules, assembly_tests;
    SpecTable instances, intrinsics, intrinsic_values;
    SpecTable signatures;     /* uint32_t indices among the intrinsic_values */
    SpecTable instance_slots; /* a hash table of names: uint16_t instances, from 1 */
} Spec;

#define SPEC_TABLE(spec, T, table) \
    ((const T *)(const void *)((const char *)(spec) + (spec)->table.offset))

static inline const char *spec_text(const Spec *spec, SpecString string)
{
    return SPEC_TABLE(spec, char, strings) + string + 1;
}

static inline String spec_string(const Spec *spec, SpecString string)
{
    const char *text = spec_text(spec, string);
    uint32_t length = (uint8_t)text[-1];
    return length < LONG_STRING ? (String){text, length} : string_from(text);
}

/* The one that holds the type, or else the empty one that would. */
static inline uint32_t spec_type_slot(const Spec *spec, Type type)
{
    uint32_t slot = type * UINT32_C(0x9E3779B1) / (UINT32_MAX / TYPE_SLOTS + 1);
    while (spec->slot_types[slot] != type && spec->slot_types[slot] != TYPE_VOID)
        slot = (slot + 1) % TYPE_SLOTS;
    return slot;
}

/* 0 for a type that the spec never names. */
static inline uint32_t spec_type_index(const Spec *spec, Type type)
{
    return spec->slot_indices[spec_type_slot(spec, type)];
}

/* Rows and rules are listed under the result's type; under the first operand's for BY_SOURCE; and
 * under type index 0 if that type is void. These return NULL where there are none. */
static inline const LegalityRow *spec_legality(const Spec *spec, Opcode opcode, uint32_t type_index)
{
    uint32_t row =
        SPEC_TABLE(spec, uint16_t, first_legality)[opcode * spec->types.count + type_index];
    return row ? &SPEC_TABLE(spec, LegalityRow, legality)[row] : NULL;
}

/* The first to try: the type's own, or else that for every type, or else rule 0, which matches
 * nothing. */
static inline uint32_t spec_first_rule(const Spec *spec, Opcode opcode, uint32_t type_index)
{
    return SPEC_TABLE(spec, uint16_t, first_rule)[opcode * spec->types.count + type_index];
}

static inline const Rule *spec_rules(const Spec *spec, Opcode opcode, uint32_t type_index)
{
    uint32_t rule = spec_first_rule(spec, opcode, type_index);
    if (type_index && rule == spec_first_rule(spec, opcode, 0))
        return NULL;
    return rule ? &SPEC_TABLE(spec, Rule, rules)[rule] : NULL;
}

/* NULL after the last for one operation and type. */
static inline const LegalityRow *next_legality_row(const LegalityRow *row)
{
    return row->is_last ? NULL : row + 1;
}

static inline const Rule *next_rule(const Rule *rule)
{
    return rule->is_last ? NULL : rule + 1;
}

static inline const IntrinsicInstance *spec_instance(const Spec *spec, uint32_t instance)
{
    return &SPEC_TABLE(spec, IntrinsicInstance, instances)[instance];
}

static inline const Intrinsic *spec_intrinsic(const Spec *spec, uint32_t instance)
{
    return &SPEC_TABLE(spec, Intrinsic, intrinsics)[spec_instance(spec, instance)->intrinsic];
}

static inline const IntrinsicValue *spec_result(const Spec *spec, const Intrinsic *intrinsic,
                                                uint32_t index)
{
    uint32_t value = SPEC_TABLE(spec, uint32_t, signatures)[intrinsic->values + index];
    return &SPEC_TABLE(spec, IntrinsicValue, intrinsic_values)[value];
}

static inline const IntrinsicValue *spec_parameter(const Spec *spec, const Intrinsic *intrinsic,
                                                   uint32_t index)
{
    return spec_result(spec, intrinsic, intrinsic->result_count + index);
}

enum { LONGEST_INTRINSIC_NAME = 255 };

typedef struct {
    char text[LONGEST_INTRINSIC_NAME + 1];
} IntrinsicName;

IntrinsicName spec_intrinsic_name(const Spec *spec, uint32_t instance);

/* Finds the first instance with exactly this name. */
bool spec_find_intrinsic(const Spec *spec, String name, uint32_t *instance);

/* The instance that does the same, but takes that parameter as a pointer into the space; or else
 * the instance itself. */
uint32_t spec_intrinsic_in_space(const Spec *spec, uint32_t instance, uint32_t parameter,
                                 uint32_t space);

bool spec_is_system_call(const Spec *spec, String name);
bool spec_is_reflection_function(const Spec *spec, String name);

/* NULL if the target has no GPU of that name. */
const Gpu *spec_find_gpu(const Spec *spec, String name);

/* Whether the name is that of a GPU from before the target's first. */
bool spec_gpu_is_too_old(const Spec *spec, String name);

/* NULL if the target has no such address space. */
static inline const Space *spec_space(const Spec *spec, uint32_t number)
{
    uint32_t place = number <= LIMIT_ADDRESS_SPACE ? spec->spaces_by_number[number] : 0;
    return place ? &SPEC_TABLE(spec, Space, spaces)[place - 1] : NULL;
}

/* The class that an inline-assembly constraint names, or NULL. */
static inline const RegisterClass *spec_constraint_class(const Spec *spec, char letter)
{
    uint32_t place = spec->classes_by_letter[(uint8_t)letter];
    return place ? &SPEC_TABLE(spec, RegisterClass, classes)[place - 1] : NULL;
}

typedef struct {
    char text[512];
} NeedsText;

/* In words: "sm_80 and PTX 7.0". */
NeedsText spec_describe_needs(const Spec *spec, Needs needs);

#endif
