/* In text, a word is swapped for another of its kind, or a line is dropped or moved. In bitcode, a
 * few bits change and all others stay in their places. */
#include "mutators.h"

#include <ctype.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { LARGEST_MODULE = 1 << 16, WORDS_TRIED = 16, PEERS_TRIED = 128 };

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

/* Each word has a space on both sides. */
static const char *const KINDS[] = {
    " i1 i3 i8 i16 i24 i32 i48 i64 i65 i128 i200 i256 ",
    " half bfloat float double fp128 ",
    " add sub mul udiv sdiv urem srem and or xor shl lshr ashr ",
    " fadd fsub fmul fdiv frem ",
    " zext sext ",
    " nsw nuw ",
    " smin smax umin umax ",
    " memcpy memmove ",
    " alwaysinline noinline optnone convergent nounwind ",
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

/* Such as the type of a value, `label`, or the name of a field. */
static Word word_before(Word word, const char *text)
{
    size_t at = (size_t)(word.start - text);
    while (at > 0 && !is_in_word(text[at - 1]))
        at--;
    return word_around(text, at, at);
}

static bool are_peers(Word word, Word other, const char *text)
{
    if (!other.length || words_equal(word, other))
        return false;
    if (names_node(word, text))
        return names_node(other, text);
    return words_equal(word_before(word, text), word_before(other, text));
}

/* Empty if there is none. */
static Word substitute_for(Word word, const char *text, size_t size, unsigned *seed)
{
    bool takes_peer = names_node(word, text) || random_below(seed, 4) == 0;
    for (size_t index = 0; !takes_peer && index < COUNT_OF(KINDS); index++) {
        size_t length = strlen(KINDS[index]);
        if (is_of_kind(word, KINDS[index]))
            return word_around(KINDS[index], length, 1 + random_below(seed, length - 1));
    }
    takes_peer = word.length && (takes_peer || *word.start == '%');
    for (int turn = 0; takes_peer && turn < PEERS_TRIED; turn++) {
        Word other = word_around(text, size, random_below(seed, size));
        if (are_peers(word, other, text))
            return other;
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

/* The functions below return the new size, or 0 if they found nothing to change. */

static size_t swap_word(char *text, size_t size, size_t room, unsigned *seed)
{
    Word old = word_around(text, size, random_below(seed, size));
    Word new = substitute_for(old, text, size, seed);
    bool is_type = is_of_kind(old, KINDS[0]) || is_of_kind(old, KINDS[1]);
    bool everywhere = is_type || (old.length && *old.start != '%' && !names_node(old, text) &&
                                  random_below(seed, 4) == 0);
    return new.length ? replace(text, size, room, old, new, everywhere) : 0;
}

static size_t start_of_line(const char *text, size_t at)
{
    while (at > 0 && text[at - 1] != '\n')
        at--;
    return at;
}

/* Takes an instruction out, puts it in somewhere else, or both. */
static size_t move_line(char *text, size_t size, size_t room, unsigned *seed)
{
    char line[LARGEST_MODULE];
    size_t from = start_of_line(text, random_below(seed, size));
    const char *end = memchr(text + from, '\n', size - from);
    size_t length = end ? (size_t)(end + 1 - text) - from : 0;
    if (!end || text[from] != ' ' || size + length > room || length > sizeof line)
        return 0;
    memcpy(line, text + from, length);
    bool has_result = memchr(line, '=', length);
    if (has_result || random_below(seed, 2)) {
        size -= length;
        memmove(text + from, text + from + length, size - from);
        if (!has_result && random_below(seed, 2))
            return size;
    }
    size_t to = start_of_line(text, random_below(seed, size + 1));
    memmove(text + to + length, text + to, size - to);
    memcpy(text + to, line, length);
    return size + length;
}

/* Most operands are made of fields of six bits. */
static size_t flip_bits(uint8_t *bytes, size_t size, unsigned *seed)
{
    size_t flips = random_below(seed, 2) ? 1 : 1 + random_below(seed, 63);
    for (size_t bit = random_below(seed, size * 8); flips && bit < size * 8; bit++, flips >>= 1)
        bytes[bit / 8] ^= (uint8_t)((flips & 1) << bit % 8);
    return size;
}

bool has_bitcode_magic(const uint8_t *bytes, size_t size)
{
    return size >= 4 && memcmp(bytes, "BC\xC0\xDE", 4) == 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    bool leaves_it_to_libfuzzer = size == 0 || random_below(&seed, 8) == 0;
    for (int turn = 0; !leaves_it_to_libfuzzer && turn < WORDS_TRIED; turn++) {
        size_t changed = has_bitcode_magic(bytes, size) ? flip_bits(bytes, size, &seed)
                         : random_below(&seed, 8) ? swap_word((char *)bytes, size, room, &seed)
                                                  : move_line((char *)bytes, size, room, &seed);
        if (changed)
            return changed;
    }
    return LLVMFuzzerMutate(bytes, size, room);
}
