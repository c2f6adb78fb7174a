#include "cli/spellings.h"

#include <stdbool.h>
#include <string.h>

#define LEVELS "0=false 1=true 2=true 3=true "
#define DENORMALS                                                                  \
    "ieee=auto preserve-sign=true positive-zero=auto dynamic=auto ieee,ieee=auto " \
    "preserve-sign,preserve-sign=true "

static const Spelling SPELLINGS[] = {
    {"-o", VALUE, SETS_OUTPUT, NULL, NULL},
    {"-O", NUMBER, SETS_OPTION, "optimize", LEVELS},
    {"--arch", VALUE, SETS_OPTION, "arch", NULL},
    {"--ptx", VALUE, SETS_OPTION, "ptx", NULL},
    {"--triple", VALUE, SETS_TRIPLE, NULL, NULL},
    {"--target", VALUE, SETS_OPTION, "target", NULL},
    {"--relaxed-atomics", SWITCH, SETS_OPTION, "relaxed-atomics", NULL},
    {"--short-pointers", SWITCH, SETS_OPTION, "short-pointers", NULL},
    {"-g", FLAG, SETS_DEBUG_INFO, NULL, NULL},
    {"-g0", FLAG, SETS_OPTION, "line-tables", "true=false "},
    {"-gline-tables-only", FLAG, SETS_DEBUG_INFO, NULL, "true=false "},
    {"--debug-target", SWITCH, SETS_OPTION, "debug-target", NULL},
    {"--ftz", SWITCH, SETS_OPTION, "ftz", NULL},
    {"--fmad", SWITCH, SETS_OPTION, "fmad", NULL},
    {"--prec-div", SWITCH, SETS_OPTION, "prec-div", NULL},
    {"--prec-sqrt", SWITCH, SETS_OPTION, "prec-sqrt", NULL},
    {"--max-registers", VALUE, SETS_OPTION, "max-registers", NULL},
    {"--jump-table-density", VALUE, SETS_OPTION, "jump-table-density", NULL},
    {"--link", VALUE, ADDS_LIBRARY, NULL, NULL},
    {"--spec", VALUE, ADDS_SPEC, NULL, NULL},
    {"-MD", FLAG, WANTS_DEPENDENCIES, NULL, NULL},
    {"-MF", VALUE, SETS_DEPENDENCY_FILE, NULL, NULL},
    {"-MT", VALUE, SETS_DEPENDENCY_TARGET, NULL, NULL},
    {"-MP", FLAG, WANTS_PHONY_RULES, NULL, NULL},
    {"--check", FLAG, WANTS_CHECK, NULL, NULL},
    {"--emit", VALUE, SETS_EMIT, NULL, "ptx ir "},
    {"--stop-after", VALUE, SETS_STOP, NULL, NULL},
    {"--passes", VALUE, SETS_PASSES, NULL, NULL},
    {"--explain", FLAG, WANTS_EXPLANATION, NULL, NULL},
    {"--print-spec", FLAG, WANTS_SPEC, NULL, NULL},
    {"--time", FLAG, SETS_OPTION, "time", NULL},
    {"-j", NUMBER, SETS_OPTION, "threads", NULL},
    {"--color", VALUE, SETS_COLOR, NULL, "auto always never "},
    {"--help", FLAG, WANTS_HELP, NULL, NULL},
    {"-h", FLAG, WANTS_HELP, NULL, NULL},
    {"--version", FLAG, WANTS_VERSION, NULL, NULL},

    /* llc's */
    {"-mcpu", VALUE, SETS_PROCESSOR, NULL, NULL},
    {"-mattr", VALUE, SETS_FEATURES, NULL, NULL},
    {"-mtriple", VALUE, SETS_TRIPLE, NULL, NULL},
    {"-march", VALUE, SETS_MACHINE, NULL, "nvptx64 nvptx "},
    {"-filetype", VALUE, SETS_EMIT, NULL, "asm=ptx null=none "},
    {"-fp-contract", VALUE, SETS_OPTION, "fmad", "fast=true on=auto off=false "},
    {"-denormal-fp-math", VALUE, SETS_DENORMALS, NULL, DENORMALS},
    {"-denormal-fp-math-f32", VALUE, SETS_F32_DENORMALS, NULL, DENORMALS},
    {"-nvptx-f32ftz", SWITCH, SETS_OPTION, "ftz", NULL},
    {"-nvptx-fma-level", VALUE, SETS_OPTION, "fmad", "0=false 1=true 2=true "},
    {"-nvptx-prec-divf32", VALUE, SETS_OPTION, "prec-div", "0=approx 1=false 2=true "},
    {"-nvptx-prec-sqrtf32", SWITCH, SETS_OPTION, "prec-sqrt", NULL},
    {"-nvptx-short-ptr", SWITCH, SETS_OPTION, "short-pointers", NULL},
    {"-time-passes", SWITCH, SETS_OPTION, "time", NULL},

    /* llc's that tune its own passes, or allow what ptxc need not do */
    {"-addrsig", SWITCH, IS_IGNORED, NULL, NULL},
    {"-asm-verbose", SWITCH, IS_IGNORED, NULL, NULL},
    {"-code-model", VALUE, IS_IGNORED, NULL, NULL},
    {"-data-sections", SWITCH, IS_IGNORED, NULL, NULL},
    {"-debugger-tune", VALUE, IS_IGNORED, NULL, NULL},
    {"-disable-lsr", SWITCH, IS_IGNORED, NULL, NULL},
    {"-disable-nvptx-ir-peephole", SWITCH, IS_IGNORED, NULL, NULL},
    {"-disable-nvptx-load-store-vectorizer", SWITCH, IS_IGNORED, NULL, NULL},
    {"-disable-nvptx-require-structured-cfg", SWITCH, IS_IGNORED, NULL, NULL},
    {"-disable-post-ra", SWITCH, IS_IGNORED, NULL, NULL},
    {"-disable-tail-calls", SWITCH, IS_IGNORED, NULL, NULL},
    {"-disable-verify", SWITCH, IS_IGNORED, NULL, NULL},
    {"-dwarf-directory", SWITCH, IS_IGNORED, NULL, NULL},
    {"-dwarf-version", VALUE, IS_IGNORED, NULL, NULL},
    {"-enable-approx-func-fp-math", SWITCH, IS_IGNORED, NULL, NULL},
    {"-enable-misched", SWITCH, IS_IGNORED, NULL, NULL},
    {"-enable-no-infs-fp-math", SWITCH, IS_IGNORED, NULL, NULL},
    {"-enable-no-nans-fp-math", SWITCH, IS_IGNORED, NULL, NULL},
    {"-enable-no-signed-zeros-fp-math", SWITCH, IS_IGNORED, NULL, NULL},
    {"-enable-no-trapping-fp-math", SWITCH, IS_IGNORED, NULL, NULL},
    {"-enable-unsafe-fp-math", SWITCH, IS_IGNORED, NULL, NULL},
    {"-fast-isel", SWITCH, IS_IGNORED, NULL, NULL},
    {"-float-abi", VALUE, IS_IGNORED, NULL, NULL},
    {"-frame-pointer", VALUE, IS_IGNORED, NULL, NULL},
    {"-function-sections", SWITCH, IS_IGNORED, NULL, NULL},
    {"-nvptx-approx-log2f32", SWITCH, IS_IGNORED, NULL, NULL},
    {"-nvptx-early-byval-copy", SWITCH, IS_IGNORED, NULL, NULL},
    {"-nvptx-mad-wide-opt", SWITCH, IS_IGNORED, NULL, NULL},
    {"-nvptx-rsqrt-approx-opt", SWITCH, IS_IGNORED, NULL, NULL},
    {"-nvptx-sched4reg", SWITCH, IS_IGNORED, NULL, NULL},
    {"-opaque-pointers", SWITCH, IS_IGNORED, NULL, NULL},
    {"-relocation-model", VALUE, IS_IGNORED, NULL, NULL},
    {"-verify-machineinstrs", SWITCH, IS_IGNORED, NULL, NULL},
    {"-x", VALUE, IS_IGNORED, NULL, "ir "},
};

static const Spelling *const END = SPELLINGS + sizeof SPELLINGS / sizeof *SPELLINGS;

static const char *bare_name(const Spelling *spelling)
{
    return spelling->name + (spelling->name[1] == '-' ? 2 : 1);
}

const Spelling *find_spelling(const char *name, size_t length)
{
    for (const Spelling *spelling = SPELLINGS; spelling < END; spelling++)
        if (strncmp(bare_name(spelling), name, length) == 0 && !bare_name(spelling)[length])
            return spelling;
    return NULL;
}

static unsigned lower_case(char letter)
{
    return (unsigned char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/* The bigram at a gap between two letters. It is unordered, so that a transposition changes
 * little. */
static unsigned pair_at(const char *name, size_t length, size_t gap)
{
    unsigned left = gap > 0 ? lower_case(name[gap - 1]) : 0;
    unsigned right = gap < length ? lower_case(name[gap]) : 0;
    return left < right ? left << 8 | right : right << 8 | left;
}

static size_t pairs_found_in(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t count = 0;
    for (size_t a_gap = 0; a_gap <= a_length; a_gap++) {
        bool is_found = false;
        for (size_t b_gap = 0; b_gap <= b_length; b_gap++)
            is_found |= pair_at(a, a_length, a_gap) == pair_at(b, b_length, b_gap);
        count += is_found;
    }
    return count;
}

/* The share of bigrams that two names have in common. It finds abbreviations as well as typos. */
static double likeness(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t shared =
        pairs_found_in(a, a_length, b, b_length) + pairs_found_in(b, b_length, a, a_length);
    return (double)shared / (double)(a_length + b_length + 2);
}

const Spelling *nearest_spelling(const char *name, size_t length)
{
    const Spelling *nearest = find_spelling("help", strlen("help"));
    double best = 0;
    for (const Spelling *spelling = SPELLINGS; spelling < END; spelling++) {
        double score = likeness(name, length, bare_name(spelling), strlen(bare_name(spelling)));
        bool breaks_tie = score == best && score > 0 && *bare_name(spelling) == *name &&
                          *bare_name(nearest) != *name;
        if (score > best || breaks_tie) {
            best = score;
            nearest = spelling;
        }
    }
    return nearest;
}
