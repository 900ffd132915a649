// The parameters of a look, and the drawing of its finish.
#ifndef KILN_KITS_COMMON_FINISH_H
#define KILN_KITS_COMMON_FINISH_H

#include "kiln/block.h"

#define LOOK_PARAMS(F, R) \
    F(R, 1, KilnRef, on, "The element or the art that it finishes.", .to = "element art", \
      .carrier = true) \
    F(R, 2, KilnOptionalInk, tint, "A colour to dye it.") \
    F(R, 3, KilnValue, strength, "How far it takes that colour.", .def = "50%") \
    F(R, 4, KilnValue, gold, "How far it has turned to gold.", .def = "0%") \
    F(R, 5, KilnValue, frost, "How far it has frozen.", .def = "0%") \
    F##_AS(R, 6, KilnValue, charred, "char", "How far it has burnt.", .def = "0%") F( \
        R, 7, KilnValue, gloss, "The brightness of a glint that sweeps across it.", \
        .def = "0%") F(R, 8, KilnOptionalInk, outline, "The colour of a line all round it.") \
        F(R, 9, KilnOptionalInk, rim, "The colour of a light on its top and left edges.") F( \
            R, 10, KilnFix, stroke, "The width of those two.", .unit = KILN_UNIT_LENGTH, \
            .min = "1cm", .max = "20cm", \
            .def = "6cm") F(R, 11, KilnOptionalInk, back, "The colour of a soft light behind it.") \
            F(R, 12, KilnValue, opacity, "How opaque it is. An element is never below 50%.", \
              .def = "100%") F(R, 13, KilnOptionalVec2, from, \
                               "Where the finish spreads from, measured from the " \
                               "middle of its top, or in a film from `on`. If left out, it fades " \
                               "in all over.", \
                               .unit = KILN_UNIT_LENGTH, KILN_HANDED) \
                F(R, 14, KilnTicks, ease, \
                  "The time that the finish takes to come and to go, and it to hide.", \
                  .min = "10t", .max = "60s", .def = "0.3s") \
                    F(R, 15, KilnWire, run, "The finish is on while this is.", .def = "auto") \
                        F(R, 16, KilnWire, visible, "Art is drawn only while this is on.", \
                          .def = "true")
KILN_RECORD(LookParams, LOOK_PARAMS);

KilnCost kiln_finish_cost(const LookParams *look);

// `share` is how far the finish has come, and `limit` the most that it may change a colour.
void kiln_finish_draw(KilnCanvas *canvas, const LookParams *look, const KilnSubject *subject,
                      float share, float limit);

#endif
