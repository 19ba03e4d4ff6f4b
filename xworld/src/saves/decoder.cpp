// Fits a save's components to today's types. A block whose schema is still that of its type is read
// straight into components. The others, and all if the game's upgrade runs, become values first,
// which are then assigned by name. What has no place goes to the object's `UnknownData`, and is
// offered again by later loads. References in it are ids, which never change their meaning.

#include <xcore/error.hpp>
#include <xcore/log.hpp>

#include "saves/draft.hpp"
#include "saves/unknown_store.hpp"

#include <utility>

namespace xworld::detail {
namespace {

using xcore::Value;
using xgame::ObjectId;

class SaveDecoder {
public:
    SaveDecoder(const SaveContents& contents, const xgame::Objects& objects)
        : contents_(contents), objects_(objects), allowance_(contents.size), unknown_(allowance_) {
        save_.next_id = contents.next_id;
        for (const ObjectId id : contents.ids) {
            save_.objects.push_back({.id = id});
        }
    }

    SaveDraft decode(int version, const SaveOptions& options) {
        const bool upgrades = options.upgrade && version < options.version;
        for (const SavedBlock& block : contents_.blocks) {
            read_block(block, upgrades);
        }
        if (upgrades) {
            save_.version = version;
            unfold_unknown_data();
            xcore::with_context(xcore::concat("the upgrade from version ", version), [&] {
                options.upgrade(save_);
                check_upgraded_objects();
            });
        }
        SaveDraft draft{save_.next_id, {}, recover_unknown_components()};
        assign_values();

        std::ranges::move(components_, std::back_inserter(draft.components));
        for (const SavedObject& object : save_.objects) {
            draft.ids.push_back(object.id);
        }
        for (UnknownStore::Entry& entry : unknown_.entries()) {
            if (object_with(entry.owner) != nullptr && !entry.is_used_up()) {
                xcore::Any component(unknown_type_);
                *static_cast<UnknownData*>(component.ref().data) = std::move(entry.data);
                draft.components.push_back({entry.owner, std::move(component)});
            }
        }
        if (!first_misfit_.empty()) {
            xcore::log(xcore::LogLevel::warning,
                       "data that a save had kept does not fit, and is kept on: " + first_misfit_);
        }
        return draft;
    }

private:
    using Components = std::vector<SaveDraft::Component>;

    void read_block(const SavedBlock& block, bool upgrades) {
        const xcore::Type* type = objects_.find_type(block.type_name);
        const bool is_direct = type != nullptr && !upgrades && is_ordinary(*type) &&
                               block.schema == xcore::schema_of(*type, conversion_.use);
        xcore::ByteReader reader(block.fields, "the save");
        for (const ObjectId owner : block.owners) {
            in_component(owner, block.type_name, [&] {
                if (is_direct) {
                    xcore::Any component(*type);
                    xcore::read_fields(reader, component.ref(), conversion_);
                    components_.push_back({owner, std::move(component)});
                    return;
                }
                Value value = xcore::read_by_schema(reader, block.schema, &allowance_.left);
                refuse_repeated_names(value);
                if (block.type_name == unknown_type_.name) {
                    xcore::assign_fields(unknown_.of(owner).data, value, conversion_);
                } else {
                    allowance_.spend(block.type_name.size());
                    object_with(owner)->components.as_map().push_back(
                        {block.type_name, std::move(value)});
                }
            });
        }
        if (reader.remaining() > 0) {
            xcore::fail(xcore::ErrorCode::bad_data, "there are bytes after the last component '",
                        block.type_name, "'");
        }
    }

    // An upgrade sees what was unknown among all else, since it may have a place for that now.
    void unfold_unknown_data() {
        for (UnknownStore::Entry& entry : unknown_.entries()) {
            Value& components = object_with(entry.owner)->components;
            unknown_.fill_in(components, std::exchange(entry.data.components, {}));
            for (auto& [name, component] : components.as_map()) {
                unknown_.fill_in(component, unknown_.take_fields(entry.owner, name));
            }
            entry.has_given = true;
        }
    }

    void check_upgraded_objects() {
        std::ranges::sort(save_.objects, {}, &SavedObject::id);
        ObjectId last = 0;
        for (const SavedObject& object : save_.objects) {
            if (object.id <= std::exchange(last, object.id) || last >= saved_id_limit) {
                xcore::reject("an object cannot have the id ", object.id);
            }
            if (!object.components.is_map()) {
                xcore::reject("the components of object ", object.id, " are not a map");
            }
        }
        save_.next_id = std::max({save_.next_id, contents_.next_id, last + 1});
    }

    // No table has checked what was unknown, so a misfit must not keep the save from loading.
    Components recover_unknown_components() {
        Components recovered;
        for (UnknownStore::Entry& entry : unknown_.entries()) {
            const auto recover = [&](const Value::Member& member) {
                const xcore::Type* type = objects_.find_type(member.name);
                return type != nullptr &&
                       attempt([&] { assign(recovered, entry.owner, *type, member.value); });
            };
            if (entry.data.components.is_map() &&
                std::erase_if(entry.data.components.as_map(), recover) > 0) {
                entry.has_given = true;
            }
        }
        return recovered;
    }

    // Those of the blocks come first, so that they keep their order for `Objects::each`.
    void assign_values() {
        for (const SavedBlock& block : contents_.blocks) {
            const xcore::Type* type = objects_.find_type(block.type_name);
            for (const ObjectId owner : block.owners) {
                SavedObject* object = type != nullptr ? object_with(owner) : nullptr;
                if (const auto value =
                        object != nullptr ? object->components.take(type->name) : std::nullopt) {
                    assign(components_, owner, *type, *value);
                }
            }
        }
        for (SavedObject& object : save_.objects) {
            for (auto& [name, value] : object.components.as_map()) {
                if (const xcore::Type* type = objects_.find_type(name)) {
                    assign(components_, object.id, *type, value);
                } else {
                    unknown_.keep_component(object.id, std::move(name), std::move(value));
                }
            }
        }
    }

    void assign(Components& list, ObjectId owner, const xcore::Type& type, const Value& value) {
        if (!is_ordinary(type)) {
            return;
        }
        xcore::Any component(type);
        const auto assign_from = [&](const Value& source) {
            Value left_over;
            xcore::Conversion conversion = conversion_;
            conversion.unknown = &left_over;
            in_component(owner, type.name,
                         [&] { xcore::assign_fields(component.ref(), source, conversion); });
            unknown_.keep_fields(owner, type.name, std::move(left_over));
        };
        Value kept = unknown_.take_fields(owner, type.name);
        const auto assign_with_kept = [&] {
            Value whole = value;
            unknown_.fill_in(whole, kept);
            assign_from(whole);
        };
        if (kept.is_null() || !attempt(assign_with_kept)) {
            unknown_.keep_fields(owner, type.name, std::move(kept));
            assign_from(value);
        }
        list.push_back({owner, std::move(component)});
    }

    [[nodiscard]] bool is_ordinary(const xcore::Type& type) const {
        return !objects_.is_transient(type) && &type != &unknown_type_;
    }

    SavedObject* object_with(ObjectId id) {
        const auto found = std::ranges::lower_bound(save_.objects, id, {}, &SavedObject::id);
        return found != save_.objects.end() && found->id == id ? &*found : nullptr;
    }

    // Returns whether `work` got through.
    template <typename Work>
    bool attempt(const Work& work) {
        try {
            work();
            return true;
        } catch (const xcore::Error& error) {
            if (first_misfit_.empty()) {
                first_misfit_ = error.what();
            }
            return false;
        }
    }

    template <typename Work>
    void in_component(ObjectId owner, std::string_view type_name, const Work& work) {
        try {
            work();
        } catch (const xcore::Error& error) {
            xcore::fail(error.code(), component_label(owner, saved_name_of(owner), type_name), ": ",
                        error.what());
        }
    }

    // The names are read apart when a message first needs one, since their block may come later.
    std::string saved_name_of(ObjectId owner) {
        if (names_.empty()) {
            names_ = read_saved_names(contents_);
        }
        return names_[owner];
    }

    const SaveContents& contents_;
    const xgame::Objects& objects_;
    const xcore::Type& unknown_type_ = xcore::type_of<UnknownData>();
    const xcore::Conversion conversion_{
        .use = xcore::FieldUse::saved, .checked = false, .references = &SaveDraft::references()};
    Allowance allowance_;
    UnknownStore unknown_;
    OldSave save_;  // Its objects hold the values that have yet to be assigned.
    Components components_;
    std::map<ObjectId, std::string> names_;
    std::string first_misfit_;
};

}  // namespace

SaveDraft decode_save(const SaveContents& contents, const xgame::Objects& objects, int version,
                      const SaveOptions& options) {
    return SaveDecoder(contents, objects).decode(version, options);
}

}  // namespace xworld::detail
