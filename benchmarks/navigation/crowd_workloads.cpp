// 500 agents walk from room to room of the dungeon of `draw/level`. Both contenders have the same
// polygons, starts and goals. Each moves its agents over the mesh without controllers.

#include <xgame/navigation/crowd.hpp>

#include <xcore/error.hpp>

#include "draw/draw_scene.hpp"
#include "draw/dungeon_kit.hpp"
#include "mesh/nav_state.hpp"
#include "workload.hpp"

#include <DetourCrowd.h>

namespace bench {
namespace {

constexpr int agent_count = 500;
constexpr float agent_speed = 3.5F;
constexpr float arrival_distance = 1.0F;
constexpr int warm_up_ticks = 600;

struct Dungeon {
    Dungeon() {
        const DrawScene scene({.shape = Shape::dungeon});
        std::vector<xgame::TriangleMesh> pieces;
        pieces.reserve(scene.meshes.size());
        for (std::size_t index = 0; index < scene.meshes.size(); ++index) {
            pieces.emplace_back(scene.tile(index).positions, scene.tile(index).indices);
        }
        for (std::size_t index = 0; index < scene.homes.size(); ++index) {
            world.add(pieces[scene.mesh_of[index]], {scene.placement(index)});
        }
        xgame::NavMesh mesh(world, options);
        mesh.bake();
        xcore::Random random(1);
        while (places.size() < 4 * std::size_t{agent_count}) {
            const glm::vec3 place{random.between(-5, 89), random.chance(0.5F) ? kit::storey : 0,
                                  random.between(-5, 41)};
            const auto point = mesh.nearest_point(place, 0.3F);
            if (point && mesh.find_path(*point, scene.walk.front()).reaches_goal) {
                places.push_back(*point);
            }
        }
    }

    [[nodiscard]] const glm::vec3& place(int agent, int leg) const {
        return places[(agent + 501 * leg) % places.size()];
    }

    xgame::CollisionWorld world;
    xgame::NavOptions options;
    std::vector<glm::vec3> places;
};

const Dungeon& dungeon() {
    static const Dungeon level;
    return level;
}

struct Trips {
    // Says whether the agent has reached its goal, and then gives it another.
    bool is_next_due(int agent, const glm::vec3& feet) {
        const bool is_due = legs[agent] == 0 || glm::distance(feet, goal(agent)) < arrival_distance;
        arrivals += is_due && legs[agent] > 0 ? 1 : 0;
        legs[agent] += is_due ? 1 : 0;
        return is_due;
    }
    [[nodiscard]] const glm::vec3& goal(int agent) const {
        return dungeon().place(agent, legs[agent]);
    }

    std::array<int, agent_count> legs{};
    int arrivals = 0;
};

struct OurCrowd : Trips {
    OurCrowd() {
        for (int index = 0; index < agent_count; ++index) {
            feet[index] = dungeon().place(index, 0);
        }
    }

    void tick() {
        for (int index = 0; index < agent_count; ++index) {
            if (is_next_due(index, feet[index])) {
                agents[index].go_to(goal(index));
            }
            crowd.add(agents[index], xgame::CrowdBody{feet[index]});
        }
        crowd.steer(mesh, frame_seconds);
        for (int index = 0; index < agent_count; ++index) {
            const glm::vec3 moved = feet[index] + agents[index].velocity * frame_seconds;
            feet[index] = mesh.nearest_point(moved).value_or(feet[index]);
        }
    }

    xgame::NavMesh mesh{dungeon().world, dungeon().options};
    xgame::Crowd crowd;
    std::array<xgame::NavAgent, agent_count> agents;
    std::array<glm::vec3, agent_count> feet{};
};

// It has DetourCrowd's default avoidance, and the options with which Recast's demo starts.
struct TheirCrowd : Trips {
    TheirCrowd() {
        nav.tiles.update();
        for (const glm::ivec2 place : nav.geometry.places_in(xgame::nav_everywhere)) {
            nav.tiles.at(place);
        }
        crowd.init(agent_count, 0.3F,
                   const_cast<dtNavMesh*>(nav.tiles.query().getAttachedNavMesh()));  // NOLINT
        dtCrowdAgentParams params{};
        params.radius = 0.3F;
        params.height = 1.8F;
        params.maxAcceleration = 20.0F;
        params.maxSpeed = agent_speed;
        params.collisionQueryRange = 12.0F * params.radius;
        params.pathOptimizationRange = 30.0F * params.radius;
        params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                             DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
        for (int index = 0; index < agent_count; ++index) {
            crowd.addAgent(&dungeon().place(index, 0).x, &params);
        }
    }

    void tick() {
        for (int index = 0; index < agent_count; ++index) {
            const float* const at = crowd.getAgent(index)->npos;
            if (is_next_due(index, {at[0], at[1], at[2]})) {
                const auto spot = locate(nav.tiles, goal(index));
                crowd.requestMoveTarget(index, spot ? spot->polygon.ref() : 0, &goal(index).x);
            }
        }
        crowd.update(frame_seconds, nullptr);
    }

    xgame::detail::NavState nav{dungeon().world, dungeon().options, stored_tiles()};
    dtCrowd crowd;

private:
    static std::shared_ptr<xgame::detail::TileStore> stored_tiles() {
        auto store = std::make_shared<xgame::detail::TileStore>();
        store->read(dungeon().options.cache.to_bytes());
        return store;
    }
};

template <typename Crowd>
std::shared_ptr<Crowd> after(int ticks) {
    auto crowd = std::make_shared<Crowd>();
    for (; ticks > 0; --ticks) {
        crowd->tick();
    }
    return crowd;
}

template <typename Crowd>
Step prepare_crowd() {
    return [crowd = after<Crowd>(warm_up_ticks)] { crowd->tick(); };
}

std::string check_crowds() {
    const int ours = after<OurCrowd>(1800)->arrivals;
    const int theirs = after<TheirCrowd>(1800)->arrivals;
    const std::string found = xcore::concat("in 30 s, xengine's agents reach ", ours,
                                            " goals and DetourCrowd's reach ", theirs);
    if (ours < std::max(theirs, agent_count / 2)) {
        xcore::fail(xcore::ErrorCode::bad_data, found);
    }
    return found;
}

}  // namespace

std::vector<Workload> navigation_workloads() {
    return {{"navigation/crowd",
             {{"xengine", prepare_crowd<OurCrowd>}, {"detour", prepare_crowd<TheirCrowd>}},
             check_crowds}};
}

}  // namespace bench
