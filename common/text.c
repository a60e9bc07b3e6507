/* UTF-8, and escaping text for each place that it is written to. */
#include "text.h"

#include <stdarg.h>
#include <string.h>

size_t text_decode(const char *text, size_t length, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (length == 0) return 0;
    const uint32_t lead = (unsigned char)text[0];
    if (lead < 0x80) {
        *code = lead;
        return 1;
    }
    const size_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || bytes > length) return 0;
    uint32_t value = lead & (0x7FU >> bytes);
    for (size_t i = 1; i < bytes; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (uint32_t)(text[i] & 0x3F);
    }
    if (value < least[bytes] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return 0;
    *code = value;
    return bytes;
}

size_t text_encode(uint32_t code, char bytes[4]) {
    static const uint32_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t count = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = count - 1; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(leads[count] | code);
    return count;
}

bool text_is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

static int character_width(uint32_t code) {
    static const struct {
        uint32_t first, last;
        int width;
    } ranges[] = {{0x300, 0x36f, 0},    {0x1100, 0x115f, 2},   {0x200b, 0x200d, 0},
                  {0x2b50, 0x2b55, 2},  {0x2e80, 0xa4cf, 2},   {0xac00, 0xd7a3, 2},
                  {0xf900, 0xfaff, 2},  {0xfe00, 0xfe0f, 0},   {0xfe30, 0xfe6f, 2},
                  {0xff01, 0xff60, 2},  {0x1f004, 0x1f004, 2}, {0x1f300, 0x1faff, 2},
                  {0x20000, 0x3fffd, 2}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (code >= ranges[i].first && code <= ranges[i].last) return ranges[i].width;
    return 1;
}

int text_width(const char *text) {
    int width = 0;
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code = 0;
        size_t bytes = text_decode(text, left, &code);
        bool escaped = bytes == 0 || text_is_control(code);
        if (bytes == 0) bytes = 1;
        width += escaped ? (int)(bytes * strlen("\\xNN")) : character_width(code);
        text += bytes;
        left -= bytes;
    }
    return width;
}

/* Each character in `special` is written as the matching one of `replacements`. */
static void write_escaped(FILE *stream, const char *text, const char *special,
                          const char *const *replacements, bool json) {
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0xFFFD;
        const size_t decoded = text_decode(text, (size_t)(end - text), &code);
        const size_t bytes = decoded ? decoded : 1;
        const char *found = strchr(special, *text);
        if (found) {
            fputs(replacements[found - special], stream);
        } else if (decoded && !text_is_control(code)) {
            fwrite(text, 1, bytes, stream);
        } else if (json) {
            fprintf(stream, "\\u%04x", (unsigned)code);
        } else {
            for (size_t i = 0; i < bytes; i++) fprintf(stream, "\\x%02x", (unsigned char)text[i]);
        }
        text += bytes;
    }
}

void text_write_terminal(FILE *stream, const char *text) {
    static const char *const tab[] = {"\\t"};
    write_escaped(stream, text, "\t", tab, false);
}

void text_write_json(FILE *stream, const char *text) {
    static const char *const escapes[] = {"\\\"", "\\\\", "\\n"};
    fputc('"', stream);
    write_escaped(stream, text, "\"\\\n", escapes, true);
    fputc('"', stream);
}

void text_write_xml(FILE *stream, const char *text) {
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    write_escaped(stream, text, "&<>\"'", entities, false);
}

void text_write_csv(FILE *stream, const char *text) {
    static const char *const doubled[] = {"\"\""};
    const bool quoted = strpbrk(text, ",\"") != NULL;
    if (quoted) fputc('"', stream);
    if (*text && strchr("=+-@", *text)) fputc('\'', stream);
    write_escaped(stream, text, "\"", doubled, false);
    if (quoted) fputc('"', stream);
}

void text_write_base64(FILE *stream, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', stream);
    }
}

void text_report(FILE *stream, const char *format, ...) {
    if (!stream) return;
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_write_terminal(stream, line);
    fputc('\n', stream);
}
