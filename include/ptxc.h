/* libptxc: LLVM IR in memory to PTX in memory. libptxc(3) is the reference.
 *
 * The library keeps no global state, opens no file, prints nothing, and never exits or aborts.
 * Any number of threads may use it at once, each with jobs of its own. */
#ifndef PTXC_H
#define PTXC_H

#include <stddef.h>

#ifdef __GNUC__
#define PTXC_API __attribute__((visibility("default")))
#else
#define PTXC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Options, sources, and the result of the last call. */
typedef struct ptxc_job ptxc_job;

/* What jobs have made of libraries, such as libdevice, and of specs, for later jobs on any thread.
 */
typedef struct ptxc_cache ptxc_cache;

/* Later versions may add failures. */
typedef enum {
    PTXC_OK = 0,
    PTXC_BAD_INPUT = 1,
    PTXC_BAD_OPTION = 2,
    PTXC_NO_MEMORY = 3,
} ptxc_status;

typedef enum {
    PTXC_MODULE = 0,  /* IR, as text or bitcode, that is compiled whole */
    PTXC_LIBRARY = 1, /* IR that only the needed definitions are taken from */
    PTXC_SPEC = 2,    /* YAML that is laid over the built-in spec */
} ptxc_role;

enum { PTXC_PADDING = 64 };

/* The name is copied. So are the bytes, unless `padding` is at least PTXC_PADDING: then they are
 * read where they lie, and must stay as they are until the job is destroyed. */
typedef struct {
    const char *name; /* for diagnostics; may be NULL */
    const void *bytes;
    size_t size;
    size_t padding; /* how many zero bytes follow them */
} ptxc_source;

/* Only the library makes these, and later versions may add members at the end. */
typedef struct {
    const char *severity; /* "error" */
    const char *file;     /* the source's name, or NULL if no source is at fault */
    unsigned line;        /* from 1; 0 if there is none, as in bitcode */
    unsigned column;      /* from 1, in bytes; 0 if there is no line */
    const char *message;
    const char *text;         /* all of the above, the source line and a caret, fit to print */
    const char *colored_text; /* the same, for a terminal */
} ptxc_diagnostic;

/* Fills in `found` and returns nonzero, or returns 0. It must not call the library on this job. */
typedef int ptxc_finder(void *context, ptxc_source *found);

/* "MAJOR.MINOR.PATCH" */
PTXC_API const char *ptxc_version(void);

/* NULL if memory runs out. */
PTXC_API ptxc_job *ptxc_create(void);

/* Does nothing with NULL. */
PTXC_API void ptxc_destroy(ptxc_job *job);

/* For instance "arch" and "sm_90", or "optimize" and "false". libptxc(3) lists the options. */
PTXC_API ptxc_status ptxc_set_option(ptxc_job *job, const char *name, const char *value);

PTXC_API ptxc_status ptxc_add_source(ptxc_job *job, ptxc_role role, const ptxc_source *source);

/* A compile asks `finder` at most once, if it needs a libdevice function that no source has. */
PTXC_API void ptxc_set_libdevice_finder(ptxc_job *job, ptxc_finder *finder, void *context);

/* It stops growing at about `capacity` bytes. NULL if memory runs out. */
PTXC_API ptxc_cache *ptxc_create_cache(size_t capacity);

/* Only after every job that has used it. Does nothing with NULL. */
PTXC_API void ptxc_destroy_cache(ptxc_cache *cache);

/* For specs, and the libraries that are added or found from now on; NULL for none. It changes no
 * output. */
PTXC_API void ptxc_set_cache(ptxc_job *job, ptxc_cache *cache);

/* These three make an output. A job can be changed and run again. */
PTXC_API ptxc_status ptxc_compile(ptxc_job *job);
PTXC_API ptxc_status ptxc_explain(ptxc_job *job, const char *operation, const char *type);
PTXC_API ptxc_status ptxc_print_spec(ptxc_job *job);

/* What the rest return lasts until the job's next call that returns a status. */

/* Ends in a NUL, which `size` does not count; `size` may be NULL. Empty after a failure. */
PTXC_API const char *ptxc_output(const ptxc_job *job, size_t *size);

/* With the option "time", a table for people to read; else empty. */
PTXC_API const char *ptxc_times(const ptxc_job *job);

/* NULL past the last. A call that fails leaves at least one. */
PTXC_API const ptxc_diagnostic *ptxc_get_diagnostic(const ptxc_job *job, size_t index);

#ifdef __cplusplus
}
#endif

#endif
