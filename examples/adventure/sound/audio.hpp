#pragma once

#include <xgfx/ui.hpp>
#include <xoal/mixer.hpp>

#include "adventure/session.hpp"
#include "adventure/sound/sound_bank.hpp"

#include <future>

namespace adventure {

/// The ears, the music and the menus' clicks. All other sounds are components, which a view plays.
class Audio {
public:
    explicit Audio(const xoal::MixerOptions& options);

    /// Gives the session's view its sounds. Call it for each session, before it is shown.
    void enter(Session& session);
    /// Follows that session through a frame, and moves the mixer on.
    void update(const Settings& settings, xgfx::UiFeedback feedback, bool is_paused, float seconds);

    xoal::Mixer mixer;

private:
    void choose_music(bool is_paused, float seconds);
    void click(xgfx::UiFeedback feedback, float seconds);

    // The sounds are synthesised while the window opens and the island is built.
    std::shared_future<SoundBank> bank_ = std::async(std::launch::async, make_sounds);
    Session* session_ = nullptr;
    bool has_ended_ = false;
    float island_music_time_ = 0.0F;
    float tension_ = 0.0F;  // Seconds for which the battle's music will still play.
    float since_click_ = 1.0F;
};

}  // namespace adventure
