#include "analysis/alloca_liveness.h"

#include "analysis/objects.h"
#include "analysis/uses.h"
#include "ir/memory_access.h"

enum { MOST_SWEEPS = 12 };

bool follow_alloca(AllocaLiveness *liveness, Value alloca)
{
    const Analyses *analyses = liveness->analyses;
    if (!liveness->numbers)
        liveness->numbers =
            NEW(analyses->function->scratch, uint8_t, analyses->body->instructions.count);
    if (!liveness->numbers[alloca] && liveness->count < MOST_FOLLOWED_ALLOCAS) {
        liveness->allocas[liveness->count++] = alloca;
        liveness->numbers[alloca] = (uint8_t)liveness->count;
    }
    return liveness->numbers[alloca] != 0;
}

static AllocaSet set_of(const AllocaLiveness *liveness, Value value)
{
    uint32_t number = liveness->numbers[value_index(value)];
    return number ? UINT64_C(1) << (number - 1) : 0;
}

static AllocaSet set_behind(const AllocaLiveness *liveness, Value pointer)
{
    return set_of(liveness,
                  find_objects(liveness->analyses)->pointees[value_index(pointer)].object);
}

static AllocaEffects call_effects(const AllocaLiveness *liveness, const Instruction *call)
{
    Values operands = operands_of(liveness->analyses->body, call);
    AllocaEffects effects = {0};
    EACH(index, operands.count - 1) {
        AllocaSet set = set_behind(liveness, operands.items[1 + index]);
        uint8_t usage = set ? argument_usage(liveness->analyses, call, index) : 0;
        effects.read |= usage & OBJECT_READ ? set : 0;
        effects.written |= usage & OBJECT_WRITTEN ? set : 0;
    }
    return effects;
}

AllocaEffects alloca_effects(const AllocaLiveness *liveness, Value instruction)
{
    Analyses *analyses = liveness->analyses;
    const Instruction *user = &analyses->body->instructions.items[instruction];
    AllocaEffects effects = {0};
    switch (user->opcode) {
    case OP_CALL: return call_effects(liveness, user);
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: effects.killed = set_of(liveness, user->a); break;
    case OP_LOAD:
        effects.read = use_counts(analyses)[instruction] ? set_behind(liveness, user->a) : 0;
        break;
    case OP_MEMCPY:
    case OP_MEMMOVE: effects.read = set_behind(liveness, user->b); /* fall through */
    case OP_MEMSET:
    case OP_STORE:
        effects.written = set_behind(liveness, user->a);
        if (effects.written &&
            covers_alloca(analyses->function->types, analyses->body, user, user->a))
            effects.killed = effects.written;
        break;
    default: break;
    }
    return effects;
}

AllocaSet live_on_exit(const AllocaLiveness *liveness, BlockId block)
{
    const Body *body = liveness->analyses->body;
    AllocaSet live = 0;
    EACH(index, block_at(body, block)->edge_count)
        live |= liveness->live_on_entry[outgoing_edge(body, block, index)->target];
    return live;
}

/* If the sweeps do not settle it, everything is live everywhere. */
void find_alloca_liveness(AllocaLiveness *liveness)
{
    const Body *body = liveness->analyses->body;
    Arena *scratch = liveness->analyses->function->scratch;
    AllocaEffects *wholes = NEW(scratch, AllocaEffects, body->blocks.count);
    liveness->live_on_entry = NEW(scratch, AllocaSet, body->blocks.count);
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (!opcode_is(opcode_of(body, value), READS | WRITES))
                continue;
            AllocaEffects effects = alloca_effects(liveness, value);
            wholes[block].read |= effects.read & ~wholes[block].killed;
            wholes[block].killed |= effects.killed;
        }
    }
    EACH(sweep, MOST_SWEEPS) {
        bool has_changed = false;
        for (BlockId block = body->blocks.count; block-- > 0;) {
            AllocaSet live = live_before(wholes[block], live_on_exit(liveness, block));
            has_changed |= live != liveness->live_on_entry[block];
            liveness->live_on_entry[block] = live;
        }
        if (!has_changed)
            return;
    }
    EACH_BLOCK(block, body)
        liveness->live_on_entry[block] = UINT64_MAX;
}
