#pragma once

#include <xgfx/export.hpp>

#include <set>
#include <unordered_map>

namespace xgfx::exporting {

using xcore::Value;

/// What the bytes of a buffer view are for. glTF lets no view serve two of these.
enum class ViewUse { vertices, indices, keys, matrices, image };

/// The numbers that glTF gives to the types of components.
enum class Component { uint8 = 5121, uint16 = 5123, uint32 = 5125, float32 = 5126 };

struct AccessorFormat {
    ViewUse use = ViewUse::vertices;
    std::size_t components = 1;
    Component component = Component::float32;
    bool has_bounds = false;  ///< It states the least and greatest floats.
    bool is_normalised = false;
};

/// A glTF file while it is put together. Equal data is stored once.
class GltfOutput {
public:
    /// Appends to one of the file's lists, such as "nodes", and returns the index.
    std::size_t add(const char* list, Value item);
    /// Does the same, unless an equal item has been added in this way.
    std::size_t add_once(const char* list, Value item);

    /// These two return an index too.
    std::size_t add_view(xcore::ByteView bytes, ViewUse use, std::size_t stride = 0);
    std::size_t add_accessor(xcore::ByteView bytes, const AccessorFormat& format);

    /// Gives `owner` an extension, and lists that as used.
    void extend(Value& owner, const char* name, Value contents);
    /// Notes a sentence on something that is left out.
    void lose(std::string sentence) { losses_.insert(std::move(sentence)); }

    /// Throws if the file is too large to be imported.
    [[nodiscard]] EncodedGltf finish(GltfForm form);

    Value root;

private:
    struct View {
        std::size_t index;
        std::size_t offset;
        std::size_t length;
        ViewUse use;
        std::size_t stride;
    };

    xcore::ByteWriter binary_;
    std::unordered_map<std::size_t, std::vector<View>> views_;  // By the hash of their bytes.
    std::unordered_map<std::string, std::size_t> items_;
    std::set<std::string> extensions_;
    std::set<std::string> losses_;
};

/// Appends to a list, or to null.
void append(Value& list, Value item);

/// Returns a glm vector or quaternion as a list.
template <typename Vector>
[[nodiscard]] Value list_of(const Vector& vector) {
    Value::List numbers;
    for (int index = 0; index < Vector::length(); ++index) {
        numbers.emplace_back(vector[index]);
    }
    return numbers;
}

/// Returns a member of a map, or null.
[[nodiscard]] const Value& member_of(const Value& map, std::string_view name);
/// Returns an item of one of the lists of `GltfNotes`, or null.
[[nodiscard]] const Value& note_at(const std::vector<Value>& notes, std::size_t index);

/// Returns an object of the file that has the `name` and the `extras` of its note. The `name` that
/// is given here comes first, and `own_extras` are added.
[[nodiscard]] Value labelled(const Value& note, std::string_view name = {},
                             const Value& own_extras = {});

}  // namespace xgfx::exporting
