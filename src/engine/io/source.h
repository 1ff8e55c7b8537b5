/* A file that is being read: its bytes, the user's options and what was guessed. */
#pragma once

#include "engine/io/read.h"

/* The most columns that a file may have. */
#define ADIT_MAX_COLUMNS 4000000U

typedef struct {
    const char *name; /* stands for the file in messages */
    GFile *file;      /* NULL for contents in memory */
    GBytes *bytes;
    const char *begin; /* the contents; UTF-8 once decoded */
    const char *end;
    gboolean mapped;
    const AditSettings *options;
    AditGuesses *guesses;
    AditJob job;
} AditSource;

void adit_source_clear(AditSource *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditSource, adit_source_clear)

/* Takes @bytes as the contents. */
void adit_source_set_bytes(AditSource *source, GBytes *bytes);

/* Maps or loads @file as the contents. */
gboolean adit_source_load(AditSource *source, GFile *file, GError **error);

/* Unpacks the contents if they are gzip. */
gboolean adit_source_unpack(AditSource *source, GError **error);

/* Fails with ADIT_ERROR_LIMIT if the contents unpack to @size bytes and that is beyond reason. */
gboolean adit_source_may_unpack(const AditSource *source, double size, GError **error);

/* Turns the contents into UTF-8 without a byte-order mark. */
gboolean adit_source_decode(AditSource *source, GError **error);

/* Says that a stretch has been read, so that a mapped file need not stay in memory. */
void adit_source_release(const AditSource *source, const char *begin, const char *end);

/* Whether the name ends in @extension, such as ".csv", in any case and before any ".gz". */
gboolean adit_source_is(const AditSource *source, const char *extension);

/* The name without its extensions. Free with g_free(). */
char *adit_source_stem(const AditSource *source);

/* The line of @position, from 1. */
gsize adit_source_line(const AditSource *source, const char *position);

/* Puts "file:line: " before @error, or "file: " if @position is NULL. Returns FALSE. */
gboolean adit_source_locate(const AditSource *source, const char *position, GError **error);

#define adit_source_fail(source, position, error, ...)                                             \
    (adit_set_error(error, ADIT_ERROR_DATA, __VA_ARGS__),                                          \
     adit_source_locate(source, position, error), FALSE)

#define adit_source_fail_null(source, position, error, ...)                                        \
    ((void)adit_source_fail(source, position, error, __VA_ARGS__), NULL)

/* Records the value that the option @id had in effect. */
void adit_source_note(const AditSource *source, const char *id, const char *value);

/* The start of a user's text, short enough for a message. */
typedef struct {
    char text[168];
} AditExcerpt;

AditExcerpt adit_excerpt(const char *text);

/* Text that grows as far as memory allows. */
typedef struct {
    char *data;
    gsize length;
    gsize capacity;
} AditBuffer;

/* Makes room for @more bytes after the length. */
gboolean adit_buffer_reserve(AditBuffer *buffer, gsize more, GError **error);
gboolean adit_buffer_append(AditBuffer *buffer, const char *text, gsize length, GError **error);

/* Leaves @buffer empty. */
GBytes *adit_buffer_steal(AditBuffer *buffer);
void adit_buffer_clear(AditBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditBuffer, adit_buffer_clear)
