#pragma once

#include <xanim/blend_space.hpp>
#include <xanim/joint_mask.hpp>

namespace xanim {

namespace detail {
class LayerState;
}

enum class PlayMode {
    loop,
    hold,       ///< Play to the end and stay there.
    once,       ///< Play to the end, then fade out for as long as it faded in.
    ping_pong,  ///< There and back, for ever.
};

struct PlayOptions {
    PlayMode mode = PlayMode::loop;
    float speed = 1.0F;  ///< Negative plays backwards.
    /// Seconds into the clip at which to start. By default its start, or backwards its end.
    std::optional<float> time{};
    float fade = 0.0F;  ///< Seconds in which it takes over from whatever the layer shows.
};

enum class LayerMode {
    replace,   ///< Its clips take the place of what the layers below made.
    additive,  ///< Its clips' differences from their reference poses are added to that.
};

struct LayerOptions {
    JointMask mask{};
    LayerMode mode = LayerMode::replace;
    float weight = 1.0F;  ///< Clamped to between 0 and 1.
};

/// Plays one clip or blend space at a time, and fades from each to the next. It changes only what
/// its clips have channels for. A fade may be interrupted at any moment without a jump.
/// A number that is not finite, or a negative fade, throws.
class Layer {
public:
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;

    /// Starts a clip, anew if it is playing. An unknown name throws and lists the nearest ones.
    void play(std::string_view name, const PlayOptions& options = {});
    /// By its number in the Animux's clips.
    void play(std::size_t index, const PlayOptions& options = {});
    /// Any clip of this skeleton will do; another throws.
    void play(const Clip& clip, const PlayOptions& options = {});
    /// Its times are those of a clip as long as the weighted mean of the clips that it mixes.
    void play(const BlendSpace& space, const PlayOptions& options = {});
    /// Gives way to the layers below, or the rest pose, in `fade` seconds.
    void stop(float fade = 0.0F);

    /// What is playing, or a blend space's heaviest clip. Null once stopped, even while fading.
    [[nodiscard]] const Clip* clip() const;
    /// Whether a held clip is at its end, or one played once has passed it.
    [[nodiscard]] bool finished() const;

    /// Seconds into the clip.
    [[nodiscard]] float time() const;
    /// Wrapped into a clip that repeats and clamped to any other. It passes no events and makes
    /// no root motion.
    void seek(float time);
    [[nodiscard]] float speed() const;
    void set_speed(float speed);
    [[nodiscard]] bool paused() const;
    /// Stops the clips' clocks, until the next `play` at the latest. Fades go on.
    void set_paused(bool paused);

    [[nodiscard]] glm::vec2 parameter() const;
    /// The place in this and later blend spaces.
    void set_parameter(float x, float y = 0.0F);

    [[nodiscard]] float weight() const;
    /// Clamped to between 0 and 1, and reached in `fade` seconds.
    void set_weight(float weight, float fade = 0.0F);

protected:
    // For the Animux, which makes all layers. Nothing here is part of the API.
    Layer() = default;
    Layer(Layer&&) noexcept = default;
    Layer& operator=(Layer&&) noexcept = default;
    ~Layer() = default;

    /// The state belongs to the Animux.
    void attach(detail::LayerState& state) { layer_ = &state; }

private:
    detail::LayerState* layer_ = nullptr;
};

}  // namespace xanim
