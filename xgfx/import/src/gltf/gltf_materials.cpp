#include "gltf/gltf.hpp"

namespace xgfx::importing::gltf {
namespace {

using tinygltf::Value;

float as_number(const Value& value, const char* name) {
    if (!value.IsNumber()) {
        xcore::reject("its ", name, " is not a number");
    }
    return static_cast<float>(value.GetNumberAsDouble());
}

float number_or(const Value& object, const char* name, float fallback) {
    return object.Has(name) ? as_number(object.Get(name), name) : fallback;
}

glm::vec2 pair_or(const Value& object, const char* name, glm::vec2 fallback) {
    if (!object.Has(name)) {
        return fallback;
    }
    const Value& pair = object.Get(name);
    if (pair.ArrayLen() != 2) {
        xcore::reject("its ", name, " is not a pair of numbers");
    }
    return {as_number(pair.Get(0), name), as_number(pair.Get(1), name)};
}

glm::mat3 uv_transform(const Value& transform) {
    const glm::vec2 scale = pair_or(transform, "scale", glm::vec2(1.0F));
    const float angle = number_or(transform, "rotation", 0.0F);
    return {glm::vec3(std::cos(angle), -std::sin(angle), 0.0F) * scale.x,
            glm::vec3(std::sin(angle), std::cos(angle), 0.0F) * scale.y,
            glm::vec3(pair_or(transform, "offset", glm::vec2(0.0F)), 1.0F)};
}

mingl::Wrap wrap_for(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return mingl::Wrap::clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? mingl::Wrap::mirror
                                                         : mingl::Wrap::repeat;
}

void read_sampler(const tinygltf::Sampler& stated, mingl::Sampler& sampler) {
    const int minify = stated.minFilter;
    if (stated.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) {
        sampler.magnify = mingl::Filter::nearest;
        sampler.anisotropy = 1.0F;  // On some GPUs anisotropy overrides the filter.
    }
    if (minify == TINYGLTF_TEXTURE_FILTER_NEAREST ||
        minify == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST ||
        minify == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR) {
        sampler.minify = mingl::Filter::nearest;
    }
    sampler.mipmaps =
        minify != TINYGLTF_TEXTURE_FILTER_NEAREST && minify != TINYGLTF_TEXTURE_FILTER_LINEAR;
    sampler.wrap_u = wrap_for(stated.wrapS);
    sampler.wrap_v = wrap_for(stated.wrapT);
}

float as_share(double factor) {
    return static_cast<float>(std::clamp(factor, 0.0, 1.0));
}

class MaterialReader {
public:
    MaterialReader(const tinygltf::Model& file, ImportJob& job) : file_(&file), job_(&job) {}

    MaterialDesc read(const tinygltf::Material& material) {
        const tinygltf::PbrMetallicRoughness& core = material.pbrMetallicRoughness;
        MaterialDesc desc{.color = vector_or(core.baseColorFactor, glm::vec4(1.0F), "base colour"),
                          .color_map = read_slot(core.baseColorTexture, ImageUse::color),
                          .alpha_cutoff = static_cast<float>(material.alphaCutoff),
                          .double_sided = material.doubleSided,
                          .name = material.name};
        // An unlit material's other fields are for programs that lack the extension.
        if (material.extensions.contains("KHR_materials_unlit")) {
            desc.shading = Shading::unlit;
        } else {
            read_emission(material, desc);
            read_relief(material, desc);
            if (const auto glossy = material.extensions.find("KHR_materials_pbrSpecularGlossiness");
                glossy != material.extensions.end()) {
                read_glossy(glossy->second, desc);
            } else {
                read_finish(core, desc);
            }
        }
        if (material.alphaMode == "MASK") {
            desc.alpha_mode = AlphaMode::cutout;
        } else if (material.alphaMode == "BLEND") {
            desc.alpha_mode = AlphaMode::blended;
        }
        return desc;
    }

private:
    void read_emission(const tinygltf::Material& material, MaterialDesc& desc) {
        const float strength =
            number_or(extension(material.extensions, "KHR_materials_emissive_strength"),
                      "emissiveStrength", 1.0F);
        desc.emissive =
            vector_or(material.emissiveFactor, glm::vec3(0.0F), "emissive colour") * strength;
        job_->set_emissive_map(desc, read_slot(material.emissiveTexture, ImageUse::color));
    }

    void read_relief(const tinygltf::Material& material, MaterialDesc& desc) {
        desc.normal_map = read_slot(material.normalTexture, ImageUse::data);
        desc.normal_scale = static_cast<float>(material.normalTexture.scale);
        desc.occlusion_map = read_slot(material.occlusionTexture, ImageUse::data);
        desc.occlusion_strength = as_share(material.occlusionTexture.strength);
    }

    void read_finish(const tinygltf::PbrMetallicRoughness& core, MaterialDesc& desc) {
        desc.metallic_roughness_map = read_slot(core.metallicRoughnessTexture, ImageUse::data);
        desc.roughness = as_share(core.roughnessFactor);
        // Beside a map the factor is mostly 1, which alone would turn everything into metal.
        const bool lost_map =
            core.metallicRoughnessTexture.index >= 0 && !desc.metallic_roughness_map.image;
        desc.metallic = lost_map ? 0.0F : as_share(core.metallicFactor);
    }

    // Older files have their colour only in this extension. Its gloss map is taken to be mid grey.
    void read_glossy(const Value& glossy, MaterialDesc& desc) {
        const float mapped = glossy.Has("specularGlossinessTexture") ? 0.5F : 1.0F;
        desc.roughness = 1.0F - as_share(number_or(glossy, "glossinessFactor", 1.0F)) * mapped;
        if (glossy.Has("diffuseFactor") && glossy.Get("diffuseFactor").ArrayLen() == 4) {
            for (int channel = 0; channel < 4; ++channel) {
                desc.color[channel] =
                    as_number(glossy.Get("diffuseFactor").Get(channel), "diffuse colour");
            }
        }
        if (glossy.Has("diffuseTexture")) {
            const auto whole = [&](const char* name) {
                return static_cast<int>(
                    std::clamp(number_or(glossy.Get("diffuseTexture"), name, 0.0F), 0.0F, 1e9F));
            };
            tinygltf::TextureInfo info;
            info.index = whole("index");
            info.texCoord = whole("texCoord");
            if (const Value& texture = glossy.Get("diffuseTexture"); texture.Has("extensions")) {
                info.extensions = texture.Get("extensions").Get<Value::Object>();
            }
            desc.color_map = read_slot(info, ImageUse::color);
        }
    }

    template <typename TextureInfo>
    TextureSlot read_slot(const TextureInfo& info, ImageUse use) {
        if (info.index < 0) {
            return {};
        }
        const tinygltf::Texture& texture = element(file_->textures, info.index, "texture");
        if (texture.source < 0) {
            job_->warn("a texture has no PNG or JPEG image, and is left out");
            return {};
        }
        const Value& transform = extension(info.extensions, "KHR_texture_transform");
        const float uv_set = number_or(transform, "texCoord", static_cast<float>(info.texCoord));
        if (uv_set > 1.0F) {
            job_->warn("a texture uses a third UV set; it gets the first");
        }
        TextureSlot slot{.image = image(texture.source, use),
                         .uv_set = uv_set == 1.0F ? 1 : 0,
                         .uv_transform = uv_transform(transform)};
        if (texture.sampler >= 0) {
            read_sampler(element(file_->samplers, texture.sampler, "sampler"), slot.sampler);
        }
        return slot;
    }

    mingl::Image image(int index, ImageUse use) {
        const tinygltf::Image& stated = element(file_->images, index, "image");
        // Several images may share a buffer view.
        const int own_index = stated.bufferView >= 0 ? -1 : index;
        const auto [entry, is_new] = images_.try_emplace({own_index, stated.bufferView, use});
        mingl::Image& decoded = entry->second;
        if (!is_new) {
            return decoded;
        }
        if (stated.bufferView < 0 && stated.image.empty()) {
            decoded = job_->image_from_file(stated.uri, use);
        } else {
            decoded = job_->image_from_bytes(
                stated.bufferView >= 0 ? view_bytes(*file_, stated.bufferView)
                                       : xcore::bytes_of(stated.image),
                stated.name.empty() ? xcore::concat("image ", index) : stated.name, use);
        }
        return decoded;
    }

    const tinygltf::Model* file_;
    ImportJob* job_;
    std::map<std::tuple<int, int, ImageUse>, mingl::Image> images_;
};

}  // namespace

std::vector<MaterialDesc> read_materials(const tinygltf::Model& file, ImportJob& job) {
    MaterialReader reader(file, job);
    std::vector<MaterialDesc> materials;
    materials.reserve(file.materials.size());
    for (const tinygltf::Material& material : file.materials) {
        materials.push_back(xcore::with_context(xcore::concat("material ", materials.size()),
                                                [&] { return reader.read(material); }));
    }
    return materials;
}

}  // namespace xgfx::importing::gltf
