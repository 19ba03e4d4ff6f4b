// How a frame's cost and the memory follow the number of objects.

#include "draw/same_picture.hpp"

#include <algorithm>
#include <ctime>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {
namespace {

constexpr SceneDesc large{.grid = {80, 64, 64}, .camera_z = 200.0F};
constexpr SceneDesc large_moving{.grid = large.grid, .camera_z = large.camera_z, .moving = true};
// The far plane leaves in view just what draw/inside sees.
constexpr SceneDesc million{
    .grid = {100, 100, 100}, .camera_z = 2.0F, .far_plane = 34.0F, .all_in_view = false};
constexpr SceneDesc churn{.replaced = 1000};

Figures frame_percentiles() {
    const auto drawer = warmed_up(make_xengine_contender, churn);
    std::vector<double> seconds(1000);
    for (double& frame : seconds) {
        const std::clock_t start = std::clock();
        drawer->run_frame();
        frame = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::ranges::sort(seconds);
    return {{"median", seconds[seconds.size() / 2]}, {"p99", seconds[seconds.size() * 99 / 100]}};
}

#ifdef __GLIBC__
double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

// All that the scene, the renderer and the driver hold, spare capacity too. Mesa's software drivers
// keep the GPU's buffers on the heap.
double bytes_held(const SceneDesc& desc) {
    const double before = heap_bytes();
    const auto drawer = warmed_up(make_xengine_contender, desc);
    const DrawScene& wanted = drawer->wanted();
    const std::size_t own =
        wanted.homes.capacity() * sizeof(glm::vec3) + wanted.yaws.capacity() * sizeof(float) +
        (wanted.mesh_of.capacity() + wanted.material_of.capacity()) * sizeof(std::uint16_t);
    return heap_bytes() - before - static_cast<double>(own);
}

Figures bytes_for_each_object() {
    constexpr SceneDesc one{.grid = {1, 1, 1}};
    bytes_held(one);  // The driver keeps some of what its first context allocates.
    const double fixed = bytes_held(one);
    const auto each = [fixed](const SceneDesc& desc) {
        return (bytes_held(desc) - fixed) / (desc.grid.x * desc.grid.y * desc.grid.z);
    };
    return {{"bytes_of_32768", each({})},
            {"bytes_of_327680", each(large)},
            {"bytes_of_million", each(million)}};
}
#endif

}  // namespace

std::vector<Workload> scale_workloads() {
    const Entrant ours{"xengine", make_xengine_contender};
    const Entrant raw{"raw", make_raw_contender};
    // Cubes stand in for the spheres, which would take a software rasteriser ten times as long.
    const auto as_cubes = [](SceneDesc desc) {
        desc.shape = Shape::cube;
        return desc;
    };
    const auto against_raw = [=](const char* name, const SceneDesc& desc) {
        return Workload{name, {timed(ours, desc), timed(raw, desc)}, [=] {
                            return check_same_picture(name, as_cubes(desc), {&raw, 1});
                        }};
    };
    return {
        against_raw("scale/static", large),
        against_raw("scale/moving", large_moving),
        {"scale/million",
         {timed(ours, million)},
         [] { return check_same_picture(million, inside_scene); }},
        {.name = "scale/churn",
         .check = [=] { return check_same_picture(as_cubes(churn), as_cubes({})); },
         .measure = frame_percentiles},
#ifdef __GLIBC__
        {.name = "scale/memory", .measure = bytes_for_each_object},
#endif
    };
}

}  // namespace bench
