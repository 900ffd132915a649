// Checks a BVH file's frames against its header.
#include "import/motion/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n\f\v"

enum { LONGEST_QUOTE = 24, MOST_CHANNELS = 6 };

typedef struct Scan {
    const Source *source;
    Notes *notes;
    char *text;        // A copy, for assimp.
    size_t at, length; // Of the latest word. At the end its length is 0.
    bool starts_line;
} Scan;

static bool next_word(Scan *scan) {
    const char *gap = scan->text + scan->at + scan->length;
    size_t blanks = strspn(gap, BLANKS);
    scan->starts_line = memchr(gap, '\n', blanks) || memchr(gap, '\r', blanks);
    scan->at += scan->length + blanks;
    scan->length = strcspn(scan->text + scan->at, BLANKS);
    return scan->length > 0;
}

static bool is_word(const Scan *scan, const char *word) {
    return scan->length == strlen(word) && memcmp(scan->text + scan->at, word, scan->length) == 0;
}

static bool refuse(const Scan *scan, const char *message, const char *hint) {
    return source_report_at(scan->source, scan->at,
                            (Diagnostic){.code = "bad-motion", .message = message, .hint = hint},
                            scan->notes->diagnostics);
}

static bool refuse_word(const Scan *scan, const char *wanted) {
    const char *word = scan->text + scan->at;
    if (scan->length == 0) {
        return refuse(scan, kiln_arena_print(scan->notes->arena, "the file ends before %s", wanted),
                      "It may have been cut short. Export or copy it again.");
    }
    int shown = scan->length < LONGEST_QUOTE ? (int)scan->length : LONGEST_QUOTE;
    return refuse(scan,
                  kiln_arena_print(scan->notes->arena, "there is \"%.*s\" in place of %s", shown,
                                   word, wanted),
                  memchr(word, ',', scan->length)
                      ? "Write decimals with a point, and only blanks between numbers."
                      : "Correct it, or export the file again.");
}

static bool read_number(const Scan *scan, const char *wanted, double *value) {
    const char *word = scan->text + scan->at;
    char *end = NULL;
    *value = strtod(word, &end);
    return (scan->length > 0 && end == word + scan->length && fabs(*value) < 1e12 &&
            strspn(word, "0123456789+-.eE") == scan->length) ||
           refuse_word(scan, wanted);
}

static bool next_number(Scan *scan, const char *wanted, double *value) {
    next_word(scan);
    return read_number(scan, wanted, value);
}

static bool expect(Scan *scan, const char *word) {
    next_word(scan);
    return is_word(scan, word) ||
           refuse_word(scan, kiln_arena_print(scan->notes->arena, "\"%s\"", word));
}

// assimp takes one word for a name, and 3ds Max writes "Bip01 L Hand".
static void join_name(Scan *scan) {
    next_word(scan);
    char *name = scan->text + scan->at;
    size_t length = strcspn(name, "{\r\n");
    while (length > 0 && strchr(BLANKS, name[length - 1])) {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        name[i] = strchr(BLANKS, name[i]) ? '_' : name[i];
    }
    scan->length = length;
}

static bool scan_hierarchy(Scan *scan, size_t *channels) {
    int depth = 0;
    while (next_word(scan) && !is_word(scan, "MOTION")) {
        double number = 0;
        depth += is_word(scan, "{") - is_word(scan, "}");
        if (depth > CAPTURE_DEEPEST) {
            return refuse(scan, "the joints are nested too deeply", "Check its braces.");
        }
        if (is_word(scan, "ROOT") || is_word(scan, "JOINT")) {
            join_name(scan);
        } else if (is_word(scan, "OFFSET")) {
            for (int axis = 0; axis < 3; axis++) {
                if (!next_number(scan, "an offset's number", &number)) {
                    return false;
                }
            }
        } else if (is_word(scan, "CHANNELS")) {
            if (!next_number(scan, "a count of channels", &number)) {
                return false;
            }
            if (number != 0 && number != 3 && number != MOST_CHANNELS) {
                return refuse_word(scan, "a count of 0, 3 or 6 channels");
            }
            *channels += (size_t)number;
        }
    }
    return (scan->length > 0 || refuse_word(scan, "\"MOTION\"")) &&
           (*channels > 0 || refuse(scan, "no joint has any channels", "Export it again."));
}

// Some exporters count one frame too few. More than were promised cannot be a file cut short.
static void recount(Source *file, const Scan *header, size_t frames) {
    Notes *notes = header->notes;
    const char *text = header->text;
    note_choice(notes, "frames",
                kiln_arena_print(notes->arena, "the file has that many, though it says %.*s",
                                 (int)header->length, text + header->at),
                "%zu", frames);
    file->text = kiln_arena_print(notes->arena, "%.*s%zu%s", (int)header->at, text, frames,
                                  text + header->at + header->length);
    file->size = strlen(file->text);
}

// A frame may run over several lines, so lines matter only once the total is wrong.
static bool scan_frames(Scan *scan, Source *file, const Scan *header, double declared,
                        size_t channels) {
    KilnArena *arena = scan->notes->arena;
    Scan line = *scan;
    Scan uneven = {0};
    size_t total = 0;
    for (bool more = true; more; total += more) {
        double value = 0;
        more = next_word(scan);
        if ((scan->starts_line || !more) && !uneven.text) {
            uneven = total % channels != 0 ? line : uneven;
            line = *scan;
        }
        if (more && !read_number(scan, "a number", &value)) {
            return false;
        }
    }
    if ((double)total == declared * (double)channels) {
        return declared > 1 || refuse(header, "a motion needs at least two frames",
                                      "Export it again with its animation.");
    }
    if (uneven.text) {
        return refuse(&uneven,
                      kiln_arena_print(arena, "this frame does not have %zu numbers", channels),
                      "It needs one for each channel. The file may have been cut short.");
    }
    size_t frames = total / channels;
    if ((double)frames > declared) {
        recount(file, header, frames);
        return true;
    }
    return refuse(header,
                  kiln_arena_print(arena, "the file says that it has %.0f frames, and it has %zu",
                                   declared, frames),
                  "Correct this count, unless the file has been cut short.");
}

bool bvh_prepare(Bundle *bundle, const Source *source, Notes *notes) {
    Scan scan = {source, notes, kiln_arena_copy(notes->arena, source->text, source->size)};
    size_t channels = 0;
    double frames = 0;
    double period = 0;
    bundle->files[0].text = scan.text;
    if (!scan_hierarchy(&scan, &channels) || !expect(&scan, "Frames:") ||
        !next_number(&scan, "a count of frames", &frames)) {
        return false;
    }
    Scan header = scan;
    return expect(&scan, "Frame") && expect(&scan, "Time:") &&
           next_number(&scan, "a frame's time", &period) &&
           (period >= 1e-4 || refuse_word(&scan, "a frame's time of at least 0.0001 seconds")) &&
           scan_frames(&scan, bundle->files, &header, frames, channels);
}
