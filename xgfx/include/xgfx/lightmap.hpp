#pragma once

#include <xcore/bytes.hpp>
#include <xcore/containers/handle.hpp>
#include <xcore/geometry/grid_rect.hpp>

#include <memory>
#include <optional>

namespace xgfx {

/// The most cells on either side of a lightmap.
inline constexpr int max_lightmap_size = 4096;

/// A light that the lightmap blocks at walls.
struct MapLight {
    glm::vec2 position{0.0F};  ///< World X and Z.
    float radius = 8.0F;       ///< Metres at which it has faded out.
    glm::vec3 color{1.0F};     ///< Linear, from -100 to 100. Negative values darken.
};

/// Eyes that lift the fog of war. They look all round from the centre of their cell.
struct MapViewer {
    glm::vec2 position{0.0F};  ///< World X and Z.
    float radius = 12.0F;      ///< Metres.
};

using MapLightHandle = xcore::Handle<MapLight>;
using MapViewerHandle = xcore::Handle<MapViewer>;

enum class Sight { unseen, remembered, visible };

struct LightmapOptions {
    glm::ivec2 size{128};     ///< Cells along world X and Z.
    float cell_size = 1.0F;   ///< Metres.
    glm::vec2 origin{0.0F};   ///< World X and Z of the outer corner of cell (0, 0).
    glm::vec3 ambient{0.1F};  ///< Linear light that is everywhere, from -100 to 100.
    bool fog_of_war = false;  ///< Without it, all is visible.
    /// How bright ground looks that was seen and no longer is, from 0 to 1.
    float remembered_brightness = 0.4F;
    /// The same for ground that was never seen, from 0 to `remembered_brightness`.
    float unseen_brightness = 0.0F;
};

/// Light and fog of war over a level, worked out on the CPU from a grid of blockers. Changes to it
/// show in `texels`, `light_at` and `sight_at` after the next `update`. Points are world X and Z.
/// A number that is not finite or out of range throws, as does a null, stale or foreign handle.
class Lightmap {
public:
    explicit Lightmap(const LightmapOptions& options = {});
    Lightmap(Lightmap&& other) noexcept;
    Lightmap& operator=(Lightmap&& other) noexcept;
    ~Lightmap();

    /// As given, but with the present ambient light.
    [[nodiscard]] const LightmapOptions& options() const;
    /// Every texel changes with it.
    void set_ambient(const glm::vec3& ambient);

    /// Empty outside the map.
    [[nodiscard]] std::optional<glm::ivec2> cell_at(glm::vec2 point) const;
    /// The cells whose centres are in a rectangle of the world.
    [[nodiscard]] xcore::GridRect cells_in(glm::vec2 lower, glm::vec2 upper) const;

    /// A blocker stops light and sight, and is itself lit and seen. Cells outside the map are
    /// ignored, and never block.
    void set_blocker(glm::ivec2 cell, bool blocks = true);
    void set_blockers(const xcore::GridRect& cells, bool block = true);
    [[nodiscard]] bool is_blocker(glm::ivec2 cell) const;

    /// Lights and viewers may be anywhere: what falls outside the map is clipped. The cell that one
    /// is in does not block it.
    MapLightHandle add_light(const MapLight& light);
    MapViewerHandle add_viewer(const MapViewer& viewer);
    [[nodiscard]] MapLight light(MapLightHandle light) const;
    [[nodiscard]] MapViewer viewer(MapViewerHandle viewer) const;
    /// Changing only the colour, as a flicker does, casts no shadows anew.
    void set_light(MapLightHandle light, const MapLight& value);
    void set_viewer(MapViewerHandle viewer, const MapViewer& value);
    void set_position(MapLightHandle light, glm::vec2 position);
    void set_position(MapViewerHandle viewer, glm::vec2 position);
    void remove(MapLightHandle light);
    void remove(MapViewerHandle viewer);

    /// Reveals cells as a map would, or forgets them.
    void set_remembered(const xcore::GridRect& cells, bool remembered = true);

    /// Recomputes what has changed, to the same bits as starting afresh would give.
    void update();

    /// Linear, with the ambient light and without fog, blended between cells. Empty outside the
    /// map.
    [[nodiscard]] std::optional<glm::vec3> light_at(glm::vec2 point) const;
    /// Empty outside the map.
    [[nodiscard]] std::optional<Sight> sight_at(glm::vec2 point) const;
    [[nodiscard]] bool is_visible(glm::vec2 point) const {
        return sight_at(point) == Sight::visible;
    }
    /// Whether no blocker is between the cells of two points. It is the same both ways, and for
    /// open cells it is the rule that viewers see by. False if either point is outside the map.
    [[nodiscard]] bool line_of_sight(glm::vec2 from, glm::vec2 to) const;

    /// One rgba8 texel for each cell, row after row, to be filtered linearly. Both parts multiply a
    /// colour as it is displayed, which is on the sRGB curve:
    ///
    ///     shown = surface * (2 * rgb) * alpha
    ///
    /// So red, green and blue are half of the light's sRGB value, and 128 is white. Alpha is 1
    /// where visible, and elsewhere the brightness that the options give, with soft edges.
    [[nodiscard]] xcore::ByteView texels() const;
    /// The corners of the ground that the texels cover, at texture coordinates 0 and 1.
    [[nodiscard]] glm::vec2 world_lower() const;
    [[nodiscard]] glm::vec2 world_upper() const;

    /// Starts at 1 and grows when texels change.
    [[nodiscard]] std::uint64_t revision() const;
    /// Rectangles that hold every texel changed after `revision`; the whole map for 0.
    /// Valid until the next `update`.
    [[nodiscard]] std::span<const xcore::GridRect> changes_since(std::uint64_t revision) const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace xgfx
