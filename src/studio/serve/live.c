#include "studio/serve/live.h"

#include "author/member.h"
#include "studio/serve/problems.h"
#include "studio/workspace/workspace.h"

#include <string.h>

enum {
    GATHERING_MILLISECONDS = 2, // One save is several events.

    // An editor may empty a file or move it away before it writes it, so a fault or an absence must
    // last this long to be told.
    DOUBT_MILLISECONDS = 60,
};

static void advance(Live *live);

static gboolean on_timer(void *context) {
    Live *live = context;
    live->timer = 0;
    live->stirred = true;
    advance(live);
    return G_SOURCE_REMOVE;
}

void live_stir(Live *live) {
    if (!live->stirred && !live->closing) {
        g_clear_handle_id(&live->timer, g_source_remove);
        live->timer = g_timeout_add(GATHERING_MILLISECONDS, on_timer, live);
    }
    live->stirred = true;
}

static void on_stirred(void *context, const char *written) {
    Live *live = context;
    if (written) {
        roster_note_written(&live->roster, written);
    }
    live_stir(live);
}

// What comes of a check.

static bool differ_in(const json_t *first, const json_t *second, const char *key) {
    return !json_equal(json_object_get(first, key), json_object_get(second, key));
}

static void take_verdict(Live *live, Entry *entry, json_t *verdict) {
    Roster *roster = &live->roster;
    json_t *good = json_object_get(verdict, "good");
    bool saved = !live->plan.wide;
    if (saved) {
        bool renamed = !entry->verdict || differ_in(verdict, entry->verdict, "handle") ||
                       g_str_has_suffix(entry->path, "/" WORKSPACE_MANIFEST);
        entry->reach = MAX(entry->reach, renamed ? REACH_PACK : REACH_DEPENDANTS);
    }

    // What it has begun to read is watched from the next look, and may have changed before that.
    if (json_array_size(json_object_get(verdict, "reads")) > 0 &&
        differ_in(verdict, entry->verdict, "reads")) {
        live->stirred = true;
        entry->reach = REACH_PACK;
    }
    bool news = saved || differ_in(verdict, entry->verdict, "ok") ||
                (good && differ_in(good, entry->good, "hash"));
    if (news) {
        entry->checked = ++roster->clock;
    }
    if (good && news) {
        json_decref(entry->good);
        entry->good = json_incref(good);
        entry->pictured = json_is_true(json_object_get(good, "runs")) ? roster->clock : 0;
    }
    json_decref(entry->verdict);
    entry->verdict = json_incref(verdict);
}

// The crash stands as a problem of what was being checked, until that is checked again.
static void take_crash(Live *live, const TaskEnd *end) {
    KilnArena arena = tool_arena();
    Diagnostics diagnostics = {.arena = &arena};
    diagnostics_add_json(&diagnostics, json_object_get(end->result, "diagnostics"));
    if (live->plan.wide) {
        json_decref(live->roster.whole);
        live->roster.whole = problems_by_key(&diagnostics);
    }
    for (guint i = 0; !live->plan.wide && i < live->plan.files->len; i++) {
        Entry *entry = roster_find(&live->roster, live->plan.files->pdata[i]);
        diagnostics.items[0].file = entry->path;
        json_t *verdict =
            json_pack("{sb so}", "ok", false, "problems", problems_by_key(&diagnostics));
        take_verdict(live, entry, verdict);
        json_decref(verdict);
    }
    kiln_arena_release(&arena);
}

static void on_checked(void *context, const TaskEnd *end) {
    Live *live = context;
    live->checking = false;
    if (live->closing) {
        return;
    }
    if (end->ending != ENDING_FINISHED) {
        take_crash(live, end);
    }
    size_t index;
    json_t *verdict;
    json_array_foreach(json_object_get(end->result, "verdicts"), index, verdict) {
        char *path = g_uri_unescape_string(member_text(verdict, "file"), NULL);
        Entry *entry = roster_find(&live->roster, path);
        if (entry) {
            take_verdict(live, entry, verdict);
        }
        g_free(path);
    }
    if (json_object_get(end->result, "whole")) {
        json_decref(live->roster.whole);
        live->roster.whole = json_incref(json_object_get(end->result, "whole"));
    }
    live->checked(live->context);
    advance(live);
}

// What to check next.

// It does the whole of the work, and so tells the child that there is no command to run.
static bool run_plan(void *context, Call *call) {
    check_plan_run(call, &((const Live *)context)->plan);
    return false;
}

static bool plan_changed(Live *live) {
    const Roster *roster = &live->roster;
    for (Entry *entry = roster_first(roster); entry; entry = roster_next(roster, entry)) {
        if (entry->changed) {
            g_ptr_array_add(live->plan.files, entry->path);
        }
        entry->changed = false;
    }
    return live->plan.files->len > 0;
}

// Whatever is broken goes too, as it may lack what has just come, and so do the repository's own
// files, whose caps count the rest.
static bool plan_reach(Live *live) {
    const Roster *roster = &live->roster;
    CheckPlan *plan = &live->plan;
    for (Entry *entry = roster_first(roster); entry; entry = roster_next(roster, entry)) {
        if (entry->reach != REACH_NONE) {
            g_ptr_array_add(entry->reach == REACH_PACK ? plan->packs : plan->sources, entry->path);
        }
        if (entry_is_broken(entry) || !strchr(entry->path, '/')) {
            g_ptr_array_add(plan->files, entry->path);
        }
        entry->reach = REACH_NONE;
    }
    plan->wide = plan->packs->len + plan->sources->len > 0;
    return plan->wide;
}

static bool start_check(Live *live) {
    static const Command check = {"check", ""};
    CheckPlan *plan = &live->plan;
    g_ptr_array_set_size(plan->files, 0);
    g_ptr_array_set_size(plan->sources, 0);
    g_ptr_array_set_size(plan->packs, 0);
    plan->wide = false;
    live->checking =
        (plan_changed(live) || plan_reach(live)) &&
        runner_start(live->runner, &(TaskDesc){&check, NULL, live, run_plan, NULL, on_checked});
    return live->checking;
}

static bool has_bad_news(const Live *live, json_t *problems) {
    json_t *added = problems_apart_from(problems, live->problems);
    bool bad = json_array_size(added) > 0;
    json_decref(added);
    for (const Entry *entry = roster_first(&live->roster); entry;
         entry = roster_next(&live->roster, entry)) {
        bad |= entry->gone;
    }
    return bad;
}

static void settle(Live *live) {
    json_t *problems = roster_problems(&live->roster);
    gint64 wait = (live->trusted - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND;
    if (wait > 0 && live->problems && has_bad_news(live, problems)) {
        live->timer = g_timeout_add((guint)wait, on_timer, live);
        json_decref(problems);
        return;
    }
    roster_forget_gone(&live->roster);
    json_decref(live->problems);
    live->problems = problems;
    live->settled_clock = live->roster.clock;
    live->settled(live->context);
}

static void advance(Live *live) {
    if (live->checking) {
        return;
    }
    if (live->stirred) {
        roster_look(&live->roster);
        g_clear_handle_id(&live->timer, g_source_remove);
        live->stirred = false;
    }
    if (start_check(live)) {
        live->trusted = g_get_monotonic_time() + DOUBT_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
    } else {
        settle(live);
    }
}

void live_open(Live *live, const Call *server) {
    live->runner = runner_create(server, 1);
    live->plan = (CheckPlan){g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    live->roster.watcher.context = live;
    live->roster.watcher.stirred = on_stirred;
    roster_open(&live->roster);
    live_stir(live);
}

void live_stop(Live *live) {
    live->closing = true;
    g_clear_handle_id(&live->timer, g_source_remove);
    runner_destroy(live->runner);
}

void live_close(Live *live) {
    g_ptr_array_unref(live->plan.files);
    g_ptr_array_unref(live->plan.sources);
    g_ptr_array_unref(live->plan.packs);
    roster_close(&live->roster);
    json_decref(live->problems);
}
