/* What Numba needs of the mock driver besides: a stack of contexts, and libraries of cubins.
 *
 * The interpreter cannot run a cubin, so the test hands the PTX that it links to mockAddSource. A
 * kernel of a cubin then runs from the last source that has its name. One that has none, or none
 * that the interpreter reads, traps.
 */
#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_LIMIT = 256, CONTEXT_DEPTH = 64 };

typedef struct Source {
    struct Source *earlier;
    char *ptx;
} Source;

static const char TRAP[] = ".version 8.0\n.target sm_90\n.address_size 64\n.entry k() { trap; }";

static Source *last_source;
static _Thread_local CUcontext pushed[CONTEXT_DEPTH];
static _Thread_local int depth;

void mockAddSource(const char *ptx)
{
    Source *source = malloc(sizeof *source);
    *source = (Source){last_source, strdup(ptx)};
    last_source = source;
}

static CUresult refuse(void)
{
    return CUDA_ERROR_NOT_SUPPORTED;
}

/* cuda.core wants every function to exist, even those that it will not call. The newest version of
 * a function is the one that cuda.h gives its name. */
CUresult cuGetProcAddress(const char *symbol, void **pfn, int cudaVersion, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *symbolStatus)
{
    (void)cudaVersion, (void)flags;
    void *self = dlopen("libcuda.so.1", RTLD_NOW);
    char name[NAME_LIMIT];
    snprintf(name, sizeof name, "%s_v2", symbol);
    *pfn = dlsym(self, name);
    *pfn = *pfn ? *pfn : dlsym(self, symbol);
    *pfn = *pfn ? *pfn : (void *)refuse;
    if (symbolStatus)
        *symbolStatus = CU_GET_PROC_ADDRESS_SUCCESS;
    return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **pStr)
{
    return cuGetErrorName(error, pStr);
}

/* The device and its context */

CUresult cuDeviceGetCount(int *count)
{
    *count = 1;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice dev)
{
    *uuid = (CUuuid){0};
    return cuDeviceGet(&dev, dev);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice dev)
{
    return cuDeviceGet(&dev, dev);
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    CUcontext context;
    cuCtxGetCurrent(&context);
    return context ? cuDeviceGet(device, 0) : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuCtxPushCurrent(CUcontext ctx)
{
    if (depth == CONTEXT_DEPTH)
        return CUDA_ERROR_OUT_OF_MEMORY;
    cuCtxGetCurrent(&pushed[depth++]);
    return cuCtxSetCurrent(ctx);
}

CUresult cuCtxPopCurrent(CUcontext *pctx)
{
    if (pctx)
        cuCtxGetCurrent(pctx);
    return cuCtxSetCurrent(depth ? pushed[--depth] : NULL);
}

/* Libraries */

CUresult cuLibraryLoadData(CUlibrary *library, const void *code, CUjit_option *jitOptions,
                           void **jitOptionsValues, unsigned numJitOptions,
                           CUlibraryOption *libraryOptions, void **libraryOptionValues,
                           unsigned numLibraryOptions)
{
    (void)jitOptions, (void)jitOptionsValues, (void)numJitOptions;
    (void)libraryOptions, (void)libraryOptionValues, (void)numLibraryOptions;
    if (strncmp(code, "\177ELF", 4) != 0)
        return CUDA_ERROR_INVALID_VALUE;
    *library = (CUlibrary)code;
    return CUDA_SUCCESS;
}

CUresult cuLibraryUnload(CUlibrary library)
{
    return library ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

/* A kernel is its function. */
CUresult cuLibraryGetKernel(CUkernel *pKernel, CUlibrary library, const char *name)
{
    (void)library;
    CUmodule module = NULL;
    const Source *source = last_source;
    while (source && !strstr(source->ptx, name))
        source = source->earlier;
    if (!source || cuModuleLoadDataEx(&module, source->ptx, 0, NULL, NULL)) {
        cuModuleLoadDataEx(&module, TRAP, 0, NULL, NULL);
        name = "k";
    }
    return cuModuleGetFunction((CUfunction *)pKernel, module, name);
}

CUresult cuKernelGetFunction(CUfunction *pFunc, CUkernel kernel)
{
    *pFunc = (CUfunction)kernel;
    return CUDA_SUCCESS;
}

CUresult cuFuncGetAttribute(int *pi, CUfunction_attribute attrib, CUfunction hfunc)
{
    *pi = attrib == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? 1024 : 0;
    return hfunc ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult cuKernelGetAttribute(int *pi, CUfunction_attribute attrib, CUkernel kernel, CUdevice dev)
{
    return dev ? CUDA_ERROR_INVALID_DEVICE : cuFuncGetAttribute(pi, attrib, (CUfunction)kernel);
}

/* Streams. Work is done at once, so they are all the same. */

CUresult cuStreamSynchronize(CUstream hStream)
{
    (void)hStream;
    return cuCtxSynchronize();
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount,
                           CUstream hStream)
{
    (void)hStream;
    return cuMemcpyHtoD(dstDevice, srcHost, ByteCount);
}

CUresult cuMemcpyDtoHAsync(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount, CUstream hStream)
{
    (void)hStream;
    return cuMemcpyDtoH(dstHost, srcDevice, ByteCount);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction f, void **kernelParams,
                          void **extra)
{
    return cuLaunchKernel(f, config->gridDimX, config->gridDimY, config->gridDimZ,
                          config->blockDimX, config->blockDimY, config->blockDimZ,
                          config->sharedMemBytes, NULL, kernelParams, extra);
}

/* NVRTC asks any driver that it finds for its cache. */
CUresult cuGetExportTable(const void **ppExportTable, const CUuuid *pExportTableId)
{
    (void)pExportTableId;
    *ppExportTable = NULL;
    return refuse();
}
