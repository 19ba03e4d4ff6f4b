#pragma once

// The simplest spatial document, so that viewports are tested alone. Each object is a cube.

#include <xgfx/scene.hpp>
#include <xgfx/shapes.hpp>

#include <xcore/fields/fields.hpp>

#include "core/files.hpp"
#include "editor/support/driver.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"
#include "viewport/spatial_document.hpp"
#include "viewport/view_state.hpp"

namespace test {

class Blocks final : public xeditor::SpatialDocument {
public:
    explicit Blocks(xeditor::Session& its_session) : SpatialDocument(its_session, {}) {}

    [[nodiscard]] xcore::Transform place() const {
        return objects.get<const xcore::Transform>(active());
    }

    void start() override { select(objects.spawn(xcore::Transform{{1, 0.5F, -1}})); }
    void load(xcore::ByteView /*bytes*/) override {}
    std::vector<xeditor::OutputFile> encode(const std::filesystem::path& /*path*/) override {
        return {};
    }
    std::vector<xeditor::PanelKind> panel_kinds() override { return {viewport_kind()}; }
    std::vector<xeditor::PanelPlace> default_layout() override { return {{"Viewport"}}; }
    void draw_toolbar(xeditor::PanelContext& /*context*/) override { draw_transform_toolbar(); }
    std::string hint() override { return viewport_hint(); }

    xgfx::Scene& scene() override {
        scene_.set_transform(node_, objects.get<const xcore::Transform>(objects.all().front()));
        return scene_;
    }
    xcore::Aabb selection_bounds() override { return active() ? bounds() : xcore::Aabb{}; }
    bool can_transform(xeditor::TransformKind /*kind*/) override { return bool(active()); }
    xeditor::Pivot pivot() override { return {place().position, place().rotation}; }
    xeditor::TransformFunction start_transform(xeditor::TransformKind /*kind*/) override {
        return [this, before = place()](const xeditor::TransformDelta& delta) {
            objects.get<xcore::Transform>(active()) = delta.apply(before);
            if (place().position.y > ceiling) {
                xcore::reject("it hits the ceiling");
            }
        };
    }
    void click(const xeditor::Pointer& pointer) override {
        choose(scene().raycast(pointer.ray).has_value(), pointer.mode());
    }
    void select_box(const xeditor::SelectionBox& box) override {
        choose(overlaps(box.frustum, bounds()) && box.contains(bounds().center()), box.mode);
    }
    std::vector<std::string> context_menu() override { return {"view.grid", "", "view.frame"}; }
    void draw_in_scene(xeditor::Sketch& sketch) override {
        ++renders;
        if (sketches) {
            sketches(sketch);
        }
    }

    int renders = 0;
    float ceiling = FLT_MAX;
    std::function<void(xeditor::Sketch& sketch)> sketches;

private:
    void choose(bool is_hit, xeditor::SelectMode mode) {
        const xgame::Object block = objects.all().front();
        if (is_hit && mode == xeditor::SelectMode::toggle) {
            toggle_selected(block);
        } else if (is_hit || mode == xeditor::SelectMode::replace) {
            select(is_hit ? block : xgame::Object{});
        }
    }

    xgfx::Scene scene_;
    xgfx::Node node_ = scene_.add(xgfx::box_mesh(), scene_.add_material({}));
};

/// A window with one of those open.
struct BlocksDriver : Driver {
    explicit BlocksDriver(glm::ivec2 size = {1280, 720}) : Driver({}, size), blocks(open(*this)) {}

    static Blocks& open(Driver& driver) {
        xeditor::Session& session = driver.session();
        session.add_kind({"blocks",
                          {".blocks"},
                          {".blocks"},
                          [](xeditor::Session& its, const std::filesystem::path& /*file*/) {
                              return std::unique_ptr<xeditor::Document>(new Blocks(its));
                          }});
        session.files().create(session.kinds().back());
        driver.frames(3);
        return driver.document<Blocks>();
    }

    void run(std::string_view action, std::string_view json) {
        perform(action, xcore::parse_json(json));
    }
    /// Returns where a point shows according to the engine's own camera.
    [[nodiscard]] glm::vec2 pixel(const glm::vec3& point) const {
        const xeditor::ViewCamera view = blocks.view_camera();
        return view.corner() + view.camera().pixel_of(point, view.size()).value_or(glm::vec2(-1));
    }
    /// Returns the metres that a pixel covers at the block.
    [[nodiscard]] float pixel_size() const {
        return blocks.view_camera().pixel_size(blocks.place().position);
    }
    [[nodiscard]] xeditor::Orbit orbit() const { return blocks.view_state->orbit; }

    Blocks& blocks;
};

}  // namespace test
