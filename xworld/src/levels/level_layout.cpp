#include "levels/level_layout.hpp"

#include "levels/level_library.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/levels.hpp>

#include <unordered_set>

namespace xworld::detail {

// Deeper objects name their parent, so that any hierarchy fits in JSON.
constexpr int max_written_depth = 12;

namespace {

// Returns the ids that a variant shares with its prefab. One stays taken even if a variant on the
// way has removed its object.
std::unordered_set<std::string> inherited_ids(const LevelLayout::Placed* base) {
    std::unordered_set<std::string> ids;
    if (base == nullptr) {
        return ids;
    }
    for (const Blueprint::Node& node : base->blueprint->nodes) {
        ids.insert(node.path);
    }
    for (std::string path = base->prefab; !path.empty();) {
        const LevelFile& file = *base->blueprint->files.at(path);
        for (const LevelFile::Entry& entry : file.entries) {
            ids.insert(entry.id);
        }
        path = file.entries[0].prefab;
    }
    return ids;
}

}  // namespace

LevelLayout::LevelLayout(World& world, Object root, BlueprintOf edited)
    : world_(world), objects_(world.objects), root_(root), edited_(std::move(edited)) {
    collect();
    find_inherited();
    choose_ids();
    nest();
}

Object LevelLayout::parent_of(Object object) const {
    const auto* parent = objects_.find<Parent>(object);
    return parent != nullptr ? parent->object : Object{};
}

// A parent comes before its children in `order_`.
void LevelLayout::collect() {
    std::map<Object, std::vector<Object>> children;
    for (const Object object : objects_.all()) {
        if (object != root_) {
            children[parent_of(object)].push_back(object);
        }
    }
    order_ = children[root_];
    items_[root_] = {};
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t next = 0; next < order_.size(); ++next) {
        items_[order_[next]] = {};
        std::ranges::copy(children[order_[next]], std::back_inserter(order_));
    }
    by_age_ = order_;
    std::ranges::sort(by_age_, {}, [&](Object object) { return objects_.id_of(object); });
}

void LevelLayout::place(Object object, const std::string& prefab, const PartIndex& parts) {
    Placed& placed = placed_.emplace_back(Placed{
        prefab, edited_ ? edited_(prefab) : library_of(world_).blueprint(world_, prefab), {}});
    placed.objects = parts.match(*placed.blueprint, object);
    for (std::size_t node = 0; node < placed.objects.size(); ++node) {
        Object& part = placed.objects[node];
        if (part && items_.at(part).placed != nullptr) {
            part = {};
        } else if (part) {
            items_.at(part) = {&placed, node};
        }
    }
}

// The root is written in full. If its file is a variant of another, the new one is too.
void LevelLayout::find_inherited() {
    const PartIndex parts(objects_, by_age_);
    const auto* instance = objects_.find<Instance>(root_);
    if (instance != nullptr && edited_) {
        place(root_, instance->file, parts);
    } else if (instance != nullptr) {
        root_file_ = library_of(world_).blueprint(world_, instance->file);
        if (const std::string& prefab = root_file_->nodes[0].prefab; !prefab.empty()) {
            place(root_, prefab, parts);
        }
    }
    for (const Object object : outer_instances_first(objects_, by_age_)) {
        if (items_.at(object).placed == nullptr) {
            place(object, objects_.get<Instance>(object).file, parts);
        }
    }
}

// The first of these that is free becomes the id: the one that it has in this file, the one
// that it has in another, its name, and a number.
void LevelLayout::choose_ids() {
    std::unordered_set<std::string> taken = inherited_ids(items_.at(root_).placed);
    const auto offer = [&](Object object, const std::string& id) {
        Item& item = items_.at(object);
        if (item.node == 0 && item.id.empty() && is_valid_id(id) && taken.insert(id).second) {
            item.id = id;
        }
    };
    for (const bool only_own : {true, false}) {
        for (const Object object : by_age_) {
            const auto* part = objects_.find<Part>(object);
            if (part != nullptr && (!only_own || part->instance == root_)) {
                offer(object, part->id);
            }
        }
    }
    std::unordered_map<std::string, int> counts;
    for (const Object object : by_age_) {
        const Item& item = items_.at(object);
        const auto* name = objects_.find<Name>(object);
        const std::string text = name != nullptr ? name->text : "";
        const std::string kind = kind_of(text, item.placed != nullptr ? item.placed->prefab : "");
        offer(object, text);
        while (item.node == 0 && item.id.empty()) {
            offer(object, xcore::concat(kind, '#', ++counts[kind]));
        }
        if (item.node == 0) {
            entries_.emplace_back(object, item.id);
        }
    }
}

void LevelLayout::nest() {
    std::map<Object, int> depths{{root_, 0}};
    for (const Object object : order_) {
        if (Item& item = items_.at(object); item.node == 0) {
            const auto parent = depths.find(parent_of(object));
            const bool fits = parent != depths.end() && parent->second < max_written_depth;
            item.holder = fits ? parent->first : root_;
            depths[object] = fits ? parent->second + 1 : 1;
        }
    }
    for (const auto& [object, id] : entries_) {
        items_.at(items_.at(object).holder).children.push_back(object);
    }
}

std::string LevelLayout::path_of(Object object) const {
    const auto found = items_.find(object);
    if (found == items_.end()) {
        const auto* name = objects_.find<Name>(object);
        xcore::reject("it refers to the object ",
                      name != nullptr ? "'" + name->text + "'"
                                      : xcore::concat("with the id ", objects_.id_of(object)),
                      ", which is not below the root");
    }
    const Item& item = found->second;
    if (item.node == 0) {
        return object == root_ ? "." : item.id;
    }
    const std::string& instance = items_.at(item.placed->objects[0]).id;
    return instance + (instance.empty() ? "" : "/") + item.placed->blueprint->nodes[item.node].path;
}

}  // namespace xworld::detail
