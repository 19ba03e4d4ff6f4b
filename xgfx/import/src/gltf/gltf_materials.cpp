#include "gltf/gltf.hpp"

namespace xgfx::importing::gltf {
namespace {

glm::mat3 uv_transform(const Json& transform) {
    const glm::vec2 scale = vector_or(transform, "scale", glm::vec2(1.0F));
    const float angle = number_or(transform, "rotation", 0.0F);
    return {glm::vec3(std::cos(angle), -std::sin(angle), 0.0F) * scale.x,
            glm::vec3(std::sin(angle), std::cos(angle), 0.0F) * scale.y,
            glm::vec3(vector_or(transform, "offset", glm::vec2(0.0F)), 1.0F)};
}

// A sampler's members are OpenGL's constants.
void read_sampler(const Json& stated, mingl::Sampler& sampler) {
    constexpr int nearest = 9728;
    constexpr int linear = 9729;
    constexpr int nearest_mipmap_nearest = 9984;
    constexpr int nearest_mipmap_linear = 9986;
    constexpr int clamp_to_edge = 33071;
    constexpr int mirrored_repeat = 33648;
    const auto wrap = [&stated](const char* name) {
        if (member(stated, name) == clamp_to_edge) {
            return mingl::Wrap::clamp;
        }
        return member(stated, name) == mirrored_repeat ? mingl::Wrap::mirror : mingl::Wrap::repeat;
    };
    if (member(stated, "magFilter") == nearest) {
        sampler.magnify = mingl::Filter::nearest;
        sampler.anisotropy = 1.0F;  // On some GPUs anisotropy overrides the filter.
    }
    const Json& minify = member(stated, "minFilter");
    if (minify == nearest || minify == nearest_mipmap_nearest || minify == nearest_mipmap_linear) {
        sampler.minify = mingl::Filter::nearest;
    }
    sampler.mipmaps = minify != nearest && minify != linear;
    sampler.wrap_u = wrap("wrapS");
    sampler.wrap_v = wrap("wrapT");
}

float share_or(const Json& object, const char* name, float fallback) {
    return std::clamp(number_or(object, name, fallback), 0.0F, 1.0F);
}

// The image that a texture has in a format that can be decoded, or -1.
int source_of(const Json& texture) {
    const int dds = whole_or(extension(texture, "MSFT_texture_dds"), "source", -1);
    return whole_or(extension(texture, "EXT_texture_webp"), "source",
                    whole_or(texture, "source", dds));
}

class MaterialReader {
public:
    explicit MaterialReader(File& file) : file_(&file), job_(&file.job()) {}

    MaterialDesc read(const Json& material) {
        MaterialDesc desc{.alpha_cutoff = number_or(material, "alphaCutoff", 0.5F),
                          .double_sided = flag_or(material, "doubleSided", false),
                          .name = std::string(text_or(material, "name"))};
        if (text_or(material, "alphaMode") == "MASK") {
            desc.alpha_mode = AlphaMode::cutout;
        } else if (text_or(material, "alphaMode") == "BLEND") {
            desc.alpha_mode = AlphaMode::blended;
        }

        // Beside either of these extensions, the core's fields are for programs that lack it.
        const Json& core = member(material, "pbrMetallicRoughness");
        if (!extension(material, "KHR_materials_unlit").is_null()) {
            desc.shading = Shading::unlit;
            read_color(core, desc);
            return desc;
        }
        if (const Json& glossy = extension(material, "KHR_materials_pbrSpecularGlossiness");
            !glossy.is_null()) {
            read_glossy(glossy, desc);
        } else {
            read_color(core, desc);
            read_finish(core, desc);
        }
        read_emission(material, desc);
        read_relief(material, desc);
        read_glass(material, desc);
        read_specular(extension(material, "KHR_materials_specular"), desc);
        read_clear_coat(extension(material, "KHR_materials_clearcoat"), desc);
        return desc;
    }

    [[nodiscard]] std::size_t images_read() const { return read_.size(); }

private:
    void read_color(const Json& core, MaterialDesc& desc) {
        desc.color = vector_or(core, "baseColorFactor", glm::vec4(1.0F));
        desc.color_map = read_slot(core, "baseColorTexture", ImageUse::color);
    }

    void read_finish(const Json& core, MaterialDesc& desc) {
        desc.metallic_roughness_map = read_slot(core, "metallicRoughnessTexture", ImageUse::data);
        desc.roughness = share_or(core, "roughnessFactor", 1.0F);
        // Beside a map the factor is mostly 1, which alone would turn everything into metal.
        const bool lost_map =
            !member(core, "metallicRoughnessTexture").empty() && !desc.metallic_roughness_map.image;
        desc.metallic = lost_map ? 0.0F : share_or(core, "metallicFactor", 1.0F);
    }

    void read_glossy(const Json& stated, MaterialDesc& desc) {
        Glossy glossy{vector_or(stated, "diffuseFactor", glm::vec4(1.0F)),
                      read_slot(stated, "diffuseTexture", ImageUse::color),
                      glm::clamp(vector_or(stated, "specularFactor", glm::vec3(1.0F)), 0.0F, 1.0F),
                      share_or(stated, "glossinessFactor", 1.0F),
                      read_slot(stated, "specularGlossinessTexture", ImageUse::color)};
        // A specular colour of white makes a mirror and leaves nothing of the diffuse one. That is
        // not what a file means which has lost its specular map, or states only a diffuse colour.
        TextureSlot& specular_map = glossy.specular_glossiness_map;
        if (specular_map.image && job_->is_placeholder(specular_map.image)) {
            specular_map = {};
        }
        const bool lost_map =
            !member(stated, "specularGlossinessTexture").empty() && !specular_map.image;
        const bool only_diffuse = !specular_map.image &&
                                  member(stated, "specularFactor").is_null() &&
                                  glm::vec3(glossy.diffuse) != glm::vec3(0.0F);
        if (lost_map || only_diffuse) {
            glossy.specular = glm::vec3(0.0F);
            glossy.glossiness *= lost_map ? 0.5F : 1.0F;
        }
        convert_once(glossy, desc);
    }

    // Many materials may differ only in their names, and then they share the converted maps.
    void convert_once(const Glossy& glossy, MaterialDesc& desc) {
        const auto same_slot = [](const TextureSlot& first, const TextureSlot& second) {
            return first.image.identity().lock() == second.image.identity().lock() &&
                   first.sampler == second.sampler && first.uv_set == second.uv_set &&
                   first.uv_transform == second.uv_transform;
        };
        const auto known = std::ranges::find_if(converted_, [&](const auto& entry) {
            const Glossy& other = entry.first;
            return other.diffuse == glossy.diffuse && other.specular == glossy.specular &&
                   other.glossiness == glossy.glossiness &&
                   same_slot(other.diffuse_map, glossy.diffuse_map) &&
                   same_slot(other.specular_glossiness_map, glossy.specular_glossiness_map);
        });
        if (known != converted_.end()) {
            desc.color = known->second.color;
            desc.color_map = known->second.color_map;
            desc.metallic = known->second.metallic;
            desc.roughness = known->second.roughness;
            desc.metallic_roughness_map = known->second.metallic_roughness_map;
            return;
        }
        convert_glossy(glossy, desc);
        if (desc.metallic_roughness_map.image) {
            allow_for_baking({&glossy.diffuse_map, &glossy.specular_glossiness_map});
            converted_.emplace_back(glossy, desc);
        }
    }

    // An image may rightly be far larger than its file, so the first map that is worked out from it
    // is free. But a few bytes of JSON can ask for one more.
    void allow_for_baking(std::initializer_list<const TextureSlot*> sources) {
        for (const TextureSlot* source : sources) {
            if (source->image && !baked_from_.insert(source->image.pixels().data()).second) {
                const glm::dvec2 size = source->image.size();
                job_->budget().spend(4.0 * size.x * size.y, "converted maps");
            }
        }
    }

    void read_emission(const Json& material, MaterialDesc& desc) {
        const float strength = number_or(extension(material, "KHR_materials_emissive_strength"),
                                         "emissiveStrength", 1.0F);
        desc.emissive = vector_or(material, "emissiveFactor", glm::vec3(0.0F)) * strength;
        job_->set_emissive_map(desc, read_slot(material, "emissiveTexture", ImageUse::color));
    }

    void read_relief(const Json& material, MaterialDesc& desc) {
        desc.normal_map = read_slot(material, "normalTexture", ImageUse::data);
        desc.normal_scale = number_or(member(material, "normalTexture"), "scale", 1.0F);
        desc.occlusion_map = read_slot(material, "occlusionTexture", ImageUse::data);
        desc.occlusion_strength = share_or(member(material, "occlusionTexture"), "strength", 1.0F);
    }

    void read_glass(const Json& material, MaterialDesc& desc) {
        const Json& glass = extension(material, "KHR_materials_transmission");
        desc.transmission = share_or(glass, "transmissionFactor", 0.0F);
        desc.transmission_map = read_slot(glass, "transmissionTexture", ImageUse::data);
        desc.ior = std::max(number_or(extension(material, "KHR_materials_ior"), "ior", 1.5F), 0.0F);
        const Json& volume = extension(material, "KHR_materials_volume");
        desc.thickness = std::max(number_or(volume, "thicknessFactor", 0.0F), 0.0F);
        desc.thickness_map = read_slot(volume, "thicknessTexture", ImageUse::data);
        if (const float distance = number_or(volume, "attenuationDistance", 0.0F);
            distance > 0.0F) {
            desc.attenuation_color = vector_or(volume, "attenuationColor", glm::vec3(1.0F));
            desc.attenuation_distance = std::max(distance, 1e-9F);
        }
        if (desc.transmission > 0.0F) {  // A scene works out its opacity from these.
            allow_for_baking(
                {&desc.color_map, &desc.transmission_map, &desc.metallic_roughness_map});
        }
    }

    void read_specular(const Json& stated, MaterialDesc& desc) {
        desc.specular = share_or(stated, "specularFactor", 1.0F);
        desc.specular_map = read_slot(stated, "specularTexture", ImageUse::data);
        desc.specular_color = vector_or(stated, "specularColorFactor", glm::vec3(1.0F));
        desc.specular_color_map = read_slot(stated, "specularColorTexture", ImageUse::color);
    }

    void read_clear_coat(const Json& stated, MaterialDesc& desc) {
        desc.clear_coat = share_or(stated, "clearcoatFactor", 0.0F);
        desc.clear_coat_map = read_slot(stated, "clearcoatTexture", ImageUse::data);
        desc.clear_coat_roughness = share_or(stated, "clearcoatRoughnessFactor", 0.0F);
        desc.clear_coat_roughness_map =
            read_slot(stated, "clearcoatRoughnessTexture", ImageUse::data);
        desc.clear_coat_normal_map = read_slot(stated, "clearcoatNormalTexture", ImageUse::data);
        desc.clear_coat_normal_scale =
            number_or(member(stated, "clearcoatNormalTexture"), "scale", 1.0F);
    }

    TextureSlot read_slot(const Json& owner, const char* name, ImageUse use) {
        const Json& info = member(owner, name);
        if (info.empty()) {
            return {};
        }
        const Json& texture = file_->item("textures", whole(info, "index"), "texture");
        const int source = source_of(texture);
        if (source < 0) {
            job_->warn("a texture has no PNG, JPEG, WebP or DDS image, and is left out");
            return {};
        }
        const Json& transform = extension(info, "KHR_texture_transform");
        const int uv_set = whole_or(transform, "texCoord", whole_or(info, "texCoord", 0));
        if (uv_set > 1) {
            job_->warn("a texture uses a third UV set; it gets the first");
        }
        TextureSlot slot{.image = image(source, use),
                         .uv_set = uv_set == 1 ? 1 : 0,
                         .uv_transform = uv_transform(transform)};
        if (const int sampler = whole_or(texture, "sampler", -1); sampler >= 0) {
            read_sampler(file_->item("samplers", sampler, "sampler"), slot.sampler);
        }
        return slot;
    }

    mingl::Image image(int index, ImageUse use) {
        const Json& stated = file_->item("images", index, "image");
        const int view = whole_or(stated, "bufferView", -1);
        read_.insert(index);
        // Several images may share a buffer view.
        const auto [entry, is_new] = images_.try_emplace({view >= 0 ? -1 : index, view, use});
        mingl::Image& decoded = entry->second;
        if (!is_new) {
            return decoded;
        }
        const std::string_view uri = text_or(stated, "uri");
        const std::string_view name = text_or(stated, "name");
        if (view < 0 && !uri.starts_with("data:")) {
            decoded = job_->image_from_file(uri, use);
        } else {
            decoded = job_->image_from_bytes(
                view >= 0 ? file_->view(view) : file_->embedded(uri),
                name.empty() ? xcore::concat("image ", index) : std::string(name), use);
        }
        if (ModelSource* source = job_->source();
            source != nullptr && decoded &&
            source->images.back().image.pixels().data() == decoded.pixels().data()) {
            ImageSource& kept = source->images.back();
            kept.name = name.empty() && !kept.uri.empty() ? kept.name : std::string(name);
        }
        return decoded;
    }

    File* file_;
    ImportJob* job_;
    std::map<std::tuple<int, int, ImageUse>, mingl::Image> images_;
    std::vector<std::pair<Glossy, MaterialDesc>> converted_;
    std::set<const std::byte*> baked_from_;
    std::set<int> read_;
};

}  // namespace

std::vector<MaterialDesc> read_materials(File& file) {
    MaterialReader reader(file);
    auto materials = read_each(list(file.root(), "materials"), "material",
                               [&reader](const Json& material) { return reader.read(material); });
    if (reader.images_read() < list(file.root(), "images").size()) {
        file.job().lose("images that none of its materials shows are left out");
    }
    return materials;
}

}  // namespace xgfx::importing::gltf
