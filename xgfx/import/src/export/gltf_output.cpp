#include "export/gltf_output.hpp"

#include <xcore/error.hpp>

#include "import_limits.hpp"
#include "text_tools.hpp"

#include <cstring>
#include <map>

namespace xgfx::exporting {
namespace {

const Value no_value;

// RFC 4648.
void append_base64(std::string& text, xcore::ByteView bytes) {
    constexpr std::string_view alphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::size_t count = std::min<std::size_t>(bytes.size() - first, 3);
        std::uint32_t bits = 0;
        for (std::size_t index = 0; index < count; ++index) {
            bits |= std::to_integer<std::uint32_t>(bytes[first + index]) << (16 - 8 * index);
        }
        for (std::size_t digit = 0; digit < 4; ++digit) {
            text += digit <= count ? alphabet[bits >> (18 - 6 * digit) & 63U] : '=';
        }
    }
}

std::string without_layout(std::string_view json) {
    std::string dense;
    bool in_string = false;
    bool is_escaped = false;
    for (const char letter : json) {
        if (in_string || (letter != ' ' && letter != '\n')) {
            dense += letter;
        }
        in_string = in_string != (letter == '"' && !is_escaped);
        is_escaped = letter == '\\' && !is_escaped;
    }
    return dense;
}

xcore::Bytes make_glb(std::string json, xcore::ByteView binary) {
    constexpr std::size_t file_header = 12;
    constexpr std::size_t chunk_header = 8;
    json.resize((json.size() + 3) / 4 * 4, ' ');
    xcore::ByteWriter file;
    const auto write_chunk = [&file](std::string_view type, xcore::ByteView bytes) {
        file.write(static_cast<std::uint32_t>(bytes.size()));
        file.write_bytes(xcore::bytes_of(type));
        file.write_bytes(bytes);
    };
    file.write_bytes(xcore::bytes_of(std::string_view("glTF")));
    file.write<std::uint32_t>(2);
    file.write(static_cast<std::uint32_t>(file_header + chunk_header + json.size() +
                                          (binary.empty() ? 0 : chunk_header + binary.size())));
    write_chunk("JSON", xcore::bytes_of(json));
    if (!binary.empty()) {
        write_chunk({"BIN\0", 4}, binary);
    }
    return file.bytes();
}

// Mending a number that is near the limits of a float can take it past them.
void check_finite(xcore::ByteView bytes) {
    for (std::size_t first = 0; first < bytes.size(); first += sizeof(float)) {
        float number = 0.0F;
        std::memcpy(&number, &bytes[first], sizeof(float));
        if (!std::isfinite(number)) {
            xcore::fail(xcore::ErrorCode::too_large,
                        "a key or a morph target has a number that is too large");
        }
    }
}

void add_bounds(xcore::ByteView bytes, std::size_t components, Value& accessor) {
    std::vector<float> least(components, FLT_MAX);
    std::vector<float> greatest(components, -FLT_MAX);
    xcore::ByteReader reader(bytes);
    for (std::size_t axis = 0; reader.remaining() > 0; axis = (axis + 1) % components) {
        const auto number = reader.read<float>();
        least[axis] = std::min(least[axis], number);
        greatest[axis] = std::max(greatest[axis], number);
    }
    accessor["min"] = Value::List(least.begin(), least.end());
    accessor["max"] = Value::List(greatest.begin(), greatest.end());
}

// The reader sorts names, so a file is the same after it has been opened only if they are sorted.
Value with_sorted_names(Value value) {
    if (value.is_list()) {
        for (Value& item : value.as_list()) {
            item = with_sorted_names(std::move(item));
        }
    } else if (value.is_map()) {
        std::map<std::string, Value> sorted;
        for (Value::Member& member : value.as_map()) {
            sorted[importing::as_utf8(member.name)] = with_sorted_names(std::move(member.value));
        }
        value.as_map().clear();
        for (auto& [name, item] : sorted) {
            value.as_map().push_back({name, std::move(item)});
        }
    } else if (value.is_text()) {
        return importing::as_utf8(value.as_text());
    }
    return value;
}

}  // namespace

std::size_t GltfOutput::add(const char* list, Value item) {
    Value& items = root[list];
    append(items, std::move(item));
    return items.as_list().size() - 1;
}

std::size_t GltfOutput::add_once(const char* list, Value item) {
    xcore::ByteWriter key;
    xcore::write_value(key, item);
    const auto [entry, is_new] =
        items_.try_emplace(xcore::concat(list, xcore::text_of(key.bytes())));
    if (is_new) {
        entry->second = add(list, std::move(item));
    }
    return entry->second;
}

std::size_t GltfOutput::add_view(xcore::ByteView bytes, ViewUse use, std::size_t stride) {
    constexpr int array_buffer = 34962;
    constexpr int element_array_buffer = 34963;
    const std::string_view contents = xcore::text_of(bytes);
    std::vector<View>& alike = views_[std::hash<std::string_view>()(contents)];
    for (const View& view : alike) {
        if (view.use == use && view.stride == stride &&
            xcore::text_of(binary_.bytes()).substr(view.offset, view.length) == contents) {
            return view.index;
        }
    }
    const std::size_t offset = binary_.bytes().size();
    Value view = Value::Map{{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}};
    if (use == ViewUse::vertices) {
        view["byteStride"] = stride;
        view["target"] = array_buffer;
    } else if (use == ViewUse::indices) {
        view["target"] = element_array_buffer;
    }
    binary_.write_bytes(bytes);
    binary_.pad_to(4);
    alike.push_back({add("bufferViews", std::move(view)), offset, bytes.size(), use, stride});
    return alike.back().index;
}

std::size_t GltfOutput::add_accessor(xcore::ByteView bytes, const AccessorFormat& format) {
    static_assert(std::endian::native == std::endian::little);
    std::size_t size = 4 * format.components;
    if (format.component == Component::uint8 || format.component == Component::uint16) {
        size /= format.component == Component::uint8 ? 4 : 2;
    }
    if (format.component == Component::float32) {
        check_finite(bytes);
    }
    std::string type = format.components == 1 ? "SCALAR" : xcore::concat("VEC", format.components);
    Value accessor = Value::Map{{"bufferView", add_view(bytes, format.use, size)},
                                {"componentType", static_cast<int>(format.component)},
                                {"count", bytes.size() / size},
                                {"type", format.components == 16 ? "MAT4" : std::move(type)}};
    if (format.is_normalised) {
        accessor["normalized"] = true;
    }
    if (format.has_bounds) {
        add_bounds(bytes, format.components, accessor);
    }
    return add_once("accessors", std::move(accessor));
}

void GltfOutput::extend(Value& owner, const char* name, Value contents) {
    owner["extensions"][name] = std::move(contents);
    extensions_.insert(name);
}

EncodedGltf GltfOutput::finish(GltfForm form) {
    for (const std::string& name : extensions_) {
        add("extensionsUsed", name);
    }
    if (!binary_.bytes().empty()) {
        Value buffer = Value::Map{{"byteLength", binary_.bytes().size()}};
        if (form == GltfForm::text) {
            std::string uri = "data:application/octet-stream;base64,";
            append_base64(uri, binary_.bytes());
            buffer["uri"] = std::move(uri);
        }
        add("buffers", std::move(buffer));
    }
    const std::string json = xcore::to_json(root);
    EncodedGltf file{.losses = {losses_.begin(), losses_.end()}};
    if (form == GltfForm::text) {
        file.bytes.assign(xcore::bytes_of(json).begin(), xcore::bytes_of(json).end());
    } else {
        file.bytes = make_glb(without_layout(json), binary_.bytes());
    }
    if (file.bytes.size() > importing::max_file_size) {
        xcore::fail(xcore::ErrorCode::too_large, "it would have ", file.bytes.size(),
                    " bytes; the limit is ", importing::max_file_size);
    }
    return file;
}

void append(Value& list, Value item) {
    if (list.is_null()) {
        list = Value::List();
    }
    list.as_list().push_back(std::move(item));
}

const Value& member_of(const Value& map, std::string_view name) {
    const Value* found = map.find(name);
    return found != nullptr ? *found : no_value;
}

const Value& note_at(const std::vector<Value>& notes, std::size_t index) {
    return index < notes.size() ? notes[index] : no_value;
}

Value labelled(const Value& note, std::string_view name, const Value& own_extras) {
    Value item = Value::Map();
    if (const Value& noted = member_of(note, "name"); name.empty() && noted.is_text()) {
        name = noted.as_text();
    }
    if (!name.empty()) {
        item["name"] = importing::as_utf8(name);
    }
    Value extras = member_of(note, "extras");
    if (own_extras.is_map()) {
        if (!extras.is_null() && !extras.is_map()) {
            extras = Value::Map{{"value", extras}};
        }
        // Of two that have one name, sorting keeps the later.
        extras = extras.is_null() ? Value::Map() : extras;
        extras.as_map().insert(extras.as_map().end(), own_extras.as_map().begin(),
                               own_extras.as_map().end());
    }
    if (!extras.is_null()) {
        item["extras"] = with_sorted_names(std::move(extras));
    }
    return item;
}

}  // namespace xgfx::exporting
