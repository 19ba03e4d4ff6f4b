#include "adventure/sound/audio.hpp"

namespace adventure {

using xoal::Bus;

Audio::Audio(const xoal::MixerOptions& options) : mixer(options) {}

void Audio::enter(Session& session) {
    session_ = &session;
    has_ended_ = false;
    tension_ = 0.0F;
    for (const auto& [name, sound] : bank_.get()) {
        session.view->mirror.add_sound("sounds/" + name, sound);
    }
    mixer.set_occlusion([&world = session.world](const glm::vec3&, const glm::vec3& source) {
        // A bolt bursts, and a gate falls, in the wall itself.
        const glm::vec3 hero = world.place(world.hero());
        const glm::vec3 before = source + raised(0.7F * towards(flat(source), flat(hero)));
        return world.is_in_sight(hero, before) ? 0.0F : 0.7F;
    });
}

// A lone monster is not worth a change of music, and a lull does not end a battle.
void Audio::choose_music(bool is_paused, float seconds) {
    World& world = session_->world;
    const SoundBank& bank = bank_.get();
    if (const Ending ending = world.voyage().ending; ending != Ending::none) {
        if (!std::exchange(has_ended_, true)) {
            mixer.play_music(bank.at(ending == Ending::won ? "victory" : "defeat"),
                             {.fade = 0.2F, .loop = false});
        }
        return;
    }
    const glm::vec3 hero = world.place(world.hero());
    int hunters = 0;
    world.objects.each<const Monster>([&](Object object, const Monster& monster) {
        hunters += monster.prey && glm::distance(world.place(object), hero) < 12.0F ? 1 : 0;
    });
    tension_ = hunters >= (tension_ > 0.0F ? 1 : 3) ? 4.0F : tension_ - seconds;
    const bool has_jingle = world.objects.get<const Hero>(world.hero()).notice_seconds > 1.0F;
    const float volume = is_paused || has_jingle ? 0.5F : 1.0F;
    if (tension_ > 0.0F || is_underground(hero)) {
        mixer.play_music(bank.at(tension_ > 0.0F ? "battle" : "dungeon"),
                         {.volume = volume, .fade = 0.8F});
    } else {
        // After a battle, the waltz goes on from where it was.
        island_music_time_ = mixer.time(
            mixer.play_music(bank.at("island"), {.volume = volume, .start = island_music_time_}));
    }
}

// A slider that is dragged would otherwise buzz. The click is on A, or on the D above or below.
void Audio::click(xgfx::UiFeedback feedback, float seconds) {
    using enum xgfx::UiFeedback;
    since_click_ += seconds;
    if (feedback != none && (feedback != changed || since_click_ > 0.07F)) {
        since_click_ = 0.0F;
        const float lower = feedback == back ? 2.0F / 3.0F : 1.0F;
        mixer.play(bank_.get().at("click"), {.volume = feedback == moved ? 0.6F : 1.2F,
                                             .pitch = feedback == accepted ? 4.0F / 3.0F : lower,
                                             .bus = Bus::ui});
    }
}

void Audio::update(const Settings& settings, xgfx::UiFeedback feedback, bool is_paused,
                   float seconds) {
    // The ears hang over the hero and look down, so that left and right are the picture's, and what
    // is close to him is in the middle.
    const glm::vec2 right = flat(session_->rig.camera().rotation * glm::vec3(1, 0, 0));
    mixer.set_listener({session_->hero_as_drawn() + up(3.5F),
                        facing(heading_of(right) - turn / 4.0F) *
                            glm::angleAxis(-turn / 4.0F, glm::vec3(1, 0, 0))});
    // Loudness follows a slider more evenly if the amplitude is its square.
    const auto set = [this](Bus bus, float slider) { mixer.set_volume(bus, slider * slider); };
    set(Bus::master, settings.master_volume);
    set(Bus::music, settings.music_volume);
    set(Bus::effects, settings.effects_volume);
    set(Bus::ui, settings.effects_volume);
    mixer.set_paused(Bus::effects, is_paused);
    choose_music(is_paused, seconds);
    click(feedback, seconds);
    mixer.update(seconds);
}

}  // namespace adventure
