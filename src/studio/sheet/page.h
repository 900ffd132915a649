// What the parts of the check sheet share.
#ifndef KILN_STUDIO_SHEET_PAGE_H
#define KILN_STUDIO_SHEET_PAGE_H

#include "author/member.h"
#include "gate/gate.h"
#include "studio/diff/diff.h"
#include "studio/preview/preview.h"
#include "studio/sheet/html.h"

typedef struct Page {
    Call *call;
    FILE *out;
    const Content *content;
    json_t *report;
    uint32_t threads;
    const Side *old; // NULL without --against.
} Page;

// One document of the pack.
typedef struct Item {
    const KilnDocument *document;
    const char *id;
    bool is_subject; // The pack is for its sake.
    GateRun run;     // The match of its stills.

    // With a scene and a stage, if it is a map that the game can open and draw. The rest is lent.
    Content content;
} Item;

extern const char *const sheet_style[]; // CSS in parts, and then NULL.

// Reading the report. Whatever is absent is NULL or zero.

static inline double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

bool text_is(const json_t *object, const char *key, const char *text);
json_t *page_metrics(const Page *page, const char *stage, const Item *item);

// Pictures.

// Opens a map, a film or a cosmetic of some content for a run. False, with nothing reported, if the
// game refuses it.
bool map_open(Call *call, const Content *content, const KilnDocument *map, const GateRun *run,
              Content *opened);
void map_close(Call *call, Content *opened);

// Starts a run's match or its sitting, with pictures `width` wide. Stop it whatever has failed.
bool camera_start(Call *call, const Content *opened, const GateRun *run, int width,
                  Preview *camera);
// The same for a cosmetic as `kiln preview` shows it best, from close by.
bool camera_pose(Call *call, const Content *opened, const GateRun *run, int width, Preview *camera);
void camera_stop(Preview *camera);

void page_image(const Page *page, const Image *image, const char *description);
void page_figure(const Page *page, const Image *image, const char *caption);
const char *page_time(const Page *page, KilnTicks tick);

// Sections. Each writes nothing if it has nothing to say.

void page_stills(const Page *page, const Item *item);
void page_advantage(const Page *page, const Item *item);
void page_sights(const Page *page, const Item *item);
void page_findings(const Page *page, const Item *item, const char *severity); // NULL: of no item.
void page_flagged(const Page *page, const Item *item);
void page_play(const Page *page, const Item *item);
void page_arenas(const Page *page, const Item *item);
void page_cost(const Page *page, const Item *item);
void page_rating(const Page *page, const Item *item);
void page_words(const Page *page, const Item *item);
void page_devices(const Page *page, const Item *item);
void page_measurements(const Page *page, const Item *item);
void page_credits(const Page *page, const Item *item);
void page_changes(const Page *page, const Item *item);

#endif
