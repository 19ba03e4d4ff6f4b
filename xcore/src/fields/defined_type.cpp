#include <xcore/error.hpp>
#include <xcore/fields/defined_type.hpp>

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>

namespace xcore {
namespace {

struct DefinedType : Type {
    Any initial;  // A whole value of this type. It is empty while that value is being made.
};

void destroy_fields(std::span<const Field> fields, void* data) {
    for (const Field& field : std::views::reverse(fields)) {
        field.type->destroy(*field.type, static_cast<std::byte*>(data) + field.offset);
    }
}

void construct_defined(const Type& type, void* memory) {
    std::size_t made = 0;
    try {
        for (const Field& field : type.fields) {
            field.type->construct(*field.type, static_cast<std::byte*>(memory) + field.offset);
            ++made;
        }
        if (const Any& initial = static_cast<const DefinedType&>(type).initial) {
            copy_fields({type, memory}, initial.ref());
        }
    } catch (...) {
        destroy_fields(std::span(type.fields).first(made), memory);
        throw;
    }
}

std::size_t aligned(std::size_t size, std::size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

std::unique_ptr<DefinedType> lay_out(std::string_view name,
                                     std::span<const FieldDefinition> fields) {
    auto type = std::make_unique<DefinedType>();
    type->name = name;
    type->construct = construct_defined;
    type->destroy = [](const Type& own, void* data) { destroy_fields(own.fields, data); };
    Value initial = Value::Map();
    for (const FieldDefinition& field : fields) {
        if (field.type == nullptr) {
            reject("the field '", field.name, "' of '", name, "' has no type");
        }
        const std::size_t offset = aligned(type->size, field.type->alignment);
        detail::add_field(*type, {field.name, field.type, offset, field.options});
        type->size = offset + field.type->size;
        type->alignment = std::max(type->alignment, field.type->alignment);
        if (!field.initial.is_null()) {
            initial[field.name] = field.initial;
        }
    }
    type->size = aligned(std::max<std::size_t>(type->size, 1), type->alignment);
    Any value(*type);
    assign_fields(value.ref(), initial);
    type->initial = std::move(value);
    return type;
}

bool are_equal(const DefinedType& first, const DefinedType& second) {
    return first.fields == second.fields &&
           same_fields(first.initial.ref(), {first, second.initial.ref().data});
}

}  // namespace

const Type& define_type(std::string_view name, std::span<const FieldDefinition> fields) {
    static std::mutex mutex;
    // It is never freed, since static objects may hold values of these types to the very end.
    static auto& known = *new std::multimap<std::string, std::unique_ptr<DefinedType>>;

    std::unique_ptr<DefinedType> type = lay_out(name, fields);
    const std::scoped_lock lock(mutex);
    for (auto [entry, end] = known.equal_range(type->name); entry != end; ++entry) {
        if (are_equal(*entry->second, *type)) {
            return *entry->second;
        }
    }
    return *known.emplace(name, std::move(type))->second;
}

}  // namespace xcore
