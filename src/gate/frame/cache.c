// Keeps each job's notes in a file that is named by all that they depend on.
//
// A file is the SHA-256 of its name and the rest, and then the notes as JSON. It is renamed into
// place, so another gate sees all of it or none.
// NOLINTNEXTLINE(bugprone-reserved-identifier): dl_iterate_phdr needs it.
#define _GNU_SOURCE

#include "author/text_buffer.h"
#include "document/pack.h"
#include "gate/frame/frame.h"
#include "gate/reach.h"

#include <dirent.h>
#include <inttypes.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { CACHE_FORMAT = 1, LARGEST_FILE = 16 * 1024 * 1024, LIFE_SECONDS = 30 * 24 * 60 * 60 };

static Digest digest_of_text(const char *text) {
    return kiln_digest_of((KilnBytes){(const uint8_t *)text, strlen(text)});
}

// A file's change time moves with every write and cannot be set back, so it tells builds apart
// without the cost of reading them. The program itself has no name here.
static int print_binary(struct dl_phdr_info *info, size_t size, void *out) {
    (void)size;
    struct stat file;
    if (stat(*info->dlpi_name ? info->dlpi_name : "/proc/self/exe", &file) != 0) {
        return !*info->dlpi_name;
    }
    fprintf(out, "%ju %jd %jd.%ld\n", (uintmax_t)file.st_ino, (intmax_t)file.st_size,
            (intmax_t)file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
    return 0;
}

static void print_assets(FILE *out, const Gate *gate, const KilnDocument *document) {
    KilnAssets assets = kiln_pack_assets(gate->pack);
    for (const KilnAsset *asset = assets.items; asset < assets.items + assets.count; asset++) {
        if (asset->node->document == document && gate->read_asset) {
            KilnArena scratch = tool_arena();
            GateAsset found = gate->read_asset(gate->context, asset, &scratch);
            fputs(kiln_digest_of(found.bytes).hex, out);
            for (size_t i = 0; i < found.problem_count; i++) {
                fputs(found.problems[i].message, out);
            }
            kiln_arena_release(&scratch);
        }
    }
}

// Of each document as it was packed, before any variant changed it, and of its assets as they are.
static Digest *digest_documents(const Gate *gate, KilnArena *arena) {
    KilnPack pack = {tool_arena(), gate->engine};
    if (kiln_pack_decode(&pack, gate->bytes, NULL) != KILN_OK) {
        kiln_arena_release(&pack.arena);
        return NULL;
    }
    Digest *digests = KILN_NEW(arena, Digest, pack.count);
    for (uint32_t i = 0; i < pack.count; i++) {
        KilnPack alone = {.engine = gate->engine, .documents = &pack.documents[i], .count = 1};
        TextBuffer buffer;
        FILE *out = text_buffer_open(&buffer);
        fputs(kiln_digest_of(kiln_pack_encode(&alone, &pack.arena)).hex, out);
        print_assets(out, gate, kiln_pack_document(gate->pack, i));
        digests[i] = digest_of_text(text_buffer_close(&buffer, &pack.arena));
    }
    kiln_arena_release(&pack.arena);
    return digests;
}

// A row for each document, with those of the pack that bear on it: what it refers to, and for a
// map or a film what refers to it, which decides what lint finds unused. Libraries are pinned by
// hash in the document itself, and built-ins are part of the build.
static const bool *find_ties(const KilnPack *pack, KilnArena *arena) {
    const KilnDocument *first = kiln_pack_document(pack, 0);
    size_t count = kiln_pack_count(pack);
    bool *ties = KILN_NEW(arena, bool, (count * count));
    for (size_t user = 0; user < count; user++) {
        KilnArena scratch = tool_arena();
        Reach reach = reach_from(&first[user], &scratch);
        for (size_t i = first[user].node_count; i < reach.count; i++) {
            const KilnDocument *owner = reach.nodes[i]->document;
            if (kiln_pack_find(pack, owner->header.id) == owner) {
                size_t used = (size_t)(owner - first);
                ties[user * count + used] = true;
                ties[used * count + user] |= kiln_kind_runs(owner->kind);
            }
        }
        kiln_arena_release(&scratch);
    }
    return ties;
}

bool cache_name_subjects(const Gate *gate, Subject *subjects, size_t count) {
    KilnArena arena = tool_arena();
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    fprintf(out, "%d %s %s %" PRIu64 " %d\n", CACHE_FORMAT, gate->game->name, gate->game->build,
            gate->seed, gate->fast);
    bool known = dl_iterate_phdr(print_binary, out) == 0;
    const char *setting = text_buffer_close(&buffer, &arena);
    const Digest *digests = known ? digest_documents(gate, &arena) : NULL;
    const bool *ties = find_ties(gate->pack, &arena);
    for (size_t i = 0; digests && i < count; i++) {
        out = text_buffer_open(&buffer);
        fprintf(out, "%s%s\n", setting, digests[i].hex);
        for (size_t other = 0; other < count; other++) {
            fputs(ties[i * count + other] ? digests[other].hex : "", out);
        }
        subjects[i].digest = digest_of_text(text_buffer_close(&buffer, &arena));
    }
    kiln_arena_release(&arena);
    return digests != NULL;
}

static const char *name_of(KilnArena *arena, const GateJob *job) {
    return kiln_arena_print(arena, "%s.%s", job->subject->digest.hex, job->stage->name);
}

static Digest seal(KilnArena *arena, const GateJob *job, const char *text) {
    return digest_of_text(kiln_arena_print(arena, "%s%s", name_of(arena, job), text));
}

json_t *cache_read(const char *folder, const GateJob *job) {
    KilnArena arena = tool_arena();
    const char *path = kiln_arena_print(&arena, "%s/%s", folder, name_of(&arena, job));
    struct stat file;
    bool fits = stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size <= LARGEST_FILE;
    FILE *stream = fits ? fopen(path, "rb") : NULL;
    json_t *notes = NULL;
    if (stream) {
        char *text = KILN_NEW(&arena, char, (size_t)file.st_size + 1);
        if (fread(text, 1, (size_t)file.st_size, stream) > KILN_HASH_DIGITS &&
            memcmp(text, seal(&arena, job, text + KILN_HASH_DIGITS).hex, KILN_HASH_DIGITS) == 0) {
            notes = json_loads(text + KILN_HASH_DIGITS, 0, NULL);
        }
        fclose(stream);
    }
    kiln_arena_release(&arena);
    return notes;
}

static void make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

void cache_write(const char *folder, const GateJob *job) {
    KilnArena arena = tool_arena();
    const char *path = kiln_arena_print(&arena, "%s/%s", folder, name_of(&arena, job));
    char *temporary = (char *)kiln_arena_print(&arena, "%s.XXXXXX", path);
    make_folders(temporary);
    char *text = json_dumps(job->notes, JSON_COMPACT);
    int descriptor = text ? mkstemp(temporary) : -1;
    if (descriptor >= 0) {
        bool written = dprintf(descriptor, "%s%s", seal(&arena, job, text).hex, text) > 0;
        if (close(descriptor) != 0 || !written || rename(temporary, path) != 0) {
            unlink(temporary);
        }
    }
    free(text);
    kiln_arena_release(&arena);
}

void cache_prune(const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return;
    }
    time_t oldest = time(NULL) - LIFE_SECONDS;
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
        struct stat file;
        bool ours = strspn(entry->d_name, "0123456789abcdef") == KILN_HASH_DIGITS;
        if (ours && fstatat(dirfd(entries), entry->d_name, &file, 0) == 0 &&
            file.st_mtime < oldest) {
            unlinkat(dirfd(entries), entry->d_name, 0);
        }
    }
    closedir(entries);
}
