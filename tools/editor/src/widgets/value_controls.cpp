#include "widgets/value_controls.hpp"

#include <xcore/fields/fields.hpp>

#include "widgets/controls.hpp"
#include "widgets/object_panels.hpp"
#include "widgets/picker.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstring>

namespace xeditor {
namespace {

using xcore::FieldHint;

struct NumberStyle {
    double min = -DBL_MAX;
    double max = DBL_MAX;
    bool is_whole = false;
    bool is_angle = false;
    bool is_mixed = false;
    int axis = -1;
};

void decorate_number(double number, const NumberStyle& style) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const float inset = ImGui::GetStyle().FrameRounding;
    if (style.axis >= 0 && style.axis < 3) {
        list.AddRectFilled({min.x, min.y + inset}, {min.x + em(0.14F), max.y - inset},
                           ImGui::GetColorU32(colors::axes[static_cast<std::size_t>(style.axis)]));
    } else if (!style.is_whole && style.max - style.min <= 360 && style.max > style.min) {
        const auto share = static_cast<float>((number - style.min) / (style.max - style.min));
        const float length = (max.x - min.x - 2 * inset) * std::clamp(share, 0.0F, 1.0F);
        list.AddRectFilled({min.x + inset, max.y - em(0.14F)}, {min.x + inset + length, max.y},
                           ImGui::GetColorU32(colors::accent_fill));
    }
}

bool drag_number(double& number, float width, const NumberStyle& style) {
    const bool is_tiny = std::abs(number) < 1e-3 && std::abs(number) >= 1e-6;
    const double digits = style.is_angle ? 100 : 1000;
    double shown = is_tiny && !style.is_angle ? number : std::round(number * digits) / digits + 0.0;
    const char* format = style.is_angle ? "%.7g\xC2\xB0" : "%.7g";
    double speed = style.is_angle ? 0.5 : std::max(0.01, std::abs(shown) / 200);
    if (style.is_whole) {
        format = "%.0f";
        speed = 0.1;
    } else if (style.max - style.min <= 2) {
        speed = (style.max - style.min) / 200;
    }
    if (style.is_mixed) {
        // Typing this object's own number must count as a change, since it changes the others.
        shown = std::nextafter(shown, DBL_MAX);
        format = "mixed";
    }
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleColor(ImGuiCol_Text, style.is_mixed ? colors::dim_text : colors::text);
    const bool is_changed = ImGui::DragScalar("##number", ImGuiDataType_Double, &shown,
                                              static_cast<float>(speed), nullptr, nullptr, format);
    ImGui::PopStyleColor();
    decorate_number(number, style);
    if (!is_changed || !std::isfinite(shown)) {
        return false;
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        shown = std::round(shown * digits) / digits;
    }
    number = std::clamp(style.is_whole ? std::round(shown) : shown + 0.0, style.min, style.max);
    return true;
}

// A rotation or a colour can be shown in several ways. This keeps the way in which the user has
// just set one, so that the other numbers do not jump while one is dragged.
struct ShownForm {
    glm::vec4 stored{-2.0F};
    glm::vec4 shown{};
    double strength = 1;
};

float encode_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float decode_srgb(float coded) {
    return coded <= 0.04045F ? coded / 12.92F : std::pow((coded + 0.055F) / 1.055F, 2.4F);
}

// A heightmap, a normal map and so on are images too. A kind that only the game knows takes any
// file.
bool suits_asset_field(std::string_view path, std::string_view kind) {
    const std::string_view found = asset_kind_of(path);
    if (kind.ends_with("map")) {
        return found == "image" || found == kind;
    }
    return found == kind || icon_of_asset(kind) == Icon::file;
}

bool is_mounted(const Document& document, const std::string& path) {
    try {
        return document.world.assets.files().contains(path);
    } catch (const xcore::Error&) {
        return false;
    }
}

// Returns what has been dropped on the last item, if `suits` agrees.
std::optional<std::string> dropped_payload(const char* type,
                                           const std::function<bool(std::string_view)>& suits) {
    const ImGuiPayload* payload = ImGui::GetDragDropPayload();
    if (payload == nullptr || !payload->IsDataType(type)) {
        return std::nullopt;
    }
    std::string bytes(static_cast<const char*>(payload->Data),
                      static_cast<std::size_t>(payload->DataSize));
    if ((suits && !suits(bytes)) || !ImGui::BeginDragDropTarget()) {
        return std::nullopt;
    }
    const bool is_dropped = ImGui::AcceptDragDropPayload(type) != nullptr;
    ImGui::EndDragDropTarget();
    return is_dropped ? std::optional(bytes) : std::nullopt;
}

}  // namespace

glm::dvec3 degrees_of_rotation(const glm::quat& rotation) {
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::qua<double>(rotation)));
    const double pitch = std::atan2(-m[2][1], std::hypot(m[2][0], m[2][2]));
    if (std::abs(m[2][1]) > 0.9999999) {
        return glm::degrees(glm::dvec3(pitch, std::atan2(-m[0][2], m[0][0]), 0));
    }
    return glm::degrees(
        glm::dvec3(pitch, std::atan2(m[2][0], m[2][2]), std::atan2(m[0][1], m[1][1])));
}

xcore::Value rotation_in_degrees(const glm::dvec3& degrees) {
    return xcore::Value::Map{{"degrees", xcore::Value::List{degrees.x, degrees.y, degrees.z}}};
}

bool check_box(const char* id, bool& is_ticked, bool is_mixed) {
    ImGui::PushItemFlag(ImGuiItemFlags_MixedValue, is_mixed);
    const bool is_clicked = ImGui::Checkbox(id, &is_ticked);
    ImGui::PopItemFlag();
    is_ticked = is_ticked || (is_clicked && is_mixed);
    return is_clicked;
}

bool ValueControl::number(int axis) const {
    const xcore::Type& type = *value.type;
    const bool is_whole = type.kind == xcore::TypeKind::integer;
    NumberStyle style{.is_whole = is_whole,
                      .is_angle = field.hint == FieldHint::angle && !is_whole,
                      .is_mixed = is_mixed,
                      .axis = axis};
    const int bits = std::min(static_cast<int>(type.size) * 8 - (type.is_signed ? 1 : 0), 53);
    const double most = style.is_whole ? std::ldexp(1.0, bits) - 1 : double{FLT_MAX};
    const double least = style.is_whole && !type.is_signed ? 0 : -most;
    const double low = std::max(style.is_whole ? std::ceil(field.min) : field.min, least);
    const double high = std::max(low, std::min(field.max, most));
    const double unit = style.is_angle ? glm::degrees(1.0) : 1.0;
    style.min = low * unit;
    style.max = high * unit;
    double shown = xcore::to_value(value).as_number() * unit;
    if (!drag_number(shown, width, style)) {
        return false;
    }
    const double number = std::clamp(shown / unit, low, high);
    xcore::assign_fields(value, style.is_whole ? xcore::Value(static_cast<std::int64_t>(number))
                                               : xcore::Value(number));
    return true;
}

std::optional<double> ValueControl::angle(int axis) const {
    static ShownForm last;
    auto& turn = *static_cast<glm::quat*>(value.data);
    const auto stored = [&] { return glm::vec4(turn.x, turn.y, turn.z, turn.w); };
    glm::dvec3 degrees =
        last.stored == stored() ? glm::dvec3(last.shown) : degrees_of_rotation(turn);
    if (!drag_number(
            degrees[axis], width,
            {.min = -1e6, .max = 1e6, .is_angle = true, .is_mixed = is_mixed, .axis = axis})) {
        return std::nullopt;
    }
    xcore::assign_fields(value, rotation_in_degrees(degrees));
    last = {stored(), glm::vec4(degrees, 0)};
    return degrees[axis];
}

bool ValueControl::color() const {
    static ShownForm last;
    const std::size_t count = value.type->count;
    ShownForm form{.stored = glm::vec4(1)};
    std::memcpy(&form.stored.x, value.data, count * sizeof(float));
    // A colour that is brighter than white is shown as one that is not, and a factor.
    const float brightest = std::max({form.stored.r, form.stored.g, form.stored.b, 1.0F});
    form.strength = brightest;
    form.shown = form.stored;
    for (int channel = 0; channel < 3; ++channel) {
        form.shown[channel] = encode_srgb(std::max(form.stored[channel], 0.0F) / brightest);
    }
    form = last.stored == form.stored ? last : form;

    bool is_changed = false;
    float rest = width;
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const bool has_strength = !is_mixed && field.max > 1 && (count == 3 || form.strength > 1);
    rest -= has_strength ? em(2.4F) + gap : 0;
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(rest);
    is_changed |= ImGui::ColorEdit4(
        "##color", &form.shown.x,
        ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
            ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_AlphaBar |
            (is_mixed ? ImGuiColorEditFlags_NoInputs : 0) |
            (count == 3 ? ImGuiColorEditFlags_NoAlpha : ImGuiColorEditFlags_AlphaPreviewHalf));
    if (is_mixed) {
        ImGui::SameLine();
        show_text("mixed", colors::dim_text);
    } else if (has_strength) {
        ImGui::SameLine(0, gap);
        is_changed |= drag_number(form.strength, em(2.4F), {.min = 1, .max = 1e6});
        tooltip("Brightness", "Above 1, the colour is brighter than white.");
    }
    ImGui::EndGroup();
    if (is_changed) {
        for (int channel = 0; channel < 4; ++channel) {
            const float part = form.shown[channel];
            const double linear = channel < 3 ? decode_srgb(part) * form.strength : part;
            form.stored[channel] = static_cast<float>(std::clamp(linear, field.min, field.max));
        }
        std::memcpy(value.data, &form.stored.x, count * sizeof(float));
        last = form;
    }
    return is_changed;
}

bool ValueControl::enumeration() const {
    std::string name;
    try {
        name = xcore::to_value(value).as_text();
    } catch (const xcore::Error&) {
        name = "Unknown";
    }
    const bool opens = picker_field(Icon::none, is_mixed ? "mixed" : label_from_name(name), width,
                                    is_mixed ? colors::dim_text : colors::text);
    const auto picked = picker(opens, [&] {
        std::vector<PickerEntry> entries;
        entries.reserve(value.type->enumerators.size());
        for (const xcore::Enumerator& each : value.type->enumerators) {
            entries.push_back({.text = label_from_name(each.name), .key = entries.size()});
        }
        return entries;
    });
    if (picked) {
        xcore::assign_fields(value, value.type->enumerators[picked->key].name);
    }
    return picked.has_value();
}

bool ValueControl::text(const std::vector<std::string>& choices, std::string_view name) const {
    auto& text = *static_cast<std::string*>(value.data);
    ImGui::SetNextItemWidth(choices.empty() ? width : width - ImGui::GetFrameHeight());
    const auto type_in = [&] {
        std::string typed = is_mixed ? "" : text;
        const bool is_typed = input_text("##text", typed, 0, is_mixed ? "mixed" : "");
        text = is_typed ? typed : text;
        return is_typed;
    };
    if (choices.empty()) {
        return type_in();
    }
    ImGui::BeginGroup();
    const bool is_typed = type_in();
    ImGui::SameLine(0, 0);
    const bool opens = icon_button(Icon::down, {});
    mark(xcore::concat(name, "/choices"));
    ImGui::EndGroup();
    const auto picked = picker(opens, [&] {
        std::vector<PickerEntry> entries;
        entries.reserve(choices.size());
        for (const std::string& choice : choices) {
            entries.push_back({choice});
        }
        return entries;
    });
    text = picked ? picked->text : text;
    return is_typed || picked;
}

bool ValueControl::asset(Document& document) const {
    auto& path = *static_cast<std::string*>(value.data);
    const Icon icon = icon_of_asset(field.asset);
    // An asset that is not saved yet, such as a new heightmap, is there without a file.
    const auto is_made = [](const xcore::AssetHandle& one) { return one.ready() && !one.error(); };
    const bool is_missing =
        !path.empty() && !is_mounted(document, path) &&
        std::ranges::none_of(document.world.assets.load_all(path, field.asset), is_made);
    const ImU32 color = path.empty() || is_mixed ? colors::dim_text : colors::text;
    const std::string shown = path.empty() ? "None" : path.substr(path.rfind('/') + 1);
    const bool opens =
        picker_field(icon, is_mixed ? "mixed" : shown, width, is_missing ? colors::warning : color);
    tooltip(path, is_missing ? "This file is not among the assets." : "");
    const auto suits = [&](std::string_view file) { return suits_asset_field(file, field.asset); };
    const auto dropped = dropped_payload(asset_payload, suits);
    const auto picked = picker(opens, [&] {
        std::vector<PickerEntry> entries{{.text = "None", .icon = Icon::close}};
        for (const std::string& file : document.world.assets.files().list()) {
            if (const std::size_t name = file.rfind('/') + 1; suits(file)) {
                entries.push_back({file.substr(name), icon, file.substr(0, name), 1});
            }
        }
        return entries;
    });
    if (picked) {
        path = picked->key == 0 ? "" : picked->detail + picked->text;
    }
    path = dropped.value_or(path);
    return picked || dropped;
}

bool ValueControl::object(Document& document) const {
    auto& held = *static_cast<Object*>(value.data);
    const bool is_set = !is_mixed && document.objects.alive(held);
    const char* nothing = is_mixed ? "mixed" : "None";
    const bool opens = picker_field(is_set ? icon_of(document, held) : Icon::link,
                                    is_set ? label_of(document, held) : nothing, width,
                                    is_set ? colors::text : colors::dim_text);
    const auto dropped = dropped_payload(object_payload, {});
    const auto picked = picker(opens, [&] {
        std::vector<PickerEntry> entries{{.text = "None", .icon = Icon::close}};
        for (const Object each : document.objects.all()) {
            if (is_listed(document, each)) {
                entries.push_back({.text = label_of(document, each),
                                   .icon = icon_of(document, each),
                                   .key = document.objects.id_of(each)});
            }
        }
        return entries;
    });
    xgame::ObjectId id = picked ? picked->key : 0;
    if (dropped) {
        std::memcpy(&id, dropped->data(), std::min(dropped->size(), sizeof id));
    }
    held = picked || dropped ? document.objects.with_id(id) : held;
    return picked || dropped;
}

bool ValueControl::json(std::string& refusal) const {
    auto& held = *static_cast<xcore::Value*>(value.data);
    try {
        std::string text = held.is_null() || is_mixed ? "" : xcore::to_json(held);
        std::erase(text, '\n');
        ImGui::SetNextItemWidth(width);
        if (!input_text("##json", text, 0, is_mixed ? "mixed" : "Any JSON")) {
            return false;
        }
        // A word needs no quotes.
        const bool is_word = !text.empty() && std::isalpha(text[0] & 0x7F) != 0 && text != "true" &&
                             text != "false" && text != "null";
        const xcore::Value typed =
            is_word ? xcore::Value(text) : xcore::parse_json(text.empty() ? "null" : text);
        return std::exchange(held, typed) != typed || is_mixed;
    } catch (const xcore::Error& error) {
        refusal = error.what();
        return false;
    }
}

std::string_view asset_kind_of(std::string_view path) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kinds{{
        {"model", ".glb.gltf.xmodel.obj.fbx.dae.ply.stl.3ds."},
        {"image", ".png.jpg.jpeg.webp.tga.bmp.dds.hdr.exr."},
        {"sound", ".wav.ogg.flac.mp3.opus."},
        {"heightmap", ".r16.raw."},
        {"prefab", ".json."},
    }};
    const std::size_t dot = path.rfind('.');
    if (dot != std::string_view::npos) {
        const std::string extension = xcore::to_lower(path.substr(dot)) + '.';
        for (const auto& [kind, extensions] : kinds) {
            if (extensions.find(extension) != std::string_view::npos) {
                return kind;
            }
        }
    }
    return {};
}

Icon icon_of_asset(std::string_view kind) {
    if (kind == "image" || kind.ends_with("map")) {
        return kind == "heightmap" ? Icon::terrain : Icon::image;
    }
    if (kind == "model" || kind == "prefab") {
        return kind == "model" ? Icon::cube : Icon::prefab;
    }
    return kind == "sound" ? Icon::sound : Icon::file;
}

}  // namespace xeditor
