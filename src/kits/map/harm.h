// How hazards hurt: one set of parameters, and a short memory so that one touch is one hurt.
#ifndef KILN_KITS_MAP_HARM_H
#define KILN_KITS_MAP_HARM_H

#include "kiln/block.h"

// Rows 70 and 71 of a block that harms.
#define HARM_ROWS(F, R, usual_damage, usually_lethal) \
    F(R, 70, KilnInt, damage, "What one touch takes. A fighter has 100.", .min = "0", \
      .max = "100", .def = usual_damage) \
    F(R, 71, KilnBool, lethal, "One touch is a knock-out, in place of `damage`.", \
      .def = usually_lethal)

#define HARM_DAMAGE(params) ((params)->lethal ? KILN_LETHAL : (params)->damage)

// The attributes of a warning's row. Warnings are never paced.
#define HARM_WARNING .min = "0.6s", .max = "10s"

enum { HARM_MEMORY = 8, HARM_INTERVAL = KILN_TICK_RATE / 2 };

#define VICTIM(F, R) \
    F(R, 1, KilnSmall, body, "Its id.") \
    F(R, 2, KilnSmall, left, "The time for which it is left alone.")
KILN_RECORD(Victim, VICTIM);
KILN_ARRAY(Victims, Victim, HARM_MEMORY);

// Call it once a tick.
void kiln_victims_age(Victims victims);

// Whether a body is due to be touched again. If so, it then is not for `interval`.
bool kiln_victims_claim(Victims victims, const KilnBody *body, KilnTicks interval);

// Hurts a body, unless hazards are off. Give the effect its harm, damage, velocity and burning.
void kiln_harm(KilnStep *step, const KilnBody *body, KilnEffect effect);

// A knock of this speed away from a point, and always somewhat upward.
KilnVec2 kiln_harm_knock(const KilnBody *body, KilnVec2 from, KilnFix speed);

// Refuses a `damage` of the author's own that `lethal` would override.
void kiln_harm_check(KilnCheck *check, const KilnInt *damage, bool lethal);

// Warns of a warning too short to be fair.
void kiln_harm_lint_warning(KilnCheck *check, const KilnTicks *warning);

#endif
