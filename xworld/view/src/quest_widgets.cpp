#include <xworld/quest_widgets.hpp>

#include <mingl/image_processing.hpp>

#include "quest_markers.hpp"

#include <algorithm>
#include <utility>

namespace xworld {
namespace {

using xgame::DialogueAnswer;
using xgame::JournalEntry;
using xgame::JournalObjective;
using xgame::QuestStatus;

// Lengths are in the theme's units.
constexpr float dialogue_width = 820.0F;
constexpr float journal_width = 920.0F;
constexpr float journal_height = 400.0F;
constexpr float tracker_width = 360.0F;
constexpr std::size_t most_tracked_objectives = 6;

float distance_to_stroke(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 way = to - from;
    const float share = std::clamp(glm::dot(point - from, way) / glm::dot(way, way), 0.0F, 1.0F);
    return glm::distance(point, from + share * way);
}

// Returns a white ring, or a disc with a tick cut out of it.
mingl::Image objective_icon(bool is_done) {
    constexpr int side = 48;
    xcore::Bytes texels;
    for (int index = 0; index < side * side; ++index) {
        const glm::vec2 point = glm::vec2(glm::ivec2(index % side, index / side)) - 23.5F;
        const float tick = std::min(distance_to_stroke(point, {-10, 1}, {-3, 8}),
                                    distance_to_stroke(point, {-3, 8}, {10, -7}));
        const float inside = is_done ? std::min(22.0F - glm::length(point), tick - 3.2F)
                                     : 2.6F - std::abs(glm::length(point) - 18.5F);
        texels.insert(texels.end(), 3, std::byte{255});
        texels.push_back(static_cast<std::byte>(255.0F * std::clamp(inside + 0.5F, 0.0F, 1.0F)));
    }
    return mingl::with_mipmaps({{side, side}, mingl::PixelFormat::srgba8, std::move(texels)});
}

}  // namespace

struct QuestWidgets::State {
    // A button shows one line, so answers that need more get a number to press and a wrapped text.
    [[nodiscard]] bool has_long_choice(const xgame::Conversation& talk) const {
        const xgfx::UiTheme& theme = ui.theme();
        const float room = dialogue_width - 2 * theme.padding - 2 * theme.text_size;
        return std::ranges::any_of(talk.choices, [&](const std::string& choice) {
            return choice.find('\n') != std::string::npos ||
                   theme.font.measure(choice, theme.text_size).x > room;
        });
    }

    // Returns the choice that was pressed, if any.
    std::optional<int> choices(const xgame::Conversation& talk) {
        std::optional<int> pressed;
        const auto offer = [&](std::string_view label, int choice) {
            pressed = ui.button(label) ? choice : pressed;
        };
        const bool wraps = has_long_choice(talk);
        int index = 0;
        for (const std::string& choice : talk.choices) {
            if (wraps) {
                ui.row([&] {
                    ui.column({.width = 52}, [&] { offer(std::to_string(index + 1), index); });
                    ui.label(choice);
                });
            } else {
                offer(choice, index);
            }
            ++index;
        }
        if (talk.choices.empty()) {
            ui.row([&] {
                ui.space(0);
                ui.column({.width = 200}, [&] { offer(words.go_on, 0); });
            });
        } else if (talk.quest.empty()) {
            offer(words.leave, DialogueAnswer::leave);
        }
        return pressed;
    }

    void objective_row(const JournalObjective& objective, float size) {
        const xgfx::UiTheme& theme = ui.theme();
        text = objective.text;
        if (objective.needed > 1) {
            text.append("  ").append(std::to_string(objective.count)).append("/");
            text.append(std::to_string(objective.needed));
        }
        if (objective.optional) {
            text.append("  (").append(words.optional).append(")");
        }
        ui.row([&] {
            ui.space(4);
            ui.image(objective.done ? done_icon : open_icon, glm::vec2(std::max(0.9F * size, 1.0F)),
                     objective.optional && !objective.done ? theme.panel.text : theme.accent);
            ui.label(text, {size, objective.done ? theme.dim_text : theme.panel.text});
        });
    }

    [[nodiscard]] const std::string& word_for(QuestStatus status) const {
        if (status == QuestStatus::active) {
            return words.active;
        }
        return status == QuestStatus::succeeded ? words.succeeded : words.failed;
    }

    // The page follows the focus, so that keys and a gamepad leaf through the quests.
    void titles(const std::vector<JournalEntry>& entries) {
        const xgfx::UiTheme& theme = ui.theme();
        const bool has_moved = ui.focused() != focused;
        focused = ui.focused();
        for (const QuestStatus status :
             {QuestStatus::active, QuestStatus::succeeded, QuestStatus::failed}) {
            if (std::ranges::count(entries, status, &JournalEntry::status) > 0) {
                ui.label(word_for(status), {0.8F * theme.text_size, theme.dim_text});
            }
            for (const JournalEntry& entry : entries) {
                if (entry.status == status &&
                    (ui.button(entry.title, {.selected = entry.quest == selected}) ||
                     (has_moved && entry.title == focused))) {
                    selected = entry.quest;
                }
            }
        }
    }

    // What is to be done comes first, and then the story, from the present back.
    void page(const JournalEntry& entry) {
        const xgfx::UiTheme& theme = ui.theme();
        ui.space(2);
        ui.label(entry.title, {1.3F * theme.text_size, theme.accent});
        if (entry.status != QuestStatus::active) {
            ui.label(word_for(entry.status),
                     {0.8F * theme.text_size,
                      entry.status == QuestStatus::failed ? theme.warning : theme.accent});
        }
        if (!entry.summary.empty()) {
            ui.label(entry.summary, {0.9F * theme.text_size, theme.dim_text});
        }
        for (std::size_t index = entry.story.size(); index-- > 0;) {
            const bool is_latest = index + 1 == entry.story.size();
            ui.space(4);
            ui.label(entry.story[index], {.color = is_latest ? theme.panel.text : theme.dim_text});
            if (is_latest) {
                objectives(entry);
            }
        }
        if (entry.story.empty()) {
            objectives(entry);
        }
    }

    void objectives(const JournalEntry& entry) {
        for (const JournalObjective& objective : entry.objectives) {
            objective_row(objective, ui.theme().text_size);
        }
    }

    void tracked(const JournalEntry& entry) {
        const xgfx::UiTheme& theme = ui.theme();
        ui.label(entry.title, {.color = theme.accent});
        const bool is_crowded = entry.objectives.size() > most_tracked_objectives;
        std::size_t shown = 0;
        for (const JournalObjective& objective : entry.objectives) {
            if (!(is_crowded && objective.done) && ++shown <= most_tracked_objectives) {
                objective_row(objective, 0.85F * theme.text_size);
            }
        }
        if (shown == 0 && !entry.story.empty()) {
            ui.label(entry.story.back(), {0.85F * theme.text_size});
        }
    }

    xgfx::Ui& ui;
    const Quests& quests;
    QuestWords words;
    mingl::Image open_icon = objective_icon(false);
    mingl::Image done_icon = objective_icon(true);
    std::uint32_t shown_turn = 0;
    std::string selected{};  // The quest that the journal is open at.
    std::string focused{};
    std::string text{};
    detail::MarkerPainter marker_painter{};
};

QuestWidgets::QuestWidgets(xgfx::Ui& ui, const Quests& quests, QuestWords words)
    : state_(std::make_unique<State>(State{ui, quests, std::move(words)})) {}

QuestWidgets::~QuestWidgets() = default;

std::optional<DialogueAnswer> QuestWidgets::dialogue(xgame::Object player) {
    const xgame::Conversation* talk = state_->quests.conversation(player);
    const std::uint32_t seen = std::exchange(state_->shown_turn, talk != nullptr ? talk->turn : 0);
    if (talk == nullptr) {
        return std::nullopt;
    }
    xgfx::Ui& ui = state_->ui;
    const xgfx::UiTheme& theme = ui.theme();
    std::optional<int> choice;
    ui.panel({.anchor = xgfx::Anchor::bottom, .offset = {0, -16}, .width = dialogue_width}, [&] {
        ui.label(talk->speaker, {1.15F * theme.text_size, theme.accent});
        if (!talk->text.empty()) {
            ui.label(talk->text);
        }
        ui.space(4);
        if (talk->turn != seen) {
            ui.focus_next();
        }
        choice = state_->choices(*talk);
        choice = ui.back() ? DialogueAnswer::leave : choice;
    });
    // A press belongs to the frame before, so it is no answer to a line that is new in this one.
    return choice && talk->turn == seen ? std::optional(DialogueAnswer{*choice, seen})
                                        : std::nullopt;
}

bool QuestWidgets::journal() {
    State& state = *state_;
    xgfx::Ui& ui = state.ui;
    const std::vector<JournalEntry>& entries = state.quests.journal();
    const auto selected = [&] {
        const auto found = std::ranges::find(entries, state.selected, &JournalEntry::quest);
        return found != entries.end() ? found : entries.begin();
    };
    bool stays_open = true;
    const float width = entries.empty() ? journal_width / 2 : journal_width;
    ui.panel({.title = state.words.journal, .width = width, .modal = true}, [&] {
        if (entries.empty()) {
            ui.label(state.words.no_quests,
                     {.color = ui.theme().dim_text, .align = xgfx::TextAlign::center});
        } else {
            state.selected = selected()->quest;
            ui.row([&] {
                ui.column({.width = 290},
                          [&] { ui.list({journal_height}, [&] { state.titles(entries); }); });
                ui.column([&] { ui.list({journal_height}, [&] { state.page(*selected()); }); });
            });
        }
        ui.space(4);
        ui.row([&] {
            ui.space(0);
            ui.column({.width = 200}, [&] { stays_open = !ui.button(state.words.close); });
            ui.space(0);
        });
        stays_open = !ui.back() && stays_open;
    });
    return stays_open;
}

void QuestWidgets::tracker(xgfx::Anchor corner, int most_quests) {
    const std::vector<JournalEntry>& entries = state_->quests.journal();
    if (entries.empty() || entries[0].status != QuestStatus::active || most_quests < 1) {
        return;
    }
    state_->ui.panel({.anchor = corner, .width = tracker_width, .takes_focus = false}, [&] {
        for (const JournalEntry& entry : entries) {
            if (entry.status == QuestStatus::active && most_quests-- > 0) {
                if (&entry != entries.data()) {
                    state_->ui.space(4);
                }
                state_->tracked(entry);
            }
        }
    });
}

void QuestWidgets::markers(xgfx::Overlay& overlay, const xgfx::Camera& camera,
                           glm::ivec2 picture_size, const glm::vec3& from) {
    markers_at(overlay, camera, picture_size, state_->quests.markers(from));
}

void QuestWidgets::markers_at(xgfx::Overlay& overlay, const xgfx::Camera& camera,
                              glm::ivec2 picture_size, std::span<const QuestMarker> places) {
    state_->marker_painter.paint(
        {overlay, camera, picture_size, state_->ui.theme(), state_->words.metres}, places);
}

}  // namespace xworld
