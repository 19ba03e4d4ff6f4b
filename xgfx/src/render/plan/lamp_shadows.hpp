#pragma once

#include "render/plan/caster_digests.hpp"
#include "render/plan/placed_lights.hpp"
#include "render/plan/tile_allocator.hpp"

#include <map>

namespace xgfx::detail {

inline constexpr int smallest_lamp_atlas = 128;

/// One view from a lamp whose depth must be drawn anew.
struct LampFace {
    mingl::Rect area;  ///< In the atlas.
    glm::mat4 view;    ///< For positions that are relative to the eye.
    glm::mat4 projection;
    xcore::Frustum frustum;  ///< In the world.
};

struct LampShadowRequest {
    const Camera& camera;
    const xcore::Frustum& frustum;
    int picture_height;
    Layers layers;
    int atlas_size;
    int most_lamps;
    float margin;             ///< The metres by which a caster may be outside its box.
    bool uses_levels = true;  ///< Whether any but the finest level of detail is drawn.
};

/// What the lamps of one scene have in their shadow atlas, from frame to frame. A lamp has six
/// faces there, or one if it is a narrow spot. A face is drawn again only when its size, its lamp
/// or one of the casters in it has changed.
///
/// A hidden lamp keeps its rank and its tiles, so that no other lamp's shadows depend on occlusion,
/// but its faces wait until it shows. The exception is a face whose casters have levels of detail:
/// it is still drawn when it is new or due for finer ones, since the moment decides their levels.
class LampShadows {
public:
    /// Gives those of the lights that have shadows their part of the atlas, and finds the faces
    /// that are out of date. If those are then not `confirm`ed, the next plan starts afresh.
    void plan(const SceneView& scene, const LampShadowRequest& request,
              std::span<const PlacedLight> lights);
    void confirm() { unconfirmed_ = false; }

    [[nodiscard]] int atlas_size() const { return atlas_.size(); }
    [[nodiscard]] std::span<const LampFace> stale_faces() const { return stale_; }
    /// Appends to a light's texels what lights_gl3.glsl reads of its shadows, if it has any.
    void describe(const PlacedLight& light, xcore::CArray<glm::vec4>& texels) const;

private:
    struct Face {
        mingl::Rect tile;
        std::uint64_t digest = 0;           ///< Of what is drawn there.
        std::uint64_t refinements = ~0ULL;  ///< The lamp's, when it was last looked at.
    };
    struct Lamp {
        std::array<Face, 6> faces{};
        int face_count = 0;     ///< 0 while it has no tiles.
        int asked_size = 0;     ///< Its tiles are smaller if there was no room.
        float strength = 0.0F;  ///< Of its shadows, from 0 to 1.
        float coverage = 0.0F;  ///< The largest face that a view has wanted of late, in texels.
        /// The fewest pixels to a metre that its casters may have been drawn for.
        float detail = 0.0F;
        std::uint64_t refinements = 0;  ///< How often the camera has come too near for that.
        std::uint64_t detailed_at = 0;
        std::uint64_t covered_at = 0;
        std::uint64_t seen_at = 0;  ///< Each is a count of plans.
    };
    struct FaceCasters {
        std::uint64_t digest = 0;
        bool have_levels = false;
    };
    struct Candidate {
        const PlacedLight* light;
        Lamp* lamp;
        float importance;
    };

    void choose(const LampShadowRequest& request, std::span<const PlacedLight> lights, float step);
    void resize_tiles();
    [[nodiscard]] bool allocate(Lamp& lamp, int face_count, int size);
    void release(Lamp& lamp);
    void release_unseen();
    void find_stale_faces(const SceneView& scene, const LampShadowRequest& request,
                          const PlacedLight& light, Lamp& lamp);
    [[nodiscard]] std::array<FaceCasters, 6> digest_casters(const SceneView& scene,
                                                            const xcore::Sphere& reach,
                                                            std::uint64_t refinements,
                                                            std::span<const xcore::Frustum> faces);

    TileAllocator atlas_;
    std::map<std::uint64_t, Lamp> lamps_;  // By serial number.
    std::uint64_t plans_ = 0;
    double seconds_ = 0.0;
    bool unconfirmed_ = false;

    CasterDigests digests_;
    xcore::CArray<Candidate> shadowed_;
    xcore::CArray<LampFace> stale_;
    xcore::CArray<Row> rows_;
    xcore::CArray<xcore::KdCluster> clusters_;
};

}  // namespace xgfx::detail
