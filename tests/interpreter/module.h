/* A PTX module: its variables, its functions and their decoded instructions. */
#ifndef PTXRUN_MODULE_H
#define PTXRUN_MODULE_H

#include "lexer.h"
#include "memory.h"
#include "types.h"

typedef struct Thread Thread;
typedef struct Instruction Instruction;
typedef struct Function Function;

/* Every operand is a slot: an index into the frame's 64-bit registers. Constants have slots too.
 * A value is zero-extended in its slot, and a .b128 register takes two. */
typedef uint32_t Slot;
enum { ZERO_SLOT, SINK_SLOT, FIRST_FREE_SLOT = SINK_SLOT + 2 };

typedef enum Flag {
    FLUSH = 1 << 0,
    SATURATE = 1 << 1,
    SATURATE_FINITE = 1 << 2,
    RELU = 1 << 3,
    KEEP_NAN = 1 << 4,
    XOR_SIGN = 1 << 5,
    ABSOLUTE = 1 << 6,
    CLAMP = 1 << 7,
    WRAP = 1 << 8,
    SHIFT_AMOUNT = 1 << 9,
    APPROXIMATE = 1 << 10,
    ROUNDED = 1 << 11,
    ROUNDED_TO_INTEGER = 1 << 12,
    /* The rest are set by the decoders, not by a modifier of that name. */
    NEGATED = 1 << 13, /* the predicate source has a `!` */
    ORDERED = 1 << 14,
    NONCOHERENT = 1 << 15,
    CARRY_IN = 1 << 16,
    CARRY_OUT = 1 << 17,
    ALIGNED = 1 << 18,
    HAS_COUNT = 1 << 19,
} Flag;

/* What a pure instruction sees: its sources, under the names that the ISA gives them. */
typedef struct Inputs {
    const Instruction *instruction;
    const Type *type;
    uint64_t a, b, c, d;
} Inputs;

typedef uint64_t Compute(const Inputs *inputs);
typedef void Execute(Thread *thread, const Instruction *instruction);

enum { OPERAND_LIMIT = 18 };

struct Instruction {
    Compute *compute; /* for a pure instruction: operand 0 gets the result of operands 1 to 4 */
    Execute *execute; /* for any other */
    uint64_t result_mask;
    const Type *type, *source_type;
    Slot guard;
    uint8_t runs_when; /* the guard's value */
    uint8_t variant, second_variant, count;
    Slot operands[OPERAND_LIMIT];
    uint32_t flags, line;
    uint32_t used_bytes; /* of a load: the mask that a pragma gives it, or 0 */
    uint8_t space, rounding, address_bits;
    int64_t offset; /* of an address, or from a branch to its target */
    const void *detail;
};

/* Whatever a name stands for, but a label. */
typedef struct Symbol {
    Text name;
    Space space;
    const Type *type;
    uint64_t size, alignment, address;
    Function *function;
    bool is_extern, is_input, is_opaque, has_initializer;
    Lexer initializer;
    Slot slot;               /* of a register */
    uint64_t register_count; /* the 8 of %r<8> */
    bool is_in_frame;        /* .local, or a .param that is not a kernel's */
    uint64_t frame_offset;
    size_t stack_number; /* from 1, among the frame's variables whose address is taken */
} Symbol;

typedef ARRAY(Symbol *) Symbols;
typedef uint64_t ReadSpecial(const Thread *thread, unsigned index);

/* A slot that is completed on entry, with a special register or a frame variable's address. */
typedef struct Patch {
    Slot slot;
    ReadSpecial *special;
    unsigned index;
} Patch;

struct Function {
    Text name;
    bool is_kernel, is_defined, is_decoded;
    Text alias_of;
    Symbols results, parameters;
    uint64_t required_block[3], thread_limit; /* zero if not given */
    Lexer body;

    /* Filled in when the function is first called. */
    ARRAY(Instruction) instructions;
    ARRAY(uint64_t) first_registers;
    ARRAY(Patch) patches;
    Symbols stack_variables;
    uint64_t frame_size;
    uint8_t *first_frame;
};

typedef struct Module {
    Pool pool;
    Memory memory;
    const char *source;
    Table symbols, mnemonics;
    Symbols declared, functions;
} Module;

/* module.c: reads all but the function bodies. */
void read_module(Module *module, const char *source, uint64_t seed);
void free_module(Module *module);
Function *function_named(const Module *module, Text name);
Function *function_at(Module *module, uint64_t address);

/* variables.c */
bool accept_space(Lexer *lexer, Space *space);
Symbol read_variable_type(Lexer *lexer, Space space);
Symbol *read_variable_name(Module *module, Lexer *lexer, const Symbol *declared);
void place_variable(Module *module, Symbol *variable);
void initialize_variable(Module *module, const Symbol *variable);

/* expressions.c: `module` may be null where no name can appear. */
uint64_t read_integer(Lexer *lexer);
uint64_t read_constant(const Module *module, Lexer *lexer, const Type *type);

/* body.c */
void decode_function(Module *module, Function *function);

#endif
