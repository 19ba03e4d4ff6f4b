#pragma once

// Shows and plays a world. It belongs to the library `xengine::xworld_view`.

#include <xworld/world.hpp>

#include <xgfx/renderer.hpp>

namespace xoal {
class Mixer;
class Sound;
}  // namespace xoal

namespace xworld {

/// The mixer and the renderer are not owned, and must outlive the view.
struct ViewOptions {
    /// Plays the sounds. Without one they are not even loaded. The game still calls its `update`
    /// and `set_listener`.
    xoal::Mixer* mixer = nullptr;
    /// With this, a model that arrives during play appears only once its meshes, images and
    /// programs are on the GPU, which takes one step of `Renderer::prepare` in each frame.
    xgfx::Renderer* renderer = nullptr;
    /// At most this many new components of each type appear in one frame. The first frame and a
    /// restored save have no limit.
    int arrivals_per_frame = 500;
    xgfx::SceneOptions scene{};
    /// All emitters together have room for this many particles and segments of trails. One that
    /// would pass it gives a warning, unless it is among the small ones of up to 1,024.
    std::size_t max_particles = 2'000'000;
};

/// Keeps a scene and a mixer in step with a world's components. It never changes those, so a game
/// goes the same way with a view and without. A component that cannot be shown gives one warning,
/// and goes on looking as it did. The world must outlive it.
class View final : public System {
public:
    /// Adds loaders for models, images and sounds to the world's assets, unless it has such.
    /// Throws if `arrivals_per_frame` is less than 1.
    explicit View(World& world, const ViewOptions& options = {});
    /// Stops the sounds that it has started.
    ~View() override;

    /// Takes over what has changed, places and poses everything between the last two ticks, and
    /// updates the scene. Call it once a frame, after the ticks. Throws if a number is not finite.
    void update(const xgame::Frame& frame, const std::optional<xgfx::AnimationFocus>& focus = {});

    /// Takes one short step towards having all files loaded, all objects in the scene and all that
    /// they need on the GPU. Returns the share that is done, which never falls on its way to 1.
    /// Call it in place of `update` in each frame of a loading screen. It starts no sound.
    [[nodiscard]] float prepare(xgfx::Renderer& renderer, const xgfx::Camera& camera = {},
                                const xgfx::ViewOptions& options = {});
    /// Returns once all objects are in the scene, however long their files take.
    void wait();
    /// Returns how many components were still to be shown after the last of those three calls.
    [[nodiscard]] std::size_t waiting() const;

    /// The game may add nodes of its own, but must not remove or move those of the view.
    [[nodiscard]] xgfx::Scene& scene();
    [[nodiscard]] const xgfx::Scene& scene() const;

    /// Returns the node that stands where the object is drawn. What the game hangs below it goes
    /// with the object. Throws if the object is dead.
    [[nodiscard]] xgfx::Node node(Object object);
    /// Returns the instance of the object's `Model`, for `Scene::part`, `wear` and `animux`. It is
    /// null until the model has arrived, and another after its asset or variant has changed.
    [[nodiscard]] xgfx::Node instance(Object object) const;
    /// Returns the object that a node is part of, such as that of a `SceneHit`, or null.
    [[nodiscard]] Object object_of(xgfx::Node node) const;
    /// Returns where in the world the object is drawn, which is what a camera should follow. Throws
    /// if the object is dead.
    [[nodiscard]] Transform transform(Object object) const;

    // Each of these makes something that code has built the asset at `path`, in place of any file.
    // It stays for as long as the world.

    /// Colliders and animations can use the model too.
    void add_model(std::string_view path, const xgfx::Model& model);
    void add_image(std::string_view path, const mingl::Image& image);
    /// This is missing from a build with `XENGINE_SOUND=OFF`.
    void add_sound(std::string_view path, const xoal::Sound& sound);

private:
    struct State;

    void tick(const xgame::Tick& tick) override;
    void after_restore() override;

    std::unique_ptr<State> state_;
};

}  // namespace xworld
