#pragma once

// One file as a flat list of objects. Nothing here knows what a component or a prefab holds.

#include <xcore/fields/value.hpp>
#include <xcore/model_outline.hpp>

#include <array>
#include <map>

namespace xgame {
class Objects;
}

namespace xworld::detail {

using xcore::Value;

struct LevelFile {
    struct Override {
        std::string path{};  ///< Relative to the instance.
        Value components{};  ///< Null removes the object.
    };

    struct Entry {
        std::string id{};  ///< Only the root's is empty.
        bool is_numbered = false;
        std::string name{};
        std::size_t parent = 0;
        std::string parent_part{};  ///< With this, the parent is that object inside `parent`.
        std::string prefab{};
        Value components = Value::Map();
        std::vector<Override> overrides{};
    };

    std::string path{};
    std::size_t bytes = 0;
    bool is_model = false;
    bool is_stand_in = false;  ///< It takes the place of a missing prefab while a level is edited.
    std::vector<Entry> entries{};  ///< The first is the root.
    /// For a name that several nodes of a model have, this maps an entry to the one such node at or
    /// below it, or to 0 if there are more.
    std::map<std::string, std::map<std::size_t, std::size_t>> namesakes{};
};

/// Reads a file in JSON. The caller adds the path to errors.
[[nodiscard]] LevelFile parse_level(std::string path, std::string_view json);
/// Makes an object of each node. The types say how to understand the nodes' extras.
[[nodiscard]] LevelFile level_of_model(std::string path, const xcore::ModelOutline& outline,
                                       const xgame::Objects& objects);

/// Returns the entry with this shared name that is in the smallest branch round `entry`, or 0.
[[nodiscard]] std::size_t nearest_namesake(const LevelFile& file, std::size_t entry,
                                           const std::string& name);

/// Appends an object as JSON has it, and then its children.
void add_entry(LevelFile& file, Value object, std::size_t parent, std::string parent_part = {});
/// Gives an id to each entry that has none. Throws if two have the same.
void complete_ids(LevelFile& file);

inline constexpr std::size_t max_object_names = 1024;

/// The names in an object that are not components.
inline constexpr std::array<std::string_view, 6> level_keywords{"id",       "prefab",  "overrides",
                                                                "children", "objects", "version"};

[[nodiscard]] bool is_keyword(std::string_view name);
[[nodiscard]] bool is_valid_id(std::string_view id);
/// Returns the start of a numbered id. Each kind counts alone, so a new object renumbers few
/// others.
[[nodiscard]] std::string kind_of(std::string name, const std::string& prefab);
/// Returns what a message calls the object with that id.
[[nodiscard]] std::string object_label(std::string_view id);

}  // namespace xworld::detail
