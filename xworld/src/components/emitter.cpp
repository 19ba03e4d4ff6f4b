#include <xworld/components/emitter.hpp>

#include <xcore/fields/field_table.hpp>

#include "replicate_all.hpp"

namespace xworld {

void describe(xcore::FieldTable<EmitterPreset>& table) {
    table.name("emitter_preset").values({"plain", "fire", "smoke", "sparks"});
}

void describe(xcore::FieldTable<EmitterShape>& table) {
    table.name("emitter_shape").values({"ball", "sphere", "box", "disc", "ring"});
}

void describe(xcore::FieldTable<Sprite>& table) {
    table.name("sprite").values({"round", "puff"});
}

void describe(xcore::FieldTable<Burst>& table) {
    table.field("count", &Burst::count, {.min = 0})
        .field("time", &Burst::time, {.min = 0})
        .field("interval", &Burst::interval, {.min = 0});
}

void describe(xcore::FieldTable<SizeKey>& table) {
    table.field("at", &SizeKey::at, {.min = 0, .max = 1})
        .field("value", &SizeKey::value, {.min = 0});
}

void describe(xcore::FieldTable<ColorKey>& table) {
    table.field("at", &ColorKey::at, {.min = 0, .max = 1})
        .field("value", &ColorKey::value, {.min = 0, .hint = xcore::FieldHint::color});
}

void describe(xcore::FieldTable<Emitter>& table) {
    using enum xcore::FieldHint;
    table.name("emitter")
        .cost(512)
        .field("preset", &Emitter::preset)
        .field("emitting", &Emitter::emitting)
        .field("rate", &Emitter::rate, {.min = 0})
        .field("bursts", &Emitter::bursts)
        .field("duration", &Emitter::duration, {.min = 0})
        .field("prewarm", &Emitter::prewarm)
        .field("shape", &Emitter::shape)
        .field("shape_size", &Emitter::shape_size, {.min = 0, .hint = scale})
        .field("lifetime", &Emitter::lifetime, {.min = 0, .hint = scale})
        .field("speed", &Emitter::speed, {.hint = scale})
        .field("direction", &Emitter::direction)
        .field("spread", &Emitter::spread, {.min = 0, .max = 3.1416, .hint = angle})
        .field("outward_speed", &Emitter::outward_speed, {.hint = scale})
        .field("inherit_velocity", &Emitter::inherit_velocity)
        .field("gravity", &Emitter::gravity)
        .field("drag", &Emitter::drag, {.min = 0})
        .field("wind", &Emitter::wind)
        .field("turbulence", &Emitter::turbulence, {.min = 0})
        .field("turbulence_size", &Emitter::turbulence_size, {.min = 0})
        .field("size", &Emitter::size, {.min = 0, .hint = scale})
        .field("size_over_life", &Emitter::size_over_life)
        .field("color", &Emitter::color, {.min = 0, .hint = color})
        .field("other_color", &Emitter::other_color, {.min = 0, .hint = color})
        .field("color_over_life", &Emitter::color_over_life)
        .field("angle", &Emitter::angle, {.hint = scale})
        .field("spin", &Emitter::spin, {.hint = scale})
        .field("sprite", &Emitter::sprite)
        .field("image", &Emitter::image, {.asset = "image"})
        .field("sheet", &Emitter::sheet, {.min = 1})
        .field("frames", &Emitter::frames, {.min = 1})
        .field("frames_per_second", &Emitter::frames_per_second, {.min = 0})
        .field("random_frame", &Emitter::random_frame)
        .field("stretch", &Emitter::stretch, {.min = 0})
        .field("trail_seconds", &Emitter::trail_seconds, {.min = 0})
        .field("trail_segments", &Emitter::trail_segments, {.min = 1, .max = 64})
        .field("trail_width", &Emitter::trail_width, {.min = 0})
        .field("flat", &Emitter::flat)
        .field("additive", &Emitter::additive)
        .field("lit", &Emitter::lit)
        .field("softness", &Emitter::softness, {.min = 0})
        .field("local_space", &Emitter::local_space)
        .field("sort_offset", &Emitter::sort_offset)
        .field("seed", &Emitter::seed)
        .field("burst_total", &Emitter::burst_total, {.saved = false, .edited = false});
    detail::replicate_all(table);
}

}  // namespace xworld
