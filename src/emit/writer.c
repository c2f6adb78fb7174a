#include "emit/writer.h"

OUT_OF_LINE char *grow_text(Writer *writer, char *to, size_t size)
{
    text_commit(&writer->text, to);
    return resume_writing(writer, size);
}

char *write_long_string(Writer *writer, char *to, String string)
{
    if (writer->limit - to < (ptrdiff_t)string.length)
        to = grow_text(writer, to, string.length);
    return write_string(to, string);
}

OUT_OF_LINE char *write_long_word(Writer *writer, char *to, SpecString word)
{
    return write_long_string(writer, to, spec_string(writer->spec, word));
}
