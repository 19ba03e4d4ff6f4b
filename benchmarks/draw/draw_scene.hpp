#pragma once

#include <xgfx/xgfx.hpp>

#include <memory>

namespace bench {

inline constexpr glm::ivec2 picture_size{800, 600};

/// What every contender of a draw workload must show: objects on a grid 2 m apart.
struct DrawScene {
    enum class Kind { still_spheres, moving_spheres, crowd };

    DrawScene(Kind object_kind, glm::ivec3 grid, float distance);

    [[nodiscard]] xgfx::Camera camera(std::size_t frame) const;

    /// A step in a table of small moves and turns.
    struct Motion {
        glm::vec3 offset;
        glm::quat rotation;
    };
    [[nodiscard]] const Motion& motion(std::size_t object, std::size_t frame) const {
        return motions[(object + frame) % motions.size()];
    }

    Kind kind;
    float camera_distance;
    std::vector<glm::vec3> homes;
    std::array<Motion, 256> motions{};
    xgfx::Mesh sphere;
    xgfx::Environment environment;
};

/// Draws a scene in a headless window of its own.
class DrawContender {
public:
    DrawContender() = default;
    DrawContender(const DrawContender&) = delete;
    DrawContender& operator=(const DrawContender&) = delete;
    virtual ~DrawContender() = default;

    /// Swap, update, draw and glFinish.
    void run_frame() {
        if (const auto frame = window_.next_frame()) {
            draw(*frame);
            window_.device().finish();
        }
    }

    [[nodiscard]] mingl::Device& device() { return window_.device(); }
    /// Of the last frame.
    [[nodiscard]] virtual std::size_t triangles() const = 0;

private:
    virtual void draw(const mingl::Frame& frame) = 0;

    mingl::Window window_{{.size = picture_size, .headless = true}};
};

[[nodiscard]] std::shared_ptr<DrawContender> make_xengine_contender(const DrawScene& scene);
/// Hand-written GL that culls, uploads and issues one instanced draw. It draws spheres only.
[[nodiscard]] std::shared_ptr<DrawContender> make_raw_contender(const DrawScene& scene);

/// 48 bones in chains of five, 1,536 triangles, and one clip that moves and turns every joint.
[[nodiscard]] xgfx::Model make_character();

}  // namespace bench
