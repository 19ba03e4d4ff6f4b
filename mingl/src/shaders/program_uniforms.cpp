#include "shaders/program_uniforms.hpp"

#include <xcore/error.hpp>

#include "device/driver.hpp"
#include "objects/buffer_state.hpp"
#include "objects/texture_state.hpp"
#include "shaders/linker.hpp"

#include <cstring>

namespace mingl::detail {
namespace {

using Value = decltype(Uniform::value);
using Vectors = std::span<const glm::vec4>;

// By alternative of `Uniform::value`.
constexpr std::array<const char*, std::variant_size_v<Value>> kind_names{
    "a float", "an int", "a vec2",           "a vec3",    "a vec4",
    "a mat3",  "a mat4", "an array of vec4", "a texture", "a block"};

std::optional<Value> sample_value(GLenum type, bool is_array) {
    if (is_array) {
        return type == GL_FLOAT_VEC4 ? std::optional<Value>(Vectors()) : std::nullopt;
    }
    switch (type) {
    case GL_FLOAT:
        return 0.0F;
    case GL_INT:
    case GL_BOOL:
        return 0;
    case GL_FLOAT_VEC2:
        return glm::vec2();
    case GL_FLOAT_VEC3:
        return glm::vec3();
    case GL_FLOAT_VEC4:
        return glm::vec4();
    case GL_FLOAT_MAT3:
        return glm::mat3();
    case GL_FLOAT_MAT4:
        return glm::mat4();
    case GL_SAMPLER_2D:
    case GL_SAMPLER_2D_SHADOW:
    case GL_SAMPLER_CUBE:
    case GL_SAMPLER_CUBE_SHADOW:
        return Sampled();
    default:
        return std::nullopt;
    }
}

void send(GLint location, float value) {
    glUniform1f(location, value);
}
void send(GLint location, int value) {
    glUniform1i(location, value);
}
void send(GLint location, const glm::vec2& value) {
    glUniform2fv(location, 1, &value.x);
}
void send(GLint location, const glm::vec3& value) {
    glUniform3fv(location, 1, &value.x);
}
void send(GLint location, const glm::vec4& value) {
    glUniform4fv(location, 1, &value.x);
}
void send(GLint location, const glm::mat3& value) {
    glUniformMatrix3fv(location, 1, GL_FALSE, &value[0].x);
}
void send(GLint location, const glm::mat4& value) {
    glUniformMatrix4fv(location, 1, GL_FALSE, &value[0].x);
}

void check_sampled(const Sampled& sampled, const std::string& name, bool is_cube,
                   const DeviceState& device, const TargetState* target) {
    if (sampled.texture == nullptr) {
        xcore::reject("the texture for the uniform ", name, " is null");
    }
    const TextureState& texture = Access::state(*sampled.texture);
    texture.require_readable(device, target, sampled.level);
    if (texture.is_cube() != is_cube) {
        xcore::reject("the uniform ", name, is_cube ? " needs a cube map" : " needs a 2D texture");
    }
}

void check_block(const UniformBlock& block, const std::string& name, std::size_t needed,
                 const DeviceState& device) {
    if (block.buffer == nullptr) {
        xcore::reject("the buffer for the block ", name, " is null");
    }
    const BufferState& buffer = Access::state(*block.buffer);
    buffer.require_device(device, "uniform buffer");
    if (const std::size_t step = device.caps().uniform_block_alignment; block.offset % step != 0) {
        xcore::reject("the block ", name, " is at offset ", block.offset,
                      ", but uniform_block_alignment is ", step);
    }
    const std::size_t room = buffer.size() - std::min(block.offset, buffer.size());
    const std::size_t size = block.size.value_or(room);
    if (size > room || size < needed) {
        xcore::reject("the block ", name, " takes ", needed, " bytes, but was given ", size,
                      " at offset ", block.offset, " in a buffer of ", buffer.size());
    }
}

}  // namespace

ProgramUniforms::ProgramUniforms(GLuint program, const Caps& caps) {
    int units = 0;
    for (const auto& [name, type, length, location] : active_uniforms(program)) {
        if (name.starts_with("mingl_")) {
            continue;
        }
        Slot slot{.name = name, .location = location};
        const bool is_array = slot.name.ends_with("[0]") || length > 1;
        if (slot.name.ends_with("[0]")) {
            slot.name.resize(slot.name.size() - 3);
        }
        const auto sample = sample_value(type, is_array);
        if (!sample) {
            xcore::fail(xcore::ErrorCode::unsupported, "the uniform ", slot.name,
                        " has a type that mingl::Uniform cannot hold");
        }
        slot.kind = sample->index();
        slot.is_cube = type == GL_SAMPLER_CUBE || type == GL_SAMPLER_CUBE_SHADOW;
        slot.length = static_cast<std::size_t>(length);
        if (std::holds_alternative<Sampled>(*sample)) {
            if (units == caps.max_texture_units) {
                throw LinkError(xcore::ErrorCode::unsupported,
                                xcore::concat("the program reads more than ", units, " textures"));
            }
            slot.unit = static_cast<std::size_t>(units);
            glUniform1i(slot.location, units++);
        }
        slots_.push_back(std::move(slot));
    }
    if (caps.tier == Tier::gl3) {
        add_blocks(program, caps);
    }
}

void ProgramUniforms::add_blocks(GLuint program, const Caps& caps) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    if (static_cast<std::size_t>(count) > max_uniform_blocks) {
        throw LinkError(
            xcore::ErrorCode::unsupported,
            xcore::concat("the program has more than ", max_uniform_blocks, " uniform blocks"));
    }
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        std::array<char, 256> name{};
        GLint bytes = 0;
        glGetActiveUniformBlockName(program, index, name.size(), nullptr, name.data());
        require_feature(caps, Feature::uniform_blocks, xcore::concat("the block ", name.data()));
        glGetActiveUniformBlockiv(program, index, GL_UNIFORM_BLOCK_DATA_SIZE, &bytes);
        glUniformBlockBinding(program, index, index);
        // Only some drivers round the size up, and a game must not come to depend on the others.
        slots_.push_back({.name = name.data(),
                          .kind = Value(UniformBlock()).index(),
                          .length = (static_cast<std::size_t>(bytes) + 15) / 16 * 16,
                          .unit = index});
    }
}

void ProgramUniforms::match(std::span<const Uniform> values, const DeviceState& device,
                            const TargetState* target) {
    bool any_level = false;
    for (Slot& slot : slots_) {
        if (slot.source >= values.size() || values[slot.source].name != slot.name) {
            slot.source = std::ranges::find(values, slot.name, &Uniform::name) - values.begin();
        }
        if (slot.source == values.size()) {
            xcore::reject("the draw gives no value for the uniform ", slot.name);
        }
        const Value& value = values[slot.source].value;
        if (value.index() != slot.kind) {
            xcore::reject("the uniform ", slot.name, " is ", kind_names.at(slot.kind),
                          " but was given ", kind_names.at(value.index()));
        }
        if (const auto* sampled = std::get_if<Sampled>(&value)) {
            check_sampled(*sampled, slot.name, slot.is_cube, device, target);
            any_level |= sampled->level.has_value();
        } else if (const auto* block = std::get_if<UniformBlock>(&value)) {
            check_block(*block, slot.name, slot.length, device);
        }
    }
    if (any_level) {
        check_levels(values);
    }
}

// The levels that can be read belong to the texture, and not to the unit.
void ProgramUniforms::check_levels(std::span<const Uniform> values) const {
    for (const Slot& slot : slots_) {
        const auto* first = std::get_if<Sampled>(&values[slot.source].value);
        for (const Slot& other : slots_) {
            const auto* second = std::get_if<Sampled>(&values[other.source].value);
            if (first != nullptr && second != nullptr && first->texture == second->texture &&
                first->level != second->level) {
                xcore::reject("the uniforms ", slot.name, " and ", other.name,
                              " read one texture with different levels");
            }
        }
    }
}

std::vector<std::string> ProgramUniforms::names() const {
    std::vector<std::string> result(slots_.size());
    std::ranges::transform(slots_, result.begin(), &Slot::name);
    std::ranges::sort(result);
    return result;
}

void ProgramUniforms::apply(std::span<const Uniform> values, StateCache& cache) {
    for (Slot& slot : slots_) {
        const auto set = [&]<typename T>(const T& value) {
            if constexpr (std::is_same_v<T, Sampled>) {
                Access::state(*value.texture).bind(cache, slot.unit, value.sampler, value.level);
            } else if constexpr (std::is_same_v<T, UniformBlock>) {
                cache.bind_uniform_range(
                    slot.unit, {Access::state(*value.buffer).name(), value.offset, slot.length});
            } else if constexpr (std::is_same_v<T, Vectors>) {
                // The compiler may have dropped the end of an array, if the shader never reads it.
                glUniform4fv(slot.location,
                             static_cast<GLsizei>(std::min(value.size(), slot.length)),
                             reinterpret_cast<const float*>(value.data()));
            } else if (!slot.was_sent || std::memcmp(slot.sent.data(), &value, sizeof(T)) != 0) {
                send(slot.location, value);
                std::memcpy(slot.sent.data(), &value, sizeof(T));
                slot.was_sent = true;
            }
        };
        std::visit(set, values[slot.source].value);
    }
}

}  // namespace mingl::detail
