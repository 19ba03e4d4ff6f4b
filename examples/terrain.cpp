// Fly over a terrain, and paint and sculpt it.

#include "common/stage.hpp"
#include "terrain/island.hpp"
#include "terrain/landscape.hpp"

#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace {

using mingl::Key;

constexpr const char* usage =
    R"(usage: terrain [HEIGHTMAP] [--cell METRES] [--height-scale METRES_PER_UNIT] [FLAGS]

Shows an 8 or 16-bit PNG or a square .raw file, or else a generated island.

  --cell METRES          Between samples. The default is 1.
  --height-scale METRES_PER_UNIT
                         By default the highest point is an eighth of the width above the lowest.
  --grass FILE, --rock FILE, --rock-normals FILE
                         Textures in place of the generated ones.
  --show-tiles           Start with the tiles' boxes shown.
  --eye METRES           Start this far above the ground, rather than with all in view.)";

std::optional<float> positive(examples::Arguments& arguments, const std::string& flag) {
    const std::optional<float> number = arguments.number(flag);
    if (number && *number <= 0.0F) {
        throw examples::UsageError(flag + " needs a number above zero");
    }
    return number;
}

xcore::HeightField load_field(const std::string& path, float cell, std::optional<float> scale) {
    xcore::HeightField field = xgfx::load_heightmap(path, {glm::vec2(cell), scale.value_or(1.0F)});
    const glm::vec3 size = field.bounds().half_size();
    if (scale || size.y == 0.0F) {
        return field;
    }
    return {field.size(),
            {field.heights().begin(), field.heights().end()},
            {glm::vec2(cell), std::max(size.x, size.z) / 8.0F / size.y}};
}

/// A camera that flies faster the higher it is, and stays above the ground.
class Flight {
public:
    Flight(const xcore::HeightField& field, float aspect, std::optional<float> eye)
        : field_(&field), size_(2.0F * glm::length(field.bounds().half_size())) {
        // An island has open sea in its corners.
        const float margin = field.bounds().lower.y < 0.0F ? 0.66F : 1.0F;
        const glm::vec3 way(0.25F, std::tan(pitch_), -1.0F);
        camera = xgfx::Camera::framing(field.bounds(),
                                       {.direction = way, .aspect = aspect, .margin = margin});
        if (eye) {
            camera.position =
                glm::mix(field.bounds().lower, field.bounds().upper, glm::vec3(0.4F, 0, 0.85F));
            camera.position.y = ground() + *eye;
            pitch_ = -0.05F;
        }
    }

    void follow(const mingl::Input& input, float seconds) {
        if (input.held(mingl::MouseButton::right)) {
            yaw_ -= 0.004F * input.cursor_motion().x;
            pitch_ = std::clamp(pitch_ - 0.004F * input.cursor_motion().y, -1.55F, 1.55F);
        }
        camera.rotation =
            glm::angleAxis(yaw_, glm::vec3(0, 1, 0)) * glm::angleAxis(pitch_, glm::vec3(1, 0, 0));
        const auto axis = [&input](Key less, Key more) {
            return (input.held(more) ? 1.0F : 0.0F) - (input.held(less) ? 1.0F : 0.0F);
        };
        const glm::vec3 way =
            camera.rotation * glm::vec3(axis(Key::a, Key::d), 0, axis(Key::w, Key::s)) +
            glm::vec3(0, axis(Key::q, Key::e), 0);
        const float cell = field_->cell_size().x;
        camera.position += way * (10.0F * cell + camera.position.y - ground()) * seconds;
        camera.position.y = std::max(camera.position.y, ground() + std::min(cell, 1.5F));
        camera.near_plane = 0.05F * std::min(camera.position.y - ground(), 0.1F * size_);
        camera.far_plane = 6.0F * size_;
    }

    [[nodiscard]] float size() const { return size_; }

    xgfx::Camera camera;

private:
    [[nodiscard]] float ground() const {
        return field_->height_at({camera.position.x, camera.position.z})
            .value_or(field_->bounds().lower.y);
    }

    const xcore::HeightField* field_;
    float size_;
    float yaw_ = -0.245F;
    float pitch_ = -0.6F;
};

/// Paints one of the layers, or raises or lowers the ground.
class Brush {
public:
    explicit Brush(float cell) : cell_(cell), radius_(12.0F * cell) {}

    void use(examples::Stage& stage, xgfx::Terrain& terrain, const xcore::Ray& ray, float seconds) {
        const mingl::Input& input = stage.input();
        constexpr std::array keys{Key::digit1, Key::digit2, Key::digit3, Key::digit4,
                                  Key::digit5, Key::r,      Key::f};
        for (std::size_t tool = 0; tool < keys.size(); ++tool) {
            tool_ = input.pressed(keys.at(tool)) ? tool : tool_;
        }
        radius_ =
            std::clamp(radius_ * std::pow(1.2F, input.wheel().y), 2.0F * cell_, 100.0F * cell_);
        xcore::HeightField& field = terrain.height_field();
        const auto hit = field.raycast(ray);
        if (!hit || stage.window().headless()) {
            return;
        }
        const glm::vec2 center(hit->position.x, hit->position.z);
        if (input.held(mingl::MouseButton::left) && tool_ < raise) {
            terrain.paint(tool_, center, radius_, 4.0F * seconds);
        } else if (input.held(mingl::MouseButton::left)) {
            const float lift = (tool_ == raise ? 0.8F : -0.8F) * radius_ * seconds;
            field.edit(
                field.cells_under({hit->position - radius_, hit->position + radius_}).grown(1),
                [&](glm::vec3 position) {
                    const float distance = glm::distance(center, {position.x, position.z});
                    return position.y + lift * (1.0F - glm::smoothstep(0.0F, radius_, distance));
                });
        }
        draw_rim(stage.overlay(), field, hit->position);
    }

    [[nodiscard]] const char* name() const {
        if (tool_ < raise) {
            return examples::layer_names.at(tool_);
        }
        return tool_ == raise ? "raise" : "lower";
    }

private:
    static constexpr std::size_t raise = examples::layer_names.size();

    void draw_rim(xgfx::Overlay& overlay, const xcore::HeightField& field,
                  const glm::vec3& center) const {
        constexpr int steps = 48;
        const auto rim = [&](int step) {
            const float angle = glm::two_pi<float>() * static_cast<float>(step) / steps;
            const glm::vec2 point = glm::vec2(center.x, center.z) +
                                    glm::vec2(std::cos(angle), std::sin(angle)) * radius_;
            return glm::vec3(point.x, field.height_at(point).value_or(center.y), point.y);
        };
        for (int step = 0; step < steps; ++step) {
            overlay.world_line(rim(step), rim(step + 1), {.width = 2.0F, .depth_test = false});
        }
    }

    float cell_;
    float radius_;
    std::size_t tool_ = raise;
};

void draw_tiles(xgfx::Overlay& overlay, const std::vector<xgfx::TerrainTile>& tiles) {
    constexpr std::array colors{0xFF3B30U, 0xFFCC00U, 0x34E759U, 0x32ADFFU, 0xD070FFU};
    for (const xgfx::TerrainTile& tile : tiles) {
        overlay.world_box(tile.bounds,
                          {.color = mingl::srgb(colors.at(tile.level % colors.size()))});
    }
}

void terrain(examples::Arguments& arguments) {
    const float cell = positive(arguments, "--cell").value_or(1.0F);
    const std::optional<float> scale = positive(arguments, "--height-scale");
    const std::optional<float> eye = positive(arguments, "--eye");
    const examples::GroundFiles files{arguments.text("--grass").value_or(""),
                                      arguments.text("--rock").value_or(""),
                                      arguments.text("--rock-normals").value_or("")};
    bool show_tiles = arguments.flag("--show-tiles");
    examples::StageOptions options(arguments, "xengine: terrain");
    options.keys = {{"W A S D, Q E", "Fly"},          {"Right drag", "Look round"},
                    {"Left button", "Use the brush"}, {"1 to 5", "Paint a layer"},
                    {"R, F", "Raise, lower"},         {"Wheel", "Brush size"},
                    {"T", "Show the tiles"}};
    const std::optional<std::string> path = arguments.operand();
    arguments.finish();

    const auto field = std::make_shared<xcore::HeightField>(path ? load_field(*path, cell, scale)
                                                                 : examples::make_island(513));
    xgfx::Terrain ground = examples::dress(field, files);
    xgfx::Scene scene;
    scene.add(ground);
    std::vector<xgfx::Scatter> plants;
    if (!path) {
        plants = examples::add_nature(scene, ground, field);
    }

    examples::Stage stage(options);
    const glm::vec2 window = glm::max(stage.window().device().size(), 1);
    Flight flight(*field, window.x / window.y, eye);
    scene.set_environment(examples::daylight(flight.size()));
    Brush brush(field->cell_size().x);
    while (const auto frame = stage.next_frame()) {
        flight.follow(stage.input(), frame->seconds);
        const xgfx::Camera& camera = flight.camera;
        brush.use(stage, ground, camera.ray(stage.input().cursor(), frame->size), frame->seconds);
        for (xgfx::Scatter& scatter : plants) {
            scatter.update(scene, camera.position);
        }
        scene.update(frame->seconds);
        stage.draw(scene, camera);
        show_tiles = show_tiles != stage.input().pressed(Key::t);
        if (show_tiles) {
            draw_tiles(stage.overlay(),
                       ground.tiles(camera, frame->size, options.renderer.lod_error));
        }
        if (stage.shows_help()) {
            stage.overlay().text(brush.name(), {12, 12}, stage.text_style());
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, terrain);
}
