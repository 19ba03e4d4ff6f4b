// Mirrors `Sound` and `Reverb` into the mixer.

#include <xworld/components/sound.hpp>

#include <xoal/mixer.hpp>
#include <xoal/sound_files.hpp>

#include "mirror.hpp"

namespace xworld {
namespace detail {
namespace {

// Music and long speech are decoded while they play.
xoal::Sound load_sound_asset(xcore::AssetSource& source) {
    constexpr float longest_decoded = 20.0F;
    const xoal::Sound stream = xoal::decode_sound(source.bytes(), source.path(), {.stream = true});
    return stream.duration() > longest_decoded ? stream
                                               : xoal::decode_sound(source.bytes(), source.path());
}

xoal::Bus mixer_bus(SoundBus bus) {
    if (bus == SoundBus::effects) {
        return xoal::Bus::effects;
    }
    return bus == SoundBus::music ? xoal::Bus::music : xoal::Bus::ui;
}

struct ShownSound {
    xoal::Sound sound;
    xoal::PlayOptions options;  // Its position is where the voice was last put.
    xoal::Voice voice;
    std::string asset;
    std::uint32_t starts = 0;
    bool is_playing = false;
    bool is_new = true;
    bool is_due = false;  // It starts once the scene has been updated.
};

class SoundMirror final : public MirrorOf<Sound, ShownSound> {
public:
    SoundMirror(MirrorContext& its_context, xoal::Mixer& mixer)
        : MirrorOf(its_context), mixer_(&mixer) {}
    ~SoundMirror() override {
        for (const auto& [object, entry] : entries) {
            mixer_->stop(entry.voice);
        }
        stop_orphans();
    }

    void update() override {
        if (context.occasion == Occasion::restore) {
            stop_orphans();
        }
        MirrorOf::update();
    }

    void play() override {
        std::erase_if(orphans_, [this](xoal::Voice voice) { return !mixer_->is_playing(voice); });
        std::erase_if(sounding_, [this](Entry* entry) {
            context.warnings.guard(entry->object, "sound", [&] { start_or_move(*entry); });
            return !entry->options.position || !mixer_->is_playing(entry->voice);
        });
    }

private:
    void show(Entry& entry, const Sound& sound) override {
        if (std::exchange(entry.is_new, false) && entry.is_restored && !sound.loop) {
            note_start(entry, sound);
        }
        const auto asset = context.need<xoal::Sound>(sound.asset, "sound");
        if (context.is_waiting) {
            return;
        }
        if (!(sound.fade >= 0.0F && sound.fade < 1e6F)) {
            xcore::reject("the fade is ", sound.fade, " seconds");
        }
        xoal::PlayOptions options = play_options(entry, sound);
        const xoal::Sound& recording = asset ? asset.get() : silence_;
        if (sound.random_start) {
            xcore::Random random(context.world.objects.id_of(entry.object));
            options.start = random.between(0.0F, recording.duration());
        }
        const bool is_asked_for =
            !entry.is_playing || sound.starts != entry.starts || sound.asset != entry.asset;
        // A voice cannot change these. A sound that has ended is not played again for them.
        const bool differs = recording != entry.sound || options.loop != entry.options.loop ||
                             options.bus != entry.options.bus ||
                             options.position.has_value() != entry.options.position.has_value();
        const bool starts =
            sound.playing &&
            (is_asked_for || (differs && (sound.loop || mixer_->is_playing(entry.voice))));

        if (!sound.playing || starts) {
            end(entry, sound.playing && !differs && !sound.loop, sound.fade);
        } else {
            // Setting these would also cut short a fade, and lose the random variation.
            if (options.volume != entry.options.volume) {
                mixer_->set_volume(entry.voice, options.volume);
            }
            if (options.pitch != entry.options.pitch) {
                mixer_->set_pitch(entry.voice, options.pitch);
            }
            mixer_->set_falloff(entry.voice, options.falloff);
        }
        entry.sound = recording;
        entry.options = options;
        note_start(entry, sound);
        if (starts) {
            entry.is_due = true;
            sounding_.insert(&entry);
        }
    }

    void hide(Entry& entry) override {
        const bool plays_on = !entry.options.loop && entry.options.bus != xoal::Bus::music &&
                              context.occasion != Occasion::restore;
        end(entry, plays_on, entry.options.fade_in);
    }

    // Only a change to one of these asks for the sound again.
    static void note_start(Entry& entry, const Sound& sound) {
        entry.asset = sound.asset;
        entry.starts = sound.starts;
        entry.is_playing = sound.playing;
    }

    [[nodiscard]] xoal::PlayOptions play_options(const Entry& entry, const Sound& sound) const {
        const xgame::Objects& objects = context.world.objects;
        const bool has_place = objects.find<Transform>(entry.object) != nullptr ||
                               objects.find<Parent>(entry.object) != nullptr;
        xoal::PlayOptions options{.volume = sound.volume,
                                  .pitch = sound.pitch,
                                  .loop = sound.loop,
                                  .bus = mixer_bus(sound.bus),
                                  .falloff = {.min_distance = sound.min_distance,
                                              .max_distance = sound.max_distance,
                                              .rolloff = sound.rolloff,
                                              .radius = sound.radius},
                                  .fade_in = sound.fade,
                                  .pitch_variation = sound.pitch_variation,
                                  .priority = sound.priority};
        if (sound.positional.value_or(has_place && sound.bus == SoundBus::effects)) {
            options.position = entry.options.position.value_or(glm::vec3(0.0F));
        }
        return options;
    }

    void start_or_move(Entry& entry) {
        if (std::optional<glm::vec3>& position = entry.options.position) {
            const glm::vec3 now = scene.world_matrix(entry.anchor).position();
            if (std::exchange(*position, now) != now) {
                mixer_->set_position(entry.voice, now);
            }
        }
        if (std::exchange(entry.is_due, false)) {
            entry.voice = mixer_->play(entry.sound, entry.options);
        }
    }

    void end(Entry& entry, bool plays_on, float fade) {
        if (!plays_on) {
            mixer_->stop(entry.voice, fade);
        }
        if (mixer_->is_playing(entry.voice)) {
            orphans_.push_back(entry.voice);
        }
        entry.voice = {};
        entry.is_due = false;
        sounding_.erase(&entry);
    }

    void stop_orphans() {
        for (const xoal::Voice voice : orphans_) {
            mixer_->stop(voice);
        }
    }

    // It is the same order in every run, so a headless mix repeats.
    struct ByObject {
        bool operator()(const Entry* first, const Entry* second) const {
            return first->object.index < second->object.index ||
                   (first->object.index == second->object.index && std::less<>()(first, second));
        }
    };

    xoal::Mixer* mixer_;
    xoal::Sound silence_;
    std::set<Entry*, ByObject> sounding_;  // These are due, or have a voice that may move.
    std::vector<xoal::Voice> orphans_;     // These play to their end with no component.
};

struct ShownReverb {
    xoal::ReverbZone zone;
    xoal::Reverb reverb;
    std::optional<glm::vec3> size;
};

class ReverbMirror final : public MirrorOf<Reverb, ShownReverb> {
public:
    ReverbMirror(MirrorContext& its_context, xoal::Mixer& mixer)
        : MirrorOf(its_context), mixer_(&mixer) {}
    ~ReverbMirror() override {
        for (auto& [object, entry] : entries) {
            ReverbMirror::hide(entry);
        }
    }

    void play() override {
        for (auto& each : entries) {
            Entry& entry = each.second;
            const std::optional<xcore::Aabb> bounds = bounds_of(entry, entry.size);
            if (bounds && entry.reverb.bounds && bounds->lower != entry.reverb.bounds->lower) {
                entry.reverb.bounds = bounds;
                context.warnings.guard(entry.object, "reverb",
                                       [&] { mixer_->set_reverb(entry.zone, entry.reverb); });
            }
        }
    }

private:
    void show(Entry& entry, const Reverb& from) override {
        const xoal::Reverb reverb{bounds_of(entry, from.size), from.decay, from.volume,
                                  from.damping, from.margin};
        if (entry.zone) {
            mixer_->set_reverb(entry.zone, reverb);
        } else {
            entry.zone = mixer_->add_reverb(reverb);
        }
        entry.reverb = reverb;
        entry.size = from.size;
    }

    void hide(Entry& entry) override {
        if (entry.zone) {
            mixer_->remove(entry.zone);
        }
    }

    [[nodiscard]] std::optional<xcore::Aabb> bounds_of(const Entry& entry,
                                                       const std::optional<glm::vec3>& size) const {
        if (!size) {
            return {};
        }
        const glm::vec3 center = scene.world_matrix(entry.anchor).position();
        return xcore::Aabb{center - *size / 2.0F, center + *size / 2.0F};
    }

    xoal::Mixer* mixer_;
};

}  // namespace

void add_sound_mirrors(MirrorContext& context, Mirrors& mirrors) {
    xoal::Mixer* mixer = context.options.mixer;
    if (mixer == nullptr) {
        return;
    }
    if (xcore::Assets& assets = context.world.assets; !assets.has_loader<xoal::Sound>("sound")) {
        assets.add_loader<xoal::Sound>("sound", load_sound_asset, xoal::Sound());
    }
    mirrors.push_back(std::make_unique<SoundMirror>(context, *mixer));
    mirrors.push_back(std::make_unique<ReverbMirror>(context, *mixer));
}

}  // namespace detail

void View::add_sound(std::string_view path, const xoal::Sound& sound) {
    world().assets.put(path, sound, "sound");
}

}  // namespace xworld
