// A level as a place: its scene, what rays meet in it, and how its objects are moved.

#include <xcore/geometry/height_field.hpp>
#include <xworld/components/lights.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/terrain.hpp>
#include <xworld/view.hpp>

#include "level/level_document.hpp"
#include "level/play.hpp"
#include "viewport/view_math.hpp"

namespace xeditor {
namespace {

// Returns the box round the shapes of one object, in the space that `from_world` leads to.
xcore::Aabb own_bounds(xworld::World& world, xworld::View& view, Object object,
                       const xcore::Affine& from_world) {
    const auto placed = [&](const xcore::Aabb& own) {
        return transform_box(from_world * view.scene().world_matrix(view.node(object)), own);
    };
    xcore::Aabb box;
    if (const auto* primitive = world.objects.find<const xworld::Primitive>(object)) {
        box = placed({-primitive->size / 2.0F, primitive->size / 2.0F});
    }
    const auto* model = world.objects.find<const xworld::Model>(object);
    if (const xgfx::Node body = model != nullptr ? view.instance(object) : xgfx::Node()) {
        const auto asset = world.assets.load<xgfx::Model>(model->asset);
        const bool is_whole = !model->node && asset.ready() && !asset.failed();
        box.add(is_whole ? placed(asset->bounds())
                         : transform_box(from_world, view.scene().bounds(body)));
    }
    if (const auto field = std::as_const(world).height_field(object)) {
        box.add(transform_box(from_world, field->bounds()));
    }
    return box;
}

}  // namespace

xworld::View& LevelDocument::view(bool waits) {
    if (!view_) {
        view_ = std::make_unique<xworld::View>(world,
                                               xworld::ViewOptions{.arrivals_per_frame = 20'000});
    }
    if (waits) {
        view_->wait();
    }
    // An edit may go on after its revision has been seen, but a drag makes one for each move.
    if (std::exchange(viewed_revision_, revision()) != revision() ||
        (is_editing() && !is_dragged_)) {
        view_->update({0.0F, 1.0F});
    }
    return *view_;
}

xgfx::Scene& LevelDocument::scene() {
    return play && play->view() != nullptr ? play->view()->scene() : view().scene();
}

std::optional<xgfx::Camera> LevelDocument::game_camera() {
    return play ? play->camera() : std::nullopt;
}

// The floor and the mountains of a level reach far beyond what stands on them. So what is much
// larger than the median object counts only for a margin round the rest, unless it is terrain. What
// the fog would hide from the camera is left out.
xcore::Aabb LevelDocument::bounds() {
    constexpr float margin = 8.0F;
    xworld::View& shown = view(true);
    std::vector<xcore::Aabb> boxes;
    xcore::Aabb all;
    xcore::Aabb things;
    for (const Object object : objects.all()) {
        if (const xcore::Aabb box = own_bounds(world, shown, object, {}); !box.empty()) {
            boxes.push_back(box);
            all.add(box);
            things.add(objects.find<const xworld::Terrain>(object) != nullptr ? box : things);
        }
    }
    const auto radius = [](const xcore::Aabb& box) { return glm::length(box.half_size()); };
    std::ranges::sort(boxes, {}, radius);
    for (const xcore::Aabb& box : boxes) {
        things.add(radius(box) <= 10.0F * radius(boxes[(boxes.size() - 1) / 2]) + 5.0F ? box
                                                                                       : things);
    }
    if (!things.empty()) {
        things = {glm::max(all.lower, things.lower - margin),
                  glm::min(all.upper, things.upper + margin)};
    }
    for (const Object lamp : objects.owners_of(xcore::type_of<xworld::Light>())) {
        things.add(world.world_transform(lamp).position);
    }
    const std::optional<xgfx::Fog>& fog = shown.scene().environment().fog;
    if (fog && !things.empty() && fog->end > 0.0F) {
        const glm::vec3 middle = glm::clamp(glm::vec3(0.0F), things.lower, things.upper);
        things = {glm::max(things.lower, middle - fog->end / 15.0F),
                  glm::min(things.upper, middle + fog->end / 15.0F)};
    }
    return things;
}

std::optional<Surface> LevelDocument::surface(const xcore::Ray& ray) {
    xworld::View& shown = view();
    const auto hit = shown.scene().raycast(ray);
    return hit ? std::optional(Surface{shown.object_of(hit->node), hit->position, hit->normal})
               : std::nullopt;
}

glm::vec3 LevelDocument::place_at(const ViewCamera& camera, glm::vec2 pixel,
                                  std::optional<float> height) {
    const xcore::Ray ray = camera.ray(pixel);
    const float to_grid = -ray.origin.y / ray.direction.y;
    const bool is_near = to_grid > 0.0F && to_grid < 5.0F * glm::distance(ray.origin, view_focus());
    const Surface hit =
        surface(ray).value_or(Surface{.position = is_near ? ray.origin + ray.direction * to_grid
                                                          : camera.point_at(pixel, view_focus())});
    glm::vec3 point = hit.position;
    if (height) {
        point += hit.normal.y > 0.5F ? glm::vec3(0.0F, *height, 0.0F) : 0.5F * hit.normal;
    }
    const float step = snapping.is_on ? snapping.move : 0.001F;
    return {round_to_step(point.x, step), round_to_step(point.y, 0.001F),
            round_to_step(point.z, step)};
}

glm::vec3 LevelDocument::place_in_view(std::optional<float> height) {
    const ViewCamera camera = view_camera();
    return markers_ ? place_at(camera, camera.center(), height)
                    : view_focus() + glm::vec3(0.0F, height.value_or(0.0F), 0.0F);
}

xcore::Aabb LevelDocument::bounds_of(Object object, const xcore::Affine& from_world) {
    xworld::View& shown = view_ ? *view_ : view();
    xcore::Aabb box;
    for (const Object member : with_descendants({&object, 1})) {
        box.add(own_bounds(world, shown, member, from_world));
    }
    return box;
}

xcore::Aabb LevelDocument::selection_bounds() {
    static_cast<void>(view());
    if (is_selected(root())) {
        return bounds();
    }
    xcore::Aabb box;
    for (const Object object : selected_tops()) {
        const xcore::Aabb own = bounds_of(object);
        const glm::vec3 origin = world.world_transform(object).position;
        box.add(own.empty() ? xcore::Aabb{origin - 1.0F, origin + 1.0F} : own);
    }
    return box;
}

// A terrain does not rotate.
bool LevelDocument::can_transform(TransformKind transform) {
    const bool is_terrain =
        selection().size() == 1 && objects.find<const xworld::Terrain>(active()) != nullptr;
    return is_editable() && has_selected_objects() &&
           !(is_terrain && transform == TransformKind::rotate);
}

Pivot LevelDocument::pivot() {
    const std::vector<Object> tops = selected_tops();
    glm::dvec3 sum(0.0);
    glm::quat rotation = xcore::no_rotation;
    for (const Object object : tops) {
        const xcore::Transform place = world.world_transform(object);
        sum += place.position;
        rotation = place.rotation;
    }
    return {sum / std::max(1.0, static_cast<double>(tops.size())), glm::normalize(rotation)};
}

// The way through the world's space rounds, so what the drag leaves alone gets its old numbers
// back. Otherwise it would be written as an override.
TransformFunction LevelDocument::start_transform(TransformKind /*transform*/) {
    struct Start {
        Object object;
        xcore::Transform local;
        xcore::Transform placed;
    };
    std::vector<Start> starts;
    for (const Object object : selected_tops()) {
        const auto* local = objects.find<const xcore::Transform>(object);
        starts.push_back({object, local != nullptr ? *local : xcore::Transform(),
                          world.world_transform(object)});
    }
    return [this, starts = std::move(starts)](const TransformDelta& delta) {
        is_dragged_ = true;
        for (const auto& [object, local, placed] : starts) {
            const xcore::Transform wanted = delta.apply(placed);
            world.set_world_transform(object, wanted);
            auto& now = objects.get<xcore::Transform>(object);
            if (!xcore::is_valid(now)) {
                xcore::reject("that would take an object beyond the range of numbers");
            }
            now.position = wanted.position == placed.position ? local.position : now.position;
            if (wanted.rotation == placed.rotation && wanted.scale == placed.scale) {
                now = {now.position, local.rotation, local.scale};
            } else if (wanted.scale == placed.scale &&
                       glm::distance(now.scale, local.scale) < 1e-4F) {
                now.scale = local.scale;
            }
        }
    };
}

}  // namespace xeditor
