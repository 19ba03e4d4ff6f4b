#pragma once

// What a model is playing. The tick advances these plain values, and the view only follows them.

#include <xcore/geometry/math.hpp>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace xcore {
template <typename T>
class FieldTable;
struct ModelOutline;
}  // namespace xcore

namespace xworld {

enum class PlayMode {
    loop,
    hold,  ///< It plays to the end and stays there.
    once,  ///< It plays to the end, and then fades back to the loop or blend that it interrupted.
};

struct PlayOptions {
    PlayMode mode = PlayMode::loop;
    float speed = 1.0F;  ///< A negative speed plays backwards, from the end.
    float fade = 0.2F;   ///< The seconds in which it takes over.
};

/// A clip, and how far it has got.
struct Playback {
    std::string clip{};  ///< Without one, the layer's blend shows, or else what lies below.
    PlayMode mode = PlayMode::loop;
    float speed = 1.0F;
    float time = 0.0F;      ///< Seconds into the clip.
    bool started = false;   ///< A tick has advanced it.
    bool finished = false;  ///< It has reached its end, which a loop never does.
};

/// One of the clips of a blend, which shows alone when the parameter is `at`.
struct BlendClip {
    std::string clip{};
    float at = 0.0F;
};

/// Plays one clip at a time, or else a blend, and fades from each to the next.
struct AnimationLayer : Playback {
    /// Starts a clip. A loop that is already playing goes on, so this may be called in every tick.
    /// An empty name gives way to the blend. Throws if a number is not finite or the fade negative.
    void play(std::string_view name, const PlayOptions& options = {});
    /// Plays a clip from its start, and then goes back to what it interrupted.
    void play_once(std::string_view name, float its_speed = 1.0F) {
        play(name, {.mode = PlayMode::once, .speed = its_speed, .fade = 0.1F});
    }
    /// Fades to the blend, or else to what lies below.
    void stop(float seconds = 0.2F) { play({}, {.fade = seconds}); }

    /// These loop in step while there is no `clip`. The two nearest to `parameter` are mixed.
    std::vector<BlendClip> blend{};
    float parameter = 0.0F;
    /// Whether the parameter follows the speed of the `Character` of the object or of its parent.
    /// An `Animation` with no blend then gets one of the clips that are called idle, walk and run.
    bool follows_speed = true;

    std::string mask{};   ///< A further layer moves only this joint and those below it.
    float weight = 1.0F;  ///< How much a further layer shows.

    // The rest is written by `play` and the tick.

    float phase = 0.0F;   ///< How far the blend is through its cycle, from 0 to 1.
    Playback previous{};  ///< What it is fading from.
    Playback resumed{};   ///< What a clip that is played once goes back to.
    float fade = 0.0F;    ///< The length of the last fade, in seconds.
    float fade_left = 0.0F;
};

/// Animates the object's `Model`. It is itself the base layer.
struct Animation : AnimationLayer {
    std::vector<AnimationLayer> layers{};  ///< These go on top, in order.
};

/// The message that an object gets when a clip passes one of its events. The base layer is 0, and
/// `layers[0]` is 1.
struct AnimationEvent {
    std::string name{};
    std::string clip{};
    std::size_t layer = 0;
};

/// The message that an object gets when a clip that does not loop reaches its end.
struct AnimationFinished {
    std::string clip{};
    std::size_t layer = 0;
};

/// One clip's part in a pose.
struct WeightedClip {
    int clip = -1;  ///< Its number in the outline, or -1 if this entry is unused.
    float time = 0.0F;
    float weight = 0.0F;
};

/// Returns what a layer shows, `seconds_ago` before its last tick. The weights leave out the
/// layer's own, and what they lack of 1 belongs to the layers below, or to the rest pose.
[[nodiscard]] std::array<WeightedClip, 4> weighted_clips(const AnimationLayer& layer,
                                                         const xcore::ModelOutline& outline,
                                                         float seconds_ago = 0.0F);

void describe(xcore::FieldTable<PlayMode>& table);
void describe(xcore::FieldTable<Playback>& table);
void describe(xcore::FieldTable<BlendClip>& table);
void describe(xcore::FieldTable<AnimationLayer>& table);
void describe(xcore::FieldTable<Animation>& table);
void describe(xcore::FieldTable<AnimationEvent>& table);
void describe(xcore::FieldTable<AnimationFinished>& table);

}  // namespace xworld
