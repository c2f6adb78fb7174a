/* ELF objects, for the bitcode that a compiler may embed in them. */
#ifndef PTXC_READ_CONTAINER_OBJECT_H
#define PTXC_READ_CONTAINER_OBJECT_H

#include "base/source.h"

static inline bool is_object(String bytes)
{
    return string_starts_with(bytes, STRING("\177ELF"));
}

/* Whether the object is for an NVIDIA GPU. */
bool is_cubin(String object);

/* Whether it is the host's side of a CUDA source, with the device code packed inside. Any bitcode
 * that it embeds is the host's. */
bool is_host_object(Failure *failure, const Source *object);

/* The part of the object that is bitcode, with the object's name and positions; or NULL. */
Source *embedded_bitcode(Arena *arena, const Source *object);

#endif
