"""Deliberate faults for `execution.faults`, by file: a name, the right text and the wrong one."""

MIDDLE_END = {
    "opt/addresses": [
        ("a store to constant space", "space != target_space(pass->target, SPACE_CONSTANT)", "1"),
        ("a stray is compared in its space", "!differs_when_generic(pass, user->b)", "1"),
        ("a copy into any space", "operand == 1 || is_writable(pass, space)", "1"),
    ],
    "opt/by_value": [
        ("a device function points at its parameter", "!is_only_launched(function) ||", ""),
        (
            "every target has parameter addresses",
            "|| !may_take_parameter_address(*pass->target)",
            "",
        ),
    ],
    "opt/dead_arguments": [
        ("a by-value argument is dropped", "passing & PASS_BY_VALUE", "passing & 0"),
        ("only the first argument's use counts", "uses_parameter[index]", "uses_parameter[0]"),
    ],
    "opt/exit_tests": [
        ("a span always fits", "doubts |= DOUBTS_SPAN;", "doubts |= 0;"),
        ("a barrier is versioned", "!summary->is_convergent &&", ""),
    ],
    "opt/flush_denormals": [
        ("only positive numbers are flushed", "1 << 4 | 1 << 7", "1 << 7"),
        ("comparisons are left out", "!= OP_COPYSIGN", "!= OP_COPYSIGN && opcode != OP_FCMP"),
    ],
    "opt/gvn": [
        ("a phi stands for its old equal", "rewriter_value(rewriter, equals[phi])", "equals[phi]"),
        (
            "a volatile access is forwarded",
            "is_simple_access(instruction)",
            "is_simple_access(instruction) || instruction->opcode == OP_LOAD",
        ),
    ],
    "opt/indvars": [
        ("any counter may be tested", "trailing_zeros(stride_size(other)) <=", "0 <="),
    ],
    "opt/inline": [
        ("a by-value argument is shared", "argument = copy;", ""),
        ("a callee stops flushing", "|| !callee->flushes_f32", "|| true"),
        ("markers on arguments are kept", "marks_argument(rewriter->old, instruction)", "0"),
        (
            "a temporary never starts",
            "builder, OP_LIFETIME_START, value",
            "builder, OP_LIFETIME_END, value",
        ),
    ],
    "opt/jump_threading": [
        ("a header is bypassed", "block->is_loop_header ||", ""),
        ("a result is used elsewhere", "&& !is_cheap_to_copy(body, block, value)", "&& false"),
        ("neighbours are bypassed at once", "must_wait[id] ||", ""),
    ],
    "opt/licm": [
        ("a call never stops the thread", "if (may_stop)", "if (false)"),
        ("a load before its object cannot fault", "location.address.offset >= 0 &&", ""),
        ("a misaligned load cannot fault", ">= instruction_align(load)", ">= 1"),
    ],
    "opt/loop_rotate": [
        (
            "a call that stands once is copied",
            "!may_duplicate(analyses->function, instruction)",
            "false",
        ),
        ("the hint is lost", "= block_at(old, header)->unroll", "= 0"),
    ],
    "opt/merge_accesses": [
        (
            "a store passes a load",
            "|| passed->kind != OPERATION_LOAD",
            "&& passed->kind != OPERATION_LOAD",
        ),
        ("a group keeps its anchor's size", "operations[anchor].location = group->location;", ""),
        ("invariant and plain loads merge", "operation->manner == head->manner &&", ""),
    ],
    "opt/reflect": [
        ("an answer is never overwritten", "LONGEST_WALK) == store", "LONGEST_WALK) != NO_VALUE"),
        ("a string's offset is lost", "bytes + offset;", "bytes;"),
    ],
    "opt/runtime_unroll": [
        ("a barrier gets a remainder", "|| summarize_loop(analyses, id)->is_convergent", ""),
    ],
    "opt/simplify_cfg": [
        ("a division is speculated", "case OP_MUL:", "case OP_MUL: case OP_UDIV:"),
        ("exits that differ are joined", "uses, a, b) == 0", "uses, a, b) <= 1"),
        ("an inner test is not inverted", "shape->inner_way == way", "shape->inner_way + way == 0"),
    ],
    "opt/split_pointers": [
        (
            "elsewhere keeps no offset",
            "OP_PTRADD, elsewhere_of(pass, original->a), original->b",
            "OP_PTRADD, elsewhere_of(pass, original->a), constant_zero(pass->function, TYPE_I64)",
        ),
        ("two offsets share a tag", "all->candidates[known].offset != candidate.offset", "false"),
        (
            "a nested choice is never elsewhere",
            "targets ? targets->may_be_elsewhere",
            "targets ? false",
        ),
    ],
    "opt/sroa": [
        (
            "a partial store reads nothing",
            "if (!is_write || overlap.size !=",
            "if (!is_write && overlap.size ==",
        ),
        ("a piece keeps the whole's alignment", "alignment_at(align, offset)", "align"),
    ],
    "opt/stack_coloring": [
        ("a loop is swept once", "target <= block &&", "target < block &&"),
        ("conflicts count one way", "(candidate->conflicts & group) ||", ""),
        ("the other way", "conflicts |= candidate->conflicts;", ""),
    ],
    "opt/narrow": [
        ("a word is shifted by 32", "(Range){0, 30}", "(Range){0, 32}"),
        ("unsigned words are compared with signs", "fit & BY_SIGN ? predicate", "fit ? predicate"),
    ],
    "opt/strength_reduce": [
        (
            "an index never wraps",
            "commutes_with(instruction, extension);",
            "true;",
        ),
    ],
    "opt/unroll": [
        ("an inner loop's unique call is copied", "parent->is_unique |= plan->is_unique;", ""),
        (
            "only the last copy may leave",
            "(plan->trips.count - 1) % plan->copies",
            "plan->copies - 1",
        ),
    ],
    "opt/unswitch": [
        (
            "a condition on the thread is uniform",
            "!is_uniform(body, instruction->operands[field], depth - 1)",
            "false",
        ),
    ],
    "opt/vrp": [
        ("a negative divisor is natural", "if (both.low < 0)", "if (a.low < 0)"),
        (
            "the lowest word is divided as a word",
            "{-INT32_MAX, INT32_MAX}",
            "{INT32_MIN, INT32_MAX}",
        ),
    ],
    "analysis/alias": [
        (
            "one byte of overlap is none",
            "a->address.offset + a->size;",
            "a->address.offset + a->size - 1;",
        ),
        (
            "declared variables are apart",
            "symbol->is_defined && type_size(function->types, symbol->variable.type) != 0",
            "true",
        ),
        ("an index meets only from below", "|| modulus - rest < b->size", ""),
    ],
    "analysis/alignment": [
        ("an offset keeps the alignment", "start.rest + constant_payload(constant)", "start.rest"),
    ],
    "analysis/alloca_slices": [
        ("an access may run over", "> alloca->size - size", "> alloca->size"),
        ("a copied byte is an i1", "size, BYTE_TOUCHED | BYTE_WHOLE", "size, BYTE_TOUCHED"),
    ],
    "analysis/call_graph": [
        (
            "only direct recursion counts",
            "is_recursive |= end - first > 1",
            "is_recursive |= false",
        ),
        ("a caller is on its callee's level", "[target].next_level);", "[target].next_level - 1);"),
        ("any copy of the callee will do", "symbol_is_exact(symbol) &&", ""),
    ],
    "analysis/escape": [
        ("a stored address stays", "access->b, USAGE_ESCAPES", "access->b, 0"),
        ("any comparison is with null", "constant_is_zero(body, compare->b)", "true"),
        ("a phi keeps an address", "? USAGE_ESCAPES | USAGE_CHOSEN", "? USAGE_COMPARED"),
    ],
    "analysis/induction": [
        (
            "a constant bound always leaves room",
            "overshoot(test) <= room_past_bound(body, test)",
            "overshoot(test) <= room_past_bound(body, test) + 1",
        ),
    ],
    "analysis/inline_cost": [
        ("a replaceable callee is inlined", "&& !symbol_is_replaceable(function)", ""),
        ("a dynamic alloca is inlined", "!summary->has_dynamic_alloca &&", ""),
    ],
    "analysis/interval": [
        ("every bound is strict", "!(predicate & IF_EQUAL);", "1;"),
        (
            "a large unsigned number is positive",
            "range.low >= 0 && other.low >= 0",
            "other.low >= 0",
        ),
        ("a signed remainder is natural", "higher(lower(a.low, 0), 1 - b.high)", "0"),
    ],
    "analysis/linear_address": [
        (
            "a sum needs no flag",
            "return commutes_with(operation, term.extension) ? 2 : 0;",
            "return 2;",
        ),
        ("two extensions of one index cancel", "|| held->extension != term.extension", ""),
    ],
    "analysis/loops": [
        ("the last way in gives the start", "initial != NO_VALUE && argument != initial", "false"),
        (
            "the last back edge is the only one",
            "count - 2)->source < header",
            "0)->source < header",
        ),
    ],
    "analysis/loop_summary": [
        ("a loop with effects is deleted", "summary->has_effect ||", ""),
        (
            "a loop that may not end is deleted",
            "return has_trip_count(analyses->body, &test);",
            "return test.exit;",
        ),
    ],
    "analysis/memory_ssa": [
        ("a join has its first edge's state", "->source] != state)", "->source] == NO_BLOCK)"),
        ("a phi is passed once for all searches", "memory->search++;", "memory->search = 1;"),
    ],
    "analysis/objects": [
        ("a stored pointer is not captured", "user->b, OBJECT_CAPTURED", "user->b, OBJECT_READ"),
        (
            "a captured argument is read-only",
            "(OBJECT_WRITTEN | OBJECT_CAPTURED)",
            "OBJECT_WRITTEN",
        ),
    ],
    "analysis/phi_ranges": [
        ("a 32-bit counter never wraps", "turn->phi) == TYPE_I64 &&", "turn->phi) &&"),
        ("a branch speaks of earlier turns", "is_invariant ? range_at", "true ? range_at"),
    ],
    "analysis/range_comparisons": [
        (
            "an order holds with either sign",
            "(relation->predicate & AS_SIGNED) == sign ||",
            "true ||",
        ),
    ],
    "analysis/redundant_phis": [
        ("a value of the same block will do", "home != block &&", ""),
        ("a loop is swept once", "!has_changed || !has_cycle", "!has_changed || has_cycle"),
    ],
    "analysis/spaces": [
        ("a stray's space is tested", "&& !fact->may_be_out_of_bounds && has_own", "&& has_own"),
        (
            "one constant side is enough",
            "a.may_change || b.may_change",
            "a.may_change && b.may_change",
        ),
        ("a stray's space is tested", "&& !fact->may_be_out_of_bounds", ""),
        (
            "a stray that comes round is not seen",
            "|| held->may_be_out_of_bounds != fact.may_be_out_of_bounds",
            "",
        ),
    ],
    "analysis/summary": [
        ("the last instruction decides", "may_be_inlined &=", "may_be_inlined ="),
        (
            "an alloca in a loop is static",
            "is_static_alloca(instruction, block)",
            "is_static_alloca(instruction, ENTRY_BLOCK)",
        ),
    ],
    "analysis/uses": [
        (
            "an edge's argument is no use",
            "visit(context, (Values){&arguments.items[phi], 1}, block, edge->target);",
            "{}",
        ),
        ("a block's edge to itself goes forward", "edge->source < id", "edge->source <= id"),
        ("a third operand is not counted", "uses[value_index(instruction->c)]++;", ""),
    ],
    "rewrite/by_value": [
        ("the copy has the type's alignment", "max_u32(parameter->align,", "max_u32(1,"),
        (
            "the source is as aligned as the copy",
            "parameter->align ? parameter->align : align",
            "align",
        ),
    ],
    "rewrite/combine_arithmetic": [
        ("either flag lets a product divide", "? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP", "? ~0 : ~0"),
    ],
    "rewrite/combine_bits": [
        ("shifts that lose bits rotate", "up + down == width", "up + down >= width"),
        ("a sum of masked shifts rotates", "|| join->opcode != OP_OR", ""),
    ],
    "rewrite/combine_compares": [
        ("zero extensions compare as signed", "? PREDICATE_ORDERED : ~0U", "? ~0U : ~0U"),
        ("a bound may wrap", "is_exact || is_equality(compare)", "is_exact || true"),
    ],
    "rewrite/combine_floats": [
        ("either zero adds nothing", "(adds_negative_zero ||", "(adds_negative_zero || true ||"),
        ("any constant is narrow enough", "&& rounded == number", ""),
    ],
    "rewrite/constant_loads": [
        ("the host sets no constant", "| VARIABLE_EXTERNALLY_INITIALIZED", ""),
        (
            "an address in any space will do",
            "type == type_pointer(relocation->space)",
            "type_is_pointer(type)",
        ),
    ],
    "rewrite/import": [
        (
            "a case keeps the callee's number",
            "import_values(&import, (Values){&edge->match, 1});",
            "",
        ),
        ("a comparison of floats is flushed", "operands.count > 0 &&", "false &&"),
    ],
    "rewrite/load_forwarding": [
        ("a copy's source is read when the load runs", "reader = known->access;", ""),
        (
            "a store repeats one of an earlier lifetime",
            "!may_have_died(analyses, &location) &&",
            "",
        ),
        (
            "a vector of bits has lanes in memory",
            "type_is_vector(type) && fills_its_bytes(types, type)",
            "type_is_vector(type)",
        ),
    ],
    "rewrite/loop_rewriter": [
        ("both loops start from the first's end", "fork->starts.count * sizeof(Value)", "0"),
        (
            "an exit leaves only the inner loop",
            "nearest_chosen, loop)) left = loop;",
            "nearest_chosen, loop)) left = left ? left : loop;",
        ),
    ],
    "rewrite/offsets": [
        (
            "an index needs no flag",
            "if (commutes_with(operation, extension))",
            "if (operation->opcode != OP_OR)",
        ),
        ("an unsigned constant is negative", "&& extension != OP_ZEXT", ""),
        ("any space is small", "&& space->is_small", ""),
    ],
    "rewrite/reinterpret": [
        ("a part is extended by its sign", "OP_ZEXT, integer, value", "OP_SEXT, integer, value"),
        ("a fill misses a byte", "UINT64_MAX / UINT8_MAX", "UINT32_MAX / UINT8_MAX"),
        ("the hole ends early", "8 * offset + type_bits(part_integer)", "8 * offset + 8"),
    ],
    "rewrite/rewriter": [
        (
            "a header's first edge decides its phi",
            "rewriter->has_back_edges ? NO_VALUE",
            "false ? NO_VALUE",
        ),
        (
            "edges to one block agree",
            "values_equal(left.items, edge_arguments(body, b).items, left.count)",
            "left.count + 1",
        ),
        (
            "an irreducible block needs a forward edge",
            "old->is_irreducible ? !rewriter->is_reached",
            "false ? !rewriter->is_reached",
        ),
    ],
    "rewrite/ssa": [
        ("a phi is no assignment", "PUSH(scratch, placement->pending, join);", ""),
        ("a first read confines a variable", "variable->starts_assigned &&", ""),
    ],
    "rewrite/trip_count": [
        ("either flag orders two sums", "a.flags & b.flags & needed", "a.flags & b.flags"),
        ("phis take their values in turn", "next[place] =", "next[place] = slice->terms[place] ="),
        ("offsets from two bases compare", "a.base != b.base ||", ""),
    ],
}
