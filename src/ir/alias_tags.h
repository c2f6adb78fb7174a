/* What the IR says of an access's aliases: !tbaa, !alias.scope and !noalias. A simple load or store
 * holds its tags in field c until legalisation. The nodes are only named, and alias analysis reads
 * them if it has to. A pass that makes a load run where it did not must clear its tags. */
#ifndef PTXC_IR_ALIAS_TAGS_H
#define PTXC_IR_ALIAS_TAGS_H

#include "ir/instruction.h"

/* A node of the file that the function is from, counted from 1. */
typedef uint32_t MetadataId;

typedef enum { MEMBER_OTHER, MEMBER_NODE, MEMBER_NUMBER, MEMBER_STRING } MemberKind;

typedef struct {
    MemberKind kind;
    uint64_t value; /* a MetadataId, the number, or the hash of the string */
} MetadataMember;

/* A longer one counts as broken. */
enum { LONGEST_TUPLE = 512 };
typedef ARRAY(MetadataMember) MetadataTuple;

/* Above the low bits, the !tbaa node; or with HAS_SCOPES, an index into the function's `scopes`.
 * The lowest bits are clear, so that no tags look like the type that legalisation puts there. */
typedef uint32_t AliasTags;
enum { NO_TAGS = 0, HAS_SCOPES = 1 << TYPE_KIND_BITS, TAGS_SHIFT = TYPE_KIND_BITS + 1 };
#define LAST_METADATA_ID (UINT32_MAX >> TAGS_SHIFT)

/* Scopes hold within one run of the body that they came with. */
typedef struct {
    MetadataId type;
    uint32_t instance; /* 0 for the function's own, and another number for each inlined body */
    /* Each is a list node. For the `noalias` parameters of an inlined callee, each has a bit for
     * every one that the pointer is based on, or surely is not. */
    uint32_t within, apart;
    bool are_parameters;
    AliasTags inner; /* more scopes, if it HAS_SCOPES, of a body that was inlined earlier */
} Scopes;

static inline AliasTags tags_of_type(MetadataId type)
{
    return type << TAGS_SHIFT;
}

static inline bool may_have_tags(const Instruction *instruction)
{
    return instruction->opcode == OP_LOAD || instruction->opcode == OP_STORE;
}

/* What legalisation has put in place of a load's or store's tags; until then, void. */
static inline Type type_in_memory(const Instruction *access)
{
    return type_kind(access->c) == KIND_VOID ? TYPE_VOID : access->c;
}

#endif
