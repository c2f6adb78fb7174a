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

char *write_word(Writer *writer, char *to, SpecString word)
{
    String string = spec_string(writer->spec, word);
    if (string.length > SHORT_STRING)
        return write_long_string(writer, to, string);
    return (char *)memcpy(make_room(writer, to), string.data, SHORT_STRING) + string.length;
}
