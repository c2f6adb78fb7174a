/* Bindings in legal terms: one for each register of a value, and an offset for a home in the
 * frame. */
#include "debug/bindings.h"
#include "legalize/legalizer.h"

/* False if the address is no constant distance into the frame. */
static bool find_in_frame(const Legalizer *pass, Binding *home)
{
    enum { LONGEST_DERIVATION = 8 };
    EACH(step, LONGEST_DERIVATION) {
        const Instruction *made = at(pass->body, home->value);
        if (made->opcode == OP_SLOT)
            return made->detail == SLOT_FRAME;
        if (made->opcode == OP_MOVE || made->opcode == OP_TO_GENERIC || made->opcode == OP_ZEXT ||
            made->opcode == OP_TRUNC || made->opcode == OP_ABS)
            home->value = made->a;
        else if (!rebase_binding(pass->body, home))
            return false;
    }
    return false;
}

static void lower_home(Legalizer *pass, Binding home)
{
    Binding in_frame = home;
    if (find_in_frame(pass, &in_frame)) {
        in_frame.kind = BIND_FRAME;
        in_frame.value = NO_VALUE;
        add_binding(pass->function, in_frame);
    } else if (!pass->function->variables.items[home.variable].path) {
        home.kind = BIND_ADDRESS;
        add_binding(pass->function, settled_binding(pass->body, home));
    }
}

/* A register of a promoted integer has garbage above the fragment's bits. */
static void bind_fragment(Legalizer *pass, Binding whole, Fragment fragment, bool is_alone)
{
    uint32_t offset = fragment.offset / 8, size = (fragment.bits + 7) / 8;
    if (fragment.offset % 8 != 0 || (fragment.bits % 8 != 0 && !is_alone) || offset >= whole.size ||
        (offset != 0 && whole.constant != 0))
        return;
    Binding part = {.variable = whole.variable,
                    .offset = whole.offset + offset,
                    .size = min_u32(size, whole.size - offset),
                    .value = fragment.value,
                    .kind = BIND_CONTENT,
                    .constant = whole.constant};
    if (offset + part.size == whole.size)
        part.spare_bits = whole.spare_bits;
    if (!part.spare_bits && part.size == size)
        part.spare_bits = (uint8_t)(size * 8 - fragment.bits);
    add_binding(pass->function, settled_binding(pass->body, part));
}

void lower_binding(Rewriter *rewriter, Binding binding, Value value)
{
    Legalizer *pass = (Legalizer *)rewriter;
    binding.value = value;
    if (binding.kind == BIND_HOME) {
        lower_home(pass, binding);
    } else if (is_register(pass, value)) {
        add_binding(pass->function, settled_binding(pass->body, binding));
    } else if (!pass->function->has_lost_bindings) {
        add_binding(pass->function, lost_binding(binding));
        Fragments fragments = fragments_of_value(pass, value);
        EACH(index, fragments.count)
            bind_fragment(pass, binding, fragments.items[index], fragments.count == 1);
    }
}
