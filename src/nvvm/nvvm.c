#include "nvvm/nvvm.h"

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

typedef struct {
    const char *prefix;
    const char *option;  /* libptxc's */
    const char *initial; /* libNVVM's default */
} Translation;

static const Translation TRANSLATIONS[] = {
    {"-arch=", "arch", "sm_75"}, {"-opt=", "optimize", "1"},      {"-ftz=", "ftz", "auto"},
    {"-fma=", "fmad", "1"},      {"-prec-div=", "prec-div", "1"}, {"-prec-sqrt=", "prec-sqrt", "1"},
};

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Line tables follow the module's debug metadata, and the rest tune libNVVM's own passes. */
static bool is_ignored(const char *option)
{
    return strcmp(option, "-g") == 0 || strcmp(option, "-generate-line-info") == 0 ||
           after_prefix(option, "-jump-table-density=") || after_prefix(option, "-Ofast-compile=");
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

static nvvmResult apply_option(nvvmProgram program, const char *option)
{
    if (is_ignored(option))
        return NVVM_SUCCESS;
    if (strcmp(option, "-opt=3") == 0)
        return set_option(program, "optimize", "1");
    const char *value = after_prefix(option, "-arch=compute_");
    if (value) {
        char gpu[32];
        snprintf(gpu, sizeof gpu, "sm_%s", value);
        return set_option(program, "arch", gpu);
    }
    for (size_t index = 0; index < COUNT_OF(TRANSLATIONS); index++) {
        value = after_prefix(option, TRANSLATIONS[index].prefix);
        if (value)
            return set_option(program, TRANSLATIONS[index].option, value);
    }
    snprintf(program->log, sizeof program->log,
             "ptxc: error: the libNVVM stand-in does not have the option '%s'\n", option);
    return NVVM_ERROR_INVALID_OPTION;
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

nvvmResult nvvmCreateProgram(nvvmProgram *program)
{
    if (!program)
        return NVVM_ERROR_INVALID_PROGRAM;
    ptxc_job *job = ptxc_create();
    *program = job ? calloc(1, sizeof **program) : NULL;
    if (!*program) {
        ptxc_destroy(job);
        return NVVM_ERROR_OUT_OF_MEMORY;
    }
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

/* Front ends choose their dialect by these, which are what CUDA 13.0's libNVVM answers. */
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
