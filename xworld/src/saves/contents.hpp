#pragma once

// The second section of a save. Counts and ids are varints.
//
//     the world's random generator and its `Progress`, each as its schema and its fields
//     the next id, the count of objects and their rising ids
//     the count of blocks, and a block for each type that some object has, in the order of names:
//         its name and its schema, as values
//         the count of components, and the ids of their owners in the order of `Objects::each`
//         the length of their fields, and those as `write_fields` gives them

#include <xcore/fields/fields.hpp>
#include <xcore/random.hpp>
#include <xgame/objects.hpp>

#include "progress.hpp"

#include <map>

namespace xworld::detail {

/// Ids stay below this, so that a loaded game cannot run out of them.
inline constexpr xgame::ObjectId saved_id_limit = xgame::ObjectId{1} << 62U;

/// All components of one type.
struct SavedBlock {
    std::string type_name;
    xcore::Value schema;
    std::vector<xgame::ObjectId> owners;  ///< Each is among the save's ids, and comes once.
    xcore::ByteView fields;
};

struct SaveContents {
    xcore::Random random;
    Progress progress;
    xgame::ObjectId next_id = 1;
    std::vector<xgame::ObjectId> ids;
    std::vector<SavedBlock> blocks;
    std::size_t size = 0;  ///< How many bytes all this was.
};

[[nodiscard]] xcore::Bytes write_save_contents(const World& world, const Progress& progress);
/// Checks all but the components' fields. The result points into `bytes`.
[[nodiscard]] SaveContents read_save_contents(xcore::ByteView bytes);

/// Returns the objects' names for messages, shortened, and as far as they can be read.
[[nodiscard]] std::map<xgame::ObjectId, std::string> read_saved_names(const SaveContents& contents);
/// Returns what a message calls a component, such as "object 7 ('door'), component 'lock'".
[[nodiscard]] std::string component_label(xgame::ObjectId id, std::string_view object_name,
                                          std::string_view type_name);

}  // namespace xworld::detail
