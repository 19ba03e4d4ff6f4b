#include "gltf/gltf.hpp"

#include <limits>

namespace xgfx::importing::gltf {
namespace {

using xcore::reject;

/// Where an array's elements are.
struct Source {
    int buffer_view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    int component_type = 0;
    std::size_t components = 1;
    bool normalised = false;
};

template <typename Out, typename Stored>
Out convert(Stored stored, bool normalised) {
    if constexpr (std::is_floating_point_v<Out> && std::is_integral_v<Stored>) {
        const auto unit = static_cast<float>(normalised ? std::numeric_limits<Stored>::max() : 1);
        return std::max(static_cast<float>(stored) / unit, normalised ? -1.0F : -FLT_MAX);
    } else {
        return stored;
    }
}

template <typename Out, typename Stored>
std::vector<Out> read_stored(const tinygltf::Model& file, const Source& source) {
    const xcore::ByteView bytes = view_bytes(file, source.buffer_view);
    const std::size_t element_size = source.components * sizeof(Stored);
    const std::size_t stated_stride = file.bufferViews[source.buffer_view].byteStride;
    const std::size_t stride = stated_stride != 0 ? stated_stride : element_size;
    if (stride < element_size) {
        reject("its elements of ", element_size, " bytes are only ", stride, " bytes apart");
    }
    const std::size_t end =
        source.count == 0 ? 0 : source.offset + (source.count - 1) * stride + element_size;
    if (end > bytes.size()) {
        reject("its ", source.count, " elements end at byte ", end, " of a buffer view that has ",
               bytes.size());
    }

    std::vector<Out> numbers;
    numbers.reserve(source.count * source.components);
    xcore::ByteReader reader(bytes);
    for (std::size_t index = 0; index < source.count; ++index) {
        reader.seek(source.offset + index * stride);
        for (std::size_t component = 0; component < source.components; ++component) {
            numbers.push_back(convert<Out>(reader.read<Stored>(), source.normalised));
        }
    }
    return numbers;
}

template <typename Out>
std::vector<Out> read_source(const tinygltf::Model& file, const Source& source) {
    switch (source.component_type) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return read_stored<Out, std::uint8_t>(file, source);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return read_stored<Out, std::uint16_t>(file, source);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return read_stored<Out, std::uint32_t>(file, source);
    default:
        break;
    }
    if constexpr (std::is_floating_point_v<Out>) {
        switch (source.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return read_stored<Out, std::int8_t>(file, source);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return read_stored<Out, std::int16_t>(file, source);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return read_stored<Out, float>(file, source);
        default:
            break;
        }
    }
    reject("its component type ", source.component_type, " does not suit its use");
}

template <typename Out>
void apply_sparse(const tinygltf::Model& file, const tinygltf::Accessor& accessor, Source values,
                  std::vector<Out>& numbers) {
    const auto& sparse = accessor.sparse;
    values.buffer_view = sparse.values.bufferView;
    values.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    values.count = static_cast<std::size_t>(sparse.count);
    const std::vector<Out> replacements = read_source<Out>(file, values);
    const auto places = read_source<std::uint32_t>(
        file, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
               values.count, sparse.indices.componentType});
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (places[index] >= accessor.count) {
            reject("it replaces element ", places[index], ", but has ", accessor.count);
        }
        std::copy_n(&replacements[index * values.components], values.components,
                    &numbers[places[index] * values.components]);
    }
}

template <typename Out>
std::vector<Out> read_accessor(const tinygltf::Model& file, int index, int components) {
    const tinygltf::Accessor& accessor = element(file.accessors, index, "accessor");
    return xcore::with_context(xcore::concat("accessor ", index), [&] {
        if (component_count(file, index) != components) {
            reject("it has ", component_count(file, index), " components, where ", components,
                   " are needed");
        }
        const Source source{accessor.bufferView,
                            accessor.byteOffset,
                            accessor.count,
                            accessor.componentType,
                            static_cast<std::size_t>(components),
                            accessor.normalized};
        std::vector<Out> numbers = source.buffer_view >= 0
                                       ? read_source<Out>(file, source)
                                       : std::vector<Out>(source.count * source.components);
        if (accessor.sparse.isSparse) {
            apply_sparse(file, accessor, source, numbers);
        }
        if (!std::ranges::all_of(numbers, [](Out number) { return std::isfinite(number); })) {
            reject("it holds a number that is not finite");
        }
        return numbers;
    });
}

}  // namespace

xcore::ByteView view_bytes(const tinygltf::Model& file, int buffer_view) {
    const tinygltf::BufferView& view = element(file.bufferViews, buffer_view, "buffer view");
    const xcore::ByteView buffer =
        xcore::bytes_of(element(file.buffers, view.buffer, "buffer").data);
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
        reject("buffer view ", buffer_view, " goes past the end of its buffer of ", buffer.size(),
               " bytes");
    }
    return buffer.subspan(view.byteOffset, view.byteLength);
}

int component_count(const tinygltf::Model& file, int accessor) {
    return tinygltf::GetNumComponentsInType(element(file.accessors, accessor, "accessor").type);
}

std::vector<float> read_floats(const tinygltf::Model& file, int accessor, int components) {
    return read_accessor<float>(file, accessor, components);
}

std::vector<std::uint32_t> read_integers(const tinygltf::Model& file, int accessor,
                                         int components) {
    return read_accessor<std::uint32_t>(file, accessor, components);
}

}  // namespace xgfx::importing::gltf
