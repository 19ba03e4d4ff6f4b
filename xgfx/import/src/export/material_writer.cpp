#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>
#include <xcore/text.hpp>

#include "export/writers.hpp"
#include "import_job.hpp"
#include "text_tools.hpp"

#include <map>

namespace xgfx::exporting {
namespace {

// A sampler's members are OpenGL's constants.
Value sampler_of(const mingl::Sampler& sampler) {
    constexpr int nearest = 9728;
    constexpr int nearest_mipmap_linear = 9986;
    constexpr std::array wraps{10497, 33071, 33648};
    const auto linear = [](mingl::Filter filter) {
        return filter == mingl::Filter::linear ? 1 : 0;
    };
    return Value::Map{
        {"magFilter", nearest + linear(sampler.magnify)},
        {"minFilter", (sampler.mipmaps ? nearest_mipmap_linear : nearest) + linear(sampler.minify)},
        {"wrapS", wraps.at(static_cast<std::size_t>(sampler.wrap_u))},
        {"wrapT", wraps.at(static_cast<std::size_t>(sampler.wrap_v))}};
}

// Five digits hide the error of turning an angle into a matrix and back.
float rounded(double number) {
    if (number == 0.0) {
        return 0.0F;
    }
    const double step = std::pow(10.0, std::floor(std::log10(std::abs(number))) - 4.0);
    return static_cast<float>(std::round(number / step) * step);
}

// Leaves alone what is escaped already.
std::string as_uri(std::string_view reference) {
    constexpr std::string_view digits = "0123456789ABCDEFabcdef";
    constexpr std::string_view plain =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/:@!$&'()*+,;=?";
    std::string uri;
    for (std::size_t index = 0; index < reference.size(); ++index) {
        const char letter = reference[index] == '\\' ? '/' : reference[index];
        const bool is_escape = letter == '%' && index + 2 < reference.size() &&
                               reference.find_first_not_of(digits, index + 1) > index + 2;
        if (is_escape || plain.find(letter) != std::string_view::npos) {
            uri += letter;
        } else {
            const auto code = static_cast<unsigned char>(letter);
            uri += xcore::concat('%', digits[code / 16], digits[code % 16]);
        }
    }
    return uri;
}

void set_unless(Value& owner, const char* name, const Value& value, const Value& by_default) {
    if (value != by_default) {
        owner[name] = value;
    }
}

class MaterialWriter {
public:
    MaterialWriter(const ModelSource& source, GltfOutput& file) : file_(&file) {
        for (const ImageSource& image : source.images) {
            if (image.image) {
                sources_.emplace(image.image.pixels().data(), &image);
            }
        }
    }

    Value write(const MaterialDesc& desc, const Value& note) {
        name_ = desc.name;
        name_losses(desc);
        Value material = labelled(note, desc.name);
        Value core = Value::Map();
        set_unless(core, "baseColorFactor", list_of(fraction(desc.color)), list_of(glm::vec4(1)));
        write_slot(core, "baseColorTexture", desc.color_map);
        if (desc.alpha_mode == AlphaMode::cutout) {
            material["alphaMode"] = "MASK";
            material["alphaCutoff"] = std::max(desc.alpha_cutoff, 0.0F);
        } else if (desc.alpha_mode != AlphaMode::opaque) {
            material["alphaMode"] = "BLEND";
        }
        set_unless(material, "doubleSided", desc.double_sided, false);
        if (desc.shading == Shading::unlit) {
            core["metallicFactor"] = 0;  // For programs that lack the extension.
            file_->extend(material, "KHR_materials_unlit", Value::Map());
        } else {
            core["metallicFactor"] = desc.metallic;
            core["roughnessFactor"] = desc.roughness;
            write_slot(core, "metallicRoughnessTexture", desc.metallic_roughness_map);
            write_slot(material, "normalTexture", base_normals(desc), "scale", desc.normal_scale);
            write_slot(material, "occlusionTexture", desc.occlusion_map, "strength",
                       std::clamp(desc.occlusion_strength, 0.0F, 1.0F));
            write_emission(desc, material);
            write_glass(desc, material);
            write_finish(desc, material);
        }
        material["pbrMetallicRoughness"] = std::move(core);
        return material;
    }

private:
    // A clear coat's normal map takes its tangents from that of the base, so a flat one stands in.
    [[nodiscard]] TextureSlot base_normals(const MaterialDesc& desc) const {
        if (!desc.clear_coat_normal_map.image ||
            (desc.normal_map.image && !is_placeholder(desc.normal_map))) {
            return desc.normal_map;
        }
        TextureSlot flat = desc.clear_coat_normal_map;
        flat.image = flat_normals_;
        return flat;
    }

    [[nodiscard]] bool is_placeholder(const TextureSlot& slot) const {
        return slot.image && slot.image.pixels().data() == placeholder_.pixels().data();
    }

    void lose_if(bool is_lost, const char* what) {
        if (is_lost) {
            file_->lose(xcore::concat("The material '", name_, "' loses its ", what, "."));
        }
    }

    void name_losses(const MaterialDesc& desc) {
        const SurfaceFunction& function = desc.surface_function;
        lose_if(desc.shading == Shading::toon, "toon shading");
        lose_if(desc.shading == Shading::blinn_phong, "Blinn-Phong shading");
        lose_if(desc.alpha_mode == AlphaMode::additive, "additive blending");
        lose_if(desc.outline.width > 0.0F, "outline");
        lose_if(static_cast<bool>(desc.baked_light_map.image), "baked light");
        lose_if(!function.source.empty() || !function.vertex_source.empty(), "surface function");
        lose_if(desc.self_overlap != SelfOverlap::unsorted || desc.sort_offset != 0.0F, "sorting");
    }

    template <typename Color>
    Color fraction(const Color& color) {
        const Color clamped = glm::clamp(color, 0.0F, 1.0F);
        lose_if(clamped != color, "colours below 0 and above 1");
        return clamped;
    }

    void extend(Value& material, const char* name, Value contents) {
        if (!contents.is_null()) {
            file_->extend(material, name, std::move(contents));
        }
    }

    void write_emission(const MaterialDesc& desc, Value& material) {
        // Dividing by a power of two loses no bits.
        const float brightest = std::max({desc.emissive.r, desc.emissive.g, desc.emissive.b, 1.0F});
        float strength = 1.0F;
        while (strength < brightest && strength < FLT_MAX / 2.0F) {
            strength *= 2.0F;
        }
        set_unless(material, "emissiveFactor", list_of(fraction(desc.emissive / strength)),
                   list_of(glm::vec3(0)));
        write_slot(material, "emissiveTexture", desc.emissive_map);
        if (strength > 1.0F) {
            extend(material, "KHR_materials_emissive_strength",
                   Value::Map{{"emissiveStrength", strength}});
        }
    }

    void write_glass(const MaterialDesc& desc, Value& material) {
        Value glass;
        set_unless(glass, "transmissionFactor", desc.transmission, 0);
        write_slot(glass, "transmissionTexture", desc.transmission_map);
        extend(material, "KHR_materials_transmission", std::move(glass));

        Value volume;
        set_unless(volume, "thicknessFactor", desc.thickness, 0);
        write_slot(volume, "thicknessTexture", desc.thickness_map);
        if (const glm::vec3 color = fraction(desc.attenuation_color); color != glm::vec3(1.0F)) {
            volume["attenuationColor"] = list_of(color);
            volume["attenuationDistance"] = desc.attenuation_distance;
        }
        extend(material, "KHR_materials_volume", std::move(volume));

        Value refraction;
        lose_if(desc.ior > 0.0F && desc.ior < 1.0F, "index of refraction below 1");
        set_unless(refraction, "ior", desc.ior == 0.0F ? 0.0F : std::max(desc.ior, 1.0F), 1.5F);
        extend(material, "KHR_materials_ior", std::move(refraction));
    }

    void write_finish(const MaterialDesc& desc, Value& material) {
        Value specular;
        set_unless(specular, "specularFactor", desc.specular, 1);
        write_slot(specular, "specularTexture", desc.specular_map);
        set_unless(specular, "specularColorFactor", list_of(glm::max(desc.specular_color, 0.0F)),
                   list_of(glm::vec3(1)));
        write_slot(specular, "specularColorTexture", desc.specular_color_map);
        extend(material, "KHR_materials_specular", std::move(specular));

        Value coat;
        set_unless(coat, "clearcoatFactor", desc.clear_coat, 0);
        write_slot(coat, "clearcoatTexture", desc.clear_coat_map);
        set_unless(coat, "clearcoatRoughnessFactor", desc.clear_coat_roughness, 0);
        write_slot(coat, "clearcoatRoughnessTexture", desc.clear_coat_roughness_map);
        write_slot(coat, "clearcoatNormalTexture", desc.clear_coat_normal_map, "scale",
                   desc.clear_coat_normal_scale);
        extend(material, "KHR_materials_clearcoat", std::move(coat));
    }

    void write_slot(Value& owner, const char* name, const TextureSlot& slot,
                    const char* factor_name = nullptr, float factor = 1.0F) {
        const bool is_missing = is_placeholder(slot);
        lose_if(is_missing, "missing texture");
        lose_if(slot.dynamic_image || slot.view_target, "dynamic image");
        if (!slot.image || is_missing) {
            return;
        }
        const auto [image, is_new] = images_.try_emplace(slot.image.pixels().data());
        if (is_new) {
            image->second = write_image(slot.image);
        }
        const std::size_t sampler = file_->add_once("samplers", sampler_of(slot.sampler));
        Value info;
        info["index"] = file_->add_once(
            "textures", Value::Map{{"source", image->second}, {"sampler", sampler}});
        set_unless(info, "texCoord", slot.uv_set, 0);
        if (factor != 1.0F) {
            info[factor_name] = factor;
        }
        extend(info, "KHR_texture_transform", write_uv_transform(slot.uv_transform));
        owner[name] = std::move(info);
    }

    Value write_uv_transform(const glm::mat3& matrix) {
        const glm::dvec2 right(matrix[0]);
        const glm::dvec2 down(matrix[1]);
        glm::vec2 scale(right.x, down.y);
        float angle = 0.0F;
        if (right.y != 0.0 || down.x != 0.0) {
            const double turn = right == glm::dvec2(0.0) ? std::atan2(down.x, down.y)
                                                         : std::atan2(-right.y, right.x);
            // Rounding pi would overshoot it.
            angle = std::clamp(rounded(turn), -3.1415F, 3.1415F);
            scale = {rounded(glm::length(right)),
                     rounded(down.x * std::sin(turn) + down.y * std::cos(turn))};
            lose_if(std::abs(glm::dot(right, down)) > 1e-3 * glm::length(right) * glm::length(down),
                    "texture's shear");
        }
        Value transform;
        set_unless(transform, "offset", list_of(glm::vec2(matrix[2])), list_of(glm::vec2(0)));
        set_unless(transform, "rotation", angle, 0);
        set_unless(transform, "scale", list_of(scale), list_of(glm::vec2(1)));
        return transform;
    }

    std::size_t write_image(const mingl::Image& pixels) {
        const auto found = sources_.find(pixels.pixels().data());
        const ImageSource none;
        const ImageSource& source = found != sources_.end() ? *found->second : none;
        Value image = labelled({}, source.name);
        if (source.bytes.empty() && !source.uri.empty()) {
            image["uri"] = as_uri(source.uri);
            return file_->add_once("images", std::move(image));
        }
        // Every program reads PNG and JPEG, while the other formats need extensions.
        xcore::Bytes converted;
        if (importing::core_image_type(source.bytes).empty()) {
            const mingl::Image decoded =
                source.bytes.empty() ? pixels
                                     : mingl::decode_image(source.bytes, source.name,
                                                           {.apply_exif_orientation = false});
            converted = mingl::encode_png(mingl::convert(decoded, mingl::PixelFormat::rgba8));
        }
        const xcore::ByteView bytes = converted.empty() ? source.bytes : converted;
        const std::size_t view = file_->add_view(bytes, ViewUse::image);
        const auto [entry, is_new] = images_of_views_.try_emplace(view);
        if (is_new) {
            image["mimeType"] = importing::core_image_type(bytes);
            image["bufferView"] = view;
            entry->second = file_->add("images", std::move(image));
        }
        return entry->second;
    }

    GltfOutput* file_;
    std::string name_;
    mingl::Image placeholder_ = importing::placeholder_image();
    mingl::Image flat_normals_{{1, 1},
                               mingl::PixelFormat::rgba8,
                               {std::byte{128}, std::byte{128}, std::byte{255}, std::byte{255}}};
    // Both know an image by the address of its pixels.
    std::map<const std::byte*, const ImageSource*> sources_;
    std::map<const std::byte*, std::size_t> images_;
    std::map<std::size_t, std::size_t> images_of_views_;
};

}  // namespace

void write_materials(const ModelSource& source, GltfOutput& file) {
    MaterialWriter writer(source, file);
    for (std::size_t index = 0; const MaterialDesc& material : source.desc.materials) {
        file.add("materials", writer.write(material, note_at(source.notes.materials, index++)));
    }
}

}  // namespace xgfx::exporting
