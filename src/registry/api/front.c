#include "registry/api/front.h"

#include "registry/lists/signing.h"

#define CONTENT_TYPE "application/octet-stream"

// The first is how long a pull may take to get through a CDN.
#define CACHE_BRIEFLY "public, max-age=30, stale-if-error=86400"
#define CACHE_FOR_EVER "public, max-age=31536000, immutable"

enum { MOST_CACHED_BYTES = 128 * 1024 * 1024 };

static void free_reply(void *reply) {
    reply_release(reply);
    g_free(reply);
}

void front_open(Front *front) {
    *front =
        (Front){.signed_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_reply),
                .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_reply)};
    g_rw_lock_init(&front->lock);
    g_mutex_init(&front->refreshing);
}

void front_close(Front *front) {
    g_hash_table_unref(front->signed_files);
    g_hash_table_unref(front->files);
    g_free(front->edition);
    g_rw_lock_clear(&front->lock);
    g_mutex_clear(&front->refreshing);
}

static Reply *new_reply(KilnBytes bytes, const char *cache_control) {
    Reply reply = {HTTP_OK,
                   CONTENT_TYPE,
                   g_bytes_new(bytes.data, bytes.size),
                   cache_control,
                   .tag = kiln_digest_of(bytes),
                   .shared = true};
    return g_memdup2(&reply, sizeof reply);
}

static Reply copy_reply(const Reply *reply) {
    g_bytes_ref(reply->body);
    return *reply;
}

bool front_find(Front *front, const char *path, Reply *reply) {
    g_rw_lock_reader_lock(&front->lock);
    const Reply *found = g_hash_table_lookup(front->signed_files, path);
    found = found ? found : g_hash_table_lookup(front->files, path);
    if (found) {
        *reply = copy_reply(found);
    }
    g_rw_lock_reader_unlock(&front->lock);
    return found;
}

// When it is full it starts again, as what is asked for is nearly always what is newest.
Reply front_add(Front *front, const char *path, KilnBytes bytes) {
    Reply *kept = new_reply(bytes, CACHE_FOR_EVER);
    Reply reply = copy_reply(kept);
    g_rw_lock_writer_lock(&front->lock);
    if (front->bytes + bytes.size > MOST_CACHED_BYTES) {
        g_hash_table_remove_all(front->files);
        front->bytes = 0;
    }
    front->bytes += bytes.size;
    g_hash_table_replace(front->files, g_strconcat("/", path, NULL), kept);
    g_rw_lock_writer_unlock(&front->lock);
    return reply;
}

static void put_signed(Front *front, Clerk *clerk, const char *path, const char *base64) {
    if (*base64) {
        Reply *reply = new_reply(clerk_bytes(clerk, base64), CACHE_BRIEFLY);
        g_rw_lock_writer_lock(&front->lock);
        g_hash_table_replace(front->signed_files, g_strconcat("/", path, NULL), reply);
        g_rw_lock_writer_unlock(&front->lock);
    }
}

// A new root comes with new lists, so their versions speak for it too.
void front_refresh(Front *front, Clerk *clerk) {
    g_mutex_lock(&front->refreshing);
    const char *edition =
        clerk_json(clerk, SQL_ROWS(clerk->database, "SELECT version FROM channels ORDER BY name"));
    if (!clerk_trouble(clerk) && g_strcmp0(edition, front->edition) != 0) {
        json_t *rows = SQL_ROWS(clerk->database, "SELECT name, list, value AS root FROM channels"
                                                 " JOIN (SELECT value FROM settings"
                                                 " WHERE name = 'root') AS root ON 1 = 1");
        size_t index;
        json_t *row;
        json_array_foreach(rows, index, row) {
            put_signed(front, clerk, PATH_ROOT, member_text(row, "root"));
            put_signed(front, clerk, kiln_path_of_list(member_text(row, "name")).text,
                       member_text(row, "list"));
        }
        g_free(front->edition);
        front->edition = clerk_trouble(clerk) ? NULL : g_strdup(edition);
    }
    g_mutex_unlock(&front->refreshing);
}
