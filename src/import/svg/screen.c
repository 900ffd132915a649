#include "import/svg/screen.h"

#include "import/svg/xml.h"
#include "kiln/math.h"

#include <glib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { MEGABYTE = 1024 * 1024, KEPT_MEGABYTES = 8, GZIP_WINDOW = 16 + MAX_WBITS };

typedef enum Loss {
    LOSS_FILTER,
    LOSS_MASK,
    LOSS_PATTERN,
    LOSS_IMAGE,
    LOSS_TEXT,
    LOSS_MESH,
    LOSS_ANIMATION,
    LOSS_SCRIPT,
    LOSS_FOREIGN,
    LOSS_BLEND,
    LOSS_VECTOR_EFFECT,
    LOSS_MARKER,
    LOSS_LINK,
    LOSS_COUNT,
} Loss;

static const struct {
    const char *name, *why;
    const char *elements; // With a space on each side of each.
} losses[LOSS_COUNT] = {
    {"filter", "shapes are drawn with no blur or shadow; draw those as shapes", " filter "},
    {"mask", "masked shapes are drawn whole; use a clip instead", " mask "},
    {"pattern", "a rig has only colours and gradients; expand it into shapes", " pattern hatch "},
    {"image", "a rig has no pixels; trace it into shapes", " image "},
    {"text", "its font is not in the file; convert it to outlines", " text flowRoot "},
    {"mesh gradient", "use linear or radial gradients", " meshgradient meshGradient "},
    {"animation", "the drawing is taken as it is at rest",
     " animate animateTransform animateMotion animateColor set "},
    {"script", "scripts are never run", " script "},
    {"foreignObject", "only SVG's own shapes are drawn", " foreignObject "},
    {"mix-blend-mode", "shapes are painted over one another as usual", ""},
    {"vector-effect", "strokes scale with their shapes", ""},
    {"marker within a marker", "only the outer one is drawn", ""},
    {"link to another file", "nothing outside the SVG is ever read", ""},
};

typedef struct Screening {
    GString *out;
    int open_markers;
    size_t lost[LOSS_COUNT];
} Screening;

// Gives the size that it unpacks to, or stops soon after the limit. With no room it only counts.
static int inflate_all(KilnBytes file, uint8_t *room, size_t *size) {
    uint8_t chunk[16384];
    z_stream stream = {.next_in = file.data, .avail_in = (uInt)file.size};
    int status = inflateInit2(&stream, GZIP_WINDOW);
    while (status == Z_OK && stream.total_out <= (size_t)SVG_UNPACKED_MEGABYTES * MEGABYTE) {
        stream.next_out = room ? room : chunk;
        stream.avail_out = (uInt)(room ? *size + 1 : sizeof chunk);
        status = inflate(&stream, room ? Z_FINISH : Z_NO_FLUSH);
    }
    *size = stream.total_out;
    inflateEnd(&stream);
    return status;
}

static bool unpack(KilnBytes *file, Notes *notes) {
    if (file->size < 2 || memcmp(file->data, "\x1f\x8b", 2) != 0) {
        return true;
    }
    size_t size = 0;
    int status = inflate_all(*file, NULL, &size);
    if (size > (size_t)SVG_UNPACKED_MEGABYTES * MEGABYTE) {
        return note_error(notes, "too-large", "Remove any images from it.",
                          "it unpacks to over %d MB", SVG_UNPACKED_MEGABYTES);
    }
    if (status != Z_STREAM_END) {
        return note_error(notes, "damaged", "Save it again from your editor.",
                          "its compressed data is damaged or cut short");
    }
    uint8_t *room = kiln_arena_alloc(notes->arena, size + 1, 1);
    inflate_all(*file, room, &size);
    *file = (KilnBytes){room, size};
    return true;
}

// What follows each `word` in the text, past any punctuation, unless it starts as a `usual` does.
static size_t count_unusual(const char *text, const char *word, const char *const *usual) {
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, word));) {
        at += strlen(word);
        at += strspn(at, " \t\r\n:\"'");
        bool known = false;
        for (const char *const *start = usual; *start; start++) {
            known = known || g_str_has_prefix(at, *start);
        }
        count += !known;
    }
    return count;
}

// Only counts. What is in CSS is disarmed by the way that librsvg is called.
static void scan_style(Screening *screening, const char *style) {
    static const char *const nothing[] = {NULL};
    static const char *const plain[] = {"none", "normal", "url", NULL};
    static const char *const within[] = {"#", "data:", NULL};
    static const char *const linked[] = {"url", NULL};
    size_t *lost = screening->lost;
    lost[LOSS_FILTER] += count_unusual(style, "filter:", plain);
    lost[LOSS_BLEND] += count_unusual(style, "mix-blend-mode", plain);
    lost[LOSS_VECTOR_EFFECT] += count_unusual(style, "vector-effect", plain);
    lost[LOSS_ANIMATION] += count_unusual(style, "@keyframes", nothing);
    lost[LOSS_LINK] += count_unusual(style, "url(", within);
    lost[LOSS_LINK] += count_unusual(style, "@import", linked);
}

static bool names_marker(const char *style) {
    const char *at = strstr(style, "marker");
    while (at && !g_strstr_len(at, (gssize)strcspn(at, ";"), "url(")) {
        at = strstr(at + strcspn(at, ";"), "marker");
    }
    return at != NULL;
}

static void write_escaped(GString *out, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"", *text)) {
            g_string_append_printf(out, "&#%d;", *text);
        } else {
            g_string_append_c(out, *text);
        }
    }
}

// What is important in the drawing would outrank the style sheet that turns effects off.
static void write_style(GString *out, const char *style) {
    while (*style) {
        size_t length = strcspn(style, ";{}!");
        char *clause = g_strndup(style, length);
        bool effect =
            strstr(clause, "filter") || strstr(clause, "mask") || strstr(clause, "blend-mode");
        write_escaped(out, clause);
        g_free(clause);
        style += length;
        if (effect && *style == '!') {
            style += strcspn(style, ";}");
        } else if (*style) {
            g_string_append_c(out, *style++);
        }
    }
}

static void write_attribute(Screening *screening, const SvgElement *element, const char *name,
                            const char *value) {
    if (strcmp(name, "href") == 0 && value[0] != '#') {
        screening->lost[LOSS_LINK] += !svg_is(element, "a");
        return;
    }
    char *declaration = g_strconcat(name, ":", value, NULL);
    scan_style(screening, declaration);
    screening->lost[LOSS_MARKER] += screening->open_markers > 0 && names_marker(declaration);
    g_free(declaration);
    g_string_append_printf(screening->out, " %s=\"", name);
    (strcmp(name, "style") == 0 ? write_style : write_escaped)(screening->out, value);
    g_string_append_c(screening->out, '"');
}

static bool leaves_out(Screening *screening, const SvgElement *element) {
    if (element->space) {
        screening->lost[LOSS_LINK] +=
            strcmp(element->space, "http://www.w3.org/2001/XInclude") == 0;
        return true;
    }
    // Illustrator keeps its own data in one of these, which nothing draws.
    if (svg_is(element, "foreignObject") && svg_attribute(element, "requiredExtensions")) {
        return true;
    }
    char *word = g_strconcat(" ", element->name, " ", NULL);
    Loss loss = 0;
    while (loss < LOSS_COUNT && !strstr(losses[loss].elements, word)) {
        loss++;
    }
    g_free(word);
    if (loss < LOSS_COUNT) {
        screening->lost[loss]++;
    }
    return loss < LOSS_COUNT;
}

static void write_element(Screening *screening, const SvgElement *element) {
    if (leaves_out(screening, element)) {
        return;
    }
    g_string_append_printf(screening->out, "<%s%s", element->name,
                           element->parent ? "" : " xmlns=\"http://www.w3.org/2000/svg\"");
    for (const char **pair = element->attributes; *pair; pair += 2) {
        write_attribute(screening, element, pair[0], pair[1]);
    }
    g_string_append_c(screening->out, '>');
    if (element->text) {
        scan_style(screening, element->text);
        write_style(screening->out, element->text);
    }
    screening->open_markers += svg_is(element, "marker");
    for (const SvgElement *child = element->child; child; child = child->next) {
        write_element(screening, child);
    }
    screening->open_markers -= svg_is(element, "marker");
    g_string_append_printf(screening->out, "</%s>", element->name);
}

static bool refuse_at(const SvgElement *element, Notes *notes, const char *message) {
    return diagnostics_add(
        notes->diagnostics,
        (Diagnostic){.code = "too-complex",
                     .file = notes->file,
                     .line = element->line,
                     .column = 1,
                     .message = message,
                     .hint = "Unlink its clones in your editor, and remove what is not needed."});
}

// Works out what each element comes to with every <use> expanded, looking at each only once.
static bool measure(const SvgTree *tree, SvgElement *element, int depth, Notes *notes) {
    if (depth + element->height > SVG_MOST_DEPTH) {
        return refuse_at(element, notes,
                         kiln_arena_print(notes->arena, "<use> nests its elements over %d deep",
                                          SVG_MOST_DEPTH));
    }
    if (element->drawn > 0 || element->space) {
        return true;
    }
    if (element->entered) {
        return refuse_at(element, notes, "a <use> refers to an element that it is part of");
    }
    element->entered = true;
    bool uses = svg_is(element, "use");
    size_t drawn = 1;
    int height = 0;
    for (SvgElement *part = uses ? svg_find(tree, svg_attribute(element, "href")) : element->child;
         part; part = uses ? NULL : part->next) {
        if (!measure(tree, part, depth + 1, notes)) {
            return false;
        }
        drawn += part->drawn;
        height = kiln_max(height, part->height + 1);
    }
    element->drawn = drawn;
    element->height = height;
    return drawn <= SVG_MOST_DRAWN ||
           refuse_at(element, notes,
                     kiln_arena_print(notes->arena,
                                      "it has over %d elements, counting each <use> in full",
                                      SVG_MOST_DRAWN));
}

const char *svg_screen(KilnBytes file, Notes *notes) {
    if (file.size == 0) {
        note_error(notes, "empty", "Export or copy it again.", "the file is empty");
        return NULL;
    }
    SvgTree tree;
    if (!unpack(&file, notes) || !svg_parse(&tree, file, notes)) {
        return NULL;
    }
    if (!svg_is(tree.root, "svg")) {
        note_error(notes, "not-svg", "Export the drawing as an SVG file.",
                   "this is not an SVG: its root is <%.40s>%s", tree.root->name,
                   tree.root->space ? ", in another namespace" : "");
        return NULL;
    }
    if (!measure(&tree, tree.root, 1, notes)) {
        return NULL;
    }
    Screening screening = {g_string_new(""), .lost[LOSS_LINK] = tree.outside};
    write_element(&screening, tree.root);
    for (Loss loss = 0; loss < LOSS_COUNT; loss++) {
        note_skipped(notes, losses[loss].name, screening.lost[loss], losses[loss].why);
    }
    const char *text = NULL;
    if (screening.out->len <= (size_t)KEPT_MEGABYTES * MEGABYTE) {
        text = kiln_arena_copy(notes->arena, screening.out->str, screening.out->len);
    } else {
        note_error(notes, "too-complex", "Simplify its paths in your editor.",
                   "its shapes take over %d MB, which is far more than a rig can hold",
                   KEPT_MEGABYTES);
    }
    g_string_free(screening.out, TRUE);
    return text;
}
