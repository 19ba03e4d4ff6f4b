#include "window/dialog.hpp"

#include <xcore/fields/fields.hpp>
#include <xgfx/imgui.hpp>

#include "widgets/controls.hpp"
#include "widgets/fields.hpp"
#include "window/screen_area.hpp"

#include <imgui_internal.h>

namespace xeditor {
namespace {

class QuestionDialog final : public Dialog {
public:
    explicit QuestionDialog(const Question& question)
        : text_(question.text), answers_(question.answers) {
        title = "Before you go on";
    }

private:
    // Enter never loses work.
    void draw(PanelContext& context) override {
        icon_item(Icon::warning, colors::warning);
        ImGui::SameLine();
        show_wrapped(text_);
        std::vector<std::string> labels;
        labels.reserve(answers_.size() + 1);
        for (const Question::Answer& answer : answers_) {
            labels.push_back(answer.label);
        }
        labels.emplace_back("Cancel");
        const auto chosen =
            draw_buttons(context, labels, !answers_.empty() && !answers_[0].loses_work);
        if (chosen && *chosen < answers_.size()) {
            submitted = {answers_[*chosen].action, answers_[*chosen].arguments};
        }
    }

    std::string text_;
    std::vector<Question::Answer> answers_;
};

class ParameterDialog final : public Dialog {
public:
    ParameterDialog(Session& session, const Action& action)
        : session_(session),
          info_(static_cast<const ActionInfo&>(action)),
          arguments_(suggested_arguments(session, action)) {
        title = action.label;
        width = 26.0F;
    }

private:
    // A text that comes first is ready to be typed over.
    void draw(PanelContext& context) override {
        show_wrapped(info_.summary, colors::dim_text);
        ImGui::Spacing();
        const std::vector<xcore::Field>& fields = arguments_.ref().type->fields;
        if (is_new_ && !fields.empty() && fields[0].type->kind == xcore::TypeKind::text &&
            fields[0].options.asset.empty()) {
            ImGui::SetKeyboardFocusHere();
        }
        edit_fields(arguments_.ref(), {.document = session_.document()});
        if (draw_buttons(context, {"OK", "Cancel"}) == 0U) {
            submitted = request_for(session_, info_.name, arguments_.ref());
        }
    }

    Session& session_;
    ActionInfo info_;
    xcore::Any arguments_;
};

class PlainDialog final : public Dialog {
public:
    PlainDialog(float height, std::function<void(Dialog&)> fill)
        : height_(height), fill_(std::move(fill)) {
        width = 38.0F;
    }

private:
    void draw(PanelContext& context) override {
        ImGui::BeginChild("contents", {0.0F, list_height(height_)});
        fill_(*this);
        ImGui::EndChild();
        draw_buttons(context, {"Close"});
    }

    float height_;
    std::function<void(Dialog&)> fill_;
};

}  // namespace

void Dialog::show(PanelContext& context) {
    const glm::vec2 screen = to_glm(ImGui::GetIO().DisplaySize);
    const bool is_list = title.empty();
    if (!ImGui::IsPopupOpen("dialog")) {
        ImGui::OpenPopup("dialog");
    }
    ImGui::SetNextWindowPos(to_imgui(screen * glm::vec2(0.5F, is_list ? 0.1F : 0.46F)),
                            ImGuiCond_Always, {0.5F, is_list ? 0.0F : 0.5F});
    ImGui::SetNextWindowSize({std::min(em(width), screen.x - em()), 0.0F});
    ImGui::SetNextWindowSizeConstraints({0.0F, 0.0F}, to_imgui(screen * glm::vec2(1.0F, 0.9F)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        to_imgui(glm::ivec2(em_pixels(is_list ? 0.6F : 1.1F))));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.5F));
    const bool is_open = ImGui::BeginPopupModal(
        "dialog", nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    if (is_open) {
        ImGuiContext& gui = *ImGui::GetCurrentContext();
        gui.DimBgRatio = is_list ? 0.4F : 1.0F;  // A fade would cost a slow window many frames.
        const bool is_on_top = gui.OpenPopupStack.Size == gui.BeginPopupStack.Size;
        const bool is_outside = !gui.CurrentWindow->Rect().Contains(ImGui::GetMousePos());
        if (!is_list) {
            ImGui::SetWindowFontScale(1.125F);
            show_text(title);
            ImGui::SetWindowFontScale(1.0F);
            ImGui::Spacing();
        }
        has_escape_ = false;
        fill_safely([&] { draw(context); });
        is_done |= is_on_top && ((!has_escape_ && context.gui.pressed(mingl::Key::escape)) ||
                                 (is_list && is_outside && ImGui::IsMouseClicked(0)));
        is_new_ = false;
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(2);
}

std::optional<std::size_t> Dialog::draw_buttons(PanelContext& context,
                                                const std::vector<std::string>& labels,
                                                bool takes_enter) {
    if (!error.empty()) {
        show_wrapped(error, colors::error);
        mark("dialog error");
    }
    ImGui::Dummy({0.0F, std::round(em(0.3F))});
    const auto width_of = [](const std::string& label) {
        return std::max(em(5.5F), ImGui::CalcTextSize(label.c_str()).x + em(1.5F));
    };
    float row = -ImGui::GetStyle().ItemSpacing.x;
    for (const std::string& label : labels) {
        row += width_of(label) + ImGui::GetStyle().ItemSpacing.x;
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(ImGui::GetContentRegionAvail().x - row, 0.0F));
    std::optional<std::size_t> chosen;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (index > 0) {
            ImGui::SameLine();
        }
        if (button({.label = labels[index],
                    .is_primary = index == 0 && takes_enter,
                    .width = width_of(labels[index])})) {
            chosen = index;
        }
    }
    if (takes_enter && is_enter_pressed(context) && !ImGui::IsAnyItemActive() &&
        ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) &&
        !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId)) {
        chosen = 0;
    }
    is_done |= chosen == labels.size() - 1;
    return chosen;
}

float Dialog::list_height(float ems) {
    return std::round(
        std::min(std::max(ImGui::GetIO().DisplaySize.y * 0.9F - em(13), em(3)), em(ems)));
}

bool is_enter_pressed(const PanelContext& context) {
    return context.gui.pressed(mingl::Key::enter) || context.gui.pressed(mingl::Key::keypad_enter);
}

std::unique_ptr<Dialog> question_dialog(const Question& question) {
    return std::make_unique<QuestionDialog>(question);
}

std::unique_ptr<Dialog> parameter_dialog(Session& session, const Action& action) {
    return std::make_unique<ParameterDialog>(session, action);
}

std::unique_ptr<Dialog> plain_dialog(std::string title, float height,
                                     std::function<void(Dialog&)> fill) {
    auto dialog = std::make_unique<PlainDialog>(height, std::move(fill));
    dialog->title = std::move(title);
    return dialog;
}

xcore::Any suggested_arguments(Session& session, const Action& action) {
    xcore::Any arguments(*action.parameters);
    if (action.suggest) {
        action.suggest(session.document(), arguments.ref());
    }
    return arguments;
}

Request request_for(Session& session, const std::string& action, xcore::ConstAnyRef arguments) {
    Document* document = session.document();
    const auto references = document != nullptr ? references_in(*document) : xcore::References{};
    return {action, xcore::to_value(arguments,
                                    {.references = document != nullptr ? &references : nullptr})};
}

}  // namespace xeditor
