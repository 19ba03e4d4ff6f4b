#include <xworld/components/sound.hpp>

#include <xcore/fields/field_table.hpp>

#include "replicate_all.hpp"

namespace xworld {

void describe(xcore::FieldTable<SoundBus>& table) {
    table.name("sound_bus").values({"effects", "music", "ui"});
}

void describe(xcore::FieldTable<Sound>& table) {
    table.name("sound")
        .cost(64)
        .field("asset", &Sound::asset, {.asset = "sound"})
        .field("volume", &Sound::volume, {.min = 0, .max = 16})
        .field("pitch", &Sound::pitch, {.min = 0.0625, .max = 16})
        .field("loop", &Sound::loop)
        .field("bus", &Sound::bus)
        .field("playing", &Sound::playing)
        .field("positional", &Sound::positional)
        .field("min_distance", &Sound::min_distance, {.min = 0})
        .field("max_distance", &Sound::max_distance, {.min = 0})
        .field("rolloff", &Sound::rolloff, {.min = 0})
        .field("radius", &Sound::radius, {.min = 0})
        .field("fade", &Sound::fade, {.min = 0})
        .field("pitch_variation", &Sound::pitch_variation, {.min = 0, .max = 0.5})
        .field("priority", &Sound::priority, {.min = -100, .max = 100})
        .field("random_start", &Sound::random_start)
        .field("starts", &Sound::starts, {.saved = false, .edited = false});
    detail::replicate_all(table);
}

void describe(xcore::FieldTable<Reverb>& table) {
    table.name("reverb")
        .cost(64)
        .field("size", &Reverb::size, {.min = 0, .hint = xcore::FieldHint::scale})
        .field("decay", &Reverb::decay, {.min = 0.1, .max = 20})
        .field("volume", &Reverb::volume, {.min = 0, .max = 1})
        .field("damping", &Reverb::damping, {.min = 0, .max = 1})
        .field("margin", &Reverb::margin, {.min = 0});
    detail::replicate_all(table);
}

}  // namespace xworld
