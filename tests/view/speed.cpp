// Prints the CPU time that a view takes on its own thread, for the figures in docs/view.md.

#include <xworld/view.hpp>
#include <xworld/xworld.hpp>

#include <mingl/window.hpp>
#include <xgfx/shapes.hpp>

#include <algorithm>
#include <ctime>
#include <iostream>

namespace {

double milliseconds_of(const auto& work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    };
    const double start = now();
    work();
    return now() - start;
}

// Half of the objects are primitives, and half are nodes of a model that has a thousand.
void measure(int count) {
    xworld::World world;
    xworld::View view(world);
    view.add_model("kit", xgfx::Model({.nodes = std::vector<xgfx::ModelNode>(1000, {.mesh = 0}),
                                       .meshes = {{.tiles = {xgfx::box_mesh().tiles().front()}}}}));
    const auto frame = [&] { return milliseconds_of([&] { view.update({0.016F, 0.5F}); }); };
    frame();

    std::vector<xworld::Object> movers;
    for (int index = 0; index < count; ++index) {
        const xworld::Transform place{.position = glm::ivec3(index % 300, 0, index / 300)};
        const xworld::Object object =
            index % 2 == 0 ? world.objects.spawn(place, xworld::Primitive{})
                           : world.objects.spawn(place, xworld::Model{"kit", index % 1000});
        if (index < 1000) {
            movers.push_back(object);
        }
    }
    const double first = frame();
    double longest = 0.0;
    while (view.waiting() > 0) {
        longest = std::max(longest, frame());
    }
    const auto mean_frame = [&](const std::vector<xworld::Object>& moved) {
        double sum = 0.0;
        for (int round = 0; round < 200; ++round) {
            for (const xworld::Object object : moved) {
                world.objects.get<xworld::Transform>(object).position.y += 0.01F;
            }
            const double time = milliseconds_of([&] { world.tick({0.016F}); }) + frame();
            sum += round >= 100 ? time : 0.0;
        }
        return sum / 100.0;
    };
    const double still = mean_frame({});
    std::cout << count << " objects, in ms: arriving " << first << " and then at most " << longest
              << "; still " << still << "; 1,000 moving " << mean_frame(movers) << '\n';
}

// The level is that of the example, with nothing in place of its character.
void measure_loading(bool prepares) {
    mingl::Window window({.size = {320, 180}, .headless = true});
    xgfx::Renderer renderer(window.device());
    xworld::World world({.mounts = {"examples/assets"}});
    xworld::View view(world);
    view.add_model("character.glb", xgfx::Model());
    xworld::load_level(world, "shrine/shrine.json");
    const xgfx::Camera camera{.position = {0, 2, 9}};
    int steps = 0;
    double longest = 0.0;
    for (float done = 0.0F; prepares && done < 1.0F && window.next_frame(); ++steps) {
        longest =
            std::max(longest, milliseconds_of([&] { done = view.prepare(renderer, camera); }));
    }
    const auto frame = [&] {
        view.update({0.016F, 1.0F});
        renderer.draw(view.scene(), camera);
    };
    std::cout << steps << " steps of at most " << longest << " ms; the next frames take";
    for (int index = 0; index < 3 && window.next_frame(); ++index) {
        const auto programs = window.device().stats().compiled_programs;
        const double time = milliseconds_of(frame);
        std::cout << ' ' << time << " (" << window.device().stats().compiled_programs - programs
                  << " programs)";
    }
    std::cout << '\n';
}

}  // namespace

int main() {
    measure(10'000);
    measure(100'000);
    measure_loading(false);
    measure_loading(true);
}
