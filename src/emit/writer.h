/* What the parts that write one function's body share.
 *
 * The write position is passed in as `to` and returned, so that it stays in a register. Writes are
 * not checked one by one: after make_room, WRITING_ROOM bytes may be written. A function that is
 * declared here calls make_room itself, unless its comment says "needs room", and leaves at least
 * half of those bytes free. */
#ifndef PTXC_EMIT_WRITER_H
#define PTXC_EMIT_WRITER_H

#include "emit/emit.h"
#include "emit/names.h"
#include "ir/constant.h"

/* The cached text of a register or an immediate, which is written with one fixed-size copy. */
typedef struct {
    char text[15];
    uint8_t length; /* 0 until it is first needed */
} OperandText;

/* The register in which a constant was last materialised. */
typedef struct {
    OperandText spelling;
    uint32_t block; /* 1 + the block where that happened */
} Materialized;

/* Generates the register names of one class. A name is usually the one before with its last digit
 * incremented, which avoids formatting a number. */
typedef struct {
    OperandText next; /* valid unless the last digit has passed 9 */
    OperandText step; /* zeros, but for a one in the place of the last digit */
    uint32_t count;
    uint32_t last_before_carry;
} RegisterNamer;

typedef struct {
    const Instruction *call;
    Operand operand;
    SymbolId function;          /* NO_SYMBOL for a routine, or an address that is no function's */
    const Signature *signature; /* that the slots are declared by */
    bool is_direct;             /* else PTX needs a register and a prototype */
} Callee;

/* Of a deeper chain of inlining, only the innermost place is written. */
enum { MOST_INLINED_DEPTH = 64 };

enum { WRITING_ROOM = 256 };

typedef struct {
    const Function *function;
    const Body *body;
    const Selection *selection;
    Target *target;
    const Spec *spec;
    const char *strings; /* the spec's */
    Arena *lasting;      /* holds what `emitted` points to */
    EmittedFunction emitted;
    Text text;         /* its count is up to date only after text_commit */
    const char *limit; /* the last place that has room after it */
    Modes modes;
    BlockId block;
    const Statement *statement; /* the current one */

    /* Of registers, by value; and of immediates, by constant, if they fit. */
    OperandText *operand_texts[2];
    Materialized *materialized; /* by constant; NULL until one is moved */
    RegisterNamer *namers;      /* by class */
    bool names_frame;

    Callee callee; /* of the call under way */
    uint32_t prototype_count;
    uint32_t assembly_count;
    NameTable assembly_registers; /* see raise_version_for_assembly */

    /* The last .loc, and before it those that it was inlined at. */
    uint32_t open_lines[MOST_INLINED_DEPTH];
    uint32_t open_line_count;
    uint32_t open_line;        /* the last of them, or 0 */
    NameTable inlined_numbers; /* from 1, among the inlined functions of `emitted` */

    /* Only with full debug information. */
    CodeSteps steps;
    CodeStep *step; /* the next */
} Writer;

/* The statement's instruction, and then its operands. */
static inline const Operand *operands_for(const Writer *writer, const Statement *statement)
{
    return &writer->selection->operands.items[statement->first_operand];
}

/* The members of a tuple, or the base and offset of a sum. */
static inline const Operand *parts_of(const Writer *writer, Operand operand)
{
    return &writer->selection->operands.items[operand & OPERAND_INDEX];
}

/* Needs room. */
static inline char *copy_operand_text(char *to, const OperandText *spelling)
{
    uint32_t length = spelling->length;
    memcpy(to, spelling, sizeof *spelling);
    return to + length;
}

/* Returns the end of the text as it was committed, with `size` bytes and then room after it. */
static inline char *resume_writing(Writer *writer, size_t size)
{
    Text *text = &writer->text;
    char *to = text_reserve(text, size + WRITING_ROOM);
    writer->limit = text->bytes.items + text->bytes.capacity - WRITING_ROOM;
    return to;
}

/* writer.c */
char *grow_text(Writer *writer, char *to, size_t size);
char *write_long_string(Writer *writer, char *to, String string);
char *write_long_word(Writer *writer, char *to, SpecString word);

static inline char *make_room(Writer *writer, char *to)
{
    return to <= writer->limit ? to : grow_text(writer, to, 0);
}

/* Needs room, and a string no longer than SHORT_STRING. */
static inline char *copy_short_string(char *to, const char *strings, SpecString string)
{
    size_t length = (uint8_t)strings[string];
    return (char *)memcpy(to, strings + string + 1, SHORT_STRING) + length;
}

/* Needs room. */
static inline char *write_word(Writer *writer, char *to, SpecString word)
{
    if ((uint8_t)writer->strings[word] > SHORT_STRING)
        return write_long_word(writer, to, word);
    return copy_short_string(to, writer->strings, word);
}

static inline OperandText *text_of(const Writer *writer, Value value)
{
    return &writer->operand_texts[value_is_constant(value)][value & OPERAND_INDEX];
}

static inline Materialized *materialized_constant(const Writer *writer, Operand constant)
{
    return &writer->materialized[constant & OPERAND_INDEX];
}

/* registers.c */
COLD _Noreturn void fail_without_class(const Writer *writer, Type type);
void spell_after_carry(Writer *writer, RegisterNamer *namer);
const OperandText *assign_register(Writer *writer, Value value);
const OperandText *inlet_of(Writer *writer, Value phi);

static inline uint32_t class_index(const Writer *writer, Type type)
{
    uint32_t index = writer->target->classes[spec_type_index(writer->spec, type)];
    if (index == NO_CLASS)
        fail_without_class(writer, type);
    return index;
}

static inline void spell_new_register(Writer *writer, OperandText *spelling, uint32_t class)
{
    RegisterNamer *namer = &writer->namers[class];
    if (++namer->count > namer->last_before_carry)
        spell_after_carry(writer, namer);
    /* Compilers make one vector addition of this. */
    uint8_t name[sizeof(OperandText)], step[sizeof(OperandText)];
    memcpy(name, &namer->next, sizeof name);
    memcpy(step, &namer->step, sizeof step);
    memcpy(spelling, name, sizeof name);
    EACH(index, sizeof name)
        name[index] += step[index];
    memcpy(&namer->next, name, sizeof name);
}

/* Registers are numbered in the order of their first mention. */
static inline const OperandText *register_of(Writer *writer, Value value)
{
    const OperandText *spelling = &writer->operand_texts[0][value];
    return spelling->length ? spelling : assign_register(writer, value);
}

/* operands.c. The first needs room. */
char *write_other_operand(Writer *writer, char *to, Operand operand);

/* NULL unless it is a register or an immediate that was spelled before. The two take one path,
 * since no branch predictor can tell which comes next. */
static inline const OperandText *known_text(const Writer *writer, Operand operand)
{
    if (operand & OPERAND_HAS_FORM)
        return NULL;
    const OperandText *spelling = text_of(writer, operand);
    return spelling->length ? spelling : NULL;
}

/* A tuple's members are separated by commas, without braces. */
static inline char *write_operand(Writer *writer, char *to, Operand operand)
{
    const OperandText *spelling = known_text(writer, operand);
    to = make_room(writer, to);
    return spelling ? copy_operand_text(to, spelling) : write_other_operand(writer, to, operand);
}

char *write_operands(Writer *writer, char *to, const Operand *operands, uint32_t count);

typedef struct {
    const OperandText *predicate; /* NULL if the statement always runs */
    bool is_negated;
} Guard;

#define UNGUARDED ((Guard){0})

/* The start of a statement, up to its mnemonic. */
static inline char *write_guard(Writer *writer, char *to, Guard guard)
{
    to = WRITE_LITERAL(make_room(writer, to), "\t");
    if (!guard.predicate)
        return to;
    to = copy_operand_text(WRITE_LITERAL(to, "@!") - !guard.is_negated, guard.predicate);
    return WRITE_LITERAL(to, " ");
}

/* Writes nothing if the source is the destination. */
char *write_copy(Writer *writer, char *to, Guard guard, Type type, const OperandText *destination,
                 Operand source);

/* Puts each OPERAND_MOVED among the operands in a register, unless the block has done so. */
char *move_constants(Writer *writer, char *to, const Operand *operands, uint32_t count);

/* template.c. The first writes the current statement, which has a rule. If it `continues`, it also
 * writes those after it that need nothing but their templates, and leaves the last one current. */
char *write_by_rules(Writer *writer, char *to, bool continues);
char *write_intrinsic(Writer *writer, char *to, const Operand *operands, uint32_t instance);

/* calls.c */
char *write_call_start(Writer *writer, char *to);
char *write_call(Writer *writer, char *to);

/* assembly.c */
char *write_assembly(Writer *writer, char *to, const Operand *operands);

/* debug.c. The first needs room; the others are for a function with full debug information. */
char *write_frame_name(Writer *writer, char *to);
char *start_debug_body(Writer *writer, char *to);
char *end_debug_body(Writer *writer, char *to);

/* Those before the current statement, up to the last of this kind. */
char *write_steps(Writer *writer, char *to, StepKind last);

/* lines.c */
char *write_line(Writer *writer, char *to, Location location);

static inline bool starts_line(const Writer *writer, Location location)
{
    return (location & ORIGIN_BIT) &&
           writer->function->origins.items[location & ~ORIGIN_BIT].line != writer->open_line;
}

#endif
