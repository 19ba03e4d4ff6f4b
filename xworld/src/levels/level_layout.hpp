#pragma once

// An object is written in one of two ways. If the prefab of an instance that is written has it, it
// is inherited, and only its changes are written, as an override. Otherwise it is an entry.

#include "levels/instances.hpp"

namespace xworld::detail {

/// Decides where in a file each object below a root goes, and by what id it is known there.
class LevelLayout {
public:
    /// An instance that is written as one.
    struct Placed {
        std::string prefab;
        std::shared_ptr<const Blueprint> blueprint;
        std::vector<Object> objects;  ///< For each node.
    };

    struct Item {
        const Placed* placed = nullptr;
        std::size_t node = 0;  ///< Above 0, it is inherited.
        std::string id{};
        Object holder{};  ///< The entry among whose children it is written.
        std::vector<Object> children{};
    };

    using BlueprintOf = std::function<std::shared_ptr<const Blueprint>(const std::string& prefab)>;

    /// A null root stands for one that all objects are below. A level that is being edited supplies
    /// its own prefabs, and an `Instance` on its root then makes the file a variant of that one.
    LevelLayout(World& world, Object root, BlueprintOf edited = {});

    [[nodiscard]] bool contains(Object object) const { return items_.contains(object); }
    [[nodiscard]] const Item& item(Object object) const { return items_.at(object); }
    /// Returns the entries below the root with their ids, oldest first.
    [[nodiscard]] const std::vector<std::pair<Object, std::string>>& entries() const {
        return entries_;
    }
    /// Returns the blueprint that the root was made from, or null.
    [[nodiscard]] const Blueprint* root_file() const { return root_file_.get(); }
    /// Returns what stands for the object in a reference. Throws if it is not below the root.
    [[nodiscard]] std::string path_of(Object object) const;

private:
    [[nodiscard]] Object parent_of(Object object) const;
    void collect();
    void place(Object object, const std::string& prefab, const PartIndex& parts);
    void find_inherited();
    void choose_ids();
    void nest();

    World& world_;
    const xgame::Objects& objects_;
    Object root_;
    BlueprintOf edited_;
    std::shared_ptr<const Blueprint> root_file_;
    std::vector<Object> order_;
    std::vector<Object> by_age_;
    std::map<Object, Item> items_;
    std::deque<Placed> placed_;
    std::vector<std::pair<Object, std::string>> entries_;
};

/// Returns the JSON of the file.
[[nodiscard]] Value write_level(const xgame::Objects& objects, Object root,
                                const LevelLayout& layout);

}  // namespace xworld::detail
