/* One function in SSA form, from reader to emitter. */
#ifndef PTXC_IR_FUNCTION_H
#define PTXC_IR_FUNCTION_H

#include "ir/alias_tags.h"
#include "ir/module.h"

typedef uint32_t BlockId;
enum { ENTRY_BLOCK = 0 };
#define NO_BLOCK UINT32_MAX

/* Phis work like block arguments in MLIR or Cranelift. A phi has no operands; each edge carries a
 * value for every phi of its target. So adding or removing an edge updates no phi, and a value is
 * always built before it is used. */
typedef struct {
    BlockId source;
    BlockId target;
    uint32_t arguments; /* their start among the body's lists */
    Value match;        /* the constant of a switch's case */
} Edge;

/* A loop's hint: one of these, or a count in between. */
enum {
    UNROLL_UNSPECIFIED = 0,
    UNROLL_NEVER = 1,
    UNROLL_BY_ASSEMBLER = UINT16_MAX - 1, /* ptxc leaves it alone, but does not forbid ptxas */
    UNROLL_FULLY = UINT16_MAX,
};

static inline bool hint_is_count(uint32_t hint)
{
    return hint > UNROLL_NEVER && hint < UNROLL_BY_ASSEMBLER;
}

typedef struct {
    Value first, end; /* the phis come first and the terminator last */
    uint32_t phi_count;
    uint32_t first_edge, edge_count;
    uint16_t unroll; /* for the loop that it heads */

    /* Set by order_blocks; see ir/cfg.h. */
    bool is_loop_header;        /* has an edge from a block that it dominates */
    bool is_irreducible;        /* has an edge from a later block that it does not dominate */
    BlockId dominator;          /* NO_BLOCK for the entry */
    BlockId subtree_end;        /* it dominates the blocks from itself up to this one */
    uint32_t first_incoming;    /* among the body's `incoming` */
    uint32_t predecessor_count; /* one for each edge into it */
} Block;

/* Each constant is stored once, and stays through every pass. */
typedef struct {
    ARRAY(Instruction) values;
    Indices lists;
    Value *table; /* made on first use, so a copy has none */
    uint32_t table_size;
} Constants;

typedef struct {
    ARRAY(Instruction) instructions; /* the first is NO_VALUE, of type void */
    Indices lists;
    ARRAY(Block) blocks;
    ARRAY(Edge) edges;
    Indices incoming; /* edges, grouped by their targets and in the order of their sources */
    Constants *constants;
    bool is_folded; /* it has been through the builder since it was read */
    Bindings bindings;
    bool keeps_bound_values;    /* at -O0, a binding counts as a use */
    bool opcodes[OPCODE_COUNT]; /* which ones occur, so that idle passes can be skipped */
} Body;

/* One constraint of inline assembly, clobbers aside. The outputs come first. */
typedef struct {
    char letter; /* a register class's; or 'i' for an immediate, 'm' for memory */
    bool is_output;
    bool is_indirect; /* its operand is an address, even if it is an output */
    int16_t tied_to;  /* the output whose register an input shares, or -1 */
} Constraint;

/* The instruction has an operand for each input and indirect output. Its result is the one direct
 * output, or a struct of them. */
typedef struct {
    String text; /* unescaped; the reader has checked each $N */
    const Constraint *constraints;
    uint32_t constraint_count;
    /* Outside braces, and the same in every copy. A name, as in `.reg .pred p;`, may be used by
     * other statements. */
    bool defines_label, declares_name;
    bool has_unpaired_brace; /* it opens or closes a scope that other statements lie in */
} Assembly;

/* A place in the program that the IR was made from. */
typedef struct {
    uint32_t file; /* from 1, in the module's debug_files */
    uint32_t line, column;
    uint32_t inlined_at; /* another of the function's lines, from 1; or 0 */
    DebugKey scope;
    String function; /* the linkage name of the function that holds it */
} SourceLine;

typedef struct {
    Position position;
    uint32_t line; /* among the function's lines, from 1 */
} Origin;

/* What a function does with the tables that move_address_tables has moved to shared memory. A
 * module with both an escape and such a cast is refused, since the two may meet. */
typedef struct {
    SymbolId escaped;       /* a table whose generic address is stored, passed on or returned */
    Position untraced_cast; /* of an unknown generic pointer, to global or constant memory */
} TableUses;

typedef struct {
    const Module *module;
    Types *types;
    const Symbol *symbol;
    Failure *failure;
    Arena *arena;   /* lasts as long as the function */
    Arena *scratch; /* is reset after each pass */

    Body body;
    Body *spare; /* the body before the last rewrite, whose memory the next one takes over */
    ARRAY(Signature) calls;
    ARRAY(Assembly) assemblies;
    ARRAY(Origin) origins;
    ARRAY(SourceLine) lines;
    ARRAY(Scopes) scopes;
    uint32_t last_instance; /* of those */

    /* Set only if it has full debug information. */
    Location opening; /* whose line has the function itself for its scope */
    ARRAY(SourceVariable) variables;
    bool has_lost_bindings; /* there were too many */

    bool is_callee;            /* it is being simplified ahead of its callers */
    uint32_t growth;           /* the instructions that have been inlined into it */
    uint32_t inline_depth;     /* the longest chain of those callees */
    uint32_t unrolling_work;   /* what the unroller has spent of its budget */
    uint32_t versioned_size;   /* the instructions that versions of loops have added */
    bool must_keep_long_loops; /* its code assumes that a 64-bit counter has no time to wrap */
    bool awaits_grid;          /* its own code waits for the kernel launched before */
    bool flushes_f32;          /* subnormal f32 values may be taken as zero */
    bool must_flush_operands;  /* until the pass flush-denormals has done so */
    bool copies_late;    /* by-value arguments are left for legalisation to copy to the stack */
    uint32_t frame_size; /* set by legalisation */
    uint32_t frame_align;
    TableUses table_uses;
} Function;

/* Starts an empty function with no blocks. */
void function_start(Function *function, const Module *module, const Symbol *symbol, Arena *arena,
                    Arena *scratch);

/* Makes `body` empty, keeping its memory. */
void function_clear_body(Function *function);

/* A copy in `arena` that outlives the original's arenas. It has no arenas or failure of its own. */
Function *function_copy(const Function *function, Arena *arena);

/* Gives the function the contents of such a copy, which must be its own to change. */
void function_restore(Function *function, const Function *copy);

Position function_position(const Function *function, Location location);

/* NULL if the location has none. */
static inline const SourceLine *function_line(const Function *function, Location location)
{
    uint32_t line =
        location & ORIGIN_BIT ? function->origins.items[location & ~ORIGIN_BIT].line : 0;
    return line ? &function->lines.items[line - 1] : NULL;
}

/* Whether a debugger that steps by lines takes the two for one. Either may be NULL. */
static inline bool is_same_statement(const SourceLine *a, const SourceLine *b)
{
    return a && b && a->line == b->line && a->file == b->file && a->inlined_at == b->inlined_at;
}

_Noreturn void function_fail(const Function *function, Location location, const char *format, ...)
    PRINTF_LIKE(3);

/* Only the type is kept if there is no room for more. */
AliasTags function_add_scopes(Function *function, Scopes scopes);

/* NULL if the tags have none. */
static inline Scopes *scopes_of(const Function *function, AliasTags tags)
{
    return tags & HAS_SCOPES ? &function->scopes.items[tags >> TAGS_SHIFT] : NULL;
}

static inline MetadataId tagged_type(const Function *function, AliasTags tags)
{
    return tags & HAS_SCOPES ? scopes_of(function, tags)->type : tags >> TAGS_SHIFT;
}

static inline Instruction *at(const Body *body, Value value)
{
    assert(value_is_constant(value) ? (value & ~CONSTANT_BIT) < body->constants->values.count
                                    : value < body->instructions.count);
    Instruction *array =
        value_is_constant(value) ? body->constants->values.items : body->instructions.items;
    return &array[value & ~CONSTANT_BIT];
}

static inline Type type_of(const Body *body, Value value)
{
    return at(body, value)->type;
}

static inline Opcode opcode_of(const Body *body, Value value)
{
    return (Opcode)at(body, value)->opcode;
}

typedef struct {
    Value *items;
    uint32_t count;
} Values;

static inline bool values_equal(const Value *a, const Value *b, uint32_t count)
{
    EACH(index, count)
        if (a[index] != b[index])
            return false;
    return true;
}

static inline uint32_t values_digest(const Value *list, uint32_t count)
{
    uint32_t digest = 0;
    EACH(index, count)
        digest = (uint32_t)((digest ^ list[index]) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    return digest;
}

/* An optional operand that is absent shows as NO_VALUE. */
static inline Values operands_of(const Body *body, const Instruction *instruction)
{
    uint32_t count = OPCODE_INFO[instruction->opcode].operands;
    if (count != LIST)
        return (Values){(Value *)instruction->operands, count};
    const Indices *lists =
        instruction->opcode == OP_COMPOSITE ? &body->constants->lists : &body->lists;
    return (Values){lists->items + instruction->a, instruction->b};
}

static inline bool body_has(const Body *body, Opcode opcode)
{
    return body->opcodes[opcode];
}

static inline Block *block_at(const Body *body, BlockId block)
{
    return &body->blocks.items[block];
}

static inline Instruction *block_terminator(const Body *body, BlockId block)
{
    return &body->instructions.items[block_at(body, block)->end - 1];
}

static inline Edge *outgoing_edge(const Body *body, BlockId block, uint32_t index)
{
    return &body->edges.items[block_at(body, block)->first_edge + index];
}

/* One of the edges that enter the block. */
static inline Edge *incoming_edge(const Body *body, BlockId block, uint32_t index)
{
    assert(index < block_at(body, block)->predecessor_count);
    return &body->edges.items[body->incoming.items[block_at(body, block)->first_incoming + index]];
}

static inline Values edge_arguments(const Body *body, const Edge *edge)
{
    return (Values){body->lists.items + edge->arguments, block_at(body, edge->target)->phi_count};
}

#define EACH_BLOCK(block, body) for (BlockId block = 0; block < (body)->blocks.count; block++)

#define EACH_INSTRUCTION(value, body, block)                                                   \
    for (Value value = block_at(body, block)->first, value##_end = block_at(body, block)->end; \
         value < value##_end; value++)

/* The rest appends to `function->body` just what it is given. Readers use it; passes go through
 * the builder. */
COLD void function_grow(Function *function, Location location);
COLD void function_grow_lists(Function *function, uint32_t count);

/* The next free instruction, for the caller to fill in and commit. Filling it in place avoids the
 * store-forwarding stall that copying a freshly written struct causes. */
static inline Instruction *function_draft(Function *function, Location location)
{
    Body *body = &function->body;
    if (body->instructions.count == body->instructions.capacity)
        function_grow(function, location);
    return &body->instructions.items[body->instructions.count];
}

/* Makes the draft part of the body. */
static inline Value function_commit(Body *body, const Instruction *draft)
{
    body->opcodes[draft->opcode] = true;
    return body->instructions.count++;
}

static inline Value function_append(Function *function, Instruction instruction)
{
    Instruction *draft = function_draft(function, instruction.location);
    *draft = instruction;
    return function_commit(&function->body, draft);
}

/* The place of the next list, with room for `count` values. */
static inline Value *function_reserve_lists(Function *function, uint32_t count)
{
    Indices *lists = &function->body.lists;
    if (count > lists->capacity - lists->count)
        function_grow_lists(function, count);
    return lists->items + lists->count;
}

/* Returns the start of the copy among the body's lists. */
static inline uint32_t function_add_list(Function *function, const Value *values, uint32_t count)
{
    Value *list = function_reserve_lists(function, count);
    uint32_t start = function->body.lists.count;
    function->body.lists.count += count;
    EACH(index, count)
        list[index] = values[index];
    return start;
}

/* The block has no instructions until its `first` and `end` are set. */
BlockId function_add_block(Function *function);

/* The edges of one block must be added together. */
static inline void function_add_edge(Function *function, Edge edge)
{
    Body *body = &function->body;
    Block *source = block_at(body, edge.source);
    assert(source->edge_count == 0 || source->first_edge + source->edge_count == body->edges.count);
    PUSH(function->arena, body->edges, edge);
    source->first_edge = body->edges.count - ++source->edge_count;
}

#endif
