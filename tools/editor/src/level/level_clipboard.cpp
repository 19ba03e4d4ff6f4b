// Copying objects. References among the copies follow them, and others stay with their targets for
// as long as those are in the same level.

#include <xcore/fields/fields.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/level_editing.hpp>
#include <xworld/levels.hpp>

#include "level/level_actions.hpp"

#include <set>

namespace xeditor {
namespace {

struct CopiedObject {
    xgame::ObjectId id = 0;
    std::optional<xcore::Transform> top_place{};  // In the world, if its parent was not copied.
    // References in these are ids.
    std::vector<std::pair<const xcore::Type*, xcore::Bytes>> components{};
};

struct CopiedObjects {
    std::weak_ptr<Document> source{};
    std::vector<CopiedObject> objects{};
    xcore::Value prefabs = xcore::Value::Map();
    std::vector<LevelExtension::AfterPaste> after_paste{};
};

CopiedObjects copy_selected(LevelDocument& level) {
    const xgame::Objects& objects = level.objects;
    const auto open = level.session.documents();
    CopiedObjects copied{*std::ranges::find(open, &level, &std::shared_ptr<Document>::get)};
    copied.prefabs = objects.get<xworld::EditedLevel>(level.root()).prefabs;
    std::vector<Object> tops = level.selected_tops();
    const std::vector<Object> family = level.with_descendants(tops);
    std::ranges::sort(tops);
    for (const Object object : family) {
        CopiedObject& copy = copied.objects.emplace_back(CopiedObject{objects.id_of(object)});
        if (std::ranges::binary_search(tops, object)) {
            copy.top_place = level.world.world_transform(object);
        }
        for (const xcore::ConstAnyRef component : objects.components_of(object)) {
            xcore::ByteWriter writer;
            xcore::write_fields(writer, component, {.references = &objects.references()});
            copy.components.emplace_back(component.type, writer.bytes());
        }
    }
    for (const auto& extension : level.extensions) {
        copied.after_paste.push_back(extension->copy(family));
    }
    return copied;
}

// An instance's overrides are what differs from the prefab as its own level had read it.
void bring_prefabs(LevelDocument& level, const xcore::Value& prefabs, const std::string& path) {
    const xcore::Value* prefab = prefabs.find(path);
    const auto& known = level.objects.get<const xworld::EditedLevel>(level.root());
    const xcore::Value* own = known.prefabs.find(path);
    if (prefab != nullptr && own != nullptr && *prefab != *own) {
        xcore::reject("the prefab ", path, " has changed since these objects were copied");
    }
    if (prefab != nullptr && own == nullptr) {
        xworld::EditedLevel more = known;
        more.prefabs[path] = *prefab;
        level.objects.move_in(level.root(), more);
        level.refuse_own_file();
    }
}

xcore::Value paste_objects(LevelDocument& level, const CopiedObjects& copied, bool keeps_parents) {
    xgame::Objects& objects = level.objects;
    const xgame::ObjectId first_new = objects.next_id();
    std::map<xgame::ObjectId, Object> made;
    std::vector<Object> pasted;
    for (const CopiedObject& copy : copied.objects) {
        made[copy.id] = pasted.emplace_back(objects.spawn());
    }
    const bool is_at_home = copied.source.lock().get() == &level;
    const auto handle_of = [&](const xcore::Value& id) {
        const auto copy = made.find(id.as_unsigned());
        const Object outside = is_at_home ? objects.with_id(id.as_unsigned()) : Object();
        const Object target = copy != made.end() ? copy->second : outside;
        return xcore::AnyHandle{target.index, target.generation};
    };
    const xcore::References references{{}, handle_of};
    std::vector<Object> tops;
    std::set<std::string> brought;
    for (const CopiedObject& copy : copied.objects) {
        const Object object = made[copy.id];
        for (const auto& [type, bytes] : copy.components) {
            xcore::Any component(*type);
            xcore::ByteReader reader(bytes);
            xcore::read_fields(reader, component.ref(),
                               {.checked = false, .references = &references});
            objects.move_in(object, component.ref());
        }
        // A copy of one object of a prefab is not that object.
        const auto* part = objects.find<const xworld::Part>(object);
        if (part != nullptr && objects.id_of(part->instance) < first_new) {
            objects.remove<xworld::Part>(object);
        }
        const auto* instance = objects.find<const xworld::Instance>(object);
        if (instance != nullptr && brought.insert(instance->file).second) {
            bring_prefabs(level, copied.prefabs, instance->file);
        }
        if (copy.top_place) {
            tops.push_back(object);
        }
        if (copy.top_place && !keeps_parents) {
            level.set_parent(object, level.root());
            level.world.set_world_transform(object, copy.top_place.value_or(xcore::Transform()));
        }
    }
    for (const LevelExtension::AfterPaste& complete : copied.after_paste) {
        complete(level, pasted);
    }
    level.number_names(tops);
    level.select(tops);
    return result_of(level, level.active());
}

void delete_selected_objects(LevelDocument& level) {
    for (const Object object : level.with_descendants(level.selected_tops())) {
        level.objects.kill(object);
    }
}

}  // namespace

void add_level_clipboard_actions(Session& session) {
    const auto clipboard = std::make_shared<CopiedObjects>();
    const auto add = [&session](ActionInfo info, bool (*enabled)(LevelDocument&),
                                std::function<xcore::Value(LevelDocument&)> run) -> Action& {
        return add_action<LevelDocument>(session, std::move(info), enabled, std::move(run));
    };
    add({"edit.cut", "Cut", "Edit", "Ctrl+X", "Copies the selected objects, and deletes them."},
        can_change_selected,
        [clipboard](LevelDocument& level) {
            *clipboard = copy_selected(level);
            delete_selected_objects(level);
            return xcore::Value();
        })
        .starts_group = true;
    add({"edit.copy", "Copy", "Edit", "Ctrl+C", "Copies the selected objects and all below them."},
        can_change_selected, [clipboard](LevelDocument& level) {
            *clipboard = copy_selected(level);
            return xcore::Value();
        });
    add({"edit.paste", "Paste", "Edit", "Ctrl+V", "Adds the copied objects where they were."},
        nullptr,
        [clipboard](LevelDocument& level) { return paste_objects(level, *clipboard, false); })
        .enabled = [clipboard](Document* level) {
        return level->is_editable() && !clipboard->objects.empty();
    };
    add({"edit.duplicate", "Duplicate", "Edit", "Ctrl+D",
         "Adds a copy of each selected object, in the same place."},
        can_change_selected,
        [](LevelDocument& level) { return paste_objects(level, copy_selected(level), true); });
    add({"edit.delete", "Delete", "Edit", "Delete",
         "Deletes the selected objects and all below them."},
        can_change_selected, [](LevelDocument& level) {
            delete_selected_objects(level);
            return xcore::Value();
        });
}

}  // namespace xeditor
