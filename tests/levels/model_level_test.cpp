#include "levels/stage.hpp"

#include <xworld/saves.hpp>

#include <xcore/model_outline.hpp>

namespace level_test {
namespace {

using OutlineNode = xcore::ModelOutline::Node;

struct ModelStage : Stage {
    void put(std::vector<OutlineNode> nodes) {
        const xcore::ModelOutline::Mesh floor{{{-1, 0, -1}, {0, 0, 2}, {1, 0, -1}}, {0, 1, 2}};
        world.assets.put("room.glb", xcore::ModelOutline{std::move(nodes), {floor}});
    }

    void load_nodes(std::vector<OutlineNode> nodes) {
        put(std::move(nodes));
        level = xworld::load_level(world, "room.glb");
    }
};

OutlineNode node_with(const char* name, const char* extras, int mesh = -1) {
    return {.name = name, .mesh = mesh, .extras = xcore::parse_json(extras)};
}

}  // namespace

TEST_CASE_METHOD(ModelStage, "Each node of a model becomes an object with its mesh and its lamp") {
    using Lamp = xcore::ModelOutline::Light;
    load_nodes({{.name = "Room", .transform = {.position = {0, 2, 0}}},
                {.name = "Floor",
                 .parent = 0,
                 .mesh = 0,
                 .extras = xcore::parse_json(R"({"collider": true})")},
                {.name = "Lamp", .parent = 0, .light = Lamp{Lamp::Kind::spot, {1, 0, 0}, 7}},
                {.name = "Hidden", .visible = false},
                {.parent = 3, .mesh = 0}});
    CHECK(of<Parent>("Floor").object == world.get("Room"));
    CHECK(of<xworld::Model>("Floor").asset == "room.glb");
    CHECK(of<xworld::Model>("Floor").node == 1);
    CHECK(of<Light>("Lamp").kind == xworld::LightKind::spot);
    CHECK(of<Light>("Lamp").intensity == 7.0F);
    CHECK_FALSE(of<xworld::Model>("object#1").visible);
    const xworld::ObjectHit hit =
        world.raycast({{0, 5, 0}, {0, -1, 0}}).value_or(xworld::ObjectHit{});
    CHECK(hit.object == part("Floor"));
    CHECK(hit.distance == Approx(3.0F));
}

TEST_CASE_METHOD(ModelStage, "A skinned or animated part is shown as one model by its top node") {
    load_nodes({{.name = "Body", .parent = 1, .mesh = 0, .is_skinned = true},
                {.name = "Armature", .is_animated = true},
                {.name = "Bone", .parent = 1, .is_animated = true},
                {.name = "Floor", .mesh = 0},
                {.name = "Camera", .is_animated = true}});
    CHECK(of<xworld::Model>("Armature").branch);
    CHECK(of<xworld::Model>("Armature").node == 1);
    CHECK_FALSE(of<xworld::Model>("Body").visible);
    CHECK_FALSE(of<xworld::Model>("Floor").branch);
    CHECK(of<xworld::Model>("Floor").visible);
    CHECK_FALSE(has<xworld::Model>("Camera"));
}

TEST_CASE_METHOD(ModelStage, "Custom properties become components, however an artist types them") {
    load_nodes({
        node_with("Dotted", R"({"health.points": 5.0, "health": 1, "Collider": "True",
                                "chest.label": "12", "chest.locked": 1, "chest.drop.2": 3,
                                "chest.drop.0": 1, "chest.drop.1": 2, "chest.key.count": "4"})"),
        node_with("Json", R"({"health": " {\"armour\": 2}", "chest.items": "[{\"kind\": \"gem\"}]",
                              "trigger": 1, "model": 0})",
                  0),
        node_with("Lever.001", R"({"lever.opens": "Door/lamp", "lever.also.0": "Json",
                                   "lever.also.1": "a/b", "collider": 0, "light.color": "#ff0000"})"),
        node_with("Door", R"({"prefab": "door.json", "health.armour": 1,
                              "overrides.lamp.light.range": 9})",
                  0),
        node_with("a/b", R"({"id": 4, "name": "other", "cycles.samples": 64, "note": "{oops"})"),
    });
    CHECK(of<Health>("Dotted").points == 5);
    CHECK(has<xworld::Collider>("Dotted"));
    CHECK(of<Chest>("Dotted").label == "12");
    CHECK(of<Chest>("Dotted").locked);
    CHECK(of<Chest>("Dotted").drop == glm::vec3(1, 2, 3));
    CHECK(of<Chest>("Dotted").key.value_or(Item{}).count == 4);
    CHECK(of<Health>("Json").armour == 2.0F);
    CHECK(of<Chest>("Json").items.at(0).kind == "gem");
    CHECK(has<xworld::Trigger>("Json"));
    CHECK_FALSE(of<xworld::Model>("Json").visible);
    CHECK(of<Lever>("Lever.001").opens == part("Door/lamp"));
    CHECK(of<Lever>("Lever.001").also == std::vector{part("Json"), world.get("a/b")});
    CHECK_FALSE(has<xworld::Collider>("Lever.001"));
    CHECK(of<Light>("Lever.001").color == glm::vec3(1, 0, 0));
    CHECK(of<Health>("Door").points == 20);
    CHECK(of<Light>("Door/lamp").range == 9.0F);
    CHECK_FALSE(has<xworld::Model>("Door"));
    CHECK(world.objects.get<xworld::UnknownData>(world.get("a/b")).components ==
          xcore::parse_json(R"({"extra_id": 4, "extra_name": "other", "cycles": {"samples": 64},
                                "note": "{oops"})"));
    CHECK(log.text().empty());
}

TEST_CASE_METHOD(ModelStage, "A wall without a model is solid in the shape of its mesh") {
    load_nodes(
        {node_with("Wall", R"({"collider": 1, "model": 0})", 0),
         node_with("Marker", R"({"model": 0})", 0),
         node_with("Armature", R"({"collider": 1})"),
         {.parent = 2, .transform = {.position = {9, 0, 0}}, .mesh = 0, .is_skinned = true}});
    const auto under = [this](float x) {
        return world.raycast({{x, 5, 1.5F}, {0, -1, 0}}).value_or(xworld::ObjectHit{}).object;
    };
    CHECK(under(0) == world.get("Wall"));
    CHECK(under(9) == world.get("Armature"));
    CHECK_FALSE(of<xworld::Model>("Wall").visible);
    CHECK_FALSE(has<xworld::Model>("Marker"));
}

TEST_CASE_METHOD(ModelStage, "A reference may be a picked object, and stays within a collection") {
    const xcore::Value picked =
        xcore::parse_json(R"({"lever.opens.name": "Gate", "lever.opens.type": "Object"})");
    std::vector<OutlineNode> nodes{{.name = "Cell"},
                                   {.name = "Cell.001"},
                                   {.name = "Gate", .parent = 1},
                                   {.name = "Gate", .parent = 0},
                                   {.name = "Lever", .parent = 0, .extras = picked},
                                   {.name = "Lever", .parent = 1, .extras = picked}};
    load_nodes(nodes);
    CHECK(of<Lever>("Lever#1").opens == part("Gate#2"));
    CHECK(of<Lever>("Lever#2").opens == part("Gate#1"));
    nodes.push_back({.name = "Outside", .extras = picked});
    put(nodes);
    xworld::reload_levels(world);
    CHECK_THAT(log.text(), CONTAINS_TEXT("several objects are called 'Gate'"));
}

TEST_CASE_METHOD(ModelStage, "A save shows the same meshes after the model was exported anew") {
    const auto solid = [](const char* name) { return node_with(name, R"({"collider": 1})", 0); };
    const auto node_of = [this](const char* name) {
        return world.objects.get<const xworld::Model>(world.get(name)).node;
    };
    load_nodes({solid("Floor"), solid("Gate"), solid("Rock")});
    const xcore::Bytes save = xworld::save_to_bytes(world);

    put({solid("Apple"), solid("Barrel"), solid("Floor"), solid("Rock")});
    xworld::load_from_bytes(world, save);
    CHECK(node_of("Floor") == 2);
    CHECK(node_of("Rock") == 3);
    CHECK(world.objects.find<xworld::Model>(world.get("Gate")) == nullptr);
    CHECK_FALSE(world.collider_of(world.get("Gate")));
    CHECK_THAT(log.text(), CONTAINS_TEXT("'Gate' has lost its mesh"));

    put({solid("Floor"), solid("Portcullis"), solid("Rock")});
    xworld::load_from_bytes(world, save);
    CHECK(node_of("Gate") == 1);
}

TEST_CASE_METHOD(ModelStage, "A wrong property names the model, the node and the field") {
    CHECK_ERROR(load_nodes({node_with("Troll", R"({"health.points": -5})")}), bad_data,
                "room.glb: object 'Troll': component 'health': field 'points'");
    CHECK_ERROR(load_nodes({node_with("Troll", R"({"health": "{points: 5}"})")}), bad_data,
                "room.glb: object 'Troll': property 'health'");
    CHECK(world.objects.next_id() == 1);
    load_nodes({node_with("Troll", R"({"health.pionts": 5})")});
    CHECK_THAT(log.text(), CONTAINS_TEXT("the nearest names are 'points'"));
}

TEST_CASE_METHOD(ModelStage,
                 "A level places a model as it does a prefab, and follows its changes") {
    put({node_with("Troll", R"({"health.points": 5, "mood": "grim"})", 0)});
    const char* objects =
        R"({"id": "room", "prefab": "room.glb", "overrides": {"Troll": {"health": {"armour": 1}}}})";
    load(objects);
    CHECK(xcore::parse_json(save()) == xcore::parse_json(text_of("level.json")));

    put({node_with("Rock", "{}", 0), node_with("Troll", R"({"health.points": 6})", 0)});
    xworld::reload_levels(world);
    CHECK(part("room/Rock"));
    CHECK(of<xworld::Model>("room/Troll").node == 1);
    CHECK(of<Health>("room/Troll").points == 6);
    CHECK(of<Health>("room/Troll").armour == 1.0F);
}

}  // namespace level_test
