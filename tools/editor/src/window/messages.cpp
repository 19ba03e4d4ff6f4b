#include "window/messages.hpp"

#include <xcore/text.hpp>

#include "widgets/controls.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace xeditor {
namespace {

using xcore::LogLevel;

constexpr std::size_t most_messages = 1000;
constexpr int most_toasts = 4;

void draw_message(const Messages::Message& message, std::size_t longest) {
    constexpr std::array icons{Icon::info, Icon::warning, Icon::error};
    constexpr std::array tints{colors::accent, colors::warning, colors::error};
    const auto level = static_cast<std::size_t>(message.level);
    icon_item(icons.at(level), tints.at(level));
    ImGui::SameLine();
    show_wrapped(
        xcore::concat(message.text.substr(0, longest), message.text.size() > longest ? "..." : "",
                      message.count > 1 ? xcore::concat(" (", message.count, " times)") : ""));
}

}  // namespace

Messages::Messages()
    : previous_(xcore::set_log_sink([this](LogLevel level, std::string_view text) {
          add(level, text);
          if (std::exchange(last_printed_, text) != text) {
              std::fprintf(stderr, "%s\n", last_printed_.c_str());
          }
      })) {}

Messages::~Messages() {
    xcore::set_log_sink(std::move(previous_));
}

// A long message stays for as long as it takes to read.
void Messages::add(LogLevel level, std::string_view text) {
    const float seconds = (level == LogLevel::info ? 2.0F : 6.0F) +
                          std::min(static_cast<float>(text.size()) / 25.0F, 10.0F);
    const std::scoped_lock lock(mutex_);
    arrived_.push_back({level, std::string(text), 1, seconds});
}

void Messages::update(float seconds) {
    for (Message& message : messages_) {
        message.seconds -= seconds;
    }
    const std::scoped_lock lock(mutex_);
    for (Message& message : std::exchange(arrived_, {})) {
        if (!messages_.empty() && messages_.back().text == message.text) {
            message.count += message.level != LogLevel::info ? messages_.back().count : 0;
            messages_.pop_back();
        } else if (messages_.size() == most_messages) {
            messages_.pop_front();
        }
        messages_.push_back(std::move(message));
    }
}

int Messages::count(LogLevel level) const {
    return static_cast<int>(std::ranges::count(messages_, level, &Message::level));
}

bool Messages::has_toasts() const {
    return std::ranges::any_of(messages_, [](const Message& each) { return each.seconds > 0.0F; });
}

void Messages::draw_toasts(float bottom) {
    const float right = ImGui::GetIO().DisplaySize.x - em();
    int shown = 0;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {std::round(em(0.8F)), std::round(em(0.65F))});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.4F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1.0F);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::button);
    ImGui::PushStyleColor(ImGuiCol_Border, colors::backdrop);
    for (std::size_t index = messages_.size(); index-- > 0;) {
        Message& message = messages_[index];
        if (message.seconds <= 0.0F || ++shown > most_toasts) {
            message.seconds = 0.0F;
            continue;
        }
        ImGui::SetNextWindowPos({right, bottom}, ImGuiCond_Always, {1.0F, 1.0F});
        ImGui::SetNextWindowSize({em(24), 0.0F});
        ImGui::Begin(xcore::concat("toast ", index).c_str(), nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoNav |
                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
        draw_message(message, 400);
        mark("toast");
        if (ImGui::IsWindowHovered()) {
            message.seconds = ImGui::IsMouseClicked(0) ? 0.0F : std::max(message.seconds, 2.0F);
        }
        bottom -= ImGui::GetWindowHeight() + em(0.4F);
        ImGui::End();
    }
    ImGui::PopStyleColor(2);
    ImGui::PopStyleVar(3);
}

void Messages::draw_log() {
    if (messages_.empty()) {
        show_placeholder(Icon::info, "Errors, warnings and what scripts print are listed here.");
        return;
    }
    if (button({.icon = Icon::duplicate, .label = "Copy all"})) {
        std::string text;
        for (const Message& message : messages_) {
            text += message.text + "\n";
        }
        ImGui::SetClipboardText(text.c_str());
    }
    ImGui::SameLine();
    if (button({.icon = Icon::trash, .label = "Clear"})) {
        clear();
    }
    ImGui::BeginChild("messages");
    for (std::size_t index = messages_.size(); index-- > 0;) {
        draw_message(messages_[index], 4000);
    }
    ImGui::EndChild();
}

}  // namespace xeditor
