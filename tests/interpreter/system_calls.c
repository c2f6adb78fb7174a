/* The functions that the CUDA driver gives every module: vprintf, malloc, free and __assertfail. */
#include "machine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEAP_SIZE = 8 << 20, FIELD_LIMIT = 4096 };

static const char *read_string(Thread *thread, uint64_t address)
{
    uint64_t length = 0;
    while (*reach(thread, GENERIC, address + length, 1, READ))
        length++;
    return (const char *)reach(thread, GENERIC, address, 1, READ);
}

typedef struct Printer {
    Thread *thread;
    uint64_t arguments, offset, count;
    char conversion[64]; /* the one being read, as the host's printf takes it */
    size_t length;
} Printer;

static uint64_t next_argument(Printer *printer, unsigned size)
{
    uint64_t value = 0, offset = round_up(printer->offset, size);
    memcpy(&value, reach(printer->thread, GENERIC, printer->arguments + offset, size, READ), size);
    printer->offset = offset + size;
    printer->count++;
    return value;
}

static void extend_conversion(Printer *printer, const char *text, size_t length)
{
    if (printer->length + length >= sizeof printer->conversion)
        fault("a printf conversion is too long");
    memcpy(printer->conversion + printer->length, text, length);
    printer->conversion[printer->length += length] = '\0';
}

/* Reads the flags, width and precision, and returns what follows them. */
static const char *read_layout(Printer *printer, const char *format)
{
    for (; *format && strchr("-+ #.*0123456789", *format); format++) {
        char text[16] = {*format};
        if (*format == '*')
            snprintf(text, sizeof text, "%d", (int)next_argument(printer, 4) % FIELD_LIMIT);
        extend_conversion(printer, text, strlen(text));
    }
    return format;
}

/* Formats the conversion after a `%`, and returns what follows it. */
static const char *format_field(Printer *printer, const char *format, char field[FIELD_LIMIT])
{
    unsigned pointer_size = printer->thread->machine->memory->address_bits / 8;
    const char *conversion = printer->conversion;
    printer->length = 0;
    extend_conversion(printer, "%", 1);
    format = read_layout(printer, format);
    size_t shorts = strspn(format, "h"), longs = strspn(format, "lzjt");
    unsigned size = longs > 1 ? 8 : longs ? pointer_size : 4;
    format += shorts + longs;
    if (*format && strchr("diuoxX", *format)) {
        unsigned bits = shorts > 1 ? 8 : shorts ? 16 : 8 * size;
        uint64_t value = next_argument(printer, size) & low_bits(bits);
        extend_conversion(printer, (char[]){'l', 'l', *format}, 3);
        snprintf(field, FIELD_LIMIT, conversion,
                 strchr("di", *format) ? (long long)sign_extend(value, bits) : (long long)value);
        return format + 1;
    }
    extend_conversion(printer, format, 1);
    if (*format && strchr("fFeEgGaA", *format))
        snprintf(field, FIELD_LIMIT, conversion, float_value(&type_f64, next_argument(printer, 8)));
    else if (*format == 'c')
        snprintf(field, FIELD_LIMIT, conversion, (int)next_argument(printer, 4));
    else if (*format == 'p')
        snprintf(field, FIELD_LIMIT, "0x%" PRIx64, next_argument(printer, pointer_size));
    else if (*format == 's')
        snprintf(field, FIELD_LIMIT, conversion,
                 read_string(printer->thread, next_argument(printer, pointer_size)));
    else if (*format == '%')
        strcpy(field, "%");
    else
        fault("printf has no conversion %s", conversion);
    return format + 1;
}

/* Unlike the host's, this printf returns the number of arguments. */
static uint64_t print(Thread *thread, uint64_t format_address, uint64_t arguments)
{
    Machine *machine = thread->machine;
    Printer printer = {.thread = thread, .arguments = arguments};
    for (const char *format = read_string(thread, format_address); *format;) {
        if (*format != '%') {
            APPEND(&machine->pool, machine->printed, *format++);
            continue;
        }
        char field[FIELD_LIMIT] = "";
        format = format_field(&printer, format + 1, field);
        for (const char *next = field; *next; next++)
            APPEND(&machine->pool, machine->printed, *next);
    }
    return printer.count;
}

static uint64_t allocate_on_heap(Memory *memory, uint64_t size)
{
    if (size > HEAP_SIZE)
        return 0;
    return place_region(memory, &memory->areas[HEAP], text_of("a heap block"), size, 16, NULL)
        ->address;
}

/* A freed block keeps its address and loses its bytes, so a later use is out of bounds. */
static void free_on_heap(Memory *memory, uint64_t address)
{
    if (!address)
        return;
    Region *region = region_before(&memory->areas[HEAP], address);
    if (!region || region->address != address || !region->owns_bytes)
        fault("free of 0x%" PRIx64 ", which is no live heap block", address);
    free(region->bytes);
    free(region->written);
    *region = (Region){.name = text_of("a freed heap block"), .address = address};
}

bool call_system(Thread *thread, Text name, const uint64_t arguments[], uint64_t *result)
{
    if (text_is(name, "vprintf"))
        *result = print(thread, arguments[0], arguments[1]);
    else if (text_is(name, "malloc"))
        *result = allocate_on_heap(thread->machine->memory, arguments[0]);
    else if (text_is(name, "free"))
        free_on_heap(thread->machine->memory, arguments[0]);
    else if (text_is(name, "__assertfail"))
        fault("assertion failed at %s:%" PRIu64 ": %s", read_string(thread, arguments[1]),
              arguments[2], read_string(thread, arguments[0]));
    else
        return false;
    return true;
}
