#pragma once

#include "render/draw_path.hpp"

namespace xgfx::detail {

/// Makes the draws of one picture, step by step.
class Painter {
public:
    Painter(DrawPath& path, mingl::Device& device, const View& view)
        : path_(&path), device_(&device), view_(&view) {}

    void draw_shadow_map(const mingl::RenderTarget& map) const;
    /// What is opaque or cut out, with its outlines and ghosts.
    void draw_solids(mingl::Pass& pass) const;
    /// `area` is the viewport of `pass`.
    void draw_transparent(Transparency transparency, const mingl::Rect& area,
                          mingl::Pass& pass) const;

private:
    void draw_with_outlines(const Draws& draws, mingl::Pass& pass) const;

    DrawPath* path_;
    mingl::Device* device_;
    const View* view_;
};

}  // namespace xgfx::detail
