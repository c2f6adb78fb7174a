#include "read/text/keywords.h"

#include "read/text/parser.h"

#define KIND_OF(type) ((type) % (1 << TYPE_KIND_BITS))
#define IS_SCALAR(type) \
    (KIND_OF(type) == KIND_INTEGER || KIND_OF(type) == KIND_FLOAT || KIND_OF(type) == KIND_POINTER)
#define KEYWORD(spelling, kind, value)                                                      \
    {                                                                                       \
        spelling, sizeof spelling - 1, kind, (kind) == TOKEN_TYPE &&IS_SCALAR(value), value \
    }
#define ORDERED(outcomes) (outcomes) << 8
#define OR_UNORDERED(outcomes) ((outcomes) | IF_UNORDERED) << 8

/* A length that no text matches, for the entry that stands for all other words. */
enum { NO_LENGTH = CHUNK_SIZE + 1 };

/* Attributes that mean nothing to PTX are skipped like any unknown word, and only the commonest are
 * here. Of the keywords that start alike, the first is found soonest. */
const Keyword KEYWORDS[] = {
    {"", NO_LENGTH, TOKEN_WORD, false, 0},

    KEYWORD("i1", TOKEN_TYPE, TYPE_I1),
    KEYWORD("i8", TOKEN_TYPE, TYPE_I8),
    KEYWORD("i16", TOKEN_TYPE, TYPE_I16),
    KEYWORD("i32", TOKEN_TYPE, TYPE_I32),
    KEYWORD("i64", TOKEN_TYPE, TYPE_I64),
    KEYWORD("i128", TOKEN_TYPE, SCALAR_TYPE(KIND_INTEGER, 128)),
    KEYWORD("void", TOKEN_TYPE, TYPE_VOID),
    KEYWORD("label", TOKEN_TYPE, TYPE_LABEL),
    KEYWORD("metadata", TOKEN_TYPE, TYPE_METADATA),
    KEYWORD("token", TOKEN_TYPE, TYPE_TOKEN),
    KEYWORD("ptr", TOKEN_TYPE, KIND_POINTER),
    KEYWORD("half", TOKEN_TYPE, TYPE_F16),
    KEYWORD("bfloat", TOKEN_TYPE, TYPE_BF16),
    KEYWORD("float", TOKEN_TYPE, TYPE_F32),
    KEYWORD("double", TOKEN_TYPE, TYPE_F64),
    KEYWORD("fp128", TOKEN_TYPE, TYPE_F128),
    KEYWORD("x86_fp80", TOKEN_TYPE, TYPE_FOREIGN),
    KEYWORD("ppc_fp128", TOKEN_TYPE, TYPE_FOREIGN),
    KEYWORD("x86_mmx", TOKEN_TYPE, TYPE_FOREIGN),
    KEYWORD("x86_amx", TOKEN_TYPE, TYPE_FOREIGN),

    KEYWORD("add", TOKEN_BINARY, OP_ADD),
    KEYWORD("sub", TOKEN_BINARY, OP_SUB),
    KEYWORD("mul", TOKEN_BINARY, OP_MUL),
    KEYWORD("udiv", TOKEN_BINARY, OP_UDIV),
    KEYWORD("sdiv", TOKEN_BINARY, OP_SDIV),
    KEYWORD("urem", TOKEN_BINARY, OP_UREM),
    KEYWORD("srem", TOKEN_BINARY, OP_SREM),
    KEYWORD("and", TOKEN_BINARY, OP_AND),
    KEYWORD("or", TOKEN_BINARY, OP_OR),
    KEYWORD("xor", TOKEN_BINARY, OP_XOR),
    KEYWORD("shl", TOKEN_BINARY, OP_SHL),
    KEYWORD("lshr", TOKEN_BINARY, OP_LSHR),
    KEYWORD("ashr", TOKEN_BINARY, OP_ASHR),
    KEYWORD("fadd", TOKEN_BINARY, OP_FADD),
    KEYWORD("fsub", TOKEN_BINARY, OP_FSUB),
    KEYWORD("fmul", TOKEN_BINARY, OP_FMUL),
    KEYWORD("fdiv", TOKEN_BINARY, OP_FDIV),
    KEYWORD("frem", TOKEN_BINARY, OP_FREM),
    KEYWORD("trunc", TOKEN_CAST, OP_TRUNC),
    KEYWORD("zext", TOKEN_CAST, OP_ZEXT),
    KEYWORD("sext", TOKEN_CAST, OP_SEXT),
    KEYWORD("fptrunc", TOKEN_CAST, OP_FPTRUNC),
    KEYWORD("fpext", TOKEN_CAST, OP_FPEXT),
    KEYWORD("fptoui", TOKEN_CAST, OP_FPTOUI),
    KEYWORD("fptosi", TOKEN_CAST, OP_FPTOSI),
    KEYWORD("uitofp", TOKEN_CAST, OP_UITOFP),
    KEYWORD("sitofp", TOKEN_CAST, OP_SITOFP),
    KEYWORD("ptrtoint", TOKEN_CAST, OP_PTRTOINT),
    KEYWORD("inttoptr", TOKEN_CAST, OP_INTTOPTR),
    KEYWORD("addrspacecast", TOKEN_CAST, OP_ADDRSPACECAST),
    KEYWORD("bitcast", TOKEN_CAST, OP_BITCAST),
    KEYWORD("ptrtoaddr", TOKEN_CAST, OP_PTRTOINT),
    KEYWORD("icmp", TOKEN_COMPARE, OP_ICMP),
    KEYWORD("fcmp", TOKEN_COMPARE, OP_FCMP),
    KEYWORD("fneg", TOKEN_FNEG, 0),
    KEYWORD("select", TOKEN_SELECT, 0),
    KEYWORD("getelementptr", TOKEN_GETELEMENTPTR, 0),
    KEYWORD("extractvalue", TOKEN_EXTRACTVALUE, 0),
    KEYWORD("extractelement", TOKEN_EXTRACTELEMENT, 0),
    KEYWORD("insertelement", TOKEN_INSERTELEMENT, 0),
    KEYWORD("shufflevector", TOKEN_SHUFFLEVECTOR, 0),
    KEYWORD("insertvalue", TOKEN_INSERTVALUE, 0),
    KEYWORD("freeze", TOKEN_FREEZE, 0),
    KEYWORD("phi", TOKEN_PHI, 0),
    KEYWORD("alloca", TOKEN_ALLOCA, 0),
    KEYWORD("load", TOKEN_LOAD, 0),
    KEYWORD("store", TOKEN_STORE, 0),
    KEYWORD("cmpxchg", TOKEN_CMPXCHG, 0),
    KEYWORD("atomicrmw", TOKEN_ATOMICRMW, 0),
    KEYWORD("fence", TOKEN_FENCE, 0),
    KEYWORD("va_arg", TOKEN_VA_ARG, 0),
    KEYWORD("call", TOKEN_CALL, 0),
    KEYWORD("invoke", TOKEN_INVOKE, 0),
    KEYWORD("landingpad", TOKEN_LANDINGPAD, 0),
    KEYWORD("resume", TOKEN_RESUME, 0),
    KEYWORD("br", TOKEN_BR, 0),
    KEYWORD("switch", TOKEN_SWITCH, 0),
    KEYWORD("ret", TOKEN_RET, 0),
    KEYWORD("unreachable", TOKEN_UNREACHABLE, 0),
    KEYWORD("tail", TOKEN_TAIL, 0),
    KEYWORD("musttail", TOKEN_TAIL, 0),
    KEYWORD("notail", TOKEN_TAIL, 0),

    KEYWORD("nuw", TOKEN_FLAG, NO_UNSIGNED_WRAP),
    KEYWORD("nsw", TOKEN_FLAG, NO_SIGNED_WRAP),
    KEYWORD("inbounds", TOKEN_FLAG, IN_BOUNDS | NO_SIGNED_WRAP),
    KEYWORD("nusw", TOKEN_FLAG, NO_SIGNED_WRAP),
    KEYWORD("exact", TOKEN_FLAG, EXACT),
    KEYWORD("disjoint", TOKEN_FLAG, DISJOINT),
    KEYWORD("nneg", TOKEN_FLAG, NON_NEGATIVE),
    KEYWORD("samesign", TOKEN_FLAG, 0),
    KEYWORD("nnan", TOKEN_FLAG, NO_NANS),
    KEYWORD("ninf", TOKEN_FLAG, NO_INFINITIES),
    KEYWORD("nsz", TOKEN_FLAG, NO_SIGNED_ZEROS),
    KEYWORD("arcp", TOKEN_FLAG, ALLOW_RECIPROCAL),
    KEYWORD("contract", TOKEN_FLAG, ALLOW_CONTRACT),
    KEYWORD("afn", TOKEN_FLAG, ALLOW_APPROXIMATE),
    KEYWORD("reassoc", TOKEN_FLAG, ALLOW_REASSOCIATE),
    KEYWORD("fast", TOKEN_FLAG, FAST_MATH),
    KEYWORD("eq", TOKEN_PREDICATE, PREDICATE_EQ),
    KEYWORD("ne", TOKEN_PREDICATE, PREDICATE_NE),
    KEYWORD("sgt", TOKEN_PREDICATE, PREDICATE_SGT),
    KEYWORD("sge", TOKEN_PREDICATE, PREDICATE_SGE),
    KEYWORD("slt", TOKEN_PREDICATE, PREDICATE_SLT),
    KEYWORD("sle", TOKEN_PREDICATE, PREDICATE_SLE),
    KEYWORD("ugt", TOKEN_PREDICATE, PREDICATE_UGT | OR_UNORDERED(PREDICATE_UGT)),
    KEYWORD("uge", TOKEN_PREDICATE, PREDICATE_UGE | OR_UNORDERED(PREDICATE_UGE)),
    KEYWORD("ult", TOKEN_PREDICATE, PREDICATE_ULT | OR_UNORDERED(PREDICATE_ULT)),
    KEYWORD("ule", TOKEN_PREDICATE, PREDICATE_ULE | OR_UNORDERED(PREDICATE_ULE)),
    KEYWORD("ueq", TOKEN_PREDICATE, OR_UNORDERED(PREDICATE_EQ)),
    KEYWORD("une", TOKEN_PREDICATE, OR_UNORDERED(PREDICATE_NE)),
    KEYWORD("uno", TOKEN_PREDICATE, OR_UNORDERED(0)),
    KEYWORD("oeq", TOKEN_PREDICATE, ORDERED(PREDICATE_EQ)),
    KEYWORD("one", TOKEN_PREDICATE, ORDERED(PREDICATE_NE)),
    KEYWORD("ogt", TOKEN_PREDICATE, ORDERED(PREDICATE_UGT)),
    KEYWORD("oge", TOKEN_PREDICATE, ORDERED(PREDICATE_UGE)),
    KEYWORD("olt", TOKEN_PREDICATE, ORDERED(PREDICATE_ULT)),
    KEYWORD("ole", TOKEN_PREDICATE, ORDERED(PREDICATE_ULE)),
    KEYWORD("ord", TOKEN_PREDICATE, ORDERED(PREDICATE_ORDERED)),
    KEYWORD("unordered", TOKEN_ORDER, ORDER_RELAXED),
    KEYWORD("monotonic", TOKEN_ORDER, ORDER_RELAXED),
    KEYWORD("acquire", TOKEN_ORDER, ORDER_ACQUIRE),
    KEYWORD("release", TOKEN_ORDER, ORDER_RELEASE),
    KEYWORD("acq_rel", TOKEN_ORDER, ORDER_ACQUIRE_RELEASE),
    KEYWORD("seq_cst", TOKEN_ORDER, ORDER_SEQUENTIAL),
    KEYWORD("to", TOKEN_TO, 0),
    KEYWORD("atomic", TOKEN_ATOMIC, 0),
    KEYWORD("volatile", TOKEN_VOLATILE, 0),
    KEYWORD("syncscope", TOKEN_SYNCSCOPE, 0),

    KEYWORD("noundef", TOKEN_WORD, 0),
    KEYWORD("nonnull", TOKEN_FLAG, 0), /* of addrspacecast; elsewhere an attribute */
    KEYWORD("dereferenceable", TOKEN_WORD, 0),
    KEYWORD("captures", TOKEN_WORD, 0),
    KEYWORD("sideeffect", TOKEN_WORD, 0),
    KEYWORD("dso_local", TOKEN_WORD, 0),
    KEYWORD("comdat", TOKEN_WORD, 0),

    KEYWORD("addrspace", TOKEN_ADDRSPACE, 0),
    KEYWORD("x", TOKEN_X, 0),
    KEYWORD("vscale", TOKEN_VSCALE, 0),
    KEYWORD("opaque", TOKEN_OPAQUE, 0),
    KEYWORD("...", TOKEN_ELLIPSIS, 0),

    KEYWORD("false", TOKEN_BOOLEAN, 0),
    KEYWORD("true", TOKEN_BOOLEAN, 1),
    KEYWORD("null", TOKEN_NULL, 0),
    KEYWORD("undef", TOKEN_UNDEF, 0),
    KEYWORD("poison", TOKEN_UNDEF, 0),
    KEYWORD("none", TOKEN_UNDEF, 0),
    KEYWORD("zeroinitializer", TOKEN_ZERO, 0),
    KEYWORD("c", TOKEN_BYTES, 0),
    KEYWORD("splat", TOKEN_SPLAT, 0),
    KEYWORD("asm", TOKEN_ASM, 0),
    KEYWORD("dso_local_equivalent", TOKEN_SAME_ADDRESS, 0),
    KEYWORD("no_cfi", TOKEN_SAME_ADDRESS, 0),

    KEYWORD("align", TOKEN_ALIGN, 0),
    KEYWORD("alignstack", TOKEN_ALIGNSTACK, 0),
    KEYWORD("byval", TOKEN_BYVAL, 0),
    KEYWORD("range", TOKEN_RANGE, 0),
    KEYWORD("memory", TOKEN_MEMORY, 0),
    KEYWORD("noreturn", TOKEN_NORETURN, 0),
    KEYWORD("signext", TOKEN_PASSING, PASS_SIGN_EXTENDED),
    KEYWORD("zeroext", TOKEN_PASSING, PASS_ZERO_EXTENDED),
    KEYWORD("noalias", TOKEN_PASSING, PASS_NO_ALIAS),
    KEYWORD("readnone", TOKEN_EFFECTS, MAY_READ | MAY_WRITE),
    KEYWORD("readonly", TOKEN_EFFECTS, MAY_WRITE),
    KEYWORD("writeonly", TOKEN_EFFECTS, MAY_READ),
    KEYWORD("ptx_kernel", TOKEN_FUNCTION_BITS, FUNCTION_KERNEL),
    KEYWORD("amdgpu_kernel", TOKEN_FUNCTION_BITS, FUNCTION_KERNEL),
    KEYWORD("alwaysinline", TOKEN_FUNCTION_BITS, FUNCTION_ALWAYS_INLINE),
    KEYWORD("inlinehint", TOKEN_FUNCTION_BITS, FUNCTION_INLINE_HINT),
    KEYWORD("noinline", TOKEN_FUNCTION_BITS, FUNCTION_NO_INLINE),
    KEYWORD("optnone", TOKEN_FUNCTION_BITS, FUNCTION_NO_OPTIMIZE),
    KEYWORD("noduplicate", TOKEN_FUNCTION_BITS, FUNCTION_NO_DUPLICATE),
    KEYWORD("convergent", TOKEN_FUNCTION_BITS, FUNCTION_CONVERGENT),
    KEYWORD("cc", TOKEN_CONVENTION, 0),
    KEYWORD("prefix", TOKEN_EXTRA_DATA, 0),
    KEYWORD("prologue", TOKEN_EXTRA_DATA, 0),
    KEYWORD("personality", TOKEN_EXTRA_DATA, 0),

    KEYWORD("indirectbr", TOKEN_INDIRECTBR, 0),
    KEYWORD("callbr", TOKEN_CALLBR, 0),
    KEYWORD("catchswitch", TOKEN_UNSUPPORTED, 0),
    KEYWORD("catchpad", TOKEN_UNSUPPORTED, 0),
    KEYWORD("catchret", TOKEN_UNSUPPORTED, 0),
    KEYWORD("cleanuppad", TOKEN_UNSUPPORTED, 0),
    KEYWORD("cleanupret", TOKEN_UNSUPPORTED, 0),
    KEYWORD("blockaddress", TOKEN_BLOCKADDRESS, 0),
    KEYWORD("ptrauth", TOKEN_UNSUPPORTED, 0),
    KEYWORD("ifunc", TOKEN_UNSUPPORTED, 0),

    KEYWORD("private", TOKEN_LINKAGE, LINKAGE_INTERNAL),
    KEYWORD("internal", TOKEN_LINKAGE, LINKAGE_INTERNAL),
    KEYWORD("linkonce_odr", TOKEN_LINKAGE, LINKAGE_LINK_ONCE_ODR),
    KEYWORD("linkonce", TOKEN_LINKAGE, LINKAGE_LINK_ONCE),
    KEYWORD("weak", TOKEN_LINKAGE, LINKAGE_WEAK),
    KEYWORD("weak_odr", TOKEN_LINKAGE, LINKAGE_WEAK),
    KEYWORD("common", TOKEN_LINKAGE, LINKAGE_COMMON),
    KEYWORD("appending", TOKEN_LINKAGE, LINKAGE_EXTERNAL),
    KEYWORD("available_externally", TOKEN_LINKAGE, LINKAGE_AVAILABLE),
    KEYWORD("external", TOKEN_EXTERNAL, LINKAGE_EXTERNAL),
    KEYWORD("extern_weak", TOKEN_EXTERNAL, LINKAGE_WEAK),
    KEYWORD("global", TOKEN_VARIABLE, 0),
    KEYWORD("constant", TOKEN_VARIABLE, VARIABLE_CONSTANT),
    KEYWORD("alias", TOKEN_ALIAS, 0),

    KEYWORD("define", TOKEN_DEFINE, 0),
    KEYWORD("declare", TOKEN_DECLARE, 0),
    KEYWORD("attributes", TOKEN_ATTRIBUTES, 0),
    KEYWORD("target", TOKEN_TARGET, 0),
    KEYWORD("module", TOKEN_MODULE, 0),
    KEYWORD("source_filename", TOKEN_SOURCE_FILENAME, 0),
    KEYWORD("uselistorder", TOKEN_USELISTORDER, 0),
    KEYWORD("uselistorder_bb", TOKEN_USELISTORDER, 0),
};

static_assert(COUNT_OF(KEYWORDS) <= 256, "a slot is one byte");

void keyword_table_fill(KeywordTable *table)
{
    memset(table, 0, sizeof *table);
    for (uint32_t index = 1; index < COUNT_OF(KEYWORDS); index++) {
        uint32_t slot = keyword_slot(KEYWORDS[index].spelling);
        while (table->slots[slot].index)
            slot = (slot + 1) % COUNT_OF(table->slots);
        table->slots[slot] = (struct KeywordSlot){(uint8_t)index, KEYWORDS[index].length};
    }
}

Word find_any_word(const KeywordTable *table, const char *at)
{
    const char *end = scan_name(at);
    uint32_t length = (uint32_t)(end - at);
    const char *head = length > 2 ? at : (char[4]){at[0], length > 1 ? at[1] : '\0'};
    for (uint32_t index = keyword_slot(head); *end != ':'; index++) {
        struct KeywordSlot slot = table->slots[index % COUNT_OF(table->slots)];
        const Keyword *keyword = &KEYWORDS[slot.index];
        if (slot.index == 0 ||
            (slot.length == length && texts_equal(keyword->spelling, at, length)))
            return (Word){keyword, end};
    }
    return (Word){KEYWORDS, end};
}
