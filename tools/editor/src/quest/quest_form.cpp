// Edits the selected card. Conditions, actions, objectives, choices and branches are all shown in
// one way, from their field tables: a line for the main thing, and below it the fields that are in
// use. The others come from the menu at its right.

#include <xcore/fields/fields.hpp>

#include "quest/quest_document.hpp"
#include "widgets/controls.hpp"
#include "widgets/picker.hpp"
#include "widgets/value_controls.hpp"

#include <algorithm>
#include <cstring>
#include <set>

namespace xeditor {
namespace {

using xcore::AnyRef;

std::string label_in_form(std::string_view field, bool is_line) {
    static const std::map<std::string_view, const char*> labels{
        {"if", "Only if"}, {"do", "Actions"}, {"of", "Conditions"}, {"was", "Former names"}};
    if (field == "with" && is_line) {
        return "Opens with";
    }
    return labels.contains(field) ? labels.at(field) : label_from_name(field);
}

std::string_view help_in_form(std::string_view field) {
    static const std::map<std::string_view, std::string_view> help{
        {"autostart", "The quest starts by itself when the game begins."},
        {"repeatable", "The quest may be started again after it has ended."},
        {"once", "It happens only the first time."},
        {"fallback", "The line opens a conversation only if no other does."},
        {"topic", "The player picks this if several quests have something to say."},
        {"early", "The branch does not wait for the objectives."},
        {"hidden", "The journal and the markers leave it out."},
        {"fresh", "Only what happens after the stage has begun counts."},
        {"marker", "The marker points at this object, and not at the target."}};
    return help.contains(field) ? help.at(field) : "";
}

// Says whether a field is shown even while it has its default.
bool is_usual(AnyRef part, std::string_view field) {
    return field == "text" || field == "of" || (field == "do" && part.type->name == "choice") ||
           (field == "count" &&
            (named_by(part, "target") == "item" || kind_of_part(part) == "defeat"));
}

// Says whether a field means anything for a part of this kind.
bool is_meaningful(AnyRef part, std::string_view field) {
    const std::string kind = kind_of_part(part);
    const std::string_view target = named_by(part, "target");
    if (field == "count") {
        return kind != "reach" && kind != "clear" &&
               (target == "flag" || target == "item" || target == "event" || target == "object");
    }
    if (field == "quest" || field == "of") {
        return field == "of" ? target.empty() : target == "stage" || target == "objective";
    }
    if (field == "radius" || field == "fresh") {
        return field == "radius" ? kind == "reach" : kind != "reach" && kind != "talk";
    }
    if (field == "with") {
        return kind.empty() || kind == "call";
    }
    return field != "kind" && field != "target" && field != "to" && field != "unknown" &&
           field != "stages" && field != "dialogue" &&
           (field != "text" || part.type->name != "choice");
}

// ImGui does not wrap what is typed. So this turns the spaces at which a line is full into line
// ends, and the others back. It returns the number of lines.
int wrap_in_place(std::span<char> text, float width) {
    std::ranges::replace(text, '\n', ' ');
    int lines = 1;
    char* line = text.data();
    char* space = nullptr;
    for (std::size_t index = 0; index <= text.size(); ++index) {
        if (char* at = text.data() + index; index == text.size() || *at == ' ') {
            if (space != nullptr && ImGui::CalcTextSize(line, at).x > width) {
                *space = '\n';
                line = space + 1;
                ++lines;
            }
            space = at;
        }
    }
    return lines;
}

int wrap_typed_text(ImGuiInputTextCallbackData* data) {
    const std::string before(data->Buf);
    wrap_in_place({data->Buf, before.size()}, *static_cast<float*>(data->UserData));
    data->BufDirty = before != data->Buf;
    return 0;
}

// A text that has line ends of its own is not wrapped.
void edit_prose(std::string& text, float width, int least_lines) {
    const bool wraps = text.find('\n') == std::string::npos;
    float room = width - em(1.5F);
    std::string typed = text;
    const int lines = wraps ? wrap_in_place(typed, room) : 5;
    typed.resize(std::max(typed.size(), xgame::max_quest_text_bytes) + 1);
    const float height = em(static_cast<float>(std::max(lines, least_lines))) +
                         2 * ImGui::GetStyle().FramePadding.y + 1;
    if (ImGui::InputTextMultiline(
            "##prose", typed.data(), typed.size(), {width, height},
            wraps ? ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_CtrlEnterForNewLine
                  : 0,
            wrap_typed_text, &room)) {
        text.assign(typed.data(), std::strlen(typed.data()));
        std::ranges::replace(text, '\n', wraps ? ' ' : '\n');
    }
}

class QuestForm final : public Panel {
public:
    explicit QuestForm(QuestDocument& quest) : quest_(quest) {}

    void draw(PanelContext& /*context*/) override {
        // A field that is being typed in keeps its card until it has been left.
        if (!quest_.objects.alive(shown_) || !ImGui::GetIO().WantTextInput) {
            shown_ = quest_.active() && quest_.part_of(quest_.active()) ? quest_.active()
                                                                        : quest_.root();
        }
        const AnyRef part = quest_.part_of(shown_);
        if (revision_ != quest_.revision() && !quest_.is_editing()) {
            revision_ = quest_.revision();
            gather_names();
        }
        xcore::Any copy(*part.type);
        xcore::copy_fields(copy.ref(), part);
        ImGui::PushID(static_cast<int>(quest_.objects.id_of(shown_)));
        if (section(label_from_name(part.type->name), shown_ == quest_.root() ? Icon::quest
                                                      : is_line()             ? Icon::dialogue
                                                                              : Icon::flag)) {
            draw_fields(copy.ref(), part.type->name + ".", true, false);
        }
        draw_fields(copy.ref(), part.type->name + ".", true, true);
        ImGui::PopID();
        if (!xcore::same_fields(copy.ref(), part)) {
            quest_.edit("Edit " + part.type->name);
            xcore::copy_fields(part, copy.ref());
        }
        if (shown_ == quest_.root() && section("Objects that the game spawns", Icon::cube)) {
            auto spawned = quest_.objects.get<const QuestSetting>(shown_).spawned;
            if (edit_fields(spawned, {.mark_prefix = "spawned."})) {
                quest_.edit("Edit quest");
                quest_.objects.get<QuestSetting>(shown_).spawned = spawned;
            }
        }
    }

private:
    [[nodiscard]] bool is_line() const { return quest_.card(shown_).kind == CardKind::line; }

    // Collects the names that the quests use, by what they are names of.
    void gather_names() {
        names_.clear();
        std::vector<xgame::Quest> quests = quest_.surroundings().quests;
        quests.push_back(quest_.assemble(std::string(this_quest)));
        for (xgame::Quest& each : quests) {
            names_["quest"].insert(each.name);
            for (const AnyRef part : parts_in(each)) {
                const std::string_view named = named_by(part, "target");
                if (named == "flag" || named == "item" || named == "event" || named == "call") {
                    names_[named].insert(*part_as<std::string>(member_of(part, "target")));
                }
            }
        }
        for (const xgame::QuestStage& stage : quests.back().stages) {
            names_["stage"].insert(stage.name);
            for (const xgame::QuestObjective& objective : stage.objectives) {
                names_["objective"].insert(objective.full_name());
            }
        }
        for (const xgame::DialogueLine& line : quests.back().dialogue) {
            names_["line"].insert(line.name);
        }
    }

    [[nodiscard]] std::vector<std::string> choices_for(AnyRef part, std::string_view field) {
        const std::string kind = kind_of_part(part);
        const std::string_view named = field != "to" ? named_by(part, field)
                                       : is_line()   ? "line"
                                                     : "stage";
        std::set<std::string> names = names_[named];
        if (named == "stage" && (field == "to" || kind == "go_to")) {
            names.insert({"success", "failure"});
        }
        using enum xgame::ObjectiveKind;
        auto wanted = kind.starts_with("defeat") ? defeat : kind == "reach" ? reach : talk;
        wanted = named == "item" ? collect : wanted;
        const auto& targets = quest_.surroundings().targets;
        for (auto at = targets.lower_bound({wanted, ""});
             (named == "object" || named == "item") && at != targets.end() &&
             at->first.first == wanted;
             ++at) {
            names.insert(at->first.second);
        }
        names.erase("?");
        return {names.begin(), names.end()};
    }

    void draw_fields(AnyRef part, const std::string& path, bool shows_all, bool lists) {
        xcore::Any defaults(*part.type);
        for (const xcore::Field& field : part.type->fields) {
            const AnyRef value = member_of(part, field.name);
            const bool is_list = field.type->kind == xcore::TypeKind::list && field.name != "was";
            // A field that has been shown stays, even when it is set back to its default.
            const ImGuiID id = ImGui::GetID(field.name.c_str());
            const bool is_used = ImGui::GetStateStorage()->GetBool(id) ||
                                 is_usual(part, field.name) ||
                                 !xcore::same_fields(value, member_of(defaults.ref(), field.name));
            ImGui::GetStateStorage()->SetBool(id, is_used);
            if (is_list != lists || !is_meaningful(part, field.name) ||
                !(is_used || (shows_all && field.name != "was"))) {
                continue;
            }
            ImGui::PushID(field.name.c_str());
            const std::string label = label_in_form(field.name, part.type->name == "line");
            if (is_list) {
                draw_list(label, value, path + field.name, std::ranges::count(path, '.') == 1);
            } else if (auto* text = part_as<std::string>(value)) {
                property_label(label);
                draw_text(part, field.name, *text, path, ImGui::GetContentRegionAvail().x);
            } else {
                edit_field(field.name, value, field.options, {.mark_prefix = path});
            }
            tooltip(help_in_form(field.name));
            ImGui::PopID();
        }
    }

    void draw_text(AnyRef part, const std::string& field, std::string& text,
                   const std::string& path, float width) {
        // What a file may not leave empty is a question mark, which is typed over.
        const bool was_blank = text == "?";
        text = was_blank ? "" : text;
        if ((field == "text" && part.type->name != "objective") || field == "summary") {
            edit_prose(text, width, part.type->name == "choice" ? 1 : 2);
        } else {
            static_cast<void>(
                ValueControl{text, {}, width}.text(choices_for(part, field), path + field));
        }
        text = was_blank && text.empty() ? "?" : text;
        mark(path + field);
    }

    void draw_list(const std::string& label, AnyRef list, const std::string& path, bool is_top) {
        bool is_open = true;
        if (is_top) {
            ImGui::Spacing();
            is_open = section(label);
            ImGui::SameLine(0, 0);
        } else {
            property_label(label);
        }
        const bool opens = icon_button(Icon::add, "Add " + list.type->element->name);
        mark(path + "/add");
        draw_add(list, opens);
        const std::vector<AnyRef> items = items_of(list);
        for (std::size_t index = 0; is_open && index < items.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            const bool has_changed_list =
                draw_item(list, items, index, xcore::concat(path, ".", index));
            ImGui::PopID();
            is_open = !has_changed_list;
        }
    }

    // Returns whether the item has been removed or moved.
    bool draw_item(AnyRef list, std::span<const AnyRef> items, std::size_t index,
                   const std::string& path) {
        const AnyRef item = items[index];
        const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
        ImGui::Indent(em(0.5F));
        float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
        const AnyRef kind = member_of(item, "kind");
        if (kind) {
            const float share =
                named_by(item, "target").empty() ? width : std::floor(width * 0.38F);
            static_cast<void>(ValueControl{kind, {}, share}.enumeration());
            mark(path + ".kind");
            ImGui::SameLine(0, share < width ? em(0.2F) : 0);
            width -= share + em(0.2F);
        }
        if (const char* main = kind ? "target" : member_of(item, "to") ? "to" : "text"; width > 0) {
            ImGui::PushID("main");
            draw_text(item, main, *part_as<std::string>(member_of(item, main)), path + ".", width);
            ImGui::PopID();
            ImGui::SameLine(0, 0);
        }
        ImGui::PushID("more");
        const ImGuiID id = ImGui::GetID("##all");
        const bool shows_all = ImGui::GetStateStorage()->GetBool(id);
        const bool opens = icon_button(Icon::menu, "More", shows_all);
        mark(path + "/more");
        const auto picked = picker(opens, [&] {
            return std::vector<PickerEntry>{
                {shows_all ? "Fewer fields" : "All fields", Icon::settings, "", 0},
                {"Move up", Icon::up, "", 1},
                {"Remove", Icon::trash, "", 2}};
        });
        ImGui::PopID();
        draw_fields(item, path + ".", shows_all, false);
        draw_fields(item, path + ".", shows_all, true);
        ImGui::Unindent(em(0.5F));
        const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
        ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner), {corner.x + em(0.14F), bottom},
                                                  colors::hovered);
        ImGui::Spacing();

        if (picked && picked->key == 0) {
            ImGui::GetStateStorage()->SetBool(id, !shows_all);
        } else if (picked && picked->key == 1 && index > 0) {
            const xcore::Value above = xcore::to_value(items[index - 1]);
            xcore::copy_fields(items[index - 1], item);
            xcore::assign_fields(item, above, {.checked = false});
        } else if (picked && picked->key == 2) {
            for (std::size_t next = index + 1; next < items.size(); ++next) {
                xcore::copy_fields(items[next - 1], items[next]);
            }
            list.type->resize(list.data, items.size() - 1);
        }
        return picked.has_value();
    }

    // Lists the kinds of part, and for an objective first what the level has.
    [[nodiscard]] std::vector<PickerEntry> entries_for(const xcore::Type& type) const {
        std::vector<PickerEntry> entries;
        const auto& kinds = type.fields[0].type->enumerators;
        const bool is_objective = type.name == "objective";
        const auto& targets = quest_.surroundings().targets;
        for (auto number = static_cast<std::uint64_t>(kinds.size());
             is_objective && number-- > 0;) {
            const auto kind = static_cast<xgame::ObjectiveKind>(number);
            for (auto at = targets.lower_bound({kind, ""});
                 at != targets.end() && at->first.first == kind; ++at) {
                entries.push_back(
                    {at->first.second, icon_of_objective(kind), kinds[number].name, number});
            }
        }
        for (std::size_t number = 0; number < kinds.size(); ++number) {
            const Icon icon = is_objective
                                  ? icon_of_objective(static_cast<xgame::ObjectiveKind>(number))
                                  : Icon::none;
            entries.push_back({label_from_name(kinds[number].name) + (is_objective ? "..." : ""),
                               icon, "", number});
        }
        return entries;
    }

    void draw_add(AnyRef list, bool opens) {
        const xcore::Type& type = *list.type->element;
        const bool has_kinds = type.fields[0].name == "kind";
        const auto picked = picker(opens && has_kinds, [&] { return entries_for(type); });
        const std::size_t length = list.type->length(list.data);
        if (!(has_kinds ? picked.has_value() : opens) || length >= xgame::max_quest_list) {
            return;
        }
        list.type->resize(list.data, length + 1);
        const AnyRef item = items_of(list).back();
        if (picked) {
            xcore::set_field(item, "kind", type.fields[0].type->enumerators[picked->key].name,
                             {.checked = false});
        }
        auto* objective = part_as<xgame::QuestObjective>(item);
        if (objective != nullptr && picked && !picked->detail.empty()) {
            const auto& targets = quest_.surroundings().targets;
            const auto found = targets.find({objective->kind, picked->text});
            const bool is_counted =
                found != targets.end() && objective->kind != xgame::ObjectiveKind::talk;
            *objective =
                make_objective(objective->kind, picked->text, is_counted ? found->second : 1);
        } else if (auto* next = part_as<std::vector<xgame::QuestBranch>>(list)) {
            // It would never be tried after one that has no condition.
            next->back().to = is_line() ? "?" : xgame::quest_success;
            const auto plain =
                std::ranges::find_if(*next, [](const auto& way) { return way.conditions.empty(); });
            if (plain != next->end() - 1) {
                next->back().conditions.push_back({.kind = xgame::ConditionKind::flag});
                std::rotate(plain, next->end() - 1, next->end());
            }
        } else if (named_by(item, "target") == "quest") {
            *part_as<std::string>(member_of(item, "target")) = this_quest;
        }
    }

    QuestDocument& quest_;
    Object shown_;
    std::uint64_t revision_ = UINT64_MAX;
    std::map<std::string_view, std::set<std::string>> names_;
};

}  // namespace

std::unique_ptr<Panel> make_quest_form(QuestDocument& document) {
    return std::make_unique<QuestForm>(document);
}

}  // namespace xeditor
