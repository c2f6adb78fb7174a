#include "read/builtin.h"

typedef struct {
    char name[34];
    uint8_t kind, opcode;
} Generic;

/* Besides these, each opcode with the property INTRINSIC is one. */
static const Generic GENERICS[] = {
    {"lifetime.start", BUILTIN_LIFETIME, OP_LIFETIME_START},
    {"lifetime.end", BUILTIN_LIFETIME, OP_LIFETIME_END},
    {"memcpy", BUILTIN_TRANSFER, OP_MEMCPY},
    {"memcpy.inline", BUILTIN_TRANSFER, OP_MEMCPY},
    {"memmove", BUILTIN_TRANSFER, OP_MEMMOVE},
    {"memset", BUILTIN_TRANSFER, OP_MEMSET},
    {"memset.inline", BUILTIN_TRANSFER, OP_MEMSET},
    {"memcpy.element.unordered.atomic", BUILTIN_ELEMENT_TRANSFER, OP_MEMCPY},
    {"memmove.element.unordered.atomic", BUILTIN_ELEMENT_TRANSFER, OP_MEMMOVE},
    {"memset.element.unordered.atomic", BUILTIN_ELEMENT_TRANSFER, OP_MEMSET},
    {"memset.pattern", BUILTIN_PATTERN_FILL, OP_NONE},
    {"load.relative", BUILTIN_RELATIVE_LOAD, OP_NONE},

    {"assume", BUILTIN_ASSUME, OP_NONE},

    {"dbg.value", BUILTIN_IGNORED, OP_NONE},
    {"dbg.declare", BUILTIN_IGNORED, OP_NONE},
    {"dbg.assign", BUILTIN_IGNORED, OP_NONE},
    {"dbg.addr", BUILTIN_IGNORED, OP_NONE},
    {"dbg.label", BUILTIN_IGNORED, OP_NONE},
    {"noalias.scope.decl", BUILTIN_IGNORED, OP_LIFETIME_START}, /* that of a scope */
    {"donothing", BUILTIN_IGNORED, OP_NONE},
    {"sideeffect", BUILTIN_IGNORED, OP_NONE},
    {"fake.use", BUILTIN_IGNORED, OP_NONE},
    {"prefetch", BUILTIN_IGNORED, OP_NONE},
    {"pseudoprobe", BUILTIN_IGNORED, OP_NONE},
    {"pcmarker", BUILTIN_IGNORED, OP_NONE},
    {"reloc.none", BUILTIN_IGNORED, OP_NONE},
    {"var.annotation", BUILTIN_IGNORED, OP_NONE},
    {"codeview.annotation", BUILTIN_IGNORED, OP_NONE},
    {"invariant.end", BUILTIN_IGNORED, OP_NONE},
    {"va_end", BUILTIN_IGNORED, OP_NONE},

    {"expect", BUILTIN_IDENTITY, OP_NONE},
    {"expect.with.probability", BUILTIN_IDENTITY, OP_NONE},
    {"annotation", BUILTIN_IDENTITY, OP_NONE},
    {"ptr.annotation", BUILTIN_IDENTITY, OP_NONE},
    {"launder.invariant.group", BUILTIN_IDENTITY, OP_NONE},
    {"strip.invariant.group", BUILTIN_IDENTITY, OP_NONE},
    {"invariant.group.barrier", BUILTIN_IDENTITY, OP_NONE},
    {"threadlocal.address", BUILTIN_IDENTITY, OP_NONE},
    {"preserve.static.offset", BUILTIN_IDENTITY, OP_NONE},
    {"preserve.union.access.index", BUILTIN_IDENTITY, OP_NONE},
    {"ssa.copy", BUILTIN_IDENTITY, OP_NONE},

    {"invariant.start", BUILTIN_ZERO, OP_NONE},
    {"returnaddress", BUILTIN_ZERO, OP_NONE},
    {"frameaddress", BUILTIN_ZERO, OP_NONE},
    {"eh.typeid.for", BUILTIN_ZERO, OP_NONE},
    {"convergence.entry", BUILTIN_ZERO, OP_NONE},
    {"convergence.anchor", BUILTIN_ZERO, OP_NONE},
    {"convergence.loop", BUILTIN_ZERO, OP_NONE},
    {"get.dynamic.area.offset", BUILTIN_ZERO, OP_NONE},
    {"allow.sanitize.address", BUILTIN_ZERO, OP_NONE},
    {"allow.sanitize.hwaddress", BUILTIN_ZERO, OP_NONE},
    {"allow.sanitize.memory", BUILTIN_ZERO, OP_NONE},
    {"allow.sanitize.thread", BUILTIN_ZERO, OP_NONE},
    {"allow.runtime.check", BUILTIN_TRUE, OP_NONE},
    {"allow.ubsan.check", BUILTIN_TRUE, OP_NONE},
    {"type.test", BUILTIN_TRUE, OP_NONE},
    {"public.type.test", BUILTIN_TRUE, OP_NONE},
    {"widenable.condition", BUILTIN_TRUE, OP_NONE},
    {"get.rounding", BUILTIN_TRUE, OP_NONE},
    {"flt.rounds", BUILTIN_TRUE, OP_NONE},
    {"is.constant", BUILTIN_IS_CONSTANT, OP_NONE},
    {"objectsize", BUILTIN_OBJECT_SIZE, OP_NONE},

    {"trunc", BUILTIN_PLAIN, OP_FTRUNC},
    {"ubsantrap", BUILTIN_PLAIN, OP_TRAP},
    {"stacksave", BUILTIN_PLAIN, OP_STACK_SAVE},
    {"stackrestore", BUILTIN_PLAIN, OP_STACK_RESTORE},
    {"va_start", BUILTIN_PLAIN, OP_VA_START},
    {"va_copy", BUILTIN_COPY_ARGUMENTS, OP_NONE},

    {"uadd.with.overflow", BUILTIN_OVERFLOW, OP_UADD_OVERFLOW},
    {"sadd.with.overflow", BUILTIN_OVERFLOW, OP_SADD_OVERFLOW},
    {"usub.with.overflow", BUILTIN_OVERFLOW, OP_USUB_OVERFLOW},
    {"ssub.with.overflow", BUILTIN_OVERFLOW, OP_SSUB_OVERFLOW},
    {"umul.with.overflow", BUILTIN_OVERFLOW, OP_UMUL_OVERFLOW},
    {"smul.with.overflow", BUILTIN_OVERFLOW, OP_SMUL_OVERFLOW},

    {"is.fpclass", BUILTIN_CLASSIFY, OP_IS_FPCLASS},
    {"lround", BUILTIN_TO_INTEGER, OP_ROUND},
    {"llround", BUILTIN_TO_INTEGER, OP_ROUND},
    {"lrint", BUILTIN_TO_INTEGER, OP_RINT},
    {"llrint", BUILTIN_TO_INTEGER, OP_RINT},
    {"frexp", BUILTIN_FREXP, OP_NONE},
    {"modf", BUILTIN_MODF, OP_NONE},
    {"sincos", BUILTIN_SINCOS, OP_NONE},
    {"convert.from.fp16", BUILTIN_FROM_HALF, OP_NONE},
    {"convert.to.fp16", BUILTIN_TO_HALF, OP_NONE},
    {"fcmp", BUILTIN_COMPARE, OP_FCMP},
    {"fcmps", BUILTIN_COMPARE, OP_FCMP},

    {"smul.fix", BUILTIN_FIXED_POINT, OP_SMUL_WIDE},
    {"smul.fix.sat", BUILTIN_SATURATING_FIXED_POINT, OP_SMUL_WIDE},
    {"umul.fix", BUILTIN_FIXED_POINT, OP_UMUL_WIDE},
    {"umul.fix.sat", BUILTIN_SATURATING_FIXED_POINT, OP_UMUL_WIDE},
    {"sdiv.fix", BUILTIN_FIXED_POINT, OP_SDIV},
    {"sdiv.fix.sat", BUILTIN_SATURATING_FIXED_POINT, OP_SDIV},
    {"udiv.fix", BUILTIN_FIXED_POINT, OP_UDIV},
    {"udiv.fix.sat", BUILTIN_SATURATING_FIXED_POINT, OP_UDIV},
    {"umulh", BUILTIN_HIGH_PRODUCT, OP_UMUL_HIGH},
    {"smulh", BUILTIN_HIGH_PRODUCT, OP_SMUL_HIGH},
    {"clmul", BUILTIN_CARRYLESS_PRODUCT, OP_NONE},
    {"pext", BUILTIN_EXTRACT_BITS, OP_NONE},
    {"pdep", BUILTIN_DEPOSIT_BITS, OP_NONE},
    {"convert.from.arbitrary.fp", BUILTIN_FROM_SMALL_FLOAT, OP_NONE},
    {"convert.to.arbitrary.fp", BUILTIN_TO_SMALL_FLOAT, OP_NONE},
    {"fptrunc.round", BUILTIN_ROUNDED_TRUNCATION, OP_NONE},

    {"vector.reduce.add", BUILTIN_REDUCE, OP_ADD},
    {"vector.reduce.mul", BUILTIN_REDUCE, OP_MUL},
    {"vector.reduce.and", BUILTIN_REDUCE, OP_AND},
    {"vector.reduce.or", BUILTIN_REDUCE, OP_OR},
    {"vector.reduce.xor", BUILTIN_REDUCE, OP_XOR},
    {"vector.reduce.smin", BUILTIN_REDUCE, OP_SMIN},
    {"vector.reduce.smax", BUILTIN_REDUCE, OP_SMAX},
    {"vector.reduce.umin", BUILTIN_REDUCE, OP_UMIN},
    {"vector.reduce.umax", BUILTIN_REDUCE, OP_UMAX},
    {"vector.reduce.fadd", BUILTIN_REDUCE, OP_FADD},
    {"vector.reduce.fmul", BUILTIN_REDUCE, OP_FMUL},
    {"vector.reduce.v2.fadd", BUILTIN_REDUCE, OP_FADD},
    {"vector.reduce.v2.fmul", BUILTIN_REDUCE, OP_FMUL},
    {"vector.reduce.fmin", BUILTIN_REDUCE, OP_MINNUM},
    {"vector.reduce.fmax", BUILTIN_REDUCE, OP_MAXNUM},
    {"vector.reduce.fminimum", BUILTIN_REDUCE, OP_MINIMUM},
    {"vector.reduce.fmaximum", BUILTIN_REDUCE, OP_MAXIMUM},
    {"vector.reduce.fminimumnum", BUILTIN_REDUCE, OP_MINIMUMNUM},
    {"vector.reduce.fmaximumnum", BUILTIN_REDUCE, OP_MAXIMUMNUM},
    {"vector.partial.reduce.add", BUILTIN_PARTIAL_REDUCE, OP_ADD},
    {"vector.partial.reduce.fadd", BUILTIN_PARTIAL_REDUCE, OP_FADD},
    {"vector.extract", BUILTIN_SUBVECTOR, OP_NONE},
    {"vector.insert", BUILTIN_INSERT_SUBVECTOR, OP_NONE},
    {"vector.reverse", BUILTIN_REVERSE, OP_NONE},
    {"vector.splice", BUILTIN_SPLICE, OP_NONE},
    {"vector.splice.left", BUILTIN_SPLICE, OP_NONE},
    {"vector.splice.right", BUILTIN_SPLICE_RIGHT, OP_NONE},
    {"vector.interleave", BUILTIN_INTERLEAVE, OP_NONE},
    {"vector.deinterleave", BUILTIN_DEINTERLEAVE, OP_NONE},
    {"stepvector", BUILTIN_STEPS, OP_NONE},
    {"get.active.lane.mask", BUILTIN_ACTIVE_LANES, OP_NONE},
    {"get.vector.length", BUILTIN_VECTOR_LENGTH, OP_NONE},
    {"cttz.elts", BUILTIN_FIRST_SET, OP_NONE},
    {"vector.extract.last.active", BUILTIN_LAST_ACTIVE, OP_NONE},
    {"vector.compress", BUILTIN_COMPRESS, OP_NONE},
    {"vector.match", BUILTIN_MATCH, OP_NONE},
    {"vector.histogram.add", BUILTIN_HISTOGRAM, OP_ADD},
    {"vector.histogram.uadd.sat", BUILTIN_HISTOGRAM, OP_UADD_SAT},
    {"vector.histogram.umin", BUILTIN_HISTOGRAM, OP_UMIN},
    {"vector.histogram.umax", BUILTIN_HISTOGRAM, OP_UMAX},

    {"matrix.transpose", BUILTIN_MATRIX, OP_SHUFFLE},
    {"matrix.multiply", BUILTIN_MATRIX, OP_MUL},
    {"matrix.column.major.load", BUILTIN_MATRIX, OP_LOAD},
    {"matrix.column.major.store", BUILTIN_MATRIX, OP_STORE},

    {"masked.load", BUILTIN_MASKED, OP_MASKED_LOAD},
    {"masked.gather", BUILTIN_MASKED, OP_MASKED_LOAD},
    {"masked.expandload", BUILTIN_MASKED, OP_EXPAND_LOAD},
    {"masked.store", BUILTIN_MASKED, OP_MASKED_STORE},
    {"masked.scatter", BUILTIN_MASKED, OP_MASKED_STORE},
    {"masked.compressstore", BUILTIN_MASKED, OP_COMPRESS_STORE},
    {"masked.udiv", BUILTIN_MASKED_DIVISION, OP_UDIV},
    {"masked.sdiv", BUILTIN_MASKED_DIVISION, OP_SDIV},
    {"masked.urem", BUILTIN_MASKED_DIVISION, OP_UREM},
    {"masked.srem", BUILTIN_MASKED_DIVISION, OP_SREM},
};

/* Those that follow "vp.". Besides these, each lanewise opcode is one. */
static const Generic PREDICATED[] = {
    {"select", BUILTIN_MERGE, OP_NONE},
    {"merge", BUILTIN_MERGE, OP_NONE},
    {"icmp", BUILTIN_COMPARE, OP_ICMP},
    {"fcmp", BUILTIN_COMPARE, OP_FCMP},
    {"is.fpclass", BUILTIN_CLASSIFY, OP_IS_FPCLASS},
    {"roundtozero", BUILTIN_PLAIN, OP_FTRUNC},
    {"lrint", BUILTIN_TO_INTEGER, OP_RINT},
    {"llrint", BUILTIN_TO_INTEGER, OP_RINT},
    {"cttz.elts", BUILTIN_FIRST_SET, OP_NONE},
    {"reverse", BUILTIN_REVERSE, OP_NONE},
    {"load", BUILTIN_MASKED, OP_MASKED_LOAD},
    {"gather", BUILTIN_MASKED, OP_MASKED_LOAD},
    {"store", BUILTIN_MASKED, OP_MASKED_STORE},
    {"scatter", BUILTIN_MASKED, OP_MASKED_STORE},
    {"strided.load", BUILTIN_STRIDED, OP_MASKED_LOAD},
    {"strided.store", BUILTIN_STRIDED, OP_MASKED_STORE},

    {"reduce.add", BUILTIN_REDUCE, OP_ADD},
    {"reduce.mul", BUILTIN_REDUCE, OP_MUL},
    {"reduce.and", BUILTIN_REDUCE, OP_AND},
    {"reduce.or", BUILTIN_REDUCE, OP_OR},
    {"reduce.xor", BUILTIN_REDUCE, OP_XOR},
    {"reduce.smin", BUILTIN_REDUCE, OP_SMIN},
    {"reduce.smax", BUILTIN_REDUCE, OP_SMAX},
    {"reduce.umin", BUILTIN_REDUCE, OP_UMIN},
    {"reduce.umax", BUILTIN_REDUCE, OP_UMAX},
    {"reduce.fadd", BUILTIN_REDUCE, OP_FADD},
    {"reduce.fmul", BUILTIN_REDUCE, OP_FMUL},
    {"reduce.fmin", BUILTIN_REDUCE, OP_MINNUM},
    {"reduce.fmax", BUILTIN_REDUCE, OP_MAXNUM},
    {"reduce.fminimum", BUILTIN_REDUCE, OP_MINIMUM},
    {"reduce.fmaximum", BUILTIN_REDUCE, OP_MAXIMUM},
};

static bool drop_prefix(String *name, String prefix)
{
    if (!string_starts_with(*name, prefix))
        return false;
    *name = string_slice(*name, prefix.length, name->length);
    return true;
}

static Builtin find_in_table(const Generic *table, uint32_t count, String name)
{
    if (name.length >= sizeof table->name)
        return (Builtin){0};
    EACH(index, count) {
        const Generic *generic = &table[index];
        if (!generic->name[name.length] && generic->name[0] == name.data[0] &&
            string_equal(name, string_from(generic->name)))
            return (Builtin){.kind = generic->kind, .opcode = generic->opcode};
    }
    return (Builtin){0};
}

static Builtin find_predicated(String name)
{
    Builtin builtin = find_in_table(PREDICATED, COUNT_OF(PREDICATED), name);
    if (builtin.kind == BUILTIN_UNKNOWN && opcode_is(opcode_named(name), LANEWISE))
        builtin = (Builtin){.kind = BUILTIN_PLAIN, .opcode = (uint8_t)opcode_named(name)};
    builtin.is_predicated = builtin.kind != BUILTIN_UNKNOWN;
    return builtin;
}

static Builtin find_generic(String name)
{
    drop_prefix(&name, STRING("llvm."));
    drop_prefix(&name, STRING("experimental."));
    if (drop_prefix(&name, STRING("vp.")))
        return find_predicated(name);
    bool is_constrained = drop_prefix(&name, STRING("constrained."));
    if (string_starts_with(name, STRING("vector.")) && is_digit(name.data[name.length - 1]))
        name.length--; /* the factor of an interleaving */
    Builtin builtin = find_in_table(GENERICS, COUNT_OF(GENERICS), name);
    if (builtin.kind != BUILTIN_UNKNOWN)
        return builtin;
    Opcode opcode = opcode_named(name);
    bool is_arithmetic = opcode == OP_FREM || opcode_is(opcode, BASIC_FLOAT | CONVERTS);
    if (opcode_is(opcode, INTRINSIC) || (is_constrained && is_arithmetic))
        return (Builtin){.kind = BUILTIN_PLAIN, .opcode = (uint8_t)opcode};
    return (Builtin){0};
}

/* Such as i32, bf16, v4f32, p3i8, a4i8 and sl_i32i1s; and, if `has_bytes`, b32. */
static bool spells_type(String suffix, bool has_bytes)
{
    if (string_starts_with(suffix, STRING("sl_")))
        return true;
    if (string_starts_with(suffix, STRING("bf")))
        suffix = string_slice(suffix, 1, suffix.length);
    return suffix.length >= 2 && memchr("ifpvab", suffix.data[0], 5U + has_bytes) &&
           is_digit(suffix.data[1]);
}

/* Empty if the last part of the name is no type. */
static String without_suffix(String name, bool has_bytes)
{
    uint32_t start = name.length;
    while (start > 0 && name.data[start - 1] != '.')
        start--;
    bool drops = start > 0 && spells_type(string_slice(name, start, name.length), has_bytes);
    return string_slice(name, 0, drops ? start - 1 : 0);
}

/* Only in a generic name is b32 a byte type. In a target's it is part of the instruction. */
static String without_suffixes(String name)
{
    for (String stem; (stem = without_suffix(name, true)).length;)
        name = stem;
    return name;
}

Builtin builtin_find(const Spec *spec, String name)
{
    enum { LONGEST_NAME = 1024 };
    for (; name.length && name.length <= LONGEST_NAME; name = without_suffix(name, false)) {
        uint32_t instance;
        if (spec_find_intrinsic(spec, name, &instance))
            return (Builtin){
                .kind = BUILTIN_TARGET, .stem_length = (uint16_t)name.length, .instance = instance};
        if (without_suffix(name, false).length == 0)
            return find_generic(without_suffixes(name));
    }
    return (Builtin){0};
}

Builtin builtin_find_next(const Spec *spec, String name, Builtin earlier)
{
    return builtin_find(spec, without_suffix(string_slice(name, 0, earlier.stem_length), false));
}
