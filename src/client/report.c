#include "client/report.h"

#include "trust/paths.h"

#include <string.h>

void kiln_report_add(Report *report, Mishap mishap, const Digest *pack) {
    Digest hash = pack ? *pack : (Digest){""};
    for (uint32_t i = 0; i < report->count; i++) {
        if (report->entries[i].mishap == mishap &&
            kiln_digest_equal(&report->entries[i].pack, &hash)) {
            return;
        }
    }
    if (report->count < MISHAPS_IN_A_REPORT) {
        report->entries[report->count].mishap = mishap;
        report->entries[report->count++].pack = hash;
    }
}

void kiln_report_status(Report *report, KilnStatus status, const Digest *pack) {
    switch (status) {
    case KILN_UNREACHABLE:
        kiln_report_add(report, MISHAP_UNREACHABLE, pack);
        break;
    case KILN_NOT_FOUND:
        kiln_report_add(report, MISHAP_MISSING, pack);
        break;
    case KILN_UNTRUSTED:
    case KILN_CORRUPT:
        kiln_report_add(report, MISHAP_UNTRUSTED, pack);
        break;
    case KILN_DISK_FAILED:
        kiln_report_add(report, MISHAP_DISK, pack);
        break;
    default:
        break;
    }
}

// Every value is a plain name or a hash, so none needs escaping.
static const char *to_json(const Report *report, const KilnClientDesc *desc, KilnArena *arena) {
    static const char *const names[MISHAP_COUNT] = MISHAP_NAMES;
    const char *entries = "";
    for (uint32_t i = 0; i < report->count; i++) {
        entries = kiln_arena_print(arena, "%s%s{\"reason\":\"%s\",\"pack\":\"%s\"}", entries,
                                   i ? "," : "", names[report->entries[i].mishap],
                                   report->entries[i].pack.hex);
    }
    return kiln_arena_print(arena, "{\"channel\":\"%s\",\"platform\":\"%s\",\"failures\":[%s]}",
                            desc->channel, KilnPlatform_choices[desc->platform].name, entries);
}

void kiln_report_send(Report *report, const KilnClientDesc *desc) {
    if (!desc->report_failures || report->count == 0) {
        report->count = 0;
        return;
    }
    KilnArena scratch = {desc->allocator};
    const char *json = to_json(report, desc, &scratch);
    KilnBytes body = {(const uint8_t *)json, strlen(json)};
    if (!scratch.exhausted && desc->transport.post(desc->transport.context, PATH_FAILURES, body,
                                                   NULL) != KILN_UNREACHABLE) {
        report->count = 0;
    }
    kiln_arena_release(&scratch);
}
