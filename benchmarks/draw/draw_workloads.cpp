#include "draw/same_picture.hpp"
#include "workload.hpp"

namespace bench {
namespace {

constexpr SceneDesc colours{.shape = Shape::pot,
                            .grid = {20, 10, 50},
                            .camera_z = 80.0F,
                            .materials = 10'000,
                            .sun_shadows = true};
constexpr SceneDesc unique{.shape = Shape::pot,
                           .grid = colours.grid,
                           .camera_z = colours.camera_z,
                           .materials = 10'000,
                           .shapes = 10'000,
                           .textures = 256,
                           .sun_shadows = true};
constexpr SceneDesc level{
    .shape = Shape::dungeon, .all_in_view = false, .timed_frames = walk_frames};

// Those that are built in, can run here and can draw the scene.
std::vector<Entrant> peers_for(const SceneDesc& desc) {
    std::vector<Entrant> peers;
    if (desc.sun_shadows || desc.shape == Shape::dungeon) {
        return peers;
    }
    const bool is_rigid = desc.shape != Shape::character;
#ifdef BENCH_HAS_OSG
    if (has_display() && is_rigid) {
        peers.push_back({"osg", make_osg_contender});
    }
#endif
#ifdef BENCH_HAS_OGRE
    if (has_display()) {
        peers.push_back({"ogre", make_ogre_contender});
        if (is_rigid && !desc.blended) {
            peers.push_back({"ogre_instanced", make_ogre_instanced_contender});
        }
        if (is_rigid && !desc.moving && desc.all_in_view) {
            peers.push_back({"ogre_static", make_ogre_static_contender});
        }
    }
#endif
    if (is_rigid) {
        peers.push_back({"raw", make_raw_contender});
    }
    return peers;
}

// On an old driver xengine runs alone, under the name of its tier.
Workload contest(const std::string& name, const SceneDesc& desc, mingl::Tier tier) {
    const bool is_modern = tier == mingl::Tier::gl3;
    const std::vector<Entrant> peers = is_modern ? peers_for(desc) : std::vector<Entrant>();
    Workload workload{
        name,
        {timed({is_modern ? "xengine" : std::string(to_string(tier)), make_xengine_contender},
               desc)},
        [=] { return check_same_picture(name, desc, peers); }};
    for (const Entrant& peer : peers) {
        workload.contenders.push_back(timed(peer, desc));
    }
    return workload;
}

Workload level_contest() {
    Workload workload = contest("draw/level", level, mingl::Tier::gl3);
    SceneDesc shadowed = level;
    shadowed.lamp_shadows = true;
    workload.contenders.push_back(timed({"lamp_shadows", make_xengine_contender}, shadowed));
    return workload;
}

// The rasteriser is too slow for every frame of the walk.
Workload rasterised_level() {
    SceneDesc occluded = level;
    occluded.timed_frames = 12;
    SceneDesc unoccluded = occluded;
    unoccluded.occlusion_culling = false;
    return {.name = "raster/level",
            .contenders = {timed({"xengine", make_xengine_contender}, occluded),
                           timed({"unoccluded", make_xengine_contender}, unoccluded)},
            .check = [=] { return check_same_pixels("raster/level", occluded, unoccluded); },
            .rasterises = true};
}

}  // namespace

std::vector<Workload> draw_workloads() {
    const mingl::Tier tier = mingl::Window({.size = {1, 1}, .headless = true}).device().caps().tier;
    Workload raster = contest("raster/static", {}, tier);
    raster.rasterises = true;
    raster.check = nullptr;  // The scene is that of draw/static.
    // The scene looks the same from each side, so four draws from one cost what the four do alone.
    const Workload views{"draw/views",
                         {timed({"xengine", make_xengine_contender},
                                {.views = 4, .angle_between_views = glm::radians(90.0F)}),
                          timed({"apart", make_xengine_contender}, {.views = 4})}};
    std::vector<Workload> workloads{
        contest("draw/static", {}, tier),
        contest("draw/moving", {.moving = true}, tier),
        contest("draw/inside", inside_scene, tier),
        contest("draw/materials", {.shape = Shape::cube, .materials = 16}, tier),
        contest("draw/transparent", {.grid = {32, 32, 8}, .moving = true, .blended = true}, tier),
        contest("draw/crowd", {.shape = Shape::character, .grid = {40, 25, 1}, .camera_z = 56.0F},
                tier),
        raster};
    if (tier == mingl::Tier::gl3) {
        workloads.insert(
            workloads.end(),
            {views, contest("draw/orbit", {.orbit_speed = 30.0F}, tier),
             contest("draw/unique", unique, tier), contest("draw/colours", colours, tier),
             level_contest(), rasterised_level()});
    }
    return workloads;
}

}  // namespace bench
