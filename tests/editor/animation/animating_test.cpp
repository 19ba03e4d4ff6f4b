#include <xgfx/import.hpp>

#include "animation/posing.hpp"
#include "mesh/polygon_mesh.hpp"
#include "puppet.hpp"

#include <sstream>

namespace {

using xanim::Interpolation;
using xanim::Property;

struct Studio {
    test::TempFolder folder;
    xeditor::Editor editor{{.user_folder = folder.path()}};
    test::Animator puppet = test::new_puppet(editor);

    // Returns the height of the hips at a time.
    [[nodiscard]] float height(float seconds) const {
        puppet.mode().seek(seconds);
        return puppet.place("Hips").y;
    }
};

xanim::ClipDesc random_clip(Interpolation interpolation) {
    test::Random random(3);
    xanim::ClipDesc desc{.name = "Any", .duration = 2.0F, .events = {{"Step", 0.5F}}};
    for (const Property property :
         {Property::position, Property::rotation, Property::scale, Property::morph_weight}) {
        xanim::Channel channel{.property = property, .interpolation = interpolation};
        for (const float time : {0.1F, 0.45F, 0.7F, 1.5F}) {
            const glm::vec4 value(random.vector(0.2F, 1), 1);
            channel.keys.push_back({time, glm::normalize(value), glm::vec4(random.vector(-1, 1), 0),
                                    glm::vec4(random.vector(-1, 1), 0)});
        }
        desc.channels.push_back(channel);
    }
    return desc;
}

}  // namespace

TEST_CASE("A clip holds every kind of channel exactly, and has the values that xanim plays") {
    xgame::Objects objects;
    const std::array nodes{objects.spawn()};
    const xanim::Skeleton skeleton(std::vector{xanim::Joint{.morph_weights = {0.0F}}});
    for (const auto kind :
         {Interpolation::step, Interpolation::linear, Interpolation::cubic_spline}) {
        const xanim::ClipDesc desc = random_clip(kind);
        const xeditor::Clip clip = xeditor::to_clip(desc, nodes);
        const xanim::ClipDesc back =
            xeditor::to_clip_desc(clip, "Any", [](auto& /*track*/) { return 0; });
        REQUIRE((back.duration == desc.duration && back.events.at(0).name == "Step"));
        float worst = 0.0F;
        const xanim::Clip packed(skeleton, desc);
        xanim::Pose pose(skeleton);
        for (std::size_t index = 0; index < 4; ++index) {
            const xanim::Channel& channel = back.channels.at(index);
            REQUIRE((xcore::to_value(channel.keys) == xcore::to_value(desc.channels[index].keys) &&
                     channel.interpolation == kind));
            for (int step = 0; step < 50; ++step) {
                const float time = 0.013F + 0.04F * static_cast<float>(step);
                xanim::sample(packed, time, pose);
                const glm::vec4 value = xeditor::value_at(clip.tracks[index], time);
                const glm::vec4 miss =
                    value - xeditor::value_of(pose.transform(0), channel.property);
                worst = std::max(worst, index == 3 ? std::abs(value.x - pose.morph_weights(0)[0])
                                                   : glm::length(glm::vec3(miss)));
            }
        }
        CHECK(worst < 5e-4F);
    }
}

TEST_CASE("A key that is set on an imported spline keeps the curve and its tangents") {
    xgame::Objects objects;
    const std::array nodes{objects.spawn()};
    xeditor::Clip clip = xeditor::to_clip(random_clip(Interpolation::cubic_spline), nodes);
    const xeditor::Track before = clip.tracks[0];
    const xeditor::Track added{.node = nodes[0], .keys = {{1.0F, xeditor::value_at(before, 1.0F)}}};
    xeditor::replace_keys(clip, {}, {.tracks = {added}});
    REQUIRE(clip.tracks[0].keys.size() == 5);
    for (const float time : {0.3F, 0.6F, 0.85F, 1.2F}) {
        CHECK_NEAR(xeditor::value_at(clip.tracks[0], time), xeditor::value_at(before, time), 1e-4F);
    }
}

TEST_CASE("Posing sets keys, between which a track eases, goes straight or steps") {
    const Studio studio;
    const test::Animator& puppet = studio.puppet;
    puppet.move("Hips", 1.0F, {0, 2, 0});
    CHECK((puppet.frames("Hips") == "0 30" && puppet.clip().tracks.size() == 1));
    CHECK(studio.height(0.25F) == Approx(1 + 2 * (3.0 / 16 - 2.0 / 64)));
    puppet.run("keys.select");
    puppet.run("keys.linear");
    CHECK(studio.height(0.25F) == Approx(1.5));
    puppet.run("keys.step");
    CHECK(studio.height(0.99F) == Approx(1));

    // A smooth track does not overshoot where it comes to rest, and the clip grows to its last key.
    puppet.run("keys.smooth");
    puppet.move("Hips", 1.5F, {0, 0.01F, 0});
    CHECK((studio.height(1.2F) <= 3.01F && puppet.clip().duration == 1.5F));
    CHECK(puppet.character.objects.get<const xcore::Transform>(puppet.node("Hips")).position.y ==
          1);
}

TEST_CASE("A closed loop ends as it begins, and at the same speed") {
    const Studio studio;
    studio.puppet.move("Hips", 0.25F, {0, 1, 0});
    studio.puppet.move("Hips", 0.75F, {0, -2, 0});
    studio.puppet.run("clip.close_loop");
    CHECK(studio.height(1) == Approx(1));
    CHECK((studio.height(0.001F) - 1) / 0.001F == Approx(4).epsilon(0.02));
    CHECK((1 - studio.height(0.999F)) / 0.001F == Approx(4).epsilon(0.02));
}

TEST_CASE("Inverse kinematics brings a foot, a shin's tip and a head's tip to the handle") {
    const Studio studio;
    const test::Animator& puppet = studio.puppet;
    puppet.move("Foot.L", 0, {0, 0.4F, 0});
    CHECK_NEAR(puppet.place("Foot.L"), glm::vec3(0.2F, 0.4F, 0), 1e-4F);
    CHECK_NEAR(puppet.place("Shin.L"), glm::vec3(0.2F, 0.7F, 0.4F), 1e-4F);  // 3, 4 and 5.
    CHECK_NEAR(puppet.place("Foot.L", 1), glm::vec3(0.2F, 0.4F, 0.2F), 1e-4F);
    puppet.move("Shin.R", 0, {0, 0.3F, -0.2F});
    CHECK_NEAR(puppet.place("Shin.R", 1), glm::vec3(-0.2F, 0.3F, -0.2F), 1e-4F);
    puppet.move("Head", 0, {0, -0.3F, 5});
    CHECK_NEAR(puppet.place("Head", 1), glm::vec3(0, 1.5F, 0.3F), 1e-4F);
    CHECK(std::ranges::count(puppet.clip().tracks, Property::rotation, &xeditor::Track::property) ==
          std::ssize(puppet.clip().tracks));

    puppet.run("pose.ik");
    puppet.move("Head", 0, {1, 0, 0});
    CHECK_NEAR(puppet.place("Head"), glm::vec3(1, 1.5F, 0), 1e-4F);
    puppet.run("transform.rotate", R"({"axis": [0, 1, 0], "angle": {"degrees": 90}})");
    CHECK_NEAR(puppet.place("Head", 1), glm::vec3(1.3F, 1.5F, 0), 1e-4F);
    puppet.run("pose.reset");
    CHECK_NEAR(puppet.place("Head", 1), glm::vec3(0, 1.8F, 0), 1e-4F);
}

TEST_CASE("Hips below root bones still move, and a limb without a body still bends") {
    const Studio studio;
    const test::Animator& puppet = studio.puppet;
    puppet.run("rig.add_bone", R"({"name": "Root", "head": [0, 0, 0], "tip": [0, 0.3, 0]})");
    puppet.run("rig.add_bone", R"({"name": "Lift", "tip": [0, 1, 0], "parent": "Root"})");
    xeditor::set_node_parent(puppet.character.objects, puppet.node("Hips"), puppet.node("Lift"));
    xeditor::set_node_parent(puppet.character.objects, puppet.node("Thigh.L"), {});
    puppet.run("mode.animate");
    puppet.move("Hips", 0, {0, 5, 0});
    CHECK_NEAR(puppet.place("Hips"), glm::vec3(0, 6, 0), 1e-4F);
    puppet.move("Shin.L", 0, {0, 0.4F, 0});
    CHECK_NEAR(puppet.place("Shin.L"), glm::vec3(0.2F, 0.7F, 0.4F), 1e-4F);
}

TEST_CASE("A mirrored pose and mirrored keys are the reflection, whatever the bones' axes") {
    for (const std::string_view steps :
         {"pose.mirror", "keys.select keys.mirror", "edit.copy keys.paste_mirrored"}) {
        const Studio studio;
        const test::Animator& puppet = studio.puppet;
        puppet.move("Hips", 0, {0.3F, -0.1F, 0.2F});
        puppet.run("transform.rotate", R"({"axis": [0.2, 0.4, 0.6], "angle": 0.5})");
        puppet.move("Foot.L", 0, {0.1F, 0.3F, 0.2F});
        puppet.run("transform.scale", R"({"by": 1.5})");
        const glm::vec3 mirror(-1, 1, 1);
        const std::array before{puppet.place("Foot.L", 1), puppet.place("Foot.R", 1),
                                puppet.place("Head", 1)};
        std::istringstream words{std::string(steps)};
        for (std::string action; words >> action;) {
            puppet.run(action);
        }
        CHECK_NEAR(puppet.place("Foot.R", 1), before[0] * mirror, 1e-4F);
        CHECK_NEAR(puppet.place("Foot.L", 1), before[1] * mirror, 1e-4F);
        CHECK_NEAR(puppet.place("Head", 1), before[2] * mirror, 1e-4F);
    }
}

TEST_CASE("Keys and events move, stretch, reverse and are copied together") {
    const Studio studio;
    const test::Animator& puppet = studio.puppet;
    puppet.move("Hips", 0.2F, {0, 1, 0});
    puppet.run("event.add", R"({"name": "Land"})");
    puppet.move("Hips", 0.6F, {0, 1, 0});
    puppet.run("keys.select");
    for (const auto& [action, arguments, expected] : std::vector<std::array<const char*, 3>>{
             {"keys.reverse", "{}", "0 12 18, 12"},
             {"keys.move", R"({"seconds": 0.1})", "3 15 21, 15"},
             {"keys.stretch", R"({"factor": 0.5})", "3 9 12, 9"},
             {"clip.length", R"({"seconds": 2})", "6 18 24, 18"},
             {"keys.select", R"({"from": 0.5, "to": 0.7})", "6 18 24, 18"},
             {"keys.move", R"({"seconds": 2, "copy": true})", "6 18 24 78, 18 78"},
             {"edit.copy", "{}", "6 18 24 78, 18 78"},
             {"edit.delete", "{}", "6 18 24, 18"},
             {"timeline.first", "{}", "6 18 24, 18"},
             {"edit.paste", "{}", "0 6 18 24, 0 18"}}) {
        puppet.run(action, arguments);
        REQUIRE(puppet.frames("Hips") + ", " + puppet.frames() == expected);
    }
    CHECK(studio.height(0.2F) == Approx(3));
    CHECK_ERROR(puppet.run("keys.move", R"({"seconds": -1})"), invalid_argument, "between 0 and");
    CHECK_ERROR(puppet.run("clip.length", R"({"seconds": 0.1, "stretch_keys": false})"),
                invalid_argument, "has a key at 0.8 s");
}

TEST_CASE("Undo shows the clip that it changes, and a deleted bone takes its keys along") {
    const Studio studio;
    const test::Animator& puppet = studio.puppet;
    puppet.run("clip.duplicate");
    CHECK_ERROR(puppet.run("clip.rename", R"({"name": "Walk"})"), invalid_argument, "another clip");
    puppet.move("Head", 0.5F, {1, 0, 0});
    puppet.run("clip.select", R"({"clip": "Walk"})");
    puppet.run("edit.undo");
    CHECK(puppet.mode().clip_object() == puppet.node("Walk2"));
    puppet.run("edit.redo");
    puppet.run("mode.rig");
    puppet.run("edit.delete");
    CHECK((puppet.mode().keys().empty() && !studio.puppet.editor.is_enabled("keys.set")));
    puppet.run("edit.undo");
    CHECK(puppet.frames("Head") == "0 15");
}

TEST_CASE("The preview blends, masks and adds clips, and reports their events") {
    const Studio studio;
    const test::Animator& puppet = studio.puppet;
    puppet.run("pose.ik");
    puppet.move("Hips", 0, {0, 1, 0});
    puppet.mode().seek(0.5F);
    puppet.run("event.add", R"({"name": "Step"})");
    puppet.run("clip.new", R"({"name": "Run"})");
    puppet.move("Hips", 0, {0, 3, 0});
    puppet.move("Head", 0.5F, {1, 0, 0});

    puppet.run("preview.layers",
               R"({"layers": [{"clip": "Walk", "blend_with": "Run", "blend": 0.25}]})");
    CHECK(puppet.run("preview.advance", R"({"seconds": 0.75})") ==
          xcore::parse_json(R"(["Step"])"));
    CHECK_NEAR(puppet.place("Head"), glm::vec3(0.25F, 3, 0), 1e-3F);
    puppet.run("preview.layers",
               R"({"layers": [{"clip": "Walk"}, {"clip": "Run", "mask": "Head", "weight": 0.5}]})");
    puppet.run("preview.advance", R"({"seconds": 0.75})");
    CHECK_NEAR(puppet.place("Head"), glm::vec3(0.5F, 2.5F, 0), 1e-3F);
    puppet.run("preview.layers",
               R"({"layers": [{"clip": "Walk"}, {"clip": "Run", "additive": true}]})");
    CHECK_NEAR(puppet.place("Head"), glm::vec3(1, 2.5F, 0), 1e-3F);
    CHECK_FALSE(puppet.editor.is_enabled("transform.move"));
}

TEST_CASE("Morph weights are keyed together, and a game plays them") {
    Studio studio;
    const test::Animator& puppet = studio.puppet;
    auto& mesh = puppet.character.objects.get<xeditor::PolygonMesh>(puppet.node("Body"));
    mesh.morph_names = {"Tall", "Wide"};
    for (xeditor::MeshVertex& vertex : mesh.vertices) {
        vertex.morphs = {{0, vertex.position.y, 0}, {vertex.position.x, 0, 0}};
    }
    puppet.character.commit();
    puppet.character.select(puppet.node("Body"));
    puppet.run("timeline.seek", R"({"seconds": 1})");
    puppet.run("pose.set", R"({"morphs": [0, 0.8]})");
    puppet.run("timeline.seek", R"({"seconds": 0.5})");
    CHECK(puppet.run("pose.get").at("morphs").as_list().at(1).as_number() == Approx(0.4));
    CHECK_ERROR(puppet.run("pose.set", R"({"morphs": [0, 0, 1]})"), invalid_argument,
                "has 2 morph");

    const xgfx::Model model = xgfx::import_model(
        studio.folder.write("puppet.glb", puppet.character.encode("puppet.glb").back().bytes));
    xanim::Pose pose(model.clips().skeleton());
    xanim::sample(model.clips()["Walk"], 0.5F, pose);
    CHECK(pose.morph_weights(pose.skeleton().index_of("Body"))[1] == Approx(0.4).margin(1e-3));
}

TEST_CASE("An imported knight's clips show as a game plays them, and his limbs bend", "[assets]") {
    const test::TempFolder folder;
    const std::filesystem::path file = test::assets() / "models/Knight.glb";
    xeditor::Editor editor({.user_folder = folder.path()});
    editor.perform("file.open", xcore::Value::Map{{"path", file.string()}});
    const test::Animator knight(editor);
    const xgfx::Model model = xgfx::import_model(file);
    const xanim::Skeleton& skeleton = model.clips().skeleton();
    knight.run("clip.select");
    float worst = 0.0F;
    for (const xanim::Clip& clip : model.clips()) {
        xanim::Pose pose(skeleton);
        std::vector<xcore::Affine> joints(skeleton.size());
        xanim::sample(clip, 0.35F, pose);
        xanim::to_model_space(pose, joints);
        knight.mode().seek(0.35F);
        worst = std::max(worst, glm::distance(knight.place("hand.r"),
                                              joints[skeleton.index_of("hand.r")].position()));
        knight.run("clip.next");
    }
    CHECK(worst < 1e-3F);

    // The hand hangs from a short wrist, but it is the elbow that bends.
    knight.run("clip.select", R"({"clip": "Idle"})");
    const glm::vec3 target = glm::mix(knight.place("hand.l"), knight.place("upperarm.l"), 0.3F);
    knight.move("hand.l", 0, target - knight.place("hand.l"));
    CHECK_NEAR(knight.place("hand.l"), target, 1e-3F);
    knight.run("pose.mirror");
    CHECK_NEAR(knight.place("hand.r"), target * glm::vec3(-1, 1, 1), 1e-3F);
}

TEST_CASE("Random animating keeps clips that xanim plays, and undoes to the first bytes") {
    Studio studio;
    const test::Animator& puppet = studio.puppet;
    const auto bytes = [&] { return puppet.character.encode("puppet.glb").back().bytes; };
    const xcore::Bytes first = bytes();
    const std::size_t start = puppet.character.history().position();
    std::vector<std::pair<std::string, const char*>> choices{
        {"keys.move", R"({"seconds": 0.07})"},
        {"keys.move", R"({"seconds": -0.2, "copy": true})"},
        {"keys.stretch", R"({"factor": 0.01})"},
        {"keys.select", R"({"from": 0.3, "to": 0.8})"},
        {"transform.scale", R"({"by": -0.5})"},
        {"transform.rotate", R"({"angle": 3})"}};
    for (const xeditor::Action& action : studio.editor.session().actions()) {
        if (action.menu.starts_with("Animate") && !action.name.ends_with(".rename")) {
            choices.emplace_back(action.name, "{}");
        }
    }
    for (const char* name :
         {"edit.copy", "edit.paste", "edit.delete", "edit.duplicate", "select.all"}) {
        choices.emplace_back(name, "{}");
    }
    test::Random random(11);
    const std::array bones{"Hips", "Head", "Foot.L", "Shin.R", "Thigh.L"};
    for (int round = 0; round < 400; ++round) {
        if (round % 10 == 0) {
            puppet.mode().set_previewing(false);
            puppet.move(bones.at(random.below(5)), random.between(0, 1), random.vector(-1, 1));
            puppet.run("keys.select", round % 20 == 0 ? "{}" : R"({"from": 9})");
        }
        const auto& choice = choices[random.below(choices.size())];
        const std::string& name = choice.first;
        if (studio.editor.is_enabled(name)) {
            const auto error = test::error_from([&] { puppet.run(name, choice.second); });
            if (error.code && !error.message.starts_with("a key would be at")) {
                FAIL(name + ": " + error.message);
            }
        }
    }
    CHECK(xgfx::import_model(studio.folder.write("puppet.glb", bytes())).clips().size() ==
          puppet.character.objects.count<xeditor::Clip>());
    while (puppet.character.history().position() > start) {
        puppet.run("edit.undo");
    }
    CHECK((bytes() == first));
}
