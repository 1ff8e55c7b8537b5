#include "archives.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

static GBytes *pack(struct archive *archive, const char *const *paths, GBytes *const *contents,
                    gsize count)
{
    gsize room = 1 << 16, used = 0;
    for (gsize i = 0; i < count; i++)
        room += g_bytes_get_size(contents[i]);
    char *packed = g_malloc(room);
    archive_write_set_bytes_in_last_block(archive, 1);
    g_assert_cmpint(archive_write_open_memory(archive, packed, room, &used), ==, ARCHIVE_OK);
    for (gsize i = 0; i < count; i++) {
        const gsize length = g_bytes_get_size(contents[i]);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, paths[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)length);
        archive_write_header(archive, entry);
        archive_write_data(archive, g_bytes_get_data(contents[i], NULL), length);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return g_bytes_new_take(packed, used);
}

GBytes *test_zip_bytes(const char *const *paths, GBytes *const *contents, gsize count)
{
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_zip_set_compression_store(archive);
    return pack(archive, paths, contents, count);
}

GBytes *test_zip(const char *const *parts)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (; *parts; parts += 2) {
        g_ptr_array_add(paths, (gpointer)parts[0]);
        g_ptr_array_add(contents, g_bytes_new_static(parts[1], strlen(parts[1])));
    }
    return test_zip_bytes((const char *const *)paths->pdata, (GBytes *const *)contents->pdata,
                          paths->len);
}

GBytes *test_gzip(const char *text, gsize length)
{
    struct archive *archive = archive_write_new();
    archive_write_set_format_raw(archive);
    archive_write_add_filter_gzip(archive);
    g_autoptr(GBytes) content = g_bytes_new_static(text, length);
    return pack(archive, (const char *const[]){"data"}, &content, 1);
}
