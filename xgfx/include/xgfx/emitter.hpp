#pragma once

// The description of a particle emitter, for `Scene::add_emitter`.

#include <mingl/image.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace xgfx {

/// The most particles that one emitter holds. Each segment of a trail counts as one more.
inline constexpr std::size_t max_particles = 1'000'000;

/// Each particle draws its own number from between two. A single number gives all the same.
struct RandomRange {
    constexpr RandomRange(float both) : low(both), high(both) {}
    constexpr RandomRange(float lowest, float highest) : low(lowest), high(highest) {}

    float low;
    float high;
};

/// A point of a `LifeCurve`.
template <typename Value>
struct LifeKey {
    float at = 0.0F;  ///< It is 0 at a particle's birth, and 1 at its death.
    Value value{};
};

/// A factor that changes over a particle's life. It runs straight from key to key, and stays level
/// before the first and after the last. Without keys it is 1.
template <typename Value>
using LifeCurve = std::vector<LifeKey<Value>>;

/// A number of particles that are born at one moment.
struct Burst {
    int count = 30;
    float time = 0.0F;      ///< Seconds after the emitter starts.
    float interval = 0.0F;  ///< Above 0, it is repeated after every so many seconds.
};

/// Where particles are born. Each shape is centred on the node, and fills `shape_size`.
enum class EmitterShape {
    ball,
    sphere,  ///< The surface of the ball.
    box,
    disc,  ///< It lies in the plane of X and Z.
    ring,  ///< The rim of the disc.
};

/// The white pictures that are built in.
enum class Sprite {
    round,  ///< A soft spot.
    puff,   ///< One of four ragged clouds, for smoke, dust and flames.
};

/// How an image is divided into frames, which run from left to right and then downwards.
struct SpriteSheet {
    int columns = 1;
    int rows = 1;
    /// The frames loop at this rate. By default they play once in each particle's life.
    std::optional<float> frames_per_second{};
    bool random_start = false;    ///< Each particle starts at a frame of its own.
    std::optional<int> frames{};  ///< By default every cell is a frame.
};

/// A ribbon along the way that each particle has come, which narrows and fades towards its end.
struct Trail {
    float seconds = 0.0F;  ///< How far back it reaches. At 0 there is none.
    int segments = 8;      ///< From 1 to 64. More follow a bend more smoothly.
    float width = 0.6F;    ///< At its head, as a share of the particle's size.
};

/// What an emitter gives off. Lengths, directions and speeds are in the node's space, so scaling
/// the node scales the effect. Only gravity and wind are in the world's.
struct EmitterDesc {
    float rate = 20.0F;  ///< Particles a second, evenly spaced.
    std::vector<Burst> bursts{};
    std::optional<float> duration{};  ///< Seconds until it stops by itself. By default it goes on.
    bool prewarm = false;             ///< It starts as if it had already run for one lifetime.
    /// The node goes, with all below it, once no particle lives and none is to come.
    bool remove_when_done = false;

    EmitterShape shape = EmitterShape::ball;
    glm::vec3 shape_size{0.0F};  ///< Metres across. At 0 the shape is a point.
    RandomRange lifetime{1.5F, 2.0F};
    RandomRange speed{0.8F, 1.2F};  ///< Metres a second at birth.
    glm::vec3 direction{0.0F, 1.0F, 0.0F};
    float spread = 0.4F;              ///< The most radians from `direction`. At pi, any way goes.
    RandomRange outward_speed{0.0F};  ///< Is added to the speed, away from the shape's centre.
    float inherit_velocity = 0.0F;    ///< The share of the node's velocity that a particle gets.

    glm::vec3 gravity{0.0F};  ///< An acceleration. The Earth's is (0, -9.8, 0).
    /// The air takes a particle's speed away, to 1 / e of it in 1 / `drag` seconds.
    float drag = 0.0F;
    glm::vec3 wind{0.0F};          ///< The air's velocity, which takes hold through `drag`.
    float turbulence = 0.0F;       ///< The speed of eddies that carry particles off their paths.
    float turbulence_size = 1.0F;  ///< Metres across an eddy.

    RandomRange size{0.25F, 0.4F};  ///< Metres across.
    LifeCurve<float> size_over_life{};
    glm::vec4 color{1.0F};  ///< Linear. It may be above 1, so that it blooms.
    /// If there is one, each particle gets a colour between `color` and this.
    std::optional<glm::vec4> other_color{};
    /// By default a particle fades in quickly, and out slowly.
    LifeCurve<glm::vec4> color_over_life{
        {0.0F, {1, 1, 1, 0}}, {0.1F, {1, 1, 1, 1}}, {0.4F, {1, 1, 1, 1}}, {1.0F, {1, 1, 1, 0}}};
    RandomRange angle{0.0F};  ///< Radians counter-clockwise at birth.
    RandomRange spin{0.0F};   ///< Radians a second.

    Sprite sprite = Sprite::round;
    mingl::Image image{};  ///< Takes the place of `sprite`.
    SpriteSheet sheet{};   ///< Divides `image`.
    /// Above 0, a particle is drawn out to where it was so many seconds ago, and its top leads.
    float stretch = 0.0F;
    Trail trail{};
    bool flat = false;  ///< Particles lie level, as ripples do, and do not face the camera.

    bool additive = false;  ///< Particles add their light to what is behind, and do not cover it.
    bool lit = false;       ///< Particles take light and shadow, as smoke does.
    /// A particle fades where it is within this share of its size of the camera's near plane, or of
    /// a solid surface behind it. The latter needs a float target. At 0 its edges are hard.
    float softness = 0.5F;
    /// Living particles move with the node, and gravity and wind are in its space too.
    bool local_space = false;
    float sort_offset = 0.0F;  ///< The emitter is sorted as if it were this many metres nearer.
    /// Emitters with one seed give the same particles. By default each gets the scene's next.
    std::optional<std::uint32_t> seed{};
};

/// Returns the flames of a camp fire, which are about a metre high.
[[nodiscard]] EmitterDesc fire_emitter();
/// Returns a column of grey smoke that takes the scene's light, and is about four metres high.
[[nodiscard]] EmitterDesc smoke_emitter();
/// Returns a fountain of sparks that cool as they fall.
[[nodiscard]] EmitterDesc spark_emitter();

}  // namespace xgfx
