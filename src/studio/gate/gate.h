// The parts of kiln gate.
#ifndef KILN_STUDIO_GATE_GATE_H
#define KILN_STUDIO_GATE_GATE_H

#include "gate/verdict.h"
#include "studio/content.h"

// Gives each of the report's findings its file, line and column where there is source, and adds it
// to the call's diagnostics.
void findings_place(Call *call, const Content *content, json_t *report);

void report_write(Call *call, const json_t *report, const char *file);

#endif
