#include "nvvm/nvvm.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

struct Program {
    ptxc_job *job;
    bool has_module;
    char *result; /* a copy, since it outlives a later verification */
    char log[4096];
};

/* How libNVVM spells a value that libptxc spells otherwise. */
typedef enum { AS_IT_IS, VIRTUAL_GPU, LEVEL, VERSION_DIGITS } Spelling;

typedef struct {
    const char *prefix;
    const char *option;  /* libptxc's */
    const char *initial; /* what each compile starts from */
    Spelling spelling;
} Translation;

static const Translation TRANSLATIONS[] = {
    {"-arch=", "arch", "sm_75", VIRTUAL_GPU},
    {"-ptx-version-target=", "ptx", "auto", VERSION_DIGITS},
    {"-opt=", "optimize", "1", LEVEL},
    {"-ftz=", "ftz", "auto", AS_IT_IS},
    {"-fma=", "fmad", "1", AS_IT_IS},
    {"-prec-div=", "prec-div", "1", AS_IT_IS},
    {"-prec-sqrt=", "prec-sqrt", "1", AS_IT_IS},
    {"-maxreg=", "max-registers", "0", AS_IT_IS},
    {"-jump-table-density=", "jump-table-density", "auto", AS_IT_IS},
    {"-split-compile=", "threads", "0", AS_IT_IS},
    {"-split-compile-extended=", "threads", "0", AS_IT_IS},
};

/* The first two are left to choose_debug_information, there are no warnings, and the rest choose or
 * tune libNVVM's own passes. */
static const char *const IGNORED[] = {
    "-g",
    "-generate-line-info",
    "-w",
    "-Werror",
    "-nvvm-latest",
    "-restrict",
    "-Ofast-compile=0",
    "-Ofast-compile=min",
    "-Ofast-compile=mid",
    "-Ofast-compile=max",
};

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static nvvmResult conclude(nvvmProgram program, ptxc_status status, nvvmResult for_bad_input)
{
    if (status == PTXC_OK)
        return NVVM_SUCCESS;
    snprintf(program->log, sizeof program->log, "%s", ptxc_get_diagnostic(program->job, 0)->text);
    if (status == PTXC_NO_MEMORY)
        return NVVM_ERROR_OUT_OF_MEMORY;
    return status == PTXC_BAD_OPTION ? NVVM_ERROR_INVALID_OPTION : for_bad_input;
}

static nvvmResult set_option(nvvmProgram program, const char *name, const char *value)
{
    return conclude(program, ptxc_set_option(program->job, name, value), NVVM_ERROR_INVALID_OPTION);
}

typedef struct {
    char text[64];
} Value;

/* A value that does not have its spelling is left for libptxc to refuse. */
static Value translate(const char *text, Spelling spelling)
{
    Value value;
    const char *number = spelling == VIRTUAL_GPU ? after_prefix(text, "compute_") : NULL;
    size_t length = strlen(text);
    if (number)
        snprintf(value.text, sizeof value.text, "sm_%s", number);
    else if (spelling == LEVEL && length == 1 && strchr("23", text[0]))
        snprintf(value.text, sizeof value.text, "1");
    else if (spelling == VERSION_DIGITS && length >= 2 && length == strspn(text, "0123456789"))
        snprintf(value.text, sizeof value.text, "%.*s.%c", (int)length - 1, text, text[length - 1]);
    else
        snprintf(value.text, sizeof value.text, "%s", text);
    return value;
}

static nvvmResult apply_option(nvvmProgram program, const char *option)
{
    for (size_t index = 0; index < COUNT_OF(IGNORED); index++)
        if (strcmp(option, IGNORED[index]) == 0)
            return NVVM_SUCCESS;
    for (size_t index = 0; index < COUNT_OF(TRANSLATIONS); index++) {
        const Translation *row = &TRANSLATIONS[index];
        const char *value = after_prefix(option, row->prefix);
        if (value)
            return set_option(program, row->option, translate(value, row->spelling).text);
    }
    if (strcmp(option, "-gen-lto") == 0 || strcmp(option, "-gen-opt-lto") == 0)
        snprintf(
            program->log, sizeof program->log,
            "ptxc: error: '%s' asks for LTO IR, and the libNVVM stand-in writes only PTX; turn "
            "link-time optimisation off (in Numba, call ptxc.numba.enable(), or give cuda.jit a "
            "signature and lto=False), or use NVIDIA's libNVVM\n",
            option);
    else
        snprintf(program->log, sizeof program->log,
                 "ptxc: error: the libNVVM stand-in does not have the option '%s'\n", option);
    return NVVM_ERROR_INVALID_OPTION;
}

static bool has_option(int count, const char **options, const char *wanted)
{
    for (int index = 0; index < count; index++)
        if (strcmp(options[index], wanted) == 0)
            return true;
    return false;
}

/* With neither option, the module's metadata decides. */
static nvvmResult choose_debug_information(nvvmProgram program, int count, const char **options)
{
    bool debugs = has_option(count, options, "-g");
    bool lowers = !debugs && has_option(count, options, "-generate-line-info");
    nvvmResult result = set_option(program, "debug-target", debugs ? "true" : "auto");
    return result == NVVM_SUCCESS ? set_option(program, "debug-info", lowers ? "false" : "true")
                                  : result;
}

static nvvmResult run(nvvmProgram program, int count, const char **options, const char *emit,
                      nvvmResult for_bad_input)
{
    if (!program)
        return NVVM_ERROR_INVALID_PROGRAM;
    if (count < 0 || (count > 0 && !options))
        return NVVM_ERROR_INVALID_INPUT;
    program->log[0] = '\0';
    if (!program->has_module)
        return NVVM_ERROR_NO_MODULE_IN_PROGRAM;

    nvvmResult result = set_option(program, "emit", emit);
    for (size_t index = 0; result == NVVM_SUCCESS && index < COUNT_OF(TRANSLATIONS); index++)
        result = set_option(program, TRANSLATIONS[index].option, TRANSLATIONS[index].initial);
    for (int index = 0; result == NVVM_SUCCESS && index < count; index++)
        result = options[index] ? apply_option(program, options[index]) : NVVM_ERROR_INVALID_INPUT;
    if (result == NVVM_SUCCESS)
        result = choose_debug_information(program, count, options);
    if (result != NVVM_SUCCESS)
        return result;
    return conclude(program, ptxc_compile(program->job), for_bad_input);
}

nvvmResult nvvmVerifyProgram(nvvmProgram program, int count, const char **options)
{
    return run(program, count, options, "none", NVVM_ERROR_INVALID_IR);
}

nvvmResult nvvmCompileProgram(nvvmProgram program, int count, const char **options)
{
    if (!program)
        return NVVM_ERROR_INVALID_PROGRAM;
    free(program->result);
    program->result = NULL;
    nvvmResult result = run(program, count, options, "ptx", NVVM_ERROR_COMPILATION);
    if (result != NVVM_SUCCESS)
        return result;
    size_t size;
    const char *ptx = ptxc_output(program->job, &size);
    program->result = malloc(size + 1);
    if (!program->result)
        return NVVM_ERROR_OUT_OF_MEMORY;
    memcpy(program->result, ptx, size + 1);
    return NVVM_SUCCESS;
}

/* libNVVM's interface has nothing that outlives a program, so the process has one cache for the
 * libraries that programs add lazily. Without it, they only take longer. */
static ptxc_cache *cache;

static void create_cache(void)
{
    enum { CAPACITY = 32 << 20 };
    cache = ptxc_create_cache(CAPACITY);
}

nvvmResult nvvmCreateProgram(nvvmProgram *program)
{
    if (!program)
        return NVVM_ERROR_INVALID_PROGRAM;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_cache);
    ptxc_job *job = ptxc_create();
    *program = job ? calloc(1, sizeof **program) : NULL;
    if (!*program) {
        ptxc_destroy(job);
        return NVVM_ERROR_OUT_OF_MEMORY;
    }
    ptxc_set_cache(job, cache);
    (*program)->job = job;
    return NVVM_SUCCESS;
}

nvvmResult nvvmDestroyProgram(nvvmProgram *program)
{
    if (!program || !*program)
        return NVVM_ERROR_INVALID_PROGRAM;
    ptxc_destroy((*program)->job);
    free((*program)->result);
    free(*program);
    *program = NULL;
    return NVVM_SUCCESS;
}

static nvvmResult add(nvvmProgram program, ptxc_role role, ptxc_source source)
{
    if (!program)
        return NVVM_ERROR_INVALID_PROGRAM;
    if (!source.bytes)
        return NVVM_ERROR_INVALID_INPUT;
    if (!source.name || !*source.name)
        source.name = "<unnamed>";
    /* Some callers count a string's NUL. Bitcode, which may end in zeros, is left as it is. */
    const char *bytes = source.bytes;
    if (source.size > 0 && memchr(bytes, '\0', source.size) == bytes + source.size - 1)
        source.size--;
    ptxc_status status = ptxc_add_source(program->job, role, &source);
    program->has_module |= status == PTXC_OK && role == PTXC_MODULE;
    return conclude(program, status, NVVM_ERROR_INVALID_INPUT);
}

nvvmResult nvvmAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size,
                                  const char *name)
{
    return add(program, PTXC_MODULE, (ptxc_source){.name = name, .bytes = bytes, .size = size});
}

nvvmResult nvvmLazyAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size,
                                      const char *name)
{
    return add(program, PTXC_LIBRARY, (ptxc_source){.name = name, .bytes = bytes, .size = size});
}

static nvvmResult give_size(const char *text, size_t *size)
{
    if (!size)
        return NVVM_ERROR_INVALID_INPUT;
    *size = text ? strlen(text) + 1 : 1;
    return NVVM_SUCCESS;
}

static nvvmResult give_text(const char *text, char *buffer)
{
    if (!buffer)
        return NVVM_ERROR_INVALID_INPUT;
    memcpy(buffer, text ? text : "", text ? strlen(text) + 1 : 1);
    return NVVM_SUCCESS;
}

nvvmResult nvvmGetCompiledResultSize(nvvmProgram program, size_t *size)
{
    return program ? give_size(program->result, size) : NVVM_ERROR_INVALID_PROGRAM;
}

nvvmResult nvvmGetCompiledResult(nvvmProgram program, char *buffer)
{
    return program ? give_text(program->result, buffer) : NVVM_ERROR_INVALID_PROGRAM;
}

nvvmResult nvvmGetProgramLogSize(nvvmProgram program, size_t *size)
{
    return program ? give_size(program->log, size) : NVVM_ERROR_INVALID_PROGRAM;
}

nvvmResult nvvmGetProgramLog(nvvmProgram program, char *buffer)
{
    return program ? give_text(program->log, buffer) : NVVM_ERROR_INVALID_PROGRAM;
}

static void give_number(int *place, int number)
{
    if (place)
        *place = number;
}

/* Front ends choose their dialect by these, which are what CUDA 13.5's libNVVM answers. */
nvvmResult nvvmVersion(int *major, int *minor)
{
    give_number(major, 2);
    give_number(minor, 0);
    return NVVM_SUCCESS;
}

nvvmResult nvvmIRVersion(int *major, int *minor, int *debug_major, int *debug_minor)
{
    give_number(major, 2);
    give_number(minor, 0);
    give_number(debug_major, 3);
    give_number(debug_minor, 2);
    return NVVM_SUCCESS;
}

/* Only a compile says whether the spec has a GPU, so this makes one of an empty module. */
nvvmResult nvvmLLVMVersion(const char *arch, int *major)
{
    enum { LLVM_OF_LIBNVVM = 22 };
    if (!arch || !after_prefix(arch, "compute_"))
        return NVVM_ERROR_INVALID_INPUT;
    ptxc_job *job = ptxc_create();
    if (!job)
        return NVVM_ERROR_OUT_OF_MEMORY;
    ptxc_status status = ptxc_set_option(job, "arch", translate(arch, VIRTUAL_GPU).text);
    if (status == PTXC_OK)
        status = ptxc_add_source(job, PTXC_MODULE, &(ptxc_source){.bytes = ""});
    if (status == PTXC_OK)
        status = ptxc_compile(job);
    ptxc_destroy(job);
    if (status != PTXC_OK)
        return status == PTXC_NO_MEMORY ? NVVM_ERROR_OUT_OF_MEMORY : NVVM_ERROR_INVALID_INPUT;
    give_number(major, LLVM_OF_LIBNVVM);
    return NVVM_SUCCESS;
}

/* Programs never wait for each other, so there is no lock to take in place of concurrent calls. */
nvvmResult nvvmDisableConcurrentAPI(void)
{
    return NVVM_SUCCESS;
}

const char *nvvmGetErrorString(nvvmResult result)
{
#define NAME(result) \
    case result: return #result
    switch (result) {
        NAME(NVVM_SUCCESS);
        NAME(NVVM_ERROR_OUT_OF_MEMORY);
        NAME(NVVM_ERROR_PROGRAM_CREATION_FAILURE);
        NAME(NVVM_ERROR_IR_VERSION_MISMATCH);
        NAME(NVVM_ERROR_INVALID_INPUT);
        NAME(NVVM_ERROR_INVALID_PROGRAM);
        NAME(NVVM_ERROR_INVALID_IR);
        NAME(NVVM_ERROR_INVALID_OPTION);
        NAME(NVVM_ERROR_NO_MODULE_IN_PROGRAM);
        NAME(NVVM_ERROR_COMPILATION);
        NAME(NVVM_ERROR_CANCELLED);
    }
#undef NAME
    return "NVVM_ERROR_UNKNOWN";
}
