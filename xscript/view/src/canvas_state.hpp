#pragma once

#include <xscript/canvas.hpp>

#include <xcore/assets/asset.hpp>
#include <xscript/scripts.hpp>
#include <xworld/quest_widgets.hpp>

#include <map>

namespace xscript::detail {

/// No length or place on the canvas is further from 0 than this many units.
inline constexpr double canvas_extent = 100'000.0;

inline const xcore::FieldOptions color_field{.min = 0, .max = 1e6, .hint = xcore::FieldHint::color};
inline const xcore::FieldOptions length_field{.min = 0, .max = canvas_extent};
inline const xcore::FieldOptions text_size_field{.min = 1, .max = 256};

/// These two stand for xgfx's enums, which have no field tables.
enum class CanvasAnchor {};
enum class CanvasAlign {};

void describe(xcore::FieldTable<CanvasAnchor>& table);
void describe(xcore::FieldTable<CanvasAlign>& table);

struct CanvasState {
    /// What a mod has drawn in this frame.
    struct Spent {
        int calls = 0;
        std::size_t text_bytes = 0;
        float screens = 0.0F;
        std::vector<const void*> assets{};
    };

    /// Throws unless scripts may draw now, and counts a call that covers that many pixels against
    /// a mod's limits.
    void spend(std::size_t text_bytes = 0, float pixels = 0.0F);
    /// These return nothing while the file is loading.
    [[nodiscard]] const mingl::Image* image(std::string_view path);
    [[nodiscard]] const xgfx::Font* font(std::string_view path);

    Scripts& scripts;
    Controls& controls;
    ScriptCamera& camera;
    DrawingLimits limits;
    xgfx::Ui ui{};
    std::optional<xworld::QuestWidgets> quest_widgets{};
    std::map<std::string, Spent, std::less<>> spent{};  ///< By the names of the mods.
    int depth = 0;                                      ///< Of the groups of widgets that are open.

    // These are as of the last `begin`.
    glm::vec2 window{1280.0F, 720.0F};  ///< In pixels.
    float scale = 1.0F;                 ///< The pixels in a unit.
    glm::vec2 cursor{0.0F};
    float seconds = 0.0F;
    xgfx::Overlay* overlay = nullptr;
    bool is_open = false;

private:
    [[nodiscard]] Spent* spent_by_caller();
    void count_asset(const xcore::AssetHandle& asset);
};

void expose_drawing(CanvasState& canvas);
void expose_widgets(CanvasState& canvas);

}  // namespace xscript::detail
