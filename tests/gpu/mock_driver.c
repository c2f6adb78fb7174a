/* A libcuda.so.1 with an H100's rules, which runs kernels in the PTX interpreter.
 *
 * It has the functions that tests/execution/cuda_driver.py calls, under the names and with the
 * types that cuda.h gives them; mock_libraries.c adds Numba's. Its clock ticks a nanosecond for
 * each instruction of a thread. MOCK_CUDA_VERSION, such as 12020, makes it an older driver.
 */
#include "../interpreter/machine.h"

#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Every driver has the first version of this one. */
#undef cuEventElapsedTime

enum {
    ARCHITECTURE = 90,
    MULTIPROCESSORS = 132,
    THREADS_PER_MULTIPROCESSOR = 2048,
    BLOCK_LIMIT = 1024,
    BLOCK_DEPTH_LIMIT = 64,
    GRID_HEIGHT_LIMIT = 65535,
    DEFAULT_SHARED_LIMIT = 48 << 10,
    OPTED_SHARED_LIMIT = 227 << 10,
    DEFAULT_STACK = 1 << 10,
    LARGEST_STACK = 512 << 10,
    STEP_LIMIT = 50000000, /* beyond which a kernel is taken never to end */
    ALLOCATION_LIMIT = 64,
};
#define MEMORY_BYTES (UINT64_C(80) << 30)
/* Far above 4 GiB, so that an address that was cut to 32 bits is no address. */
#define ADDRESS_OF(allocation) ((UINT64_C(0x7f00) + (allocation)) << 32)

typedef struct Allocation {
    uint8_t *bytes;
    size_t size;
} Allocation;

struct CUmod_st {
    Module module;
    char *source;
};

struct CUfunc_st {
    Module *module;
    const Function *function;
    uint64_t dynamic_shared_limit;
};

struct CUevent_st {
    uint64_t nanoseconds;
    bool is_recorded;
};

static struct CUctx_st {
    bool is_retained, is_hung;
    CUresult pending_error; /* a fault that the host has not yet waited for */
    CUresult sticky_error;
    uint64_t stack_bytes, nanoseconds, synchronized_at;
    Allocation allocations[ALLOCATION_LIMIT];
} primary = {.stack_bytes = DEFAULT_STACK};

static bool is_initialized;
static _Thread_local CUcontext current;

static CUresult context_error(void)
{
    if (!is_initialized)
        return CUDA_ERROR_NOT_INITIALIZED;
    return current ? current->sticky_error : CUDA_ERROR_INVALID_CONTEXT;
}

static CUresult device_error(CUdevice device)
{
    if (!is_initialized)
        return CUDA_ERROR_NOT_INITIALIZED;
    return device ? CUDA_ERROR_INVALID_DEVICE : CUDA_SUCCESS;
}

#define RETURN_ON(error)           \
    do {                           \
        CUresult status = (error); \
        if (status)                \
            return status;         \
    } while (0)

#define REQUIRE(condition, error) RETURN_ON((condition) ? CUDA_SUCCESS : CUDA_ERROR_##error)

static int driver_version(void)
{
    const char *version = getenv("MOCK_CUDA_VERSION");
    return version ? atoi(version) : 13000;
}

/* Ten times the version. CUDA 12.6 brought no new one, and each before it did. */
static int newest_ptx(void)
{
    int version = driver_version();
    return (version / 1000 - 4) * 10 + version % 1000 / 10 - (version >= 12060 && version < 13000);
}

CUresult cuGetErrorName(CUresult error, const char **pStr)
{
#define NAME(name) \
    case CUDA_ERROR_##name: *pStr = "CUDA_ERROR_" #name; return CUDA_SUCCESS
    switch (error) {
        NAME(INVALID_VALUE);
        NAME(OUT_OF_MEMORY);
        NAME(NOT_INITIALIZED);
        NAME(NO_DEVICE);
        NAME(INVALID_DEVICE);
        NAME(INVALID_CONTEXT);
        NAME(INVALID_PTX);
        NAME(UNSUPPORTED_PTX_VERSION);
        NAME(INVALID_HANDLE);
        NAME(NOT_FOUND);
        NAME(NOT_READY);
        NAME(NOT_SUPPORTED);
        NAME(ILLEGAL_ADDRESS);
        NAME(ILLEGAL_INSTRUCTION);
    default: *pStr = NULL; return CUDA_ERROR_INVALID_VALUE;
    }
}

/* The device */

CUresult cuInit(unsigned Flags)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    REQUIRE(!Flags, INVALID_VALUE);
    REQUIRE(!visible || *visible == '0', NO_DEVICE);
    is_initialized = true;
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *driverVersion)
{
    *driverVersion = driver_version();
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    *device = 0;
    return device_error(ordinal);
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev)
{
    snprintf(name, len, "Mock H100");
    return device_error(dev);
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev)
{
    switch (attrib) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *pi = ARCHITECTURE / 10; break;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *pi = ARCHITECTURE % 10; break;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: *pi = MULTIPROCESSORS; break;
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR:
        *pi = THREADS_PER_MULTIPROCESSOR;
        break;
    case CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED: *pi = false; break;
    default: return CUDA_ERROR_INVALID_VALUE;
    }
    return device_error(dev);
}

/* The context */

CUresult cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev)
{
    RETURN_ON(device_error(dev));
    primary.is_retained = true;
    *pctx = &primary;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext ctx)
{
    REQUIRE(is_initialized, NOT_INITIALIZED);
    REQUIRE(!ctx || (ctx == &primary && primary.is_retained), INVALID_CONTEXT);
    current = ctx;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *pctx)
{
    *pctx = current;
    return is_initialized ? CUDA_SUCCESS : CUDA_ERROR_NOT_INITIALIZED;
}

/* Every thread that can be resident gets its stack at once. */
static uint64_t memory_for_stacks(uint64_t stack_bytes)
{
    return stack_bytes * MULTIPROCESSORS * THREADS_PER_MULTIPROCESSOR;
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value)
{
    RETURN_ON(context_error());
    REQUIRE(limit == CU_LIMIT_STACK_SIZE && value && value < LARGEST_STACK, INVALID_VALUE);
    REQUIRE(memory_for_stacks(value) < MEMORY_BYTES, OUT_OF_MEMORY);
    current->stack_bytes = value;
    return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void)
{
    RETURN_ON(context_error());
    while (current->is_hung)
        pause();
    current->synchronized_at = current->nanoseconds;
    current->sticky_error = current->pending_error;
    return current->sticky_error;
}

/* Memory */

CUresult cuMemGetInfo(size_t *free, size_t *total)
{
    RETURN_ON(context_error());
    *total = MEMORY_BYTES;
    *free = MEMORY_BYTES - memory_for_stacks(current->stack_bytes);
    return CUDA_SUCCESS;
}

/* NULL unless the address is the start of a live allocation. */
static Allocation *allocation_at(CUdeviceptr address)
{
    for (int i = 0; i < ALLOCATION_LIMIT; i++)
        if (address == ADDRESS_OF(i) && current->allocations[i].bytes)
            return &current->allocations[i];
    return NULL;
}

/* There are few allocations to be had, so a leak soon shows. */
CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize)
{
    RETURN_ON(context_error());
    REQUIRE(bytesize, INVALID_VALUE);
    for (int i = 0; i < ALLOCATION_LIMIT && bytesize <= UINT32_MAX; i++) {
        if (current->allocations[i].bytes)
            continue;
        current->allocations[i] = (Allocation){allocate(bytesize), bytesize};
        fill_with_junk(current->allocations[i].bytes, bytesize, i);
        *dptr = ADDRESS_OF(i);
        return CUDA_SUCCESS;
    }
    return CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cuMemFree(CUdeviceptr dptr)
{
    RETURN_ON(cuCtxSynchronize());
    Allocation *allocation = allocation_at(dptr);
    REQUIRE(allocation, INVALID_VALUE);
    free(allocation->bytes);
    allocation->bytes = NULL;
    return CUDA_SUCCESS;
}

CUresult cuMemcpyHtoD(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount)
{
    RETURN_ON(cuCtxSynchronize());
    Allocation *allocation = allocation_at(dstDevice);
    REQUIRE(allocation && ByteCount <= allocation->size, INVALID_VALUE);
    memcpy(allocation->bytes, srcHost, ByteCount);
    return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount)
{
    RETURN_ON(cuCtxSynchronize());
    Allocation *allocation = allocation_at(srcDevice);
    REQUIRE(allocation && ByteCount <= allocation->size, INVALID_VALUE);
    memcpy(dstHost, allocation->bytes, ByteCount);
    return CUDA_SUCCESS;
}

/* Modules */

static CUresult refuse(CUresult error, Failure *failure, const char *reason)
{
    snprintf(failure->message, sizeof failure->message, "%s", reason);
    return error;
}

static CUresult check_header(const char *source, Failure *failure)
{
    const char *version = strstr(source, ".version "), *target = strstr(source, ".target sm_");
    int major, minor, architecture;
    char suffix;
    if (!version || sscanf(version, ".version %d.%d", &major, &minor) != 2 || !target ||
        sscanf(target, ".target sm_%d%c", &architecture, &suffix) != 2)
        return refuse(CUDA_ERROR_INVALID_PTX, failure, "no version, or no target");
    if (10 * major + minor > newest_ptx())
        return refuse(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, failure, "the version is too new");
    bool is_specific = suffix == 'a' || suffix == 'f';
    if (architecture > ARCHITECTURE || (is_specific && architecture != ARCHITECTURE))
        return refuse(CUDA_ERROR_INVALID_PTX, failure, "the target is another GPU");
    if (!strstr(source, ".address_size 64"))
        return refuse(CUDA_ERROR_INVALID_PTX, failure, "addresses must have 64 bits");
    return CUDA_SUCCESS;
}

static void read_source(void *context)
{
    CUmodule module = context;
    read_module(&module->module, module->source, 0);
}

static void write_log(const char *message, unsigned count, const CUjit_option *options,
                      void *const *values)
{
    char *log = NULL;
    size_t size = 0;
    for (unsigned i = 0; i < count; i++) {
        if (options[i] == CU_JIT_ERROR_LOG_BUFFER)
            log = values[i];
        if (options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
            size = (uintptr_t)values[i];
    }
    if (log)
        snprintf(log, size, "%s", message);
}

static void free_loaded(CUmodule module)
{
    free_module(&module->module);
    free(module->source);
    free(module);
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned numOptions,
                            CUjit_option *options, void **optionValues)
{
    RETURN_ON(context_error());
    CUmodule loaded = allocate(sizeof *loaded);
    *loaded = (struct CUmod_st){.source = strdup(image)};
    Failure failure;
    CUresult error = check_header(image, &failure);
    if (!error && !attempt(read_source, loaded, &failure))
        error = CUDA_ERROR_INVALID_PTX;
    if (error) {
        write_log(failure.message, numOptions, options, optionValues);
        free_loaded(loaded);
        return error;
    }
    *module = loaded;
    return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule hmod)
{
    RETURN_ON(context_error());
    REQUIRE(hmod, INVALID_HANDLE);
    free_loaded(hmod);
    return CUDA_SUCCESS;
}

static uint64_t static_shared_bytes(const Module *module)
{
    const Area *area = &module->memory.areas[STATIC_SHARED];
    uint64_t bytes = 0;
    for (size_t i = 0; i < area->regions.count; i++)
        bytes += area->regions.items[i].size;
    return smaller(bytes, DEFAULT_SHARED_LIMIT);
}

CUresult cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name)
{
    RETURN_ON(context_error());
    REQUIRE(hmod, INVALID_HANDLE);
    const Function *function = function_named(&hmod->module, text_of(name));
    REQUIRE(function && function->is_kernel, NOT_FOUND);
    *hfunc = pool_allocate(&hmod->module.pool, sizeof **hfunc);
    uint64_t limit = DEFAULT_SHARED_LIMIT - static_shared_bytes(&hmod->module);
    **hfunc = (struct CUfunc_st){&hmod->module, function, limit};
    return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction hfunc, CUfunction_attribute attrib, int value)
{
    RETURN_ON(context_error());
    REQUIRE(attrib == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, INVALID_VALUE);
    REQUIRE(value >= 0 && value + static_shared_bytes(hfunc->module) <= OPTED_SHARED_LIMIT,
            INVALID_VALUE);
    hfunc->dynamic_shared_limit = value;
    return CUDA_SUCCESS;
}

/* Launches */

static bool is_within_limits(const Launch *launch, CUfunction kernel)
{
    const uint64_t *grid = launch->grid, *block = launch->block;
    uint64_t threads = block[0] * block[1] * block[2], most = kernel->function->thread_limit;
    return grid[0] && grid[1] && grid[2] && grid[0] <= INT32_MAX && grid[1] <= GRID_HEIGHT_LIMIT &&
           grid[2] <= GRID_HEIGHT_LIMIT && block[0] <= BLOCK_LIMIT && block[1] <= BLOCK_LIMIT &&
           block[2] <= BLOCK_DEPTH_LIMIT && threads && threads <= (most ? most : BLOCK_LIMIT) &&
           launch->shared_bytes <= kernel->dynamic_shared_limit;
}

/* The interpreter has addresses of its own, so it is told where the argument holds ours. */
static Argument argument_from(Pool *pool, const uint8_t *bytes, uint64_t size)
{
    Argument argument = {.bytes = bytes, .size = size};
    for (uint64_t offset = 0; offset + sizeof(CUdeviceptr) <= size; offset++) {
        CUdeviceptr address;
        memcpy(&address, bytes + offset, sizeof address);
        const Allocation *allocation = allocation_at(address);
        if (allocation)
            APPEND(pool, argument.pointers, (Pointer){offset, allocation->bytes, allocation->size});
    }
    return argument;
}

static void run_kernel(CUfunction kernel, Launch *launch, void **parameters)
{
    Module *module = kernel->module;
    Machine machine = {.module = module, .memory = &module->memory, .launch = launch};
    const Symbols *declared = &kernel->function->parameters;
    for (size_t i = 0; i < declared->count; i++)
        APPEND(&machine.pool, launch->arguments,
               argument_from(&machine.pool, parameters[i], declared->items[i]->size));
    /* Every launch has the same epoch, so variables keep their values. */
    module->memory.areas[GLOBAL_VARIABLES].epoch = 0;
    Failure failure;
    if (run_launch(&machine, &failure))
        printf("%.*s", (int)machine.printed.count,
               machine.printed.count ? machine.printed.items : "");
    else if (machine.steps >= STEP_LIMIT)
        current->is_hung = true;
    else
        current->pending_error = failure.outcome == UNSUPPORTED ? CUDA_ERROR_ILLEGAL_INSTRUCTION
                                                                : CUDA_ERROR_ILLEGAL_ADDRESS;
    current->nanoseconds += machine.steps;
    pool_free(&machine.pool);
}

/* A fault shows only when the host next waits for the GPU. */
CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra)
{
    RETURN_ON(context_error());
    REQUIRE(f && !hStream, INVALID_HANDLE);
    Launch launch = {.kernel = f->function->name,
                     .grid = {gridDimX, gridDimY, gridDimZ},
                     .block = {blockDimX, blockDimY, blockDimZ},
                     .shared_bytes = sharedMemBytes,
                     .step_limit = STEP_LIMIT,
                     .stack_limit = current->stack_bytes};
    REQUIRE(!extra && (kernelParams || !f->function->parameters.count), INVALID_VALUE);
    REQUIRE(is_within_limits(&launch, f), INVALID_VALUE);
    if (!current->pending_error && !current->is_hung)
        run_kernel(f, &launch, kernelParams);
    return CUDA_SUCCESS;
}

/* Events */

CUresult cuEventCreate(CUevent *phEvent, unsigned Flags)
{
    RETURN_ON(context_error());
    REQUIRE(Flags == CU_EVENT_DEFAULT, INVALID_VALUE);
    *phEvent = allocate(sizeof **phEvent);
    **phEvent = (struct CUevent_st){0};
    return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent hEvent, CUstream hStream)
{
    RETURN_ON(context_error());
    REQUIRE(hEvent && !hStream, INVALID_HANDLE);
    *hEvent = (struct CUevent_st){current->nanoseconds, true};
    return CUDA_SUCCESS;
}

CUresult cuEventElapsedTime(float *pMilliseconds, CUevent hStart, CUevent hEnd)
{
    RETURN_ON(context_error());
    REQUIRE(hStart->is_recorded && hEnd->is_recorded, INVALID_HANDLE);
    REQUIRE(hEnd->nanoseconds <= current->synchronized_at, NOT_READY);
    *pMilliseconds = (float)(hEnd->nanoseconds - hStart->nanoseconds) / 1e6f;
    return CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent hEvent)
{
    RETURN_ON(context_error());
    free(hEvent);
    return CUDA_SUCCESS;
}
