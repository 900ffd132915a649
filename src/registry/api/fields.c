// Checks what a request holds against its route's fields, so that no handler has to.
#include "base/text.h"
#include "registry/api/route.h"

#include <math.h>

#define FIELDS_HINT "/openapi.json describes every route."

enum { HUNDREDTHS = 100, WHOLE_PERCENT = 100 };

bool field_is_in_path(const Route *route, const Field *field) {
    char *braced = g_strdup_printf("{%s}", field->name);
    bool found = strstr(route->path, braced);
    g_free(braced);
    return found;
}

static const Field *find_field(const Field *fields, const char *name) {
    while (fields && fields->name && strcmp(fields->name, name) != 0) {
        fields++;
    }
    return fields && fields->name ? fields : NULL;
}

static bool is_percent(const json_t *value) {
    double hundredths = json_number_value(value) * HUNDREDTHS;
    return json_is_number(value) && hundredths >= 0 && hundredths <= WHOLE_PERCENT * HUNDREDTHS &&
           fabs(hundredths - round(hundredths)) < 1e-6;
}

// What the value should have been, or NULL if it is that.
static const char *fault_in(const Field *field, const json_t *value, KilnArena *arena) {
    const char *text = json_string_value(value);
    json_int_t number = json_integer_value(value);
    int32_t length = text ? kiln_text_length(text) : -1;
    switch (field->kind) {
    case FIELD_TEXT:
        return length >= field->least && length <= field->most
                   ? NULL
                   : kiln_arena_print(arena, "one line of %d to %d characters", (int)field->least,
                                      (int)field->most);
    case FIELD_HASH:
        return text && kiln_digest_parse(text, &(Digest){0})
                   ? NULL
                   : "a whole SHA-256, as 64 lower-case hexadecimal digits";
    case FIELD_CHOICE: {
        char *names = g_strjoinv(", ", (char **)field->choices);
        const char *wanted = kiln_arena_print(arena, "one of: %s", names);
        g_free(names);
        return text && g_strv_contains(field->choices, text) ? NULL : wanted;
    }
    case FIELD_NUMBER:
        return json_is_integer(value) && number >= field->least && number <= field->most
                   ? NULL
                   : kiln_arena_print(arena, "a whole number from %lld to %lld",
                                      (long long)field->least, (long long)field->most);
    case FIELD_PERCENT:
        return is_percent(value) ? NULL : "a number from 0 to 100, with at most two decimals";
    case FIELD_SWITCH:
        return json_is_boolean(value) ? NULL : "true or false";
    default:
        return json_is_object(value) ? NULL : "an object";
    }
}

static bool check_members(Clerk *clerk, const Field *fields, json_t *object);

static bool check_one(Clerk *clerk, const Field *field, json_t *value, unsigned status) {
    const char *wanted = fault_in(field, value, &clerk->arena);
    if (wanted) {
        return refuse(clerk, status, "bad-field", FIELDS_HINT, "%s%s must be %s",
                      field->list ? "each of " : "", field->name, wanted);
    }
    return !field->members || check_members(clerk, field->members, value);
}

static bool check_value(Clerk *clerk, const Field *field, json_t *value) {
    if (!field->list) {
        return check_one(clerk, field, value, HTTP_BAD_REQUEST);
    }
    if (!json_is_array(value) || json_array_size(value) > field->list) {
        return refuse(clerk, HTTP_BAD_REQUEST, "bad-field", FIELDS_HINT,
                      "%s must be a list of at most %zu", field->name, field->list);
    }
    bool valid = true;
    for (size_t i = 0; valid && i < json_array_size(value); i++) {
        valid = check_one(clerk, field, json_array_get(value, i), HTTP_BAD_REQUEST);
    }
    return valid;
}

static bool refuse_unknown(Clerk *clerk, const char *name) {
    return refuse(clerk, HTTP_BAD_REQUEST, "unknown-field", FIELDS_HINT,
                  "there is no field \"%.80s\" here", name);
}

static bool check_members(Clerk *clerk, const Field *fields, json_t *object) {
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        const Field *field = find_field(fields, name);
        if (!(field ? check_value(clerk, field, value) : refuse_unknown(clerk, name))) {
            return false;
        }
    }
    for (const Field *field = fields; field && field->name; field++) {
        if (field->required && !json_object_get(object, field->name)) {
            return refuse(clerk, HTTP_BAD_REQUEST, "missing-field", field->about, "%s is needed",
                          field->name);
        }
    }
    return true;
}

// A page on another site cannot send this type without asking first, which it is never granted.
static bool read_body(Request *request) {
    Clerk *clerk = request->clerk;
    const Inquiry *inquiry = request->inquiry;
    const char *rest =
        inquiry->content_type ? kiln_text_after(inquiry->content_type, "application/json") : NULL;
    if (!rest || (*rest && *rest != ';')) {
        return refuse(clerk, HTTP_BAD_MEDIA, "not-json", "Send Content-Type: application/json.",
                      "the body must be JSON");
    }
    json_error_t error;
    json_t *body = json_loadb(inquiry->body.data ? (const char *)inquiry->body.data : "",
                              inquiry->body.size, JSON_REJECT_DUPLICATES, &error);
    if (!json_is_object(clerk_keep(clerk, body ? body : json_null()))) {
        return refuse(clerk, HTTP_BAD_REQUEST, "bad-json", "Send one object, which may be {}.",
                      "the body is not a JSON object%s%s", body ? "" : ": ",
                      body ? "" : error.text);
    }
    request->args = body;
    return true;
}

// A path that names something which cannot exist is not found.
static bool read_texts(Request *request) {
    Clerk *clerk = request->clerk;
    const Route *route = request->inquiry->route;
    const char *name;
    json_t *text;
    json_object_foreach(request->inquiry->texts, name, text) {
        const Field *field = find_field(route->fields, name);
        bool in_path = field && field_is_in_path(route, field);
        if (!field || json_object_get(request->args, name) ||
            (!in_path && strcmp(route->method, "GET") != 0)) {
            return refuse_unknown(clerk, name);
        }
        json_t *number = field->kind == FIELD_NUMBER
                             ? json_loads(json_string_value(text), JSON_DECODE_ANY, NULL)
                             : NULL;
        json_object_set_new(request->args, name, number ? number : json_incref(text));
        if (in_path && !check_one(clerk, field, number ? number : text, HTTP_NOT_FOUND)) {
            return false;
        }
    }
    return true;
}

bool fields_read(Request *request) {
    const Route *route = request->inquiry->route;
    bool has_json = route_most_bytes(route) > 0 && !route->raw;
    return (!has_json || read_body(request)) && read_texts(request) &&
           check_members(request->clerk, route->fields, request->args);
}
