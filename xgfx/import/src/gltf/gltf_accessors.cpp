#include "gltf/gltf_accessors.hpp"

#include <limits>

namespace xgfx::importing::gltf {
namespace {

using xcore::reject;
using Layout = Accessor::Layout;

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
std::vector<Out> read_stored(xcore::ByteView bytes, const Layout& layout) {
    const std::size_t element_size = layout.components * sizeof(Stored);
    const std::size_t stride = layout.stride != 0 ? layout.stride : element_size;
    if (stride < element_size) {
        reject("its elements of ", element_size, " bytes are only ", stride, " bytes apart");
    }
    const std::uint64_t end =
        layout.count == 0 ? 0
                          : layout.offset + std::uint64_t{layout.count - 1} * stride + element_size;
    if (end > bytes.size()) {
        reject("its ", layout.count, " elements end at byte ", end, " of a buffer view that has ",
               bytes.size());
    }

    std::vector<Out> all;
    all.reserve(layout.count * layout.components);
    xcore::ByteReader reader(bytes);
    for (std::size_t index = 0; index < layout.count; ++index) {
        reader.seek(layout.offset + index * stride);
        for (std::size_t component = 0; component < layout.components; ++component) {
            all.push_back(convert<Out>(reader.read<Stored>(), layout.normalised));
        }
    }
    return all;
}

template <typename Out>
std::vector<Out> read_array(xcore::ByteView bytes, const Layout& layout) {
    switch (layout.component) {
    case Component::uint8:
        return read_stored<Out, std::uint8_t>(bytes, layout);
    case Component::uint16:
        return read_stored<Out, std::uint16_t>(bytes, layout);
    case Component::uint32:
        return read_stored<Out, std::uint32_t>(bytes, layout);
    default:
        break;
    }
    if constexpr (std::is_floating_point_v<Out>) {
        switch (layout.component) {
        case Component::int8:
            return read_stored<Out, std::int8_t>(bytes, layout);
        case Component::int16:
            return read_stored<Out, std::int16_t>(bytes, layout);
        case Component::float32:
            return read_stored<Out, float>(bytes, layout);
        default:
            break;
        }
    }
    reject("its component type ", static_cast<int>(layout.component), " does not suit its use");
}

// `place` is an object with a buffer view and an offset into it.
template <typename Out>
std::vector<Out> read_from_view(File& file, const Json& place, Layout layout) {
    const int view = whole(place, "bufferView");
    layout.offset = whole_or(place, "byteOffset", 0);
    layout.stride = whole_or(file.item("bufferViews", view, "buffer view"), "byteStride", 0);
    return read_array<Out>(file.view(view), layout);
}

template <typename Out>
void apply_sparse(File& file, const Json& sparse, const Layout& layout, std::vector<Out>& all) {
    const std::size_t count = whole(sparse, "count");
    if (count > layout.count) {
        reject("it replaces ", count, " elements, but has ", layout.count);
    }
    const Json& indices = member(sparse, "indices");
    const auto places = read_from_view<std::uint32_t>(
        file, indices, {count, static_cast<Component>(whole(indices, "componentType"))});
    const auto replacements =
        read_from_view<Out>(file, member(sparse, "values"),
                            {count, layout.component, layout.components, layout.normalised});
    for (std::size_t index = 0; index < count; ++index) {
        if (places[index] >= layout.count) {
            reject("it replaces element ", places[index], ", but has ", layout.count);
        }
        std::copy_n(&replacements[index * layout.components], layout.components,
                    &all[places[index] * layout.components]);
    }
}

std::size_t components_of(std::string_view type) {
    constexpr auto types = std::to_array<std::pair<std::string_view, std::size_t>>({{"SCALAR", 1},
                                                                                    {"VEC2", 2},
                                                                                    {"VEC3", 3},
                                                                                    {"VEC4", 4},
                                                                                    {"MAT2", 4},
                                                                                    {"MAT3", 9},
                                                                                    {"MAT4", 16}});
    for (const auto& [name, components] : types) {
        if (name == type) {
            return components;
        }
    }
    reject("its type '", type, "' is unknown");
}

}  // namespace

Accessor::Accessor(File& file, int index)
    : name_(xcore::concat("accessor ", index)),
      file_(&file),
      stated_(&file.item("accessors", index, "accessor")) {
    layout_ = xcore::with_context(name_, [this] {
        return Layout{static_cast<std::size_t>(whole(*stated_, "count")),
                      static_cast<Component>(whole(*stated_, "componentType")),
                      components_of(text_or(*stated_, "type")),
                      flag_or(*stated_, "normalized", false)};
    });
    check_element_count(layout_.count);
}

Accessor::Accessor(std::string name, xcore::Bytes bytes, std::size_t count, Component component,
                   std::size_t components, bool normalised)
    : name_(std::move(name)),
      layout_{count, component, components, normalised},
      bytes_(std::move(bytes)) {}

template <typename Out>
std::vector<Out> Accessor::read(std::size_t components) const {
    return xcore::with_context(name_, [&] {
        if (layout_.components != components) {
            reject("it has ", layout_.components, " components, where ", components, " are needed");
        }
        std::vector<Out> all;
        if (file_ == nullptr) {
            all = read_array<Out>(bytes_, layout_);
        } else {
            all = !stated_->contains("bufferView") ? std::vector<Out>(layout_.count * components)
                                                   : read_from_view<Out>(*file_, *stated_, layout_);
            if (const Json& sparse = member(*stated_, "sparse"); !sparse.empty()) {
                apply_sparse(*file_, sparse, layout_, all);
            }
        }
        if (!std::ranges::all_of(all, [](Out number) { return std::isfinite(number); })) {
            reject("it holds a number that is not finite");
        }
        return all;
    });
}

std::vector<float> Accessor::floats(std::size_t components) const {
    return read<float>(components);
}

std::vector<std::uint32_t> Accessor::integers(std::size_t components) const {
    return read<std::uint32_t>(components);
}

}  // namespace xgfx::importing::gltf
