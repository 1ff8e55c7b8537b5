#include "app/shell/manual.h"

#include <md4c.h>
#include <string.h>

typedef struct {
    GPtrArray *blocks;
    AditBlock *block; /* the open one, or NULL */
    guint number;     /* of the next item, or 0 in a list with bullets */
} Reader;

static guint rank(const char *page)
{
    /* Any other page stands at the gap. */
    static const char *const order[] = {"tour.md",
                                        "from-weka.md",
                                        "files.md",
                                        "preprocess.md",
                                        "classify.md",
                                        "bayes-and-trees.md",
                                        "associate.md",
                                        "cluster.md",
                                        "partitions-and-hierarchies.md",
                                        "mixtures-and-maps.md",
                                        "visualize.md",
                                        NULL,
                                        "command-line.md",
                                        "schemes.md",
                                        "installing.md",
                                        "performance.md",
                                        "architecture.md"};
    guint gap = 0;
    for (guint i = 0; i < G_N_ELEMENTS(order); i++) {
        if (!order[i])
            gap = i;
        else if (g_str_equal(order[i], page))
            return i;
    }
    return gap;
}

static int compare_pages(gconstpointer first, gconstpointer second)
{
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    return rank(a) == rank(b) ? strcmp(a, b) : (int)rank(a) - (int)rank(b);
}

GStrv adit_manual_pages(void)
{
    g_auto(GStrv) names =
        g_resources_enumerate_children(ADIT_MANUAL_FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    GPtrArray *pages = g_ptr_array_new();
    for (char **name = names; *name; name++)
        if (g_str_has_suffix(*name, ".md"))
            g_ptr_array_add(pages, g_strdup(*name));
    g_ptr_array_sort(pages, compare_pages);
    g_ptr_array_add(pages, NULL);
    return (GStrv)g_ptr_array_free(pages, FALSE);
}

static GBytes *load(const char *page)
{
    g_autofree char *path = g_strconcat(ADIT_MANUAL_FOLDER, page, NULL);
    return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

char *adit_manual_title(const char *page)
{
    g_autoptr(GBytes) bytes = load(page);
    const char *text = g_bytes_get_data(bytes, NULL);
    text += strspn(text, "# ");
    return g_strndup(text, strcspn(text, "\n"));
}

static void free_string(gpointer string)
{
    g_string_free(string, TRUE);
}

static void free_block(gpointer data)
{
    AditBlock *block = data;
    g_ptr_array_unref(block->cells);
    free_string(block->plain);
    g_free(block->image);
    g_free(block);
}

static AditBlock *open_block(Reader *reader, AditBlockType type)
{
    AditBlock *block = reader->block = g_new0(AditBlock, 1);
    block->type = type;
    block->cells = g_ptr_array_new_with_free_func(free_string);
    block->plain = g_string_new(NULL);
    if (type != ADIT_BLOCK_TABLE)
        g_ptr_array_add(block->cells, g_string_new(NULL));
    g_ptr_array_add(reader->blocks, block);
    return block;
}

static void add_markup(Reader *reader, const char *markup)
{
    const AditBlock *block =
        reader->block ? reader->block : open_block(reader, ADIT_BLOCK_PARAGRAPH);
    g_string_append(block->cells->pdata[block->cells->len - 1], markup);
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    Reader *reader = data;
    if (type == MD_BLOCK_H)
        open_block(reader, ADIT_BLOCK_HEADING)->level = ((MD_BLOCK_H_DETAIL *)detail)->level;
    else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
        reader->number = type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *)detail)->start : 0;
    else if (type == MD_BLOCK_LI)
        open_block(reader, ADIT_BLOCK_ITEM)->number = reader->number ? reader->number++ : 0;
    else if (type == MD_BLOCK_CODE)
        open_block(reader, ADIT_BLOCK_CODE);
    else if (type == MD_BLOCK_TABLE)
        open_block(reader, ADIT_BLOCK_TABLE);
    else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
        g_ptr_array_add(reader->block->cells, g_string_new(NULL));
    if (type == MD_BLOCK_TH)
        reader->block->columns++;
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    Reader *reader = data;
    if (type == MD_BLOCK_TABLE || (reader->block && reader->block->type != ADIT_BLOCK_TABLE))
        reader->block = NULL;
    return 0;
}

static const char *tag_of(MD_SPANTYPE type)
{
    switch (type) {
    case MD_SPAN_EM:
        return "i";
    case MD_SPAN_STRONG:
        return "b";
    case MD_SPAN_CODE:
        return "tt";
    case MD_SPAN_A:
        return "a";
    default:
        return "span";
    }
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data)
{
    Reader *reader = data;
    g_autofree char *markup = NULL;
    if (type == MD_SPAN_A) {
        const MD_ATTRIBUTE *link = &((MD_SPAN_A_DETAIL *)detail)->href;
        g_autofree char *target = g_strndup(link->text, link->size);
        markup = g_markup_printf_escaped("<a href=\"%s\">", target);
    } else {
        markup = g_strdup_printf("<%s>", tag_of(type));
    }
    add_markup(reader, markup);
    if (type == MD_SPAN_IMG && reader->block->type == ADIT_BLOCK_PARAGRAPH) {
        const MD_ATTRIBUTE *source = &((MD_SPAN_IMG_DETAIL *)detail)->src;
        reader->block->type = ADIT_BLOCK_IMAGE;
        reader->block->image =
            g_strdup_printf(ADIT_MANUAL_FOLDER "%.*s", (int)source->size, source->text);
    }
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data)
{
    Reader *reader = data;
    g_autofree char *markup = g_strdup_printf("</%s>", tag_of(type));
    add_markup(reader, markup);
    if (type == MD_SPAN_IMG && reader->block->type == ADIT_BLOCK_IMAGE)
        reader->block = NULL;
    return 0;
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *start, MD_SIZE size, void *data)
{
    Reader *reader = data;
    if (type == MD_TEXT_HTML)
        return 0;
    g_autofree char *text = type == MD_TEXT_SOFTBR ? g_strdup(" ") : g_strndup(start, size);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    add_markup(reader, markup);
    g_string_append(reader->block->plain, text);
    return 0;
}

GPtrArray *adit_manual_read(const char *page)
{
    static const MD_PARSER parser = {.flags = MD_FLAG_TABLES,
                                     .enter_block = enter_block,
                                     .leave_block = leave_block,
                                     .enter_span = enter_span,
                                     .leave_span = leave_span,
                                     .text = add_text};
    g_autoptr(GBytes) bytes = load(page);
    Reader reader = {g_ptr_array_new_with_free_func(free_block)};
    md_parse(g_bytes_get_data(bytes, NULL), (MD_SIZE)g_bytes_get_size(bytes), &parser, &reader);
    return reader.blocks;
}

gboolean adit_block_has_anchor(const AditBlock *block, const char *anchor)
{
    if (block->type != ADIT_BLOCK_HEADING)
        return FALSE;
    g_autoptr(GString) own = g_string_new(NULL);
    for (const char *next = block->plain->str; *next; next = g_utf8_next_char(next)) {
        const gunichar character = g_utf8_get_char(next);
        if (character == ' ' || character == '-')
            g_string_append_c(own, '-');
        else if (g_unichar_isalnum(character))
            g_string_append_unichar(own, g_unichar_tolower(character));
    }
    return g_str_equal(own->str, anchor);
}
