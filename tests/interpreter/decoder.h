/* Turns the text of one instruction into an Instruction, by the rule that its mnemonic picks. */
#ifndef PTXRUN_DECODER_H
#define PTXRUN_DECODER_H

#include "module.h"

typedef struct Decoder Decoder;

typedef struct Rule {
    const char *name; /* the opcode, and any modifiers that the rule requires */
    /* A letter for the destination and for each source. t: the instruction's type; s: its second
     * type; w: twice its width; u: 32 bits; p: a predicate. */
    const char *operands;
    Compute *compute;
    Execute *execute;
    void (*decode)(Decoder *decoder); /* runs after `operands`, to take modifiers or read more */
    uint32_t flags;                   /* those that the mnemonic may have */
    uint8_t variant;
} Rule;

/* Each list ends with an empty rule. The first rule that fits is used. */
extern const Rule float_rules[], integer_rules[], bit_rules[], compare_rules[], convert_rules[],
    move_rules[], access_rules[], atomic_rules[], control_rules[], warp_rules[], barrier_rules[];

enum { MODIFIER_LIMIT = 12, TYPE_LIMIT = 4 };

typedef struct Mnemonic {
    Text text, opcode;
    const Rule *rule;
    const Type *types[TYPE_LIMIT];
    uint32_t flags;
    Rounding rounding;
    Text modifiers[MODIFIER_LIMIT]; /* the rest: an instruction that leaves one is unsupported */
    unsigned modifier_count;
} Mnemonic;

typedef struct Scope {
    struct Scope *outer;
    Table symbols, register_ranges, labels;
    uint64_t outer_frame_used;
} Scope;

/* A branch, whose label may come later. */
typedef struct Jump {
    size_t instruction;
    Text label;
    const Scope *scope;
} Jump;

struct Decoder {
    Module *module;
    Function *function;
    Pool scratch;
    Lexer lexer;
    Scope *scope;
    uint64_t frame_used;
    ARRAY(Jump) jumps;
    Mnemonic mnemonic;
    Instruction instruction;
    unsigned operand_count;
    uint32_t used_bytes; /* for the next instruction */
};

/* The detail of brx.idx: offsets from it to its targets. */
typedef ARRAY(int64_t) JumpTable;

/* body.c */
Symbol *find_symbol(Decoder *decoder, Text name);
Slot add_slot(Decoder *decoder, uint64_t first_value);
void read_label_operand(Decoder *decoder);

/* mnemonics.c */
void decode_instruction(Decoder *decoder);
bool take(Decoder *decoder, const char *modifier);
/* Takes one modifier from a list like ".a .b .c" and returns its position, else -1. */
int take_one_of(Decoder *decoder, const char *modifiers);
int require_one_of(Decoder *decoder, const char *modifiers);
Space take_space(Decoder *decoder);
unsigned take_vector(Decoder *decoder);
const Type *require_type(Decoder *decoder, unsigned position);
_Noreturn void fail_unsupported(const Decoder *decoder);

/* operands.c: each reader adds its slots to the instruction and passes the comma after it. */
typedef enum Fit { EXACT, OR_WIDER } Fit;

void add_operand(Decoder *decoder, Slot slot);
bool has_operand(const Decoder *decoder);
unsigned vector_length(const Decoder *decoder);
void read_destination(Decoder *decoder, const Type *type, Fit fit);
void read_second_destination(Decoder *decoder);
void read_source(Decoder *decoder, const Type *type, Fit fit);
void read_predicate_source(Decoder *decoder);
void read_destinations(Decoder *decoder, const Type *type, unsigned count, Fit fit);
void read_sources(Decoder *decoder, const Type *type, unsigned count, Fit fit);
void read_address(Decoder *decoder);
/* If the address is [variable+offset] for a variable in the frame, reads it and returns that. */
const Symbol *read_frame_address(Decoder *decoder);

/* special_registers.c */
bool find_special_register(Lexer *lexer, Patch *patch);

#endif
