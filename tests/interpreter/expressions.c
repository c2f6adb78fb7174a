/* Constant expressions, in operands and in initialisers. */
#include "module.h"

#include <stdlib.h>

typedef struct Constant {
    const Type *type; /* u64 for any integer, else f32 or f64 */
    uint64_t bits;
} Constant;

static Constant read_expression(const Module *module, Lexer *lexer, int least_precedence);

static Constant integer(uint64_t value)
{
    return (Constant){&type_u64, value};
}

static Constant read_literal(Lexer *lexer)
{
    const char *start = lexer->token.start, *end = start + lexer->token.length;
    char *stop;
    Constant constant;
    switch (*start == '0' && start + 1 < end ? start[1] | ' ' : 0) {
    case 'f': constant = (Constant){&type_f32, strtoull(start + 2, &stop, 16)}; break;
    case 'd': constant = (Constant){&type_f64, strtoull(start + 2, &stop, 16)}; break;
    case 'b': constant = integer(strtoull(start + 2, &stop, 2)); break;
    default: constant = integer(strtoull(start, &stop, 0));
    }
    if (stop < end && *stop == 'U')
        stop++;
    else if (stop < end)
        constant = (Constant){&type_f64, float_bits(&type_f64, strtod(start, &stop), NEAREST_EVEN)};
    if (stop != end)
        fail_unexpected(lexer, "a number");
    advance(lexer);
    return constant;
}

/* address: NAME | generic(NAME) */
static Constant read_address(const Module *module, Lexer *lexer)
{
    Text name = advance(lexer);
    bool is_generic = text_is(name, "generic") && accept(lexer, "(");
    if (is_generic) {
        name = expect_name(lexer);
        expect(lexer, ")");
    }
    const Symbol *symbol = table_find(&module->symbols, name);
    if (!symbol)
        fail(FAULT, lexer->line, "%.*s is not declared", SPELL(name));
    return integer(symbol->address + (is_generic ? window_of(&module->memory, symbol->space) : 0));
}

static Constant read_parenthesised(const Module *module, Lexer *lexer)
{
    expect(lexer, "(");
    Constant inner = read_expression(module, lexer, 1);
    expect(lexer, ")");
    return inner;
}

static Constant read_unary(const Module *module, Lexer *lexer)
{
    if (lexer->kind == NUMBER) {
        Constant literal = read_literal(lexer);
        if (!module || !literal.bits || !looking_at(lexer, "("))
            return literal;
        /* 0xFF00(address) is the byte of the address that the mask picks. */
        uint64_t picked = read_parenthesised(module, lexer).bits & literal.bits;
        return integer(picked >> __builtin_ctzll(literal.bits));
    }
    if (accept(lexer, "-")) {
        Constant value = read_unary(module, lexer);
        value.bits = value.type->kind == FLOAT ? value.bits ^ sign_bit(value.type) : -value.bits;
        return value;
    }
    if (accept(lexer, "+"))
        return read_unary(module, lexer);
    if (accept(lexer, "~"))
        return integer(~read_unary(module, lexer).bits);
    if (accept(lexer, "!"))
        return integer(!read_unary(module, lexer).bits);
    if (accept(lexer, "WARP_SZ"))
        return integer(32);
    if (looking_at(lexer, "("))
        return read_parenthesised(module, lexer);
    if (module && lexer->kind == NAME)
        return read_address(module, lexer);
    fail_unexpected(lexer, "a constant");
}

/* Zero for a token that is no binary operator. */
static int precedence(const Lexer *lexer)
{
    switch (lexer->kind == PUNCTUATION ? *lexer->token.start : 0) {
    case '|': return 1;
    case '^': return 2;
    case '&': return 3;
    case '<':
    case '>': return lexer->token.length == 2 ? 4 : 0;
    case '+':
    case '-': return 5;
    case '*':
    case '/': return 6;
    default: return 0;
    }
}

static uint64_t apply(const Lexer *lexer, char operation, uint64_t left, uint64_t right)
{
    switch (operation) {
    case '|': return left | right;
    case '^': return left ^ right;
    case '&': return left & right;
    case '<': return left << (right & 63);
    case '>': return (uint64_t)((int64_t)left >> (right & 63));
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    default:
        if (!right)
            fail(FAULT, lexer->line, "a constant is divided by zero");
        return right == UINT64_MAX ? -left : (uint64_t)((int64_t)left / (int64_t)right);
    }
}

static Constant read_expression(const Module *module, Lexer *lexer, int least_precedence)
{
    Constant left = read_unary(module, lexer);
    for (int level; (level = precedence(lexer)) >= least_precedence;) {
        char operation = *advance(lexer).start;
        Constant right = read_expression(module, lexer, level + 1);
        if (left.type->kind == FLOAT || right.type->kind == FLOAT)
            fail(UNSUPPORTED, lexer->line, "arithmetic on float constants is not supported");
        left.bits = apply(lexer, operation, left.bits, right.bits);
    }
    return left;
}

uint64_t read_integer(Lexer *lexer)
{
    return read_expression(NULL, lexer, 1).bits;
}

uint64_t read_constant(const Module *module, Lexer *lexer, const Type *type)
{
    Constant constant = read_expression(module, lexer, 1);
    if (type->kind == PREDICATE)
        return constant.bits != 0;
    if (constant.type->kind == FLOAT && type->kind == FLOAT && constant.type != type)
        return float_bits(type, float_value(constant.type, constant.bits), NEAREST_EVEN);
    return constant.bits & low_bits(type->bits);
}
