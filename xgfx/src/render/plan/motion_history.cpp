#include "render/plan/motion_history.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace xgfx::detail {
namespace {

constexpr float longest_frame_seconds = 1.0F;

// A camera that is further than this from where its last speed would have taken it has been cut.
constexpr float cut_metres = 0.25F;
constexpr float cut_radians = 0.15F;
constexpr float cut_zoom = 1.25F;

bool is_sudden(const glm::vec3& step, const glm::vec3& expected, float allowed) {
    return glm::distance(step, expected) > allowed + 0.25F * glm::length(step);
}

float zoom_of(const Camera& camera) {
    return camera.projection == Projection::perspective ? camera.field_of_view : camera.height;
}

bool shows_the_same(const Camera& one, const Camera& other) {
    return one.position == other.position && one.rotation == other.rotation &&
           one.projection == other.projection && zoom_of(one) == zoom_of(other);
}

}  // namespace

bool MotionHistory::advance(const View& view) {
    const SceneView& scene = view.scene;
    const bool is_new_frame = now_.update != scene.updates;
    if (is_new_frame) {
        std::swap(before_, now_);
        now_.has_one_camera = true;
        follows_on_ = before_.has_one_camera;
    } else {
        // What changes while no time passes has no speed.
        now_.has_one_camera = now_.has_one_camera && shows_the_same(now_.camera, view.camera);
        follows_on_ = follows_on_ && now_.has_one_camera &&
                      now_.revision == scene.hierarchy.world_changes().revision();
    }
    now_.update = scene.updates;
    now_.seconds = scene.seconds;
    now_.camera = view.camera;
    now_.copy_nodes(scene.hierarchy);
    now_.copy_poses(view);
    now_.velocity = now_.spin = glm::vec3(0.0F);
    follows_on_ = follows_on_ && frame_seconds() > 0.0F &&
                  frame_seconds() <= longest_frame_seconds && !measure_camera_and_find_cut();
    if (view.rehearsal != nullptr) {
        before_ = now_;
        before_.seconds -= longest_frame_seconds;
        follows_on_ = true;
    }

    movers_.clear();
    texels_.clear();
    if (follows_on_) {
        texels_.append(before_.poses);
        texels_.resize((texels_.size() + 3) / 4 * 4);  // So that no record is split between lines.
        add_movers(view, view.list.buckets().solids);
        add_movers(view, view.list.buckets().ghost_solids);
    }
    return follows_on_;
}

float MotionHistory::frame_seconds() const {
    return static_cast<float>(now_.seconds - before_.seconds);
}

bool MotionHistory::camera_has_moved() const {
    return !shows_the_same(before_.camera, now_.camera);
}

// With the present aspect, so that resizing a window is no motion.
glm::mat4 MotionHistory::previous_to_clip(const View& view) const {
    const Camera& camera = before_.camera;
    const float aspect = static_cast<float>(view.size.x) / static_cast<float>(view.size.y);
    return camera.projection_matrix(aspect) *
           glm::translate(glm::mat4(glm::mat3(camera.view_matrix())),
                          now_.camera.position - camera.position);
}

void MotionHistory::Frame::copy_nodes(const Hierarchy& hierarchy) {
    const PageChanges& changes = hierarchy.world_changes();
    grow_to(worlds, hierarchy.row_count());
    grow_to(generations, hierarchy.row_count());
    for (std::size_t first = 0; first < worlds.size(); first += rows_per_page) {
        if (!changes.changed_since(revision, first / rows_per_page)) {
            continue;
        }
        const std::size_t count = std::min(rows_per_page, worlds.size() - first);
        hierarchy.worlds(static_cast<Row>(first), {&worlds[first], count});
        for (auto row = static_cast<Row>(first); row < first + count; ++row) {
            generations[row] = hierarchy.is_concealed(row) ? 0 : hierarchy.node_at(row).generation;
        }
    }
    revision = changes.revision();
}

void MotionHistory::Frame::copy_poses(const View& view) {
    const DrawList& list = view.list;
    poses.clear();
    poses.append(list.poses().texels());
    posed_rows.clear();
    for (const Instance& instance : list.instances()) {
        const std::uint32_t id = appearance_id(view.scene.renderables.batch(instance.row));
        if (view.scene.appearances.bounds()[id].deforms) {
            posed_rows.push_back(instance);
        }
    }
    std::ranges::sort(posed_rows, {}, &Instance::row);
}

// Speed alone does not tell a cut from a fast ride, but a ride gains its speed over several frames.
bool MotionHistory::measure_camera_and_find_cut() {
    const Camera& from = before_.camera;
    const Camera& to = now_.camera;
    const glm::vec3 step = to.position - from.position;
    const glm::quat change = glm::normalize(to.rotation * glm::conjugate(from.rotation));
    const glm::vec3 turn =
        glm::vec3(change.x, change.y, change.z) * (change.w < 0.0F ? -2.0F : 2.0F);
    const float seconds = frame_seconds();
    now_.velocity = step / seconds;
    now_.spin = turn / seconds;
    const float zoom = zoom_of(to) / zoom_of(from);
    return is_sudden(step, before_.velocity * seconds, cut_metres) ||
           is_sudden(turn, before_.spin * seconds, cut_radians) ||
           from.projection != to.projection || std::max(zoom, 1.0F / zoom) > cut_zoom;
}

bool MotionHistory::was_shown(Row row) const {
    return row < before_.generations.size() && before_.generations[row] == now_.generations[row];
}

void MotionHistory::add_movers(const View& view, std::span<const Draw> draws) {
    const PageChanges& changes = view.scene.hierarchy.world_changes();
    for (Draw draw : draws) {
        const Appearance& appearance = view.scene.appearance_of(draw.batch);
        const bool sways =
            view.rehearsal != nullptr ||
            view.scene.materials[appearance.tiles[draw.tile].material].vertex_function_hash != 0;
        if (appearance.terrain || (!sways && before_.revision == now_.revision)) {
            continue;
        }
        const bool deforms = appearance.deforms();
        const auto row_at = [&](std::uint32_t index) {
            return draw.listed ? view.list.instances()[index].row : view.list.rows()[index];
        };
        // A new pose marks its rows' pages too.
        const auto is_still = [&](Row row) {
            return !sways && (!changes.changed_since(before_.revision, row / rows_per_page) ||
                              !was_shown(row) ||
                              (!deforms && before_.worlds[row].rows == now_.worlds[row].rows));
        };
        // Culling lists moving rows together, so few still ones are left in between.
        for (; draw.count > 0 && is_still(row_at(draw.first)); --draw.count) {
            ++draw.first;
        }
        while (draw.count > 0 && is_still(row_at(draw.first + draw.count - 1))) {
            --draw.count;
        }
        if (draw.count > 0) {
            movers_.push_back({draw, static_cast<int>(texels_.size())});
        }
        for (std::uint32_t index = draw.first; index < draw.first + draw.count; ++index) {
            add_record(row_at(index));
        }
    }
}

void MotionHistory::add_record(Row row) {
    const bool has_past = was_shown(row);
    texels_.append((has_past ? before_ : now_).worlds[row].rows);
    const Instance* posed = std::ranges::lower_bound(before_.posed_rows, row, {}, &Instance::row);
    const bool has_pose = has_past && posed != before_.posed_rows.end() && posed->row == row;
    texels_.push_back(has_pose ? glm::vec4(posed->palette, posed->morphs, 0, 0) : glm::vec4(-1.0F));
}

}  // namespace xgfx::detail
