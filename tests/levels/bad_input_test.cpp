#include "levels/stage.hpp"

namespace level_test {

TEST_CASE_METHOD(Stage, "A fault names the file, the object and the field, and changes nothing") {
    const std::pair<const char*, const char*> faults[] = {
        {R"({"id": "a", "health": {"points": 101}})",
         "object 'a': component 'health': field 'points': 101 is above"},
        {R"({"name": "a", "transform": {"position": [0, "nan", 0]}})",
         "object 'a': component 'transform': field 'position.1': expected a finite"},
        {R"({"id": "a", "transform": {"rotation": [0, 0, 0, 0]}})", "field 'rotation'"},
        {R"({"id": "a", "light": {"kind": "spto"}})", "the nearest names are 'spot'"},
        {R"({"id": "a", "health": 5})", "object 'a': component 'health'"},
        {R"({"id": "gate"}, {"id": "a", "lever": {"opens": "gat"}})",
         "field 'opens': there is no object called 'gat'; the nearest names are 'gate'"},
        {R"({"id": "d", "prefab": "door.json"}, {"lever": {"opens": "d/lam"}})", "'d/lamp'"},
        {R"({"name": "x"}, {"name": "x"}, {"lever": {"opens": "x"}})", "several objects"},
        {R"({"id": "a"}, {"children": [{"id": "a"}]})", "two objects have the id 'a'"},
        {R"({"id": "a/b"})", "object number 2: 'id': 'a/b'"},
        {R"({"id": "a", "parent": "b"}, {"id": "b", "parent": "a"})", "'parent' leads back"},
        {R"({"id": "a", "prefab": "door.json", "parent": "a/lamp"})", "'parent' leads back"},
        {R"({"id": "a", "prefab": "dor.json"})", "dor.json"},
        {R"({"id": "a", "prefab": "../door.json"})", "object 'a'"},
        {R"({"id": "a", "prefab": "level.json"})", "the prefab level.json contains itself"},
        {R"({"id": "a", "overrides": {"b": {}}})",
         "object 'a': it has 'overrides', but no 'prefab'"},
        {R"({"id": "a", "prefab": "door.json", "overrides": {"lamp": {"light": {"range": -1}}}})",
         "object 'a': override 'lamp': component 'light': field 'range'"},
        {R"({"id": "a", "children": {"id": "b"}})", "object 'a': 'children': expected a list"},
        {R"(3)", "object number 2: expected names and values"},
        {"\n{\"id\" 1}", "line 2"},
    };
    const Object resident = world.objects.spawn(Name{"resident"});
    for (const auto& [objects, message] : faults) {
        write_level(xcore::concat(R"({"id": "fine", "health": {}}, )", objects));
        const test::Thrown thrown =
            test::error_from([&] { xworld::load_level(world, "level.json"); });
        CHECK_THAT(thrown.message, CONTAINS_TEXT(message));
        CHECK(thrown.message.starts_with("level.json: "));
        CHECK(world.objects.all() == std::vector{resident});
        CHECK(world.objects.next_id() == 2);
    }
}

TEST_CASE_METHOD(Stage, "A fault in a prefab names the chain of files that leads to it") {
    folder.write("door.json",
                 R"({"version": 1, "children": [{"id": "lamp", "light": {"range": "far"}}]})");
    CHECK_ERROR(load(R"({"id": "home", "prefab": "house.json"})"), bad_data,
                "level.json: object 'home': house.json: object 'front': door.json: object 'lamp': "
                "component 'light': field 'range'");
    folder.write("door.json",
                 R"({"version": 1, "children": [{"id": "in", "prefab": "house.json"}]})");
    CHECK_ERROR(
        xworld::load_level(world, "level.json"), bad_data,
        "house.json: object 'front': door.json: object 'in': the prefab house.json contains "
        "itself");
}

TEST_CASE_METHOD(Stage, "A file needs a version that is not newer than the program") {
    folder.write("new.json", R"({"objects": 5, "version": 2})");
    folder.write("none.json", R"({"objects": []})");
    CHECK_ERROR(xworld::load_level(world, "new.json"), unsupported,
                "new.json: 'version': 2 is newer");
    CHECK_ERROR(xworld::spawn(world, "none.json"), bad_data, "no 'version'");
    CHECK_ERROR(xworld::spawn(world, "absent.json"), not_found, "absent.json");
}

TEST_CASE_METHOD(Stage, "Nesting that multiplies past a limit is refused before it is expanded") {
    const auto write_chain = [&](const char* name, int length, int copies,
                                 const std::string& leaf) {
        folder.write(xcore::concat(name, 0, ".json"), R"({"version": 1, "name": ")" + leaf + "\"}");
        for (int depth = 1; depth <= length; ++depth) {
            std::string text = R"({"version": 1, "objects": [)";
            for (int copy = 0; copy < copies; ++copy) {
                text += xcore::concat(R"({"prefab": ")", name, depth - 1, ".json\"},");
            }
            folder.write(xcore::concat(name, depth, ".json"), text + "]}");
        }
    };
    write_chain("wide", 20, 10, "");
    write_chain("heavy", 4, 10, std::string(30'000, 'x'));
    write_chain("deep", 33, 1, "");
    const std::size_t allocations = test::count_allocations([&] {
        CHECK_ERROR(xworld::load_level(world, "wide20.json"), too_large, "500000 objects");
        CHECK_ERROR(xworld::load_level(world, "heavy4.json"), too_large, "256 MiB");
    });
    CHECK(allocations < 20'000);
    CHECK_ERROR(xworld::load_level(world, "deep33.json"), too_large, "32 deep");
    xworld::load_level(world, "deep32.json");
    CHECK(world.objects.size() == 33);
}

TEST_CASE_METHOD(Stage, "A path that is found only beside its file says what to write") {
    folder.write("maps/torch.json", R"({"version": 1})");
    folder.write("maps/letter.txt", "Dear reader");
    folder.write("maps/a.json", R"({"version": 1, "objects": [{"prefab": "torch.json"}]})");
    folder.write("maps/b.json", R"({"version": 1, "objects": [{"prefab": "../door.json"}]})");
    folder.write("maps/c.json", R"({"version": 1, "chest": {"note": "letter.txt"}})");
    CHECK_ERROR(xworld::load_level(world, "maps/a.json"), not_found, "write 'maps/torch.json'");
    CHECK_ERROR(xworld::load_level(world, "maps/b.json"), not_found, "write 'door.json'");
    xworld::load_level(world, "maps/c.json");
    CHECK_THAT(log.text(), CONTAINS_TEXT("write 'maps/letter.txt'"));
}

TEST_CASE_METHOD(Stage,
                 "What is unknown gives one warning with the nearest name, and is saved again") {
    const char* objects = R"(
        {"id": "a", "chest": {"items": [{"count": 2}, {"kinf": "gem"}], "lable": "x"}, "ligth": {"range": 2}},
        {"id": "b", "prefab": "door.json", "ligth": 1, "overrides": {"lump": {"light": null}}})";
    load(objects);
    CHECK(std::ranges::count(log.text(), '\n') == 4);
    CHECK_THAT(log.text(), CONTAINS_TEXT("level.json: object 'a': there is no component called "
                                         "'ligth'; the nearest names are 'light'"));
    CHECK_THAT(log.text(), CONTAINS_TEXT("'lable'; the nearest names are 'label'"));
    CHECK_THAT(log.text(), CONTAINS_TEXT("chest.items: there is no field called 'kinf'"));
    CHECK_THAT(log.text(), CONTAINS_TEXT("'lump'; the nearest names are 'lamp'"));
    CHECK(xcore::parse_json(save()) == xcore::parse_json(text_of("level.json")));
}

TEST_CASE_METHOD(Stage, "A file cannot set what only the engine or the game writes") {
    load(R"({"id": "a", "health": {"hurt_for": 3}, "instance": {"file": "x"}, "part_of": null})");
    CHECK(of<Health>("a").hurt_for == 0.0F);
    CHECK_FALSE(has<xworld::Instance>("a"));
}

struct Fuse {
    float burnt = 0.0F;
};

inline void describe(xcore::FieldTable<Fuse>& table) {
    table.name("fuse").field("burnt", &Fuse::burnt, {.edited = false});
}

TEST_CASE_METHOD(Stage, "A file may give a component whose fields are all the game's") {
    world.objects.add_types<Fuse>();
    load(R"({"id": "a", "fuse": true})");
    CHECK(has<Fuse>("a"));
}

}  // namespace level_test
