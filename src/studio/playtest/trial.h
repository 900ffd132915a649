// A playtest together with its map, from its file to its verdict.
#ifndef KILN_STUDIO_PLAYTEST_TRIAL_H
#define KILN_STUDIO_PLAYTEST_TRIAL_H

#include "gate/playtest/playtest.h"
#include "studio/aside.h"
#include "studio/content.h"
#include "studio/playtest/checkout.h"

// Reports that the game lacks a part that scenarios need, unless it has them all.
bool call_can_play(Call *call);

// Loads the files together, with all that they need. The content's variant is to be set first.
bool content_load_files(Call *call, Files files, Content *content);

// It must not be moved.
typedef struct Trial {
    Playtest playtest;
    Files needs; // Its map's file first.
    Content content;
    Sample sample;
    Judgement judgement;
} Trial;

// These report a failure and return false. Release the content either way.

// Reads the playtest, which is at `path` in the checkout, and opens its map's scene.
bool trial_open(Call *call, Checkout *checkout, const char *path, const Source *source,
                Trial *trial);

// Each expectation that is not met is an error. Its hint is the command that repeats it.
bool trial_run(Call *call, Trial *trial, uint32_t threads);

// Plays a scenario on the content's stage, with coverage if it is wanted.
bool sample_take(Call *call, const Content *content, const Scenario *scenario, uint32_t threads,
                 bool coverage, Sample *sample);

// A hash of the state that each run ended in.
uint64_t sample_hash(Sample sample);

// {value, interval}, in ticks for times. Each is null if it is not known.
json_t *estimate_json(Estimate estimate);

// What came of a trial that has been played.
json_t *trial_json(const Call *call, const Trial *trial);

#endif
