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

fs::path map_file(fs::path level, bool is_blend_map, int number) {
    return level.replace_extension(xcore::concat(is_blend_map ? ".layers" : ".heights",
                                                 number > 1 ? std::to_string(number) : "", ".png"));
}

auto map_field(bool is_blend_map) {
    return is_blend_map ? &xworld::Terrain::blend_map : &xworld::Terrain::heightmap;
}

std::string own_map_name(const TerrainMap& map) {
    return xcore::to_utf8(map_file("(this level).json", map.is_blend_map, map.number));
}

void replace_text(xcore::Value& value, const std::string& from, const std::string& to) {
    if (value.is_text() && value.as_text() == from) {
        value = to;
    } else if (value.is_list()) {
        for (xcore::Value& item : value.as_list()) {
            replace_text(item, from, to);
        }
    } else if (value.is_map()) {
        for (xcore::Value::Member& member : value.as_map()) {
            replace_text(member.value, from, to);
        }
    }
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
    return asset.empty() ? 0 : users;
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

void TerrainStore::rename_maps(std::span<const Object> objects, const Renaming& new_name) {
    std::map<std::pair<std::string, bool>, std::string> names;
    for (const Object object : objects) {
        for (const bool is_blend_map : {false, true}) {
            const auto* terrain = level_.objects.find<const xworld::Terrain>(object);
            if (terrain == nullptr) {
                break;
            }
            const auto field = map_field(is_blend_map);
            const std::string asset = terrain->*field;
            const auto [name, is_new] = names.try_emplace({asset, is_blend_map});
            if (is_new) {
                name->second = new_name(asset, is_blend_map);
            }
            if (name->second != asset) {
                level_.objects.get<xworld::Terrain>(object).*field = name->second;
            }
        }
    }
}

// The pixels must be in the history from its start. After a save, the file no longer has them.
std::string TerrainStore::load_if_own(const std::string& asset, bool is_blend_map) {
    if (!asset.ends_with(".png")) {
        return asset;
    }
    const std::string_view stem(asset.data(), asset.size() - 4);
    const std::string_view digits = stem.substr(stem.find_last_not_of("0123456789") + 1);
    int number = 1;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    const fs::path file = map_file(level_.file, is_blend_map, number);
    if (level_.asset_path(file) != asset) {
        return asset;
    }
    try {
        TerrainMap map = read(asset, is_blend_map);
        map.number = number;
        map.asset = own_map_name(map);
        level_.session.files().note_read(level_, file);
        return changeable_maps().emplace_back(std::move(map)).asset;
    } catch (const xcore::Error&) {
        return asset;  // The world warns of it, and the level keeps the path.
    }
}

void TerrainStore::load() {
    rename_maps(level_.objects.owners_of(xcore::type_of<xworld::Terrain>()),
                std::bind_front(&TerrainStore::load_if_own, this));
}

std::vector<TerrainMap> TerrainStore::maps_of(std::span<const Object> objects) {
    std::vector<TerrainMap> used;
    rename_maps(objects, [&](const std::string& asset, bool is_blend_map) {
        if (const TerrainMap* own = find(asset, is_blend_map)) {
            used.push_back(*own);
        }
        return asset;
    });
    return used;
}

void TerrainStore::paste(std::span<const TerrainMap> copied, std::span<const Object> pasted) {
    rename_maps(pasted, [&](const std::string& asset, bool is_blend_map) {
        const auto map = std::ranges::find(copied, asset, &TerrainMap::asset);
        const TerrainMap* own = find(asset, is_blend_map);
        const bool is_new = map != copied.end() && (own == nullptr || own->size != map->size ||
                                                    own->pixels != map->pixels);
        return is_new ? add(*map) : asset;
    });
}

void TerrainStore::hand_over(std::span<const Object> objects, const fs::path& prefab,
                             std::vector<OutputFile>& files) {
    rename_maps(objects, [&](const std::string& asset, bool is_blend_map) {
        const TerrainMap* own = find(asset, is_blend_map);
        if (own == nullptr) {
            return asset;
        }
        fs::path file;
        std::error_code ignored;
        for (int number = 1; number == 1 || fs::exists(file, ignored) ||
                             std::ranges::count(files, file, &OutputFile::path) > 0;
             ++number) {
            file = map_file(prefab, is_blend_map, number);
        }
        files.push_back({file, png_of(*own)});
        return level_.asset_path(file);
    });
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
        const fs::path file = map_file(path, map.is_blend_map, map.number);
        replace_text(json, map.asset, asset_path_of(file, path));
        files.insert(files.end() - 1, {file, png_of(map)});
    }
    if (!json.is_null()) {
        const std::string text = xcore::to_json(json);
        const xcore::ByteView bytes = xcore::bytes_of(text);
        files.back().bytes.assign(bytes.begin(), bytes.end());
    }
}

std::string TerrainStore::add(TerrainMap map) {
    // A terrain may name one of the level's files that could not be read.
    const auto is_taken = [&] {
        return find(map.asset, map.is_blend_map) != nullptr ||
               (!level_.file.empty() && users_of(level_.asset_path(map_file(
                                            level_.file, map.is_blend_map, map.number))) > 0);
    };
    map.number = 0;
    do {
        ++map.number;
        map.asset = own_map_name(map);
    } while (is_taken());
    published_.erase(map.asset);
    const TerrainMap& added = changeable_maps().emplace_back(std::move(map));
    publish();
    return added.asset;
}

TerrainMap& TerrainStore::edit(Object terrain, bool is_blend_map) {
    const auto field = map_field(is_blend_map);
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
