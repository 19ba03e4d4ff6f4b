// The actions that select objects, arrange them in the tree, and put them down.

#include <xworld/components/identity.hpp>
#include <xworld/components/terrain.hpp>
#include <xworld/view.hpp>

#include "level/level_actions.hpp"

namespace xeditor {
namespace {

struct NewParent {
    Object parent{};  // Null is the root.
};

void describe(xcore::FieldTable<NewParent>& table) {
    table.field("parent", &NewParent::parent);
}

// Returns the objects that a click would select: those that are in no instance.
std::vector<Object> outermost_objects(LevelDocument& level) {
    std::vector<Object> all = level.objects.all();
    std::erase_if(
        all, [&](Object object) { return !level.parent_of(object) || level.instance_of(object); });
    return all;
}

void invert_selected_objects(LevelDocument& level) {
    std::vector<Object> others = outermost_objects(level);
    std::erase_if(others, [&](Object object) { return level.is_selected(object); });
    level.select(others);
}

// The objects stay where they are in the world.
void put_below(LevelDocument& level, std::span<const Object> children, Object parent) {
    for (Object above = parent; above; above = level.parent_of(above)) {
        if (std::ranges::find(children, above) != children.end()) {
            xcore::reject("an object cannot be put below itself");
        }
    }
    for (const Object child : children) {
        if (level.parent_of(child) != parent) {
            const xcore::Transform place = level.world.world_transform(child);
            level.set_parent(child, parent);
            level.world.set_world_transform(child, place);
        }
    }
}

void parent_selected(LevelDocument& level, const NewParent& arguments) {
    put_below(level, level.selected_tops(), arguments.parent ? arguments.parent : level.root());
}

bool has_parent_to_leave(LevelDocument& level) {
    return can_change_selected(level) && std::ranges::any_of(level.selection(), [&](Object object) {
               return static_cast<bool>(level.parent_of(level.parent_of(object)));
           });
}

void group_selected(LevelDocument& level) {
    const std::vector<Object> tops = level.selected_tops();
    const Object parent = level.parent_of(tops.back());
    const Object group = level.add_object("group", level.pivot().position);
    put_below(level, {&group, 1}, parent);
    put_below(level, tops, group);
}

// Each object falls, or rises out of the ground, until its lowest point is on what is below its
// middle. With nothing there it lands on the grid.
void drop_selected(LevelDocument& level) {
    xworld::View& view = level.view(true);
    xgfx::Scene& scene = view.scene();
    std::vector<std::pair<Object, xcore::Aabb>> falling;
    for (const Object object : level.selected_tops()) {
        xcore::Aabb box;
        for (const xgfx::Triangle& triangle : scene.triangles(view.node(object))) {
            std::ranges::for_each(triangle, [&box](const glm::vec3& corner) { box.add(corner); });
        }
        if (box.empty()) {
            box.add(level.world.world_transform(object).position);
        }
        if (level.objects.find<const xworld::Terrain>(object) == nullptr) {
            falling.emplace_back(object, box);
        }
    }
    const auto show_falling = [&](bool are_shown) {
        for (const auto& [object, box] : falling) {
            scene.set_visible(view.node(object), are_shown);
        }
    };
    std::vector<float> floors;
    show_falling(false);
    for (const auto& [object, box] : falling) {
        const glm::vec3 top(box.center().x, box.upper.y + 0.01F, box.center().z);
        const auto cast = [&](float up) {
            return xcore::is_finite(top) ? scene.raycast({top, {0.0F, up, 0.0F}}) : std::nullopt;
        };
        const auto below = cast(-1.0F);
        const auto hit = below ? below : cast(1.0F);
        floors.push_back(hit ? hit->position.y : 0.0F);
    }
    show_falling(true);
    for (std::size_t index = 0; const auto& [object, box] : falling) {
        const xcore::Transform before = level.world.world_transform(object);
        const float height = before.position.y - box.lower.y + floors[index++];
        level.move_object(object,
                          {before.position.x, std::round(height * 1e4F) / 1e4F, before.position.z});
    }
}

}  // namespace

void add_level_object_actions(Session& session) {
    const auto add = [&session](ActionInfo info, bool (*enabled)(LevelDocument&),
                                void (*run)(LevelDocument&)) -> Action& {
        return add_action<LevelDocument>(session, std::move(info), enabled, run);
    };
    add({"select.all", "All", "Select", "Ctrl+A", "Selects all objects."}, is_stopped,
        [](LevelDocument& level) { level.select(outermost_objects(level)); });
    add(
        {"select.none", "None", "Select", "Ctrl+Shift+A", "Selects nothing."},
        [](LevelDocument& level) { return !level.selection().empty(); },
        [](LevelDocument& level) { level.select(Object()); });
    add({"select.invert", "Invert", "Select", "Ctrl+I",
         "Selects the objects that are not selected."},
        is_stopped, invert_selected_objects);

    add({"object.drop", "Drop onto surface", "Object", "G",
         "Puts each selected object down on what is below it."},
        can_change_selected, drop_selected);
    add({"object.group", "Group", "Object", "Ctrl+G", "Puts the selected objects below a new one."},
        can_change_selected, group_selected)
        .starts_group = true;
    add({"object.unparent", "Clear parent", "Object", "Ctrl+Shift+G",
         "Puts the selected objects directly below the level's root."},
        has_parent_to_leave, [](LevelDocument& level) { parent_selected(level, {}); });
    add_action<LevelDocument, NewParent>(
        session,
        {.name = "object.parent",
         .label = "Set parent",
         .summary = "Puts the selected objects below another, and leaves them where they are.",
         .asks = Asks::never},
        can_change_selected, parent_selected);
}

}  // namespace xeditor
