#include <xgame/objects.hpp>

#include <xcore/error.hpp>

#include "objects/defined_store.hpp"

namespace xgame {
namespace {

/// Copies the fields that have a namesake in `target`, where their values fit it.
void copy_fitting_fields(xcore::AnyRef target, xcore::ConstAnyRef source,
                         const xcore::References& references) {
    const xcore::Conversion conversion{.references = &references};
    const xcore::Value old = to_value(source, conversion);
    for (const xcore::Value::Member& field : old.as_map()) {
        try {
            assign_fields(target, xcore::Value::Map{field}, conversion);
        } catch (const xcore::Error&) {
            continue;  // The field has gone, or is of another kind, so it keeps its default.
        }
    }
}

}  // namespace

void Objects::name_store(detail::ComponentSlots& store, const xcore::Type& type) {
    if (store.type != nullptr) {
        return;
    }
    if (type.name.empty()) {
        xcore::reject("the field table of ", store.cpp_name(), " gives it no name");
    }
    if (find_type(type.name) != nullptr) {
        xcore::reject(store.cpp_name(), " cannot be called '", type.name,
                      "', because another type of component is");
    }
    store_by_type_.emplace(&type, &store);
    types_.push_back(&type);
    type_names_.push_back(type.name);
    store.type = &type;
    ++types_revision_;
}

void Objects::add_defined_type(const xcore::Type& type) {
    if (store_by_type_.contains(&type)) {
        return;
    }
    const auto index = type_names_.find(type.name);
    auto* old =
        index ? dynamic_cast<detail::DefinedStore*>(&named_store(*types_[*index])) : nullptr;
    if (old != nullptr && is_busy()) {
        xcore::reject("the type '", type.name, "' cannot be replaced inside a handler or `each`");
    }
    detail::ComponentSlots& store = *stores_.emplace_back(std::make_unique<detail::DefinedStore>());
    if (!index || old == nullptr) {
        name_store(store, type);
        return;
    }
    store.type = &type;
    for (const Object owner : owners_of(*old->type)) {
        xcore::Any component(type);
        copy_fitting_fields(component.ref(), read(owner, *old->type), references());
        store.add_moved(owner, component.ref().data);
        old->detach(owner);
    }
    store_by_type_.erase(old->type);
    store_by_type_.emplace(&type, &store);
    types_[*index] = &type;
    ++types_revision_;
}

detail::ComponentSlots& Objects::named_store(const xcore::Type& type) const {
    const auto found = store_by_type_.find(&type);
    if (found == store_by_type_.end()) {
        xcore::reject("the type '", type.name, "' has not been given to `Objects::add_types`");
    }
    return *found->second;
}

const xcore::Type* Objects::find_type(std::string_view name) const {
    const auto index = type_names_.find(name);
    return index ? types_[*index] : nullptr;
}

const xcore::Type& Objects::type(std::string_view name) const {
    return *types_[type_names_.at(name, "type of component")];
}

void Objects::check_types_are_named() const {
    for (const auto& store : stores_) {
        if (store->size() > 0 && store->type == nullptr && !store->is_transient) {
            xcore::reject("the components of type ", store->cpp_name(),
                          " would be lost. Describe the type and give it to `add_types`, or give "
                          "it to `add_transient_types`");
        }
    }
}

bool Objects::is_transient(const xcore::Type& type) const {
    return named_store(type).is_transient;
}

xcore::ConstAnyRef Objects::read(Object object, const xcore::Type& type) const {
    detail::ComponentSlots& store = named_store(type);
    return {type, store.address(store.slot_of(object))};
}

xcore::AnyRef Objects::edit(Object object, const xcore::Type& type) {
    detail::ComponentSlots& store = named_store(type);
    store.lend(store.slot_of(object));
    return {type, store.address(store.slot_of(object))};
}

void Objects::move_in(Object object, xcore::AnyRef component) {
    handles_.check(object, "game object");
    if (!component) {
        xcore::reject("there is no component to move in");
    }
    named_store(*component.type).add_moved(object, component.data);
}

void Objects::remove(Object object, const xcore::Type& type) {
    named_store(type).detach(object);
}

std::vector<Object> Objects::owners_of(const xcore::Type& type) const {
    const detail::ComponentSlots& store = named_store(type);
    std::vector<Object> owners;
    owners.reserve(store.size());
    store.each([&](Object owner, std::uint32_t /*slot*/) { owners.push_back(owner); });
    return owners;
}

std::vector<xcore::ConstAnyRef> Objects::components_of(Object object) const {
    std::vector<xcore::ConstAnyRef> found;
    for (const xcore::Type* type : types_) {
        if (const xcore::ConstAnyRef component = read(object, *type)) {
            found.push_back(component);
        }
    }
    return found;
}

AnyComponents Objects::components(const xcore::Type& type) {
    return AnyComponents(named_store(type));
}

void Objects::each_owner(const xcore::Type& type, const std::function<void(Object)>& visit) {
    const Visiting visiting(*this);
    named_store(type).each([&](Object owner, std::uint32_t /*slot*/) { visit(owner); });
}

}  // namespace xgame
