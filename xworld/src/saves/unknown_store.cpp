#include "saves/unknown_store.hpp"

#include <xcore/text.hpp>

namespace xworld::detail {
namespace {

using xcore::Value;

Value::Map& made_a_map(Value& value) {
    if (!value.is_map()) {
        value = Value::Map();
    }
    return value.as_map();
}

}  // namespace

bool UnknownStore::Entry::is_used_up() const {
    const auto is_blank = [](const Value& part) { return !part.is_map() || part.as_map().empty(); };
    return has_given && is_blank(data.components) && is_blank(data.fields);
}

UnknownStore::Entry& UnknownStore::of(xgame::ObjectId owner) {
    Entry*& entry = by_owner_[owner];
    if (entry == nullptr) {
        entries_.push_back({.owner = owner});
        entry = &entries_.back();
    }
    return *entry;
}

void UnknownStore::keep_component(xgame::ObjectId owner, std::string type_name, Value component) {
    made_a_map(of(owner).data.components).push_back({std::move(type_name), std::move(component)});
}

void UnknownStore::keep_fields(xgame::ObjectId owner, const std::string& type_name, Value fields) {
    if (!fields.is_null()) {
        Value& all = of(owner).data.fields;
        made_a_map(all);
        allowance_.spend_on_search(all, type_name);
        Value& kept = all[type_name];
        fill_in(fields, kept);
        kept = std::move(fields);
    }
}

Value UnknownStore::take_fields(xgame::ObjectId owner, std::string_view type_name) {
    const auto found = by_owner_.find(owner);
    if (found == by_owner_.end() || !found->second->data.fields.is_map()) {
        return {};
    }
    Entry& entry = *found->second;
    allowance_.spend_on_search(entry.data.fields, type_name);
    std::optional<Value> taken = entry.data.fields.take(type_name);
    entry.has_given = entry.has_given || taken.has_value();
    return std::move(taken).value_or(Value());
}

// `unknown` has the shape of `Conversion::unknown`, which names a list's items by their numbers.
void UnknownStore::fill_in(Value& component, const Value& unknown) {
    if (!unknown.is_map()) {
        return;
    }
    for (const auto& [name, part] : unknown.as_map()) {
        if (component.is_list()) {
            const auto index = static_cast<std::size_t>(xcore::parse_int(name).value_or(-1));
            if (index < component.as_list().size()) {
                fill_in(component.as_list()[index], part);
            }
        } else if (component.is_map()) {
            allowance_.spend_on_search(component, name);
            if (Value* known = component.find(name)) {
                fill_in(*known, part);
            } else {
                component.as_map().push_back({name, part});
            }
        }
    }
}

}  // namespace xworld::detail
