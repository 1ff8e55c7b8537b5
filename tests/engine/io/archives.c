#include "archives.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

static GBytes *pack(struct archive *archive, const char *const *parts, gsize last_length)
{
    gsize room = 1 << 16, used = 0;
    for (const char *const *part = parts; *part; part += 2)
        room += part[2] ? strlen(part[1]) : last_length;
    char *packed = g_malloc(room);
    archive_write_set_bytes_in_last_block(archive, 1);
    g_assert_cmpint(archive_write_open_memory(archive, packed, room, &used), ==, ARCHIVE_OK);
    for (; *parts; parts += 2) {
        const gsize length = parts[2] ? strlen(parts[1]) : last_length;
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, parts[0]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)length);
        archive_write_header(archive, entry);
        archive_write_data(archive, parts[1], length);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return g_bytes_new_take(packed, used);
}

GBytes *test_zip(const char *const *parts)
{
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_zip_set_compression_store(archive);
    return pack(archive, parts, strlen(parts[g_strv_length((GStrv)parts) - 1]));
}

GBytes *test_gzip(const char *text, gsize length)
{
    struct archive *archive = archive_write_new();
    archive_write_set_format_raw(archive);
    archive_write_add_filter_gzip(archive);
    return pack(archive, (const char *const[]){"data", text, NULL}, length);
}
