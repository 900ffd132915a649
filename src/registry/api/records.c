// Reading the audit trail, and what clients have reported.
#include "registry/api/packs.h"

enum { USUAL_DAYS = 7 };

static void list_audit(Request *request) {
    page_give(request, "audit",
              SQL_ROWS(request->database,
                       "SELECT number, at, actor, action, subject, detail AS \"detail{}\","
                       " " SUBJECT_NAME " FROM audit WHERE number < $1 AND $2 IN ('', subject)"
                       " ORDER BY number DESC LIMIT $3",
                       page_before(request), member_or_empty(request->args, "subject"),
                       page_limit(request)),
              "number");
}

// Counts change as they are read, so a page's place is only its rank.
static void list_failures(Request *request) {
    Database *database = request->database;
    int64_t days = member_number(request->args, "days");
    int64_t today = database_now(database) / SECONDS_IN_A_DAY;
    json_t *rows = SQL_ROWS(
        database,
        "SELECT *, " SUBJECT_NAME " FROM (SELECT channel, platform, pack AS subject, reason,"
        " sum(count) AS count, sum(CASE WHEN day = $1 THEN count ELSE 0 END) AS today,"
        " row_number() OVER (ORDER BY sum(count), pack, reason, channel, platform) AS rank"
        " FROM failures WHERE day > $2 GROUP BY channel, platform, pack, reason) AS totals"
        " WHERE rank < CAST($3 AS BIGINT) ORDER BY rank DESC LIMIT $4",
        sql_number(database, today), sql_number(database, today - (days ? days : USUAL_DAYS)),
        page_before(request), page_limit(request));
    page_give(request, "failures", rows, "rank");
}

static const Field audit_fields[] = {
    {"subject", FIELD_TEXT, "Only what was done to this, such as a pack's hash.", .most = 96},
    FIELDS_PAGE,
    {0},
};

static const Field failure_fields[] = {
    {"days", FIELD_NUMBER, "How many to count over, in UTC and with today. 7 if left out.",
     .least = 1, .most = FAILURE_DAYS_KEPT},
    FIELDS_PAGE,
    {0},
};

const Route record_routes[] = {
    {"GET", "/api/audit", ACCESS_PERSON, "List all that has been done, newest first.",
     "`audit`, each with `at`, `actor`, `action`, `subject`, `item` and `detail`; and `next`.",
     audit_fields, list_audit},
    {"GET", "/api/failures", ACCESS_AGENT, "Count clients' failures, commonest first.",
     "`failures`, each with `channel`, `platform`, the pack as `subject`, `item`, `reason`, "
     "`count` "
     "and `today`; and `next`.",
     failure_fields, list_failures},
    {0},
};
