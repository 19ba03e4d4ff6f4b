#include <xgfx/imgui.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "imgui_input.hpp"
#include "imgui_painter.hpp"

#include <algorithm>
#include <list>
#include <utility>

namespace xgfx {
namespace {

struct DestroyContext {
    void operator()(ImGuiContext* context) const { ImGui::DestroyContext(context); }
};

ImGuiContext* make_context() {
    ImGuiContext* context = ImGui::CreateContext();
    ImGui::SetCurrentContext(context);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasMouseCursors;
    return context;
}

float checked_font_size(float size) {
    if (std::isnan(size) || size < 4.0F || size > 128.0F) {
        xcore::reject("the size of ImGui's font must be from 4 to 128, not ", size);
    }
    return size;
}

mingl::CursorIcon shape_of(ImGuiMouseCursor cursor) {
    switch (cursor) {
    case ImGuiMouseCursor_TextInput:
        return mingl::CursorIcon::text;
    case ImGuiMouseCursor_ResizeAll:
        return mingl::CursorIcon::crosshair;
    case ImGuiMouseCursor_ResizeNS:
        return mingl::CursorIcon::up_down;
    case ImGuiMouseCursor_ResizeEW:
        return mingl::CursorIcon::left_right;
    case ImGuiMouseCursor_Hand:
        return mingl::CursorIcon::hand;
    default:
        return mingl::CursorIcon::arrow;
    }
}

}  // namespace

struct ImGuiLayer::State {
    struct Picture {
        mingl::Image image;  // It keeps the address of its pixels from being used again.
        mingl::Texture texture;
        bool is_used = true;
    };

    State(mingl::Window& its_window, const ImGuiOptions& options)
        : window(&its_window),
          font_size(checked_font_size(options.font_size)),
          font(window->device(), options.font),
          input(window->input(), options.claims_mouse),
          painter(window->device()) {}

    mingl::Window* window;
    float font_size;
    std::unique_ptr<ImGuiContext, DestroyContext> context{make_context()};
    detail::ImGuiFont font;
    detail::ImGuiInput input;
    detail::ImGuiPainter painter;
    std::list<Picture> pictures{};
    mingl::CursorIcon cursor = mingl::CursorIcon::arrow;
    bool is_in_frame = false;
};

ImGuiLayer::ImGuiLayer(mingl::Window& window, const ImGuiOptions& options)
    : state_(std::make_unique<State>(window, options)) {}

ImGuiLayer::ImGuiLayer(ImGuiLayer&&) noexcept = default;
ImGuiLayer& ImGuiLayer::operator=(ImGuiLayer&&) noexcept = default;
ImGuiLayer::~ImGuiLayer() = default;

void ImGuiLayer::begin_frame(const mingl::Frame& frame) {
    State& state = *state_;
    end_frame();
    std::erase_if(state.pictures,
                  [](State::Picture& picture) { return !std::exchange(picture.is_used, false); });
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(frame.size.x), static_cast<float>(frame.size.y)};
    io.DeltaTime = std::max(frame.seconds, 1e-5F);
    const float scale = std::max(std::round(state.font_size * frame.display_scale), 4.0F) /
                        detail::ImGuiFont::line_height;
    if (scale != io.FontGlobalScale) {
        ImGui::GetStyle().ScaleAllSizes(scale / io.FontGlobalScale);
        io.FontGlobalScale = scale;
    }
    state.input.feed(frame.seconds);
    ImGui::NewFrame();
    state.is_in_frame = true;
}

void ImGuiLayer::end_frame() {
    State& state = *state_;
    ImGui::SetCurrentContext(state.context.get());
    if (!std::exchange(state.is_in_frame, false)) {
        return;
    }
    ImGui::Render();
    state.input.claim();
    // The game's own choice of a shape stands while ImGui makes none.
    const mingl::CursorIcon shape = shape_of(ImGui::GetMouseCursor());
    if (std::exchange(state.cursor, shape) != shape) {
        state.window->set_cursor_icon(shape);
    }
}

void ImGuiLayer::draw() {
    const xcore::ProfileScope scope("ImGui");
    end_frame();
    if (const ImDrawData* data = ImGui::GetDrawData()) {
        state_->painter.draw(*data, state_->font);
    }
}

// ImGui only hands the pointer back.
ImTextureID ImGuiLayer::texture_id(const mingl::Texture& texture) {
    return const_cast<mingl::Texture*>(&texture);
}

ImTextureID ImGuiLayer::texture_id(const mingl::Image& image) {
    if (!image || image.is_cube()) {
        xcore::reject("ImGui cannot show an empty image or a cube");
    }
    for (State::Picture& picture : state_->pictures) {
        if (picture.image.pixels().data() == image.pixels().data()) {
            picture.is_used = true;
            return texture_id(picture.texture);
        }
    }
    state_->pictures.push_back({image, mingl::Texture(state_->window->device(), image)});
    return texture_id(state_->pictures.back().texture);
}

std::span<const mingl::Key> ImGuiLayer::pressed_keys() const {
    return state_->input.pressed_keys();
}

bool ImGuiLayer::pressed(mingl::Key key, bool repeat) const {
    return std::ranges::count(pressed_keys(), key) > 0 || (repeat && state_->input.repeats(key));
}

bool ImGuiLayer::is_busy() const {
    return state_->input.is_busy();
}

void ImGuiLayer::set_font_size(float size) {
    state_->font_size = checked_font_size(size);
}

}  // namespace xgfx
