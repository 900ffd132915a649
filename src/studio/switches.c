#include "studio/switches.h"

#include "author/reader.h"
#include "document/value.h"
#include "gate/play.h"
#include "studio/choices.h"

#include <string.h>
#include <unistd.h>

Choices pace_choices(const Call *call) {
    return (Choices){choice_names(call->arena, &KilnPace_type), KilnPace_type.count};
}

Choices gore_choices(const Call *call) {
    return (Choices){choice_names(call->arena, &KilnGore_type), KilnGore_type.count};
}

Choices tier_choices(const Call *call) {
    return (Choices){choice_names(call->arena, &KilnTier_type), KilnTier_type.count};
}

Choices platform_choices(const Call *call) {
    return (Choices){choice_names(call->arena, &KilnPlatform_type), KilnPlatform_type.count};
}

static bool read_off(Call *call, const char *name, bool *off) {
    const char *text = call_text(call, name);
    *off = strcmp(text, "off") == 0;
    call_set(call, name, json_boolean(!*off));
    return *off || strcmp(text, "on") == 0 ||
           call_fail(call, "usage", "Give on or off.", "--%s cannot be \"%s\"", name, text);
}

static bool read_enum(Call *call, const char *name, void *value) {
    uint32_t index = 0;
    if (!call_chosen(call, name, &index)) {
        return false;
    }
    memcpy(value, &index, sizeof index);
    call_set(call, name, json_string(call_text(call, name)));
    return true;
}

static bool read_name(Call *call, const char *name, const char **value) {
    *value = call_text(call, name);
    if (*value && !kiln_is_name(*value, false)) {
        return call_fail(call, "usage", "Use ASCII letters, digits, \"-\" and \"_\".",
                         "--%s cannot be \"%s\"", name, *value);
    }
    if (*value) {
        call_set(call, name, json_string(*value));
    }
    return true;
}

static bool read_rules(Call *call, KilnRules *rules, KilnVariant *variant) {
    variant->mirror = call_given(call, "mirror");
    call_set(call, "mirror", json_boolean(variant->mirror));
    return read_off(call, "formulas", &rules->no_formulas) &&
           read_off(call, "hazards", &rules->no_hazards) && read_enum(call, "pace", &rules->pace);
}

static bool read_look(Call *call, KilnVariant *variant) {
    return read_enum(call, "gore", &variant->gore) && read_enum(call, "tier", &variant->tier) &&
           read_enum(call, "platform", &variant->platform) &&
           read_name(call, "season", &variant->season) &&
           read_name(call, "language", &variant->language);
}

bool switches_read(Call *call, KilnRules *rules, KilnVariant *variant) {
    *rules = (KilnRules){0};
    *variant = KILN_USUAL_VARIANT;
    return (!call_has_option(call, "formulas") || read_rules(call, rules, variant)) &&
           (!call_has_option(call, "gore") || read_look(call, variant));
}

bool call_threads(Call *call, uint32_t *threads) {
    uint64_t count =
        (uint64_t)kiln_clamp((int32_t)sysconf(_SC_NPROCESSORS_ONLN), 1, PLAY_MAX_THREADS);
    bool valid =
        !call_given(call, "threads") || call_number(call, "threads", 1, PLAY_MAX_THREADS, &count);
    *threads = (uint32_t)count;
    return valid;
}
