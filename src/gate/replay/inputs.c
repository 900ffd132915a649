#include "gate/replay/inputs.h"

// The parts of an input are its axes, and then its buttons.
enum { AXES = KILN_COUNT((KilnInput){0}.axes), BUTTONS = 1U << AXES, EVERY_PART = 2 * BUTTONS - 1 };

static uint32_t changed_parts(const KilnInput *before, const KilnInput *after) {
    uint32_t parts = before->buttons != after->buttons ? BUTTONS : 0;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        parts |= (uint32_t)(before->axes[axis] != after->axes[axis]) << axis;
    }
    return parts;
}

static void write_change(KilnWriter *out, const KilnInput *before, const KilnInput *after) {
    uint32_t parts = changed_parts(before, after);
    kiln_write_unsigned(out, parts);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        if (parts >> axis & 1) {
            kiln_write_signed(out, after->axes[axis] - before->axes[axis]);
        }
    }
    if (parts & BUTTONS) {
        kiln_write_unsigned(out, after->buttons);
    }
}

void inputs_write(InputWriter *writer, const KilnInput *inputs, uint32_t players) {
    uint32_t changed = 0;
    for (uint32_t player = 0; player < players; player++) {
        changed |= (uint32_t)(changed_parts(&writer->inputs[player], &inputs[player]) != 0)
                   << player;
    }
    if (changed == 0 && writer->out.size > 0) {
        writer->out.size = writer->length_offset;
        kiln_write_unsigned(&writer->out, ++writer->repeats);
        return;
    }
    kiln_write_unsigned(&writer->out, changed);
    for (uint32_t player = 0; player < players; player++) {
        if (changed >> player & 1) {
            write_change(&writer->out, &writer->inputs[player], &inputs[player]);
            writer->inputs[player] = inputs[player];
        }
    }
    writer->length_offset = writer->out.size;
    writer->repeats = 0;
    kiln_write_unsigned(&writer->out, 0);
}

static void read_change(KilnReader *in, KilnInput *input) {
    uint32_t parts = kiln_read_unsigned(in, EVERY_PART);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        int64_t value = (int64_t)input->axes[axis] + (parts >> axis & 1 ? kiln_read_signed(in) : 0);
        in->failed |= value < INT16_MIN || value > INT16_MAX;
        input->axes[axis] = (int16_t)(in->failed ? 0 : value);
    }
    if (parts & BUTTONS) {
        input->buttons = kiln_read_unsigned(in, UINT32_MAX);
    }
}

bool inputs_read(InputHead *head, uint32_t players) {
    if (head->repeats > 0) {
        head->repeats--;
        return true;
    }
    KilnReader in = {head->rest};
    uint32_t changed = kiln_read_unsigned(&in, (1U << players) - 1);
    for (uint32_t player = 0; player < players; player++) {
        if (changed >> player & 1) {
            read_change(&in, &head->inputs[player]);
        }
    }
    head->repeats = kiln_read_unsigned(&in, REPLAY_MAX_TICKS);
    head->rest = in.rest;
    return !in.failed;
}
