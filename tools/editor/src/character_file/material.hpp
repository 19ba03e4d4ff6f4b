#pragma once

#include <xcore/fields/field_table.hpp>
#include <xgame/objects.hpp>
#include <xgfx/material.hpp>

namespace xeditor {

/// The component "texture", of an object that is an image. The object has no `Transform`.
struct Texture {
    /// The bytes of its file, or none if that is missing. The history copies a text in one piece.
    std::string file{};
    std::string uri{};   ///< How the model referred to it, unless it held it.
    std::string path{};  ///< Where that reference led, if anywhere.
};

/// How a material lays a texture on a surface.
struct TextureUse {
    xgame::Object texture{};
    mingl::Sampler sampler{.anisotropy = 4.0F};
    int uv_set = 0;
    std::array<glm::vec3, 3> uv_transform{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  ///< Its columns.
};

/// The component "material", of an object that `MeshPart::material` refers to. The object has no
/// `Transform`. The slots of the base stay empty, since textures are objects here.
struct Material : xgfx::MaterialDesc {
    xgame::Object texture{};  ///< The colour map, which takes the place of that in `maps[0]`.
    std::array<TextureUse, 12> maps{};
};

void describe(xcore::FieldTable<Texture>& table);
void describe(xcore::FieldTable<TextureUse>& table);
void describe(xcore::FieldTable<Material>& table);

/// Returns the image for a texture object, or none. It is told whether the map holds colours.
using ImageOfTexture = std::function<mingl::Image(xgame::Object texture, bool is_color)>;

/// Returns the objects that have a `Material`, in the order of their ids.
[[nodiscard]] std::vector<xgame::Object> materials_in(const xgame::Objects& objects);

/// Returns a material as a scene draws it, or plain white for any other object and for null. It
/// reads through the files of its textures, so call it only when a `Material` or a `Texture`
/// changes.
[[nodiscard]] xgfx::MaterialDesc material_desc(const xgame::Objects& objects,
                                               xgame::Object material);

/// These two convert between a material and its description. `texture_of` is given no empty image.
[[nodiscard]] xgfx::MaterialDesc to_material_desc(const Material& material,
                                                  const ImageOfTexture& image_of);
[[nodiscard]] Material to_material(
    const xgfx::MaterialDesc& desc,
    const std::function<xgame::Object(const mingl::Image&)>& texture_of);

}  // namespace xeditor
