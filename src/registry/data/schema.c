#include "registry/data/schema.h"

#include "author/member.h"

// A step that has been released never changes. Times are seconds since 1970, and no column is ever
// NULL: what is not yet known is '' or 0.
typedef struct Step {
    const char *const *both; // Ends with NULL.
    const char *sqlite, *postgres;
} Step;

static const char *const first_tables[] = {
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",

    "CREATE TABLE accounts (name TEXT PRIMARY KEY, password TEXT NOT NULL, created BIGINT NOT "
    "NULL)",

    "CREATE TABLE sessions (hash TEXT PRIMARY KEY, account TEXT NOT NULL REFERENCES accounts,"
    " csrf TEXT NOT NULL, expires BIGINT NOT NULL)",

    "CREATE TABLE attempts (name TEXT NOT NULL, address TEXT NOT NULL, at BIGINT NOT NULL)",

    "CREATE TABLE tokens (number BIGINT PRIMARY KEY, name TEXT NOT NULL UNIQUE,"
    " hash TEXT NOT NULL UNIQUE, creator TEXT NOT NULL, created BIGINT NOT NULL,"
    " revoked BIGINT NOT NULL DEFAULT 0)",

    // Players can fetch a file only once some channel has listed it.
    "CREATE TABLE files (path TEXT PRIMARY KEY, size BIGINT NOT NULL,"
    " public BIGINT NOT NULL DEFAULT 0)",

    // `verdict` is draft, gated, refused or failed, and `review` is '', approved or rejected.
    "CREATE TABLE packs (hash TEXT PRIMARY KEY, number BIGINT NOT NULL UNIQUE,"
    " size BIGINT NOT NULL, uploader TEXT NOT NULL, uploaded BIGINT NOT NULL,"
    " verdict TEXT NOT NULL DEFAULT 'draft', engine BIGINT NOT NULL DEFAULT 0,"
    " simulation BIGINT NOT NULL DEFAULT 0, playable BIGINT NOT NULL DEFAULT 0,"
    " warnings BIGINT NOT NULL DEFAULT 0, report TEXT NOT NULL DEFAULT '',"
    " sheet TEXT NOT NULL DEFAULT '', picture TEXT NOT NULL DEFAULT '',"
    " envelope TEXT NOT NULL DEFAULT '', envelope_size BIGINT NOT NULL DEFAULT 0,"
    " signer TEXT NOT NULL DEFAULT '', review TEXT NOT NULL DEFAULT '',"
    " reviewer TEXT NOT NULL DEFAULT '', reviewed BIGINT NOT NULL DEFAULT 0,"
    " note TEXT NOT NULL DEFAULT '', pulled BIGINT NOT NULL DEFAULT 0)",

    "CREATE TABLE items (pack TEXT NOT NULL REFERENCES packs, id TEXT NOT NULL, kind TEXT NOT NULL,"
    " rev BIGINT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (pack, id))",
    "CREATE INDEX items_by_id ON items (id)",

    // Every library that a pack needs, directly or not. Until the pack is gated, this and its
    // assets are only what its uploader says.
    "CREATE TABLE needs (pack TEXT NOT NULL REFERENCES packs,"
    " library TEXT NOT NULL REFERENCES packs, PRIMARY KEY (pack, library))",
    "CREATE INDEX needs_by_library ON needs (library)",

    "CREATE TABLE assets (pack TEXT NOT NULL REFERENCES packs, hash TEXT NOT NULL,"
    " size BIGINT NOT NULL, PRIMARY KEY (pack, hash))",

    "CREATE TABLE devices (pack TEXT NOT NULL REFERENCES packs, name TEXT NOT NULL,"
    " ok BIGINT NOT NULL, actor TEXT NOT NULL, at BIGINT NOT NULL, run TEXT NOT NULL,"
    " PRIMARY KEY (pack, name))",

    // `state` is queued, running, done or failed. `tries` tells one lease from the next.
    "CREATE TABLE jobs (number BIGINT PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL,"
    " queued BIGINT NOT NULL, state TEXT NOT NULL DEFAULT 'queued',"
    " tries BIGINT NOT NULL DEFAULT 0, worker TEXT NOT NULL DEFAULT '',"
    " lease BIGINT NOT NULL DEFAULT 0, problem TEXT NOT NULL DEFAULT '')",
    "CREATE INDEX jobs_by_state ON jobs (state, number)",
    "CREATE INDEX jobs_by_subject ON jobs (subject, number)",

    // The signed files are here, in Base64, so that a pull needs nothing but the database.
    "CREATE TABLE channels (name TEXT PRIMARY KEY, version BIGINT NOT NULL DEFAULT 0,"
    " formulas BIGINT NOT NULL DEFAULT 1, expires BIGINT NOT NULL DEFAULT 0,"
    " list TEXT NOT NULL DEFAULT '')",
    "CREATE TABLE kill_lists (hash TEXT PRIMARY KEY, expires BIGINT NOT NULL, file TEXT NOT NULL)",

    // A row holds from the version `since` up to the one before `until`, or to now if that is 0.
    "CREATE TABLE releases (channel TEXT NOT NULL REFERENCES channels,"
    " pack TEXT NOT NULL REFERENCES packs, since BIGINT NOT NULL, until BIGINT NOT NULL DEFAULT 0,"
    " rollout BIGINT NOT NULL, platforms BIGINT NOT NULL, app BIGINT NOT NULL,"
    " PRIMARY KEY (channel, pack, since))",

    "CREATE TABLE history (channel TEXT NOT NULL REFERENCES channels, version BIGINT NOT NULL,"
    " at BIGINT NOT NULL, actor TEXT NOT NULL, action TEXT NOT NULL, subject TEXT NOT NULL,"
    " detail TEXT NOT NULL, formulas BIGINT NOT NULL, PRIMARY KEY (channel, version))",

    // Every pack that a channel's list has ever named.
    "CREATE TABLE listed (channel TEXT NOT NULL REFERENCES channels,"
    " pack TEXT NOT NULL REFERENCES packs, still BIGINT NOT NULL, killed BIGINT NOT NULL DEFAULT 0,"
    " PRIMARY KEY (pack, channel))",

    "CREATE TABLE kills (channel TEXT NOT NULL REFERENCES channels, number BIGINT NOT NULL,"
    " pack TEXT NOT NULL REFERENCES packs, restored BIGINT NOT NULL, PRIMARY KEY (channel, "
    "number))",

    "CREATE TABLE failures (day BIGINT NOT NULL, channel TEXT NOT NULL, platform TEXT NOT NULL,"
    " pack TEXT NOT NULL, reason TEXT NOT NULL, count BIGINT NOT NULL,"
    " PRIMARY KEY (day, channel, platform, pack, reason))",

    "CREATE TABLE audit (number BIGINT PRIMARY KEY, at BIGINT NOT NULL, actor TEXT NOT NULL,"
    " action TEXT NOT NULL, subject TEXT NOT NULL, detail TEXT NOT NULL)",
    "CREATE INDEX audit_by_subject ON audit (subject, number)",

    // A pack's status follows from the rest, so it cannot disagree with them.
    "CREATE VIEW states AS SELECT packs.*, CASE"
    " WHEN pulled = 1 OR EXISTS (SELECT 1 FROM needs JOIN packs AS used ON used.hash = library"
    "  WHERE pack = packs.hash AND used.pulled = 1) THEN 'pulled'"
    " WHEN verdict <> 'gated' THEN verdict"
    " WHEN live.still = 1 THEN 'live'"
    " WHEN live.still = 0 THEN 'retired'"
    " WHEN review <> '' THEN review"
    " ELSE verdict END AS status"
    " FROM packs LEFT JOIN listed AS live ON live.pack = packs.hash AND live.channel = 'live'",
    NULL,
};

static const Step steps[] = {
    {first_tables,

     "CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit"
     " BEGIN SELECT RAISE(ABORT, 'this table only grows'); END;"
     "CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit"
     " BEGIN SELECT RAISE(ABORT, 'this table only grows'); END;"
     "CREATE TRIGGER kills_no_update BEFORE UPDATE ON kills"
     " BEGIN SELECT RAISE(ABORT, 'this table only grows'); END;"
     "CREATE TRIGGER kills_no_delete BEFORE DELETE ON kills"
     " BEGIN SELECT RAISE(ABORT, 'this table only grows'); END",

     "CREATE FUNCTION only_grows() RETURNS trigger LANGUAGE plpgsql AS"
     " $$ BEGIN RAISE EXCEPTION 'this table only grows'; END $$;"
     "CREATE TRIGGER only_grows BEFORE UPDATE OR DELETE OR TRUNCATE ON audit"
     " EXECUTE FUNCTION only_grows();"
     "CREATE TRIGGER only_grows BEFORE UPDATE OR DELETE OR TRUNCATE ON kills"
     " EXECUTE FUNCTION only_grows()"},
};

const int schema_latest = KILN_COUNT(steps);

const char *const schema_tables[] = {
    "settings", "accounts", "tokens",   "files",    "packs",      "items",    "needs",
    "assets",   "devices",  "jobs",     "channels", "kill_lists", "releases", "history",
    "listed",   "kills",    "failures", "audit",    NULL,
};

int schema_version(Database *database) {
    SQL_RUN(database, "CREATE TABLE IF NOT EXISTS migrations"
                      " (version BIGINT PRIMARY KEY, applied BIGINT NOT NULL)");
    int version = (int)member_number(
        SQL_ROW(database, "SELECT max(version) AS version FROM migrations"), "version");
    if (version > schema_latest) {
        database_fail(database, "the database has version %d, and this Kiln reads up to %d",
                      version, schema_latest);
    }
    return version;
}

void schema_migrate(Database *database, int version) {
    for (int done = schema_version(database); done < version; done++) {
        for (const char *const *sql = steps[done].both; *sql; sql++) {
            SQL_RUN(database, *sql);
        }
        database_script(database, steps[done].sqlite, steps[done].postgres);
        SQL_RUN(database, "INSERT INTO migrations VALUES ($1, $2)", sql_number(database, done + 1),
                sql_number(database, database_now(database)));
    }
}
