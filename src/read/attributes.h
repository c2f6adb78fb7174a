/* What attributes, annotations and hints mean, whichever syntax they came in. */
#ifndef PTXC_READ_ATTRIBUTES_H
#define PTXC_READ_ATTRIBUTES_H

#include "read/denormals.h"
#include "read/unit.h"

/* Those of a function or of a call. All zeros is none. */
typedef struct {
    uint16_t bits;             /* FUNCTION_ bits */
    uint16_t excluded_effects; /* MAY_READ and MAY_WRITE, where they are ruled out */
    bool never_returns;
    DenormalMode denormals, f32_denormals;
    uint32_t version;
    String gpu;
    LaunchBounds *bounds;
} FunctionAttributes;

/* From `low` up to, but without, `high`. */
typedef struct {
    uint64_t low, high;
} Range;

/* The FUNCTION_ bits of a calling convention, by LLVM's number for it. */
static inline uint16_t convention_bits(uint64_t convention)
{
    enum { PTX_KERNEL = 71, AMDGPU_KERNEL = 91 };
    return convention == PTX_KERNEL || convention == AMDGPU_KERNEL ? FUNCTION_KERNEL : 0;
}

/* Takes in "key"="value", if it is one that matters. */
void attributes_add_string(FunctionAttributes *attributes, String key, String value, Arena *arena,
                           Position position);
void parameter_add_string(Parameter *parameter, String key);

void attributes_merge(FunctionAttributes *into, const FunctionAttributes *from, Arena *arena);

/* Gives a function its attributes and links it. */
Global unit_link_function(const Unit *unit, Symbol *function, const FunctionAttributes *attributes,
                          bool has_name);

/* The kinds of metadata on an instruction that matter. */
typedef enum {
    ATTACHED_OTHER,
    ATTACHED_LOCATION,
    ATTACHED_LOOP,
    ATTACHED_RANGE,
    ATTACHED_CALL_ALIGNMENT,
    ATTACHED_INVARIANT,
    ATTACHED_TYPE,
    ATTACHED_SCOPES,
    ATTACHED_NO_ALIAS,
    ATTACHED_ASSIGNMENT,
    ATTACHED_SUBNORMALS,
    ATTACHED_COUNT
} AttachmentKind;

static ALWAYS_INLINE AttachmentKind attachment_named(String name)
{
    return STRING_IS(name, "dbg")               ? ATTACHED_LOCATION
           : STRING_IS(name, "llvm.loop")       ? ATTACHED_LOOP
           : STRING_IS(name, "range")           ? ATTACHED_RANGE
           : STRING_IS(name, "callalign")       ? ATTACHED_CALL_ALIGNMENT
           : STRING_IS(name, "invariant.load")  ? ATTACHED_INVARIANT
           : STRING_IS(name, "tbaa")            ? ATTACHED_TYPE
           : STRING_IS(name, "alias.scope")     ? ATTACHED_SCOPES
           : STRING_IS(name, "noalias")         ? ATTACHED_NO_ALIAS
           : STRING_IS(name, "DIAssignID")      ? ATTACHED_ASSIGNMENT
           : STRING_IS(name, "ptxc.subnormals") ? ATTACHED_SUBNORMALS
                                                : ATTACHED_OTHER;
}

/* The lists of named metadata that matter. */
typedef enum { NAMED_OTHER, NAMED_ANNOTATIONS, NAMED_FLAGS, NAMED_COMPILE_UNITS } NamedKind;

/* Adds the name to the unit's `metadata_names`, and says which list it is. */
NamedKind unit_add_metadata_name(Unit *unit, String name);

/* One pair of an entry of nvvm.annotations. A list of numbers is given one number at a time. */
void unit_annotate(const Unit *unit, const Global *global, String key, uint64_t number);

/* One entry of llvm.module.flags. */
void unit_set_flag(const Unit *unit, String key, uint64_t number);

/* One number of the annotation align, or of a call's callalign. */
void signature_align_slot(Signature *signature, uint64_t packed);

/* Block.unroll, once one more property of the loop's metadata is taken in. */
uint16_t unroll_with_hint(uint16_t unroll, String name, uint64_t number);

#endif
