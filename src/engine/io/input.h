/* A file that is being read: its bytes, the user's options and what was guessed. */
#pragma once

#include "engine/io/buffer.h"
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
} AditInput;

void adit_input_clear(AditInput *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditInput, adit_input_clear)

/* Takes @bytes as the contents. */
void adit_input_set_bytes(AditInput *input, GBytes *bytes);

/* Maps or loads @file as the contents. */
gboolean adit_input_load(AditInput *input, GFile *file, GError **error);

/* Says that a stretch has been read, so that a mapped file need not stay in memory. */
void adit_input_release(const AditInput *input, const char *begin, const char *end);

/* Whether the name ends in @extension, such as ".csv", in any case and before any ".gz". */
gboolean adit_input_is(const AditInput *input, const char *extension);

/* The name without its extensions. Free with g_free(). */
char *adit_input_stem(const AditInput *input);

/* The line of @position, from 1. */
gsize adit_input_line(const AditInput *input, const char *position);

/* Puts "file:line: " before @error, or "file: " if @position is NULL. Returns FALSE. */
gboolean adit_input_locate(const AditInput *input, const char *position, GError **error);

#define adit_input_fail(input, position, error, ...)                                               \
    (adit_set_error(error, ADIT_ERROR_DATA, __VA_ARGS__),                                          \
     adit_input_locate(input, position, error), FALSE)

#define adit_input_fail_null(input, position, error, ...)                                          \
    ((void)adit_input_fail(input, position, error, __VA_ARGS__), NULL)

/* Records the value that the option @id had in effect. */
void adit_input_note(const AditInput *input, const char *id, const char *value);

/* The start of a user's text, short enough for a message. */
typedef struct {
    char text[168];
} AditExcerpt;

AditExcerpt adit_excerpt(const char *text);
