#pragma once

#include "core/document.hpp"
#include "window/settings.hpp"

namespace xeditor {

/// The panels of one document, with their title bars.
class PanelLayout {
public:
    /// One panel. Its number counts those of the layout in the order of their making.
    struct Slot {
        xgfx::Panel place;
        std::string kind;
        std::string id;  ///< That of its ImGui window.
        std::unique_ptr<Panel> panel{};
    };

    /// `kinds` are offered besides the document's own. If the stored layout does not suit the
    /// document, its default one is used.
    PanelLayout(std::shared_ptr<Document> document, std::vector<PanelKind> kinds,
                std::span<const Settings::Place> stored);

    void draw(PanelContext& context, const mingl::Rect& area);

    [[nodiscard]] Document& document() const { return *document_; }
    [[nodiscard]] std::span<const Slot> slots() const { return slots_; }
    [[nodiscard]] const xgfx::Panels& panels() const { return panels_; }
    /// Returns the first panel of that kind, or null.
    [[nodiscard]] const Slot* find(std::string_view kind) const;
    /// Returns the number of the panel that was last clicked, or pointed at as a key was pressed.
    [[nodiscard]] std::size_t active() const { return active_; }

    // These work on the active panel. Those that take a kind throw if there is no such kind.

    void activate(std::string_view kind);
    void set_kind(std::string_view kind);
    void split(xgfx::Side side);
    void toggle_collapsed();
    void toggle_maximized();
    void close();
    /// Brings a panel of that kind into sight, and adds one if there is none.
    void open(std::string_view kind);
    void reset();

    /// Returns the layout if the user has changed it since the last call. It is empty after
    /// `reset`.
    [[nodiscard]] std::optional<std::vector<Settings::Place>> take_change();

private:
    [[nodiscard]] const PanelKind& kind_called(std::string_view name) const;
    [[nodiscard]] std::vector<Settings::Place> places() const;
    [[nodiscard]] std::vector<xgfx::Panel> arrange(std::span<const Settings::Place> places);
    void build(std::span<const Settings::Place> places);
    void add_slot(xgfx::Panel place, std::string_view kind);
    void fit_to_font();
    void drag_dividers(PanelContext& context);
    void draw_title(std::size_t index, const mingl::Rect& rect);
    void draw_title_buttons(const Slot& slot) const;
    void draw_menu();

    std::shared_ptr<Document> document_;  // It outlives the panels.
    std::vector<PanelKind> kinds_;
    xgfx::Panels panels_;
    std::vector<Slot> slots_;
    std::size_t active_ = 0;
    int title_height_ = 0;
    std::optional<int> dragged_axis_;
    bool is_changed_ = false;
    bool is_default_ = false;
};

}  // namespace xeditor
