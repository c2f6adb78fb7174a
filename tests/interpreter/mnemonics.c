/* Splits a mnemonic into types, flags and modifiers, and finds and applies its rule. */
#include "decoder.h"

#include <string.h>

static const struct {
    const char *name;
    Flag flag;
    Rounding rounding;
} flag_names[] = {
    {".ftz", .flag = FLUSH},
    {".sat", .flag = SATURATE},
    {".satfinite", .flag = SATURATE_FINITE},
    {".relu", .flag = RELU},
    {".NaN", .flag = KEEP_NAN},
    {".xorsign", .flag = XOR_SIGN},
    {".abs", .flag = ABSOLUTE},
    {".clamp", .flag = CLAMP},
    {".wrap", .flag = WRAP},
    {".shiftamt", .flag = SHIFT_AMOUNT},
    {".approx", .flag = APPROXIMATE},
    {".rn", ROUNDED, NEAREST_EVEN},
    {".rz", ROUNDED, TOWARD_ZERO},
    {".rm", ROUNDED, DOWNWARD},
    {".rp", ROUNDED, UPWARD},
    {".rna", ROUNDED, NEAREST_AWAY},
    {".rni", ROUNDED_TO_INTEGER, NEAREST_EVEN},
    {".rzi", ROUNDED_TO_INTEGER, TOWARD_ZERO},
    {".rmi", ROUNDED_TO_INTEGER, DOWNWARD},
    {".rpi", ROUNDED_TO_INTEGER, UPWARD},
};

_Noreturn void fail_unsupported(const Decoder *decoder)
{
    fail(UNSUPPORTED, decoder->instruction.line, "%.*s is not supported",
         SPELL(decoder->mnemonic.text));
}

static bool take_from(Mnemonic *mnemonic, Text modifier)
{
    for (unsigned i = 0; i < mnemonic->modifier_count; i++) {
        if (text_equals(mnemonic->modifiers[i], modifier)) {
            mnemonic->modifiers[i] = mnemonic->modifiers[--mnemonic->modifier_count];
            return true;
        }
    }
    return false;
}

bool take(Decoder *decoder, const char *modifier)
{
    return take_from(&decoder->mnemonic, text_of(modifier));
}

int take_one_of(Decoder *decoder, const char *modifiers)
{
    for (int position = 0; *modifiers && decoder->mnemonic.modifier_count; position++) {
        Text modifier = {modifiers, strcspn(modifiers, " ")};
        if (take_from(&decoder->mnemonic, modifier))
            return position;
        modifiers += modifier.length + (modifiers[modifier.length] == ' ');
    }
    return -1;
}

int require_one_of(Decoder *decoder, const char *modifiers)
{
    int position = take_one_of(decoder, modifiers);
    if (position < 0)
        fail_unsupported(decoder);
    return position;
}

/* Every cluster is one block, so .shared::cluster is that block's shared memory. */
Space take_space(Decoder *decoder)
{
    static const Space spaces[] = {GENERIC,   GLOBAL,    CONSTANT, LOCAL,  PARAMETER,
                                   PARAMETER, PARAMETER, SHARED,   SHARED, SHARED};
    return spaces[1 + take_one_of(decoder, ".global .const .local .param .param::entry "
                                           ".param::func .shared .shared::cta .shared::cluster")];
}

unsigned take_vector(Decoder *decoder)
{
    return 1u << (1 + take_one_of(decoder, ".v2 .v4 .v8"));
}

const Type *require_type(Decoder *decoder, unsigned position)
{
    if (!decoder->mnemonic.types[position])
        fail_unsupported(decoder);
    return decoder->mnemonic.types[position];
}

static bool add_modifier(Mnemonic *mnemonic, Text word)
{
    const Type *type = type_named(word);
    for (unsigned i = 0; type && i < TYPE_LIMIT; i++) {
        if (!mnemonic->types[i]) {
            mnemonic->types[i] = type;
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(flag_names); i++) {
        if (text_is(word, flag_names[i].name)) {
            mnemonic->flags |= flag_names[i].flag;
            if (flag_names[i].flag & (ROUNDED | ROUNDED_TO_INTEGER))
                mnemonic->rounding = flag_names[i].rounding;
            return true;
        }
    }
    if (mnemonic->modifier_count == MODIFIER_LIMIT)
        return false;
    mnemonic->modifiers[mnemonic->modifier_count++] = word;
    return true;
}

/* If the rule fits, it becomes the mnemonic's, and takes the modifiers that it names. */
static bool try_rule(Mnemonic *mnemonic, const Rule *rule)
{
    Text word = {rule->name, strcspn(rule->name, ".")};
    if (!text_equals(word, mnemonic->opcode) || mnemonic->flags & ~rule->flags)
        return false;
    Mnemonic rest = *mnemonic;
    while (*(word.start += word.length)) {
        word.length = 1 + strcspn(word.start + 1, ".");
        if (!take_from(&rest, word))
            return false;
    }
    *mnemonic = rest;
    mnemonic->rule = rule;
    return true;
}

static void choose_rule(Mnemonic *mnemonic)
{
    static const Rule *const lists[] = {float_rules,   integer_rules, bit_rules,    compare_rules,
                                        convert_rules, move_rules,    access_rules, atomic_rules,
                                        control_rules, warp_rules,    barrier_rules};
    bool is_float = mnemonic->types[0] && mnemonic->types[0]->kind == FLOAT;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (lists[i] == (is_float ? integer_rules : float_rules))
            continue;
        for (const Rule *rule = lists[i]; rule->name; rule++)
            if (try_rule(mnemonic, rule))
                return;
    }
}

/* A module spells few different mnemonics, so each is analysed once. */
static const Mnemonic *read_mnemonic(Decoder *decoder)
{
    Module *module = decoder->module;
    Lexer words = decoder->lexer;
    Text text = expect_name(&decoder->lexer);
    while (decoder->lexer.kind == DOTTED) {
        Text word = advance(&decoder->lexer);
        text.length = (size_t)(word.start + word.length - text.start);
    }
    Mnemonic *mnemonic = table_find(&module->mnemonics, text);
    if (mnemonic)
        return mnemonic;
    mnemonic = pool_allocate(&module->pool, sizeof *mnemonic);
    table_set(&module->pool, &module->mnemonics, text, mnemonic);
    mnemonic->text = text;
    mnemonic->opcode = advance(&words);
    while (words.kind == DOTTED)
        if (!add_modifier(mnemonic, advance(&words)))
            return mnemonic;
    choose_rule(mnemonic);
    return mnemonic;
}

static const Type *operand_type(Decoder *decoder, char letter)
{
    switch (letter) {
    case 'u': return &type_u32;
    case 'p': return &type_pred;
    case 's': return require_type(decoder, 1);
    case 'w':
        if (require_type(decoder, 0)->bits != 16 && require_type(decoder, 0)->bits != 32)
            fail_unsupported(decoder);
        return bits_type(2 * require_type(decoder, 0)->bits);
    default:
        if (require_type(decoder, 0)->bits > 64)
            fail_unsupported(decoder);
        return require_type(decoder, 0);
    }
}

static void read_guard(Decoder *decoder)
{
    if (!accept(&decoder->lexer, "@"))
        return;
    bool is_negated = accept(&decoder->lexer, "!");
    read_source(decoder, &type_pred, EXACT);
    decoder->instruction.guard = decoder->instruction.operands[0];
    decoder->instruction.runs_when = !is_negated;
    decoder->instruction.operands[0] = ZERO_SLOT;
    decoder->operand_count = 0;
}

void decode_instruction(Decoder *decoder)
{
    Instruction *instruction = &decoder->instruction;
    *instruction = (Instruction){.line = decoder->lexer.line};
    decoder->operand_count = 0;
    read_guard(decoder);
    decoder->mnemonic = *read_mnemonic(decoder);
    const Mnemonic *mnemonic = &decoder->mnemonic;
    const Rule *rule = mnemonic->rule;
    if (!rule)
        fail_unsupported(decoder);
    instruction->compute = rule->compute;
    instruction->execute = rule->execute;
    instruction->variant = rule->variant;
    instruction->type = mnemonic->types[0];
    instruction->source_type = mnemonic->types[1];
    instruction->flags = mnemonic->flags;
    instruction->rounding = (uint8_t)mnemonic->rounding;
    if (rule->operands) {
        read_destination(decoder, operand_type(decoder, *rule->operands), EXACT);
        for (const char *letter = rule->operands + 1; *letter; letter++)
            read_source(decoder, operand_type(decoder, *letter), EXACT);
    }
    if (rule->decode)
        rule->decode(decoder);
    if (mnemonic->modifier_count || has_operand(decoder))
        fail_unsupported(decoder);
    advance(&decoder->lexer);
}
