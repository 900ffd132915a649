#include "client/news.h"

#include "trust/envelope.h"
#include "trust/seal.h"

#include <string.h>

static bool same_bytes(KilnBytes first, KilnBytes second) {
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

// A server that is frozen, or someone who stands in for it, cannot keep old news good for ever.
static KilnStatus check_expiry(const Fetcher *fetcher, SealRole role, Seconds expires,
                               KilnError *error) {
    return expires > setup_now(fetcher->setup)
               ? KILN_OK
               : kiln_fail(error, KILN_UNTRUSTED, "%s has expired, or this device's clock is wrong",
                           kiln_seal_noun(role));
}

// One version is one file, so only the very same one may come again.
static KilnStatus check_version(SealRole role, uint32_t version, uint32_t floor, bool same,
                                KilnError *error) {
    return version > floor || same
               ? KILN_OK
               : kiln_fail(error, KILN_UNTRUSTED,
                           "%s has version %u, which is no later than the %u that was seen before",
                           kiln_seal_noun(role), (unsigned)version, (unsigned)floor);
}

static Purpose purpose_of(const Fetcher *fetcher, SealRole role) {
    const KilnClientDesc *desc = &fetcher->setup->desc;
    return (Purpose){role, desc->game,
                     role == SEAL_LIST || role == SEAL_KILLS ? desc->channel : ""};
}

static KilnStatus fetch_root(Fetcher *fetcher, const State *state, KilnArena *arena, News *news,
                             KilnError *error) {
    KilnBytes file;
    Sealed sealed;
    Root root;
    KilnStatus status =
        kiln_fetch_bytes(fetcher, (KilnFetch){PATH_ROOT}, ROOT_MOST_BYTES, arena, &file, error);
    if (status == KILN_OK) {
        status = kiln_seal_open(file, purpose_of(fetcher, SEAL_ROOT), fetcher->setup->root_keys,
                                &sealed, error);
    }
    if (status == KILN_OK) {
        status = kiln_root_decode(sealed.payload, arena, &root, error);
    }
    if (status == KILN_OK) {
        // An earlier try may have brought a later root than the state's.
        bool again = news->papers.root.size > 0;
        status =
            check_version(SEAL_ROOT, root.version, (again ? news->root : state->root).version,
                          same_bytes(file, (again ? news->papers : state->papers).root), error);
    }
    if (status == KILN_OK) {
        news->papers.root = file;
        news->root = root;
        status = check_expiry(fetcher, SEAL_ROOT, root.expires, error);
    }
    return status;
}

// A retired key may have been stolen, and used to push the version far ahead or to pull everything.
// So what it signed binds its successor to nothing.
static bool floor_holds(const State *state, const News *news) {
    return kiln_keys_hold(news->root.list_keys, &state->papers.floor.signer);
}

static KilnStatus copy_paper(KilnBytes paper, KilnArena *arena, KilnBytes *copy, KilnError *error) {
    *copy = (KilnBytes){kiln_arena_copy(arena, paper.data, paper.size), paper.size};
    return copy->data ? KILN_OK
                      : kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory for a list");
}

// It is nearly always the one that is here already, which is then checked as if it had come again.
static KilnStatus fetch_list_file(Fetcher *fetcher, KilnBytes held, KilnArena *arena,
                                  KilnBytes *file, KilnError *error) {
    Path path = kiln_path_of_list(fetcher->setup->desc.channel);
    Digest known = held.size > 0 ? kiln_digest_of(held) : (Digest){""};
    KilnFetch fetch = {path.text, .known = held.size > 0 ? known.hex : NULL};
    KilnStatus status = kiln_fetch_bytes(fetcher, fetch, LIST_MOST_BYTES, arena, file, error);
    return status == KILN_OK && file->size == 0 ? copy_paper(held, arena, file, error) : status;
}

static KilnStatus fetch_list(Fetcher *fetcher, const State *state, KilnArena *arena, News *news,
                             Papers *papers, KilnError *error) {
    Sealed sealed;
    KilnStatus status = fetch_list_file(fetcher, state->papers.list, arena, &papers->list, error);
    if (status == KILN_OK) {
        status = kiln_seal_open(papers->list, purpose_of(fetcher, SEAL_LIST), news->root.list_keys,
                                &sealed, error);
    }
    if (status == KILN_OK) {
        status = kiln_list_decode(sealed.payload, arena, &news->list, error);
    }
    if (status != KILN_OK) {
        return status;
    }
    const Floor *floor = &state->papers.floor;
    papers->floor = (Floor){news->list.version, sealed.signer, kiln_digest_of(papers->list)};
    if (floor_holds(state, news)) {
        status = check_version(SEAL_LIST, news->list.version, floor->version,
                               kiln_digest_equal(&floor->hash, &papers->floor.hash), error);
    }
    return status == KILN_OK ? check_expiry(fetcher, SEAL_LIST, news->list.expires, error) : status;
}

static KilnStatus fetch_kills(Fetcher *fetcher, const State *state, KilnArena *arena,
                              const News *news, Papers *papers, KilnError *error) {
    const FileRef *ref = &news->list.kills;
    KilnStatus status =
        kiln_ref_matches(ref, state->papers.kills)
            ? copy_paper(state->papers.kills, arena, &papers->kills, error)
            : kiln_fetch_exact(fetcher, SHELF_KILLS, ref, arena, &papers->kills, error);

    Sealed sealed;
    KillList kills;
    if (status == KILN_OK) {
        status = kiln_seal_open(papers->kills, purpose_of(fetcher, SEAL_KILLS),
                                news->root.list_keys, &sealed, error);
    }
    if (status == KILN_OK) {
        status = kiln_kills_decode(sealed.payload, arena, &kills, error);
    }
    if (status == KILN_OK && floor_holds(state, news) &&
        !kiln_kills_continue(&state->kills, &kills)) {
        return kiln_fail(error, KILN_UNTRUSTED, "the kill list lacks entries that it had before");
    }
    return status == KILN_OK ? check_expiry(fetcher, SEAL_KILLS, kills.expires, error) : status;
}

KilnStatus kiln_news_fetch(Fetcher *fetcher, const State *state, KilnArena *arena, News *news,
                           KilnError *error) {
    KilnStatus status = fetch_root(fetcher, state, arena, news, error);
    Papers papers = {news->papers.root};
    if (status == KILN_OK) {
        status = fetch_list(fetcher, state, arena, news, &papers, error);
    }
    if (status == KILN_OK) {
        status = fetch_kills(fetcher, state, arena, news, &papers, error);
    }
    if (status == KILN_OK) {
        news->papers = papers;
    }
    return status;
}

KilnStatus kiln_news_vouch(Fetcher *fetcher, const News *news, const ListedPack *pack,
                           PublicKey *voucher, KilnError *error) {
    KilnArena scratch = {fetcher->setup->desc.allocator};
    KilnBytes file;
    Sealed sealed;
    Envelope envelope;
    KilnStatus status =
        kiln_fetch_exact(fetcher, SHELF_ENVELOPE, &pack->envelope, &scratch, &file, error);
    if (status == KILN_OK) {
        status = kiln_seal_open(file, purpose_of(fetcher, SEAL_ENVELOPE), news->root.gate_keys,
                                &sealed, error);
    }
    if (status == KILN_OK) {
        *voucher = sealed.signer;
        status = kiln_envelope_decode(sealed.payload, &envelope, error);
    }
    if (status == KILN_OK && (!kiln_digest_equal(&envelope.pack.hash, &pack->content.hash) ||
                              envelope.pack.size != pack->content.size)) {
        status = kiln_fail(error, KILN_UNTRUSTED, "the envelope of %s is for another pack",
                           pack->content.hash.hex);
    }
    kiln_arena_release(&scratch);
    return status;
}
