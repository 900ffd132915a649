// kiln registry backup and restore. A backup is a folder with the tables as JSON and every file,
// so it can also move a registry between SQLite and PostgreSQL, or a folder and a bucket.
#include "author/source.h"
#include "registry/commands.h"
#include "registry/data/schema.h"
#include "registry/setup.h"
#include "studio/path.h"

#include <glib.h>

#define TABLES_FILE "registry.json"

enum { BACKUP_FORMAT = 1, MOST_MEGABYTES = 2047, SPARE_VERSIONS = 1000 };

// Files never change, so those that an earlier backup left in the folder are kept as they are.
static bool copy_files(Clerk *clerk, const json_t *files, Blobs *from, Blobs *to) {
    size_t index;
    const json_t *file;
    json_array_foreach(files, index, file) {
        const char *path = member_or_empty(file, "path");
        KilnArena scratch = tool_arena();
        KilnBytes bytes;
        KilnError error;
        kiln_fail(&error, KILN_CORRUPT, "\"%s\" is not the path of a stored file", path);
        bool copied =
            g_regex_match_simple("^[a-z]/[0-9a-f]{64}(\\.[a-z]+)?$", path, G_REGEX_DOLLAR_ENDONLY,
                                 0) &&
            (blobs_get(to, path, &scratch, &bytes, NULL) ||
             (blobs_get(from, path, &scratch, &bytes, &error) &&
              blobs_put(to, path, bytes, &error) && blobs_get(to, path, &scratch, &bytes, &error)));
        kiln_arena_release(&scratch);
        if (!copied) {
            return refuse_storage(clerk, &error);
        }
    }
    return true;
}

static void tell(Call *call, const char *verb, const json_t *tables) {
    size_t packs = json_array_size(json_object_get(tables, "packs"));
    size_t files = json_array_size(json_object_get(tables, "files"));
    call_set(call, "packs", json_integer((json_int_t)packs));
    call_set(call, "storedFiles", json_integer((json_int_t)files));
    fprintf(call->text, "%s %zu packs and %zu files.\n", verb, packs, files);
}

static Blobs *open_backup_files(Call *call, const char *folder) {
    return blobs_open(path_join(call->arena, folder, "files"), NULL);
}

// Backing up.

// Writers wait only while the tables are read. The tables are saved last, so a backup that was cut
// short leaves the one before it whole.
static void back_up(Call *call, Clerk *clerk, const char *folder) {
    Database *database = clerk->database;
    json_t *tables = json_object();
    database_begin(database);
    json_t *backup = clerk_keep(
        clerk, json_pack("{si si sI so}", "backup", BACKUP_FORMAT, "schema", schema_latest, "made",
                         (json_int_t)database_now(database), "tables", tables));
    for (const char *const *table = schema_tables; *table; table++) {
        json_object_set(
            tables, *table,
            SQL_ROWS(database, kiln_arena_print(call->arena, "SELECT * FROM %s", *table)));
    }
    Blobs *copy = open_backup_files(call, folder);
    KilnError error;
    if (clerk_commit(clerk) &&
        copy_files(clerk, json_object_get(tables, "files"), clerk->blobs, copy)) {
        if (file_write_durably(path_join(call->arena, folder, TABLES_FILE),
                               bytes_of_text(clerk_json(clerk, backup)), FOR_OWNER, &error)) {
            tell(call, "Saved", tables);
        } else {
            refuse_storage(clerk, &error);
        }
    }
    blobs_close(copy);
}

void run_backup(Call *call) {
    Site site;
    if (!site_read(call, &site)) {
        return;
    }
    Clerk clerk;
    if (clerk_open(&clerk, &site, false) && setup_check(&clerk)) {
        back_up(call, &clerk, call->operands[0]);
    }
    clerk_answer(&clerk, call);
    clerk_close(&clerk);
}

// Restoring.

static bool refuse_backup(Clerk *clerk, const char *why) {
    return refuse(clerk, HTTP_BAD_REQUEST, "bad-backup",
                  "Give the folder that `kiln registry backup` wrote, and use as new a Kiln.",
                  TABLES_FILE " %s", why);
}

static bool is_identifier(const char *name) {
    return *name && strspn(name, "abcdefghijklmnopqrstuvwxyz_") == strlen(name);
}

static void insert_row(Clerk *clerk, const char *table, json_t *row) {
    const char **words = KILN_NEW(&clerk->arena, const char *, json_object_size(row) + 2);
    GString *columns = g_string_new("");
    GString *places = g_string_new("");
    int count = 0;
    const char *column;
    json_t *value;
    json_object_foreach(row, column, value) {
        if (!is_identifier(column) || !(json_is_string(value) || json_is_integer(value))) {
            refuse_backup(clerk, "has a row that no table could");
            break;
        }
        g_string_append_printf(columns, "%s\"%s\"", count ? ", " : "", column);
        g_string_append_printf(places, "%s$%d", count ? ", " : "", count + 1);
        words[++count] = json_is_string(value)
                             ? json_string_value(value)
                             : sql_number(clerk->database, json_integer_value(value));
    }
    char *sql =
        g_strdup_printf("INSERT INTO \"%s\" (%s) VALUES (%s)", table, columns->str, places->str);
    words[0] = sql;
    if (!clerk_trouble(clerk)) {
        database_query(clerk->database, words);
    }
    g_free(sql);
    g_string_free(columns, TRUE);
    g_string_free(places, TRUE);
}

// The rows go into the tables of their own version, which are then migrated as any others are.
static void fill_tables(Clerk *clerk, const json_t *backup) {
    Database *database = clerk->database;
    schema_migrate(database, (int)member_number(backup, "schema"));
    const char *table;
    json_t *rows;
    json_object_foreach(json_object_get(backup, "tables"), table, rows) {
        for (size_t i = 0; i < json_array_size(rows) && !clerk_trouble(clerk); i++) {
            if (is_identifier(table) || refuse_backup(clerk, "names a table that cannot exist")) {
                insert_row(clerk, table, json_array_get(rows, i));
            }
        }
    }
    schema_migrate(database, schema_latest);

    // Clients refuse a list that is no later than one they have seen, and the registry may have
    // published one a second since the backup.
    Seconds since = MAX(database_now(database) - member_number(backup, "made"), 0);
    SQL_RUN(database, "UPDATE channels SET version = version + $1, expires = 0",
            sql_number(database, since + SPARE_VERSIONS));
    audit(clerk, "restore-backup", "", json_pack("{sO}", "made", json_object_get(backup, "made")));
}

static bool check_empty(Clerk *clerk) {
    database_begin(clerk->database);
    return schema_version(clerk->database) == 0 ||
           refuse(clerk, HTTP_CONFLICT, "not-empty", "Restore into a new database or folder.",
                  "there is a registry here already");
}

static void restore(Call *call, Clerk *clerk, const char *folder, const json_t *backup) {
    const json_t *tables = json_object_get(backup, "tables");
    int64_t schema = member_number(backup, "schema");
    if (member_number(backup, "backup") != BACKUP_FORMAT || schema < 1 || schema > schema_latest ||
        !member_number(backup, "made") || !json_array_size(json_object_get(tables, "settings"))) {
        refuse_backup(clerk, "is not a backup, or is from a later Kiln");
        return;
    }
    Blobs *copy = open_backup_files(call, folder);
    if (check_empty(clerk) && clerk_commit(clerk) &&
        copy_files(clerk, json_object_get(tables, "files"), copy, clerk->blobs) &&
        check_empty(clerk)) {
        fill_tables(clerk, backup);
        if (clerk_commit(clerk)) {
            tell(call, "Restored", tables);
            fputs("Pulls, tokens and passwords are as they were then. Redo any change since.\n",
                  call->text);
        }
    }
    blobs_close(copy);
}

void run_restore(Call *call) {
    const char *folder = call->operands[0];
    Site site;
    Source source;
    if (!site_read(call, &site) ||
        !source_read(&source, path_join(call->arena, folder, TABLES_FILE), MOST_MEGABYTES,
                     call->diagnostics)) {
        return;
    }
    json_t *backup = source_parse_json(&source, call->diagnostics);
    if (!backup) {
        return;
    }
    site_make_folder(&site);
    Clerk clerk;
    if (clerk_open(&clerk, &site, true)) {
        restore(call, &clerk, folder, backup);
    }
    clerk_answer(&clerk, call);
    clerk_close(&clerk);
    json_decref(backup);
}
