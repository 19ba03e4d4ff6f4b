#include "view/shown_world.hpp"

using namespace xworld;
using test::is_near;

namespace {

struct Puppetry : test::ShownWorld {
    Puppetry() {
        view.add_model("puppet", test::puppet());
        objects.spawn(Name{"actor"}, Transform{}, Model{"puppet"}, Animation{});
    }

    Animation& animation() { return objects.get<Animation>(world.get("actor")); }
    glm::vec3 joint(std::string_view name) {
        return scene.world_matrix(scene.joint(view.instance(world.get("actor")), name)).position();
    }
    void ticks(int count) {
        for (; count > 0; --count) {
            tick();
        }
    }
};

}  // namespace

TEST_CASE_METHOD(Puppetry, "a clip is posed between ticks, and rests when its component goes") {
    animation().play("right", {.fade = 0.0F});
    ticks(5);
    frame(0.25F);
    CHECK(is_near(joint("hand"), {0.425F, 0, 0}));
    frame(0.75F);
    CHECK(is_near(joint("hand"), {0.475F, 0, 0}));
    objects.remove<Animation>(world.get("actor"));
    frame();
    CHECK(is_near(joint("hand"), {0, 0, 0}));
}

TEST_CASE_METHOD(Puppetry, "a fade mixes its clips, and a load in mid-fade gives the same pose") {
    animation().play("right", {.fade = 0.0F});
    ticks(5);
    frame();
    animation().play("kick", {.fade = 1.0F});
    ticks(4);
    frame();
    // "kick" has no channel for the hand, which so fades to its rest.
    const auto check_pose = [&] {
        CHECK(is_near(joint("hand"), {0.6F * 0.9F, 0, 0}));
        CHECK(is_near(joint("foot"), {0, 0, 0.4F * 0.4F}));
    };
    check_pose();
    frame(1.0F, 10.0F);
    check_pose();
    save_and_load();
    frame();
    check_pose();
}

TEST_CASE_METHOD(Puppetry, "a further layer moves only its mask, by its weight") {
    animation().play("right", {.fade = 0.0F});
    AnimationLayer& layer = animation().layers.emplace_back();
    layer.play("up", {.fade = 0.0F});
    layer.mask = "foot";
    layer.weight = 0.25F;
    ticks(10);
    frame();
    CHECK(is_near(joint("hand"), {1, 0, 0}));
    animation().layers[0].mask = "hand";
    frame();
    CHECK(is_near(joint("hand"), {0.75F, 0.25F, 0}));
    animation().layers.clear();
    frame();
    CHECK(is_near(joint("hand"), {1, 0, 0}));
}

TEST_CASE_METHOD(Puppetry,
                 "a child rides on a joint, keeps its own tint, and outlives a change of model") {
    const Object actor = world.get("actor");
    const Object sword =
        objects.spawn(Transform{.position = {0, 0, 1}}, Parent{actor, "hand"}, Primitive{});
    animation().play("right", {.fade = 0.0F});
    ticks(10);
    frame();
    CHECK(is_near(drawn_at(sword), {1, 0, 1}));

    view.add_model("twin", test::puppet());
    objects.add(actor, Model{.asset = "twin", .tint = {1, 0, 0, 0.5F}});
    frame();
    CHECK(is_near(drawn_at(sword), {1, 0, 1}));
    CHECK(scene.tint(scene.part(view.instance(actor), "hand")) == glm::vec4(1, 0, 0, 0.5F));
    CHECK(scene.tint(part_of(sword)) == glm::vec4(1.0F));
    objects.remove<Model>(actor);
    frame();
    CHECK(is_near(drawn_at(sword), {0, 0, 1}));
}

TEST_CASE_METHOD(Puppetry,
                 "an unknown clip, mask or joint gives one warning that names the object") {
    const int fault = GENERATE(0, 1, 2);
    if (fault == 0) {
        animation().play("rihgt");
    } else if (fault == 1) {
        animation().layers.emplace_back().mask = "hnad";
    } else {
        objects.spawn(Name{"actor's hat"}, Parent{world.get("actor"), "hnad"});
    }
    for (int round = 0; round < 3; ++round) {
        tick();
        frame();
    }
    CAPTURE(log.text());
    CHECK(warnings() == 1);
    CHECK(log.text().find("actor") != std::string::npos);
}

TEST_CASE_METHOD(Puppetry, "a branch shows one top-level node at the object, and is animated") {
    objects.clear();
    const glm::quat turn = glm::angleAxis(0.7F, glm::vec3(0, 1, 0));
    view.add_model("yard",
                   xgfx::Model({.nodes = {{.transform = {{50, 0, 0}, turn, {1, 2, 3}}, .mesh = 0},
                                          {.transform = {{-50, 0, 0}}, .mesh = 0}},
                                .meshes = {test::box_desc()}}));
    objects.spawn(Transform{}, Model{.asset = "yard", .node = 0, .branch = true});
    frame();
    CHECK(is_near(scene.bounds().lower, glm::vec3(-0.5F)));
    CHECK(is_near(scene.bounds().upper, glm::vec3(0.5F)));

    objects.clear();
    objects.spawn(Name{"actor"}, Model{.asset = "puppet", .node = 1, .branch = true}, Animation{});
    animation().play("kick", {.fade = 0.0F});
    ticks(10);
    frame();
    CHECK(is_near(scene.bounds().lower, {-0.5F, -0.5F, 0.5F}));
}
