// What the groups and pictures around a command add up to, for every renderer alike.
#ifndef KILN_BATCH_VIEW_H
#define KILN_BATCH_VIEW_H

#include "batch/area.h"

// In pixels: how far past its bounds a shape can reach once widened and smoothed.
#define BOUNDS_MARGIN 2.0F

typedef struct View {
    KilnTransform transform; // To the image.
    float scale;
    KilnTone tone;
    bool toned;
    const KilnGlaze *glaze;        // The innermost, or NULL.
    KilnTransform glaze_transform; // From its group to the image.
    Area clip;
    int depth;
    int translucent_depth; // The renderer counts this.
} View;

typedef struct Commands {
    const KilnCommand *next, *end;
} Commands;

// Takes what is in the group just begun, and steps past its end.
Commands kiln_take_group(Commands *commands);

// The view outside any group.
View kiln_enter_image(int width, int height);

// Each goes one level deeper. False when nothing there can be drawn.
bool kiln_enter_group(View *view, const KilnGroup *group);
bool kiln_enter_picture(View *view, const KilnCommand *command);

// The pixels of the view that a command may change, cheaply overestimated.
Area kiln_command_area(const View *view, const KilnCommand *command);

#endif
