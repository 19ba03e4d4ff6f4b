#include <xgfx/xgfx.hpp>

#include "terrain/island.hpp"
#include "workload.hpp"

#include <malloc.h>

namespace bench {
namespace {

constexpr int small_island = 1025;
constexpr int large_island = 4097;
// At 30 m a second, for twenty seconds.
constexpr int frames_in_lap = 1200;
constexpr float lap_radius = 95.5F;

std::size_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/// Flies round and round on the island's flank, 50 m above the ground, and looks ahead.
class Flight {
public:
    /// Its layers have no images and its blend map four texels, so all that it holds is geometry.
    void load(const xcore::HeightField& island) {
        field_ = std::make_shared<xcore::HeightField>(island);
        scene_ = xgfx::Scene();
        scene_.set_environment({.sun = {.shadows = false}});
        scene_.add(xgfx::Terrain(field_, {.layers = std::vector<xgfx::TerrainLayer>(5),
                                          .blend_map_size = glm::ivec2(2)}));
    }

    void frame(int frames_on = 1) {
        frame_ = (frame_ + frames_on) % frames_in_lap;
        const float angle = glm::radians(360.0F) * static_cast<float>(frame_) / frames_in_lap;
        const glm::vec2 point = glm::vec2(0.0F, 0.45F * field_->bounds().upper.z) +
                                glm::vec2(std::cos(angle), -std::sin(angle)) * lap_radius;
        const xgfx::Camera camera{
            .position = {point.x, field_->height_at(point).value_or(0.0F) + 50.0F, point.y},
            .rotation = glm::angleAxis(angle, glm::vec3(0, 1, 0)) *
                        glm::angleAxis(-0.15F, glm::vec3(1, 0, 0)),
            .field_of_view = glm::radians(60.0F),
            .near_plane = 1.0F,
            .far_plane = 10000.0F};
        static_cast<void>(window_.next_frame());
        scene_.update(1.0F / 60.0F);
        renderer_.draw(scene_, camera);
        window_.device().finish();
    }

    [[nodiscard]] std::size_t triangles() const { return renderer_.stats().triangles; }

private:
    mingl::Window window_{{.size = {1920, 1080}, .headless = true}};
    xgfx::Renderer renderer_{window_.device(), {.lod_error = 2.0F}};
    xgfx::Scene scene_;
    std::shared_ptr<xcore::HeightField> field_;
    int frame_ = 0;
};

const xcore::HeightField& island_of(int samples) {
    static std::map<int, xcore::HeightField> islands;
    if (!islands.contains(samples)) {
        islands.emplace(samples, examples::make_island(samples));
    }
    return islands.at(samples);
}

Contender flight_over(const char* name, int samples) {
    return {name, [samples]() -> Step {
                const auto flight = std::make_shared<Flight>();
                flight->load(island_of(samples));
                flight->frame();
                // A whole lap, since each frame of it sees something else.
                return [flight] {
                    for (int frame = 0; frame < frames_in_lap; ++frame) {
                        flight->frame();
                    }
                };
            }};
}

// Mesa's no-op driver keeps the GPU's copies on the heap too, so its growth has both.
Figures size_over(int frames_on) {
    const xcore::HeightField& island = island_of(large_island);
    Flight flight;
    flight.load({{2, 2}, std::vector<float>(4)});
    flight.frame();
    const std::size_t before = heap_bytes();
    flight.load(island);
    std::size_t triangles = 0;
    for (int frame = 0; frame < frames_in_lap; frame += frames_on) {
        flight.frame(frames_on);
        triangles = std::max(triangles, flight.triangles());
    }
    // That driver leaves out a texture's smaller levels, here a third of two bytes a sample.
    constexpr double normal_map_levels = 2.0 / 3.0;
    return {{"most_triangles", static_cast<double>(triangles)},
            {"bytes_per_sample",
             static_cast<double>(heap_bytes() - before) / (large_island * large_island) +
                 normal_map_levels}};
}

// A rasteriser's own buffers would be in the bytes, so those are left to the measuring run.
std::string check_triangles() {
    const double triangles = size_over(frames_in_lap / 4).at("most_triangles");
    std::string found = xcore::concat(triangles, " triangles at most in four views");
    if (triangles == 0.0 || triangles >= 1e6) {
        xcore::fail(xcore::ErrorCode::too_large, found);
    }
    return found;
}

}  // namespace

std::vector<Workload> terrain_workloads() {
    return {
        {"terrain/lap", {flight_over("xengine", large_island), flight_over("small", small_island)}},
        {.name = "terrain/size", .check = check_triangles, .measure = [] { return size_over(1); }}};
}

}  // namespace bench
