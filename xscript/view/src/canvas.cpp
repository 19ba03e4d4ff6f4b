#include <xscript/canvas.hpp>

#include <xcore/profile.hpp>
#include <xscript/controls.hpp>
#include <xscript/script_camera.hpp>
#include <xworld/world.hpp>

#include "canvas_state.hpp"

namespace xscript {
namespace detail {

void describe(xcore::FieldTable<CanvasAnchor>& table) {
    table.name("anchor").values({"top_left", "top", "top_right", "left", "center", "right",
                                 "bottom_left", "bottom", "bottom_right"});
}

void describe(xcore::FieldTable<CanvasAlign>& table) {
    table.name("text_align").values({"automatic", "left", "center", "right", "start", "end"});
}

CanvasState::Spent* CanvasState::spent_by_caller() {
    const Caller caller = scripts.caller();
    if (!caller.is_mod) {
        return nullptr;
    }
    const auto found = spent.find(caller.name);
    return found != spent.end() ? &found->second : &spent[std::string(caller.name)];
}

void CanvasState::spend(std::size_t text_bytes, float pixels) {
    if (!is_open || controls.is_ticking()) {
        xcore::reject("drawing belongs in a `draw` handler, or in the `frame` of a state");
    }
    Spent* mod = spent_by_caller();
    if (mod == nullptr) {
        return;
    }
    const auto check = [](auto used, auto limit, const char* what) {
        if (static_cast<double>(used) > static_cast<double>(limit)) {
            xcore::fail(xcore::ErrorCode::too_large, "a mod can draw ", limit, what, " in a frame");
        }
    };
    const float share = pixels / (window.x * window.y);
    check(mod->calls + 1, limits.calls, " shapes, texts and widgets");
    check(mod->text_bytes + text_bytes, limits.text_bytes, " bytes of text");
    check(mod->screens + share, limits.screens, " times the window's area");
    ++mod->calls;
    mod->text_bytes += text_bytes;
    mod->screens += share;
}

void CanvasState::count_asset(const xcore::AssetHandle& asset) {
    Spent* mod = spent_by_caller();
    if (mod == nullptr || std::ranges::find(mod->assets, asset.id()) != mod->assets.end()) {
        return;
    }
    if (std::ssize(mod->assets) >= limits.assets) {
        xcore::fail(xcore::ErrorCode::too_large, "a mod can draw ", limits.assets,
                    " different images and fonts in a frame");
    }
    mod->assets.push_back(asset.id());
}

// The world's assets keep what was asked for lately, so no handle need be kept.
const mingl::Image* CanvasState::image(std::string_view path) {
    const auto asset = scripts.world().assets.load<mingl::Image>(path, "image");
    count_asset(asset);
    return asset.ready() ? &asset.get() : nullptr;
}

const xgfx::Font* CanvasState::font(std::string_view path) {
    const auto asset = scripts.world().assets.load<xgfx::Font>(path, "font");
    count_asset(asset);
    return asset.ready() ? &asset.get() : nullptr;
}

}  // namespace detail

Canvas::Canvas(Scripts& scripts, Controls& controls, ScriptCamera& camera,
               const DrawingLimits& limits)
    : state_(new detail::CanvasState{scripts, controls, camera, limits}) {
    if (xcore::Assets& assets = scripts.world().assets; !assets.has_loader<xgfx::Font>("font")) {
        assets.add_loader<xgfx::Font>(
            "font", [](xcore::AssetSource& source) { return xgfx::Font(source.bytes()); },
            xgfx::Font());
    }
    detail::expose_drawing(*state_);
    detail::expose_widgets(*state_);
}

Canvas::~Canvas() = default;

void Canvas::begin(xcore::Input& input, const mingl::Frame& frame, xgfx::Overlay* overlay) {
    constexpr float units_in_window = 720.0F;
    detail::CanvasState& canvas = *state_;
    canvas.ui.begin(input, frame);
    if (frame.size.x > 0 && frame.size.y > 0) {  // It is not minimised.
        canvas.window = frame.size;
        canvas.scale = std::min(canvas.window.x, canvas.window.y) / units_in_window;
    }
    canvas.cursor = input.cursor();
    canvas.seconds = frame.seconds;
    canvas.overlay = overlay;
    canvas.is_open = true;
    for (auto& [name, mod] : canvas.spent) {
        mod.assets.clear();
        mod = {.assets = std::move(mod.assets)};
    }
}

void Canvas::end() {
    const xcore::ProfileScope scope("Script drawing");
    detail::CanvasState& canvas = *state_;
    if (!canvas.is_open) {
        xcore::reject("Canvas::end must follow Canvas::begin");
    }
    canvas.scripts.dispatch("draw", canvas.seconds);
    canvas.is_open = false;
    if (canvas.overlay != nullptr) {
        canvas.ui.end(*canvas.overlay);
    } else {
        canvas.ui.end();
    }
}

xgfx::Ui& Canvas::ui() {
    return state_->ui;
}

void Canvas::expose_quests(xworld::Quests& quests) {
    detail::CanvasState& canvas = *state_;
    xworld::QuestWidgets& widgets = canvas.quest_widgets.emplace(canvas.ui, quests);
    canvas.scripts.expose(
        "ui.dialogue",
        [&](xgame::Object player) {
            canvas.spend();
            if (const auto answer = widgets.dialogue(player)) {
                quests.choose(player, *answer);
            }
        },
        {"player", "Shows the player's conversation, if any, and takes their answer.", false});
    canvas.scripts.expose(
        "ui.journal",
        [&] {
            canvas.spend();
            return widgets.journal();
        },
        {"", "Shows the journal of quests, and returns false when the player closes it.", false});
    canvas.scripts.expose(
        "ui.quest_tracker",
        [&](std::optional<detail::CanvasAnchor> corner) {
            canvas.spend();
            widgets.tracker(corner ? static_cast<xgfx::Anchor>(*corner) : xgfx::Anchor::top_right);
        },
        {"corner", "Lists the objectives of the active quests.", false});
    canvas.scripts.expose(
        "draw.quest_markers",
        [&](const glm::vec3& from) {
            canvas.spend();
            if (canvas.overlay != nullptr) {
                widgets.markers(*canvas.overlay, canvas.camera.camera(), canvas.window, from);
            }
        },
        {"from", "Marks each objective, with its distance from that place.", false});
}

}  // namespace xscript
