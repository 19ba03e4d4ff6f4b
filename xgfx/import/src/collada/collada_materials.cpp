// Reads the common profile of effects, with what Maya, 3ds Max, Blender and SketchUp add to it.

#include "collada/collada.hpp"

#include <algorithm>
#include <charconv>

namespace xgfx::importing::collada {
namespace {

using ImageCache = std::map<std::pair<xml_node, ImageUse>, mingl::Image>;

mingl::Image load_image_element(xml_node image, ImageUse use, ImportJob& job) {
    const xml_node start = image.child("init_from");
    const xml_node hex = start.child("hex").empty() ? image.child("data") : start.child("hex");
    if (hex.empty()) {
        return job.image_from_file(text_in(start.child("ref").empty() ? start : start.child("ref")),
                                   use);
    }
    xcore::Bytes bytes;
    for (std::string_view word : words_in(hex)) {
        for (; word.size() >= 2; word.remove_prefix(2)) {
            std::uint8_t byte = 0;
            std::from_chars(word.data(), word.data() + 2, byte, 16);
            bytes.push_back(std::byte{byte});
        }
    }
    return job.image_from_bytes(bytes, attribute_of(image, "id"), use);
}

// The standard's word for it is in the sampler. Maya's switches are beside the texture.
mingl::Wrap wrap_of(xml_node mode, xml_node maya_wraps, xml_node maya_mirrors) {
    const auto is_on = [](xml_node element) {
        return text_in(element) == "1" || xcore::to_lower(text_in(element)) == "true";
    };
    if (text_in(mode) == "MIRROR" || is_on(maya_mirrors)) {
        return mingl::Wrap::mirror;
    }
    const bool clamps = text_in(mode) == "CLAMP" || text_in(mode) == "BORDER" ||
                        (!maya_wraps.empty() && !is_on(maya_wraps));
    return clamps ? mingl::Wrap::clamp : mingl::Wrap::repeat;
}

class Effect {
public:
    Effect(const Document& document, xml_node material, xml_node binding, const Primitive& faces,
           ImageCache& images)
        : document_(&document),
          effect_(document.find("effect", attribute_of(material.child("instance_effect"), "url"))),
          shader_(effect_.child("profile_COMMON").child("technique").find_child([](xml_node child) {
              const std::string_view kind = child.name();
              return kind == "constant" || kind == "lambert" || kind == "phong" || kind == "blinn";
          })),
          binding_(binding),
          second_uv_set_(faces.second_uv_set),
          images_(&images) {}

    void convert(MaterialMaps& maps, MaterialDesc& material) {
        const std::string_view kind = shader_.name();
        const std::string_view sides = text_in(descendant(effect_, "double_sided"));
        material.double_sided = sides == "1" || sides == "true";
        set_opacity(material, opacity());
        StatedMaps stated{.opacity = slot(shader_.child("transparent"), ImageUse::color)};
        // A constant surface has no colour but its emission.
        const bool is_unlit = kind == "constant" && !shader_.child("emission").empty();
        const xml_node main = shader_.child(is_unlit ? "emission" : "diffuse");
        material.color = {glm::vec3(color(main, material.color)), material.color.a};
        stated.color = slot(main, ImageUse::color);
        if (is_unlit) {
            material.shading = Shading::unlit;
        } else {
            material.emissive = color(shader_.child("emission"), glm::vec4(0.0F));
            stated.emissive = slot(shader_.child("emission"), ImageUse::color);
            stated.baked_light = slot(shader_.child("ambient"), ImageUse::color);
            stated.normal = slot(descendant(effect_, "bump"), ImageUse::data);
        }
        const glm::vec3 specular = color(shader_.child("specular"), glm::vec4(1.0F));
        if ((kind == "phong" || kind == "blinn") && specular != glm::vec3(0.0F)) {
            material.roughness = roughness_of_shininess(number(shader_.child("shininess"), 10.0F));
        }
        maps.apply(stated, material);
    }

private:
    [[nodiscard]] xml_node parameter(std::string_view sid) const {
        return effect_.find_node([sid](xml_node element) {
            return element.name() == std::string_view("newparam") &&
                   attribute_of(element, "sid") == sid;
        });
    }

    // A property holds its value, or names a parameter that does.
    [[nodiscard]] xml_node value_of(xml_node property, const char* kind) const {
        const xml_node reference = property.child("param");
        if (reference.empty()) {
            return property.child(kind);
        }
        return parameter(attribute_of(reference, "ref")).find_child([](xml_node child) {
            return std::string_view(child.name()).starts_with("float");
        });
    }

    [[nodiscard]] float number(xml_node property, float fallback) const {
        return float_in(value_of(property, "float"), fallback);
    }

    [[nodiscard]] glm::vec4 color(xml_node property, glm::vec4 fallback) const {
        std::vector<float> values = floats_in(value_of(property, "color"));
        if (values.size() < 3) {
            return fallback;
        }
        values.resize(4, 1.0F);
        return {values[0], values[1], values[2], values[3]};
    }

    // The mode says whether the alpha or the brightness counts, and whether 1 or 0 is solid.
    [[nodiscard]] float opacity() const {
        const xml_node property = shader_.child("transparent");
        const std::string_view mode = attribute_of(property, "opaque");
        const glm::vec4 filter = color(property, glm::vec4(1.0F));
        const float brightness = glm::dot(glm::vec3(filter), glm::vec3(0.2127F, 0.7152F, 0.0721F));
        const float amount = number(shader_.child("transparency"), 1.0F) *
                             (mode.starts_with("RGB") ? brightness : filter.a);
        // White comes out a rounding error away from 1.
        const float rounded = std::abs(amount - 1.0F) < 1e-5F ? 1.0F : amount;
        return mode.ends_with("ZERO") ? 1.0F - rounded : rounded;
    }

    // A texture names its UVs. The binding gives their set, or else a digit at the name's end does.
    [[nodiscard]] int uv_set(xml_node texture) const {
        const std::string name(attribute_of(texture, "texcoord"));
        const int guess = name.empty() ? 0 : name.back() - '0';
        const int set =
            binding_.find_child_by_attribute("bind_vertex_input", "semantic", name.c_str())
                .attribute("input_set")
                .as_int(guess);
        return second_uv_set_ == set ? 1 : 0;
    }

    // A texture names a sampler, which names a surface or an image. Many name the image directly.
    [[nodiscard]] TextureSlot slot(xml_node property, ImageUse use) const {
        const xml_node texture = property.child("texture");
        if (texture.empty()) {
            return {};
        }
        const xml_node sampler = parameter(attribute_of(texture, "texture")).child("sampler2D");
        const std::string_view source = text_in(sampler.child("source"));
        xml_node image;
        for (const std::string_view id :
             {text_in(parameter(source).child("surface").child("init_from")),
              attribute_of(sampler.child("instance_image"), "url"), source,
              attribute_of(texture, "texture")}) {
            image = image.empty() ? document_->find("image", id) : image;
        }
        ImportJob& job = document_->job();
        const auto [entry, is_new] = images_->try_emplace({image, use});
        if (image.empty()) {
            entry->second = job.image_from_file(attribute_of(texture, "texture"), use);
        } else if (is_new) {
            entry->second = load_image_element(image, use, job);
        }
        const auto extra = [&texture](const char* name) { return descendant(texture, name); };
        TextureSlot slot{.image = entry->second,
                         .uv_set = uv_set(texture),
                         .uv_transform = flipped_uv_transform(
                             {float_in(extra("repeatU"), 1.0F), float_in(extra("repeatV"), 1.0F)},
                             {float_in(extra("offsetU"), 0.0F), float_in(extra("offsetV"), 0.0F)},
                             float_in(extra("rotateUV"), 0.0F))};
        slot.sampler.wrap_u = wrap_of(sampler.child("wrap_s"), extra("wrapU"), extra("mirrorU"));
        slot.sampler.wrap_v = wrap_of(sampler.child("wrap_t"), extra("wrapV"), extra("mirrorV"));
        return slot;
    }

    const Document* document_;
    xml_node effect_;
    xml_node shader_;
    xml_node binding_;
    std::optional<int> second_uv_set_;
    ImageCache* images_;
};

}  // namespace

int MaterialReader::number_of(xml_node binding, const Primitive& faces) {
    const xml_node element = document_->find("material", attribute_of(binding, "target"));
    const bool is_painted = element.empty() && !faces.tile.colors.empty();
    const auto [entry, is_new] =
        numbers_.try_emplace({element, is_painted}, static_cast<int>(model_->materials.size()));
    if (is_new) {
        MaterialDesc material = plain_material(!faces.tile.colors.empty());
        const std::string_view name = attribute_of(element, "name");
        material.name = as_utf8(name.empty() ? attribute_of(element, "id") : name);
        Effect(*document_, element, binding, faces, images_).convert(maps_, material);
        model_->materials.push_back(std::move(material));
    }
    return entry->second;
}

}  // namespace xgfx::importing::collada
