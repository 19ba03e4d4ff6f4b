#include <xcore/profile.hpp>

#include "access.hpp"
#include "render/gpu/node_textures.hpp"
#include "render/view_renderer.hpp"
#include "scene/scene_state.hpp"
#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

class StepPass final : public detail::RenderPass {
public:
    StepPass(detail::PassInfo info, std::function<void(detail::PassContext&)> step)
        : RenderPass(std::move(info)), step_(std::move(step)) {}
    void run(detail::PassContext& context) override { step_(context); }

private:
    std::function<void(detail::PassContext&)> step_;
};

struct CustomFrame : Studio {
    void add(detail::PassInfo info, std::function<void(detail::PassContext&)> step) {
        passes.push_back(std::make_unique<StepPass>(std::move(info), std::move(step)));
    }
    /// Adds a pass that makes the target `name`, and notes which one the pool gave it.
    void add_maker(std::string_view name, std::vector<std::string_view> reads = {}) {
        add({.name = "Maker", .reads = std::move(reads), .writes = {name}},
            [this, name](detail::PassContext& context) {
                detail::PassTarget target = context.acquire({{8, 8}});
                made.push_back(target.pooled.get());
                context.write(name, std::move(target));
            });
    }
    void draw() {
        if (!views) {
            views.emplace(window.device(), std::move(passes));
        }
        static_cast<void>(views->draw(detail::Access::data(scene).flush(), camera, {}, {}));
    }

    detail::RenderPasses passes;
    std::vector<const mingl::RenderTarget*> made;
    std::optional<detail::ViewRenderer> views;
};

}  // namespace

TEST_CASE_METHOD(CustomFrame, "A target is lent again after the last pass that names it") {
    add_maker("a");
    add_maker("b", {"a"});
    add_maker("c", {"b"});
    add_maker("c", {"c"});
    draw();
    REQUIRE(made.size() == 4);
    CHECK(made[0] != made[1]);
    CHECK(made[2] == made[0]);
    CHECK(made[3] == made[1]);
}

TEST_CASE_METHOD(CustomFrame, "A pass is skipped without what it reads or needs") {
    int runs = 0;
    const auto count = [&runs](detail::PassContext& /*context*/) { ++runs; };
    add({.name = "Early", .reads = {"a"}}, count);
    add({.name = "Impossible", .needs = {mingl::Feature::shaders, mingl::Feature::fixed_function}},
        count);
    add_maker("a");
    draw();
    draw();
    CHECK(runs == 0);
    CHECK(made.size() == 2);
}

TEST_CASE_METHOD(CustomFrame, "After a pass has thrown, the next view is drawn and timed") {
    bool throws = true;
    add_maker("a");
    add({.name = "Thrower", .reads = {"a"}}, [&throws](detail::PassContext& /*context*/) {
        if (std::exchange(throws, false)) {
            xcore::reject("broken");
        }
    });
    xcore::set_profiling(true);
    CHECK_ERROR(draw(), invalid_argument, "broken");
    CHECK_NOTHROW(draw());
    xcore::set_profiling(false);
    CHECK(made == std::vector{made.front(), made.front()});
}

TEST_CASE_METHOD(Studio, "The profile has each pass that ran, with its time on the GPU") {
    scene.set_environment({.sky = Sky()});
    add_card({});
    xcore::set_profiling(true);
    for (int frame = 0; frame < 3; ++frame) {
        static_cast<void>(picture());
        REQUIRE(window.next_frame());
    }
    std::string names;
    for (const xcore::ProfileTime& time : xcore::profile_times()) {
        names += time.depth == 1 ? xcore::concat(time.name, ",") : "";
        if (time.name == std::string_view("Opaque")) {
            CHECK(time.cpu_seconds > 0.0);
            CHECK(time.gpu_seconds.has_value() == caps().has(mingl::Feature::timers));
        }
    }
    CHECK(names == xcore::concat("Transforms,Culling,Upload,Shadow map,Clear,Sky,Opaque,",
                                 is_hdr() ? "Tone map," : ""));
    xcore::set_profiling(false);
}

TEST_CASE("Matrices never go into the texture that one of the last two frames reads", "[gl3]") {
    mingl::Window window = test::headless();
    Scene scene;
    const Node node = scene.add_empty();
    detail::NodeTextures textures(window.device());
    std::vector<unsigned> read;
    for (int frame = 0; frame < 6; ++frame) {
        scene.set_position(node, glm::vec3(static_cast<float>(frame)));
        textures.catch_up(detail::Access::data(scene).flush());
        read.push_back(textures.worlds().texture->native_handle());
        CHECK(std::count(read.end() - std::min(frame + 1, 3), read.end(), read.back()) == 1);
    }
}
