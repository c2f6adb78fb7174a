/* Fuzzes every stage. Most changes to a module's bytes end in the reader, so the mutator mostly
 * swaps whole words for others of their kind, which tends to leave the module valid. */
#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "harness.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { LARGEST_MODULE = 1 << 16, WORDS_TRIED = 16, NODES_TRIED = 64 };

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

/* Each word has a space on both sides. */
static const char *const KINDS[] = {
    " i1 i3 i8 i16 i24 i32 i48 i64 i65 i128 i200 i256 ",
    " half bfloat float double fp128 ",
    " add sub mul udiv sdiv urem srem and or xor shl lshr ashr ",
    " fadd fsub fmul fdiv frem ",
    " zext sext ",
    " fptosi fptoui ",
    " sitofp uitofp ",
    " eq ne ult ule ugt uge slt sle sgt sge ",
    " oeq one olt ole ogt oge ord uno ueq une ",
    " monotonic acquire release acq_rel seq_cst ",
    " internal weak linkonce_odr available_externally private ",
    " undef poison zeroinitializer ",
    " dbg_value dbg_declare ",
    " DW_OP_deref DW_OP_plus_uconst DW_OP_constu DW_OP_stack_value DW_OP_LLVM_fragment ",
    " DW_TAG_member DW_TAG_inheritance DW_TAG_typedef DW_TAG_array_type DW_TAG_variant_part ",
    " DISubprogram DILexicalBlock DILexicalBlockFile DINamespace DICompositeType DIDerivedType ",
    " 0 1 2 3 4 5 7 8 16 31 32 33 64 255 -1 2147483647 -2147483648 9223372036854775807 ",
};

typedef struct {
    const char *start;
    size_t length;
} Word;

static size_t random_below(unsigned *seed, size_t limit)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % limit;
}

static bool is_in_word(char character)
{
    return isalnum((uint8_t)character) || (character && strchr("%@_-", character));
}

static Word word_around(const char *text, size_t size, size_t at)
{
    size_t end = at;
    while (at > 0 && is_in_word(text[at - 1]))
        at--;
    while (end < size && is_in_word(text[end]))
        end++;
    return (Word){text + at, end - at};
}

static bool words_equal(Word a, Word b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static bool is_of_kind(Word word, const char *kind)
{
    for (const char *at = kind + 1; *at; at = strchr(at, ' ') + 1)
        if (words_equal(word, (Word){at, strcspn(at, " ")}))
            return true;
    return false;
}

static bool names_node(Word word, const char *text)
{
    return word.length && word.start > text && word.start[-1] == '!' &&
           isdigit((uint8_t)*word.start);
}

/* Empty if there is none. */
static Word substitute_for(Word word, const char *text, size_t size, unsigned *seed)
{
    for (int turn = 0; names_node(word, text) && turn < NODES_TRIED; turn++) {
        Word other = word_around(text, size, random_below(seed, size));
        if (names_node(other, text))
            return other;
    }
    for (size_t index = 0; index < COUNT_OF(KINDS); index++) {
        size_t length = strlen(KINDS[index]);
        if (is_of_kind(word, KINDS[index]))
            return word_around(KINDS[index], length, 1 + random_below(seed, length - 1));
    }
    for (int turn = 0; word.length && *word.start == '%' && turn < WORDS_TRIED; turn++) {
        size_t near = (size_t)(word.start - text) + size - random_below(seed, 400) % size;
        Word other = word_around(text, size, near % size);
        if (other.length && (*other.start == '%' || isdigit((uint8_t)*other.start)))
            return other;
    }
    return (Word){text, 0};
}

/* Returns the new size, or 0 if that would be past `room`. */
static size_t replace(char *text, size_t size, size_t room, Word old, Word new, bool everywhere)
{
    char changed[LARGEST_MODULE];
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        Word piece = is_in_word(text[at]) ? word_around(text, size, at) : (Word){text + at, 1};
        at += piece.length;
        if (piece.start == old.start || (everywhere && words_equal(piece, old)))
            piece = new;
        if (length + piece.length > room || length + piece.length > sizeof changed)
            return 0;
        memcpy(changed + length, piece.start, piece.length);
        length += piece.length;
    }
    memcpy(text, changed, length);
    return length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    char *text = (char *)bytes;
    for (int turn = 0; size > 0 && turn < WORDS_TRIED && random_below(&seed, 32) > 0; turn++) {
        Word old = word_around(text, size, random_below(&seed, size));
        Word new = substitute_for(old, text, size, &seed);
        bool is_type = is_of_kind(old, KINDS[0]) || is_of_kind(old, KINDS[1]);
        bool everywhere = is_type || (old.length && *old.start != '%' && !names_node(old, text) &&
                                      random_below(&seed, 2));
        size_t changed = new.length ? replace(text, size, room, old, new, everywhere) : 0;
        if (changed)
            return changed;
    }
    return LLVMFuzzerMutate(bytes, size, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const CONFIGURATIONS[][7] = {
        {"arch", "sm_90a", NULL},
        {"arch", "sm_50", "optimize", "false", NULL},
        {"arch", "sm_100a", "ptx", "8.8", "short-pointers", "true", NULL},
        {"arch", "sm_75", "explain", "true", "fmad", "true", NULL},
        {"arch", "sm_80", "emit", "ir", NULL},
    };
    compile_or_refuse((ptxc_source){.bytes = bytes, .size = size}, NULL,
                      CONFIGURATIONS[size % COUNT_OF(CONFIGURATIONS)]);
    return 0;
}
