#include "animation/timeline_panel.hpp"

#include "animation/animate_mode.hpp"
#include "animation/dope_sheet.hpp"
#include "character/character_document.hpp"
#include "core/session.hpp"
#include "widgets/controls.hpp"
#include "widgets/object_panels.hpp"
#include "widgets/picker.hpp"

namespace xeditor {
namespace {

// Stays on the line if that many times the font's size still fit there.
void continue_row(float ems) {
    ImGui::SameLine(0, em(0.7F));
    if (ImGui::GetContentRegionAvail().x < em(ems)) {
        ImGui::NewLine();
    }
}

void add_slider(const char* name, float& value, float most, const char* format) {
    ImGui::PushID(name);
    ImGui::SliderFloat("##slider", &value, 0.0F, most, format, ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
    mark(name);
}

class TimelinePanel final : public Panel {
public:
    explicit TimelinePanel(CharacterDocument& character)
        : character_(character), mode_(AnimateMode::of(character)), sheet_(mode_) {}

    void draw(PanelContext& context) override {
        Session& session = character_.session;
        if (std::exchange(mode_.collapses_timeline, false) &&
            session.is_enabled(session.action("panel.collapse"))) {
            session.request("panel.collapse", xcore::Value::Map{{"panel", "Timeline"}});
        }
        // The panel has no padding, but its popups do.
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.55F), em(0.5F)});
        if (character_.mode_kind() != ModeKind::animate || mode_.clip() == nullptr) {
            draw_invitation();
        } else {
            ImGui::SetCursorPos({em(0.4F), ImGui::GetCursorPosY() + em(0.25F)});
            draw_buttons();
            if (mode_.is_previewing()) {
                draw_preview();
            } else {
                sheet_.draw(context);
            }
        }
        ImGui::PopStyleVar();
    }

private:
    void draw_invitation() {
        const std::size_t count = character_.objects.count<Clip>();
        show_placeholder(Icon::clip, count == 0 ? "This character has no clips yet."
                                                : xcore::concat("This character has ", count,
                                                                count == 1 ? " clip." : " clips."));
        ImGui::SetCursorPosX((ImGui::GetWindowWidth() - em(8)) / 2);
        action_button(character_.session, count == 0 ? "clip.new" : "clip.select",
                      {.label = count == 0 ? "New clip" : "Animate", .width = em(8)});
    }

    [[nodiscard]] std::vector<PickerEntry> choices(Object chosen, bool lists_clips,
                                                   const char* none) const {
        const xgame::Objects& objects = character_.objects;
        std::vector<PickerEntry> entries;
        if (none != nullptr) {
            entries.push_back({none, Icon::close});
        }
        for (const Object each : objects.all()) {
            const auto* clip = objects.find<Clip>(each);
            if (lists_clips ? clip == nullptr : objects.find<xcore::Transform>(each) == nullptr) {
                continue;
            }
            const Icon icon = clip != nullptr ? Icon::clip : Icon::bone;
            entries.push_back(
                {label_of(character_, each), each == chosen ? Icon::check : icon,
                 clip != nullptr ? xcore::concat(std::round(clip->duration * 10) / 10, " s") : "",
                 objects.id_of(each)});
        }
        return entries;
    }

    // Offers the clips, or else the nodes. `none` is the label of the null object, if that can be
    // chosen.
    bool pick(const char* name, Object& chosen, bool lists_clips, const char* none = nullptr) {
        const bool is_none = none != nullptr && !character_.objects.alive(chosen);
        ImGui::PushID(name);
        const bool opens =
            picker_field(Icon::none, is_none ? none : label_of(character_, chosen),
                         ImGui::CalcItemWidth(), is_none ? colors::dim_text : colors::text);
        mark(name);
        const auto picked = picker(opens, [&] { return choices(chosen, lists_clips, none); });
        ImGui::PopID();
        chosen = picked ? character_.objects.with_id(picked->key) : chosen;
        return picked.has_value();
    }

    void draw_menu(Icon icon, const char* tip, std::initializer_list<const char*> actions) {
        if (icon_button(icon, tip)) {
            ImGui::OpenPopup(tip);
        }
        if (ImGui::BeginPopup(tip)) {
            for (const char* action : actions) {
                action_menu_item(character_.session, action);
            }
            ImGui::EndPopup();
        }
    }

    void draw_buttons() {
        Session& session = character_.session;
        ImGui::BeginGroup();
        ImGui::SetNextItemWidth(em(12));
        if (Object clip = mode_.clip_object(); pick("clip", clip, true)) {
            session.request("clip.select",
                            xcore::Value::Map{{"clip", result_of(character_, clip)}});
        }
        ImGui::SameLine(0, em(0.15F));
        tool_button(session, "clip.new", Icon::add);
        draw_menu(Icon::menu, "More for the clip",
                  {"clip.rename", "clip.duplicate", "clip.length", "clip.close_loop",
                   "timeline.frame_rate", "clip.delete"});

        continue_row(10);
        tool_button(session, "timeline.first", Icon::first);
        tool_button(session, "timeline.previous_key", Icon::previous_key);
        tool_button(session, "timeline.play", mode_.is_playing() ? Icon::pause : Icon::play);
        tool_button(session, "timeline.next_key", Icon::next_key);
        tool_button(session, "timeline.last", Icon::last);
        action_button(session, "timeline.loop", {.icon = Icon::loop});

        continue_row(7);
        ImGui::BeginDisabled(mode_.is_previewing());
        tool_button(session, "keys.set", Icon::key);
        tool_button(session, "event.add", Icon::flag);
        draw_menu(Icon::curve, "Interpolation of the selected keys",
                  {"keys.smooth", "keys.linear", "keys.step"});
        ImGui::SameLine(0, em(0.15F));
        if (icon_button(Icon::frame, "Show the whole clip")) {
            sheet_.fit();
        }
        ImGui::EndDisabled();

        continue_row(6);
        action_button(session, "preview.toggle", {.icon = Icon::layers, .label = "Animux"});
        ImGui::EndGroup();
    }

    // Returns false if the layer should go.
    bool draw_layer(PreviewLayer& layer, std::size_t index) {
        const auto cell = [index](const char* name) {
            ImGui::TableNextColumn();
            ImGui::SetNextItemWidth(-FLT_MIN);
            return xcore::concat("layer.", index, ".", name);
        };
        if (pick(cell("clip").c_str(), layer.clip, true, "Nothing") && index == 0 && layer.clip) {
            mode_.show_clip(layer.clip);
        }
        pick(cell("blend_with").c_str(), layer.blend_with, true, "Nothing");
        const std::string blend = cell("blend");
        ImGui::BeginDisabled(!character_.objects.alive(layer.blend_with));
        add_slider(blend.c_str(), layer.blend, 1.0F, "%.2f");
        ImGui::EndDisabled();
        add_slider(cell("weight").c_str(), layer.weight, 1.0F, "%.2f");
        add_slider(cell("speed").c_str(), layer.speed, 3.0F, "%.2f");
        pick(cell("mask").c_str(), layer.mask, false, "Whole body");
        const std::string additive = cell("additive");
        ImGui::Checkbox("##additive", &layer.additive);
        mark(additive);
        cell("remove");
        return index == 0 || !icon_button(Icon::close, "Remove the layer");
    }

    void draw_layers() {
        if (!ImGui::BeginTable("layers", 8, ImGuiTableFlags_SizingStretchProp)) {
            return;
        }
        for (const auto& [title, share] : {std::pair{"Clip", 2.2F},
                                           {"Blend with", 2.2F},
                                           {"Blend", 1.2F},
                                           {"Weight", 1.2F},
                                           {"Speed", 1.2F},
                                           {"Only below", 2.0F},
                                           {"Additive", 1.0F},
                                           {"", 0.5F}}) {
            ImGui::TableSetupColumn(title, 0, share);
        }
        for (int column = 0; column < 8; ++column) {
            ImGui::TableNextColumn();
            show_text(ImGui::TableGetColumnName(column), colors::dim_text);
        }
        std::vector<PreviewLayer>& layers = mode_.preview.layers;
        for (std::size_t index = 0; index < layers.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            if (!draw_layer(layers[index], index)) {
                layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(index));
            }
            ImGui::PopID();
        }
        ImGui::EndTable();
    }

    void draw_preview() {
        Preview& preview = mode_.preview;
        const std::vector<PreviewLayer> before = preview.layers;
        ImGui::SetCursorPosX(em(0.4F));
        ImGui::BeginChild("##preview", {-em(0.4F), 0});
        draw_layers();
        if (button({.icon = Icon::add,
                    .label = "Add layer",
                    .is_enabled = preview.layers.size() < Preview::max_layers})) {
            preview.layers.emplace_back();
        }
        ImGui::SameLine();
        ImGui::SetNextItemWidth(em(8));
        add_slider("fade", preview.fade, 2.0F, "Fade %.2f s");
        tooltip("Fade", "How long a layer takes to change to another clip.");
        for (const auto& [name, age] : mode_.fired) {
            ImGui::SameLine();
            show_text(name, faded(colors::success, 1.0F - age));
        }
        ImGui::EndChild();
        if (preview.layers != before) {
            character_.session.request("preview.advance", xcore::Value::Map{});
        }
    }

    CharacterDocument& character_;
    AnimateMode& mode_;
    DopeSheet sheet_;
};

}  // namespace

PanelKind timeline_panel(CharacterDocument& character) {
    return {"Timeline", [&character] { return std::make_unique<TimelinePanel>(character); }, true};
}

}  // namespace xeditor
