#include "read/container/file_kinds.h"

#include "base/bits.h"
#include "read/bitcode/bitstream.h"
#include "read/container/archive.h"
#include "read/container/object.h"

#define HOW_TO_GET_IR                                                                              \
    "build it with 'ptxc-launch clang++', or have clang write its IR with '--cuda-device-only -S " \
    "-emit-llvm'"
#define OR_FROM_SOURCE ". If you have its source, " HOW_TO_GET_IR

/* NULL if it is none of the binary kinds. */
static const char *describe_binary(Failure *failure, const Source *file)
{
    String bytes = file->bytes;
    if (string_starts_with(bytes, STRING("\xED\x43\x4E\x7F")))
        return "this is nvcc's LTO IR, a container that only NVIDIA's tools read, not LLVM IR; "
               "give it to nvJitLink" OR_FROM_SOURCE;
    if (string_starts_with(bytes, STRING("\x50\xED\x55\xBA")))
        return "this is a fat binary, not LLVM IR; load it with the CUDA driver" OR_FROM_SOURCE;
    if (is_object(bytes) && is_cubin(bytes))
        return "this is a cubin, which is machine code, not LLVM IR; load it with the CUDA "
               "driver" OR_FROM_SOURCE;
    if (is_object(bytes) && is_host_object(failure, file))
        return "this is an object for the host with its device code packed inside, not LLVM IR; "
               "link it with nvcc or clang" OR_FROM_SOURCE;
    if (is_archive(bytes))
        return "this is an archive, not a module; give each archive a --link of its own, to take "
               "the members that are needed";
    return NULL;
}

/* The comments of C, which PTX shares. A source ends in a NUL. */
static const char *skip_comments(const char *at)
{
    for (;;) {
        const char *end;
        at += strspn(at, " \t\r\n");
        if (strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\n");
        else if (strncmp(at, "/*", 2) == 0 && (end = strstr(at + 2, "*/")))
            at = end + 2;
        else
            return at;
    }
}

static bool starts_like_ir(const char *at)
{
    static const char *const KEYWORDS[] = {"define", "declare",    "target",      "source_filename",
                                           "module", "attributes", "uselistorder"};
    EACH(index, COUNT_OF(KEYWORDS))
        if (strncmp(at, KEYWORDS[index], strlen(KEYWORDS[index])) == 0)
            return true;
    return strchr(";@%!$^", *at);
}

static bool is_cuda_source(const Source *file)
{
    static const char *const SIGNS[] = {"__global__", "__device__", "<<<", "#include <cuda"};
    EACH(index, COUNT_OF(SIGNS))
        if (strstr(file->bytes.data, SIGNS[index]))
            return true;
    const char *extension = strrchr(file->name.data, '.');
    return extension && (strcmp(extension, ".cu") == 0 || strcmp(extension, ".cuh") == 0);
}

/* Any other text is left to the reader, whose errors are more exact. */
static void refuse_other_language(Failure *failure, const Source *file)
{
    const char *first = skip_comments(file->bytes.data);
    Position position = file->start + (Position)(first - file->bytes.data);
    if (starts_like_ir(first))
        return;
    if (strncmp(first, ".version", strlen(".version")) == 0)
        fail(failure, position,
             "this is PTX, which is what ptxc writes, not LLVM IR; assemble it with ptxas, or load "
             "it with the CUDA driver");
    if (is_cuda_source(file))
        fail(failure, position, "this is CUDA source, not LLVM IR; " HOW_TO_GET_IR);
}

Source *find_ir(Arena *arena, Source *file)
{
    const char *description = describe_binary(arena->failure, file);
    file->is_binary = description || is_object(file->bytes) || is_bitcode(file->bytes);
    if (description)
        fail(arena->failure, file->start, "%s", description);
    if (!file->is_binary && *file->bytes.data != ';')
        refuse_other_language(arena->failure, file);
    Source *ir = is_object(file->bytes) ? embedded_bitcode(arena, file) : file;
    if (!ir)
        fail(arena->failure, file->start,
             "this is an object file with no LLVM bitcode in a section .llvmbc; compile its source "
             "with -emit-llvm or -fembed-bitcode");
    return ir;
}
