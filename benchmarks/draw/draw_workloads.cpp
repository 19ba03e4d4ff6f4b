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
constexpr SceneDesc fountain{.shape = Shape::fountain, .camera_z = 15.0F, .all_in_view = false};

// Those that are built in, can run here and can draw the scene.
std::vector<Entrant> peers_for(const SceneDesc& desc) {
    const bool one_mesh = desc.shape == Shape::sphere || desc.shape == Shape::cube;
    const bool one_batch = !desc.moving && desc.all_in_view;
    [[maybe_unused]] const bool is_level = desc.shape == Shape::dungeon;
    std::vector<Entrant> peers;
    const auto add_if = [&peers](bool can_draw, const Entrant& peer) {
        if (can_draw) {
            peers.push_back(peer);
        }
    };
#ifdef BENCH_HAS_OSG
    if (has_display()) {
        const bool is_fountain = desc.shape == Shape::fountain;
        add_if(true,
               {"osg", make_osg_contender, is_fountain ? Primitives::sprites : Primitives::same});
        add_if(is_level || (one_batch && desc.shape != Shape::character),
               {"osg_merged", make_osg_merged_contender, Primitives::merged});
        add_if(is_fountain, {"osg_points", make_osg_points_contender, Primitives::sprites});
    }
#endif
#ifdef BENCH_HAS_OGRE
    if (has_display()) {
        add_if(!desc.sun_shadows && desc.shape != Shape::fountain, {"ogre", make_ogre_contender});
        add_if(one_mesh && !desc.blended, {"ogre_instanced", make_ogre_instanced_contender});
        add_if(one_mesh && one_batch, {"ogre_static", make_ogre_static_contender});
        add_if(is_level, {"ogre_merged", make_ogre_merged_contender, Primitives::merged});
    }
#endif
    add_if(one_mesh, {"raw", make_raw_contender});
    add_if(one_mesh && one_batch, {"raw_static", make_raw_static_contender});
    add_if(desc.sun_shadows, {"raw", make_raw_loop_contender});
    add_if(desc.sun_shadows, {"raw_static", make_raw_merged_contender, Primitives::merged});
    return peers;
}

// On an old driver xengine runs alone, under the name of its tier.
Workload contest(const std::string& name, const SceneDesc& desc,
                 mingl::Tier tier = mingl::Tier::gl3) {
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

// Cubes stand in for the spheres in the check, which then takes the rasteriser far less time.
Workload orbit_contest() {
    constexpr SceneDesc spheres{.orbit_speed = 30.0F};
    constexpr SceneDesc cubes{.shape = Shape::cube, .orbit_speed = spheres.orbit_speed};
    Workload workload = contest("draw/orbit", spheres);
    workload.check = contest("draw/orbit", cubes).check;
    return workload;
}

Workload level_contest() {
    Workload workload = contest("draw/level", level);
    SceneDesc shadowed = level;
    shadowed.lamp_shadows = true;
    workload.contenders.push_back(timed({"lamp_shadows", make_xengine_contender}, shadowed));
    return workload;
}

// The rasteriser is too slow for every frame of the walk.
Workload rasterised_level() {
    SceneDesc occluded = level;
    occluded.timed_frames = 8;
    SceneDesc unoccluded = occluded;
    unoccluded.occlusion_culling = false;
    return {.name = "raster/level",
            .contenders = {timed({"xengine", make_xengine_contender}, occluded),
                           timed({"unoccluded", make_xengine_contender}, unoccluded)},
            .check = [=] { return check_same_pixels("raster/level", occluded, unoccluded); },
            .rasterises = true};
}

// The scene is that of draw/static, which checks it. The ways that only spare the CPU stay out.
Workload rasterised_spheres() {
    Workload workload = contest("raster/static", {});
    std::erase_if(workload.contenders, [](const Contender& contender) {
        return contender.name == "osg_merged" || contender.name == "raw_static";
    });
    workload.contenders.push_back(timed({"no_lods", make_xengine_contender}, {.lods = false}));
    workload.rasterises = true;
    workload.check = nullptr;
    return workload;
}

// The scene looks the same from each side, so four draws from one cost what the four do alone.
Workload four_views() {
    return {"draw/views",
            {timed({"xengine", make_xengine_contender},
                   {.views = 4, .angle_between_views = glm::radians(90.0F)}),
             timed({"apart", make_xengine_contender}, {.views = 4})}};
}

}  // namespace

std::vector<Workload> draw_workloads() {
    const mingl::Tier tier = mingl::Window({.size = {1, 1}, .headless = true}).device().caps().tier;
    std::vector<Workload> workloads{
        contest("draw/static", {}, tier),
        contest("draw/moving", {.moving = true}, tier),
        contest("draw/inside", inside_scene, tier),
        contest("draw/materials", {.shape = Shape::cube, .materials = 16}, tier),
        contest("draw/transparent", {.grid = {32, 32, 8}, .moving = true, .blended = true}, tier),
        contest("draw/crowd", {.shape = Shape::character, .grid = {40, 25, 1}, .camera_z = 56.0F},
                tier)};
    if (tier == mingl::Tier::gl3) {
        workloads.insert(
            workloads.end(),
            {four_views(), orbit_contest(), contest("draw/unique", unique),
             contest("draw/colours", colours), level_contest(),
             contest("particles/fountain", fountain), rasterised_spheres(), rasterised_level()});
    }
    return workloads;
}

}  // namespace bench
