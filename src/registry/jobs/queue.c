#include "registry/jobs/queue.h"

#define CLAIMABLE "kind = $1 AND (state = 'queued' OR (state = 'running' AND lease < $2))"

// Players may be waiting for such a pack, and no number of uploads must delay it.
#define APPROVED "EXISTS (SELECT 1 FROM packs WHERE hash = subject AND review = 'approved')"

void queue_add(Clerk *clerk, const char *kind, const char *subject) {
    Database *database = clerk->database;
    if (!SQL_ROW(database,
                 "SELECT number FROM jobs"
                 " WHERE kind = $1 AND subject = $2 AND state IN ('queued', 'running')",
                 kind, subject)) {
        SQL_RUN(database,
                "INSERT INTO jobs (number, kind, subject, queued)"
                " VALUES ((SELECT coalesce(max(number), 0) + 1 FROM jobs), $1, $2, $3)",
                kind, subject, clerk_now(clerk));
    }
}

bool queue_has_work(Clerk *clerk, const char *kind) {
    return SQL_ROW(clerk->database, "SELECT number FROM jobs WHERE " CLAIMABLE " LIMIT 1", kind,
                   clerk_now(clerk));
}

// A pack that has passed before keeps its verdict, as nothing has been found wrong with it.
static void give_up(Clerk *clerk, const Lease *lease, const char *problem) {
    Database *database = clerk->database;
    SQL_RUN(database, "UPDATE jobs SET state = 'failed', problem = $2 WHERE number = $1",
            sql_number(database, lease->job), problem);
    SQL_RUN(database, "UPDATE packs SET verdict = 'failed' WHERE hash = $1 AND verdict = 'draft'",
            lease->subject.hex);
    audit(clerk, "give-up", lease->subject.hex, json_pack("{ss}", "problem", problem));
}

bool queue_claim(Clerk *clerk, const char *kind, Seconds length, Lease *lease) {
    Database *database = clerk->database;
    const json_t *job;
    while ((job = SQL_ROW(database,
                          "SELECT * FROM jobs WHERE " CLAIMABLE " ORDER BY " APPROVED
                          " DESC, number LIMIT 1",
                          kind, clerk_now(clerk)))) {
        *lease = (Lease){member_number(job, "number"), member_number(job, "tries") + 1, length};
        kiln_digest_parse(member_text(job, "subject"), &lease->subject);
        if (lease->try > JOB_TRIES) {
            give_up(clerk, lease, "its last worker stopped answering");
            continue;
        }
        SQL_RUN(database,
                "UPDATE jobs SET state = 'running', tries = $2, worker = $3, lease = $4"
                " WHERE number = $1",
                sql_number(database, lease->job), sql_number(database, lease->try), clerk->actor,
                sql_number(database, database_now(database) + length));
        return true;
    }
    return false;
}

bool queue_renew(Clerk *clerk, const Lease *lease) {
    Database *database = clerk->database;
    return SQL_ROW(database,
                   "UPDATE jobs SET lease = $4 WHERE number = $1 AND tries = $2"
                   " AND state = 'running' AND lease >= $3 RETURNING number",
                   sql_number(database, lease->job), sql_number(database, lease->try),
                   clerk_now(clerk), sql_number(database, database_now(database) + lease->length));
}

void queue_finish(Clerk *clerk, const Lease *lease) {
    SQL_RUN(clerk->database, "UPDATE jobs SET state = 'done', problem = '' WHERE number = $1",
            sql_number(clerk->database, lease->job));
}

void queue_fail(Clerk *clerk, const Lease *lease, const char *problem) {
    problem = json_string_value(clerk_keep(clerk, json_text(&clerk->arena, problem)));
    if (lease->try >= JOB_TRIES) {
        give_up(clerk, lease, problem);
    } else {
        SQL_RUN(clerk->database, "UPDATE jobs SET state = 'queued', problem = $2 WHERE number = $1",
                sql_number(clerk->database, lease->job), problem);
    }
}

void queue_return(Clerk *clerk, const Lease *lease) {
    SQL_RUN(clerk->database,
            "UPDATE jobs SET state = 'queued', tries = tries - 1 WHERE number = $1",
            sql_number(clerk->database, lease->job));
}
