// The OpenAPI description, made from the routes.
#include "registry/api/login.h"
#include "registry/api/route.h"

static json_t *object_schema(const Route *route, const Field *fields);

static json_t *value_schema(const Field *field) {
    json_int_t least = field->least;
    json_int_t most = field->most;
    switch (field->kind) {
    case FIELD_TEXT:
        return json_pack("{ss sI sI}", "type", "string", "minLength", least, "maxLength", most);
    case FIELD_HASH:
        return json_pack("{ss ss}", "type", "string", "pattern", "^[0-9a-f]{64}$");
    case FIELD_CHOICE: {
        json_t *names = json_array();
        for (const char *const *name = field->choices; *name; name++) {
            json_array_append_new(names, json_string(*name));
        }
        return json_pack("{ss so}", "type", "string", "enum", names);
    }
    case FIELD_NUMBER:
        return json_pack("{ss sI sI}", "type", "integer", "minimum", least, "maximum", most);
    case FIELD_PERCENT:
        return json_pack("{ss si si}", "type", "number", "minimum", 0, "maximum", 100);
    case FIELD_SWITCH:
        return json_pack("{ss}", "type", "boolean");
    default:
        return field->members ? object_schema(NULL, field->members)
                              : json_pack("{ss}", "type", "object");
    }
}

static json_t *field_schema(const Field *field) {
    json_t *schema = value_schema(field);
    if (field->list) {
        schema = json_pack("{ss so sI}", "type", "array", "items", schema, "maxItems",
                           (json_int_t)field->list);
    }
    json_object_set_new(schema, "description", json_string(field->about));
    return schema;
}

// Of the fields that are not in the route's path. The route may be NULL.
static json_t *object_schema(const Route *route, const Field *fields) {
    json_t *properties = json_object();
    json_t *required = json_array();
    for (const Field *field = fields; field && field->name; field++) {
        if (!route || !field_is_in_path(route, field)) {
            json_object_set_new(properties, field->name, field_schema(field));
            if (field->required) {
                json_array_append_new(required, json_string(field->name));
            }
        }
    }
    return json_pack("{ss so so sb}", "type", "object", "properties", properties, "required",
                     required, "additionalProperties", false);
}

static json_t *parameters_of(const Route *route) {
    json_t *parameters = json_array();
    for (const Field *field = route->fields; field && field->name; field++) {
        bool in_path = field_is_in_path(route, field);
        if (in_path || route_most_bytes(route) == 0) {
            json_array_append_new(parameters, json_pack("{ss ss sb so}", "name", field->name, "in",
                                                        in_path ? "path" : "query", "required",
                                                        in_path || field->required, "schema",
                                                        field_schema(field)));
        }
    }
    return parameters;
}

static json_t *body_of(const Route *route) {
    if (route_most_bytes(route) == 0) {
        return NULL;
    }
    json_t *content = route->raw ? json_pack("{s{}}", "application/octet-stream")
                                 : json_pack("{s{so}}", "application/json", "schema",
                                             object_schema(route, route->fields));
    return json_pack("{sb so so}", "required", true, "description",
                     json_sprintf("At most %zu bytes.", route_most_bytes(route)), "content",
                     content);
}

static json_t *security_of(const Route *route) {
    json_t *ways = json_array();
    if (route->access == ACCESS_AGENT || route->access == ACCESS_AGENT_NOT_LIVE) {
        json_array_append_new(ways, json_pack("{s[]}", "token"));
    }
    if (route->access != ACCESS_ANYONE) {
        json_array_append_new(ways, route_most_bytes(route) > 0
                                        ? json_pack("{s[] s[]}", "session", "csrf")
                                        : json_pack("{s[]}", "session"));
    }
    return ways;
}

static json_t *operation_of(const Route *route) {
    json_t *responses = json_pack("{s{ss s{s{}}} s{ss}}", "200", "description", route->gives,
                                  "content", route->type ? route->type : "application/json",
                                  "default", "$ref", "#/components/responses/refusal");
    const char *only = route->access == ACCESS_AGENT_NOT_LIVE
                           ? "Only a person may do this on the live channel."
                           : NULL;
    return json_pack("{ss ss* so so so* so}", "summary", route->summary, "description", only,
                     "security", security_of(route), "parameters", parameters_of(route),
                     "requestBody", body_of(route), "responses", responses);
}

static json_t *components(void) {
    static const Field error_fields[] = {
        {"code", FIELD_TEXT, "A name for programs, such as needs-person.", true, 1, 64},
        {"message", FIELD_TEXT, "What is wrong.", true, 1, 4096},
        {"hint", FIELD_TEXT, "What to do.", true, 1, 4096},
        {0},
    };
    return json_pack("{s{s{ss ss} s{ss ss ss} s{ss ss ss}} s{s{ss s{s{s{ss s{so}}}}}}}",
                     "securitySchemes", "token", "type", "http", "scheme", "bearer", "session",
                     "type", "apiKey", "in", "cookie", "name", SESSION_COOKIE, "csrf", "type",
                     "apiKey", "in", "header", "name", CSRF_HEADER, "responses", "refusal",
                     "description", "Nothing was changed.", "content", "application/json", "schema",
                     "type", "object", "properties", "error", object_schema(NULL, error_fields));
}

static void describe(Request *request) {
    json_t *paths = json_object();
    for (const Route *const *group = route_groups; *group; group++) {
        for (const Route *route = *group; route->method; route++) {
            if (!json_object_get(paths, route->path)) {
                json_object_set_new(paths, route->path, json_object());
            }
            char *method = g_ascii_strdown(route->method, -1);
            json_object_set_new(json_object_get(paths, route->path), method, operation_of(route));
            g_free(method);
        }
    }
    json_object_update_new(request->result,
                           json_pack("{ss s{ss ss} so so}", "openapi", "3.1.0", "info", "title",
                                     "Kiln registry", "version", KILN_VERSION, "paths", paths,
                                     "components", components()));
}

const Route openapi_routes[] = {
    {"GET", "/openapi.json", ACCESS_ANYONE, "Describe every route.", "This description.", NULL,
     describe},
    {0},
};
