// Previews a cosmetic: as a sheet, as an icon, in one pose, or in a match.
#include "gate/fitting.h"
#include "studio/output.h"
#include "studio/preview/preview.h"
#include "studio/wear/attire.h"
#include "studio/wear/lookbook.h"

#include <math.h>

enum { ICON_SIDE = 512, POSE_SIDE = 720, SWEEP_STEP = 6, LONGEST_SWEEP = 2 * KILN_TICK_RATE };
enum { LONGEST_POSE = 90 * KILN_TICK_RATE }; // Each frame acts the pose out from its start.

#define ICON_MARGIN 1.08F
#define POSE_MARGIN 1.14F

static bool refuse(Call *call, const char *const *names, const char *where, const char *hint) {
    for (; *names; names++) {
        if (call_given(call, *names)) {
            return call_fail(call, "usage", hint, "--%s does nothing for %s", *names, where);
        }
    }
    return true;
}

static bool is_posed(const Call *call) {
    return call_given(call, "pose") || call_given(call, "icon");
}

bool preview_wants_match(const Call *call) {
    return !is_posed(call) && (call_given(call, "at") || call_given(call, "every") ||
                               call_given(call, "video") || preview_wants_wav(call));
}

static bool check_options(Call *call) {
    static const char *const of_matches[] = {"bots",   "idle",    "tape", "record",
                                             "round",  "overlay", "cam",  "mode",
                                             "no-hud", "hazards", "pace", NULL};
    static const char *const of_scenes[] = {"every", "video", "wear", "sees", NULL};
    if (is_posed(call) && preview_wants_wav(call)) {
        return call_fail(call, "usage", "Leave it out, to hear a match in which it is worn.",
                         "--%s does nothing for a WAV file",
                         call_given(call, "pose") ? "pose" : "icon");
    }
    if (call_given(call, "icon") && call_list(call, "at")[0] && call_list(call, "at")[1]) {
        return call_fail(call, "usage", "Give one time.", "an icon is one picture");
    }
    const char *where = call_given(call, "icon")   ? "an icon"
                        : call_given(call, "pose") ? "a pose"
                                                   : "a cosmetic's sheet";
    return refuse(
               call, of_matches, where,
               "For a match in which it is worn, give --at, --every or --video, and no --pose.") &&
           (!call_given(call, "icon") ||
            refuse(call, of_scenes, where,
                   "An icon is one item, still and as it is. For more, use --pose.")) &&
           (!is_posed(call) ||
            refuse(call, (const char *const[]){"arena", NULL}, where, "It has no arena."));
}

bool preview_pose(Preview *preview, const char *pose, const char *weapon) {
    Content *content = &preview->content;
    Booth *booth = &preview->booth;
    if (!booth_open(booth, preview->call, content, content->variant.tier, preview->desc.seed)) {
        return false;
    }
    preview->tableau = booth_choose(booth, content_cosmetic(content));
    preview->backdrop = content_cosmetic(content)->showcase;
    return booth_direct(booth, pose, weapon, &preview->tableau);
}

void preview_draw_pose(Preview *preview, KilnTicks tick) {
    KilnRect whole = {.max = preview->shot.size};
    preview->tableau.model.time = tick;
    preview->tick = tick;
    if (preview->unlit) {
        kiln_draw_rect(&preview->list, whole, 0,
                       kiln_flat(kiln_color_shade(preview->backdrop, 0.15F)));
    } else if (preview->backdrop.a > 0) {
        booth_draw_backdrop(whole, preview->backdrop, &preview->list);
    }
    booth_frame(&preview->booth, &preview->tableau, preview->area, whole, &preview->list);
}

// One framing holds it at every time that is shown, so that it does not jump about.
static KilnRect frame_times(Preview *preview, const Times *times) {
    Tableau tableau = preview->tableau;
    bool video = call_given(preview->call, "video");
    size_t count =
        video ? (size_t)kiln_min(times->until, LONGEST_SWEEP) / SWEEP_STEP + 1 : times->count;
    KilnRect area = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        tableau.model.time = video ? (KilnTicks)i * SWEEP_STEP : times->items[i];
        area = rect_union(area, booth_measure(&preview->booth, &tableau));
    }
    return area;
}

static void write_pose(Preview *preview, Times *times) {
    Call *call = preview->call;
    bool icon = call_given(call, "icon");
    if (!call_given(call, "at") && !call_given(call, "every")) {
        times->items[0] = preview->tableau.model.time;
    }
    preview->tableau.model.deeds |= call_given(call, "provoke") ? FITTING_EVERY_DEED : 0;
    if (icon && !call_given(call, "pose") && preview->tableau.cosmetic->slot == KILN_WEAR_WEAPON) {
        preview->tableau.model.pose = 0;
    }
    if (icon) {
        preview->backdrop = (KilnColor){0};
        preview->tableau.model.bodiless =
            !call_given(call, "pose") && booth_stands_alone(preview->tableau.cosmetic);
    }
    if ((call_given(call, "video") ? times->until : times->items[times->count - 1]) >
        LONGEST_POSE) {
        call_fail(call, "usage", "Give an earlier time.", "a pose is held for at most 90s");
        return;
    }
    KilnRect area = frame_times(preview, times);
    if (rect_is_empty(area)) {
        diagnostics_add(call->diagnostics,
                        (Diagnostic){.code = "draws-nothing",
                                     .file = preview->content.file,
                                     .message = "nothing of it can be seen then",
                                     .hint = "Try another --at or --pose, or give it a cos.art."});
        return;
    }
    preview->area = rect_scaled(area, icon ? ICON_MARGIN : POSE_MARGIN);
    call_set(call, "pose", json_string(call->game->poses[preview->tableau.model.pose].name));
    preview_write_request(preview, times);
}

static void write_sheet(Preview *preview) {
    const char *file = call_text(preview->call, "output");
    if (!call_given(preview->call, "size")) {
        preview->shot.size = (KilnPoint){0};
    }
    if (lookbook_draw(preview)) {
        sight_apply(preview->sight, &preview->image);
        if (preview_write_png(preview->call, &preview->image, file)) {
            output_list(preview->call, file);
        }
    }
}

void preview_cosmetic(Preview *preview, Times *times) {
    Call *call = preview->call;
    bool single = !call_given(call, "every") && !call_given(call, "video") && times->count == 1;
    if (is_posed(call) && single && !call_given(call, "size")) {
        float side = call_given(call, "icon") ? ICON_SIDE : POSE_SIDE;
        preview->shot.size = (KilnPoint){side, side};
    }
    if (!check_options(call) || !content_plan_rules(call, &preview->content, &preview->desc) ||
        !preview_pose(preview, call_text(call, "pose"), call_text(call, "weapon")) ||
        !preview_start(preview)) {
        return;
    }
    json_object_del(call->result, "mode");
    if (is_posed(call)) {
        write_pose(preview, times);
    } else {
        write_sheet(preview);
    }
}
