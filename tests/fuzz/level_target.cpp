// The input is a level that may place two prefabs. It also covers the JSON reader.

#include <xworld/level_editing.hpp>
#include <xworld/levels.hpp>
#include <xworld/world.hpp>

#include <xcore/fields/value.hpp>
#include <xcore/files/files.hpp>

#include "fuzz/target.hpp"

namespace fuzz {
namespace {

constexpr std::string_view door_prefab = R"({"version": 1, "collider": true, "children": [
    {"id": "lamp", "light": {"range": 4}, "children": [{"name": "moth", "odd": [1]}]}]})";
constexpr std::string_view house_prefab = R"({"version": 1, "objects": [
    {"id": "door", "prefab": "door.json"}, {"id": "bell", "parent": "door/lamp"}]})";

// An editor opens more than a game does, since it keeps the instances of a missing prefab.
void edit_level(xcore::ByteView input, const std::filesystem::path& folder) {
    xworld::World world({.mounts = {folder}});
    std::string json;
    try {
        json =
            level_json(world, xworld::open_level(world, xcore::text_of(input), {.warns = false}));
    } catch (const xcore::Error&) {
        return;
    }
    require(level_json(world, xworld::open_level(world, json, {.warns = false})) == json,
            "an edited level gives the same bytes again");
}

bool run_level(xcore::ByteView input) {
    static const std::filesystem::path folder = [] {
        scratch_file("door.json", xcore::bytes_of(door_prefab));
        return scratch_file("house.json", xcore::bytes_of(house_prefab)).parent_path();
    }();
    scratch_file("level.json", input);
    edit_level(input, folder);
    xworld::World world({.mounts = {folder}});
    xgame::Object level;
    try {
        level = xworld::load_level(world, "level.json");
    } catch (const xcore::Error& error) {
        require(std::string_view(error.what()).starts_with("level.json"),
                "an error names the file");
        require(world.objects.size() == 0 && world.objects.next_id() == 1,
                "a refused level changes nothing");
        return false;
    }
    try {
        xworld::save_level(world, level, folder / "saved.out");
    } catch (const xcore::Error& error) {
        // Unknown data that lay at the limit of nesting may be written deeper than it was read.
        require(error.code() == xcore::ErrorCode::too_large, "a level that loads can be saved");
        return true;
    }
    const std::size_t count = world.objects.size();
    const xcore::Bytes saved = xcore::read_file(folder / "saved.out");
    xworld::unload_level(world, level);
    require(world.objects.size() == 0, "unloading leaves nothing");

    level = xworld::load_level(world, "saved.out");
    require(world.objects.size() == count, "a saved level has the same objects");
    xworld::save_level(world, level, folder / "again.out");
    require(xcore::read_file(folder / "again.out") == saved, "saving again gives the same bytes");
    return true;
}

void list_values(xcore::Value& value, std::vector<xcore::Value*>& values) {
    values.push_back(&value);
    if (value.is_list()) {
        for (xcore::Value& item : value.as_list()) {
            list_values(item, values);
        }
    } else if (value.is_map()) {
        for (xcore::Value::Member& member : value.as_map()) {
            list_values(member.value, values);
        }
    }
}

// Most changes to bytes end at the JSON reader, so half of these are to the values.
void mutate_level(xcore::Bytes& input, Random& random) {
    static const xcore::Value parts = xcore::parse_json(R"([{"id": "a"}, {"name": "b"},
        {"prefab": "door.json"}, {"prefab": "level.json"}, {"prefab": "gone.json"},
        {"parent": "a/door"}, {"parent": null},
        {"children": [{}]}, {"overrides": {"lamp": null}}, {"overrides": {"gone": {"odd": 1}}},
        {"transform": {"scale": 0}}, {"transform": {"position": [3e38, 0, 0]}}, {"transform": null},
        {"collider": "hull"}, {"light": false}, {"terrain": {}}, {"odd": {"0": []}}])");
    xcore::Value level;
    try {
        level = random() % 2 == 0 ? xcore::parse_json(xcore::text_of(input)) : xcore::Value();
        for (auto left = 1 + random() % 3; left > 0 && !level.is_null(); --left) {
            std::vector<xcore::Value*> values;
            list_values(level, values);
            const xcore::Value other = random() % 4 == 0
                                           ? *values[random() % values.size()]
                                           : parts.as_list()[random() % parts.as_list().size()];
            if (random() % 4 != 0) {
                std::erase_if(values, [&](const xcore::Value* one) {
                    return one != &level && !one->is_map();
                });
            }
            values[random() % values.size()]->merge(other);
        }
        if (!level.is_null()) {
            input = to_bytes(xcore::to_json(level));
            return;
        }
    } catch (const xcore::Error&) {
        input.resize(input.size() / 2);
    }
    mutate_bytes(input, random);
}

std::vector<xcore::Bytes> level_seeds() {
    return {
        to_bytes(house_prefab),
        to_bytes(
            "\xEF\xBB\xBF// A level\r\n{\"version\": 1.0, /* all of it */ \"objects\": [\r\n"
            "  {\"name\": \"Zo\\u00eb\", \"light\": {\"color\": \"#ff8000\", \"rnage\": 2},},\r\n"
            "  {\"transform\": {\"rotation\": {\"degrees\": [0, 90, 0]}, \"scale\": 2}}]}"),
        to_bytes(R"({"version": 1, "objects": [{"id": "a", "prefab": "house.json", "overrides": {
                "bell": null, "door": {"collider": {"size": [1, 2, 3]}, "children": [{"id": "b"}]},
                "door/moth": {"odd": null, "parent": "b"}}}]})"),
        to_bytes(R"({"version": 1, "prefab": "door.json", "children": [{"character": {"height": 2},
                "animation": {"blend": [{"clip": "walk", "at": 1.5}], "layers": [{"mode": "once"}]},
                "primitive": "sphere", "trigger": {"layers": 3}}]})")};
}

}  // namespace

Target level_target() {
    return {run_level, level_seeds, mutate_level};
}

}  // namespace fuzz
