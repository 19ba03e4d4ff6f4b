// A texture names a file, and may be connected to a "Video" that holds that file's bytes.

#include "fbx/fbx_textures.hpp"

#include <xcore/text.hpp>

namespace xgfx::importing::fbx {
namespace {

// The path from the model's folder, and then the one on the artist's machine.
std::vector<std::string_view> paths_of(const Object& object) {
    std::vector<std::string_view> paths;
    for (const char* name : {"RelativeFilename", "FileName", "Filename"}) {
        if (const std::string_view path = object.record->child(name).text(); !path.empty()) {
            paths.push_back(path);
        }
    }
    return paths;
}

bool has_content(const Object* video) {
    const auto is_filled = [](const Value& value) { return !value.data.empty(); };
    return std::ranges::any_of(video->record->child("Content").values, is_filled);
}

xcore::Bytes content_of(const Object& video) {
    xcore::Bytes bytes;
    for (const Value& piece : video.record->child("Content").values) {
        if (piece.kind == Value::Kind::text) {
            decode_base64(piece.data, bytes);
        } else {
            const xcore::ByteView raw = xcore::bytes_of(piece.data);
            bytes.insert(bytes.end(), raw.begin(), raw.end());
        }
    }
    return bytes;
}

// FBX scales and then turns the UVs, each about a pivot, and then moves them. Its V counts from the
// bottom.
glm::mat3 read_uv_transform(const Object& texture) {
    const auto pair_in = [&texture](const char* record_name, double fallback) {
        const Record& record = texture.record->child(record_name);
        return glm::dvec3(record.number(fallback, 0), record.number(fallback, 1), fallback);
    };
    const auto move = [](const glm::vec2& way) {
        return glm::mat3({1, 0, 0}, {0, 1, 0}, {way, 1});
    };
    const auto about = [&](const char* pivot_name, const glm::mat2& matrix) {
        const glm::vec2 pivot(texture.vector(pivot_name, glm::dvec3(0.0)));
        return move(pivot) * glm::mat3(matrix) * move(-pivot);
    };
    // The records of older exporters go before a template.
    const auto stated = [&](const char* property, const glm::dvec3& recorded) {
        return glm::vec2(texture.states(property) ? texture.vector(property, recorded) : recorded);
    };
    const glm::vec2 scale = stated("Scaling", pair_in("ModelUVScaling", 1.0));
    const auto angle =
        static_cast<float>(glm::radians(texture.vector("Rotation", glm::dvec3(0.0)).z));
    const glm::vec2 right(std::cos(angle), std::sin(angle));
    const glm::mat3 swap = texture.number("UVSwap", 0.0) != 0.0
                               ? glm::mat3(glm::mat2(0.0F, 1.0F, 1.0F, 0.0F))
                               : glm::mat3(1.0F);
    const glm::mat3 flip({1, 0, 0}, {0, -1, 0}, {0, 1, 1});
    return flip * move(stated("Translation", pair_in("ModelUVTranslation", 0.0))) *
           about("TextureRotationPivot", glm::mat2(right.x, right.y, -right.y, right.x)) *
           about("TextureScalingPivot", glm::mat2(scale.x, 0.0F, 0.0F, scale.y)) * swap * flip;
}

mingl::Wrap read_wrap(const Object& texture, std::string_view property) {
    return texture.number(property, 0.0) == 1.0 ? mingl::Wrap::clamp : mingl::Wrap::repeat;
}

}  // namespace

const Object* find_file_texture(const Object& texture, ImportJob& job) {
    constexpr int deepest = 8;  // The connections may form a cycle.
    const auto is_texture = [](const Link& link) {
        return link.object->kind().ends_with("Texture");
    };
    const Object* current = &texture;
    for (int depth = 0; depth < deepest; ++depth) {
        if (!paths_of(*current).empty() ||
            std::ranges::any_of(current->parts("Video"), has_content)) {
            return current;
        }
        const auto input = std::ranges::find_if(current->sources, is_texture);
        if (input == current->sources.end()) {
            break;
        }
        if (std::ranges::count_if(current->sources, is_texture) > 1) {
            job.warn(xcore::concat("of the images in the texture '", texture.name,
                                   "', only the first is used; bake them into one"));
        }
        current = input->object;
    }
    job.warn(xcore::concat("the texture '", texture.name, "' has no image, and is left out"));
    return nullptr;
}

TextureReader::TextureReader(const Document& document) : document_(&document) {
    for (const Object& object : document.objects()) {
        if (object.kind() == "Video" && has_content(&object)) {
            for (const std::string_view path : paths_of(object)) {
                embedded_.emplace(xcore::to_lower(path), &object);
            }
        }
    }
}

TextureSlot TextureReader::read(const Object& texture, ImageUse use) {
    TextureSlot slot{.image = load(texture, use), .uv_transform = read_uv_transform(texture)};
    slot.sampler.wrap_u = read_wrap(texture, "WrapModeU");
    slot.sampler.wrap_v = read_wrap(texture, "WrapModeV");
    return slot;
}

// Of several videos of one file, only one has the bytes.
const Object* TextureReader::find_embedded(const Object& texture) const {
    for (const Object* video : texture.parts("Video")) {
        if (has_content(video)) {
            return video;
        }
    }
    for (const std::string_view path : paths_of(texture)) {
        if (const auto found = embedded_.find(xcore::to_lower(path)); found != embedded_.end()) {
            return found->second;
        }
    }
    return nullptr;
}

mingl::Image TextureReader::load(const Object& texture, ImageUse use) {
    ImportJob& job = document_->job();
    const std::vector<std::string_view> paths = paths_of(texture);
    if (const Object* video = find_embedded(texture)) {
        const auto [entry, is_new] = decoded_.try_emplace({video, use});
        if (is_new) {
            entry->second = job.image_from_bytes(content_of(*video),
                                                 paths.empty() ? texture.name : paths.front(), use);
        }
        return entry->second;
    }
    const auto exists = [&job](std::string_view path) {
        return job.files().find(path).has_value();
    };
    const auto found = std::ranges::find_if(paths, exists);
    return job.image_from_file(found != paths.end() ? *found : paths.front(), use);
}

}  // namespace xgfx::importing::fbx
