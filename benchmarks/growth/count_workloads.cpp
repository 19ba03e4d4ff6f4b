// Work whose cost must follow its size. Each `xengine` does ten times the work of its `small`.

#include <xcore/error.hpp>
#include <xgame/path_grid.hpp>
#include <xgfx/scene.hpp>
#include <xgfx/shapes.hpp>

#include "draw/draw_contender.hpp"

#include <algorithm>
#include <ctime>

namespace bench {
namespace {

Workload ten_times(const char* name, Step (*prepare)(int count), int small,
                   std::function<std::string()> check = {}) {
    return {name,
            {{"xengine", [=] { return prepare(10 * small); }},
             {"small", [=] { return prepare(small); }}},
            std::move(check)};
}

// It is timed only after nearly all of the first objects have been replaced.
double median_churning_frame(glm::ivec3 grid) {
    const auto drawer =
        warmed_up(make_xengine_contender,
                  {.grid = grid, .camera_z = 200.0F, .replaced = grid.x * grid.y * grid.z / 10});
    constexpr std::size_t frames = 60;
    std::vector<double> seconds(2 * frames);
    for (double& frame : seconds) {
        const std::clock_t start = std::clock();
        drawer->run_frame();
        frame = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::ranges::sort(seconds.begin() + frames, seconds.end());
    return seconds[frames + frames / 2];
}

Figures churn() {
    return {{"xengine", median_churning_frame({50, 50, 40})},
            {"small", median_churning_frame({25, 20, 20})}};
}

// Boxes 1 m apart along X, each of which may be the child of the one before.
struct Boxes {
    Boxes(int count, bool chained) {
        const xgfx::Mesh box = xgfx::box_mesh();
        const xgfx::Material material = scene.add_material({});
        for (int index = 0; index < count; ++index) {
            const xgfx::Node parent = chained && index > 0 ? nodes.back() : xgfx::Node();
            nodes.push_back(scene.add(box, material,
                                      {.position = {chained ? 1 : index, 0, 0}, .parent = parent}));
        }
        scene.update(frame_seconds);
    }

    // Moves each node and asks where that has put it, as a rope's solver does. Gives the last.
    glm::vec3 bend(float rise) {
        glm::vec3 place(0.0F);
        for (const xgfx::Node node : nodes) {
            scene.set_position(node, {1, rise, 0});
            place = scene.world_matrix(node).position();
        }
        scene.update(frame_seconds);
        return place;
    }

    xgfx::Scene scene;
    std::vector<xgfx::Node> nodes;
};

Step prepare_fog(int count) {
    return [boxes = std::make_shared<Boxes>(count, false)] {
        for (const bool hidden : {true, false}) {
            for (const xgfx::Node node : boxes->nodes) {
                boxes->scene.set_hidden_in_fog(node, hidden);
            }
            boxes->scene.update(frame_seconds);
        }
    };
}

Step prepare_chain(int count) {
    return [boxes = std::make_shared<Boxes>(count, true), rise = 0.5F]() mutable {
        rise = -rise;
        boxes->bend(rise);
    };
}

std::string check_chain() {
    if (Boxes(300, true).bend(0.5F) != glm::vec3(300, 150, 0)) {
        xcore::fail(xcore::ErrorCode::bad_data, "the last link is in the wrong place");
    }
    return "the last link is where the sum of all puts it";
}

// Three corridors, each two cells wide, that are joined at their ends like an S.
struct Corridors {
    explicit Corridors(int length)
        : grid({.size = {length, 8}}), goal(static_cast<float>(length) - 0.5F, 7.5F) {
        grid.set_costs({{0, 2}, {length - 2, 3}}, xgame::impassable);
        grid.set_costs({{2, 5}, {length, 6}}, xgame::impassable);
    }

    bool cross() { return grid.find_path({0.5F, 0.5F}, goal, path); }

    xgame::PathGrid grid;
    glm::vec2 goal;
    xgame::Path path;
};

Step prepare_path(int length) {
    return [corridors = std::make_shared<Corridors>(length)] { corridors->cross(); };
}

std::string check_path() {
    Corridors corridors(4000);
    if (!corridors.cross() || corridors.path.points.size() > 9) {
        xcore::fail(xcore::ErrorCode::bad_data, "the path does not arrive, or is not smooth");
    }
    return xcore::concat("it arrives in ", corridors.path.points.size(), " straight lines");
}

}  // namespace

std::vector<Workload> growth_count_workloads() {
    return {{.name = "growth/churn", .measure = churn},
            ten_times("growth/fog", prepare_fog, 10'000),
            ten_times("growth/chain", prepare_chain, 300, check_chain),
            ten_times("growth/path", prepare_path, 400, check_path)};
}

}  // namespace bench
