/* Copy propagation for memory: a copy out of a temporary reads what was copied into that, if the
 * original is unchanged. The first copy is often left dead. Needs memory SSA and alias analysis. */
#include "analysis/memory_ssa.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { LONGEST_WALK = 100 }; /* in writes and edges */

/* Where the bytes of a copy came from: so far into the source of an earlier one. */
typedef struct {
    Value copy;
    uint32_t offset;
} Provenance;

typedef struct {
    Rewriter rewriter;
    Provenance *provenances; /* by copy; NULL until there is one */
    bool *lives_longer;      /* by alloca: it may now be read after its lifetime has ended */
} Propagation;

static bool is_simple_copy(const Instruction *instruction)
{
    return opcode_is_copy(instruction->opcode) && access_is_simple(instruction->access);
}

/* Memory SSA passes over the end of a lifetime, so the markers have to be found and dropped. An
 * unknown object may be any alloca that is captured. */
static bool may_live_longer(Analyses *analyses, Value pointer)
{
    const Body *body = analyses->body;
    Opcode kind = object_kind(body, find_pointee(analyses, pointer).object);
    return !body_has(body, OP_STACK_RESTORE) &&
           (kind == OP_ALLOCA || kind == OP_ARGUMENT || kind == OP_ADDRESS ||
            !body_has(body, OP_LIFETIME_END));
}

static bool may_read_from(Analyses *analyses, Value copy, Provenance earlier)
{
    const Body *body = analyses->body;
    MemoryLocation original = source_location_of(analyses, at(body, earlier.copy));
    MemoryLocation destination = location_of(analyses, at(body, copy));
    return may_live_longer(analyses, original.pointer) &&
           !may_alias(analyses, &destination, &original) &&
           !may_modify(analyses, at(body, earlier.copy), &original) &&
           is_unchanged_since(analyses, &original, memory_before(analyses, copy), earlier.copy,
                              LONGEST_WALK);
}

static Provenance find_provenance(const Propagation *pass, Analyses *analyses, Value copy)
{
    const Body *body = analyses->body;
    MemoryLocation read = source_location_of(analyses, at(body, copy));
    if (read.size == UINT32_MAX || object_kind(body, read.address.base) != OP_ALLOCA)
        return (Provenance){0};
    MemoryState writer =
        nearest_write(analyses, &read, memory_before(analyses, copy), NO_VALUE, LONGEST_WALK);
    if ((writer & MEMORY_PHI) || !is_simple_copy(at(body, writer)))
        return (Provenance){0};
    MemoryLocation written = location_of(analyses, at(body, writer));
    if (written.size == UINT32_MAX ||
        !address_covers(written.address, written.size, read.address, read.size))
        return (Provenance){0};
    Provenance near = {writer, (uint32_t)read.address.offset - (uint32_t)written.address.offset};
    Provenance far = pass->provenances ? pass->provenances[writer] : (Provenance){0};
    far.offset += near.offset;
    if (far.copy && may_read_from(analyses, copy, far))
        return far;
    return may_read_from(analyses, copy, near) ? near : (Provenance){0};
}

static Value visit(Rewriter *rewriter, Value old)
{
    const Propagation *pass = (const Propagation *)rewriter;
    const Instruction *instruction = at(rewriter->old, old);
    if (opcode_is_lifetime_marker(instruction->opcode) &&
        pass->lives_longer[value_index(find_pointee(rewriter->analyses, instruction->a).object)])
        return NO_VALUE;
    Provenance provenance = pass->provenances[old];
    if (!provenance.copy)
        return rewriter_copy(rewriter, old);
    const Instruction *earlier = at(rewriter->old, provenance.copy);
    Instruction copy = rewriter_instruction(rewriter, old);
    copy.opcode = OP_MEMCPY;
    copy.b =
        build_offset(&rewriter->builder, rewriter_value(rewriter, earlier->b), provenance.offset);
    copy.detail = copy_alignments(copy_destination_align(&copy),
                                  alignment_at(copy_source_align(earlier), provenance.offset));
    return build(&rewriter->builder, copy);
}

bool forward_copies(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    Propagation pass = {0};
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (!is_simple_copy(&body->instructions.items[value]))
                continue;
            Provenance provenance = find_provenance(&pass, analyses, value);
            if (!provenance.copy)
                continue;
            if (!pass.provenances) {
                pass.provenances = NEW(function->scratch, Provenance, body->instructions.count);
                pass.lives_longer = NEW(function->scratch, bool, body->instructions.count);
            }
            pass.provenances[value] = provenance;
            Object source = find_pointee(analyses, at(body, provenance.copy)->b).object;
            if (object_kind(body, source) == OP_ALLOCA)
                pass.lives_longer[source] = true;
        }
    }
    if (!pass.provenances)
        return false;
    rewriter_run(&pass.rewriter, function, analyses, visit);
    return true;
}
