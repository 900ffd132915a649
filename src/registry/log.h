// The log: a line of JSON on standard error for each event, from any thread.
#ifndef KILN_REGISTRY_LOG_H
#define KILN_REGISTRY_LOG_H

#include "registry/clerk.h"

typedef enum LogLevel { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

// Takes `fields`, which may be NULL.
void log_event(LogLevel level, const char *event, json_t *fields);

// For work that is done again and again: logs its trouble, or that it is over, only when that
// changes. `last` starts as NULL, and is the caller's to free.
void log_trouble(Clerk *clerk, const char *event, char **last);

#endif
