#include "level_panels/level_markers.hpp"

#include <xcore/log.hpp>
#include <xworld/components/emitter.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/components/terrain.hpp>
#include <xworld/navigation.hpp>
#include <xworld/physics.hpp>
#include <xworld/view.hpp>

#include "level_panels/volumes.hpp"
#include "widgets/object_panels.hpp"

namespace xeditor {
namespace {

// More would hide the level, and cost more than drawing it.
constexpr std::size_t max_icons = 150;
constexpr std::size_t max_colliders = 300;
constexpr std::size_t max_outlines = 500;
constexpr std::size_t max_detailed = 16;
constexpr float slow_frame_seconds = 0.09F;
constexpr float navigation_reach = 40.0F;  // Metres round the view's focus.
constexpr float icon_radius = 0.8F;        // In heights of the font.

using Markers = std::vector<LevelMarkers::Marker>;

// Returns the nearest of those whose origin is in the view, or within `margin` of it. They are
// last.
Markers nearest_in_view(const Markers& all, const ViewCamera& view, std::size_t most,
                        float margin) {
    const xcore::Frustum frustum =
        view.frustum(view.corner(), view.corner() + glm::vec2(view.size()));
    std::vector<std::pair<float, std::size_t>> order;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (overlaps(frustum, xcore::Sphere{all[index].position, margin})) {
            order.emplace_back(view.depth(all[index].position), index);
        }
    }
    const std::size_t count = std::min(most, order.size());
    std::ranges::partial_sort(order, order.begin() + static_cast<std::ptrdiff_t>(count));
    Markers nearest;
    for (std::size_t index = count; index-- > 0;) {
        nearest.push_back(all[order[index].second]);
    }
    return nearest;
}

// A parent is picked through its children, unless it lights, sounds or notices something itself.
bool needs_icon(LevelDocument& level, Object object) {
    const xgame::Objects& objects = level.objects;
    const auto* primitive = objects.find<xworld::Primitive>(object);
    const auto* model = objects.find<xworld::Model>(object);
    if ((primitive != nullptr && primitive->visible) ||
        (model != nullptr && model->visible && !model->asset.empty()) ||
        objects.find<xworld::Terrain>(object) != nullptr ||
        objects.find<xcore::Transform>(object) == nullptr) {
        return false;
    }
    const auto has = [&](const char* name) {
        return static_cast<bool>(objects.read(object, objects.type(name)));
    };
    return has("light") || has("emitter") || has("sound") || has("trigger") ||
           (object != level.root() && level.with_descendants({&object, 1}).size() == 1);
}

Pen navigation_pen(const glm::vec4& linear) {
    const glm::uvec3 bytes(
        glm::pow(glm::clamp(glm::vec3(linear), 0.0F, 1.0F), glm::vec3(1.0F / 2.2F)) * 255.0F);
    return {bytes.r << 16U | bytes.g << 8U | bytes.b, 0.6F * linear.a, 1.0F};
}

}  // namespace

struct LevelMarkers::NavPreview {
    explicit NavPreview(xworld::World& world) : physics(world), navigation(world) {}

    xworld::Physics physics;  // It tells the mesh which bodies to leave out.
    xworld::Navigation navigation;
    xgame::NavDrawing drawing;
    std::optional<glm::vec3> drawn_round;
};

LevelMarkers::LevelMarkers(LevelDocument& level) : level_(level) {}

LevelMarkers::~LevelMarkers() = default;

void LevelMarkers::after_change(bool was_drag) {
    if (!was_drag) {
        icons_.reset();
    }
    outlines_.clear();
    if (navigation_) {
        navigation_->drawn_round.reset();
    }
}

bool LevelMarkers::is_in_selection(Object object) const {
    for (std::size_t left = level_.objects.size();
         object && !level_.is_selected(object) && left > 0; --left) {
        object = level_.parent_of(object);
    }
    return static_cast<bool>(object);
}

// Running particles has the scene drawn in every frame. On a software rasteriser that can take a
// second, and menus and fields would answer as slowly.
float LevelMarkers::update(float seconds, bool is_user_busy) {
    update_navigation();
    is_slow_ = std::exchange(has_run_, false) ? seconds >= slow_frame_seconds : is_slow_;
    idle_seconds_ = is_user_busy ? 0.0F : idle_seconds_ + seconds;
    if (!level_.previews.particles || level_.selection().empty() ||
        (is_slow_ && idle_seconds_ < 0.5F)) {
        return 0.0F;
    }
    std::vector<Object> emitters = level_.objects.owners_of(xcore::type_of<xworld::Emitter>());
    std::erase_if(emitters, [this](Object object) {
        return !is_in_selection(object) ||
               !level_.objects.get<const xworld::Emitter>(object).emitting;
    });
    if (emitters.empty()) {
        return 0.0F;
    }
    // An explosion is over at once, so one that has ended starts again.
    if (emitter_seconds_ += seconds; emitter_seconds_ > 1.0F) {
        emitter_seconds_ = 0.0F;
        xworld::View& view = level_.view();
        xgfx::Scene& scene = view.scene();
        for (const Object object : emitters) {
            for (const xgfx::Node node : scene.children(view.node(object))) {
                try {
                    if (!scene.is_emitting(node) && scene.particle_count(node) == 0) {
                        scene.start_emitter(node);
                    }
                } catch (const xcore::Error&) {
                    continue;  // The node is something else of the object's.
                }
            }
        }
    }
    has_run_ = true;
    return std::max(seconds, 0.001F);
}

// The mesh is built again after a drag, and not during it.
void LevelMarkers::update_navigation() {
    if (!level_.previews.navigation) {
        navigation_.reset();
        return;
    }
    try {
        if (!navigation_) {
            navigation_ = std::make_unique<NavPreview>(level_.world);
        }
        const glm::vec3 focus = level_.view_focus();
        const std::optional<glm::vec3> drawn = navigation_->drawn_round;
        if (!drawn ||
            (glm::distance(*drawn, focus) > navigation_reach / 3.0F && !level_.is_editing())) {
            navigation_->drawn_round = focus;
            navigation_->drawing = {};
            navigation_->navigation.draw(navigation_->drawing,
                                         {focus - navigation_reach, focus + navigation_reach});
            level_.redraw();
        }
    } catch (const xcore::Error& error) {
        level_.previews.navigation = false;
        xcore::log(xcore::LogLevel::error,
                   xcore::concat("there is no navigation mesh: ", error.what()));
    }
}

Markers LevelMarkers::icons_in(const ViewCamera& view) {
    if (!level_.previews.icons) {
        return {};
    }
    const bool is_new = !icons_;
    Markers& icons = icons_ ? *icons_ : icons_.emplace();
    for (const Object object : is_new ? level_.objects.all() : std::vector<Object>()) {
        if (needs_icon(level_, object)) {
            icons.push_back({object});
        }
    }
    if (std::exchange(icons_revision_, level_.revision()) != level_.revision() || is_new) {
        std::erase_if(icons,
                      [this](const Marker& icon) { return !level_.objects.alive(icon.object); });
        for (Marker& icon : icons) {
            icon.position = level_.world.world_transform(icon.object).position;
        }
    }
    return nearest_in_view(icons, view, max_icons, 0.0F);
}

Object LevelMarkers::icon_at(const ViewCamera& view, glm::vec2 pixel) {
    Object found;
    for (const Marker& icon : icons_in(view)) {
        const auto center = view.pixel_of(icon.position);
        if (center && glm::distance(*center, pixel) <= icon_radius * view.font_size()) {
            found = icon.object;
        }
    }
    return found;
}

void LevelMarkers::draw_icons(const ViewCamera& view, const Pointer* pointer) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float radius = icon_radius * view.font_size();
    const Markers icons = icons_in(view);
    std::vector<glm::vec2> drawn;
    for (std::size_t index = icons.size(); index-- > 0;) {
        const Marker& icon = icons[index];
        const glm::vec2 center =
            glm::round(view.pixel_of(icon.position).value_or(glm::vec2(-1e4F)));
        const auto covers = [&](glm::vec2 nearer) {
            return glm::distance(nearer, center) < 1.5F * radius;
        };
        if (!level_.is_selected(icon.object) && std::ranges::any_of(drawn, covers)) {
            continue;
        }
        drawn.push_back(center);
        const bool is_hovered =
            pointer != nullptr && glm::distance(center, pointer->pixel) <= radius;
        const ImU32 color = level_.is_selected(icon.object) ? colors::selection : colors::text;
        list.AddCircleFilled(to_imgui(center), radius,
                             faded(colors::backdrop, is_hovered ? 0.9F : 0.55F));
        draw_icon(list, icon_of(level_, icon.object), center, 1.25F * radius, color);
    }
}

// A box in the object's own space holds while it is dragged, so only its matrix is read again.
void LevelMarkers::draw_outlines(Sketch& sketch) {
    xworld::View& view = level_.view();
    const auto matrix_of = [&](Object object) {
        return view.scene().world_matrix(view.node(object));
    };
    const std::uint64_t revision =
        level_.picture_revision() - (level_.is_dragged() ? level_.revision() : 0);
    if (std::exchange(outlines_revision_, revision) != revision || outlines_.empty()) {
        outlines_.clear();
        const bool are_many = level_.selection().size() > max_outlines;
        for (const Object object : level_.selection()) {
            const xcore::Affine matrix = are_many ? xcore::Affine() : matrix_of(object);
            const bool has_box =
                !are_many && std::abs(determinant(matrix)) > 1e-12F && is_finite(matrix);
            outlines_.emplace_back(
                object, has_box ? level_.bounds_of(object, inverse(matrix)) : xcore::Aabb());
        }
    }
    for (const auto& [object, box] : outlines_) {
        const std::uint32_t color =
            object == level_.active() ? view_color::active : view_color::selected;
        if (!box.empty()) {
            sketch.box(box, {color, 1.0F, 1.75F, 0.25F}, matrix_of(object));
        } else if (outlines_.size() > max_outlines) {
            sketch.point(matrix_of(object).position(), {color, 1.0F, 5.0F, 1.0F});
        }
    }
}

void LevelMarkers::draw_in_scene(Sketch& sketch) {
    if (navigation_) {
        for (const auto& [corners, color] : navigation_->drawing.triangles) {
            sketch.triangle(corners[0], corners[1], corners[2], navigation_pen(color));
        }
        for (const auto& [from, to, color] : navigation_->drawing.lines) {
            sketch.line(from, to, navigation_pen(color));
        }
    }
    if (level_.previews.colliders) {
        Markers solids;
        for (const char* type : {"collider", "trigger", "character"}) {
            for (const Object object : level_.objects.owners_of(level_.objects.type(type))) {
                solids.push_back({object, level_.world.world_transform(object).position});
            }
        }
        for (const Marker& solid : nearest_in_view(solids, sketch.view, max_colliders, 10.0F)) {
            draw_solids(sketch, level_.world, solid.object);
        }
    }
    const std::span<const Object> selection = level_.selection();
    for (const Object object : selection.size() <= max_detailed ? selection : selection.last(1)) {
        draw_reach(sketch, level_.world, object);
        // A collider that is fitted to what is drawn would only double the outline.
        const auto* collider = level_.objects.find<const xworld::Collider>(object);
        if (collider == nullptr || collider->size || !collider->asset.empty() ||
            collider->shape != xworld::ColliderShape::automatic || needs_icon(level_, object)) {
            draw_solids(sketch, level_.world, object);
        }
    }
    draw_outlines(sketch);
}

}  // namespace xeditor
