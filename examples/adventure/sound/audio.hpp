#pragma once

#include <xgfx/ui.hpp>
#include <xoal/mixer.hpp>

#include "adventure/session.hpp"
#include "adventure/sound/sound_bank.hpp"

#include <future>

namespace adventure {

/// What the player hears of a world. It reads the world's objects and news, and changes neither.
class Audio {
public:
    explicit Audio(const xoal::MixerOptions& options);
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;

    /// Follows a world through a frame. `steppers` are those whose animation has set a foot down.
    void follow(World& world, const glm::quat& camera, const xgame::Frame& frame,
                std::span<const xgame::Object> steppers);
    /// Silences a world that is about to be destroyed.
    void leave(const World& world);
    /// Stops the world's sounds and turns the music down, until a frame in which it is not called.
    void pause() { pauses_ = true; }
    /// Applies the volumes, answers what the player did in a menu, and moves the mixer on.
    void finish_frame(const Settings& settings, xgfx::UiFeedback feedback, float seconds);

    [[nodiscard]] const xoal::Mixer& mixer() const { return mixer_; }

private:
    struct Missile {
        xgame::Object object;
        xoal::Voice voice;
    };

    [[nodiscard]] SoundBank& bank();
    void enter(World& world);
    void add_sea(const Level& level);
    void react(const News& news);
    void strike(const News& news);
    void step(xgame::Object object);
    void follow_bolts();
    void choose_music(float seconds);
    void play_at(const xoal::Sound& sound, const glm::vec3& position, float volume = 1.0F,
                 float pitch = 1.0F);

    xoal::Mixer mixer_;
    // The sounds are synthesised while the window opens and the island is built.
    std::future<SoundBank> coming_bank_;
    std::optional<SoundBank> bank_;
    xoal::Bus world_bus_;
    xoal::Bus jingle_bus_;
    World* world_ = nullptr;
    std::vector<xoal::ReverbZone> courts_;
    std::vector<Missile> missiles_;
    float island_music_time_ = 0.0F;
    float tension_ = 0.0F;  // Seconds for which the battle's music will still play.
    float blows_ = 0.0F;    // In this frame.
    float since_click_ = 1.0F;
    bool pauses_ = false;
};

}  // namespace adventure
