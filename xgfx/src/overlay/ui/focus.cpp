// Spatial navigation, as on a television or a console: a direction leads to the nearest widget that
// way. The search starts in the list that has the focus and widens outwards, so that an item which
// is scrolled out of view comes before a button below its list.

#include "overlay/ui/focus.hpp"

#include <cfloat>
#include <utility>

namespace xgfx::detail {
namespace {

// Is negative where they overlap.
float room_between(const UiArea& first, const UiArea& second, int axis) {
    return std::max(first.lower[axis] - second.upper[axis], second.lower[axis] - first.upper[axis]);
}

// Returns FLT_MAX for what is not that way. What is in line comes before what is a little nearer.
float cost_of_move(const UiArea& from, const UiArea& to, glm::ivec2 direction, bool may_veer) {
    const int axis = direction.x != 0 ? 0 : 1;
    const float ahead =
        direction[axis] > 0 ? to.lower[axis] - from.upper[axis] : from.lower[axis] - to.upper[axis];
    const float aside = room_between(from, to, 1 - axis);
    if (ahead < -1.0F || (aside >= 0.0F && !may_veer)) {
        return FLT_MAX;
    }
    const float veering = aside >= 0.0F ? 0.75F * to.size().y + 0.05F * aside : 0.0F;
    return ahead + veering + 0.002F * std::abs(to.lower[1 - axis] - from.lower[1 - axis]);
}

// Searches what is inside the list or panel `scope`, or with -1 all, but not inside `from`.
int nearest_widget(const WidgetTree& tree, int from, const UiArea& start, glm::ivec2 direction,
                   int scope) {
    const auto is_in_row = [&](int place) {
        const Widget::Kind kind = tree[tree[place].parent].kind;
        return kind == Widget::Kind::row || kind == Widget::Kind::binder;
    };
    int best = -1;
    float least = FLT_MAX;
    for (int place = scope + 1; place < (scope < 0 ? tree.size() : tree[scope].end); ++place) {
        const Widget& widget = tree[place];
        const UiArea area = widget.scroller == scope ? widget.area : widget.visible();
        if ((place >= from && place < tree[from].end) || !tree.is_focusable(place) ||
            area.empty()) {
            continue;
        }
        const bool may_veer = direction.y != 0 || scope < 0 || !is_in_row(place);
        if (const float cost = cost_of_move(start, area, direction, may_veer); cost < least) {
            best = place;
            least = cost;
        }
    }
    return best;
}

// A list is entered at its near end, however it is scrolled, so that no item is passed over.
int entry_of_list(const WidgetTree& tree, int found, int from, UiArea start, glm::ivec2 direction) {
    const int place = tree[found].scroller;
    const Widget& list = tree[place];
    if (list.kind != Widget::Kind::list || direction.y == 0 ||
        room_between(start, list.area, 1) < 0.0F) {
        return found;
    }
    start.lower.y = start.upper.y =
        (direction.y > 0 ? list.area.lower.y : list.area.upper.y + list.overflow) -
        list.memory->scroll;
    const int entry = nearest_widget(tree, from, start, direction, place);
    return entry >= 0 ? entry : found;
}

// If the panel shows the same menu, returns the widget that has taken the place of a vanished one.
int successor_of(int lost, const WidgetTree& tree, const WidgetTree& before) {
    const int old_panel = before[lost].panel;
    const int panel = tree.find(before[old_panel].id);
    if (panel < tree.floor) {
        return -1;
    }
    int rank = 0;
    int survivors = 0;
    int others = 0;
    for (int place = old_panel; place < before[old_panel].end; ++place) {
        if (place != lost && before.is_focusable(place)) {
            rank += place < lost ? 1 : 0;
            survivors += tree.find(before[place].id) >= 0 ? 1 : 0;
            ++others;
        }
    }
    int successor = -1;
    for (int place = panel; place < tree[panel].end && rank >= 0 && 2 * survivors >= others;
         ++place) {
        if (tree.is_focusable(place)) {
            successor = place;
            --rank;
        }
    }
    return successor;
}

}  // namespace

void UiFocus::set(WidgetId id, bool reveals) {
    id_ = id;
    reveals_ = reveals;
}

bool UiFocus::take_reveal() {
    return std::exchange(reveals_, false);
}

void UiFocus::move(const WidgetTree& tree, glm::ivec2 direction, bool wraps) {
    int from = tree.find(id_);
    if (from < 0) {
        return;
    }
    UiArea start = tree[from].area;
    while (true) {
        const int scope = tree[from].scroller;
        if (const int next = nearest_widget(tree, from, start, direction, scope); next >= 0) {
            set(tree[tree[next].scroller == scope
                         ? next
                         : entry_of_list(tree, next, from, start, direction)]
                    .id,
                true);
            return;
        }
        if (scope < 0) {
            break;
        }
        from = scope;
        start = {glm::clamp(start.lower, tree[scope].area.lower, tree[scope].area.upper),
                 glm::clamp(start.upper, tree[scope].area.lower, tree[scope].area.upper)};
    }
    if (direction.y != 0) {
        step(tree, direction.y, wraps);
    }
}

void UiFocus::step(const WidgetTree& tree, int way, bool wraps) {
    const int from = tree.find(id_);
    for (int count = 1; from >= 0 && count <= tree.size(); ++count) {
        const int beyond = from + way * count;
        const int place = (beyond + tree.size()) % tree.size();
        if (tree.is_focusable(place) && (wraps || place == beyond)) {
            set(tree[place].id, true);
            return;
        }
    }
}

void UiFocus::follow_scrolling(const WidgetTree& tree) {
    const auto is_in_view = [&](int place) {
        return tree[place].visible().size().y >= tree[place].area.size().y;
    };
    const int from = tree.find(id_);
    if (from < 0 || is_in_view(from)) {
        return;
    }
    const int scope = tree[from].scroller;
    float least = FLT_MAX;
    for (int place = scope + 1; place < tree[scope].end; ++place) {
        const float distance = glm::distance(tree[place].area.lower, tree[from].area.lower);
        if (tree.is_focusable(place) && is_in_view(place) && distance < least) {
            id_ = tree[place].id;
            least = distance;
        }
    }
}

void UiFocus::settle(const WidgetTree& tree, const WidgetTree& before) {
    if (tree.is_focusable(tree.find(id_))) {
        return;
    }
    const int lost = before.find(id_);
    if (const int place = lost < 0 ? -1 : successor_of(lost, tree, before); place >= 0) {
        set(tree[place].id, true);
        return;
    }
    for (std::size_t depth = history_.size(); depth-- > 0;) {
        if (tree.is_focusable(tree.find(history_[depth]))) {
            set(history_[depth], true);
            history_.resize(depth);
            return;
        }
    }
    int first = tree.floor;
    while (first < tree.size() && !tree.is_focusable(first)) {
        ++first;
    }
    if (first == tree.size() && tree.floor == 0) {
        history_.clear();
    } else if (id_ != 0 && history_.size() < longest_history) {
        history_.push_back(id_);
    }
    set(first < tree.size() ? tree[first].id : 0, true);
}

}  // namespace xgfx::detail
