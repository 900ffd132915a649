#include "client/fetch.h"

#include <stdio.h>
#include <string.h>

#define PART_SUFFIX ".part"

enum { FIRST_ROOM = 4096 };

bool kiln_fetch_tell(const Fetcher *fetcher, uint64_t more) {
    const KilnUpdateDesc *desc = fetcher->desc;
    KilnProgress progress = {fetcher->progress.done + more, fetcher->progress.total};
    return !desc->progress || desc->progress(desc->context, progress);
}

// One request, and why its sink refused the rest.
typedef struct Intake {
    Fetcher *fetcher;
    size_t size, most;
    KilnStatus refusal;
} Intake;

static bool refuse(Intake *intake, KilnStatus refusal) {
    intake->refusal = refusal;
    return false;
}

static bool fits(Intake *intake, size_t offset, KilnBytes part) {
    return (offset == intake->size && part.size <= intake->most - offset) ||
           refuse(intake, KILN_UNTRUSTED);
}

static KilnStatus get(Intake *intake, KilnFetch fetch, KilnSink sink, KilnError *error) {
    const char *path = fetch.path;
    const KilnTransport *transport = &intake->fetcher->setup->desc.transport;
    KilnStatus status = transport->get(transport->context, fetch, sink, error);
    switch (intake->refusal) {
    case KILN_OK:
        return status;
    case KILN_UNTRUSTED:
        return kiln_fail(error, KILN_UNTRUSTED, "%s runs on past %zu bytes", path, intake->most);
    case KILN_DISK_FAILED:
        return kiln_fail(error, KILN_DISK_FAILED, "%s cannot be written to the store", path);
    case KILN_OUT_OF_MEMORY:
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory for %s", path);
    default:
        return kiln_fail(error, KILN_CANCELLED, "the update was stopped");
    }
}

static KilnStatus refuse_substitute(const char *path, KilnError *error) {
    return kiln_fail(error, KILN_UNTRUSTED, "%s is not the file that the content list names", path);
}

// Into memory.

typedef struct Buffer {
    Intake intake;
    KilnArena *arena;
    uint8_t *data;
    size_t room;
} Buffer;

static bool take_in_memory(void *context, size_t offset, KilnBytes part) {
    Buffer *buffer = context;
    Intake *intake = &buffer->intake;
    if (!fits(intake, offset, part)) {
        return false;
    }
    if (!buffer->data || offset + part.size > buffer->room) {
        size_t room = 2 * (offset + part.size) + FIRST_ROOM;
        uint8_t *larger = KILN_NEW(buffer->arena, uint8_t, room);
        if (!larger) {
            return refuse(intake, KILN_OUT_OF_MEMORY);
        }
        buffer->data = buffer->data ? memcpy(larger, buffer->data, offset) : larger;
        buffer->room = room;
    }
    memcpy(buffer->data + offset, part.data, part.size);
    intake->size += part.size;
    return kiln_fetch_tell(intake->fetcher, 0) || refuse(intake, KILN_CANCELLED);
}

KilnStatus kiln_fetch_bytes(Fetcher *fetcher, KilnFetch fetch, size_t most, KilnArena *arena,
                            KilnBytes *bytes, KilnError *error) {
    Buffer buffer = {{fetcher, 0, most}, arena};
    KilnStatus status = get(&buffer.intake, fetch, (KilnSink){take_in_memory, &buffer}, error);
    *bytes = (KilnBytes){buffer.data, buffer.intake.size};
    return status;
}

KilnStatus kiln_fetch_exact(Fetcher *fetcher, Shelf shelf, const FileRef *ref, KilnArena *arena,
                            KilnBytes *bytes, KilnError *error) {
    Path path = kiln_path_of(shelf, &ref->hash);
    KilnStatus status =
        kiln_fetch_bytes(fetcher, (KilnFetch){path.text}, ref->size, arena, bytes, error);
    return status == KILN_OK && !kiln_ref_matches(ref, *bytes) ? refuse_substitute(path.text, error)
                                                               : status;
}

// Into the store.

typedef struct Part {
    Intake intake;
    const KilnFiles *files;
    char name[sizeof(Digest) + sizeof PART_SUFFIX];
} Part;

bool kiln_part_parse(const char *name, Digest *hash) {
    Digest stem = {""};
    const size_t digits = sizeof stem.hex - 1;
    if (strlen(name) < digits || strcmp(name + digits, PART_SUFFIX) != 0) {
        return false;
    }
    memcpy(stem.hex, name, digits);
    return kiln_digest_parse(stem.hex, hash);
}

static bool drop_part(Part *part) {
    part->intake.size = 0;
    return part->files->remove(part->files->context, part->name) == KILN_OK;
}

static bool take_on_disk(void *context, size_t offset, KilnBytes bytes) {
    Part *part = context;
    Intake *intake = &part->intake;
    bool starts_again = offset == 0 && intake->size > 0;
    if (starts_again && !drop_part(part)) {
        return refuse(intake, KILN_DISK_FAILED);
    }
    if (!fits(intake, offset, bytes)) {
        return false;
    }
    if (part->files->append(part->files->context, part->name, bytes) != KILN_OK) {
        return refuse(intake, KILN_DISK_FAILED);
    }
    intake->size += bytes.size;
    return kiln_fetch_tell(intake->fetcher, intake->size) || refuse(intake, KILN_CANCELLED);
}

// Finds out how much is on the disk, and whether that is the whole file.
static KilnStatus examine(Part *part, const FileRef *ref, bool *whole, KilnError *error) {
    KilnArena scratch = {part->intake.fetcher->setup->desc.allocator};
    KilnBytes bytes = {0};
    KilnStatus status =
        part->files->read(part->files->context, part->name, ref->size, &scratch, &bytes);
    *whole = status == KILN_OK && kiln_ref_matches(ref, bytes);
    part->intake.size = status == KILN_OK ? bytes.size : 0;
    kiln_arena_release(&scratch);

    bool useless = status == KILN_TOO_LARGE || (part->intake.size == ref->size && !*whole);
    if (useless) {
        status = drop_part(part) ? KILN_OK : KILN_DISK_FAILED;
    }
    return status == KILN_OK || status == KILN_NOT_FOUND
               ? KILN_OK
               : kiln_fail(error, status, "%s cannot be read from the store", part->name);
}

static KilnStatus fetch_rest(Part *part, const char *path, const FileRef *ref, KilnError *error) {
    bool whole = false;
    KilnStatus status = get(&part->intake, (KilnFetch){path, part->intake.size},
                            (KilnSink){take_on_disk, part}, error);
    status = status == KILN_OK ? examine(part, ref, &whole, error) : status;
    status = status == KILN_OK && !whole ? refuse_substitute(path, error) : status;
    if (status == KILN_UNTRUSTED) {
        part->intake.refusal = KILN_OK;
        drop_part(part);
    }
    return status;
}

KilnStatus kiln_fetch_file(Fetcher *fetcher, Shelf shelf, const FileRef *ref, KilnError *error) {
    Path path = kiln_path_of(shelf, &ref->hash);
    Part part = {{fetcher, 0, ref->size}, &fetcher->setup->desc.files};
    snprintf(part.name, sizeof part.name, "%s" PART_SUFFIX, ref->hash.hex);

    bool whole = false;
    KilnStatus status = examine(&part, ref, &whole, error);
    if (status == KILN_OK && !whole) {
        bool resumed = part.intake.size > 0;
        status = fetch_rest(&part, path.text, ref, error);

        // The fault may have been in the part that was here already.
        status =
            status == KILN_UNTRUSTED && resumed ? fetch_rest(&part, path.text, ref, error) : status;
    }
    if (status == KILN_OK &&
        part.files->commit(part.files->context, part.name, ref->hash.hex) != KILN_OK) {
        return kiln_fail(error, KILN_DISK_FAILED, "%s cannot be written to the store", path.text);
    }
    return status;
}
