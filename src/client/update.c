// An update: fetch the lists, make room, fetch the files, and only then change the catalogue.
#include "client/news.h"
#include "client/plan.h"
#include "client/view.h"

#include <string.h>

enum { SECONDS_AFTER_SUCCESS = 15 * 60, SECONDS_AFTER_FAILURE = 60, MOST_ROUNDS = 3 };

// For a whole update. With a transport that gives up after three seconds, three tries take ten.
static const uint32_t milliseconds_before_retry[] = {300, 700};

typedef enum Phase { PHASE_LISTS, PHASE_FILES, PHASE_OVER } Phase;

struct KilnUpdate {
    KilnArena arena;
    KilnClient *client;
    KilnUpdateDesc desc;
    Phase phase;
    bool worked; // In this phase.
    KilnError failure;

    const State *state;
    Fetcher fetcher;
    uint32_t retries;
    Report report;
    News news;
    Plan plan;
    uint32_t rounds;  // Of fetching files.
    uint32_t waiting; // Files that the first of them did not bring.
    bool cut_short;   // Something that the player needs may yet come at another try.
};

static bool note(KilnUpdate *update, KilnStatus status, const KilnError *error) {
    if (status != KILN_OK && update->failure.status == KILN_OK) {
        update->failure = *error;
    }
    return status == KILN_OK;
}

static bool note_no_memory(KilnUpdate *update) {
    KilnError error;
    return note(update, kiln_fail(&error, KILN_OUT_OF_MEMORY, "there is no memory for the update"),
                &error);
}

// Work, on any thread.

// A file that is wrong or missing may only be so in one cache, so that is tried again too.
static bool waits_to_retry(KilnUpdate *update, KilnStatus status) {
    bool remote =
        status == KILN_UNREACHABLE || status == KILN_UNTRUSTED || status == KILN_NOT_FOUND;
    if (!remote || update->retries == KILN_COUNT(milliseconds_before_retry) ||
        !kiln_fetch_tell(&update->fetcher, 0)) {
        return false;
    }
    const KilnClock *clock = &update->fetcher.setup->desc.clock;
    clock->wait(clock->context, milliseconds_before_retry[update->retries++]);
    return true;
}

static void fetch_lists(KilnUpdate *update) {
    KilnError error;
    KilnStatus status;
    do {
        status =
            kiln_news_fetch(&update->fetcher, update->state, &update->arena, &update->news, &error);
    } while (waits_to_retry(update, status));

    // That a player is offline is no news, and could not be sent.
    if (!note(update, status, &error) && status != KILN_UNREACHABLE) {
        kiln_report_status(&update->report, status, NULL);
        kiln_report_send(&update->report, &update->fetcher.setup->desc);
    }
}

static KilnStatus fetch_one(KilnUpdate *update, Download *download, KilnError *error) {
    Fetcher *fetcher = &update->fetcher;
    KilnStatus status = download->pack ? kiln_news_vouch(fetcher, &update->news, download->pack,
                                                         &download->voucher, error)
                                       : KILN_OK;
    if (status != KILN_OK || download->present) {
        return status;
    }
    return kiln_fetch_file(fetcher, download->pack ? SHELF_PACK : SHELF_ASSET, &download->file,
                           error);
}

static uint64_t bytes_of(const Download *download) {
    return download->present ? 0 : download->file.size;
}

// One bad file does not hold up the others, but a failure of the network or the device does.
static void fetch_files(KilnUpdate *update) {
    Fetcher *fetcher = &update->fetcher;
    Download *end = update->plan.downloads + update->plan.count;
    for (const Download *download = update->plan.downloads; download < end; download++) {
        fetcher->progress.total += bytes_of(download);
    }
    for (Download *download = update->plan.downloads; download < end; download++) {
        KilnError error;
        KilnStatus status;
        do {
            status = fetch_one(update, download, &error);
        } while (waits_to_retry(update, status));

        download->done = note(update, status, &error);
        kiln_report_status(&update->report, status, download->pack ? &download->file.hash : NULL);
        if (status == KILN_UNREACHABLE || status == KILN_DISK_FAILED ||
            status == KILN_OUT_OF_MEMORY || status == KILN_CANCELLED) {
            update->cut_short = !download->spare;
            if (status == KILN_UNREACHABLE || status == KILN_CANCELLED) {
                return;
            }
            break;
        }
        fetcher->progress.done += download->done ? bytes_of(download) : 0;
        fetcher->progress.total -= download->done ? 0 : bytes_of(download);
    }
    kiln_report_send(&update->report, &fetcher->setup->desc);
}

void kiln_update_work(KilnUpdate *update) {
    if (update->worked || update->phase == PHASE_OVER) {
        return;
    }
    (update->phase == PHASE_LISTS ? fetch_lists : fetch_files)(update);
    update->worked = true;
}

// Advancing, on the client's thread.

static bool same_paper(KilnBytes first, KilnBytes second) {
    return first.size == second.size &&
           (first.size == 0 || memcmp(first.data, second.data, first.size) == 0);
}

// What cannot be saved still holds for this run, so that a full disk cannot keep a pack from being
// pulled. False unless it was made and saved.
static bool change_state(KilnUpdate *update, const Papers *papers, const ContentList *coming) {
    KilnClient *client = update->client;
    const Papers *before = &client->state->papers;
    client->unsaved |= !same_paper(papers->root, before->root) ||
                       !same_paper(papers->list, before->list) ||
                       !kiln_digest_equal(&papers->floor.hash, &before->floor.hash);

    KilnError error;
    State *state = NULL;
    if (!note(update,
              kiln_state_follow(&client->setup, client->state, papers, coming, &state, &error),
              &error)) {
        return false;
    }
    kiln_state_destroy(client->state);
    update->state = client->state = state;
    if (client->unsaved) {
        client->unsaved = !note(update, kiln_state_write(&client->setup, state, &error), &error);
    }
    return !client->unsaved;
}

static bool make_room(KilnUpdate *update, const ContentList *list, Plan *plan) {
    if (!kiln_plan_make(update->client, list, &update->desc, &update->arena, plan)) {
        return note_no_memory(update);
    }
    KilnError error;
    return note(update, kiln_plan_evict(update->client, plan, &error), &error);
}

// New keys and pulls count at once. The new list waits until its packs are here.
static bool take_lists(KilnUpdate *update) {
    const News *news = &update->news;
    Papers papers = update->client->state->papers;
    if (news->papers.root.size == 0) {
        return false;
    }
    papers.root = news->papers.root;
    if (news->papers.list.size == 0) {
        change_state(update, &papers, NULL);
        return false;
    }
    papers.kills = news->papers.kills;
    papers.floor = news->papers.floor;
    return change_state(update, &papers, &news->list) &&
           make_room(update, &news->list, &update->plan);
}

// Gives how many of the files that the player needs did not come.
static uint32_t note_downloads(KilnUpdate *update) {
    KilnClient *client = update->client;
    uint32_t lacking = 0;
    for (uint32_t i = 0; i < update->plan.count; i++) {
        const Download *download = &update->plan.downloads[i];
        Stock *stock = kiln_state_stock(client->state, &download->file.hash);
        lacking += !download->done && !download->spare;
        stock->present |= download->done;
        stock->unavailable = !download->done;
        if (download->done && download->pack) {
            stock->vouched = true;
            stock->voucher = download->voucher;
            client->unsaved = true;
        }
    }
    return lacking;
}

// Whether an owned item would hide only because none of its new revisions could be fetched.
static bool loses_something_owned(const KilnUpdate *update) {
    const KilnClient *client = update->client;
    View view = {&client->setup, client->state, &update->news.list};
    for (uint32_t i = 0; i < update->desc.owned_count; i++) {
        const ListedItem *item = kiln_list_item(view.list, update->desc.owned[i]);
        Candidates candidates = item ? kiln_view_candidates(view, item) : (Candidates){0};
        bool wanted = false;
        bool held = false;
        for (uint32_t j = 0; j < candidates.count; j++) {
            const ListedPack *pack = &view.list->packs[candidates.revisions[j]->pack];
            wanted |= kiln_view_allows(view, pack);
            held |= kiln_view_allows(view, pack) && kiln_view_holds(view, pack);
        }
        if (wanted && !held && kiln_client_item(client, item->id)) {
            return true;
        }
    }
    return false;
}

// True if there is more to fetch: the revisions before those that could not be had.
static bool take_files(KilnUpdate *update) {
    KilnClient *client = update->client;
    uint32_t lacking = note_downloads(update);
    client->waiting = update->waiting = update->rounds++ == 0 ? lacking : update->waiting;
    if (lacking > 0 && !update->cut_short && update->rounds < MOST_ROUNDS &&
        make_room(update, &update->news.list, &update->plan) && update->plan.count > 0) {
        return true;
    }
    for (uint32_t i = 0; i < client->state->stock_count; i++) {
        client->state->stock[i].unavailable = false;
    }
    kiln_view_refresh(&client->setup, client->state);
    if (update->cut_short || (update->waiting > 0 && loses_something_owned(update))) {
        change_state(update, &client->state->papers, &update->news.list);
    } else if (change_state(update, &update->news.papers, NULL)) {
        make_room(update, &client->state->list, &(Plan){0});
    }
    return false;
}

bool kiln_update_advance(KilnUpdate *update) {
    if (update->worked) {
        update->worked = false;
        bool goes_on = (update->phase == PHASE_LISTS ? take_lists : take_files)(update);
        update->phase = goes_on ? PHASE_FILES : PHASE_OVER;
    }
    return update->phase != PHASE_OVER;
}

// Beginning and ending.

static const char *const *copy_texts(KilnArena *arena, const char *const *texts, uint32_t count) {
    const char **copies = KILN_NEW(arena, const char *, count);
    for (uint32_t i = 0; copies && i < count; i++) {
        copies[i] = kiln_arena_copy(arena, texts[i], strlen(texts[i]));
    }
    return copies;
}

KilnStatus kiln_update_begin(KilnClient *client, const KilnUpdateDesc *desc, KilnUpdate **update,
                             KilnError *error) {
    *update = NULL;
    if (client->updating || !client->setup.desc.transport.get) {
        return kiln_fail(error, KILN_MISUSE, "the client %s",
                         client->updating ? "is updating already" : "has no transport");
    }
    KilnArena arena = {client->setup.desc.allocator};
    KilnUpdate *made = KILN_NEW(&arena, KilnUpdate, 1);
    KilnUpdateDesc copy = *desc;
    copy.owned = copy_texts(&arena, desc->owned, desc->owned_count);
    copy.wanted = copy_texts(&arena, desc->wanted, desc->wanted_count);
    if (!made || arena.exhausted) {
        kiln_arena_release(&arena);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory for the update");
    }
    *made = (KilnUpdate){arena,
                         client,
                         copy,
                         .state = client->state,
                         .fetcher = {&client->setup, &made->desc},
                         .report = client->report};
    client->report.count = 0;
    client->updating = true;
    client->urgent = false;
    *update = made;
    return KILN_OK;
}

KilnStatus kiln_update_end(KilnUpdate *update, KilnError *error) {
    if (!update) {
        return KILN_OK;
    }
    if (update->phase != PHASE_OVER) {
        KilnError early;
        note(update, kiln_fail(&early, KILN_CANCELLED, "the update was stopped"), &early);
    }
    KilnClient *client = update->client;
    KilnStatus status = update->failure.status;
    if (error && status != KILN_OK) {
        *error = update->failure;
    }
    for (uint32_t i = 0; i < update->report.count; i++) {
        kiln_report_add(&client->report, update->report.entries[i].mishap,
                        &update->report.entries[i].pack);
    }
    client->updating = false;
    client->next_update = setup_now(&client->setup) +
                          (status == KILN_OK ? SECONDS_AFTER_SUCCESS : SECONDS_AFTER_FAILURE);
    kiln_arena_release(&update->arena);
    return status;
}

KilnStatus kiln_client_sync(KilnClient *client, const KilnUpdateDesc *desc, KilnError *error) {
    KilnUpdate *update;
    KilnStatus status = kiln_update_begin(client, desc, &update, error);
    if (!update) {
        return status;
    }
    do {
        kiln_update_work(update);
    } while (kiln_update_advance(update));
    return kiln_update_end(update, error);
}

// A clock that has been put back must not put the update off.
bool kiln_client_due(const KilnClient *client) {
    Seconds wait = client->next_update - setup_now(&client->setup);
    return !client->updating && (client->urgent || wait <= 0 || wait > SECONDS_AFTER_SUCCESS);
}
