#include "read/alias_tags.h"

#include "ir/cycles.h"

void attach_alias_tag(Reader *reader, Value instruction, AttachmentKind kind, uint64_t node)
{
    Function *function = reader->function;
    Instruction *access = &reader->body->instructions.items[instruction];
    if (!may_have_tags(access) || node > LAST_METADATA_ID)
        return;
    if (kind == ATTACHED_TYPE && !(access->c & HAS_SCOPES)) {
        access->c = tags_of_type((MetadataId)node);
        return;
    }
    if (!(access->c & HAS_SCOPES))
        access->c =
            function_add_scopes(function, (Scopes){.type = tagged_type(function, access->c)});
    Scopes *scopes = scopes_of(function, access->c);
    if (scopes)
        *(kind == ATTACHED_TYPE     ? &scopes->type
          : kind == ATTACHED_SCOPES ? &scopes->within
                                    : &scopes->apart) = (MetadataId)node;
}

void drop_repeated_scopes(Reader *reader)
{
    const Body *body = reader->body;
    const uint32_t *cycles = number_cycles(body, reader->scratch);
    bool *follows_declaration = NEW(reader->scratch, bool, body->instructions.count);
    bool *declares = NEW(reader->scratch, bool, body->blocks.count + 1);
    EACH(index, reader->scope_declarations.count)
        follows_declaration[reader->scope_declarations.items[index]] = true;
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block)
            declares[cycles[block]] |= follows_declaration[value];
    EACH_BLOCK(block, body) {
        if (cycles[block] == 0 || !declares[cycles[block]])
            continue;
        EACH_INSTRUCTION(value, body, block) {
            Instruction *access = &body->instructions.items[value];
            if (may_have_tags(access))
                access->c = tags_of_type(tagged_type(reader->function, access->c));
        }
    }
}
