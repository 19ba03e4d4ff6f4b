#include "device/fixed_pipeline.hpp"

#include <xcore/geometry/transform.hpp>

#include "device/driver.hpp"
#include "objects/mesh_state.hpp"
#include "objects/texture_state.hpp"
#include "shaders/assembly_state.hpp"

#include <glm/matrix.hpp>

namespace mingl::detail {
namespace {

constexpr std::size_t max_lights = 8;

unsigned bit_of(Attribute attribute) {
    return 1U << static_cast<unsigned>(attribute);
}

Attribute uv_attribute(const FixedFunction& shading) {
    return shading.uv_set == 1 ? Attribute::uv1 : Attribute::uv0;
}

// The attributes that the draw reads from the mesh. An assembly program gets all that are there.
unsigned arrays_for(const FixedFunction& shading, const MeshState& mesh) {
    const bool colored = shading.vertex_colors && mesh.find(Attribute::color) != nullptr;
    const bool programmed =
        shading.vertex_program.program != nullptr || shading.fragment_program.program != nullptr;
    const auto bit_if = [&](Attribute attribute, bool needed) {
        return needed || (programmed && mesh.find(attribute) != nullptr) ? bit_of(attribute) : 0U;
    };
    return bit_of(Attribute::position) | bit_if(Attribute::normal, shading.lighting.has_value()) |
           (colored ? bit_of(Attribute::color) : 0U) |
           bit_if(uv_attribute(shading), shading.texture.texture != nullptr);
}

// Without shaders, only normals and colours are scaled from integers.
bool is_readable(const VertexElement& element) {
    const Scalar scalar = element.scalar;
    switch (element.attribute) {
    case Attribute::normal:
        return element.components == 3 &&
               (scalar == Scalar::float32 || scalar == Scalar::snorm8 || scalar == Scalar::snorm16);
    case Attribute::color:
        return element.components >= 3 &&
               (scalar == Scalar::float32 || scalar == Scalar::unorm8 || scalar == Scalar::unorm16);
    default:
        return element.components >= 2 && scalar == Scalar::float32;
    }
}

void point_array(StateCache& cache, const MeshState::Source& source) {
    cache.bind_vertex_buffer(source.buffer->name());
    const int components = source.element.components;
    const GLenum type = info_of(source.element.scalar).type;
    const auto stride = static_cast<GLsizei>(source.stride);
    const void* start = source.buffer->pointer_to(source.offset);
    switch (source.element.attribute) {
    case Attribute::position:
        glVertexPointer(components, type, stride, start);
        break;
    case Attribute::normal:
        glNormalPointer(type, stride, start);
        break;
    case Attribute::color:
        glColorPointer(components, type, stride, start);
        break;
    default:
        glTexCoordPointer(components, type, stride, start);
        break;
    }
}

void attach_arrays(StateCache& cache, const FixedFunction& shading, const MeshState& mesh) {
    mesh.flush_buffers();
    const ArrayState wanted{&mesh, arrays_for(shading, mesh)};
    ArrayState& arrays = cache.bind_common_arrays();
    if (arrays.mesh == wanted.mesh && arrays.enabled == wanted.enabled) {
        return;
    }
    const std::array<std::pair<Attribute, GLenum>, 4> kinds{
        {{Attribute::position, GL_VERTEX_ARRAY},
         {Attribute::normal, GL_NORMAL_ARRAY},
         {Attribute::color, GL_COLOR_ARRAY},
         {uv_attribute(shading), GL_TEXTURE_COORD_ARRAY}}};
    for (const auto& [attribute, array] : kinds) {
        if ((wanted.enabled & bit_of(attribute)) != 0) {
            point_array(cache, *mesh.find(attribute));
            glEnableClientState(array);
        } else {
            glDisableClientState(array);
        }
    }
    mesh.attach_indices();
    arrays = wanted;
}

void load_matrix(GLenum mode, const glm::mat4& matrix) {
    glMatrixMode(mode);
    glLoadMatrixf(&matrix[0].x);
}

void apply_light(GLenum name, const FixedLight& light) {
    const auto set = [name](GLenum property, const glm::vec4& value) {
        glLightfv(name, property, &value.x);
    };
    set(GL_POSITION,
        light.position ? glm::vec4(*light.position, 1.0F) : glm::vec4(light.to_light, 0.0F));
    set(GL_DIFFUSE, {light.color, 1.0F});
    set(GL_SPECULAR, {light.specular, 1.0F});
    set(GL_SPOT_DIRECTION, {-light.to_light, 0.0F});
    glLightf(name, GL_QUADRATIC_ATTENUATION, std::max(light.falloff, 0.0F));
    constexpr float all_round = 180.0F;
    glLightf(
        name, GL_SPOT_CUTOFF,
        light.spot_angle ? glm::clamp(glm::degrees(*light.spot_angle), 0.0F, 90.0F) : all_round);
}

void apply_lighting(const FixedLighting& lighting, const glm::mat4& view) {
    glEnable(GL_NORMALIZE);
    glEnable(GL_COLOR_MATERIAL);
    const glm::vec4 ambient(lighting.ambient, 1.0F);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, &ambient.x);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, lighting.two_sided ? GL_TRUE : GL_FALSE);
    const glm::vec4 white(1.0F);
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, &white.x);
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, glm::clamp(lighting.shininess, 0.0F, 128.0F));
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL,
                  lighting.shininess > 0.0F ? GL_SEPARATE_SPECULAR_COLOR : GL_SINGLE_COLOR);
    load_matrix(GL_MODELVIEW, view);
    for (std::size_t index = 0; index < max_lights; ++index) {
        const auto name = static_cast<GLenum>(GL_LIGHT0 + index);
        set_enabled(name, index < lighting.lights.size());
        if (index < lighting.lights.size()) {
            apply_light(name, lighting.lights[index]);
        }
    }
}

void apply_fog(const Caps& caps, const FixedFunction& shading) {
    const std::optional<FixedFog>& fog = shading.fog;
    set_enabled(GL_FOG, fog.has_value());
    if (fog) {
        const glm::vec4 color(fog->color, 1.0F);
        glFogi(GL_FOG_MODE, GL_LINEAR);
        glFogfv(GL_FOG_COLOR, &color.x);
        // Depth without its sign goes wrong across a triangle that reaches behind the eye. With its
        // sign it is the eye's Z, which is negative in front. A vertex program gives the depth
        // itself.
        const bool is_signed = shading.vertex_program.program == nullptr &&
                               has_feature(caps, "GL_NV_fog_distance", INT_MAX);
        glHint(GL_FOG_HINT, GL_NICEST);
        if (is_signed) {
            glFogi(GL_FOG_DISTANCE_MODE_NV, GL_EYE_PLANE);
        }
        glFogf(GL_FOG_START, is_signed ? -fog->start : fog->start);
        glFogf(GL_FOG_END, is_signed ? -fog->end : fog->end);
    }
}

// The planes are given in the world: OpenGL takes them through the inverse of the present matrix.
void apply_projector(StateCache& cache, const FixedFunction& shading) {
    const FixedProjector& projector = shading.projector;
    cache.activate_unit(1);
    set_enabled(GL_TEXTURE_2D, projector.texture.texture != nullptr);
    if (projector.texture.texture == nullptr) {
        return;
    }
    Access::state(*projector.texture.texture)
        .bind(cache, 1, projector.texture.sampler, projector.texture.level);
    constexpr std::array<GLint, 3> modes{GL_MODULATE, GL_COMBINE, GL_ADD};
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE,
              modes.at(static_cast<std::size_t>(projector.combine)));
    glTexEnvf(GL_TEXTURE_ENV, GL_RGB_SCALE,
              projector.combine == Combine::multiply_doubled ? 2.0F : 1.0F);
    load_matrix(GL_MODELVIEW, shading.view);
    const glm::mat4 rows = glm::transpose(projector.uv_from_world);
    for (int row = 0; row < 4; ++row) {
        glEnable(GL_TEXTURE_GEN_S + row);
        glTexGeni(GL_S + row, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
        glTexGenfv(GL_S + row, GL_EYE_PLANE, &rows[row].x);
    }
}

void apply_texture(StateCache& cache, const FixedFunction& shading) {
    cache.activate_unit(0);
    TextureState* texture =
        shading.texture.texture != nullptr ? &Access::state(*shading.texture.texture) : nullptr;
    set_enabled(GL_TEXTURE_2D, texture != nullptr && !texture->is_cube());
    set_enabled(GL_TEXTURE_CUBE_MAP, texture != nullptr && texture->is_cube());
    if (texture == nullptr) {
        return;
    }
    texture->bind(cache, 0, shading.texture.sampler, shading.texture.level);
    glm::mat4 transform(glm::mat2(shading.uv_transform));
    transform[3] = {shading.uv_transform[2].x, shading.uv_transform[2].y, 0.0F, 1.0F};
    load_matrix(GL_TEXTURE, transform);
}

// Sets the matrix and the colour of one instance.
void apply_instance(const VertexFormat& format, const std::byte* record,
                    const glm::mat4& model_view) {
    xcore::Affine matrix;
    for (std::size_t index = 0; index < format.elements().size(); ++index) {
        const VertexElement& element = format.elements()[index];
        const glm::vec4 value = read_floats(element, record + format.offset(index));
        if (element.attribute == Attribute::color) {
            glColor4fv(&value.x);
        } else if (element.attribute >= Attribute::custom0 &&
                   element.attribute <= Attribute::custom2) {
            matrix.rows[static_cast<std::size_t>(element.attribute) -
                        static_cast<std::size_t>(Attribute::custom0)] = value;
        }
    }
    const glm::mat4 whole = model_view * xcore::to_mat4(matrix);
    glLoadMatrixf(&whole[0].x);
}

/// Switches a draw's assembly programs on while it lives, so that other draws pay nothing for them.
class AssemblyScope {
public:
    AssemblyScope(StateCache& cache, const FixedFunction& shading, const MeshState& mesh)
        : shading_(&shading) {
        if (const auto& [program, parameters] = shading.fragment_program; program != nullptr) {
            Access::state(*program).enable(parameters);
        }
        const auto& [program, parameters] = shading.vertex_program;
        if (program == nullptr) {
            return;
        }
        Access::state(*program).enable(parameters);
        const FixedLighting lighting = shading.lighting.value_or(FixedLighting());
        set_enabled(GL_VERTEX_PROGRAM_TWO_SIDE_ARB, lighting.two_sided);
        set_enabled(GL_COLOR_SUM, lighting.shininess > 0.0F);
        for (const Attribute attribute : generic_attributes) {
            if (const MeshState::Source* source = mesh.find(attribute)) {
                const ScalarInfo scalar = info_of(source->element.scalar);
                cache.bind_vertex_buffer(source->buffer->name());
                glVertexAttribPointerARB(static_cast<GLuint>(attribute), source->element.components,
                                         scalar.type, scalar.normalised ? GL_TRUE : GL_FALSE,
                                         static_cast<GLsizei>(source->stride),
                                         source->buffer->pointer_to(source->offset));
                glEnableVertexAttribArrayARB(static_cast<GLuint>(attribute));
            }
        }
    }
    AssemblyScope(const AssemblyScope&) = delete;
    AssemblyScope& operator=(const AssemblyScope&) = delete;

    ~AssemblyScope() {
        if (shading_->fragment_program.program != nullptr) {
            glDisable(GL_FRAGMENT_PROGRAM_ARB);
        }
        if (shading_->vertex_program.program != nullptr) {
            glDisable(GL_VERTEX_PROGRAM_ARB);
            glDisable(GL_VERTEX_PROGRAM_TWO_SIDE_ARB);
            glDisable(GL_COLOR_SUM);
            for (const Attribute attribute : generic_attributes) {
                glDisableVertexAttribArrayARB(static_cast<GLuint>(attribute));
            }
        }
    }

private:
    // Their numbers, 6 and 7, are the two that no driver shares with a conventional attribute.
    static constexpr std::array generic_attributes{Attribute::joints, Attribute::weights};

    const FixedFunction* shading_;
};

void check_stage(const DeviceState& device, const AssemblyStage& stage, GLenum target) {
    if (stage.program != nullptr) {
        Access::state(*stage.program).check_use(device, target, stage.parameters.size());
    }
}

}  // namespace

void check_fixed_function(const DeviceState& device, const FixedFunction& shading,
                          const MeshState& mesh, const TargetState* target) {
    device.require(Feature::fixed_function, "drawing without a program");
    if (shading.lighting && shading.lighting->lights.size() > max_lights) {
        xcore::reject("there are ", shading.lighting->lights.size(),
                      " fixed-function lights; the limit is ", max_lights);
    }
    if (shading.texture.texture != nullptr) {
        Access::state(*shading.texture.texture)
            .require_readable(device, target, shading.texture.level);
    }
    if (const Texture* projected = shading.projector.texture.texture) {
        Access::state(*projected).require_readable(device, target, shading.projector.texture.level);
        if (Access::state(*projected).is_cube()) {
            xcore::reject("a projector needs a 2D texture");
        }
    }
    check_stage(device, shading.vertex_program, GL_VERTEX_PROGRAM_ARB);
    check_stage(device, shading.fragment_program, GL_FRAGMENT_PROGRAM_ARB);
    mesh.check_primitive(false);
    const unsigned wanted = arrays_for(shading, mesh);
    for (const Attribute attribute :
         {Attribute::position, Attribute::normal, Attribute::color, uv_attribute(shading)}) {
        const char* name = attribute_names.at(static_cast<std::size_t>(attribute));
        if ((wanted & bit_of(attribute)) == 0) {
            continue;
        }
        if (mesh.find(attribute) == nullptr) {
            xcore::reject("the draw reads ", name, ", which the mesh lacks");
        }
        if (!is_readable(mesh.find(attribute)->element)) {
            device.require(Feature::shaders, xcore::concat("that type of ", name));
        }
    }
}

void draw_fixed_function(DeviceState& device, StateCache& cache, const FixedFunction& shading,
                         const MeshState& mesh, const DrawOptions& options, std::size_t count,
                         const Destination& destination) {
    glm::mat4 flip(1.0F);
    flip[1].y = destination.upside_down ? -1.0F : 1.0F;
    load_matrix(GL_PROJECTION, flip * shading.projection);
    set_enabled(GL_LIGHTING, shading.lighting.has_value());
    if (shading.lighting) {
        apply_lighting(*shading.lighting, shading.view);
    }
    apply_fog(device.caps(), shading);
    apply_projector(cache, shading);
    apply_texture(cache, shading);
    set_enabled(GL_ALPHA_TEST, shading.alpha_cutoff.has_value());
    glAlphaFunc(GL_GEQUAL, shading.alpha_cutoff.value_or(0.0F));
    attach_arrays(cache, shading, mesh);
    const AssemblyScope programs(cache, shading, mesh);
    glColor4fv(&shading.color.x);
    const glm::mat4 model_view = shading.view * shading.model;
    load_matrix(GL_MODELVIEW, model_view);

    const Instances& instances = options.instances;
    const auto draw_instances = [&] {
        for (std::size_t copy = instances.first; copy < instances.first + instances.count; ++copy) {
            if (const VertexStream* stream = instances.stream) {
                apply_instance(
                    stream->format,
                    &Access::state(*stream->buffer).copy()[copy * stream->format.stride()],
                    model_view);
            }
            mesh.draw(device, options.first, count, 1);
        }
    };
    if (!shading.opaque || !options.state.color_write) {
        draw_instances();
        return;
    }

    // The alpha test needs the true alpha, and no later stage can replace it. So colour is drawn
    // without alpha, and alpha by a logic operation that sets every bit.
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    draw_instances();
    if (!destination.opaque) {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
        glEnable(GL_COLOR_LOGIC_OP);
        glLogicOp(GL_SET);
        draw_instances();
        glDisable(GL_COLOR_LOGIC_OP);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void reset_fixed_function(StateCache& cache) {
    cache.activate_unit(1);
    for (const GLenum feature :
         {GL_TEXTURE_2D, GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_R, GL_TEXTURE_GEN_Q}) {
        glDisable(feature);
    }
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);
    cache.activate_unit(0);
    for (const GLenum feature : {GL_LIGHTING, GL_NORMALIZE, GL_COLOR_MATERIAL, GL_ALPHA_TEST,
                                 GL_FOG, GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP}) {
        glDisable(feature);
    }
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);
    for (const GLenum mode : {GL_TEXTURE, GL_PROJECTION, GL_MODELVIEW}) {
        load_matrix(mode, glm::mat4(1.0F));
    }
}

}  // namespace mingl::detail
