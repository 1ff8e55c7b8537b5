/* Sets a report as one web page that loads nothing and runs nothing. */
#include "plot/report/blocks.h"

#include <math.h>

static const char HEAD[] =
    "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\"/>\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
    "<meta http-equiv=\"Content-Security-Policy\"\n"
    "  content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"/>\n"
    "<style>\n"
    "body { font: 15px/1.45 Cantarell, system-ui, sans-serif; color: #222; background: #fff;\n"
    "  max-width: 820px; margin: 3em auto; padding: 0 1.5em; overflow-wrap: break-word }\n"
    "h1 { font-size: 2em; margin: 0 }\n"
    "h2 { font-size: 1.5em; margin: 1.8em 0 .6em; border-bottom: 2px solid #1c5fa8 }\n"
    "h3 { font-size: 1.1em; margin: 1.6em 0 .4em; color: #1c5fa8; break-after: avoid }\n"
    ".note, .headlines span, .facts th { color: #5e5e66 }\n"
    ".note { font-size: .87em; margin: .4em 0 }\n"
    ".headlines { display: flex; flex-wrap: wrap; gap: .5em 2.5em }\n"
    ".headlines b { display: block; font-size: 1.6em }\n"
    ".scroll { overflow-x: auto; margin: .6em 0 }\n"
    "table { border-collapse: collapse; font-size: .93em }\n"
    "th, td { padding: .25em .7em; text-align: left; vertical-align: top;\n"
    "  border-bottom: 1px solid #e2e2e6 }\n"
    "thead th { border-bottom-color: #222; vertical-align: bottom }\n"
    ".facts { width: 100% }\n"
    ".facts th { font-weight: normal; width: 32% }\n"
    ".number { text-align: right; font-variant-numeric: tabular-nums }\n"
    ".card { border-left: 5px solid; background: #f6f6f8; padding: .5em 1em; margin: .6em 0;\n"
    "  break-inside: avoid }\n"
    ".card p { margin: 0 }\n"
    "img { width: 100% }\n"
    "</style>\n";

/* The one way that text gets into the page. */
static void put(GString *html, const char *tag, const char *class, const char *text)
{
    g_autofree char *element =
        class ? g_markup_printf_escaped("<%s class=\"%s\">%s</%s>", tag, class, text, tag)
              : g_markup_printf_escaped("<%s>%s</%s>", tag, text, tag);
    g_string_append(html, element);
}

static void put_headlines(GString *html, const AditBlock *block)
{
    g_string_append(html, "<div class=\"headlines\">");
    for (guint i = 0; i < block->cells->len; i += 2) {
        g_string_append(html, "<div>");
        put(html, "b", NULL, block->cells->pdata[i]);
        put(html, "span", NULL, block->cells->pdata[i + 1]);
        g_string_append(html, "</div>");
    }
    g_string_append(html, "</div>");
}

static void put_table(GString *html, const AditBlock *block)
{
    const gboolean facts = block->kind == ADIT_BLOCK_FACTS;
    g_string_append_printf(html, "<div class=\"scroll\"><table%s>\n",
                           facts ? " class=\"facts\"" : "");
    for (guint i = 0; i < block->cells->len; i += block->columns) {
        const gboolean header = !facts && i == 0;
        g_string_append(html, header ? "<thead><tr>" : "<tr>");
        for (guint column = 0; column < block->columns; column++)
            put(html, header || (facts && column == 0) ? "th" : "td",
                block->numeric[column] ? "number" : NULL, block->cells->pdata[i + column]);
        g_string_append(html, header ? "</tr></thead>\n" : "</tr>\n");
    }
    g_string_append(html, "</table></div>");
}

static void put_card(GString *html, const AditBlock *block)
{
    const AditColour colour = adit_colour(&(AditTheme){0}, adit_group_paint(block->group));
    g_string_append_printf(html, "<div class=\"card\" style=\"border-color: rgb(%ld, %ld, %ld)\">",
                           lround(255 * colour.red), lround(255 * colour.green),
                           lround(255 * colour.blue));
    for (guint i = 0; i < block->cells->len; i++)
        put(html, i ? "p" : "b", NULL, block->cells->pdata[i]);
    g_string_append(html, "</div>");
}

/* As an image, since the ids within cairo's drawings would clash if several stood in one page. */
static gboolean put_figure(GString *html, const AditBlock *block, GError **error)
{
    g_autoptr(GBytes) svg = adit_export_bytes(block->figure, ADIT_SVG, block->page, error);
    if (!svg)
        return FALSE;
    g_autofree char *data = g_base64_encode(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
    g_autofree char *title = g_markup_escape_text(block->title, -1);
    g_string_append_printf(html, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\"/>", title,
                           data);
    return TRUE;
}

static gboolean put_block(GString *html, const AditBlock *block, GError **error)
{
    if (block->title)
        put(html, block->kind == ADIT_BLOCK_CHAPTER ? "h2" : "h3", NULL, block->title);
    if (block->kind == ADIT_BLOCK_HEADLINES)
        put_headlines(html, block);
    else if (block->kind == ADIT_BLOCK_FACTS || block->kind == ADIT_BLOCK_TABLE)
        put_table(html, block);
    else if (block->kind == ADIT_BLOCK_CARD)
        put_card(html, block);
    else if (block->kind == ADIT_BLOCK_FIGURE && !put_figure(html, block, error))
        return FALSE;
    for (guint i = 0; block->kind == ADIT_BLOCK_TEXT && i < block->cells->len; i++)
        put(html, "p", NULL, block->cells->pdata[i]);
    if (block->note)
        put(html, "p", "note", block->note);
    g_string_append_c(html, '\n');
    return TRUE;
}

GBytes *adit_set_html(const char *title, const char *byline, const GPtrArray *blocks,
                      const AditJob *job, GError **error)
{
    g_autoptr(GString) html = g_string_new(HEAD);
    put(html, "title", NULL, title);
    g_string_append(html, "\n</head>\n<body>\n");
    put(html, "h1", NULL, title);
    put(html, "p", "note", byline);
    for (guint i = 0; i < blocks->len; i++) {
        adit_job_set_progress(job, (double)i / blocks->len);
        if (!adit_job_check(job, error) || !put_block(html, blocks->pdata[i], error))
            return NULL;
    }
    g_string_append(html, "</body>\n</html>\n");
    return g_string_free_to_bytes(g_steal_pointer(&html));
}
