// kiln-bench OUT.json [ROW...]: measures every row, or those named.
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2, REPORT_DIGITS = 5 };

extern const Row raster_row, png_row, gl_row, preview_row, validate_row, tick_row, logic_row,
    formula_row, threads_row, rollback_row, gate_fast_row, gate_full_row, save_row, serve_row;

static const Row *const rows[] = {&raster_row,   &png_row,      &gl_row,        &preview_row,
                                  &validate_row, &tick_row,     &logic_row,     &formula_row,
                                  &threads_row,  &rollback_row, &gate_fast_row, &gate_full_row,
                                  &save_row,     &serve_row};

static const Row *find_row(const char *key) {
    for (size_t i = 0; i < KILN_COUNT(rows); i++) {
        if (strcmp(rows[i]->key, key) == 0) {
            return rows[i];
        }
    }
    return NULL;
}

static int usage(void) {
    fputs("usage: kiln-bench OUT.json [ROW...]\nrows:", stderr);
    for (size_t i = 0; i < KILN_COUNT(rows); i++) {
        fprintf(stderr, " %s", rows[i]->key);
    }
    fputc('\n', stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    if (argc < 2 || argv[1][0] == '-') {
        return usage();
    }
    const char *path = argv[1];
    char **keys = argv + 2;
    size_t key_count = (size_t)argc - 2;
    for (size_t i = 0; i < key_count; i++) {
        if (!find_row(keys[i])) {
            fprintf(stderr, "kiln-bench: there is no row called %s\n", keys[i]);
            return usage();
        }
    }

    int status = EXIT_SUCCESS;
    json_t *report = json_object();
    bench_print_heading();
    for (size_t i = 0; i < (key_count > 0 ? key_count : KILN_COUNT(rows)); i++) {
        const Row *row = key_count > 0 ? find_row(keys[i]) : rows[i];
        if (!bench_run(row, report)) {
            fprintf(stderr, "kiln-bench: could not measure %s\n", row->key);
            status = EXIT_FAILURE;
        }
    }
    if (json_dump_file(report, path, JSON_INDENT(2) | JSON_REAL_PRECISION(REPORT_DIGITS)) != 0) {
        fprintf(stderr, "kiln-bench: could not write %s\n", path);
        status = EXIT_FAILURE;
    }
    json_decref(report);
    return status;
}
