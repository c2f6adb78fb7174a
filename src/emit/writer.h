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

    Spelling *registers; /* by value */
    Spelling *shadows;
    Spelling *immediates; /* by constant; only numbers that fit */
    Holder *holders;      /* by constant */
    uint32_t register_counts[MOST_CLASSES];
    bool names_frame;

    uint32_t prototype_count;
    uint32_t assembly_count;

    /* The last .loc, and before it those that it was inlined at. */
    uint32_t open_lines[MOST_INLINED_DEPTH];
    uint32_t open_line_count;
    NameTable inlined_numbers; /* from 1, among the inlined functions of `emitted` */
} Writer;

static inline const Operand *operands_for(const Writer *writer, Value value)
{
    return &writer->selection->operands.items[writer->selection->choices[value].first_operand];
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

static inline Holder *holder_of(const Writer *writer, Value constant)
{
    return &writer->holders[constant & ~CONSTANT_BIT];
}

/* template.c */
void write_word(Writer *writer, SpecString word);
void write_template(Writer *writer, Value value, uint32_t first_piece);
void write_intrinsic(Writer *writer, Value value, uint32_t instance);

/* operands.c */
const Spelling *assign_register(Writer *writer, Value value);
const Spelling *inlet_of(Writer *writer, Value phi);
void write_other_operand(Writer *writer, const Operand *operand);

/* Registers are numbered in the order of their first mention. */
static inline const Spelling *register_of(Writer *writer, Value value)
{
    const Spelling *spelling = &writer->registers[value];
    return spelling->length ? spelling : assign_register(writer, value);
}

/* NULL unless it is a register or number that was spelled before. The two take one path, since no
 * branch predictor can tell which comes next. */
static inline const Spelling *known_spelling(const Writer *writer, const Operand *operand)
{
    bool is_plain = (operand->form == OPERAND_REGISTER) | (operand->form == OPERAND_IMMEDIATE);
    if (!is_plain || operand->offset != 0)
        return NULL;
    const Spelling *tables[] = {writer->registers, writer->immediates};
    const Spelling *spelling =
        &tables[value_is_constant(operand->value)][operand->value & ~CONSTANT_BIT];
    return spelling->length ? spelling : NULL;
}

/* A tuple's members are parted by commas, without braces. */
static inline void write_operand(Writer *writer, const Operand *operand)
{
    const Spelling *spelling = known_spelling(writer, operand);
    if (spelling)
        write_spelling(writer, spelling);
    else
        write_other_operand(writer, operand);
}

/* Writes nothing if the source is the destination. The guard may be NULL. */
void write_copy(Writer *writer, const Spelling *guard, Type type, const Spelling *destination,
                const Operand *source);
void write_shadow_copy(Writer *writer, Value phi);

/* Puts each OPERAND_MOVED among the operands in a register, unless the block has done so. */
void move_constants(Writer *writer, const Operand *operands, uint32_t count);

/* calls.c */
void write_call_start(Writer *writer, Value start);
void write_call(Writer *writer, Value call);

/* assembly.c */
void write_assembly(Writer *writer, Value value);

/* lines.c */
void write_line(Writer *writer, Location location);

#endif
