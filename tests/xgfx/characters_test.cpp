#include <xgfx/import.hpp>

#include <xanim/xanim.hpp>

#include "support/catch.hpp"
#include "support/random_geometry.hpp"
#include "xgfx/test_models.hpp"

#include <numeric>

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

// A rig of its own for the puppet, with more joints and in another order. "Sleeve" is skinned to a
// "Cuff" that the puppet lacks, 1 m along Z from "Arm". "Badge" is rigid, 3 m along Z from it.
ModelDesc puppet_outfit(const char* arm = "Arm") {
    Tile sleeve = test::box_tile();
    sleeve.influences.resize(sleeve.positions.size());
    return {
        .nodes = {{.name = "Sleeve", .mesh = 0, .skin = 0},
                  {.name = "Export", .transform = {.position = {40, 0, 0}}},
                  {.name = "Cuff", .parent = 3, .transform = {.position = {0, 0, 1}}},
                  {.name = arm, .parent = 1},
                  {.name = "Badge", .parent = 3, .transform = {.position = {0, 0, 3}}, .mesh = 1}},
        .meshes = {{{sleeve}}, {{test::box_tile()}}},
        .skins = {{{2}}}};
}

glm::vec3 center_of(const Scene& scene, Node node) {
    return test::box_round(scene.triangles(node)).center();
}

// The puppet's reach as root motion, at 10 m a second along X, with a step in each second.
xanim::Clip stride(const Model& puppet) {
    return extract_root_motion(puppet.clips()["Reach"]).with_events({{"Step", 0.3F}});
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

TEST_CASE("Meshes from another model follow the joints of the same names, with no second pose") {
    Scene scene;
    const Node hero = scene.add(Model(test::puppet()), {.position = {100, 0, 0}});
    scene.animux(hero).play("Reach");
    scene.update(0.25F);
    const Node sleeve = scene.wear(hero, Model(puppet_outfit()), "Sleeve");
    const Node badge = scene.wear(hero, Model(puppet_outfit()), "Badge");
    CHECK_NEAR(center_of(scene, sleeve), glm::vec3(102.5F, 1, 1), 1e-4F);
    scene.update(0.25F);
    CHECK_NEAR(center_of(scene, sleeve), glm::vec3(105, 1, 1), 1e-4F);
    CHECK_NEAR(center_of(scene, badge), glm::vec3(105, 1, 3), 1e-4F);
    CHECK(holds(scene.bounds(sleeve), scene.triangles(sleeve)));
    CHECK(scene.animux(hero).revision() == 2);

    scene.remove(sleeve);
    scene.update(0.25F);
    CHECK(scene.triangles(hero).size() == 4 * 12);
    scene.remove(hero);
    CHECK_FALSE(scene.contains(badge));
}

TEST_CASE("A torso from a second copy of the file lies exactly on the character's own") {
    Scene scene;
    const Node hero = scene.add(import_model("character.glb"));
    scene.animux(hero).play("Attack");
    const Node worn = scene.wear(hero, import_model("character.glb"), "Torso.Wizard");
    const Node own = scene.part(hero, "Torso.Wizard");
    scene.set_visible(own, true);
    scene.update(0.4F);
    CHECK_FALSE(scene.triangles(worn).empty());
    CHECK(scene.triangles(worn) == scene.triangles(own));
}

TEST_CASE("An outfit that does not fit and an unknown joint throw, and change nothing") {
    Scene scene;
    const Node hero = scene.add(Model(test::puppet()));
    const std::vector<Node> children = scene.children(hero);
    CHECK_ERROR(scene.wear(hero, Model(puppet_outfit("Fin"))), not_found, "'Cuff'");
    CHECK_ERROR(scene.wear(hero, Model(puppet_outfit()), "sleve"), not_found, "'Sleeve'");
    CHECK_ERROR(scene.wear(hero, Model()), invalid_argument, "no mesh");
    CHECK_ERROR(scene.joint(hero, "arms"), not_found, "'Arm'");
    CHECK(scene.children(hero) == children);
}

TEST_CASE("Any node can be attached to a joint, and is there in the frame in which it moves") {
    Scene scene;
    const Node hero = scene.add(import_model("character.glb"), {.position = {5, 0, 0}});
    const Node hand = scene.joint(hero, "Hand.L");
    const Node empty = scene.add_empty({.position = {0, 0, 2}, .parent = hand});
    const Node mesh = scene.add(box_mesh(), scene.add_material({}), {.parent = hand});
    const Node puppet = scene.add(Model(test::puppet()), {.parent = hand});
    xanim::Animux& animux = scene.animux(hero);
    animux.play("Run");
    scene.animux(puppet).play("Reach");
    for (int frame = 1; frame < 5; ++frame) {
        scene.update(0.1F);
        const xcore::Affine matrix =
            scene.world_matrix(hero) *
            animux.model_matrices()[animux.clips().skeleton().index_of("Hand.L")];
        CHECK_NEAR(scene.world_matrix(empty).position(), transform_point(matrix, {0, 0, 2}), 1e-5F);
        CHECK_NEAR(center_of(scene, mesh), matrix.position(), 1e-5F);
        CHECK_NEAR(center_of(scene, scene.part(puppet, "Feather")),
                   transform_point(matrix, glm::vec3(frame, 4, 0)), 1e-4F);
    }
}

TEST_CASE("Layered and throttled characters are posed alike by any number of threads") {
    const Model model = import_model("character.glb");
    const xanim::JointMask torso = xanim::JointMask::below(model.clips().skeleton(), "Spine");
    const auto weapon_places = [&](unsigned threads) {
        Scene scene({.thread_pool = std::make_shared<xcore::ThreadPool>(threads)});
        test::Random random(1);
        std::vector<Node> weapons;
        while (weapons.size() < 500) {
            const Node hero = scene.add(model, {.position = random.vector(-90, 90)});
            xanim::Animux& animux = scene.animux(hero);
            animux.play(random.below(3), {.speed = random.between(0.5F, 2.0F), .fade = 0.4F});
            animux.add_layer({.mask = torso, .weight = random.between(0, 1)}).play("Attack");
            animux.set_goal(xanim::AimGoal{.joint = 3, .target = random.vector(-2, 2)});
            weapons.push_back(scene.part(hero, "Weapon.Sword"));
        }
        std::vector<glm::vec3> places;
        for (int frame = 0; frame < 10; ++frame) {
            scene.update(0.05F, AnimationFocus());
            for (const Node weapon : weapons) {
                places.push_back(scene.world_matrix(weapon).position());
            }
        }
        return places;
    };
    const bool alike = weapon_places(1) == weapon_places(5);
    CHECK(alike);
}

TEST_CASE("Far and unseen characters are posed less often, with exact events and root motion") {
    const auto [z, interval] =
        GENERATE(std::pair(-10.0F, 1), std::pair(-45.0F, 2), std::pair(-100.0F, 4),
                 std::pair(-900.0F, 8), std::pair(50.0F, 8));
    const Model model(test::puppet());
    Scene scene;
    xanim::Animux& throttled = scene.animux(scene.add(model, {.position = {0, 0, z}}));
    throttled.play(stride(model));
    throttled.add_layer({.mode = xanim::LayerMode::additive}).play("Reach");
    scene.update(0.0F, AnimationFocus());
    CHECK(throttled.revision() == 1);

    std::vector<int> step_frames;
    for (int frame = 1; frame <= 48; ++frame) {
        const std::uint64_t revision = throttled.revision();
        scene.update(0.0625F, AnimationFocus());
        step_frames.insert(step_frames.end(), throttled.events().size(), frame);
        CHECK_NEAR(throttled.root_motion().translation, glm::vec3(0.625F, 0, 0), 1e-5F);
        if (throttled.revision() != revision) {
            CHECK(place_of(throttled, "Arm").x == Approx(0.625 * (frame % 16)).margin(1e-4));
        }
    }
    CHECK(step_frames == std::vector{5, 21, 37});
    CHECK(throttled.revision() == static_cast<std::uint64_t>(1 + 48 / interval));
}

TEST_CASE("A throttled character is up to date as soon as the camera turns to it") {
    Scene scene;
    const Node hero = scene.add(Model(test::puppet()), {.position = {0, 0, 20}});
    scene.animux(hero).play("Reach");
    AnimationFocus focus{.max_interval = 100};
    for (int frame = 0; frame < 4; ++frame) {
        scene.update(0.1F, focus);
    }
    CHECK(scene.animux(hero).revision() < 3);
    focus.camera.look_at({0, 0, 20});
    scene.update(0.1F, focus);
    CHECK_NEAR(center_of(scene, scene.part(hero, "Body")), glm::vec3(5, 1, 20), 1e-4F);

    CHECK_ERROR(scene.update(0.1F, AnimationFocus{.distance = NAN}), invalid_argument, "focus");
    CHECK(scene.animux(hero).time() == Approx(0.5));
    CHECK(test::count_allocations([&] { scene.update(0.1F, focus); }) == 0);
}

TEST_CASE("Mesh keyframes put each vertex between its places in two frames, inside the bounds") {
    test::Random random(2);
    std::vector<MorphTarget> frames(12);
    for (MorphTarget& frame : frames) {
        frame.positions = {random.vector(-5, 5), random.vector(-5, 5), random.vector(-5, 5)};
    }
    xanim::MeshKeyframes run{.name = "Wave", .times = std::vector<float>(frames.size())};
    std::iota(run.times.begin(), run.times.end(), 0.0F);
    const Tile flag = with_keyframes({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}, frames);

    Scene scene;
    const Node node = scene.add(
        Model({.nodes = {{.mesh = 0}}, .meshes = {{{flag}}}, .clips = {keyframe_clip(run)}}));
    scene.animux(node).play("Wave", {.time = 0.25F});
    for (std::size_t frame = 1; frame <= frames.size(); ++frame) {
        scene.update(1.0F);
        const std::vector<Triangle> triangles = scene.triangles(node);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            CHECK_NEAR(triangles.at(0)[corner],
                       glm::mix(frames[frame % 12].positions[corner],
                                frames[(frame + 1) % 12].positions[corner], 0.25F),
                       1e-3F);
        }
        CHECK(holds(scene.bounds(node), triangles));
    }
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
