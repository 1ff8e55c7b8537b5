/* A lesson as its file gives it; docs/lessons.md describes the format. Immutable. */
#pragma once

#include "plot/view.h"

#include <gio/gio.h>

#define ADIT_LESSON_EXTENSION "lesson"

typedef enum {
    ADIT_DATA_EXAMPLE,
    ADIT_DATA_GENERATED,
    ADIT_DATA_FILE,
} AditDataKind;

/* A step stands alone: nothing in it depends on the steps before. The texts are plain, and in the
 * user's language. */
typedef struct {
    char *name; /* of its group, for errors */
    char *title;
    char *text;
    char *exercise; /* may be empty */
    AditDataKind data_kind;
    char *data;           /* a file's name, or a generator with its options */
    GPtrArray *filters;   /* AditSettings */
    const char *tab;      /* static */
    AditSettings *scheme; /* NULL if nothing is run */
    AditSettings *setup;  /* NULL without a scheme */
    AditSettings *view;   /* for a tab's own page, just its id */
    AditSettings *query;  /* of ADIT_QUERY_OPTIONS */
    gboolean has_query;
    /* The stretch of the timeline that a clicker goes through, from 0. G_MAXSIZE is the end. */
    gsize first_moment;
    gsize last_moment;
} AditLessonStep;

typedef struct {
    GFile *file;
    GKeyFile *keys; /* the file's text; a built-in lesson's is translated */
    char *title;
    GPtrArray *steps; /* AditLessonStep; at least one */
} AditLesson;

/* @file names the lesson in errors, and has its data files beside it. */
AditLesson *adit_lesson_parse(const char *text, gsize length, GFile *file, GError **error);
AditLesson *adit_lesson_read(GFile *file, GError **error);

AditLesson *adit_lesson_ref(const AditLesson *lesson);
void adit_lesson_unref(AditLesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditLesson, adit_lesson_unref)

static inline const AditLessonStep *adit_lesson_step(const AditLesson *lesson, guint index)
{
    return lesson->steps->pdata[index];
}

/* Puts the file, the group @step and, unless it is NULL, @key before the message of @error. */
void adit_lesson_locate_error(const AditLesson *lesson, const char *step, const char *key,
                              GError **error);

gboolean adit_lesson_save_copy(const AditLesson *lesson, GFile *file, GError **error);

/* Whether the name of @file is that of a lesson. */
gboolean adit_is_lesson(GFile *file);

gboolean adit_lesson_is_built_in(const AditLesson *lesson);

/* The addresses of the built-in lessons, in teaching order. */
GStrv adit_built_in_lessons(void);

/* The title at one of those addresses, without reading the steps. Free with g_free(). */
char *adit_built_in_lesson_title(const char *uri);
