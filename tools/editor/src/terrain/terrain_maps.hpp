#pragma once

// A terrain names its heightmap and its blend map by path. Those that the editor has made belong to
// the level: their pixels are a component of its root, so undo and recovery cover them, and they
// are saved beside it, as "hills.heights.png" and "hills.layers.png" for "hills.json". While the
// level is open they are called "(this level).heights.png" and so on, which holds under whatever
// name it is saved. Any other picture is copied before its first change, and so is never
// overwritten.

#include "level/level_document.hpp"

#include <map>

namespace xeditor {

/// The most samples on either side of a map that can be edited.
inline constexpr int max_edited_terrain = 4097;

struct TerrainMap {
    std::string asset{};  ///< The path by which terrains name it while the level is open.
    bool is_blend_map = false;
    int number = 1;  ///< It tells the files of one level and one kind apart.
    glm::ivec2 size{0};
    /// As in a PNG file: heights are big-endian 16-bit numbers, and weights are four bytes.
    std::string pixels{};

    [[nodiscard]] std::size_t index_of(glm::ivec2 sample) const {
        return static_cast<std::size_t>(sample.y * size.x + sample.x) * (is_blend_map ? 4 : 2);
    }
    /// These two count from 0 for black to 1 for white.
    [[nodiscard]] float height(glm::ivec2 sample) const;
    void set_height(glm::ivec2 sample, float share);
};

struct TerrainMaps {
    std::vector<TerrainMap> maps{};
};

void describe(xcore::FieldTable<TerrainMap>& table);
void describe(xcore::FieldTable<TerrainMaps>& table);

/// Returns a PNG file of 16-bit grey, or of 8-bit colour with alpha for a blend map.
[[nodiscard]] xcore::Bytes png_of(const TerrainMap& map);

/// Keeps the maps, the world's assets and the files in step.
class TerrainStore {
public:
    explicit TerrainStore(LevelDocument& level);

    /// Takes the pixels of the level's own files.
    void load();
    /// Makes assets of the maps that have changed.
    void publish();
    void publish_to(xworld::World& world) const;
    /// Adds the maps that are in use before the level's file, and renames them in that.
    void encode(const std::filesystem::path& path, std::vector<OutputFile>& files) const;

    /// Returns the level's own maps that these objects use.
    [[nodiscard]] std::vector<TerrainMap> maps_of(std::span<const Object> objects);
    /// Gives pasted objects the maps that they had when they were copied.
    void paste(std::span<const TerrainMap> copied, std::span<const Object> pasted);
    /// Makes the objects name new files beside a prefab in place of the level's own maps, and adds
    /// those to `files`.
    void hand_over(std::span<const Object> objects, const std::filesystem::path& prefab,
                   std::vector<OutputFile>& files);

    /// Gives the map a number and a path, keeps it, and returns the path.
    std::string add(TerrainMap map);
    /// Returns a map of the terrain to change, which no other terrain has. It is valid until the
    /// next call. Throws if its picture cannot be read, or is too large.
    [[nodiscard]] TerrainMap& edit(Object terrain, bool is_blend_map);

private:
    using Renaming = std::function<std::string(const std::string& asset, bool is_blend_map)>;

    /// Gives each map of these objects its new name. It asks once for a map that several share.
    void rename_maps(std::span<const Object> objects, const Renaming& new_name);
    [[nodiscard]] std::span<const TerrainMap> maps() const;
    [[nodiscard]] const TerrainMap* find(const std::string& asset, bool is_blend_map) const;
    [[nodiscard]] int users_of(const std::string& asset) const;
    [[nodiscard]] TerrainMap read(const std::string& asset, bool is_blend_map) const;
    [[nodiscard]] TerrainMap weights_by_rules(Object terrain) const;
    [[nodiscard]] std::string asset_path_of(const std::filesystem::path& file,
                                            const std::filesystem::path& level_file) const;
    [[nodiscard]] std::string load_if_own(const std::string& asset, bool is_blend_map);
    [[nodiscard]] std::vector<TerrainMap>& changeable_maps();

    LevelDocument& level_;
    std::map<std::string, std::string> published_;  // The pixels of each asset.
};

}  // namespace xeditor
