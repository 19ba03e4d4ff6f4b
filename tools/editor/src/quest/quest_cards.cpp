#include "quest/quest_cards.hpp"

#include <xcore/text.hpp>

#include <algorithm>

namespace xeditor {
namespace {

using CardsByName = std::map<std::string_view, Object>;

// Gives conditions or actions in few words, as "item ring, not (flag alarm)".
std::string summary_of_parts(xcore::AnyRef list) {
    std::string text;
    for (const xcore::AnyRef part : items_of(list)) {
        const int count = *part_as<int>(member_of(part, "count"));
        text += (text.empty() ? "" : ", ") + kind_of_part(part) + " ";
        text += count != 1 ? xcore::concat(count, " ") : "";
        text += named_by(part, "target").empty()
                    ? "(" + summary_of_parts(member_of(part, "of")) + ")"
                    : *part_as<std::string>(member_of(part, "target"));
    }
    return text;
}

struct CardWriter {
    CardView& view;
    const CardsByName& targets;

    void prose(std::string_view text) const {
        constexpr std::size_t letters = 31;
        for (int row = 0; row < 3 && !text.empty(); ++row) {
            const bool is_last = row == 2 || text.size() <= letters;
            const std::size_t end = is_last ? text.size() : text.find_last_of(" \n", letters);
            view.rows.push_back({.text = std::string(text.substr(0, end)), .color = colors::text});
            text.remove_prefix(end < text.size() ? end + 1 : text.size());
        }
    }

    void parts(Icon icon, const char* lead, xcore::AnyRef list) const {
        if (const std::string text = summary_of_parts(list); !text.empty()) {
            view.rows.push_back({lead + text, icon});
        }
    }

    // The first branch with no condition starts at the row `plain`, and each other at its own.
    void ways(CardRow plain, int choice, std::vector<xgame::QuestBranch>& next) const {
        std::vector<CardRow> others;
        plain.outlet = {view.object, choice};
        bool has_plain = false;
        for (std::size_t index = 0; index < next.size(); ++index) {
            const auto found = targets.find(next[index].to);
            const Object to = found != targets.end() ? found->second : Object{};
            if (next[index].conditions.empty() && !std::exchange(has_plain, true)) {
                plain.to = to;
            } else {
                others.push_back({"If " + summary_of_parts(next[index].conditions),
                                  Icon::branch,
                                  colors::dim_text,
                                  {view.object, choice, static_cast<int>(index) + 1},
                                  to});
            }
        }
        plain.text = choice == 0 && !others.empty() ? "Otherwise" : plain.text;
        others.insert(choice == 0 ? others.end() : others.begin(), plain);
        view.rows.insert(view.rows.end(), others.begin(), others.end());
    }

    void write(xgame::Quest& quest, Object first) const {
        prose(quest.summary);
        parts(Icon::branch, "Starts if ", quest.starts_if);
        parts(Icon::branch, "Fails if ", quest.fails_if);
        parts(Icon::gift, "", quest.rewards);
        view.rows.push_back({.text = quest.autostart ? "Begins at once" : "Once it is started",
                             .outlet = {view.object},
                             .to = first});
    }

    void write(xgame::QuestStage& stage) const {
        prose(stage.text);
        parts(Icon::trigger, "", stage.actions);
        for (const xgame::QuestObjective& each : stage.objectives) {
            view.rows.push_back({(each.text.empty() ? each.full_name() : each.text) +
                                     (each.count > 1 ? xcore::concat(" (", each.count, ")") : ""),
                                 icon_of_objective(each.kind),
                                 each.optional ? colors::dim_text : colors::warning});
        }
        ways({"Then"}, 0, stage.next);
    }

    void write(xgame::DialogueLine& line) const {
        if (!line.with.empty()) {
            view.rows.push_back({"Opens with " + line.with, Icon::character});
        }
        parts(Icon::branch, "If ", line.conditions);
        prose(line.text);
        parts(Icon::trigger, "", line.actions);
        int number = 0;
        for (xgame::DialogueChoice& choice : line.choices) {
            ways({choice.text, Icon::right, rgb(0x9cc4fa)}, ++number, choice.next);
            parts(Icon::trigger, "", choice.actions);
        }
        if (line.choices.empty() || !line.next.empty()) {
            ways({"Then"}, 0, line.next);
        }
    }
};

}  // namespace

std::vector<CardView> view_cards(QuestDocument& document) {
    std::vector<CardView> views;
    CardsByName stages;
    CardsByName lines;
    for (const CardKind kind : {CardKind::quest, CardKind::stage, CardKind::end, CardKind::line}) {
        for (const Object object : document.cards(kind)) {
            views.push_back({object});
            if (kind != CardKind::quest) {
                (kind == CardKind::line ? lines : stages).emplace(document.name_of(object), object);
            }
        }
    }
    const bool has_stages = document.card(views[1].object).kind == CardKind::stage;
    for (CardView& view : views) {
        const xcore::AnyRef part = document.part_of(view.object);
        if (auto* quest = part_as<xgame::Quest>(part)) {
            CardWriter{view, stages}.write(*quest, has_stages ? views[1].object : Object{});
        } else if (auto* stage = part_as<xgame::QuestStage>(part)) {
            CardWriter{view, stages}.write(*stage);
        } else if (auto* line = part_as<xgame::DialogueLine>(part)) {
            CardWriter{view, lines}.write(*line);
        }
    }
    return views;
}

bool can_connect(const QuestDocument& document, Object from, Object to) {
    const CardKind source = document.card(from).kind;
    const CardKind target = document.card(to).kind;
    if (source == CardKind::stage) {
        return target == CardKind::stage || target == CardKind::end;
    }
    return source != CardKind::end &&
           target == (source == CardKind::line ? source : CardKind::stage);
}

glm::vec2 on_graph(glm::vec2 at) {
    return glm::round(glm::clamp(at, -1e6F, 1e6F) * 2.0F) / 2.0F + 0.0F;
}

glm::vec2 free_place(QuestDocument& document, glm::vec2 at, Object own) {
    std::vector<CardView> views = view_cards(document);
    std::ranges::sort(views, {},
                      [&](const CardView& view) { return document.card(view.object).at.y; });
    for (const CardView& view : views) {
        const glm::vec2 min = document.card(view.object).at;
        const glm::vec2 max = min + view.size();
        if (view.object != own && at.x < max.x && at.x + card_width > min.x && at.y < max.y &&
            at.y + 6 > min.y) {
            at.y = max.y + 1.5F;
        }
    }
    return on_graph(at);
}

void move_cards(QuestDocument& document, glm::vec2 by) {
    for (const Object object : document.selection()) {
        document.objects.get<QuestCard>(object).at = on_graph(document.card(object).at + by);
    }
}

void arrange_cards(QuestDocument& document) {
    struct Visit {
        Object object;
        std::size_t column;
        float top;
    };
    std::vector<CardView> views = view_cards(document);
    std::map<Object, const CardView*> unplaced;
    std::vector<Object> starts;
    std::vector<Object> later;
    for (const CardView& view : views) {
        unplaced[view.object] = &view;
        const auto* line = document.objects.find<const xgame::DialogueLine>(view.object);
        (line != nullptr && line->with.empty() ? later : starts).push_back(view.object);
    }
    starts.insert(starts.end(), later.begin(), later.end());

    std::vector<float> bottoms{0.0F};  // Of each column.
    std::size_t end_column = 0;
    for (const Object start : starts) {
        std::vector<Visit> open{{start, 0, std::ranges::max(bottoms)}};
        if (document.card(start).kind == CardKind::end) {
            end_column = end_column == 0 ? bottoms.size() : end_column;
            open = {{start, end_column, 0}};
        }
        for (std::size_t index = 0; index < open.size(); ++index) {
            const Visit visit = open[index];
            const auto entry = unplaced.extract(visit.object);
            if (entry.empty()) {
                continue;
            }
            bottoms.resize(std::max(bottoms.size(), visit.column + 1));
            const glm::vec2 at =
                on_graph({static_cast<float>(visit.column) * (card_width + card_gap),
                          std::max(visit.top, bottoms[visit.column])});
            document.objects.get<QuestCard>(visit.object).at = at;
            bottoms[visit.column] = at.y + entry.mapped()->size().y + 1.5F;
            for (const CardRow& row : entry.mapped()->rows) {
                if (row.to && document.card(row.to).kind != CardKind::end) {
                    open.push_back({row.to, visit.column + 1, at.y});
                }
            }
        }
    }
}

}  // namespace xeditor
