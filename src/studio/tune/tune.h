// What the parts of `kiln tune` share.
#ifndef KILN_STUDIO_TUNE_H
#define KILN_STUDIO_TUNE_H

#include "studio/playtest/trial.h"
#include "studio/tune/knob.h"

enum { SWEEP_MOST_STEPS = 41 };

// One metric over the sweep.
typedef struct Series {
    Metric metric;
    const char *name;
    Estimate estimates[SWEEP_MOST_STEPS];
    double total; // Of their values.
} Series;

typedef struct Sweep {
    Call *call;
    Content content; // The document as it is.
    Knob knob;
    Scenario scenario;
    uint32_t threads;

    int32_t values[SWEEP_MOST_STEPS]; // Rising.
    Sample samples[SWEEP_MOST_STEPS];
    uint32_t count;

    Series *series; // With none for deaths that never happened.
    size_t series_count;
} Sweep;

// Works out the series from the samples, and adds them to the result and the text.
void sweep_report(Sweep *sweep);

void sweep_write_chart(const Sweep *sweep, const char *file);

#endif
