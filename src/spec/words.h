/* The words that specs use for the values of enumerations, each list in its enumeration's order. */
#ifndef PTXC_SPEC_WORDS_H
#define PTXC_SPEC_WORDS_H

#include "spec/spec.h"

#define ACCESS_HOLE_WORDS "space order scope lanes element" /* from HOLE_SPACE on */
#define ACTION_WORDS "legal promote expand custom libcall"
#define ANSWER_WORDS "gpu flushes precise_divide precise_sqrt"
#define CAPTURE_WORDS "any reg imm address tuple var"
#define MANNER_WORDS "plain invariant uniform volatile"
#define ORDER_WORDS "unordered_access relaxed acquire release acq_rel seq_cst"
#define SCOPE_WORDS "unscoped thread block cluster device system"
#define SPACE_ROLE_WORDS "generic global shared constant local parameter"

#define WORD_AND_SPACE(id, name) name " "
#define LOWERING_WORDS LOWERINGS(WORD_AND_SPACE)
#define FEATURE_WORDS FEATURES(WORD_AND_SPACE)

/* One for each bit of the properties that a Condition tests: an instruction's flags, then the
 * modes. */
#define FLAG_WORDS                                                                            \
    "nuw nsw exact disjoint nneg nnan ninf nsz arcp contract afn reassoc may_read may_write " \
    "convergent keep_subnormals"
#define PROPERTY_WORDS FLAG_WORDS " ftz full_divide approx_divide approx_sqrt"

static_assert(HOLE_ORDER == HOLE_SPACE + 1 && HOLE_ELEMENT == HOLE_SPACE + 4,
              "ACCESS_HOLE_WORDS follows the order of the holes");
static_assert(ALLOW_REASSOCIATE == 1 << 11 && KEEP_SUBNORMALS == 1 << 15 &&
                  MODE_APPROXIMATE_SQRT == 1 << 19,
              "PROPERTY_WORDS follows the order of the bits");

/* What a misspelt type is compared with. */
#define COMMON_TYPE_WORDS \
    "i32 i64 i16 i8 i1 i128 f32 f64 f16 bf16 f128 v2i16 v4i8 v2f16 v2bf16 void"

/* Lists of `words` have a space between each two. */
enum { NO_WORD = 255 };
uint32_t words_find(const char *words, String word);
String words_at(const char *words, uint32_t index);
void words_offer(Nearest *nearest, const char *words);

/* Offers every opcode that a spec may name. */
void offer_operations(Nearest *nearest);

#endif
