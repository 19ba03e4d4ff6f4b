#include <xgfx/panels.hpp>

#include <xcore/error.hpp>

#include <algorithm>
#include <array>

namespace xgfx {
namespace {

constexpr int narrowest_grip = 8;

/// A panel, or a divider with a cell on each side.
struct Cell {
    Cell* parent = nullptr;
    std::array<std::unique_ptr<Cell>, 2> sides{};  // Left or top first.
    int axis = 0;
    float share = 0.5F;  // Of the first side.
    bool collapsed = false;
    mingl::Rect rect{};

    [[nodiscard]] bool is_panel() const { return sides[0] == nullptr; }
    [[nodiscard]] std::size_t place() const { return parent->sides[0].get() == this ? 0 : 1; }
    [[nodiscard]] bool is_shut() const {
        return is_panel() ? collapsed : sides[0]->is_shut() && sides[1]->is_shut();
    }
};

bool holds(const mingl::Rect& rect, glm::vec2 pixel) {
    return glm::all(glm::greaterThanEqual(pixel, glm::vec2(rect.position))) &&
           glm::all(glm::lessThan(pixel, glm::vec2(rect.position + rect.size)));
}

void check_share(float share) {
    if (std::isnan(share) || share < 0.0F || share > 1.0F) {
        xcore::reject("a panel's share must be from 0 to 1, not ", share);
    }
}

}  // namespace

struct Panels::Tree {
    PanelsOptions options;
    mingl::Rect area{};
    std::unique_ptr<Cell> root = std::make_unique<Cell>();
    xcore::HandlePool<PanelTag> handles{};
    std::vector<Cell*> cells{};  // By handle index.
    std::vector<Panel> panels{};
    Panel maximized{};
    Cell* dragged = nullptr;
    float grip = 0.0F;  // From the dragged divider to the cursor.

    [[nodiscard]] Cell& cell(Panel panel) const { return *cells[handles.check(panel, "panel")]; }

    [[nodiscard]] std::unique_ptr<Cell>& owner(const Cell& cell) {
        return cell.parent != nullptr ? cell.parent->sides[cell.place()] : root;
    }

    Panel name(Cell& cell) {
        const Panel panel = handles.acquire();
        cells.resize(handles.index_count());
        cells[panel.index] = &cell;
        panels.push_back(panel);
        return panel;
    }

    // There is no divider beside a side that has vanished.
    [[nodiscard]] int gap_in(const Cell& cell) const {
        const bool one_is_shut = cell.sides[0]->is_shut() || cell.sides[1]->is_shut();
        return one_is_shut && options.collapsed_size == 0 ? 0 : options.gap;
    }

    [[nodiscard]] std::int64_t least_size(const Cell& cell, int axis) const {
        if (cell.is_panel()) {
            return cell.collapsed ? options.collapsed_size : options.min_size;
        }
        const std::int64_t first = least_size(*cell.sides[0], axis);
        const std::int64_t second = least_size(*cell.sides[1], axis);
        return cell.axis == axis ? first + gap_in(cell) + second : std::max(first, second);
    }

    // What both sides of a divider have together.
    [[nodiscard]] int room_in(const Cell& cell) const {
        return std::max(cell.rect.size[cell.axis] - gap_in(cell), 0);
    }

    [[nodiscard]] int first_size(const Cell& cell) const {
        const std::int64_t room = room_in(cell);
        const std::int64_t first = least_size(*cell.sides[0], cell.axis);
        const std::int64_t second = least_size(*cell.sides[1], cell.axis);
        if (first + second > room) {
            return static_cast<int>(room * first / (first + second));
        }
        if (cell.sides[0]->is_shut() || cell.sides[1]->is_shut()) {
            return static_cast<int>(cell.sides[0]->is_shut() ? first : room - second);
        }
        const std::int64_t wanted = std::llround(static_cast<double>(room) * cell.share);
        return static_cast<int>(std::clamp(wanted, first, room - second));
    }

    void lay_out(Cell& cell, const mingl::Rect& rect) const {
        cell.rect = rect;
        if (cell.is_panel()) {
            return;
        }
        const int axis = cell.axis;
        mingl::Rect first = rect;
        mingl::Rect second = rect;
        first.size[axis] = first_size(cell);
        second.size[axis] = room_in(cell) - first.size[axis];
        second.position[axis] += rect.size[axis] - second.size[axis];
        lay_out(*cell.sides[0], first);
        lay_out(*cell.sides[1], second);
    }

    void lay_out() const { lay_out(*root, area); }

    [[nodiscard]] Panel first_panel_in(const Cell& cell) const {
        if (!cell.is_panel()) {
            return first_panel_in(*cell.sides[0]);
        }
        return *std::ranges::find(panels, &cell,
                                  [this](Panel panel) { return cells[panel.index]; });
    }

    void list_splits(const Cell& cell, std::vector<PanelSplit>& splits) const {
        if (!cell.is_panel()) {
            splits.push_back({first_panel_in(*cell.sides[1]), first_panel_in(cell),
                              cell.axis == 0 ? Side::right : Side::bottom, 1.0F - cell.share});
            list_splits(*cell.sides[0], splits);
            list_splits(*cell.sides[1], splits);
        }
    }

    // The divider that can be dragged from `pixel`, if there is one.
    [[nodiscard]] Cell* divider_at(Cell& cell, glm::vec2 pixel) const {
        if (cell.is_panel() || !holds(cell.rect, pixel)) {
            return nullptr;
        }
        const int axis = cell.axis;
        const float middle = static_cast<float>(cell.sides[1]->rect.position[axis]) -
                             static_cast<float>(options.gap) / 2.0F;
        const float reach = static_cast<float>(std::max(options.gap, narrowest_grip)) / 2.0F;
        if (std::abs(pixel[axis] - middle) <= reach && !cell.sides[0]->is_shut() &&
            !cell.sides[1]->is_shut()) {
            return &cell;
        }
        return divider_at(*cell.sides[pixel[axis] < middle ? 0 : 1], pixel);
    }
};

Panels::Panels(const PanelsOptions& options) : tree_(new Tree{options}) {
    if (std::min({options.gap, options.min_size, options.collapsed_size}) < 0) {
        xcore::reject("the gap and the sizes of panels cannot be negative");
    }
    tree_->name(*tree_->root);
}

Panels::Panels(Panels&&) noexcept = default;
Panels& Panels::operator=(Panels&&) noexcept = default;
Panels::~Panels() = default;

void Panels::set_area(const mingl::Rect& area) {
    if (area.size.x < 0 || area.size.y < 0) {
        xcore::reject("the panels' area cannot be ", area.size.x, " x ", area.size.y);
    }
    tree_->area = area;
    tree_->lay_out();
}

std::span<const Panel> Panels::all() const {
    return tree_->panels;
}

mingl::Rect Panels::rect(Panel panel) const {
    const Cell& cell = tree_->cell(panel);
    if (tree_->maximized == panel) {
        return tree_->area;
    }
    const bool vanished = cell.collapsed && tree_->options.collapsed_size == 0;
    if (tree_->maximized || vanished || cell.rect.size.x == 0 || cell.rect.size.y == 0) {
        return {.position = cell.rect.position};
    }
    return cell.rect;
}

Panel Panels::panel_at(glm::vec2 pixel) const {
    const auto found = std::ranges::find_if(
        tree_->panels, [this, pixel](Panel panel) { return holds(rect(panel), pixel); });
    return found != tree_->panels.end() ? *found : Panel();
}

std::optional<int> Panels::divider_axis_at(glm::vec2 pixel) const {
    const Cell* divider = tree_->maximized ? nullptr : tree_->divider_at(*tree_->root, pixel);
    return divider != nullptr ? std::optional(divider->axis) : std::nullopt;
}

std::vector<PanelSplit> Panels::splits() const {
    std::vector<PanelSplit> splits{{tree_->first_panel_in(*tree_->root)}};
    tree_->list_splits(*tree_->root, splits);
    return splits;
}

Panel Panels::split(Panel panel, Side side, float share) {
    Cell& old = tree_->cell(panel);
    check_share(share);
    const std::size_t place = side == Side::left || side == Side::top ? 0 : 1;
    auto divider = std::make_unique<Cell>();
    divider->parent = old.parent;
    divider->axis = side == Side::left || side == Side::right ? 0 : 1;
    divider->share = place == 0 ? share : 1.0F - share;
    divider->sides[place] = std::make_unique<Cell>();
    divider->sides[place]->parent = divider.get();
    const Panel added = tree_->name(*divider->sides[place]);

    std::unique_ptr<Cell>& owner = tree_->owner(old);
    old.parent = divider.get();
    divider->sides[1 - place] = std::move(owner);
    owner = std::move(divider);
    tree_->lay_out();
    return added;
}

void Panels::remove(Panel panel) {
    const Cell& cell = tree_->cell(panel);
    if (cell.parent == nullptr) {
        xcore::reject("the only panel cannot be removed");
    }
    Cell& divider = *cell.parent;
    std::unique_ptr<Cell> other = std::move(divider.sides[1 - cell.place()]);
    other->parent = divider.parent;
    tree_->owner(divider) = std::move(other);

    tree_->handles.release(panel);
    std::erase(tree_->panels, panel);
    tree_->dragged = nullptr;
    if (tree_->maximized == panel) {
        tree_->maximized = {};
    }
    tree_->lay_out();
}

float Panels::share(Panel panel) const {
    const Cell& cell = tree_->cell(panel);
    if (cell.parent == nullptr) {
        return 1.0F;
    }
    return cell.place() == 0 ? cell.parent->share : 1.0F - cell.parent->share;
}

void Panels::set_share(Panel panel, float share) {
    const Cell& cell = tree_->cell(panel);
    check_share(share);
    if (cell.parent != nullptr) {
        cell.parent->share = cell.place() == 0 ? share : 1.0F - share;
        tree_->lay_out();
    }
}

bool Panels::drag(const mingl::Input& input) {
    Tree& tree = *tree_;
    const glm::vec2 cursor = input.cursor();
    if (!input.held(mingl::MouseButton::left) || tree.maximized || !xcore::is_finite(cursor)) {
        tree.dragged = nullptr;
        return false;
    }
    const bool grabs = input.pressed(mingl::MouseButton::left);
    if (grabs) {
        tree.dragged = tree.divider_at(*tree.root, cursor);
    }
    if (tree.dragged == nullptr) {
        return false;
    }

    Cell& divider = *tree.dragged;
    const float along =
        cursor[divider.axis] - static_cast<float>(divider.rect.position[divider.axis]);
    if (grabs) {
        tree.grip = along - static_cast<float>(divider.sides[0]->rect.size[divider.axis]);
    } else if (const auto room = static_cast<float>(tree.room_in(divider)); room > 0.0F) {
        divider.share = std::clamp((along - tree.grip) / room, 0.0F, 1.0F);
        tree.lay_out();
    }
    return true;
}

void Panels::set_collapsed(Panel panel, bool collapsed) {
    tree_->cell(panel).collapsed = collapsed;
    tree_->dragged = nullptr;
    tree_->lay_out();
}

bool Panels::collapsed(Panel panel) const {
    return tree_->cell(panel).collapsed;
}

void Panels::set_maximized(Panel panel) {
    if (panel) {
        tree_->handles.check(panel, "panel");
    }
    tree_->maximized = panel;
}

Panel Panels::maximized() const {
    return tree_->maximized;
}

}  // namespace xgfx
