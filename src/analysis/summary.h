/* What callers need to know of a function that has been simplified ahead of them. */
#ifndef PTXC_ANALYSIS_SUMMARY_H
#define PTXC_ANALYSIS_SUMMARY_H

#include "analysis/analyses.h"

/* A bit for each `noalias` parameter that an access is based on, and that it surely is not. */
typedef struct {
    uint32_t within, apart;
} ParameterScopes;

typedef struct {
    const Function *function;   /* a copy, which never changes */
    const uint32_t *uses;       /* of its values */
    const bool *uses_parameter; /* by index */
    uint32_t size;              /* its live instructions */
    Indices callees;            /* of its direct calls, once for each */
    bool has_indirect_call;
    bool has_dynamic_alloca;
    bool may_await_grid;                     /* itself, or in a call */
    bool may_be_inlined;                     /* see may_inline */
    bool declares_name;                      /* in inline assembly, outside braces */
    const ParameterScopes *parameter_scopes; /* by load or store; NULL if they would not repay */
    /* See analysis/objects.h. The array is by index, and NULL unless summarize_memory has run. */
    const uint8_t *parameter_usages;
    uint8_t other_usage;
    /* Left to the inliner: the size with the callees that it would take in; 0 for never. */
    uint32_t inlined_size;
    bool has_calls_to_inline;
    bool is_explosive; /* it, or a callee at any remove, has outgrown even `alwaysinline` */
} Summary;

/* All of it is in `arena`. */
Summary *summarize(Analyses *analyses, Arena *arena);

/* Adds what the function does to memory, for calls that will not be inlined. */
void summarize_memory(Analyses *analyses, Summary *summary, Arena *arena);

#endif
