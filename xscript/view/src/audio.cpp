#include <xscript/audio.hpp>

#include <xcore/fields/fields.hpp>
#include <xscript/scripts.hpp>
#include <xworld/world.hpp>

#include "speakers.hpp"

#include <map>

namespace xscript {
namespace detail {

static void describe(xcore::FieldTable<VolumeBus>& table) {
    table.name("volume_bus").values({"master", "effects", "music", "ui"});
}

}  // namespace detail

void expose_audio(Scripts& scripts, xoal::Mixer* mixer) {
    scripts.expose(
        "sound.set_volume",
        [mixer](detail::VolumeBus bus, float volume) {
            if (!(volume >= 0.0F && volume <= 16.0F)) {
                xcore::reject("a volume must be from 0 to 16, not ", volume);
            }
            if (mixer != nullptr) {
                detail::set_bus_volume(*mixer, bus, volume);
            }
        },
        {"bus, volume", "Sets how loud a kind of sound is, where 1 is as it was made.", false});

    // A reload runs the call again. Music whose notes are the same must then go on undisturbed.
    const auto made = std::make_shared<std::map<std::string, xcore::Bytes>>();
    scripts.expose(
        "sound.compose",
        [&scripts, mixer, made](const std::string& name, const std::vector<detail::Note>& notes,
                                const std::optional<detail::Composition>& options) {
            const std::string path = xcore::normal_path(name);
            detail::check_notes(notes);
            xcore::ByteWriter score;
            xcore::write_fields(score, notes);
            xcore::write_fields(score, options);
            xcore::Bytes& last = (*made)[path];
            if (mixer != nullptr && !std::ranges::equal(last, score.bytes())) {
                detail::put_composition(scripts.world().assets, path, notes,
                                        options.value_or(detail::Composition()));
                last.assign(score.bytes().begin(), score.bytes().end());
            }
        },
        {"name, notes, options", "Makes a sound from notes. Its name then serves as a path.",
         false});
}

}  // namespace xscript
