/* The subtarget: a spec, specialised for one GPU, PTX version and set of floating-point options. */
#ifndef PTXC_SPEC_TARGET_H
#define PTXC_SPEC_TARGET_H

#include "spec/spec.h"

typedef enum {
    CONTRACT_BY_FLAGS, /* where the IR allows it */
    CONTRACT_NEVER,
    CONTRACT_ALWAYS,
} Contraction;

enum { NO_CLASS = 255 };

/* The loads and stores of one address space. */
typedef struct {
    uint64_t shapes;
    uint32_t widest; /* in bytes */
} Accesses;

/* Both are powers of two below 256. */
static inline uint64_t access_shape_bit(uint32_t element_bytes, uint32_t lanes)
{
    return UINT64_C(1) << (trailing_zeros(element_bytes) * 8 + trailing_zeros(lanes)) % 64;
}

/* Each thread has a copy, since `needed_version` changes. */
typedef struct {
    const Spec *spec;
    uint32_t gpu;            /* an index among the spec's */
    uint32_t version;        /* that choices are made at; one that the spec names */
    bool is_version_pinned;  /* one was asked for */
    uint32_t needed_version; /* that the output gets */
    uint32_t modes;          /* MODE_ bits that hold for every function */
    Contraction contraction;
    /* The least share of a jump table, in percent, that a switch's cases must fill; 0 for the usual
     * one. Above 100 there are no tables. */
    uint32_t table_density;
    /* By type index; NO_CLASS for none. A restricted class is here if a later version would have
     * it, so whoever uses one passes its needs to target_require. */
    uint8_t classes[MOST_SPEC_TYPES];
    bool is_legal[MOST_SPEC_TYPES]; /* has a class, and not a restricted one */
    Type widest_integer;            /* that is legal */
    Type vectors[MOST_SPEC_TYPES];  /* that are legal */
    uint32_t vector_count;
    Accesses accesses[LIMIT_ADDRESS_SPACE + 1];
} Target;

/* An empty `gpu` is the spec's default, and `version` 0 is not pinned. Fails, as a bad option, on
 * an unknown GPU, a version that never existed, or one too old for the GPU. */
void target_start(Target *target, const Spec *spec, String gpu, uint32_t version, Failure *failure);

/* Makes choices at the last known version that is not after this one, and works out the classes
 * and accesses. A version after all the known ones only adds instructions, so the output gets it.
 * Comes before anything is compiled. */
void target_raise_to(Target *target, uint32_t version);

static inline const Gpu *target_gpu(const Target *target)
{
    return &SPEC_TABLE(target->spec, Gpu, gpus)[target->gpu];
}

static inline bool target_has(const Target *target, Needs needs)
{
    return SPEC_TABLE(target->spec, Requirement, requirements)[needs].version[target->gpu] <=
           target->version;
}

static inline bool target_has_feature(const Target *target, Feature feature)
{
    return target_has(target, target->spec->features[feature]);
}

/* For what has no fallback: raises `needed_version` if that serves and is allowed. */
bool target_try_raising(Target *target, Needs needs);

/* The same, or else fails with "WHAT needs sm_80 and PTX 7.0, but ...". */
void target_require(Target *target, Needs needs, const char *what, Failure *failure,
                    Position position);

static inline bool target_type_is_legal(const Target *target, Type type)
{
    return target->is_legal[spec_type_index(target->spec, type)];
}

static inline bool target_type_is_restricted(const Target *target, Type type)
{
    uint32_t index = spec_type_index(target->spec, type);
    return target->classes[index] != NO_CLASS && !target->is_legal[index];
}

/* NO_SPACE if the target has none in that role. */
static inline uint32_t target_space(const Target *target, SpaceRole role)
{
    return target->spec->spaces_by_role[role];
}

/* Whether every address in the inner space is, as it stands, one in the outer. */
static inline bool target_space_contains(const Target *target, uint32_t outer, uint32_t inner)
{
    const Space *space = spec_space(target->spec, outer);
    return space && space->inner == inner;
}

/* The space that a variable lives in: one that is declared in the generic space is global. */
static inline uint32_t target_home_space(const Target *target, uint32_t declared)
{
    return declared == target_space(target, SPACE_GENERIC) ? target_space(target, SPACE_GLOBAL)
                                                           : declared;
}

/* The row that applies, or NULL to expand. `source` is TYPE_VOID unless the opcode CONVERTS. The
 * caller passes the needs of a row that `raises` to target_require. */
const LegalityRow *target_legality(const Target *target, Opcode opcode, Type type, Type source,
                                   uint32_t properties);

/* Whether the operation is legal as things stand, whatever its flags. */
bool target_is_legal(const Target *target, Opcode opcode, Type type);

static inline bool target_has_access(const Target *target, uint32_t space, uint32_t element_bytes,
                                     uint32_t lanes)
{
    return is_power_of_two(element_bytes) && is_power_of_two(lanes) &&
           (element_bytes | lanes) < 256 &&
           (target->accesses[space].shapes & access_shape_bit(element_bytes, lanes));
}

static inline uint32_t target_widest_access(const Target *target, uint32_t space)
{
    return max_u32(target->accesses[space].widest, 1);
}

/* What the options and a function's modes do to the flags of its instructions. */
typedef struct {
    uint32_t added, kept;
} Modes;

static inline Modes target_modes(const Target *target, bool flushes_f32)
{
    return (Modes){target->modes | (flushes_f32 ? MODE_FLUSH : 0),
                   target->contraction == CONTRACT_NEVER ? ~(uint32_t)ALLOW_CONTRACT : UINT32_MAX};
}

/* What conditions test, for an instruction that is no access. */
static inline uint32_t flags_with_modes(uint32_t flags, Modes modes)
{
    uint32_t unflushed = (flags & KEEP_SUBNORMALS) * (MODE_FLUSH / KEEP_SUBNORMALS);
    return (flags | modes.added) & modes.kept & ~unflushed;
}

/* The same for any instruction. */
static inline uint32_t target_properties(const Target *target, const Instruction *instruction,
                                         bool flushes_f32)
{
    if (opcode_is(instruction->opcode, ACCESSES))
        return 0;
    return flags_with_modes(instruction->flags, target_modes(target, flushes_f32));
}

#endif
