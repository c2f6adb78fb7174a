/* The kinds of token, and the table that tells which of them a word is. */
#ifndef PTXC_READ_TEXT_KEYWORDS_H
#define PTXC_READ_TEXT_KEYWORDS_H

#include "read/text/scan.h"

/* A punctuation mark is its own kind. Comments say what a token's `value` is. Only the functions
 * that follow rely on the order. */
typedef enum {
    TOKEN_END = 128,
    TOKEN_WORD, /* that is no keyword */
    TOKEN_LABEL,
    TOKEN_STRING,
    TOKEN_INTEGER,      /* of few enough digits to be in `number` */
    TOKEN_LONG_INTEGER, /* any other */
    TOKEN_REAL,
    TOKEN_LOCAL,
    TOKEN_GLOBAL,
    TOKEN_NODE,     /* !12 */
    TOKEN_METADATA, /* !name */
    TOKEN_GROUP,    /* #12 */
    TOKEN_RECORD,   /* #dbg_value */

    TOKEN_TYPE, /* the Type */
    TOKEN_ADDRSPACE,
    TOKEN_X,
    TOKEN_VSCALE,
    TOKEN_ELLIPSIS,
    TOKEN_OPAQUE,

    TOKEN_BOOLEAN, /* 0 or 1 */
    TOKEN_NULL,
    TOKEN_UNDEF,
    TOKEN_ZERO,
    TOKEN_BYTES, /* the c before a string */
    TOKEN_SPLAT,
    TOKEN_SAME_ADDRESS,
    TOKEN_BLOCKADDRESS,
    TOKEN_ASM,

    TOKEN_BINARY, /* the Opcode, here and for the next two */
    TOKEN_CAST,
    TOKEN_COMPARE,
    TOKEN_FNEG,
    TOKEN_SELECT,
    TOKEN_GETELEMENTPTR,
    TOKEN_EXTRACTELEMENT,
    TOKEN_INSERTELEMENT,
    TOKEN_SHUFFLEVECTOR,
    TOKEN_EXTRACTVALUE,
    TOKEN_INSERTVALUE,
    TOKEN_FREEZE,
    TOKEN_PHI,
    TOKEN_ALLOCA,
    TOKEN_LOAD,
    TOKEN_STORE,
    TOKEN_CMPXCHG,
    TOKEN_ATOMICRMW,
    TOKEN_FENCE,
    TOKEN_VA_ARG,
    TOKEN_TAIL,
    TOKEN_CALL,
    TOKEN_INVOKE,
    TOKEN_CALLBR,
    TOKEN_LANDINGPAD,
    TOKEN_RESUME,
    TOKEN_BR,
    TOKEN_SWITCH,
    TOKEN_INDIRECTBR,
    TOKEN_RET,
    TOKEN_UNREACHABLE,
    TOKEN_UNSUPPORTED, /* an instruction or constant that PTX has no form for */

    TOKEN_FLAG,      /* the instruction's flags */
    TOKEN_PREDICATE, /* that of icmp, and above it that of fcmp; 0 if there is none */
    TOKEN_ORDER,     /* the Order */
    TOKEN_TO,
    TOKEN_ATOMIC,
    TOKEN_VOLATILE,
    TOKEN_SYNCSCOPE,

    TOKEN_ALIGN,
    TOKEN_ALIGNSTACK,
    TOKEN_PASSING,       /* PASS_ bits */
    TOKEN_EFFECTS,       /* readnone and the like: the effects that it excludes */
    TOKEN_FUNCTION_BITS, /* FUNCTION_ bits */
    TOKEN_BYVAL,
    TOKEN_RANGE,
    TOKEN_MEMORY,
    TOKEN_NORETURN,
    TOKEN_CONVENTION, /* the cc before a number */
    TOKEN_EXTRA_DATA, /* prefix, prologue and personality */

    TOKEN_LINKAGE,  /* the Linkage */
    TOKEN_EXTERNAL, /* likewise */
    TOKEN_VARIABLE, /* VARIABLE_ bits */
    TOKEN_ALIAS,

    TOKEN_DEFINE,
    TOKEN_DECLARE,
    TOKEN_ATTRIBUTES,
    TOKEN_TARGET,
    TOKEN_MODULE,
    TOKEN_SOURCE_FILENAME,
    TOKEN_USELISTORDER,
} TokenKind;

static inline bool is_mark_or_end(uint32_t kind)
{
    return kind <= TOKEN_END;
}

/* An operation that may be an instruction or a constant expression. */
static inline bool starts_expression(uint32_t kind)
{
    return kind >= TOKEN_BINARY && kind <= TOKEN_INSERTVALUE;
}

static inline bool starts_instruction(uint32_t kind)
{
    return kind >= TOKEN_BINARY && kind <= TOKEN_UNREACHABLE;
}

static inline bool is_top_level_keyword(uint32_t kind)
{
    return kind >= TOKEN_DEFINE;
}

typedef struct {
    char spelling[25];
    uint8_t length;
    uint8_t kind;
    bool is_scalar; /* an integer, float or pointer type */
    uint32_t value;
} Keyword;

enum { KEYWORD_SLOT_BITS = 10 };

/* A hash table of indices into KEYWORDS, whose first entry stands for all other words. C cannot
 * hash strings as it compiles, so each unit fills one in, which takes about a microsecond. */
typedef struct {
    struct KeywordSlot {
        uint8_t index;
        uint8_t length; /* the keyword's, here so that the next word is found one load sooner */
    } slots[1 << KEYWORD_SLOT_BITS];
} KeywordTable;

extern const Keyword KEYWORDS[];

void keyword_table_fill(KeywordTable *table);

/* Hashes a word's first three bytes, so that the lookup can start before the word's end is found.
 * The mask keeps only those bits of the third byte that are zero in whatever may follow a
 * two-letter word: a space, a comma, a star or a newline. With this multiplier, probing moves no
 * keyword into the home slot of another. */
static inline uint32_t keyword_slot(const char *word)
{
    return ((uint32_t)little_endian_32(word) & 0x51FFFF) * UINT32_C(0x6CE74025) >>
           (32 - KEYWORD_SLOT_BITS);
}

typedef struct {
    const Keyword *keyword; /* of kind TOKEN_WORD if the text is a label or anything else */
    const char *end;        /* of the run of name characters */
} Word;

Word find_any_word(const KeywordTable *table, const char *at);

/* The fast path: whether the text is the keyword in its home slot. */
static ALWAYS_INLINE bool guess_word(const KeywordTable *table, const char *at, Word *word)
{
    const struct KeywordSlot *slot = &table->slots[keyword_slot(at)];
    const Keyword *keyword = &KEYWORDS[slot->index];
    *word = (Word){keyword, at + slot->length};
    return USUALLY(first_mismatch((Matches)(load_chunk(at) == load_chunk(keyword->spelling))) ==
                       keyword->length &&
                   (*word->end == ' ' || ends_word(*word->end)));
}

#endif
