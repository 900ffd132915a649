// The file is screened here. librsvg and GEOS then work in another process, which reports in JSON.
#include "import/svg/art.h"

#include "import/apart.h"
#include "import/svg/convert.h"
#include "import/svg/screen.h"

#include <errno.h>
#include <string.h>

#define ART_FORM "{sO si si sf s[ffff] s[ffffff]}"

typedef struct Job {
    const char *text;
    const SvgOptions *options;
    Notes *notes;
} Job;

static json_t *pack_art(const SvgArt *art) {
    const cairo_matrix_t *m = &art->to_metres;
    return json_pack(ART_FORM, "blocks", art->blocks, "drawn", art->drawn_shapes, "shapes",
                     art->shapes, "likeness", art->likeness, "box", art->box.min.x, art->box.min.y,
                     art->box.max.x, art->box.max.y, "matrix", m->xx, m->yx, m->xy, m->yy, m->x0,
                     m->y0);
}

static bool unpack_art(SvgArt *art, json_t *json) {
    cairo_matrix_t *m = &art->to_metres;
    return json_unpack(json, ART_FORM, "blocks", &art->blocks, "drawn", &art->drawn_shapes,
                       "shapes", &art->shapes, "likeness", &art->likeness, "box", &art->box.min.x,
                       &art->box.min.y, &art->box.max.x, &art->box.max.y, "matrix", &m->xx, &m->yx,
                       &m->xy, &m->yy, &m->x0, &m->y0) == 0;
}

static void work(FILE *out, void *context) {
    const Job *job = context;
    Diagnostics diagnostics = {job->notes->arena};
    Notes notes = notes_begin(job->notes->file, &diagnostics);
    SvgArt art;
    json_t *made = svg_convert(&art, job->text, job->options, &notes) ? pack_art(&art) : NULL;
    json_dumpf(json_pack("{so* so so so}", "art", made, "choices", notes.choices, "skipped",
                         notes.skipped, "diagnostics", diagnostics_to_json(&diagnostics)),
               out, JSON_COMPACT);
}

static bool convert_apart(SvgArt *art, Job job) {
    Notes *notes = job.notes;
    Apart apart = apart_begin(work, &job);
    const char *failure = apart.in ? NULL : strerror(errno);
    json_t *reply = apart.in ? json_loadf(apart.in, 0, NULL) : NULL;
    apart_end(apart);
    if (failure) {
        return note_error(notes, "no-process", "Try again.", "it cannot be read: %s", failure);
    }
    size_t errors = notes->diagnostics->errors;
    json_array_extend(notes->choices, json_object_get(reply, "choices"));
    json_array_extend(notes->skipped, json_object_get(reply, "skipped"));
    diagnostics_add_json(notes->diagnostics, json_object_get(reply, "diagnostics"));
    bool made = unpack_art(art, json_object_get(reply, "art"));
    json_decref(reply);
    if (!made && notes->diagnostics->errors == errors) {
        note_error(notes, "too-complex",
                   "In your editor, simplify paths that cross themselves many times, and remove "
                   "markers and very fine dashes.",
                   "it could not be drawn within %d s and %d MB", APART_SECONDS, APART_MEGABYTES);
    }
    return made;
}

bool svg_art_import(SvgArt *art, KilnBytes file, const SvgOptions *options, Notes *notes) {
    const char *text = svg_screen(file, notes);
    if (!text) {
        return false;
    }
    if (options->color && !strstr(text, "currentColor") && !strstr(text, "currentcolor")) {
        return note_error(notes, "no-effect",
                          "Leave --colour out, and edit the rig's fills instead.",
                          "--colour is for currentColor, which this drawing does not use");
    }
    return convert_apart(art, (Job){text, options, notes});
}
