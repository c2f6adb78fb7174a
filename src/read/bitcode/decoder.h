/* What the parts of the bitcode reader share. Values, types and metadata are named by their places
 * in tables; constants and metadata are only bookmarked until something uses them. */
#ifndef PTXC_READ_BITCODE_DECODER_H
#define PTXC_READ_BITCODE_DECODER_H

#include "ir/initializer.h"
#include "read/bitcode/outline.h"
#include "read/call.h"
#include "read/debug_records.h"

typedef struct {
    Type type;     /* TYPE_OPAQUE if it has an error, or is a function type */
    uint8_t error; /* why no value may have it; see types.c */
    bool is_function, is_variadic;
    uint32_t inner; /* the pointee or the result, from 1 */
    uint32_t parameter_count;
    const uint32_t *parameters;
} TypeEntry;

/* The attributes of one parameter, of the result, or of the function. */
typedef struct {
    uint32_t slot;
    Parameter parameter;
    Range range;
    FunctionAttributes function;
} AttributeGroup;

/* A constant or a piece of metadata. */
typedef struct {
    union {
        Bookmark bookmark;
        String text; /* of a string in a table of them */
    };
    uint32_t code;
    uint32_t type;
} Entry;

typedef ARRAY(Entry) Entries;

/* The nodes that only one body uses lie in that body. Their MetadataIds go on from the unit's. */
typedef struct {
    Entries nodes;
    uint32_t earlier; /* the nodes of the bodies that were surveyed before it */
} BodyNodes;

typedef struct {
    ARRAY(BodyNodes) in_order;
    NumberMap numbers; /* by body: its place among those, from 1 */
} SurveyedNodes;

typedef struct Decoder Decoder;
typedef struct Linker Linker;

/* The index of one file. Its values are its globals and then its constants. */
typedef struct {
    Unit unit;
    Outline outline;
    uint32_t stack_space;
    ARRAY(TypeEntry) types;
    bool has_byte_types;
    ARRAY(AttributeGroup) groups;
    ARRAY(Indices) attribute_lists;
    ARRAY(Global) globals;
    Entries constants, nodes;
    bool has_lines;
    SurveyedNodes *surveyed_nodes; /* changes only between rounds */
    Decoder *outer; /* for what lies outside bodies, and scan_bitcode_body; one thread only */
} BitcodeUnit;

/* A value of a body. */
typedef struct {
    Value value;       /* NO_VALUE for a constant that has not been made */
    uint32_t constant; /* among the body's, from 1 */
} Local;

/* An operand of an instruction. */
typedef struct {
    uint32_t id;
    uint32_t type; /* from 1; 0 if the record leaves it to the other operands */
} Use;

/* The two values count from 1, since they may not be defined yet. */
typedef struct {
    DebugRecord record;
    uint64_t operand, address;
} NotedRecord;

typedef struct {
    String text, constraints;
    bool has_side_effects;
} InlineAssembly;

struct Decoder {
    const BitcodeUnit *unit;
    Linker *linker;    /* only in the unit's `outer`, and only if it may have deferred functions */
    Indices *mentions; /* while a body is scanned: the globals that it has named */
    Scanner scanner;
    Reader reader;
    Lines lines;
    const BodyNodes *body; /* what a survey found in the body at hand, or NULL */
    DebugKey subprogram;
    ARRAY(NotedRecord) records; /* only if the file has full debug information */
    bool call_awaits_line;      /* the last of those does */
    DebugRecords debug_records;
    ARRAY(Local) locals;      /* go on from the unit's values */
    Entries constants, nodes; /* the body's own */
    NumberMap shared_values; /* by id: the Value of each of the unit's constants that it has used */
    NumberMap assembly_numbers; /* by id, from 1 */
    ARRAY(InlineAssembly) assemblies;
    uint64_t id_of_one;  /* plus one: a constant that was found to be 1 */
    Indices forward_ids; /* by placeholder */
    ARRAY(Use) uses;
    Indices stack; /* the values or indices of the lists that are being read */
    ARRAY(Parameter) parameters;
    uint32_t depth;
    uint64_t steps_left; /* a budget, since shared constants can expand exponentially */
};

static inline _Noreturn void fail_decoding(const Decoder *decoder, const char *what)
{
    fail_damaged(&decoder->scanner, what);
}

static inline void require_fields(const Decoder *decoder, const Record *record, uint64_t count)
{
    if (record->count < count)
        fail_decoding(decoder, "a record is too short");
}

/* `rest` is a copy of a record, which loses its first field. */
static inline uint64_t take_field(const Decoder *decoder, Record *rest)
{
    require_fields(decoder, rest, 1);
    rest->count--;
    return *rest->fields++;
}

static inline uint32_t first_local(const BitcodeUnit *unit)
{
    return unit->globals.count + unit->constants.count;
}

/* types.c */

void decode_types(Decoder *decoder, BitcodeUnit *unit, Cursor block);
const TypeEntry *type_entry(const Decoder *decoder, uint64_t id);

/* What a typed pointer points at, from 1; 0 for any other type. */
uint32_t pointee_of(const Decoder *decoder, uint64_t id);
const TypeEntry *function_type(const Decoder *decoder, uint64_t id);

/* Any type but a function's; and one that a value may have. */
Type decode_type(const Decoder *decoder, uint64_t id);
Type decode_value_type(const Decoder *decoder, uint64_t id);

uint32_t decode_address_space(const Decoder *decoder, uint64_t space);

/* attributes.c */

void decode_attribute_groups(Decoder *decoder, BitcodeUnit *unit, Cursor block);
void decode_attribute_lists(Decoder *decoder, BitcodeUnit *unit, Cursor block);

/* Gives a list's attributes to a signature of that type, and returns the result's range. */
Range apply_attributes(Decoder *decoder, uint64_t list, const TypeEntry *type, Signature *signature,
                       FunctionAttributes *attributes);

/* From one more than its logarithm; 0 is none. */
uint64_t decode_alignment(const Decoder *decoder, uint64_t field);

/* globals.c */

/* If it `defers`, a function that the module does not name yet is linked only when the outer
 * decoder meets it. */
void link_globals(Decoder *decoder, BitcodeUnit *unit, bool defers);
void link_if_deferred(Linker *linker, uint32_t id);
void link_deferred_bitcode(const Unit *unit);

/* NULL if the value is no global. */
static inline const Global *global_numbered(const Decoder *decoder, uint64_t id)
{
    if (id >= decoder->unit->globals.count)
        return NULL;
    if (decoder->linker)
        link_if_deferred(decoder->linker, (uint32_t)id);
    if (decoder->mentions)
        PUSH(decoder->reader.scratch, *decoder->mentions, (uint32_t)id);
    return &decoder->unit->globals.items[id];
}

/* constants.c */

void index_constants(Decoder *decoder, Entries *constants, Cursor block);

/* NULL if the value is no constant, or is a global. */
const Entry *find_constant(const Decoder *decoder, uint64_t id);

/* Whether it is made of other values. */
bool constant_is_compound(const Entry *constant);

Value decode_constant(Decoder *decoder, uint64_t id);
void decode_initializer(Decoder *decoder, InitializerWriter *writer, uint64_t id, Type type,
                        uint64_t offset);

/* Each of these is false, or NULL, if the value is something else. */
bool decode_integer(Decoder *decoder, uint64_t id, uint64_t *number);
const Global *decode_cast_global(Decoder *decoder, uint64_t id);

/* An integer, a float or a null pointer, cut or sign-extended to 64 bits; else of type void. */
RecordOperand decode_scalar(Decoder *decoder, uint64_t id);

/* NULL if the value is something else. It lasts until the next is decoded. */
const InlineAssembly *decode_assembly(Decoder *decoder, uint32_t id);

/* operators.c: what instructions and constant expressions spell alike. */

uint16_t decode_fast_math(uint64_t flags);
uint16_t decode_gep_flags(uint64_t flags);
Value decode_binary(Decoder *decoder, uint64_t code, uint64_t flags, Value a, Value b);
Value decode_cast(Decoder *decoder, uint64_t code, uint64_t flags, Type type, Value value);
Value decode_compare(Decoder *decoder, uint64_t predicate, uint64_t flags, Value a, Value b);

/* metadata.c. A node is named by one more than its number, so that 0 is none. */

enum {
    METADATA_OLD_STRING = 1,
    METADATA_VALUE = 2,
    METADATA_TUPLE = 3,
    METADATA_NAME = 4,
    METADATA_DISTINCT_TUPLE = 5,
    METADATA_KIND = 6,
    METADATA_NAMED = 10,
    METADATA_STRINGS = 35,
    METADATA_OF_GLOBAL = 36,
    METADATA_INDEX_OFFSET = 38,
    METADATA_INDEX = 39,
};

typedef struct {
    ARRAY(Bookmark) annotations, flags, compile_units, global_attachments;
    Unit *unit; /* which is told every name */
} NamedMetadata;

/* `named` is NULL inside a body. */
void index_metadata(Decoder *decoder, Entries *nodes, Cursor block, NamedMetadata *named);
void decode_named_metadata(Decoder *decoder, const NamedMetadata *named);

/* NULL for 0. */
const Entry *find_metadata(const Decoder *decoder, uint64_t node);

/* Empty if the node is no string. */
String metadata_string(Decoder *decoder, uint64_t node);

/* The value that a node wraps; or one that is not defined. */
uint64_t metadata_value(Decoder *decoder, uint64_t node);

/* What one of LLVM's instructions became. */
typedef struct {
    Value first, end, result;
} Decoded;

void decode_attachments(Decoder *decoder, Cursor block, const Decoded *made, uint32_t count);

/* Keeps a body's block of metadata, so that its nodes have MetadataIds. */
void survey_metadata(Decoder *decoder, uint32_t body, Cursor block);

/* NULL if it has not been surveyed, or has no nodes. */
const BodyNodes *surveyed_body(const BitcodeUnit *unit, uint32_t body);

/* The MetadataId of a node as that body, which may be NULL, names it; 0 if it has none. */
uint64_t id_of_node(const BitcodeUnit *unit, const BodyNodes *body, uint64_t node);

/* The reverse: makes the body that holds the node the decoder's, and returns its name there. */
uint64_t enter_body_of(Decoder *decoder, MetadataId id);
MetadataTuple read_bitcode_tuple(const Unit *unit, Function *function, MetadataId node);

/* debug_nodes.c */

void index_bitcode_debug_metadata(Decoder *decoder, BitcodeUnit *unit, const NamedMetadata *named);

/* For a NodeReader whose syntax is a Decoder. */
void read_bitcode_node(void *syntax, DebugKey key, FieldSet wanted, DebugNode *node);

/* Of a node as the body at hand names it. */
DebugKey debug_key(const Decoder *decoder, uint64_t node);
uint32_t decode_line(Decoder *decoder, const Record *record);

/* statements.c */

enum {
    CODE_DECLARE_BLOCKS = 1,
    CODE_BINARY = 2,
    CODE_CAST = 3,
    CODE_EXTRACT_ELEMENT = 6,
    CODE_INSERT_ELEMENT = 7,
    CODE_SHUFFLE = 8,
    CODE_RETURN = 10,
    CODE_BRANCH = 11,
    CODE_SWITCH = 12,
    CODE_INVOKE = 13,
    CODE_UNREACHABLE = 15,
    CODE_PHI = 16,
    CODE_ALLOCA = 19,
    CODE_LOAD = 20,
    CODE_VA_ARG = 23,
    CODE_EXTRACT_VALUE = 26,
    CODE_INSERT_VALUE = 27,
    CODE_COMPARE = 28,
    CODE_SELECT = 29,
    CODE_INDIRECTBR = 31,
    CODE_DEBUG_LOC_AGAIN = 33,
    CODE_CALL = 34,
    CODE_DEBUG_LOC = 35,
    CODE_FENCE = 36,
    CODE_OLD_ATOMICRMW = 38,
    CODE_RESUME = 39,
    CODE_ATOMIC_LOAD = 41,
    CODE_GEP = 43,
    CODE_STORE = 44,
    CODE_ATOMIC_STORE = 45,
    CODE_CMPXCHG = 46,
    CODE_LANDING_PAD = 47,
    CODE_CLEANUP_RETURN = 48,
    CODE_CATCH_RETURN = 49,
    CODE_CATCH_PAD = 50,
    CODE_CLEANUP_PAD = 51,
    CODE_CATCH_SWITCH = 52,
    CODE_OPERAND_BUNDLE = 55,
    CODE_UNARY = 56,
    CODE_CALLBR = 57,
    CODE_FREEZE = 58,
    CODE_ATOMICRMW = 59,
    CODE_BLOCK_ADDRESS_USERS = 60,
    CODE_LAST_DEBUG_RECORD = 66,
};

/* An instruction's record, split into its operands and its other fields. */
typedef struct {
    const Record *record;
    const Use *uses;
    uint32_t use_count;
    Record rest; /* the fields after the operands */
    const TypeEntry *callee_type;
    uint64_t call_flags;
    bool has_result;
} Statement;

/* False if the record is no instruction. The statement lasts until the next is split. */
bool split_statement(Decoder *decoder, const Record *record, Statement *statement);

/* Leaves the operands of an operand bundle in `uses`. */
void split_bundle(Decoder *decoder, const Record *record);

/* debug_records.c. A record follows the instruction that it comes before. */

void note_bitcode_record(Decoder *decoder, const Record *record, Value before);
void note_bitcode_call(Decoder *decoder, const Statement *call, RecordKind kind);

/* Follows reader_finish. */
void read_bitcode_records(Decoder *decoder);

/* instructions.c */

Value decode_instruction(Decoder *decoder, const Statement *statement);

/* body.c */

void decoder_start(Decoder *decoder, const BitcodeUnit *unit, Function *function);

/* Charges the budget. Fails once far more has been decoded than the file could hold. */
void spend_steps(Decoder *decoder, uint32_t count);

/* Reads a bookmarked record again, and charges the budget a step for each field. */
Record revisit_record(Decoder *decoder, Bookmark bookmark);

/* `implied` is the operand's type if the record has none for it, or void if that is not known. */
Value decode_use(Decoder *decoder, Use use, Type implied);

void read_bitcode_body(const Unit *unit, Function *function);

/* Finds a body's references, and its size. */
void scan_bitcode_body(const Unit *unit, Symbol *function);

#endif
