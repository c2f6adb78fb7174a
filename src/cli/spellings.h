/* Every option of the command, in every spelling. */
#ifndef PTXC_CLI_SPELLINGS_H
#define PTXC_CLI_SPELLINGS_H

#include <stddef.h>

typedef enum {
    FLAG,   /* takes no value */
    SWITCH, /* means "true", unless a value follows an equals sign or is "true" or "false" */
    VALUE,  /* which follows an equals sign, or is the next word */
    NUMBER, /* the same, or digits straight after the name */
} Form;

typedef enum {
    SETS_OPTION, /* of the library */
    IS_IGNORED,
    SETS_PROCESSOR,
    SETS_FEATURES,
    SETS_MACHINE,
    SETS_TRIPLE,
    SETS_DEBUG_INFO,
    SETS_DENORMALS,
    SETS_F32_DENORMALS,
    SETS_EMIT,
    SETS_STOP,
    SETS_PASSES,
    SETS_COLOR,
    SETS_OUTPUT,
    ADDS_LIBRARY,
    ADDS_SPEC,
    WANTS_DEPENDENCIES,
    SETS_DEPENDENCY_FILE,
    SETS_DEPENDENCY_TARGET,
    WANTS_PHONY_RULES,
    WANTS_CHECK,
    WANTS_EXPLANATION,
    WANTS_SPEC,
    WANTS_HELP,
    WANTS_VERSION,
} Effect;

typedef struct {
    const char *name; /* with its usual dashes, though one or two always serve */
    Form form;
    Effect effect;
    const char *option; /* for SETS_OPTION */
    /* The values allowed, each as "VALUE " or "VALUE=MEANING "; NULL leaves that to the library. */
    const char *choices;
} Spelling;

/* `name` has no dashes. NULL if no option has it. */
const Spelling *find_spelling(const char *name, size_t length);
const Spelling *nearest_spelling(const char *name, size_t length);

#endif
