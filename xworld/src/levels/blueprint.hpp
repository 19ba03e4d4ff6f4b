#pragma once

// A file with its prefabs expanded and its overrides applied, so that all that can be wrong with it
// has been found before the world is touched.

#include "levels/level_file.hpp"

#include <xcore/files/mounts.hpp>
#include <xgame/objects.hpp>

#include <map>
#include <set>

namespace xworld::detail {

using xgame::Object;

using LevelFiles = std::map<std::string, std::shared_ptr<const LevelFile>, std::less<>>;

struct Blueprint {
    struct Node {
        std::string path{};        ///< It is like "house/door", and empty for the root.
        std::size_t instance = 0;  ///< The node whose `Part` it is, which comes before it.
        std::string id{};
        std::string prefab{};
        /// A reference in these is what `node_handle` gives.
        std::vector<xcore::Any> components{};

        [[nodiscard]] xcore::ConstAnyRef find(const xcore::Type& type) const;
        [[nodiscard]] std::size_t parent() const;
    };

    std::vector<Node> nodes{};  ///< The first is the root.
    LevelFiles files{};         ///< All that it was made from.
};

struct BlueprintSources {
    const xgame::Objects& objects;
    const xcore::Mounts& files;
    /// Returns the file at a path, or throws.
    std::function<std::shared_ptr<const LevelFile>(const std::string&)> read;
    /// What has been warned of. Without this there are no warnings.
    std::set<std::string>* warned = nullptr;
};

/// Throws an `Error` that names the chain of files, the object and the field.
[[nodiscard]] Blueprint make_blueprint(const std::shared_ptr<const LevelFile>& file,
                                       const BlueprintSources& sources);

[[nodiscard]] inline Object node_handle(std::size_t node) {
    return {static_cast<std::uint32_t>(node), 1};
}

/// Returns a copy of a node's component, whose references go to `objects[node]`.
[[nodiscard]] xcore::Any copy_for(xcore::ConstAnyRef component, std::span<const Object> objects);

/// Returns the path that a field holds, or null if it is empty or names no asset.
[[nodiscard]] const std::string* asset_path(xcore::AnyRef field,
                                            const xcore::FieldOptions& options);

}  // namespace xworld::detail
