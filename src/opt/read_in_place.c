/* Replaces an alloca by what is copied into it, if that is its only write, dominates its reads, and
 * is of what never changes: a constant table, or a by-value argument. Needs alias analysis. */
#include "analysis/alias.h"
#include "analysis/alignment.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

typedef struct {
    Rewriter rewriter;
    Value *copies; /* by alloca: the one that fills it, if it is to be replaced */
} Replacer;

/* A constant, or an argument plus an offset, can be built where the alloca stands. */
static bool has_fixed_source(Analyses *analyses, const Instruction *copy)
{
    const Body *body = analyses->body;
    const Target *target = analyses->target;
    uint32_t base = split_address(body, copy->b).base;
    Type own = type_of(body, copy->a), source = type_of(body, copy->b);
    bool may_cast = own == type_pointer(target_space(target, SPACE_GENERIC)) &&
                    is_separate_space(target, type_address_space(source)) &&
                    source != type_pointer(target_space(target, SPACE_PARAMETER));
    return (object_is_variable(base) || object_kind(body, base) == OP_ARGUMENT) &&
           (own == source || may_cast) &&
           is_read_only_object(analyses, find_pointee(analyses, copy->b).object);
}

static bool fills_from_fixed_source(Analyses *analyses, const Instruction *copy)
{
    const Body *body = analyses->body;
    return opcode_is_copy(copy->opcode) &&
           covers_alloca(analyses->function->types, body, copy, copy->a) &&
           has_fixed_source(analyses, copy) &&
           !(object_usage(analyses, copy->a) & (OBJECT_CAPTURED | OBJECT_COMPARED | OBJECT_CAST)) &&
           known_alignment(analyses, copy->b, copy_source_align(copy)) >=
               instruction_align(at(body, copy->a));
}

/* A read of the alloca cannot fault, but one of the source may where the copy has not run. */
static bool rules_out(Analyses *analyses, Value copy, Value user, uint8_t usage)
{
    if (usage & OBJECT_WRITTEN)
        return user != copy;
    const BlockId *blocks = defining_blocks(analyses);
    return blocks[copy] == blocks[user] ? user < copy
                                        : !dominates(analyses->body, blocks[copy], blocks[user]);
}

/* Whether the use rules out an alloca that had been chosen. */
static bool note_use(Replacer *pass, Analyses *analyses, Value user, Value pointer, uint8_t usage)
{
    Value *copy = &pass->copies[value_index(find_pointee(analyses, pointer).object)];
    if (*copy == NO_VALUE || !rules_out(analyses, *copy, user, usage))
        return false;
    *copy = NO_VALUE;
    return true;
}

/* Returns how many of the chosen allocas it rules out. */
static uint32_t check_uses(Replacer *pass, Analyses *analyses)
{
    const Body *body = analyses->body;
    uint32_t count = 0;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *user = &body->instructions.items[value];
            if (is_simple_access(user))
                count += note_use(pass, analyses, value, user->a,
                                  user->opcode == OP_LOAD ? OBJECT_READ : OBJECT_WRITTEN);
            if (opcode_is_copy(user->opcode))
                count += note_use(pass, analyses, value, user->b, OBJECT_READ);
            Values operands = operands_of(body, user);
            EACH(index, user->opcode == OP_CALL ? operands.count - 1 : 0)
                count += note_use(pass, analyses, value, operands.items[1 + index],
                                  argument_usage(analyses, user, index));
        }
    }
    return count;
}

static Value build_source(Rewriter *rewriter, const Instruction *copy)
{
    Builder *builder = &rewriter->builder;
    Value source = copy->b;
    if (!value_is_constant(source)) {
        Address address = split_address(rewriter->old, source);
        source = build_offset(builder, rewriter_copy(rewriter, address.base), address.offset);
    }
    Type type = type_of(rewriter->old, copy->a);
    return type_of(builder->body, source) == type
               ? source
               : build_unary(builder, OP_ADDRSPACECAST, type, source);
}

static Value visit(Rewriter *rewriter, Value old)
{
    const Value *copies = ((const Replacer *)rewriter)->copies;
    const Instruction *instruction = at(rewriter->old, old);
    if (copies[old])
        return build_source(rewriter, at(rewriter->old, copies[old]));
    bool is_gone =
        (opcode_is_lifetime_marker(instruction->opcode) || opcode_is_copy(instruction->opcode)) &&
        copies[value_index(find_pointee(rewriter->analyses, instruction->a).object)];
    return is_gone ? NO_VALUE : rewriter_copy(rewriter, old);
}

bool read_in_place(Function *function, Analyses *analyses)
{
    /* Such a table must not be handed on where its copy was; see TableUses. */
    if (function->module->has_address_tables)
        return false;
    const Body *body = &function->body;
    Replacer pass = {.copies = NEW(function->scratch, Value, body->instructions.count)};
    uint32_t count = 0;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *copy = &body->instructions.items[value];
            if (fills_from_fixed_source(analyses, copy) && !pass.copies[copy->a]) {
                pass.copies[copy->a] = value;
                count++;
            }
        }
    }
    if (count == 0 || check_uses(&pass, analyses) == count)
        return false;
    rewriter_run(&pass.rewriter, function, analyses, visit);
    return true;
}
