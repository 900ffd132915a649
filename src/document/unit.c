#include "document/unit.h"

#include "document/value.h"

#include <string.h>

enum {
    FRACTION_SCALE = 10000000, // Seven decimal places are finer than any grid.
    LARGEST_WHOLE = 100000000, // Beyond every range.
};

static const KilnUnitInfo units[] = {
    [KILN_UNIT_NONE] = {"whole number", "1", "3", "-32767", "32767", 0, {{"", 1, 1}}},
    [KILN_UNIT_LENGTH] = {"length",
                          "1mm",
                          "1.5m",
                          "-1000m",
                          "1000m",
                          1000,
                          {{"m", 1000, 1}, {"cm", 10, 1}, {"mm", 1, 1}}},
    [KILN_UNIT_SPEED] = {"speed",
                         "1mm/s",
                         "3m/s",
                         "-100m/s",
                         "100m/s",
                         1000,
                         {{"m/s", 1000, 1}, {"cm/s", 10, 1}, {"mm/s", 1, 1}}},
    [KILN_UNIT_ACCELERATION] = {"acceleration",
                                "0.001m/s2",
                                "9.8m/s2",
                                "-1000m/s2",
                                "1000m/s2",
                                1000,
                                {{"m/s2", 1000, 1}, {"m/s\u00b2", 1000, 1}}},
    [KILN_UNIT_TIME] = {"time",
                        "1t",
                        "0.5s",
                        "0s",
                        "3600s",
                        0,
                        {{"s", KILN_TICK_RATE, 1}, {"ms", KILN_TICK_RATE, 1000}, {"t", 1, 1}}},
    [KILN_UNIT_ANGLE] = {"angle",
                         "1/65536 turn",
                         "45deg",
                         "-360deg",
                         "360deg",
                         KILN_ONE,
                         {{"deg", KILN_ONE, 360},
                          {"\u00b0", KILN_ONE, 360},
                          {"turn", KILN_ONE, 1}}},
    [KILN_UNIT_SPIN] = {"rate of turn",
                        "1/65536 turn/s",
                        "90deg/s",
                        "-3600deg/s",
                        "3600deg/s",
                        KILN_ONE,
                        {{"deg/s", KILN_ONE, 360},
                         {"\u00b0/s", KILN_ONE, 360},
                         {"turn/s", KILN_ONE, 1}}},
    [KILN_UNIT_RATIO] = {"ratio", "0.01%", "50%", "0%", "100%", 10000, {{"%", 100, 1}}},
    [KILN_UNIT_DURATION] =
        {"duration", "0.1ms", "80ms", "0s", "600s", 10000, {{"s", 10000, 1}, {"ms", 10, 1}}},
    [KILN_UNIT_FREQUENCY] = {"frequency",
                             "0.01Hz",
                             "440Hz",
                             "20Hz",
                             "20kHz",
                             100,
                             {{"Hz", 100, 1}, {"kHz", 100000, 1}}},
    [KILN_UNIT_LEVEL] = {"level", "0.1dB", "-6dB", "-60dB", "24dB", 10, {{"dB", 10, 1}}},
    [KILN_UNIT_INTERVAL] = {"interval", "0.01st", "7st", "0st", "48st", 100, {{"st", 100, 1}}},
};

const KilnUnitInfo *kiln_unit_info(KilnUnit unit) {
    return &units[unit];
}

// Halves round away from zero, so a value and its negative stay opposite.
static int64_t divide_rounding(int64_t value, int64_t divisor) {
    return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

int32_t kiln_unit_from_steps(KilnUnit unit, int64_t steps) {
    int32_t per_one = units[unit].steps_per_one;
    int64_t held = kiln_saturate(steps);
    return kiln_saturate(per_one ? divide_rounding(held * KILN_ONE, per_one) : held);
}

int32_t kiln_unit_to_steps(KilnUnit unit, int32_t value) {
    int32_t per_one = units[unit].steps_per_one;
    return per_one ? kiln_saturate(divide_rounding((int64_t)value * per_one, KILN_ONE)) : value;
}

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9') {
        count++;
    }
    return count;
}

size_t kiln_number_length(const char *text) {
    size_t sign = *text == '-' || *text == '+';
    size_t whole = count_digits(text + sign);
    size_t fraction = text[sign + whole] == '.' ? count_digits(text + sign + whole + 1) : 0;
    return fraction ? sign + whole + 1 + fraction : whole ? sign + whole : 0;
}

// In units of 1 / FRACTION_SCALE.
static int64_t read_decimal(const char *text, size_t length) {
    int64_t whole = 0;
    size_t i = *text == '-' || *text == '+';
    for (; i < length && text[i] != '.'; i++) {
        whole = whole * 10 + (text[i] - '0');
        whole = whole < LARGEST_WHOLE ? whole : LARGEST_WHOLE;
    }
    int64_t value = whole * FRACTION_SCALE;
    for (int64_t place = FRACTION_SCALE / 10; ++i < length && place > 0; place /= 10) {
        value += (text[i] - '0') * place;
    }
    return *text == '-' ? -value : value;
}

static int64_t steps_of(int64_t decimal, const KilnSuffix *suffix) {
    int64_t most = INT64_MAX / 2 / suffix->numerator;
    decimal = decimal > most ? most : decimal < -most ? -most : decimal;
    return divide_rounding(decimal * suffix->numerator,
                           (int64_t)suffix->denominator * FRACTION_SCALE);
}

bool kiln_unit_parse(KilnUnit unit, const char *text, size_t size, int32_t *value) {
    size_t length = kiln_number_length(text);
    if (length == 0 || length > size) {
        return false;
    }
    size_t start = length + (length < size && text[length] == ' ');
    for (const KilnSuffix *suffix = units[unit].suffixes; suffix->text; suffix++) {
        if (strlen(suffix->text) == size - start &&
            memcmp(suffix->text, text + start, size - start) == 0) {
            *value = kiln_unit_from_steps(unit, steps_of(read_decimal(text, length), suffix));
            return true;
        }
    }
    return false;
}

static const KilnSuffix bare_ratio = {"", 10000, 1};

bool kiln_quantity_parse(const char *text, KilnQuantity *quantity) {
    size_t size = strlen(text);
    *quantity = (KilnQuantity){KILN_UNIT_RATIO};
    if (size > 0 && kiln_number_length(text) == size) {
        quantity->value =
            kiln_unit_from_steps(KILN_UNIT_RATIO, steps_of(read_decimal(text, size), &bare_ratio));
        return kiln_abs(quantity->value) <= KILN_SIGNAL_MAX * KILN_ONE;
    }
    for (KilnUnit unit = KILN_UNIT_LENGTH; unit <= KILN_UNIT_RATIO; unit++) {
        if (kiln_unit_parse(unit, text, size, &quantity->value)) {
            quantity->unit = unit;
            return kiln_abs(kiln_quantity_fix(*quantity)) <= KILN_SIGNAL_MAX * KILN_ONE;
        }
    }
    quantity->label = text;
    return kiln_number_length(text) == 0 && kiln_is_name(text, false);
}

static const char *print_with(KilnArena *arena, KilnUnit unit, const KilnSuffix *suffix,
                              int32_t value) {
    int64_t steps = kiln_unit_to_steps(unit, value);
    const char *sign = steps < 0 ? "-" : "";
    steps = steps < 0 ? -steps : steps;

    int places = 0;
    int64_t scale = 1;
    int64_t digits = 0;
    for (;; places++, scale *= 10) {
        digits = divide_rounding(steps * suffix->denominator * scale, suffix->numerator);
        if (steps_of(digits * (FRACTION_SCALE / scale), suffix) == steps) {
            break;
        }
    }
    if (places == 0) {
        return kiln_arena_print(arena, "%s%lld%s", sign, (long long)digits, suffix->text);
    }
    return kiln_arena_print(arena, "%s%lld.%0*lld%s", sign, (long long)(digits / scale), places,
                            (long long)(digits % scale), suffix->text);
}

const char *kiln_unit_print(KilnArena *arena, KilnUnit unit, int32_t value) {
    return print_with(arena, unit, units[unit].suffixes, value);
}

const char *kiln_quantity_print(KilnArena *arena, KilnQuantity quantity) {
    const KilnSuffix *suffix =
        quantity.unit == KILN_UNIT_RATIO ? &bare_ratio : units[quantity.unit].suffixes;
    return quantity.label ? quantity.label
                          : print_with(arena, quantity.unit, suffix, quantity.value);
}

static uint8_t hex_digit(char letter) {
    return (uint8_t)(letter <= '9' ? letter - '0' : (letter | 0x20) - 'a' + 10);
}

bool kiln_color_parse(const char *text, KilnColor *color) {
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6 && digits != 8) || text[digits + 1] != 0) {
        return false;
    }
    uint8_t channels[4] = {0, 0, 0, 255};
    size_t width = digits == 3 ? 1 : 2;
    for (size_t i = 0; i < digits / width; i++) {
        const char *first = text + 1 + i * width;
        channels[i] = (uint8_t)(hex_digit(first[0]) << 4 | hex_digit(first[width - 1]));
    }
    *color = (KilnColor){channels[0], channels[1], channels[2], channels[3]};
    return true;
}
