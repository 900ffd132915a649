// kiln import svg.
#include "author/format.h"
#include "author/source.h"
#include "author/written.h"
#include "import/draft.h"
#include "import/svg/art.h"
#include "import/svg/screen.h"
#include "studio/naming.h"
#include "studio/output.h"
#include "studio/svg/wearing.h"

enum { MOST_BUDGET = 10000 };

#define RIG_SIDE 2.0     // In metres: about a player's height.
#define POOR_LIKENESS 18 // In decibels.

typedef struct Import {
    Call *call;
    Notes notes;
    SvgOptions options;
    bool worn;
    Wearing wearing;
} Import;

static bool read_length(Call *call, const char *option, const char *text, const char *min,
                        double *metres) {
    KilnFix length = 0;
    bool read = call_quantity(call, option, text, KILN_UNIT_LENGTH, min, "100m", &length);
    *metres = (double)length / KILN_ONE;
    return read;
}

static bool read_move(Call *call, SvgPoint *offset) {
    const char *const *parts = call_list(call, "move");
    if (!parts[0] || !parts[1] || parts[2]) {
        return call_fail(call, "usage", "Write it like 2cm,-5cm.", "--move needs two lengths");
    }
    return read_length(call, "move", parts[0], "-100m", &offset->x) &&
           read_length(call, "move", parts[1], "-100m", &offset->y);
}

static bool read_placing(Call *call, SvgFitting *fitting) {
    KilnFix angle = 0;
    fitting->turned = call_given(call, "angle");
    fitting->mirrored = call_given(call, "mirror");
    if (fitting->turned && !call_quantity(call, "angle", call_text(call, "angle"), KILN_UNIT_ANGLE,
                                          "-360deg", "360deg", &angle)) {
        return false;
    }
    fitting->angle = angle * SVG_TURN / KILN_ONE;
    return (!call_given(call, "outline") ||
            read_length(call, "outline", call_text(call, "outline"), "0m", &fitting->outline)) &&
           (!call_given(call, "move") || read_move(call, &fitting->offset)) &&
           (!call_given(call, "size") ||
            read_length(call, "size", call_text(call, "size"), "5cm", &fitting->size));
}

static bool read_budget(Import *import) {
    Call *call = import->call;
    uint32_t most = import->wearing.budget;
    uint64_t budget = most;
    if (call_given(call, "budget") && !call_number(call, "budget", 1, MOST_BUDGET, &budget)) {
        return false;
    }
    import->options.budget = (uint32_t)budget;
    return !import->worn || budget <= most ||
           call_fail(call, "usage", "Lower it, or leave it out.",
                     "--budget is %u over the %u shapes that the %s slot has for it",
                     (unsigned)(budget - most), most, call_text(call, "slot"));
}

static bool read_colors(Import *import) {
    static const char *const fates[] = {"keep", "drop"};
    Call *call = import->call;
    uint32_t drops = import->worn;
    if (call_given(call, "background") &&
        !call_choice(call, "background", fates, KILN_COUNT(fates), &drops)) {
        return false;
    }
    import->options.drops_background = drops;
    if (call_given(call, "colour")) {
        KilnColor color;
        if (!kiln_color_parse(call_text(call, "colour"), &color)) {
            return call_fail(call, "usage", "Write it like \"#ffc83d\".",
                             "--colour cannot be \"%s\"", call_text(call, "colour"));
        }
        import->options.color = written_color(call->arena, color);
    }
    return true;
}

static bool read_options(Import *import) {
    Call *call = import->call;
    SvgFitting *fitting = &import->options.fitting;
    import->worn = call_given(call, "slot");
    if (!import->worn && (call_given(call, "on") || call_given(call, "weapon"))) {
        return call_fail(call, "usage", "Add one, such as --slot body or --slot weapon.",
                         "--on and --weapon need --slot");
    }
    fitting->room = (SvgBox){{-RIG_SIDE / 2, -RIG_SIDE / 2}, {RIG_SIDE / 2, RIG_SIDE / 2}};
    fitting->limit = (SvgBox){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    return (!import->worn || wearing_read(call, &import->wearing, fitting)) &&
           read_placing(call, fitting) && read_budget(import) && read_colors(import);
}

static void warn_of_loss(const Import *import, const SvgArt *art) {
    Call *call = import->call;
    uint32_t budget = import->options.budget;
    Diagnostic warning = {SEVERITY_WARNING, "inexact", call->operands[0]};
    if (art->shapes < art->drawn_shapes) {
        warning.code = "over-budget";
        warning.message = kiln_arena_print(
            call->arena,
            "it takes %u shapes, which is %u over the budget of %u, and much was lost to fit it",
            art->drawn_shapes, art->drawn_shapes - budget, budget);
        warning.hint = "A figure is one shape, and every 8 points one more. In your editor, remove "
                       "fine detail and outlines, and join neighbours into a few bold shapes.";
    } else {
        warning.message = "the rig differs plainly from the drawing";
        warning.hint = "Try a larger --size, as a rig's points lie on a grid of 1mm.";
    }
    diagnostics_add(call->diagnostics, warning);
}

static void report(Import *import, const SvgArt *art) {
    Call *call = import->call;
    uint32_t budget = import->options.budget;
    if (art->shapes < art->drawn_shapes) {
        note_choice(&import->notes, "shapes",
                    kiln_arena_print(call->arena,
                                     "as drawn it takes %u, which is %u over its budget",
                                     art->drawn_shapes, art->drawn_shapes - budget),
                    "%u", art->shapes);
    }
    if (art->likeness < POOR_LIKENESS) {
        warn_of_loss(import, art);
    }
    call_set(call, "shapes",
             json_pack("{si si so}", "before", art->drawn_shapes, "after", art->shapes, "budget",
                       budget > 0 ? json_integer(budget) : json_null()));
    call_set(call, "psnr", json_real(round(art->likeness * 10) / 10));
    call_set(call, "bounds",
             json_pack("[[ff][ff]]", round(art->box.min.x * 1000), round(art->box.min.y * 1000),
                       round(art->box.max.x * 1000), round(art->box.max.y * 1000)));
    notes_print(&import->notes, call->text);
    fprintf(call->text, "Made     %u shapes, which match the drawing at %.1f dB\n", art->shapes,
            art->likeness);
    output_list(call, call_text(call, "output"));
}

// The input may take any time to arrive, so others are made to wait only now.
static void write_document(Import *import, const SvgArt *art) {
    Call *call = import->call;
    const char *kind = import->worn ? "cosmetic" : "rig";
    const char *name = naming_from_file(call->arena, call->operands[0]);
    const char *id = naming_choose_id(call, kind, name);
    if (!id) {
        return;
    }
    if (import->worn) {
        wearing_add_blocks(&import->wearing, art->blocks);
    }
    json_t *document = draft_document(kind, id, name, json_incref(art->blocks));
    if (draft_compile(call->engine, document, call->operands[0], call->diagnostics).data &&
        output_claim(call, !call_given(call, "force")) &&
        output_write_text(call, call_text(call, "output"),
                          format_document(call->engine, document, call->arena))) {
        call_set(call, "id", json_string(id));
        report(import, art);
    }
    json_decref(document);
}

static void run(Call *call) {
    Import import = {call, notes_begin(call->operands[0], call->diagnostics)};
    Source source;
    SvgArt art;
    if (read_options(&import) && output_check_path(call, "output", !call_given(call, "force")) &&
        source_read(&source, call->operands[0], SVG_MEGABYTES, call->diagnostics)) {
        KilnBytes file = {(const uint8_t *)source.text, source.size};
        if (svg_art_import(&art, file, &import.options, &import.notes)) {
            write_document(&import, &art);
            json_decref(art.blocks);
        } else {
            notes_print(&import.notes, call->text); // What was left out may be why it failed.
        }
        call_set(call, "choices", json_incref(import.notes.choices));
        call_set(call, "skipped", json_incref(import.notes.skipped));
    }
    notes_release(&import.notes);
}

extern const Command command_import_svg;

const KilnTools kiln_svg_tools = {"svg", (const Handler[]){{&command_import_svg, run}, {0}}};
