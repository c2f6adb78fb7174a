/* The pipeline, from the bytes of the inputs to the bytes of the output. */
#ifndef PTXC_COMPILE_H
#define PTXC_COMPILE_H

#include "base/source.h"
#include "base/text.h"
#include "spec/target.h"

typedef enum { OUTPUT_PTX, OUTPUT_IR, OUTPUT_NOTHING } OutputKind;
typedef enum { AS_THE_IR_SAYS, FORCED_OFF, FORCED_ON } Override;

typedef ARRAY(Source *) SourceList;

/* All zeros, but for the inputs, is a plain compile. */
typedef struct {
    SourceList inputs;
    SourceList libraries;
    const Spec *spec;
    bool is_spec_lasting; /* no other will have its address while a memo lives */
    String triple;
    String gpu;
    uint32_t version;
    uint32_t max_registers; /* of each kernel that has no bounds of its own; 0 for no limit */
    uint32_t table_density; /* see Target */
    bool skips_optimization;
    bool short_pointers;
    bool relaxes_updates;
    bool drops_lines;
    bool drops_variables;
    Override debugger; /* whether the target says `debug`; by default it does at -O0 */
    bool explains;
    Override flush_f32;
    Override precise_sqrt;
    bool forces_precise_divide;
    Contraction contraction;
    uint32_t modes; /* MODE_ bits */
    OutputKind output;
    String stop_after; /* empty, or a compile_pass_name; for OUTPUT_IR */
    String passes;     /* empty, or such names parted by commas, which run in place of the usual */
    uint32_t threads;  /* 0: as many as the input repays */

    /* Called at most once, when a function that libdevice has is needed and still undefined. Adds
     * the library to the sources and returns it; or returns NULL. May itself be NULL. */
    Source *(*find_libdevice)(void *context);
    void *context;
} CompileOptions;

/* Leaves by `arena`'s failure on an error, having freed all that is not in `arena`. If `times` is
 * not NULL, it gets a table of the time that each pass took. */
void compile(Arena *arena, Sources *sources, const CompileOptions *options, Text *output,
             Text *times);

/* Whether a library with these bytes may be given a memo. */
bool can_be_memoized(String library);

/* The names of the passes and their groups, in order; NULL past the last. */
const char *compile_pass_name(uint32_t index);

#endif
