/* The C interface of NVIDIA's libNVVM, as far as the stand-in has it. Programs go on including
 * NVIDIA's own nvvm.h. */
#ifndef PTXC_NVVM_NVVM_H
#define PTXC_NVVM_NVVM_H

#include <ptxc.h>

typedef enum {
    NVVM_SUCCESS,
    NVVM_ERROR_OUT_OF_MEMORY,
    NVVM_ERROR_PROGRAM_CREATION_FAILURE,
    NVVM_ERROR_IR_VERSION_MISMATCH,
    NVVM_ERROR_INVALID_INPUT,
    NVVM_ERROR_INVALID_PROGRAM,
    NVVM_ERROR_INVALID_IR,
    NVVM_ERROR_INVALID_OPTION,
    NVVM_ERROR_NO_MODULE_IN_PROGRAM,
    NVVM_ERROR_COMPILATION,
    NVVM_ERROR_CANCELLED,
} nvvmResult;

typedef struct Program *nvvmProgram;

PTXC_API const char *nvvmGetErrorString(nvvmResult result);
PTXC_API nvvmResult nvvmVersion(int *major, int *minor);
PTXC_API nvvmResult nvvmIRVersion(int *major, int *minor, int *debug_major, int *debug_minor);
PTXC_API nvvmResult nvvmLLVMVersion(const char *arch, int *major);
PTXC_API nvvmResult nvvmDisableConcurrentAPI(void);

PTXC_API nvvmResult nvvmCreateProgram(nvvmProgram *program);
PTXC_API nvvmResult nvvmDestroyProgram(nvvmProgram *program);
PTXC_API nvvmResult nvvmAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size,
                                           const char *name);
PTXC_API nvvmResult nvvmLazyAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size,
                                               const char *name);

PTXC_API nvvmResult nvvmCompileProgram(nvvmProgram program, int count, const char **options);
PTXC_API nvvmResult nvvmVerifyProgram(nvvmProgram program, int count, const char **options);

/* Sizes count the final NUL. */
PTXC_API nvvmResult nvvmGetCompiledResultSize(nvvmProgram program, size_t *size);
PTXC_API nvvmResult nvvmGetCompiledResult(nvvmProgram program, char *buffer);
PTXC_API nvvmResult nvvmGetProgramLogSize(nvvmProgram program, size_t *size);
PTXC_API nvvmResult nvvmGetProgramLog(nvvmProgram program, char *buffer);

#endif
