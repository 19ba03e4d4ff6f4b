#include "levels/stage.hpp"

#include <map>

namespace level_test {
namespace {

// Describes all below the root, with each reference as the unique label of its object.
std::map<std::string, std::string> census(xworld::World& world, Object root) {
    const auto label_of = [&](Object object) {
        return object == root ? "root" : world.objects.get<const Chest>(object).label;
    };
    const auto name_of = [&](xcore::AnyHandle handle) {
        const Object object{handle.index, handle.generation};
        return world.objects.alive(object) ? xcore::Value(label_of(object)) : xcore::Value();
    };
    const xcore::References references{name_of, {}};
    std::map<std::string, std::string> result;
    for (const Object object : world.objects.all()) {
        for (const xcore::ConstAnyRef component : world.objects.components_of(object)) {
            const std::string& type = component.type->name;
            if (object != root && type != "part_of" && type != "instance") {
                result[label_of(object)] +=
                    type + xcore::to_json(xcore::to_value(component, {.references = &references}));
            }
        }
    }
    return result;
}

bool lies_below(xworld::World& world, Object object, Object ancestor) {
    const auto* parent = world.objects.find<const Parent>(object);
    return object == ancestor || (parent != nullptr && lies_below(world, parent->object, ancestor));
}

void change_at_random(xworld::World& world, Object root, test::Random& random) {
    xgame::Objects& objects = world.objects;
    const std::vector<Object> all = objects.all();
    const auto any = [&] { return all[random.below(all.size())]; };
    const Object object = any();
    const Object other = any();
    constexpr std::array names{"a", "door", "a/b", ".", "", "Zoë \"x\"\n", "lamp", "object#1"};
    switch (object == root ? random.below(2) : random.below(12)) {
    case 0:
        objects.spawn(Parent{object}, Transform{random.vector(-9, 9)});
        break;
    case 1:
        xworld::spawn(world, random.below(2) == 0 ? "door.json" : "house.json", {}, object);
        break;
    case 2:
        objects.add(object, Name{names[random.below(names.size())]});
        break;
    case 3:
        objects.add(object, Transform{random.vector(-1e4F, 1e4F), random.rotation(),
                                      random.vector(0.1F, 3)});
        break;
    case 4:
        objects.add(object, Lever{other, {any(), {}, any()}});
        break;
    case 5:
        objects.add(object, Light{.intensity = random.between(0, 1e-3F)});
        break;
    case 6:
        objects.add(object, Chest{.items = {{}, {"gem", 1}, {"coin", -3}}, .key = Item{}});
        break;
    case 7:
        objects.remove<Light>(object);
        objects.remove<Name>(other);
        objects.remove<Transform>(object);
        break;
    case 8:
        world.kill(object);
        break;
    default:
        if (!lies_below(world, other, object)) {
            objects.add(object, Parent{other, random.below(4) == 0 ? "hand" : ""});
        }
    }
}

void check_round_trip(std::uint64_t seed, int changes) {
    CAPTURE(seed);
    Stage stage;
    xworld::World& world = stage.world;
    test::Random random(seed);
    stage.load(R"({"id": "home", "prefab": "house.json"})");
    for (int change = 0; change < changes; ++change) {
        change_at_random(world, stage.level, random);
    }
    for (const Object object : world.objects.all()) {
        const auto* chest = world.objects.find<Chest>(object);
        world.objects.add(object, chest != nullptr ? *chest : Chest{}).label =
            std::to_string(world.objects.id_of(object));
    }
    const auto before = census(world, stage.level);
    const std::string text = stage.save("level.json");
    CHECK(census(world, stage.level) == before);
    CHECK(stage.save() == text);

    Game other(stage.folder.path());
    const Object root = xworld::load_level(other, "level.json");
    CHECK(census(other, root) == before);
    xworld::save_level(other, root, stage.folder.path() / "again.json");
    CHECK(stage.text_of("again.json") == text);
    CHECK(stage.log.text().empty());
}

}  // namespace

TEST_CASE("Random worlds survive a round trip, and are saved as the same bytes again") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        check_round_trip(seed, 60);
    }
}

TEST_CASE("Many more random worlds survive a round trip", "[.][long]") {
    for (std::uint64_t seed = 100; seed < 200; ++seed) {
        check_round_trip(seed, 150);
    }
}

TEST_CASE_METHOD(Stage, "Saving writes only what differs from the defaults and the prefab") {
    write_level(R"({"id": "a", "prefab": "house.json", "transform": {"scale": 1}})");
    level = xworld::load_level(world, "level.json", {.transform = {.position = {5, 5, 5}}});
    of<Light>("a/front/lamp").intensity = 0.1F;
    of<Health>("a/front").hurt_for = 2.0F;
    world.objects.remove<Lever>(part("a/bell"));
    world.kill(part("a/front/handle"));
    world.objects.spawn(Name{"box"}, Parent{part("a/bell")}, Transform{}, Lever{part("a/front")},
                        Chest{.items = {{"gem", 1}}});
    xworld::spawn(world, "door.json", {.position = {1, 0, 0}}, level);
    CHECK(save() == R"({
  "version": 1,
  "objects": [
    {
      "id": "a",
      "prefab": "house.json",
      "overrides": {
        "front/handle": null,
        "front/lamp": {"light": {"intensity": 0.1}},
        "bell": {"lever": null}
      }
    },
    {
      "name": "box",
      "parent": {"object": "a/bell"},
      "chest": {"items": [{"kind": "gem"}]},
      "lever": {"opens": "a/front"}
    },
    {"id": "door", "prefab": "door.json", "transform": {"position": [1, 0, 0]}}
  ]
}
)");
}

TEST_CASE_METHOD(Stage, "A world that was built by code is saved whole, however deep it is") {
    Object last = world.objects.spawn(Name{"top"}, Transform{.position = {0, 1, 0}});
    for (int depth = 1; depth < 60; ++depth) {
        last = world.objects.spawn(Parent{last}, Transform{.position = {0, 1, 0}});
    }
    world.objects.add(last, Name{"bottom"});
    const std::string text = save();

    Game other(folder.path());
    const Object root = xworld::load_level(other, "saved.json");
    CHECK(other.world_transform(other.get("bottom")).position.y == 60.0F);
    xworld::save_level(other, root, folder.path() / "again.json");
    CHECK(text_of("again.json") == text);
}

TEST_CASE_METHOD(Stage, "A level that would not load again does not replace its file") {
    load(R"({"id": "a", "health": {}, "lever": {}})");
    const std::string before = text_of("level.json");
    SECTION("A number is out of range") {
        of<Health>("a").points = -1;
        CHECK_ERROR(save("level.json"), bad_data, "object 'a': component 'health': field 'points'");
    }
    SECTION("A reference leads outside") {
        of<Lever>("a").opens = world.objects.spawn(Name{"hero"});
        CHECK_ERROR(save("level.json"), invalid_argument,
                    "component 'lever': it refers to the object 'hero'");
    }
    SECTION("It would contain itself") {
        level = {};
        CHECK_ERROR(save("level.json"), invalid_argument, "would contain itself");
    }
    SECTION("A component has no table") {
        world.objects.add(part("a"), 1.5);
        CHECK_ERROR(save("level.json"), invalid_argument, "would be lost");
    }
    CHECK(text_of("level.json") == before);
}

TEST_CASE_METHOD(Stage, "An object that is made a prefab becomes an instance of it") {
    load(
        R"({"id": "cart", "health": {"points": 3}, "transform": {"position": [4, 0, 0], "scale": 2},
             "children": [{"id": "wheel", "lever": {"opens": "cart"}}]})");
    const Object wheel = part("wheel");
    const test::TempFolder elsewhere;
    CHECK_ERROR(xworld::make_prefab(world, part("cart"), elsewhere.path() / "cart.json"),
                invalid_argument, "no mounted folder");
    CHECK(std::filesystem::is_empty(elsewhere.path()));

    std::filesystem::create_directory(folder.path() / "props");
    xworld::make_prefab(world, part("cart"), folder.path() / "props/cart.json");
    CHECK(xcore::parse_json(text_of("props/cart.json")) == xcore::parse_json(R"({"version": 1,
        "transform": {"scale": [2, 2, 2]}, "health": {"points": 3},
        "objects": [{"id": "wheel", "lever": {"opens": "."}}]})"));
    CHECK(xcore::parse_json(save("level.json")) == xcore::parse_json(R"({"version": 1, "objects": [
        {"id": "cart", "prefab": "props/cart.json", "transform": {"position": [4, 0, 0]}}]})"));
    CHECK(part("cart/wheel") == wheel);
    CHECK(world.objects.size() == 3);

    // Writing an instance back changes the others.
    const Object second = xworld::spawn(world, "props/cart.json");
    of<Health>("cart").points = 8;
    xworld::make_prefab(world, part("cart"), folder.path() / "props/cart.json");
    CHECK(world.objects.get<Health>(second).points == 8);
}

TEST_CASE("The stored level of version 1 still loads") {
    Game world("tests/stored/written_level_1");
    const Object level = xworld::load_level(world, "level.json");
    const auto part = [&](const char* path) { return xworld::find_part(world, level, path); };
    CHECK(world.objects.size() == 6);
    CHECK(world.objects.get<Light>(part("gate/lamp")).intensity == 0.25F);
    CHECK(world.objects.get<Light>(part("gate/lamp")).range == 4.0F);
    CHECK(world.objects.get<Lever>(world.get("lever")).opens == part("gate"));
    CHECK(world.world_transform(part("moth")).position == glm::vec3(1, 5, 3));
    CHECK_FALSE(part("gate/sign"));
}

}  // namespace level_test
