/* Builds a body for the text and bitcode readers: blocks, phis and forward references. */
#ifndef PTXC_READ_READER_H
#define PTXC_READ_READER_H

#include "ir/constant.h"
#include "read/unit.h"

/* Marks a placeholder for a forward reference: a value that is used before it is defined. Only
 * reader_type knows its type; `at` must not be given one. */
#define FORWARD_BIT UINT32_C(0x40000000)

typedef struct {
    Type type;
    Value value; /* NO_VALUE until the syntax's reader sets it, which it must */
    Position position;
} ForwardReference;

typedef struct {
    Value value;
    BlockId source;
} PhiInput;

/* Offloaded code shares structs with its host, so a member may be the host's long double. It keeps
 * its place in the layout as bytes that no float operation takes. */
static inline Type long_double_storage(void)
{
    return type_vector(TYPE_I64, 2);
}

typedef struct {
    const Unit *unit;
    Function *function;
    Body *body;
    Types *types;
    Arena *scratch;
    Location location;    /* given to each new instruction, and to errors */
    BlockId block;        /* NO_BLOCK after a terminator */
    bool makes_constants; /* what is made is a constant expression, not an instruction */
    bool has_byte_types;  /* such as b32 */
    bool is_in_special;   /* what is made is the value of llvm.used or one of its kin */

    Indices unchecked; /* the instructions whose types are left to the verifier */
    ARRAY(ForwardReference) forwards;
    bool has_early_use; /* something other than a phi may hold a placeholder */
    ARRAY(PhiInput) phi_inputs;
    bool has_loop_hints, has_landing_pads;
    Indices scope_declarations; /* the instruction after each noalias.scope.decl */
    NameTable constraint_numbers, assembly_numbers; /* by their text; see assembly.c */
    ARRAY(struct Constraints) constraint_lists;
} Reader;

/* The function must be started. One with no symbol serves for the constants of a module. */
void reader_start(Reader *reader, const Unit *unit, Function *function);

#define READER_FAIL(reader, ...) function_fail((reader)->function, (reader)->location, __VA_ARGS__)

const char *reader_type_name(const Reader *reader, Type type);

/* Fails unless an SSA value may have the type. */
void reader_check_value_type(const Reader *reader, Type type, Position position);

/* The type that a variable gets when it is declared or defined with this one. */
Type reader_variable_type(const Reader *reader, Type type, bool is_defined, Position position);

/* For a name that has no symbol. Only the special variables may hold one, as a null pointer. */
Value reader_reserved_address(Reader *reader, Type type, String name, Position position);

/* The attribute byval, on a parameter or argument whose type is set. */
void reader_pass_by_value(const Reader *reader, Parameter *parameter, Type pointee,
                          Position position);

static inline bool value_is_forward(Value value)
{
    return (value & (CONSTANT_BIT | FORWARD_BIT)) == FORWARD_BIT;
}

static inline ForwardReference *reader_forward(const Reader *reader, Value placeholder)
{
    assert(value_is_forward(placeholder));
    return &reader->forwards.items[placeholder & ~FORWARD_BIT];
}

static inline Type reader_type(const Reader *reader, Value value)
{
    return value_is_forward(value) ? reader_forward(reader, value)->type
                                   : type_of(reader->body, value);
}

/* The caller sets `has_early_use` whenever it gives a placeholder to anything but a phi. */
Value reader_new_forward(Reader *reader, Type type, Position position);

static ALWAYS_INLINE Instruction *reader_draft(Reader *reader, Instruction instruction)
{
    Instruction *draft = function_draft(reader->function, reader->location);
    set_instruction(draft, head_of(&instruction), instruction.a, instruction.b, instruction.c);
    draft->location = reader->location;
    return draft;
}

/* Returns a constant expression, or else an instruction whose types reader_finish will check. */
Value reader_commit(Reader *reader, Instruction *draft);

static ALWAYS_INLINE Value reader_make(Reader *reader, Instruction instruction)
{
    return reader_commit(reader, reader_draft(reader, instruction));
}

/* The same, but if the caller sees that the types fit the opcode, nothing checks them again. So
 * `fits` must imply the verifier's rule; false is always safe. */
static ALWAYS_INLINE Value reader_make_checked(Reader *reader, Instruction instruction, bool fits)
{
    Instruction *draft = reader_draft(reader, instruction);
    return fits && !reader->makes_constants ? function_commit(reader->body, draft)
                                            : reader_commit(reader, draft);
}

Value reader_make_list(Reader *reader, Instruction instruction, const Value *operands,
                       uint32_t count);

/* The result of an instruction that changes nothing. Like any result, it is no placeholder. */
Value reader_make_copy(Reader *reader, Value value);

/* Blocks come from function_add_block, the entry first. Entering that one makes the arguments,
 * which are the values from 1 on. */
void reader_enter(Reader *reader, BlockId block);

/* A phi is followed by its inputs. */
Value reader_make_phi(Reader *reader, Type type);
void reader_add_phi_input(Reader *reader, Value phi, Value value, BlockId source);

/* A block ends with its edges and then its terminator. */
void reader_add_edge(Reader *reader, BlockId target, Value match);
void reader_end_block(Reader *reader, Opcode terminator, Value operand);

/* For the loop that the instruction closes, if it is a terminator. */
void reader_hint_loop(Reader *reader, Value instruction, uint16_t unroll);

/* Says that the instructions from `first` on come from one of the function's lines. */
void reader_set_line(Reader *reader, Value first, uint32_t line);

/* Once every block and forward reference is defined: resolves the placeholders, moves the inputs of
 * phis to the edges, orders the blocks and verifies the body. */
void reader_finish(Reader *reader);

#endif
