#pragma once

#include <xgfx/scene.hpp>

namespace xgfx {

struct OccluderFaderOptions {
    float opacity = 0.3F;        ///< Of what is in the way, from 0 to 1.
    float seconds = 0.25F;       ///< That a fade takes.
    Layers layers = all_layers;  ///< Only nodes in these fade.
};

/// Fades out whatever comes between a camera and a chosen node, and back in once it no longer
/// does, to the opacity that it had. Skinned and morphed meshes and terrain never fade.
class OccluderFader {
public:
    /// Throws if a number is out of range.
    explicit OccluderFader(const OccluderFaderOptions& options = {});

    /// Call it once a frame, always with the same scene. With a null `subject`, all fades back in.
    void update(Scene& scene, const Camera& camera, Node subject, float seconds);

private:
    struct Fade {
        Node node;
        float own_alpha = 1.0F;  // Of its tint, before the fade.
        bool had_opacity = false;
        float progress = 0.0F;  // At 1 it has faded out.
        bool in_the_way = false;
    };

    void find_occluders(Scene& scene, const Camera& camera, Node subject);
    void apply(Scene& scene, const Fade& fade) const;

    OccluderFaderOptions options_;
    std::vector<Fade> fades_;
};

}  // namespace xgfx
