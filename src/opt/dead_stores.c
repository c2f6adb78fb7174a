/* Dead store elimination. Drops a store, fill or copy if every path overwrites its bytes before
 * anything may read them, or if nothing reads its alloca or variable again. A barrier, fence or
 * atomic counts as a read of all that other threads can reach. Needs alias analysis and the
 * liveness of allocas. */
#include "analysis/access_lists.h"
#include "analysis/alias.h"
#include "analysis/alloca_liveness.h"
#include "analysis/uses.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum {
    LONGEST_SEARCH = 64, /* in accesses and edges, from a write to those that overwrite it */
    ANY_OFFSET = INT32_MIN,
};

typedef struct {
    Value value;
    uint32_t place; /* in the lists of accesses */
    BlockId block;
    Address address;
} Write;

typedef struct {
    Rewriter rewriter;
    Analyses *analyses;
    const Body *body;
    const AccessLists *accesses;
    ARRAY(Write) writes; /* in block order */
    bool *is_dead;       /* by value; NULL until one is */
    Value *visits;       /* by block: the write whose search last entered it */
    Indices pending;
} Eliminator;

static bool is_simple_write(const Instruction *instruction)
{
    return opcode_is(instruction->opcode, WRITES) && is_simple_access(instruction);
}

static void mark_dead(Eliminator *pass, Value write)
{
    if (!pass->is_dead)
        pass->is_dead =
            NEW(pass->analyses->function->scratch, bool, pass->body->instructions.count);
    pass->is_dead[write] = true;
}

static bool overwrites(const Eliminator *pass, const Instruction *instruction,
                       const MemoryLocation *location)
{
    if (!is_simple_write(instruction))
        return false;
    MemoryLocation written = location_of(pass->analyses, instruction);
    return written.size != UINT32_MAX &&
           address_covers(written.address, written.size, location->address, location->size);
}

/* The search takes no back edge, beyond which the address might be another. */
static bool is_overwritten(Eliminator *pass, const Write *write)
{
    const Body *body = pass->body;
    MemoryLocation location = location_of(pass->analyses, at(body, write->value));
    int64_t steps = location.size == UINT32_MAX ? 0 : LONGEST_SEARCH;
    BlockId block = write->block;
    pass->pending.count = 0;
    const uint32_t *starts = pass->accesses->starts;
    for (uint32_t place = write->place + 1; steps-- > 0;) {
        if (place == starts[block + 1]) {
            uint32_t count = block_at(body, block)->edge_count;
            if (count == 0 || (steps -= count) < 0)
                return false;
            EACH(index, count) {
                BlockId target = outgoing_edge(body, block, index)->target;
                if (target <= block)
                    return false;
                if (pass->visits[target] != write->value)
                    PUSH(pass->analyses->function->scratch, pass->pending, target);
                pass->visits[target] = write->value;
            }
        } else {
            const Instruction *instruction = at(body, pass->accesses->values[place++]);
            if (may_read(pass->analyses, instruction, &location))
                return false;
            if (!overwrites(pass, instruction, &location))
                continue;
        }
        if (pass->pending.count == 0)
            return true;
        block = POP(pass->pending);
        place = starts[block];
    }
    return false;
}

static uint32_t place_of(uint32_t base, int32_t offset, uint32_t count)
{
    return hash_to_range((uint64_t)base << 32 | (uint32_t)offset, count);
}

/* Few writes are followed by another to the same place, and a filter tells which may be. It lists a
 * store under its 16 bytes if it is wide, and a fill or copy under its base. */
static void find_overwritten(Eliminator *pass)
{
    uint32_t count = 64 * pass->writes.count;
    bool *is_written = NEW(pass->analyses->function->scratch, bool, count);
    for (uint32_t index = pass->writes.count; index-- > 0;) {
        const Write *write = &pass->writes.items[index];
        const Instruction *access = at(pass->body, write->value);
        Address address = write->address;
        bool *exact = &is_written[place_of(address.base, address.offset, count)];
        bool *wide = &is_written[place_of(~address.base, address.offset >> 4, count)];
        bool *any = &is_written[place_of(address.base, ANY_OFFSET, count)];
        if ((*exact || *wide || *any) && is_overwritten(pass, write))
            mark_dead(pass, write->value);
        Type type = access->opcode == OP_STORE ? type_of(pass->body, access->b) : TYPE_VOID;
        *(type == TYPE_VOID || type_is_aggregate(type) ? any
          : type_is_vector(type)                       ? wide
                                                       : exact) = true;
    }
}

static void find_dead_by_liveness(Eliminator *pass, AllocaLiveness *liveness)
{
    const Body *body = pass->body;
    find_alloca_liveness(liveness);
    EACH_BLOCK(block, body) {
        AllocaSet live = live_on_exit(liveness, block);
        Values accesses = accesses_in(pass->accesses, block);
        while (accesses.count) {
            Value value = accesses.items[--accesses.count];
            AllocaEffects effects = alloca_effects(liveness, value);
            if (effects.written && !(effects.written & live) && is_simple_write(at(body, value)))
                mark_dead(pass, value);
            else
                live = live_before(effects, live);
        }
    }
}

static bool is_never_read(Analyses *analyses, Object object)
{
    if (object_is_variable(object))
        return module_symbol(analyses->function->module, object & ~SYMBOL_BASE)->attributes &
               VARIABLE_NEVER_READ;
    return is_uncaptured_frame_object(analyses, object) &&
           !(object_usage(analyses, object) & OBJECT_READ);
}

static void find_unread(Eliminator *pass)
{
    Analyses *analyses = pass->analyses;
    AllocaLiveness liveness = {.analyses = analyses};
    EACH(index, pass->writes.count) {
        Value write = pass->writes.items[index].value;
        Object object = find_pointee(analyses, at(pass->body, write)->a).object;
        if (is_never_read(analyses, object))
            mark_dead(pass, write);
        else if (object_kind(pass->body, object) == OP_ALLOCA &&
                 defining_blocks(analyses)[object] == ENTRY_BLOCK &&
                 is_uncaptured_frame_object(analyses, object))
            follow_alloca(&liveness, object);
    }
    if (liveness.count)
        find_dead_by_liveness(pass, &liveness);
}

static Value visit(Rewriter *rewriter, Value old)
{
    return ((const Eliminator *)rewriter)->is_dead[old] ? NO_VALUE : rewriter_copy(rewriter, old);
}

bool eliminate_dead_stores(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const AccessLists *lists = list_accesses(analyses);
    Eliminator pass = {.analyses = analyses,
                       .body = body,
                       .accesses = lists,
                       .visits = NEW(function->scratch, Value, body->blocks.count)};
    EACH_BLOCK(block, body) {
        for (uint32_t place = lists->starts[block]; place < lists->starts[block + 1]; place++) {
            Value value = lists->values[place];
            const Instruction *instruction = &body->instructions.items[value];
            if (is_simple_write(instruction))
                PUSH(function->scratch, pass.writes,
                     (Write){value, place, block, split_address(body, instruction->a)});
        }
    }
    find_overwritten(&pass);
    if (body_has(body, OP_ALLOCA) || function->module->has_unread_variables)
        find_unread(&pass);
    if (!pass.is_dead)
        return false;
    rewriter_run(&pass.rewriter, function, analyses, visit);
    return true;
}
