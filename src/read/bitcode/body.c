/* The body of a function: its blocks, and the numbers of its values. */
#include "base/memo.h"
#include "read/assumptions.h"
#include "read/bitcode/decoder.h"

static uint64_t all_steps(const BitcodeUnit *unit)
{
    return LIMIT_BITCODE_PARTS + (uint64_t)unit->unit.source->bytes.length * 8;
}

void decoder_start(Decoder *decoder, const BitcodeUnit *unit, Function *function)
{
    *decoder = (Decoder){.unit = unit,
                         .scanner = {.stream = &unit->outline.stream, .arena = function->scratch},
                         .steps_left = all_steps(unit)};
    reader_start(&decoder->reader, &unit->unit, function);
    decoder->reader.location = unit->outline.stream.start;
    decoder->reader.has_byte_types = unit->has_byte_types;
    decoder->lines.reader = &decoder->reader;
    decoder->lines.nodes = (NodeReader){decoder, read_bitcode_node};
    decoder->debug_records.lines = &decoder->lines;
    RESERVE(function->scratch, decoder->stack, 64U);
}

void spend_steps(Decoder *decoder, uint32_t count)
{
    if (decoder->steps_left < count)
        READER_FAIL(&decoder->reader,
                    "what the bitcode shares, counted at each use, passes the limit of %llu parts",
                    (unsigned long long)all_steps(decoder->unit));
    decoder->steps_left -= count;
}

Record revisit_record(Decoder *decoder, Bookmark bookmark)
{
    Record record = recall_record(&decoder->scanner, bookmark);
    spend_steps(decoder, record.count + 1);
    return record;
}

static Value use_ahead(Decoder *decoder, uint32_t id, Type type)
{
    if (type == TYPE_VOID)
        fail_decoding(decoder, "a value is used before its type is known");
    PUSH(decoder->reader.scratch, decoder->forward_ids, id);
    return reader_new_forward(&decoder->reader, type, decoder->reader.location);
}

static inline Value local_value(Decoder *decoder, uint32_t id)
{
    Local *local = &decoder->locals.items[id - first_local(decoder->unit)];
    if (local->value == NO_VALUE)
        local->value = decode_constant(decoder, id);
    return local->value;
}

OUT_OF_LINE static Value shared_value(Decoder *decoder, uint32_t id)
{
    if (id < decoder->unit->globals.count)
        return decode_constant(decoder, id);
    Value *value = number_map_slot(decoder->reader.scratch, &decoder->shared_values, id);
    return *value ? *value : (*value = decode_constant(decoder, id));
}

static inline void require_type(const Decoder *decoder, Value value, Type type)
{
    if (type_of(decoder->reader.body, value) != type)
        fail_decoding(decoder, "an operand has the wrong type");
}

Value decode_use(Decoder *decoder, Use use, Type implied)
{
    uint32_t first = first_local(decoder->unit);
    Type type = use.type ? decode_value_type(decoder, use.type - 1) : implied;
    if (use.id >= first + decoder->locals.count)
        return use_ahead(decoder, use.id, type);
    Value value = use.id < first ? shared_value(decoder, use.id) : local_value(decoder, use.id);
    if (type != TYPE_VOID)
        require_type(decoder, value, type);
    return value;
}

static void resolve_forwards(Decoder *decoder)
{
    EACH(index, decoder->forward_ids.count) {
        uint32_t id = decoder->forward_ids.items[index];
        if (id - first_local(decoder->unit) >= decoder->locals.count)
            fail_decoding(decoder, "a value is not defined");
        ForwardReference *forward = &decoder->reader.forwards.items[index];
        forward->value = local_value(decoder, id);
        require_type(decoder, forward->value, forward->type);
    }
}

static inline void define_local(Decoder *decoder, Local local)
{
    PUSH(decoder->reader.scratch, decoder->locals, local);
}

/* The arguments are the first values, here and in the IR. */
static Cursor open_body(Decoder *decoder, const Symbol *function)
{
    decoder->reader.location = function->position;
    decoder->locals.count = decoder->constants.count = 0;
    EACH(index, function->function.signature.count)
        define_local(decoder, (Local){.value = index + 1});
    return decoder->unit->outline.bodies.items[function->function.body];
}

static void define_constants(Decoder *decoder, Cursor block)
{
    uint32_t known = decoder->constants.count;
    index_constants(decoder, &decoder->constants, block);
    while (known < decoder->constants.count)
        define_local(decoder, (Local){.constant = ++known});
}

typedef struct {
    Decoder decoder;
    Cursor cursor;
    BlockId next_block;
    ARRAY(Decoded) made;
    ARRAY(Bookmark) bundles; /* the "align" bundles of the next instruction */
    uint32_t line;           /* the last that was given */
} BodyDecoder;

static void declare_blocks(BodyDecoder *body, uint64_t count)
{
    enum { SMALLEST_RECORD = 3 };
    Reader *reader = &body->decoder.reader;
    uint64_t most = (body->cursor.end - body->cursor.bit) / SMALLEST_RECORD;
    if (count > min_u64(most, LIMIT_INSTRUCTIONS) || reader->body->blocks.count)
        fail_decoding(&body->decoder, "a body has the wrong number of basic blocks");
    EACH(block, count)
        function_add_block(reader->function);
}

static inline void begin_record(BodyDecoder *body, const Record *record)
{
    Decoder *decoder = &body->decoder;
    Reader *reader = &decoder->reader;
    if (reader->block == NO_BLOCK) {
        if (body->next_block == reader->body->blocks.count)
            fail_decoding(decoder, "a body has the wrong number of basic blocks");
        reader_enter(reader, body->next_block++);
    }
    reader->location = record->position;
}

static void decode_align_bundle(BodyDecoder *body, const Record *record)
{
    Decoder *decoder = &body->decoder;
    Value operands[3];
    begin_record(body, record);
    split_bundle(decoder, record);
    if (decoder->uses.count > COUNT_OF(operands))
        return;
    EACH(index, decoder->uses.count) {
        operands[index] = decode_use(decoder, decoder->uses.items[index], TYPE_VOID);
        decoder->reader.has_early_use |= value_is_forward(operands[index]);
    }
    assume_aligned(&decoder->reader, operands, decoder->uses.count);
}

/* The records of bundles come just before their call's. Only those of llvm.assume are promises. */
OUT_OF_LINE static void decode_align_bundles(BodyDecoder *body, const Record *next)
{
    Decoder *decoder = &body->decoder;
    const BitcodeUnit *unit = decoder->unit;
    Statement call;
    bool are_assumed = next->code == CODE_CALL && split_statement(decoder, next, &call) &&
                       call.uses[0].id < unit->globals.count &&
                       unit->globals.items[call.uses[0].id].builtin.kind == BUILTIN_ASSUME;
    EACH(index, are_assumed ? body->bundles.count : 0) {
        Record bundle = recall_record(&decoder->scanner, body->bundles.items[index]);
        decode_align_bundle(body, &bundle);
        drop_record(&decoder->scanner, &bundle);
    }
    body->bundles.count = 0;
}

static void decode_statement(BodyDecoder *body, const Statement *statement)
{
    Decoder *decoder = &body->decoder;
    Reader *reader = &decoder->reader;
    begin_record(body, statement->record);
    decoder->call_awaits_line = false;
    Value first = reader->body->instructions.count;
    Value result = decode_instruction(decoder, statement);
    PUSH(reader->scratch, body->made, (Decoded){first, reader->body->instructions.count, result});
    if (statement->has_result)
        define_local(decoder, (Local){.value = result});
}

/* A line follows its instruction. */
static void give_line(BodyDecoder *body, const Record *record)
{
    Decoder *decoder = &body->decoder;
    if (!decoder->unit->has_lines || body->made.count == 0)
        return;
    if (record->code == CODE_DEBUG_LOC)
        body->line = decode_line(decoder, record);
    reader_set_line(&decoder->reader, LAST(body->made).first, body->line);
    if (decoder->call_awaits_line)
        LAST(decoder->records).record.line = body->line;
}

static void decode_record(BodyDecoder *body, Bookmark bookmark)
{
    Decoder *decoder = &body->decoder;
    Record record = take_record(&decoder->scanner, &body->cursor, bookmark);
    Statement statement;
    if (body->bundles.count && record.code != CODE_OPERAND_BUNDLE)
        decode_align_bundles(body, &record);
    if (split_statement(decoder, &record, &statement))
        decode_statement(body, &statement);
    else if (record.code == CODE_DECLARE_BLOCKS)
        declare_blocks(body, record_field(&record, 0));
    else if (record.code == CODE_DEBUG_LOC || record.code == CODE_DEBUG_LOC_AGAIN)
        give_line(body, &record);
    else if (record.code == CODE_OPERAND_BUNDLE && decoder->unit->outline.align_bundle &&
             record_field(&record, 0) == decoder->unit->outline.align_bundle - 1)
        PUSH(decoder->reader.scratch, body->bundles, bookmark);
    else if (decoder->unit->unit.debug.units.count && body->made.count)
        note_bitcode_record(decoder, &record, LAST(body->made).first);
    drop_record(&decoder->scanner, &record);
}

void read_bitcode_body(const Unit *unit, Function *function)
{
    BodyDecoder body = {0};
    Decoder *decoder = &body.decoder;
    Reader *reader = &decoder->reader;
    decoder_start(decoder, (const BitcodeUnit *)unit, function);
    uint32_t size = min_u32(function->symbol->function.size, LIMIT_INSTRUCTIONS / 4);
    RESERVE(function->arena, function->body.instructions, size + size / 4);
    RESERVE(function->scratch, decoder->locals, size);
    RESERVE(function->scratch, body.made, size);
    body.cursor = open_body(decoder, function->symbol);
    decoder->body = surveyed_body(decoder->unit, function->symbol->function.body);
    Cursor block;
    Bookmark bookmark;
    for (ItemKind kind; (kind = next_item(&decoder->scanner, &body.cursor, &block, &bookmark));) {
        if (kind == ITEM_RECORD)
            decode_record(&body, bookmark);
        else if (block.id == BLOCK_CONSTANTS)
            define_constants(decoder, block);
        else if (block.id == BLOCK_METADATA)
            index_metadata(decoder, &decoder->nodes, block, NULL);
        else if (block.id == BLOCK_ATTACHMENTS)
            decode_attachments(decoder, block, body.made.items, body.made.count);
    }
    if (reader->block != NO_BLOCK || body.next_block == 0 ||
        body.next_block != function->body.blocks.count)
        fail_decoding(decoder, "a body has the wrong number of basic blocks");
    resolve_forwards(decoder);
    reader_finish(reader);
    if (decoder->subprogram)
        read_bitcode_records(decoder);
}

/* What a body names, in terms that hold for any module. */
typedef struct {
    Indices globals; /* once for each mention */
    uint32_t results;
    bool has_own_nodes;
} BodyScan;

static inline void mention(Decoder *decoder, Use use)
{
    if ((use.type && type_entry(decoder, use.type - 1)->type == TYPE_METADATA) ||
        global_numbered(decoder, use.id))
        return;
    const Entry *constant = find_constant(decoder, use.id);
    if (constant && constant_is_compound(constant))
        decode_constant(decoder, use.id);
}

static void scan_body(Decoder *decoder, const Symbol *function, BodyScan *scan)
{
    Scanner *scanner = &decoder->scanner;
    Cursor cursor = open_body(decoder, function), block;
    Bookmark bookmark;
    decoder->steps_left = all_steps(decoder->unit);
    decoder->mentions = &scan->globals;
    for (ItemKind kind; (kind = next_item(scanner, &cursor, &block, &bookmark));) {
        if (kind == ITEM_BLOCK && block.id == BLOCK_CONSTANTS)
            define_constants(decoder, block);
        if (kind == ITEM_BLOCK && block.id == BLOCK_METADATA) {
            scan->has_own_nodes = true;
            if (!decoder->unit->has_lines)
                survey_metadata(decoder, function->function.body, block);
        }
        if (kind == ITEM_BLOCK)
            continue;
        Record record = take_record(scanner, &cursor, bookmark);
        Statement statement;
        if (split_statement(decoder, &record, &statement)) {
            EACH(index, statement.use_count)
                mention(decoder, statement.uses[index]);
            scan->results += statement.has_result;
            if (statement.has_result)
                define_local(decoder, (Local){0});
        }
        drop_record(scanner, &record);
    }
    decoder->mentions = NULL;
}

static const void *copy_scan(Arena *arena, const void *scan)
{
    BodyScan *copy = arena_copy(arena, scan, sizeof *copy);
    copy->globals.items = COPY_ITEMS(arena, copy->globals);
    return copy;
}

void scan_bitcode_body(const Unit *unit, Symbol *function)
{
    Decoder *decoder = ((const BitcodeUnit *)unit)->outer;
    Memo *memo = unit->source->memo;
    const uintptr_t key[] = {(uintptr_t)unit->source->bytes.data, function->function.body};
    const BodyScan *scan = memo ? memo_find(memo, MEMO_BODY_SCAN, KEY_OF(key)) : NULL;
    BodyScan fresh = {0};
    if (!scan) {
        scan = &fresh;
        scan_body(decoder, function, &fresh);
        /* Each module numbers such nodes anew. */
        if (memo && !fresh.has_own_nodes)
            memo_find_or_add(memo, MEMO_BODY_SCAN, KEY_OF(key), copy_scan, &fresh);
    }
    EACH(index, scan->globals.count) {
        SymbolId symbol = global_numbered(decoder, scan->globals.items[index])->symbol;
        if (symbol != NO_SYMBOL)
            PUSH(decoder->reader.scratch, function->function.references, symbol);
    }
    function->function.size = estimated_size(scan->results);
}
