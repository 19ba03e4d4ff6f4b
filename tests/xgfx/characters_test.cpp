#include <xgfx/import.hpp>

#include <xanim/xanim.hpp>

#include "support/catch.hpp"
#include "support/random_geometry.hpp"
#include "xgfx/test_models.hpp"

using namespace xgfx;

namespace {

glm::vec3 place_of(const xanim::Animux& animux, std::string_view joint) {
    return animux.model_matrices()[animux.clips().skeleton().index_of(joint)].position();
}

// A joint's matrix relative to another.
xcore::Affine between(const xanim::Animux& animux, std::string_view from, std::string_view to) {
    const xanim::Skeleton& skeleton = animux.clips().skeleton();
    return inverse(animux.model_matrices()[skeleton.index_of(from)]) *
           animux.model_matrices()[skeleton.index_of(to)];
}

bool holds(const xcore::Aabb& bounds, const std::vector<Triangle>& triangles) {
    return xcore::Aabb{bounds.lower - 1e-4F, bounds.upper + 1e-4F}.contains(
        test::box_round(triangles));
}

}  // namespace

TEST_CASE("All of a character's meshes share one evaluation, and a swap needs no other") {
    Scene scene;
    const Node hero = scene.add(import_model("character.glb"));
    scene.animux(hero).play("Run");
    scene.update(0.2F);
    CHECK(scene.animux(hero).revision() == 1);

    scene.set_visible(scene.part(hero, "Torso.Knight"), false);
    const Node robe = scene.part(hero, "Torso.Wizard");
    scene.set_visible(robe, true);
    const glm::vec3 hand = place_of(scene.animux(hero), "Hand.L");
    CHECK(test::box_round(scene.triangles(robe)).contains(hand));
    CHECK(holds(scene.bounds(robe), scene.triangles(robe)));
    CHECK(scene.animux(hero).revision() == 1);
}

TEST_CASE("A character's bounds follow it through layers, fades and IK, far from its rest box") {
    const Model model = import_model("character.glb");
    const xanim::Skeleton& skeleton = model.clips().skeleton();
    const xanim::Channel rise{skeleton.index_of("Root"),
                              xanim::Property::position,
                              {{0.0F, glm::vec4(0.0F)}, {2.0F, {0, 20, 0, 0}}}};
    Scene scene;
    const Node hero = scene.add(model);
    xanim::Animux& animux = scene.animux(hero);
    animux.play("Run", {.fade = 0.5F});
    animux.add_layer({.mask = xanim::JointMask::below(skeleton, "Spine")}).play("Attack");
    animux.add_layer().play(xanim::Clip(skeleton, {.channels = {rise}}));
    animux.set_goal(xanim::TwoBoneGoal{.joint = skeleton.index_of("Hand.L"), .target = {9, 9, 0}});
    for (int frame = 1; frame < 20; ++frame) {
        scene.update(0.1F);
        CHECK(holds(scene.bounds(hero), scene.triangles(hero)));
        CHECK(scene.bounds(hero).lower.y == Approx(frame).margin(0.4));
    }
}

TEST_CASE("Knight.glb runs on its legs while it attacks with its torso", "[assets]") {
    const Model knight = import_model(test::assets() / "models/Knight.glb");
    Scene scene;
    const auto playing = [&](const char* clip) -> xanim::Animux& {
        xanim::Animux& animux = scene.animux(scene.add(knight));
        animux.play(clip);
        return animux;
    };
    const xanim::Animux& runner = playing("Running_A");
    const xanim::Animux& attacker = playing("1H_Melee_Attack_Chop");
    xanim::Animux& both = playing("Running_A");
    both.add_layer({.mask = xanim::JointMask::below(knight.clips().skeleton(), "spine")})
        .play("1H_Melee_Attack_Chop");

    xcore::Aabb foot_path;
    float from_runners_hand = 0.0F;
    for (int frame = 0; frame < 30; ++frame) {
        scene.update(1.0F / 30.0F);
        for (const char* joint : {"hips", "toes.l", "toes.r"}) {
            CHECK(place_of(both, joint) == place_of(runner, joint));
        }
        for (const char* joint : {"head", "handslot.l", "handslot.r"}) {
            CHECK(test::difference(between(both, "hips", joint),
                                   to_mat4(between(attacker, "hips", joint))) < 1e-4F);
        }
        foot_path.add(place_of(both, "toes.l"));
        from_runners_hand = std::max(
            from_runners_hand, glm::distance(place_of(both, "hand.r"), place_of(runner, "hand.r")));
    }
    CHECK(foot_path.half_size().z > 0.2F);
    CHECK(from_runners_hand > 0.4F);
}

TEST_CASE("Our character's limbs point as the knight's do, in a clip from its file", "[assets]") {
    const Model knight = import_model(test::assets() / "models/Knight.glb");
    const Model character = import_model("character.glb");
    const std::vector<std::pair<std::string, std::string>> limbs{
        {"upperarm.r", "Arm.R"},   {"lowerarm.r", "Forearm.R"}, {"wrist.r", "Hand.R"},
        {"upperleg.l", "Thigh.L"}, {"lowerleg.l", "Shin.L"},    {"foot.l", "Foot.L"}};
    xanim::RetargetOptions options{{limbs.begin(), limbs.end()}, xanim::RestCorrection::stance};
    options.names.insert(
        {{"hips", "Hips"}, {"spine", "Spine"}, {"chest", "Chest"}, {"head", "Neck"}});

    xanim::Animux original(knight.clips());
    xanim::Animux copy(character.clips());
    original.play("Running_A");
    copy.play(retarget(knight.clips()["Running_A"], character.clips().skeleton(), options));
    for (int frame = 0; frame < 8; ++frame) {
        original.update(0.11F);
        copy.update(0.11F);
        for (const std::size_t bone : {0, 1, 3, 4}) {
            const auto& [start, our_start] = limbs[bone];
            const auto& [end, our_end] = limbs[bone + 1];
            CHECK_NEAR(glm::normalize(place_of(copy, our_end) - place_of(copy, our_start)),
                       glm::normalize(place_of(original, end) - place_of(original, start)), 2e-3F);
        }
    }
}
