// The Outliner keeps the tree as a flat list of the rows that are not folded away, and draws only
// those in sight. The list is made again after each step, in time that is linear in the objects.

#include <xworld/components/identity.hpp>

#include "core/session.hpp"
#include "widgets/controls.hpp"
#include "widgets/object_panels.hpp"

#include <algorithm>
#include <unordered_map>

namespace xeditor {
namespace {

class Outliner final : public Panel {
public:
    Outliner(Document& document, OutlinerOptions options)
        : document_(document), objects_(document.objects), options_(std::move(options)) {}

    void draw(PanelContext& context) override {
        ImGui::SetNextItemWidth(-FLT_MIN);
        is_stale_ |= search_box(filter_, "Search objects");
        const bool reveals = selection_revision_ != document_.selection_revision();
        if (reveals) {
            anchor_ = document_.active();
            unfold_above(anchor_);
        }
        if (is_stale_ || count_ != objects_.size() ||
            (revision_ != document_.revision() && !document_.is_editing())) {
            find_rows();
        }

        ImGui::BeginChild("##rows");
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        const float height = std::round(em(1.45F));
        if (follow_arrows() || reveals) {
            scroll_to(row_of(document_.active()), height);
            context.wants_next_frame = true;
        }
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows_.size()), height);
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                draw_row(static_cast<std::size_t>(row), height);
            }
        }
        ImGui::PopStyleVar();
        draw_rest(height);
        draw_menu();
        ImGui::EndChild();
        selection_revision_ = document_.selection_revision();
    }

private:
    struct Row {
        Object object{};
        int depth = 0;
        bool has_children = false;
        bool is_open = false;
    };

    [[nodiscard]] bool lists(Object object) const {
        return options_.lists ? options_.lists(object) : is_listed(document_, object);
    }

    [[nodiscard]] Object parent_of(Object object) const {
        const auto* parent = objects_.find<const xworld::Parent>(object);
        return parent != nullptr && objects_.alive(parent->object) ? parent->object : Object{};
    }

    // The insides of a prefab are folded away at first.
    [[nodiscard]] bool is_open(Object object) const {
        const auto chosen = is_open_.find(objects_.id_of(object));
        if (chosen != is_open_.end()) {
            return chosen->second;
        }
        const xcore::Type* instance = objects_.find_type("instance");
        return instance == nullptr || !objects_.read(object, *instance);
    }

    void set_open(Object object, bool opens) {
        is_stale_ |= is_open(object) != opens;
        is_open_[objects_.id_of(object)] = opens;
    }

    // Calls `visit` for each object above this one. The count guards against a circle of parents.
    void each_above(Object object, const std::function<void(Object)>& visit) const {
        for (std::size_t left = objects_.size(); left > 0 && parent_of(object); --left) {
            object = parent_of(object);
            visit(object);
        }
    }

    void unfold_above(Object object) {
        each_above(object, [&](Object above) { set_open(above, true); });
    }

    void find_rows() {
        is_stale_ = false;
        revision_ = document_.revision();
        count_ = objects_.size();
        rows_.clear();
        std::vector<Object> listed = objects_.all();
        std::erase_if(listed, [&](Object object) { return !lists(object); });
        if (filter_.empty()) {
            find_tree(listed);
            return;
        }
        for (const Object object : listed) {
            if (matches_filter(label_of(document_, object), filter_)) {
                rows_.push_back({object});
            }
        }
    }

    void find_tree(std::span<const Object> listed) {
        struct Links {
            bool is_listed = false;
            Object first_child{};
            Object next{};
        };
        std::vector<Links> links;
        for (const Object object : listed) {
            links.resize(std::max<std::size_t>(links.size(), object.index + 1));
            links[object.index].is_listed = true;
        }
        Object first_root;
        for (std::size_t index = listed.size(); index-- > 0;) {
            const Object parent = parent_of(listed[index]);
            const bool is_child =
                parent && parent.index < links.size() && links[parent.index].is_listed;
            Object& first = is_child ? links[parent.index].first_child : first_root;
            links[listed[index].index].next = std::exchange(first, listed[index]);
        }
        std::vector<Object> next_at_depth{first_root};
        while (!next_at_depth.empty()) {
            const Object object = next_at_depth.back();
            if (!object) {
                next_at_depth.pop_back();
                continue;
            }
            const Links& its = links[object.index];
            const bool has_children = static_cast<bool>(its.first_child);
            rows_.push_back({object, static_cast<int>(next_at_depth.size()) - 1, has_children,
                             has_children && is_open(object)});
            next_at_depth.back() = its.next;
            if (rows_.back().is_open) {
                next_at_depth.push_back(its.first_child);
            }
        }
    }

    [[nodiscard]] std::size_t row_of(Object object) const {
        return static_cast<std::size_t>(std::ranges::find(rows_, object, &Row::object) -
                                        rows_.begin());
    }

    void scroll_to(std::size_t row, float height) const {
        const float top = static_cast<float>(row) * height;
        const float least = std::min(top, top + height - ImGui::GetWindowHeight());
        if (row < rows_.size()) {
            ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), least, top));
        }
    }

    bool follow_arrows() {
        const auto pressed = [](ImGuiKey key) {
            return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
        };
        const bool is_down = pressed(ImGuiKey_DownArrow);
        if ((!is_down && !pressed(ImGuiKey_UpArrow)) || !ImGui::IsWindowFocused() ||
            ImGui::IsAnyItemActive()) {
            return false;
        }
        const std::size_t row = row_of(document_.active());
        const std::size_t next = is_down ? row + 1 : row - 1;
        if (next < rows_.size()) {
            choose(next);
        }
        return true;
    }

    void choose(std::size_t row) {
        const ImGuiIO& io = ImGui::GetIO();
        const std::size_t first = row_of(anchor_);
        if (io.KeyShift && first < rows_.size()) {
            std::vector<Object> range;
            if (io.KeyCtrl) {
                range.assign(document_.selection().begin(), document_.selection().end());
            }
            for (std::size_t each = first; each != row; each = each < row ? each + 1 : each - 1) {
                range.push_back(rows_[each].object);
            }
            range.push_back(rows_[row].object);
            document_.select(range);
            return;
        }
        anchor_ = rows_[row].object;
        if (io.KeyCtrl) {
            document_.toggle_selected(anchor_);
        } else {
            document_.select(anchor_);
        }
    }

    void draw_row(std::size_t index, float height) {
        const Row row = rows_[index];
        const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
        const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
        const float left = corner.x + std::min(static_cast<float>(row.depth) * em(0.8F), width / 2);
        const std::string label = label_of(document_, row.object);
        ImGui::PushID(static_cast<int>(objects_.id_of(row.object)));
        if (row.object == renamed_) {
            draw_rename(left + em(2) - corner.x, height);
            ImGui::PopID();
            return;
        }
        const bool is_clicked = ImGui::InvisibleButton("##row", {width, height});
        mark("outliner/" + label);
        mark("outliner/" + label + "/fold", {left, corner.y}, {left + em(), corner.y + height});
        const float mouse = ImGui::GetMousePos().x;
        const bool is_on_arrow = row.has_children && mouse >= left && mouse < left + em();
        if (is_clicked && is_on_arrow) {
            set_open(row.object, !row.is_open);
        } else if (is_clicked) {
            choose(index);
        }
        const bool is_hovered = ImGui::IsItemHovered();
        if (is_hovered && !is_on_arrow) {
            take_other_clicks(row.object, label);
        }

        ImDrawList& list = *ImGui::GetWindowDrawList();
        const bool is_selected = document_.is_selected(row.object);
        if (is_selected || is_hovered) {
            list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                               is_selected ? colors::accent_fill : colors::header, em(0.2F));
        }
        const float middle = corner.y + height / 2;
        if (row.has_children) {
            draw_icon(list, row.is_open ? Icon::down : Icon::right, {left + em(0.5F), middle},
                      em(0.85F), colors::dim_text);
        }
        draw_icon(list, options_.icon ? options_.icon(row.object) : icon_of(document_, row.object),
                  {left + em(1.55F), middle}, em(), is_selected ? colors::text : colors::dim_text);
        draw_fitted(list, {left + em(2.4F), middle - em(0.5F)}, corner.x + width - left - em(2.5F),
                    label);
        offer_drag(row.object, label);
        take_drop(row.object);
        ImGui::PopID();
    }

    void take_other_clicks(Object object, const std::string& label) {
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !io.KeyCtrl && !io.KeyShift &&
            document_.active() == object && is_enabled("edit.rename")) {
            renamed_ = object;
            new_name_ = label;
            starts_rename_ = true;
        }
        if (ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
            if (!document_.is_selected(object)) {
                document_.select(object);
            }
            opens_menu_ = true;
        }
    }

    void draw_rename(float indent, float height) {
        const ImVec2 corner = ImGui::GetCursorPos();
        ImGui::SetCursorPosX(corner.x + indent);
        // The field takes the keys once the second click is over, which would move its cursor.
        if (starts_rename_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            ImGui::SetKeyboardFocusHere();
            starts_rename_ = false;
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        input_text("##name", new_name_, ImGuiInputTextFlags_AutoSelectAll);
        if (ImGui::IsItemDeactivated()) {
            if (!new_name_.empty() && new_name_ != label_of(document_, renamed_)) {
                document_.select(renamed_);
                document_.session.request("edit.rename", xcore::Value::Map{{"name", new_name_}});
            }
            renamed_ = {};
        }
        ImGui::SetCursorPos(corner);
        ImGui::Dummy({1, height});
    }

    [[nodiscard]] bool is_enabled(std::string_view name) const {
        const Action* action = document_.session.find_action(name);
        return action != nullptr && document_.session.is_enabled(*action);
    }

    void offer_drag(Object object, const std::string& label) {
        if (ImGui::BeginDragDropSource()) {
            const xgame::ObjectId id = objects_.id_of(object);
            ImGui::SetDragDropPayload(object_payload, &id, sizeof id);
            const std::size_t count =
                document_.is_selected(object) ? document_.selection().size() : 1;
            show_text(count > 1 ? xcore::concat(count, " objects") : label);
            ImGui::EndDragDropSource();
        }
    }

    // An object cannot go below itself, so such a row does not light up.
    void take_drop(Object target) {
        const ImGuiPayload* payload = ImGui::GetDragDropPayload();
        const Action* action =
            payload != nullptr ? document_.session.find_action("object.parent") : nullptr;
        if (action == nullptr || !document_.session.applies(*action) ||
            !payload->IsDataType(object_payload) || !ImGui::BeginDragDropTarget()) {
            return;
        }
        const Object dragged =
            objects_.with_id(*static_cast<const xgame::ObjectId*>(payload->Data));
        const bool takes_selection = document_.is_selected(dragged);
        bool is_circular = false;
        const auto check = [&](Object above) {
            is_circular |= takes_selection ? document_.is_selected(above) : above == dragged;
        };
        check(target);
        each_above(target, check);
        if (!is_circular && ImGui::AcceptDragDropPayload(object_payload) != nullptr) {
            if (!takes_selection) {
                document_.select(dragged);
            }
            const xcore::Value parent = target ? result_of(document_, target) : xcore::Value();
            document_.session.request("object.parent", xcore::Value::Map{{"parent", parent}});
            set_open(target, true);
        }
        ImGui::EndDragDropTarget();
    }

    // The room below the last row deselects, and takes objects out of their parents.
    void draw_rest(float height) {
        if (rows_.empty()) {
            show_placeholder(filter_.empty() ? Icon::cube : Icon::search,
                             filter_.empty() ? "There is nothing here yet. Use the menu Add."
                                             : "No object has such a name.");
        }
        const ImVec2 room = ImGui::GetContentRegionAvail();
        if (ImGui::InvisibleButton("##rest", {std::max(room.x, 1.0F), std::max(room.y, height)})) {
            document_.select(Object{});
        }
        mark("outliner/");
        take_drop({});
    }

    void draw_menu() {
        if (std::exchange(opens_menu_, false)) {
            ImGui::OpenPopup("##menu");
        }
        if (ImGui::BeginPopup("##menu")) {
            for (const std::string& action : options_.menu) {
                if (action.empty()) {
                    ImGui::Separator();
                } else {
                    action_menu_item(document_.session, action);
                }
            }
            ImGui::EndPopup();
        }
    }

    Document& document_;
    xgame::Objects& objects_;
    OutlinerOptions options_;
    std::string filter_;
    std::vector<Row> rows_;
    std::unordered_map<xgame::ObjectId, bool> is_open_;
    Object anchor_;  // Where a range begins.
    Object renamed_;
    std::string new_name_;
    std::uint64_t revision_ = 0;
    std::uint64_t selection_revision_ = UINT64_MAX;
    std::size_t count_ = 0;
    bool is_stale_ = true;
    bool starts_rename_ = false;
    bool opens_menu_ = false;
};

}  // namespace

PanelKind outliner_panel(Document& document, OutlinerOptions options) {
    return {"Outliner", [&document, options = std::move(options)] {
                return std::make_unique<Outliner>(document, options);
            }};
}

}  // namespace xeditor
