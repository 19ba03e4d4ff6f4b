// Prints the CPU time that a view takes on its own thread, for the figures in docs/view.md.

#include <xworld/view.hpp>
#include <xworld/xworld.hpp>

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

}  // namespace

int main() {
    measure(10'000);
    measure(100'000);
}
