/* What the parts that write one function's body share. */
#ifndef PTXC_EMIT_WRITER_H
#define PTXC_EMIT_WRITER_H

#include "emit/emit.h"
#include "emit/names.h"
#include "ir/constant.h"

/* A register or number as text, which is written with one fixed-size copy. */
typedef struct {
    char text[15];
    uint8_t length; /* 0 until it is first needed */
} Spelling;

/* The register that a constant was last moved into. */
typedef struct {
    Spelling spelling;
    uint32_t block; /* 1 + the block where that happened */
} Holder;

/* The registers of one class. Mostly, a name is the one before with its last digit stepped up. */
typedef struct {
    Spelling last;
    Spelling step; /* zeros, but for a one in the place of the last digit */
    uint32_t count;
    uint32_t last_before_carry;
} Bank;

/* Of a deeper chain of inlining, only the innermost place is written. */
enum { MOST_INLINED_DEPTH = 64 };

typedef struct {
    const Function *function;
    const Body *body;
    const Selection *selection;
    Target *target;
    const Spec *spec;
    Arena *lasting; /* holds what `emitted` points to */
    EmittedFunction emitted;
    Text text;
    BlockId block;

    Modes modes;
    const Statement *statement; /* at hand */

    /* Of registers, by value; and of immediates, by constant, if they fit. */
    Spelling *spellings[2];
    Holder *holders; /* by constant */
    Bank *banks;     /* by class */
    bool names_frame;

    uint32_t prototype_count;
    uint32_t assembly_count;

    /* The last .loc, and before it those that it was inlined at. */
    uint32_t open_lines[MOST_INLINED_DEPTH];
    uint32_t open_line_count;
    NameTable inlined_numbers; /* from 1, among the inlined functions of `emitted` */
} Writer;

/* The statement's instruction, and then its operands. */
static inline const Operand *operands_for(const Writer *writer, const Statement *statement)
{
    return &writer->selection->operands.items[statement->first_operand];
}

/* Where a tuple or a sum has its parts. */
static inline const Operand *parts_of(const Writer *writer, Operand operand)
{
    return &writer->selection->operands.items[operand & OPERAND_INDEX];
}

/* Needs room for the whole struct. Returns the end of its text. */
static inline char *copy_spelling(char *to, const Spelling *spelling)
{
    uint32_t length = spelling->length;
    memcpy(to, spelling, sizeof *spelling);
    return to + length;
}

static inline void write_spelling(Writer *writer, const Spelling *spelling)
{
    Text *text = &writer->text;
    text_commit(text, copy_spelling(text_reserve(text, sizeof *spelling), spelling));
}

static inline Spelling *spelling_of(const Writer *writer, Value value)
{
    return &writer->spellings[value_is_constant(value)][value & OPERAND_INDEX];
}

static inline Holder *holder_of(const Writer *writer, Operand constant)
{
    return &writer->holders[constant & OPERAND_INDEX];
}

/* template.c. The operands start with the instruction. */
void write_word(Writer *writer, SpecString word);
void write_template(Writer *writer, const Operand *operands, uint32_t first_piece);
void write_intrinsic(Writer *writer, const Operand *operands, uint32_t instance);

/* registers.c */
uint32_t class_index(const Writer *writer, Type type);
void spell_new_register(Writer *writer, Spelling *spelling, Type type);
const Spelling *assign_register(Writer *writer, Value value);
const Spelling *inlet_of(Writer *writer, Value phi);

/* Registers are numbered in the order of their first mention. */
static inline const Spelling *register_of(Writer *writer, Value value)
{
    const Spelling *spelling = &writer->spellings[0][value];
    return spelling->length ? spelling : assign_register(writer, value);
}

/* operands.c */
void write_other_operand(Writer *writer, Operand operand);

/* NULL unless it is a register or an immediate that was spelled before. The two take one path,
 * since no branch predictor can tell which comes next. */
static inline const Spelling *known_spelling(const Writer *writer, Operand operand)
{
    if (operand & OPERAND_HAS_FORM)
        return NULL;
    const Spelling *spelling = spelling_of(writer, operand);
    return spelling->length ? spelling : NULL;
}

/* A tuple's members are parted by commas, without braces. */
static inline void write_operand(Writer *writer, Operand operand)
{
    const Spelling *spelling = known_spelling(writer, operand);
    if (spelling)
        write_spelling(writer, spelling);
    else
        write_other_operand(writer, operand);
}

/* Writes nothing if the source is the destination. The guard may be NULL. */
void write_copy(Writer *writer, const Spelling *guard, Type type, const Spelling *destination,
                Operand source);

/* Puts each OPERAND_MOVED among the operands in a register, unless the block has done so. */
void move_constants(Writer *writer, const Operand *operands, uint32_t count);

/* calls.c */
void write_call_start(Writer *writer);
void write_call(Writer *writer);

/* assembly.c */
void write_assembly(Writer *writer, const Operand *operands);

/* lines.c */
void write_line(Writer *writer, Location location);

#endif
