/* What the files of the legaliser share. Types and operations are legalised in one walk.
 *
 * `translate` takes an instruction of the source body, and maps its operands to new values. `lower`
 * takes any arithmetic or conversion on new values, of any type but pointers, and builds legal
 * instructions that compute it. A value whose type has no register class is an OP_PARTS of the
 * values that represent it, or a constant. So an expansion is written once, for every type, and
 * what it builds is lowered in turn.
 *
 * C leaves the order of a call's arguments open, so no call here has two that build
 * instructions. */
#ifndef PTXC_LEGALIZE_LEGALIZER_H
#define PTXC_LEGALIZE_LEGALIZER_H

#include "ir/known_bits.h"
#include "legalize/legalize.h"
#include "rewrite/rewriter.h"

enum { MOST_ACCESS_ALIGN = 1 << 30 };
enum { WORD_BYTES = 4 }; /* of an i32, in which bytes are packed, copied and swapped */

/* The key of the cache of pure operations that were found legal. So only the opcode, the flags, the
 * result type and the type of the first operand may decide legality. */
typedef struct {
    InstructionHead head; /* without its detail */
    Type source;
} LegalityKey;

/* The parts of a type; see parts.c below. */
typedef struct {
    Type chunk, rest; /* of the first `chunk_count` parts, and of the others */
    uint32_t chunk_count, count;
} Split;

typedef struct {
    Type type;
    Split split;
} KnownSplit;

typedef struct Reciprocals Reciprocals;

enum { KNOWN_LEGAL_BITS = 7, KNOWN_SPLITS = 16, REGISTER_WIDTHS = 16 };

typedef struct {
    Rewriter rewriter;
    Builder *builder;
    Function *function;
    Body *body; /* the new one; the source is rewriter.old */
    Types *types;
    Target *target;
    Arena *scratch;
    LegalizeOptions options;
    uint32_t depth; /* of expansions within expansions */

    bool is_in_prologue;      /* the current block continues the entry, so is in no loop */
    bool keeps_subnormals;    /* the instruction being expanded has KEEP_SUBNORMALS */
    bool has_copied_argument; /* a byval argument has been copied to the stack */
    uint32_t parameter_align; /* the most that an access to the parameter space may count on */
    uint32_t variadic_offset, variadic_size, variadic_align; /* the area that calls share */

    bool has_wide_multiply;               /* whose result is the widest integer */
    Type promoted_types[REGISTER_WIDTHS]; /* the narrowest legal integer of at least 2^index bits */

    Reciprocals *reciprocals; /* NULL if no word is divided by a variable */

    /* Caches. */
    Value *translations;       /* by source constant: its latest translation */
    const bool *observed_bits; /* by source value, once signs.c has asked */
    const uint32_t *absorbing_sums,
        *unfusable_uses; /* by source value, once contraction.c has asked */
    enum { STACK_NOT_EXAMINED, STACK_HIDDEN, STACK_EXPOSED } stack_exposure; /* see atomics.c */
    LegalityKey known_legal[1 << KNOWN_LEGAL_BITS];
    KnownSplit splits[KNOWN_SPLITS];
} Legalizer;

/* translate.c: from the source body's values and pointer types to the new body's. */
Value translate_constant(Legalizer *pass, Value old);
Value translate(Legalizer *pass, const Instruction *source);
Value translate_address(Legalizer *pass, const Instruction *source);
Value cast_address(Legalizer *pass, Value address, uint32_t from, uint32_t to);

/* Lowers an operation whose result is no pointer, with no combining. */
Value translate_operation(Legalizer *pass, const Instruction *source);

/* combine.c: these try a target-specific combine, and fall back on translate_operation. */
Value translate_extension(Legalizer *pass, const Instruction *source);
Value translate_product(Legalizer *pass, const Instruction *source); /* or a left shift */
Value translate_field(Legalizer *pass, const Instruction *source);   /* a mask or right shift */
Value translate_bitcast(Legalizer *pass, const Instruction *source);
Value translate_truncation(Legalizer *pass, const Instruction *source);
Value truncate_address(Legalizer *pass, Value address); /* to a word */
Value translate_abs(Legalizer *pass, const Instruction *source);
Value translate_division(Legalizer *pass, const Instruction *source);
Value quotient_before(const Legalizer *pass, BlockId block, Value remainder);

/* lower.c */
Value lower_fields(Legalizer *pass, InstructionHead head, Value a, Value b, Value c);

static ALWAYS_INLINE Value lower(Legalizer *pass, Instruction new)
{
    return lower_fields(pass, head_of(&new), new.a, new.b, new.c);
}

const LegalityRow *find_action(Legalizer *pass, const Instruction *instruction, Type key);
COLD void require_more(Legalizer *pass, Needs needs, const char *what);
_Noreturn void refuse(Legalizer *pass, const Instruction *instruction);

static inline void require(Legalizer *pass, Needs needs, const char *what)
{
    if (needs != NEEDS_NOTHING && !target_has(pass->target, needs))
        require_more(pass, needs, what);
}

#define FAIL(pass, ...) function_fail((pass)->function, (pass)->builder->location, __VA_ARGS__)

/* parts.c: type legalisation. The parts of
 *   an aggregate are its members;
 *   a vector are the widest legal vectors that fit, and then single lanes;
 *   a float is the integer of its width;
 *   an integer wider than any register, and a whole number of them, are those limbs, lowest first;
 *   any other integer is one of its promoted type, which is wider; the extra bits are garbage. */
void find_promoted_types(Legalizer *pass);
Split split_of(Legalizer *pass, Type type); /* not for aggregates */
Type promoted_type(Legalizer *pass, uint32_t bits);
Type integer_of(Legalizer *pass, uint64_t bits); /* fails past the limit */
uint32_t part_count(Legalizer *pass, Type type);
Type part_type(Legalizer *pass, Type type, uint32_t index);
Values parts_of(Legalizer *pass, Value value);
Value part_at(Legalizer *pass, Value value, uint32_t index);
Value from_parts(Legalizer *pass, Type type, const Value *parts, uint32_t count);
Value with_part(Legalizer *pass, Value whole, uint32_t index, Value part);
Value lower_each_part(Legalizer *pass, Instruction instruction);

/* A value's registers are its parts at any depth. */
void add_registers(Legalizer *pass, Indices *registers, Value value);
void add_register_types(Legalizer *pass, Indices *types, Type type);
Value take_registers(Legalizer *pass, Type type, const Indices *registers, uint32_t *taken);

/* Builds the instruction with a result of each type in `results`, and puts the results in their
 * place. `list` may be NULL. */
void build_with_results(Legalizer *pass, Instruction instruction, const Values *list,
                        Value *results, uint32_t count);

/* Between an integer and its low and high half. A restricted type is then in its one register. */
Value pack_halves(Legalizer *pass, Value low, Value high);
void unpack_halves(Legalizer *pass, Value whole, Value halves[2]);
Value to_whole_register(Legalizer *pass, Value value);
Value from_whole_register(Legalizer *pass, Value whole);

/* vectors.c and bytes.c */
Value lower_lanewise(Legalizer *pass, Instruction instruction);
Value lower_extraction(Legalizer *pass, Value vector, Value index);
Value lower_insertion(Legalizer *pass, Value vector, Value element, Value index);
Value lower_shuffle(Legalizer *pass, Instruction instruction);
Value lower_reduction(Legalizer *pass, Instruction instruction);
Value lane_of(Legalizer *pass, Value vector, uint32_t lane);
Instruction in_lane(Legalizer *pass, Instruction instruction, uint32_t lane);
Value from_lanes(Legalizer *pass, Type type, const Value *lanes);
Value bytes_build(Legalizer *pass, Type type, const Value *lanes);
Value bytes_extract(Legalizer *pass, Value vector, Value index);
Value bytes_insert(Legalizer *pass, Value vector, Value byte, Value index);
Value bytes_swap(Legalizer *pass, Value word);

/* promote.c, limbs.c, integers.c and divide.c. The first two return NO_VALUE if the operation must
 * be expanded by the third. */
Value promote_integer(Legalizer *pass, Instruction instruction, Type wider);
Value lower_limbs(Legalizer *pass, Instruction instruction);
Value expand_integer(Legalizer *pass, Instruction instruction);
Value lower_resize(Legalizer *pass, Instruction instruction);
Value lower_by_halves(Legalizer *pass, Instruction instruction);
Value any_extend(Legalizer *pass, Type type, Value value);
Value extend_in_register(Legalizer *pass, Opcode extension, Value value, uint32_t bits);
Value expand_division(Legalizer *pass, Instruction instruction);
Value divide_by_constant(Legalizer *pass, Instruction instruction); /* or NO_VALUE */

/* limbs.c: adds the terms to the total, or subtracts them. */
void accumulate(Legalizer *pass, Opcode opcode, Value *total, const Value *terms, uint32_t count);

/* multiply.c */
Value multiply_limbs(Legalizer *pass, Value left, Value right, Value addend); /* optional addend */
Value translate_long_sum(Legalizer *pass, const Instruction *source);
Value translate_long_product(Legalizer *pass, const Instruction *source);

/* reciprocals.c. compute_reciprocals ends each block. */
void plan_reciprocals(Legalizer *pass);
void compute_reciprocals(Legalizer *pass, BlockId block);
uint32_t reciprocal_for(Legalizer *pass, const Instruction *source); /* 0 if none pays */
Value divide_by_reciprocal(Legalizer *pass, uint32_t index, Opcode opcode, Value a, Value b);

/* contraction.c */
Value contract_sum(Legalizer *pass, const Instruction *sum); /* or NO_VALUE */
bool is_never_fused(Legalizer *pass, const Instruction *product);

/* signs.c */
Value translate_sign_change(Legalizer *pass, const Instruction *source); /* fneg or fabs */
Value change_sign_bits(Legalizer *pass, Instruction instruction);

/* floats.c, conversions.c and soft_float.c */
Value translate_arithmetic_fence(Legalizer *pass, const Instruction *source);
Value promote_float(Legalizer *pass, Instruction instruction, Type wider);
Value expand_float(Legalizer *pass, Instruction instruction);
Value lower_through_fma(Legalizer *pass, Instruction instruction);
Value lower_round_away(Legalizer *pass, Instruction instruction);
Value convert_through(Legalizer *pass, Instruction instruction, Type between);
Value expand_conversion(Legalizer *pass, Instruction instruction);
Value round_to_odd(Legalizer *pass, Value rounded, Value is_inexact, Value fell_short);
Value soft_convert(Legalizer *pass, Instruction instruction);
Value soft_scale(Legalizer *pass, Instruction instruction);
Value soft_compare(Legalizer *pass, Instruction instruction);
Value soft_classify(Legalizer *pass, Instruction instruction);
Value float_power_of_two(Legalizer *pass, Type type, uint32_t exponent);

/* fragments.c. A fragment is one register of a value, with the range of bits that it occupies in
 * the value's memory layout. */
typedef struct {
    uint32_t offset, bits; /* both in bits; the register may have garbage above them */
    Type type;
    Value value;
} Fragment;

typedef ARRAY(Fragment) Fragments; /* by offset */

Fragments fragments_of_type(Legalizer *pass, Type type); /* with no values */
Fragments fragments_of_value(Legalizer *pass, Value value);
Value fragments_read(Legalizer *pass, const Fragments *fragments, Fragment wanted);
Value fragments_assemble(Legalizer *pass, const Fragments *fragments, Type type, uint32_t offset);
uint32_t fragments_find(const Fragments *fragments, uint32_t offset);

/* memory.c, copies.c, masked.c and atomics.c */
typedef struct {
    Value address;
    uint32_t align;
    union {
        Access access;
        uint32_t flags; /* the same as a word, which is quicker to pass on than fields of bits */
    };
} Memory;

Memory source_memory(Legalizer *pass, Value old_pointer, uint64_t align, Access access);
Memory memory_at(Legalizer *pass, Memory memory, uint64_t offset);
Value translate_load(Legalizer *pass, const Instruction *source);
Value translate_store(Legalizer *pass, const Instruction *source); /* returns NO_VALUE */
Value load(Legalizer *pass, Memory memory, Type type);
void store(Legalizer *pass, Memory memory, Value value);
Value load_piece(Legalizer *pass, Memory memory, Type in_memory, Type type);
void store_piece(Legalizer *pass, Memory memory, Type in_memory, Value value);
void copy_unrolled(Legalizer *pass, Memory to, Memory from, uint64_t size);
void translate_copy(Legalizer *pass, const Instruction *source);
Value translate_masked(Legalizer *pass, const Instruction *source);
Value translate_atomic(Legalizer *pass, const Instruction *source);
void translate_fence(Legalizer *pass, Access access);

/* stack.c, calls.c, assembly.c and interfaces.c */
Memory slot_memory(Legalizer *pass, SlotKind kind, uint32_t index, uint32_t align);
uint32_t reserve_frame(Legalizer *pass, uint64_t size, uint64_t align);
Memory frame_memory(Legalizer *pass, uint32_t offset, uint32_t align);

/* Replaces an address at a constant offset in the frame with the base from which all generic ones
 * are made, and returns that offset. Any other address stays, with an offset of 0. */
int64_t split_frame_address(Legalizer *pass, Value *address);
Value stack_address_in(Legalizer *pass, Value address, uint32_t space);
Value translate_stack(Legalizer *pass, const Instruction *source);
Value translate_argument(Legalizer *pass, const Instruction *source);
Value cast_to_parameter(Legalizer *pass, Value old_pointer);
Value translate_call(Legalizer *pass, const Instruction *source);
Value translate_variadic(Legalizer *pass, const Instruction *source);
void store_result(Legalizer *pass, Value value);
Value call_routine(Legalizer *pass, Instruction instruction, SpecString routine);
Value translate_assembly(Legalizer *pass, const Instruction *source);
Value translate_intrinsic(Legalizer *pass, const Instruction *source);
Value to_interface(Legalizer *pass, Value value, Type source_type);
Value from_interface(Legalizer *pass, Value whole);
Value keep_whole(Legalizer *pass, const Instruction *source);

/* address_tables.c. Runs in the entry block. */
void fill_address_tables(Legalizer *pass);

/* control.c: structured control flow within an expansion, with `count` phis of any type. */
typedef struct {
    BlockId before, other;
    uint32_t count;
} ControlRegion;

/* What is built up to end_if runs only if the condition holds. end_if takes the values that it
 * computed, and replaces them with phis of those and `otherwise`. */
ControlRegion start_if(Legalizer *pass, Value condition, const Value *otherwise, uint32_t count);
void end_if(Legalizer *pass, ControlRegion branch, Value *values);

/* The same with two arms. start_else takes the values of the first, and end_if the second's. */
ControlRegion start_if_else(Legalizer *pass, Value condition, uint32_t count);
ControlRegion start_else(Legalizer *pass, ControlRegion branch, const Value *values);

/* A do-while loop. start_loop replaces the initial values with the header's phis. end_loop takes
 * the values for the next iteration, which are also those after the loop. */
ControlRegion start_loop(Legalizer *pass, Value *values, uint32_t count);
void end_loop(Legalizer *pass, ControlRegion loop, Value continues, const Value *values);

/* bindings.c */
void lower_binding(Rewriter *rewriter, Binding binding, Value value);

/* switches.c */
void lower_switch(Legalizer *pass, BlockId block, Value selector);

#include "legalize/helpers.h"

#endif
