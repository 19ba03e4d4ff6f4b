#include "terrain/terrain_maps.hpp"

#include <xworld/components/terrain.hpp>

#include <xgfx/terrain.hpp>

#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>

#include "core/files.hpp"
#include "core/session.hpp"
#include "level/asset_folders.hpp"

#include <charconv>

namespace xeditor {
namespace {

namespace fs = std::filesystem;

constexpr float white_height = 65535.0F;

fs::path map_file(const fs::path& level, bool is_blend_map, int number) {
    fs::path file = level.empty() ? "untitled.json" : level;
    return file.replace_extension(xcore::concat(is_blend_map ? ".layers" : ".heights",
                                                number > 1 ? std::to_string(number) : "", ".png"));
}

// Returns whether the text was there.
bool rename_map(xcore::Value& value, const std::string& from, const std::string& to) {
    bool is_found = value.is_text() && value.as_text() == from;
    if (is_found) {
        value = to;
    } else if (value.is_list()) {
        for (xcore::Value& item : value.as_list()) {
            is_found |= rename_map(item, from, to);
        }
    } else if (value.is_map()) {
        for (xcore::Value::Member& member : value.as_map()) {
            is_found |= rename_map(member.value, from, to);
        }
    }
    return is_found;
}

TerrainMap blend_map_of(const mingl::Image& image) {
    const mingl::Image plain = convert(image, mingl::PixelFormat::rgba8);
    return {.is_blend_map = true,
            .size = plain.size(),
            .pixels = std::string(xcore::text_of(plain.pixels()))};
}

void put_map(xworld::World& world, const TerrainMap& map) {
    if (map.is_blend_map) {
        const xcore::ByteView bytes = xcore::bytes_of(map.pixels);
        const mingl::Image image(map.size, mingl::PixelFormat::rgba8, {bytes.begin(), bytes.end()});
        world.assets.put(map.asset, image, "blend_map");
        return;
    }
    std::vector<float> heights(map.pixels.size() / 2);
    for (std::size_t index = 0; index < heights.size(); ++index) {
        heights[index] = map.height({static_cast<int>(index), 0});
    }
    world.assets.put(map.asset, xcore::HeightField(map.size, std::move(heights)), "heightmap");
}

}  // namespace

float TerrainMap::height(glm::ivec2 sample) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&pixels[index_of(sample)]);
    return static_cast<float>(bytes[0] * 256 + bytes[1]) / white_height;
}

void TerrainMap::set_height(glm::ivec2 sample, float share) {
    const long stored = std::lround(std::clamp(share, 0.0F, 1.0F) * white_height);
    pixels[index_of(sample)] = static_cast<char>(stored / 256);
    pixels[index_of(sample) + 1] = static_cast<char>(stored % 256);
}

void describe(xcore::FieldTable<TerrainMap>& table) {
    table.field("asset", &TerrainMap::asset)
        .field("is_blend_map", &TerrainMap::is_blend_map)
        .field("number", &TerrainMap::number)
        .field("size", &TerrainMap::size)
        .field("pixels", &TerrainMap::pixels);
}

void describe(xcore::FieldTable<TerrainMaps>& table) {
    table.name("terrain_maps").internal().field("maps", &TerrainMaps::maps);
}

TerrainStore::TerrainStore(LevelDocument& level) : level_(level) {
    level.objects.add_types<TerrainMaps>();
}

std::span<const TerrainMap> TerrainStore::maps() const {
    const auto* held = level_.objects.find<const TerrainMaps>(level_.root());
    return held != nullptr ? held->maps : std::span<const TerrainMap>();
}

std::vector<TerrainMap>& TerrainStore::changeable_maps() {
    auto* held = level_.objects.find<TerrainMaps>(level_.root());
    return (held != nullptr ? *held : level_.objects.add(level_.root(), TerrainMaps{})).maps;
}

const TerrainMap* TerrainStore::find(const std::string& asset, bool is_blend_map) const {
    for (const TerrainMap& map : maps()) {
        if (map.asset == asset && map.is_blend_map == is_blend_map) {
            return &map;
        }
    }
    return nullptr;
}

int TerrainStore::users_of(const std::string& asset) const {
    int users = 0;
    level_.objects.each<const xworld::Terrain>([&](Object /*object*/, const auto& terrain) {
        users += terrain.heightmap == asset || terrain.blend_map == asset ? 1 : 0;
    });
    return users;
}

TerrainMap TerrainStore::read(const std::string& asset, bool is_blend_map) const {
    const auto check_size = [&asset](glm::ivec2 size) {
        if (std::max(size.x, size.y) > max_edited_terrain) {
            xcore::fail(xcore::ErrorCode::too_large, asset, " has more than ", max_edited_terrain,
                        " samples a side, which is too many to edit");
        }
    };
    xcore::Assets& assets = level_.world.assets;
    if (is_blend_map) {
        const auto image =
            mingl::decode_image(assets.files().read(asset), asset, {.is_color = false});
        check_size(image.size());
        return blend_map_of(image);
    }
    const auto loaded = assets.load<xcore::HeightField>(asset);
    const xcore::HeightField& field = loaded.require();
    check_size(field.size());
    TerrainMap map{.size = field.size(), .pixels = std::string(field.heights().size() * 2, '\0')};
    for (int index = 0; const float height : field.heights()) {
        map.set_height({index++, 0}, height);
    }
    return map;
}

// Painting starts from what the layers' limits have shown until then.
TerrainMap TerrainStore::weights_by_rules(Object terrain) const {
    const auto& layers = level_.objects.get<const xworld::Terrain>(terrain).layers;
    xgfx::Terrain shown(level_.world.height_field(terrain),
                        {.layers = std::vector<xgfx::TerrainLayer>(layers.size())});
    for (std::size_t index = 1; index < layers.size(); ++index) {
        const xworld::TerrainLayer& layer = layers[index];
        shown.fill(
            index,
            xgfx::BlendRule{layer.lowest.value_or(-FLT_MAX), layer.highest.value_or(FLT_MAX),
                            layer.min_slope.value_or(-FLT_MAX), layer.max_slope.value_or(FLT_MAX)});
    }
    return blend_map_of(shown.blend_map());
}

// The pixels must be in the history from its start. After a save, the file no longer has them.
void TerrainStore::load_if_own(const std::string& asset, bool is_blend_map) {
    if (!asset.ends_with(".png") || find(asset, is_blend_map) != nullptr) {
        return;
    }
    const std::string_view stem(asset.data(), asset.size() - 4);
    const std::string_view digits = stem.substr(stem.find_last_not_of("0123456789") + 1);
    int number = 1;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    const fs::path file = map_file(level_.file, is_blend_map, number);
    if (level_.asset_path(file) != asset) {
        return;
    }
    try {
        TerrainMap map = read(asset, is_blend_map);
        map.asset = asset;
        map.number = number;
        changeable_maps().push_back(std::move(map));
        level_.session.files().note_read(level_, file);
    } catch (const xcore::Error&) {
        return;  // The world warns of it, and the level keeps the path.
    }
}

void TerrainStore::load() {
    for (const Object object : level_.objects.owners_of(xcore::type_of<xworld::Terrain>())) {
        const auto& terrain = level_.objects.get<const xworld::Terrain>(object);
        load_if_own(terrain.heightmap, false);
        load_if_own(terrain.blend_map, true);
    }
}

void TerrainStore::publish() {
    for (const TerrainMap& map : maps()) {
        if (std::string& pixels = published_[map.asset]; pixels != map.pixels) {
            put_map(level_.world, map);
            pixels = map.pixels;
        }
    }
}

void TerrainStore::publish_to(xworld::World& world) const {
    for (const TerrainMap& map : maps()) {
        put_map(world, map);
    }
}

// A level that is saved outside its mounts, or for the first time, will be opened with others.
std::string TerrainStore::asset_path_of(const fs::path& file, const fs::path& level_file) const {
    const bool has_mounts = !level_.file.empty() || !level_.session.options.mounts.empty();
    if (std::string path = level_.asset_path(file); has_mounts && !path.empty()) {
        return path;
    }
    std::error_code ignored;
    const bool is_new = !fs::is_directory(level_file.parent_path(), ignored);
    const fs::path inside =
        file.lexically_relative(is_new ? likeliest_folder(level_file.parent_path())
                                       : find_asset_folders(level_file).back());
    const bool is_inside = !inside.empty() && *inside.begin() != "..";
    return xcore::normal_path(xcore::to_utf8(is_inside ? inside : file.filename()));
}

// The files are named after the level as it is saved, so "Save as" leaves the old level's alone.
void TerrainStore::encode(const fs::path& path, std::vector<OutputFile>& files) const {
    xcore::Value json;
    for (const TerrainMap& map : maps()) {
        if (users_of(map.asset) == 0) {
            continue;
        }
        if (json.is_null()) {
            json = xcore::parse_json(xcore::text_of(files.back().bytes));
        }
        fs::path file = map_file(path, map.is_blend_map, map.number);
        if (!rename_map(json, map.asset, asset_path_of(file, path))) {
            // Only a prefab names it, and that file is not written now.
            file = level_.world.assets.files().locate(map.asset).value_or(
                level_.mounts().back() / xcore::path_from_utf8(map.asset));
        }
        files.insert(files.end() - 1, {file, png_of(map)});
    }
    if (!json.is_null()) {
        const std::string text = xcore::to_json(json);
        const xcore::ByteView bytes = xcore::bytes_of(text);
        files.back().bytes.assign(bytes.begin(), bytes.end());
    }
}

std::string TerrainStore::add(TerrainMap map) {
    const auto is_taken = [&map](const TerrainMap& other) {
        return other.is_blend_map == map.is_blend_map && other.number == map.number;
    };
    map.number = 0;
    do {
        const fs::path file = map_file(level_.file, map.is_blend_map, ++map.number);
        const std::string inside = level_.file.empty() ? "" : level_.asset_path(file);
        map.asset = inside.empty() ? xcore::to_utf8(file.filename()) : inside;
    } while (std::ranges::any_of(maps(), is_taken) || users_of(map.asset) > 0);
    published_.erase(map.asset);
    const TerrainMap& added = changeable_maps().emplace_back(std::move(map));
    publish();
    return added.asset;
}

TerrainMap& TerrainStore::edit(Object terrain, bool is_blend_map) {
    const auto field = is_blend_map ? &xworld::Terrain::blend_map : &xworld::Terrain::heightmap;
    std::string asset = level_.objects.get<const xworld::Terrain>(terrain).*field;
    if (const TerrainMap* own = find(asset, is_blend_map); own == nullptr || users_of(asset) > 1) {
        if (own != nullptr) {
            asset = add(*own);
        } else {
            asset = add(asset.empty() ? weights_by_rules(terrain) : read(asset, is_blend_map));
        }
        level_.objects.get<xworld::Terrain>(terrain).*field = asset;
    }
    published_.erase(asset);  // A brush changes the world's copy too, even if it is then cancelled.
    return *std::ranges::find(changeable_maps(), asset, &TerrainMap::asset);
}

}  // namespace xeditor
