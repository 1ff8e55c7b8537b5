#include "engine/io/scanner.h"

#include "engine/base/i18n.h"

#include <string.h>

void adit_syntax_mark(AditSyntax *syntax, const char *bytes, AditByteKind kind)
{
    for (; *bytes; bytes++)
        syntax->kinds[(guchar)*bytes] = kind;
}

AditSyntax adit_syntax(const char *separators, const char *quotes, gboolean merges)
{
    AditSyntax syntax = {.merges = merges};
    if (!merges && strlen(separators) == 1 && g_str_equal(quotes, "\""))
        syntax.separator = *separators;
    adit_syntax_mark(&syntax, " \t", ADIT_BYTE_PADDING);
    adit_syntax_mark(&syntax, "\r\n", ADIT_BYTE_LINE_END);
    adit_syntax_mark(&syntax, quotes, ADIT_BYTE_QUOTE);
    adit_syntax_mark(&syntax, separators, ADIT_BYTE_SEPARATOR);
    return syntax;
}

AditScanner adit_scanner(const AditSyntax *syntax, const char *begin, const char *end)
{
    return (AditScanner){syntax, begin, end, .start = begin, .scratch = g_string_new(NULL)};
}

void adit_scanner_clear(AditScanner *scanner)
{
    if (scanner->scratch)
        g_string_free(g_steal_pointer(&scanner->scratch), TRUE);
}

const char *adit_next_line(const char *at, const char *end)
{
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    if (end - at >= 2 && at[0] == '\r' && at[1] == '\n')
        at++;
    return at + (at < end);
}

static inline AditByteKind kind_at(const AditScanner *scanner, const char *at)
{
    return at < scanner->end ? scanner->syntax->kinds[(guchar)*at] : ADIT_BYTE_LINE_END;
}

static AditToken end_cell(AditScanner *scanner, const char *at)
{
    scanner->owes_cell = kind_at(scanner, at) == ADIT_BYTE_SEPARATOR;
    scanner->at = at + scanner->owes_cell;
    return ADIT_TOKEN_CELL;
}

static AditToken scan_bare(AditScanner *scanner)
{
    const AditByteKind last = scanner->syntax->backslashes ? ADIT_BYTE_PADDING : ADIT_BYTE_QUOTE;
    const char *at = scanner->start;
    while (kind_at(scanner, at) <= last)
        at++;
    if (kind_at(scanner, at) == ADIT_BYTE_QUOTE)
        return ADIT_TOKEN_BAD_QUOTE;
    const char *end = at;
    while (end > scanner->start && kind_at(scanner, end - 1) == ADIT_BYTE_PADDING)
        end--;
    scanner->text = scanner->start;
    scanner->length = end - scanner->start;
    scanner->quoted = FALSE;
    return end_cell(scanner, at);
}

/* Appends what the escape after a backslash stands for, and returns its end. */
static const char *unescape(GString *text, const char *at, const char *end)
{
    const char *first = at;
    gunichar code = 0;
    while (at < end && at - first < (*first <= '3' ? 3 : 2) && *at >= '0' && *at <= '7')
        code = code * 8 + (*at++ - '0');
    if (code > 0)
        g_string_append_unichar(text, code);
    if (at > first || at == end)
        return at;
    static const char letters[] = "nrtabfv";
    const char *known = strchr(letters, *at);
    g_string_append_c(text, known ? "\n\r\t\a\b\f\v"[known - letters] : *at);
    return at + 1;
}

/* These two return the end of the closing quote, or NULL. */
static const char *read_escaped(AditScanner *scanner)
{
    const char *at = scanner->start + 1;
    while (kind_at(scanner, at) != ADIT_BYTE_LINE_END) {
        const char byte = *at++;
        if (byte == *scanner->start)
            return at;
        if (byte != '\\')
            g_string_append_c(scanner->scratch, byte);
        else if (kind_at(scanner, at) != ADIT_BYTE_LINE_END)
            at = unescape(scanner->scratch, at, scanner->end);
    }
    return NULL;
}

static const char *read_doubled(AditScanner *scanner)
{
    for (const char *at = scanner->start + 1;;) {
        const char *quote = memchr(at, *scanner->start, scanner->end - at);
        if (!quote)
            return NULL;
        const gboolean doubled = quote + 1 < scanner->end && quote[1] == *quote;
        g_string_append_len(scanner->scratch, at, quote - at + doubled);
        if (!doubled)
            return quote + 1;
        at = quote + 2;
    }
}

static AditToken scan_quoted(AditScanner *scanner)
{
    const gboolean backslashes = scanner->syntax->backslashes;
    g_string_truncate(scanner->scratch, 0);
    const char *at = backslashes ? read_escaped(scanner) : read_doubled(scanner);
    if (!at)
        return ADIT_TOKEN_BAD_QUOTE;
    while (kind_at(scanner, at) == ADIT_BYTE_PADDING)
        at++;
    /* As in `"Big" Joe`, the quotes were part of the text. */
    if (kind_at(scanner, at) <= ADIT_BYTE_QUOTE)
        return backslashes || strpbrk(scanner->scratch->str, "\r\n") ? ADIT_TOKEN_BAD_QUOTE
                                                                     : scan_bare(scanner);
    scanner->text = scanner->scratch->str;
    scanner->length = scanner->scratch->len;
    scanner->quoted = TRUE;
    return end_cell(scanner, at);
}

AditToken adit_scan(AditScanner *scanner)
{
    const gboolean merges = scanner->syntax->merges;
    const char *at = scanner->at;
    AditByteKind kind;
    while ((kind = kind_at(scanner, at)) == ADIT_BYTE_PADDING ||
           (merges && kind == ADIT_BYTE_SEPARATOR))
        at++;
    scanner->start = at;
    if (kind == ADIT_BYTE_BRACE) {
        scanner->at = at + 1;
        return *at == '{' ? ADIT_TOKEN_OPEN : ADIT_TOKEN_CLOSE;
    }
    if (kind <= ADIT_BYTE_SEPARATOR || (scanner->owes_cell && !merges)) {
        const AditToken token = kind == ADIT_BYTE_QUOTE ? scan_quoted(scanner) : scan_bare(scanner);
        if (token == ADIT_TOKEN_BAD_QUOTE)
            scanner->at = adit_next_line(at, scanner->end);
        return token;
    }
    scanner->at = adit_next_line(at, scanner->end);
    return ADIT_TOKEN_END;
}

const char *adit_scanner_text(AditScanner *scanner)
{
    if (scanner->text != scanner->scratch->str) {
        g_string_set_size(scanner->scratch, scanner->length);
        scanner->text = memcpy(scanner->scratch->str, scanner->text, scanner->length);
    }
    return scanner->text;
}

const char *adit_scanner_quote_fault(const AditScanner *scanner)
{
    return scanner->syntax->backslashes
               ? _("A quote is not closed, or stands inside a value; write it as in 'O\\'Neil'")
               : _("A quote opens here and is not closed");
}
