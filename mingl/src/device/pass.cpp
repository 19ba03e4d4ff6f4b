#include <mingl/color.hpp>
#include <mingl/pass.hpp>

#include "device/fixed_pipeline.hpp"
#include "image/pixel_layout.hpp"
#include "objects/attributes.hpp"
#include "objects/mesh_state.hpp"
#include "objects/target_state.hpp"
#include "shaders/program_state.hpp"

namespace mingl {

using namespace detail;

/// Who puts colours on the sRGB curve.
enum class detail::Encoder { nobody, hardware, software };

namespace {

std::shared_ptr<TargetState> checked_target(const PassOptions& options, const DeviceState& device) {
    TargetState* target = options.target != nullptr ? &Access::state(*options.target) : nullptr;
    const int faces = target != nullptr && target->desc().cube ? 6 : 1;
    const int levels = target != nullptr ? target->desc().levels : 1;
    if (options.face < 0 || options.face >= faces || options.level < 0 || options.level >= levels) {
        xcore::reject("cannot draw into face ", options.face, " and level ", options.level,
                      " of a target with ", faces, " and ", levels, " of them");
    }
    if (target == nullptr) {
        return nullptr;
    }
    if (&target->owner() != &device) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "the render target belongs to another window");
    }
    target->follow_window_size();
    target->aim_at(options.face, options.level);
    return Access::shared(*options.target);
}

// The back buffer counts from the bottom. A target is upside down, and may be stored smaller.
Rect gl_viewport(const std::optional<Rect>& wanted, const DeviceState& device,
                 const TargetState* target) {
    const glm::ivec2 size =
        target != nullptr ? level_size(target->desc().size, target->level()) : device.size();
    const Rect area = wanted.value_or(Rect{.size = size});
    if (area.size.x < 0 || area.size.y < 0) {
        xcore::reject("the viewport's size is ", area.size.x, " x ", area.size.y);
    }
    if (device.size().x == 0 && (target == nullptr || target->emulated())) {
        return {};
    }
    if (target == nullptr) {
        return {{area.position.x, size.y - area.position.y - area.size.y}, area.size};
    }
    if (target->stored_size() == target->desc().size) {
        return area;
    }
    const auto stored = [&](glm::ivec2 corner) {
        return glm::ivec2(
            glm::round(glm::dvec2(corner) * glm::dvec2(target->stored_size()) / glm::dvec2(size)));
    };
    return {stored(area.position), stored(area.position + area.size) - stored(area.position)};
}

bool is_empty(const Rect& area) {
    return area.size.x == 0 || area.size.y == 0;
}

Encoder encoder_for(const DeviceState& device, const TargetState* target) {
    if (target != nullptr && !target->wants_srgb()) {
        return Encoder::nobody;
    }
    if (target != nullptr && target->colors.size() > 1) {
        return Encoder::hardware;  // A shader encodes one output only, and every gl3 driver can.
    }
    const Feature feature = target != nullptr ? Feature::srgb_targets : Feature::srgb_framebuffer;
    return device.caps().is_native(feature) ? Encoder::hardware : Encoder::software;
}

/// Hands over one instance after another where the driver has no instancing.
class CurrentAttributes {
public:
    // NaN equals nothing, so all of the first instance is sent.
    explicit CurrentAttributes(const Caps& caps) : has_integers_(caps.tier == Tier::gl3) {
        sent_.fill(glm::vec4(NAN));
    }

    void set(const VertexFormat& format, const std::byte* record) {
        for (std::size_t index = 0; index < format.elements().size(); ++index) {
            const VertexElement& element = format.elements()[index];
            const auto location = static_cast<GLuint>(element.attribute);
            if (has_integers_ && info_of(element.scalar).integer) {
                const glm::uvec4 value = read_integers(element, record + format.offset(index));
                glVertexAttribI4uiv(location, &value.x);
                continue;
            }
            const glm::vec4 value = read_floats(element, record + format.offset(index));
            if (std::exchange(sent_.at(location), value) != value) {
                glVertexAttrib4fv(location, &value.x);
            }
        }
    }

private:
    bool has_integers_;
    std::array<glm::vec4, attribute_names.size()> sent_{};
};

bool draws_nothing(const DrawRange& range) {
    return range.count == 0 || range.instances == 0;
}

void draw_copy_by_copy(DeviceState& device, const ProgramState& shaders, const MeshState& geometry,
                       const VertexStream* stream, const DrawRange& range) {
    CurrentAttributes attributes(device.caps());
    for (std::size_t copy = 0; copy < range.instances; ++copy) {
        if (stream != nullptr) {
            const xcore::ByteView records = Access::state(*stream->buffer).copy();
            attributes.set(stream->format,
                           &records[(range.first_instance + copy) * stream->format.stride()]);
        }
        shaders.set_instance(copy);
        geometry.draw(device, range.first, range.count, 1, shaders.tessellates());
    }
}

void draw_ranges(DeviceState& device, StateCache& cache, const ProgramState& shaders,
                 MeshState& geometry, const VertexStream* stream,
                 std::span<const DrawRange> ranges) {
    const bool at_once = ranges.size() > 1 && device.caps().is_native(Feature::multi_draw);
    geometry.attach(device, cache, {stream, at_once ? 0 : ranges.front().first_instance});
    if (at_once) {
        geometry.draw_at_once(device, cache, ranges, shaders.tessellates());
        return;
    }
    for (const DrawRange& range : ranges) {
        if (draws_nothing(range)) {
            continue;
        }
        if (!device.caps().is_native(Feature::instancing)) {
            draw_copy_by_copy(device, shaders, geometry, stream, range);
            continue;
        }
        if (stream != nullptr && &range != ranges.data()) {
            point_at_instances(device.caps(), cache, *stream, range.first_instance);
        }
        geometry.draw(device, range.first, range.count, range.instances, shaders.tessellates());
    }
}

}  // namespace

Pass::Pass(Device& device, const PassOptions& options)
    : device_(Access::shared(device)),
      target_(checked_target(options, *device_)),
      face_(options.face),
      level_(options.level),
      viewport_(gl_viewport(options.viewport, *device_, target_.get())),
      encoder_(encoder_for(*device_, target_.get())),
      cleared_opaque_(options.clear_color && options.clear_color->a >= 1.0F) {
    if (is_empty(viewport_) || (!options.clear_color && !options.clear_depth)) {
        return;
    }
    StateCache& cache =
        device_->activate_target(target_.get(), options.clear_color && !options.viewport);
    cache.set_srgb_encoding(encoder_ == Encoder::hardware);
    cache.set_viewport(viewport_);
    cache.set_render_state({});  // Clearing obeys the write masks.
    GLbitfield buffers = options.clear_depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0;
    if (options.clear_color) {
        glm::vec4 color = *options.clear_color;
        if (encoder_ == Encoder::software) {
            color = {linear_to_srgb(color.r), linear_to_srgb(color.g), linear_to_srgb(color.b),
                     color.a};
        }
        if (target_ && target_->colors.size() > 1) {
            target_->framebuffer().enable_colors(target_->color_bits());
        }
        glClearColor(color.r, color.g, color.b, color.a);
        buffers |= GL_COLOR_BUFFER_BIT;
    }
    glClear(buffers);
    device_->targets.note_drawing();
    device_->check("clearing");
}

void Pass::draw(const Program& program, const Mesh& mesh, const DrawOptions& options) {
    ProgramState& shaders = Access::state(program);
    MeshState& geometry = Access::state(mesh);
    shaders.require_device(*device_, "program");
    geometry.require_device(*device_, "mesh");
    geometry.check_primitive(shaders.tessellates());
    const VertexStream* stream = options.instances.stream;
    geometry.check_inputs(shaders.attributes, stream);
    DrawRange single{};
    if (options.ranges.empty()) {
        single = geometry.checked_range(options);
    } else {
        geometry.check_ranges(options.ranges, stream);
    }
    const auto ranges = options.ranges.empty() ? std::span(&single, 1) : options.ranges;
    if (target_) {
        target_->aim_at(face_, level_);
    }
    shaders.uniforms.match(options.uniforms, *device_, target_.get());
    StateCache* begun =
        begin_draw(std::ranges::all_of(ranges, draws_nothing), options.state, shaders.outputs);
    if (begun == nullptr) {
        return;
    }

    StateCache& cache = *begun;
    cache.use_program(shaders.name());
    shaders.uniforms.apply(options.uniforms, cache);
    shaders.set_target({.upside_down = target_ != nullptr,
                        .encode_srgb = encoder_ == Encoder::software,
                        .premultiplied = encoder_ == Encoder::software &&
                                         options.state.blend == Blend::premultiplied,
                        .window_height = device_->size().y});
    draw_ranges(*device_, cache, shaders, geometry, stream, ranges);
    device_->check("drawing");
}

void Pass::draw(const FixedFunction& shading, const Mesh& mesh, const DrawOptions& options) {
    const MeshState& geometry = Access::state(mesh);
    geometry.require_device(*device_, "mesh");
    if (target_) {
        target_->aim_at(face_, level_);
    }
    if (!options.ranges.empty()) {
        xcore::reject("a draw with ranges needs a program");
    }
    const DrawRange range = geometry.checked_range(options);
    check_fixed_function(*device_, shading, geometry, target_.get());
    if (StateCache* cache = begin_draw(draws_nothing(range), options.state, 1)) {
        draw_fixed_function(*device_, *cache, shading, geometry, options, range.count,
                            {.upside_down = target_ != nullptr, .opaque = cleared_opaque_});
        device_->check("drawing");
    }
}

// WebGL refuses a draw that can reach a colour for which the shader has no output.
StateCache* Pass::begin_draw(bool is_empty_draw, RenderState state, unsigned outputs) {
    if (is_empty_draw || is_empty(viewport_)) {
        return nullptr;
    }
    const unsigned colors = target_ ? target_->color_bits() : 1;
    if (colors == 1 && (outputs & 1U) == 0) {
        state.color_write = false;
    }
    if (target_) {
        state.clockwise = !state.clockwise;
        if (target_->desc().depth == DepthStorage::none) {
            state.depth_test = DepthTest::off;  // An emulated target has the window's depth buffer.
        }
        if (!target_->can_blend() && state.blend != Blend::off) {
            xcore::fail(xcore::ErrorCode::unsupported,
                        "this device cannot blend into 32-bit floats; use an rgba16f target");
        }
    }
    StateCache& cache = device_->activate_target(target_.get());
    if (colors > 1) {
        target_->framebuffer().enable_colors(colors & outputs);
    }
    cache.set_srgb_encoding(encoder_ == Encoder::hardware);
    cache.set_viewport(viewport_);
    cache.set_render_state(state);
    device_->targets.note_drawing();
    return &cache;
}

}  // namespace mingl
