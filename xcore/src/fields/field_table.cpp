#include <xcore/error.hpp>
#include <xcore/fields/any.hpp>
#include <xcore/fields/value.hpp>

#include <mutex>

namespace xcore {
namespace detail {

void add_field(Type& type, Field field) {
    if (field.name.empty() || field.name.find('.') != std::string::npos) {
        reject("'", field.name, "' cannot name a field, since it is empty or has a dot");
    }
    if (std::ranges::find(type.fields, field.name, &Field::name) != type.fields.end()) {
        reject("the table of '", type.name, "' has two fields called '", field.name, "'");
    }
    type.fields.push_back(std::move(field));
}

void add_enumerator(Type& type, std::string name, std::int64_t number) {
    if (std::ranges::find(type.enumerators, name, &Enumerator::name) != type.enumerators.end()) {
        reject("the table of '", type.name, "' has two values called '", name, "'");
    }
    type.enumerators.push_back({std::move(name), number});
}

const Type& LazyType::get_slowly(void (*build)(Type&)) {
    static std::recursive_mutex mutex;
    // Those that the outermost call has begun. They may point at each other, so they stand or fall
    // together.
    static std::vector<LazyType*> begun;

    const std::scoped_lock lock(mutex);
    if (type_ != nullptr) {
        return *type_;
    }
    const bool is_outermost = begun.empty();
    begun.push_back(this);
    try {
        type_ = new Type;
        build(*type_);
    } catch (...) {
        if (is_outermost) {
            for (LazyType* lazy : std::exchange(begun, {})) {
                delete std::exchange(lazy->type_, nullptr);
            }
        }
        throw;
    }
    if (is_outermost) {
        for (LazyType* lazy : std::exchange(begun, {})) {
            lazy->whole_.store(lazy->type_, std::memory_order_release);
        }
    }
    return *type_;
}

}  // namespace detail

void describe(FieldTable<bool>& table) {
    table.type().kind = TypeKind::boolean;
}

void describe(FieldTable<std::string>& table) {
    table.type().kind = TypeKind::text;
}

void describe(FieldTable<Value>& table) {
    table.type().kind = TypeKind::value;
}

void describe(FieldTable<glm::quat>& table) {
    Type& type = table.type();
    type.kind = TypeKind::array;
    type.element = &type_of<float>();
    type.count = 4;
    type.is_rotation = true;
    type.construct = [](const Type& /*type*/, void* memory) { ::new (memory) auto(no_rotation); };
}

void describe(FieldTable<Transform>& table) {
    const FieldOptions moving{.replicated = true, .step = 1.0 / 1024.0, .interpolated = true};
    FieldOptions scaling = moving;
    scaling.hint = FieldHint::scale;
    table.name("transform")
        .field("position", &Transform::position, moving)
        .field("rotation", &Transform::rotation, moving)
        .field("scale", &Transform::scale, scaling);
}

Any::Any(const Type& type) {
    void* memory = ::operator new(type.size, std::align_val_t{type.alignment});
    try {
        type.construct(type, memory);
    } catch (...) {
        ::operator delete(memory, std::align_val_t{type.alignment});
        throw;
    }
    held_ = {type, memory};
}

Any::~Any() {
    if (held_) {
        held_.type->destroy(*held_.type, held_.data);
        ::operator delete(held_.data, std::align_val_t{held_.type->alignment});
    }
}

}  // namespace xcore
