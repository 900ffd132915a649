// A command's result as a tool's: bounded, with its pictures, and with a way to the rest.
#ifndef KILN_STUDIO_MCP_RESULTS_H
#define KILN_STUDIO_MCP_RESULTS_H

#include "studio/command.h"

enum { KEPT_RESULTS = 16 };

// The latest results that had more to give. Start it all zero.
typedef struct Results {
    struct Kept {
        char *name;
        json_t *result;
    } kept[KEPT_RESULTS];
    size_t count; // Ever kept.
} Results;

// The caller owns what these give. The second reports a mistake in the call, and gives NULL.
json_t *results_present(Results *results, json_t *result);
json_t *results_more(Results *results, Call *call, json_t *arguments);

void results_release(Results *results);

#endif
