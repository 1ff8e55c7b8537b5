/* The tokenizer of every text format. */
#pragma once

#include "engine/base/number.h"

/* A bare cell runs over the first three kinds. */
typedef enum {
    ADIT_BYTE_PLAIN,
    ADIT_BYTE_PADDING,
    ADIT_BYTE_QUOTE,
    ADIT_BYTE_SEPARATOR,
    ADIT_BYTE_LINE_END,
    ADIT_BYTE_COMMENT,
    ADIT_BYTE_BRACE,
} AditByteKind;

typedef struct {
    guint8 kinds[256];
    char separator;       /* the only one, if it does not merge and quotes are doubled; else 0 */
    gboolean merges;      /* a run of separators is one, so no bare cell is empty */
    gboolean backslashes; /* escapes as in ARFF; else quotes are doubled and may span lines */
} AditSyntax;

/* Spaces and tabs are padding unless they are among @separators. */
AditSyntax adit_syntax(const char *separators, const char *quotes, gboolean merges);
void adit_syntax_mark(AditSyntax *syntax, const char *bytes, AditByteKind kind);

typedef enum {
    ADIT_TOKEN_END, /* of the line, which has been passed */
    ADIT_TOKEN_CELL,
    ADIT_TOKEN_OPEN,
    ADIT_TOKEN_CLOSE,
    ADIT_TOKEN_BAD_QUOTE,
} AditToken;

typedef struct {
    const AditSyntax *syntax;
    const char *at;
    const char *end;
    gboolean owes_cell; /* a separator has been passed */
    const char *start;  /* where the last token starts in the file */
    const char *text;   /* the last cell, without padding or quotes; not terminated */
    gsize length;
    gboolean quoted;
    GString *scratch;
} AditScanner;

AditScanner adit_scanner(const AditSyntax *syntax, const char *begin, const char *end);
void adit_scanner_clear(AditScanner *scanner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditScanner, adit_scanner_clear)

AditToken adit_scan(AditScanner *scanner);

/* The last cell, terminated; valid until the next token. */
const char *adit_scanner_text(AditScanner *scanner);

/* Why ADIT_TOKEN_BAD_QUOTE came, translated. */
const char *adit_scanner_quote_fault(const AditScanner *scanner);

/* The start of the line after the one that @at lies in. */
const char *adit_next_line(const char *at, const char *end);

/* The short cut for the commonest cell: passes it if it is a bare number that a double holds to
 * the last unit. */
static inline gboolean adit_scan_number(AditScanner *scanner, char point, double *value)
{
    const char *after = adit_number_read(scanner->at, scanner->end, point, value);
    if (!after || after == scanner->end || !(__builtin_fabs(*value) < 0x1p53))
        return FALSE;
    const AditByteKind kind = scanner->syntax->kinds[(guchar)*after];
    if (kind != ADIT_BYTE_SEPARATOR && kind != ADIT_BYTE_LINE_END)
        return FALSE;
    scanner->owes_cell = kind == ADIT_BYTE_SEPARATOR;
    scanner->at = after + scanner->owes_cell;
    return TRUE;
}
