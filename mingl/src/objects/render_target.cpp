#include "image/pixel_layout.hpp"
#include "objects/target_state.hpp"

namespace mingl {

using detail::Access;

namespace {

void require_native_targets(const Caps& caps, std::string_view kind) {
    if (!caps.is_native(Feature::render_targets)) {
        xcore::fail(
            xcore::ErrorCode::unsupported, "a render target ", kind,
            " needs the capability 'render_targets' to be native, but this device emulates it");
    }
}

void check_target_colors(const RenderTargetDesc& desc, const detail::DeviceState& device) {
    const auto is_color = [](PixelFormat format) {
        return !is_compressed(format) && format != PixelFormat::depth;
    };
    if (desc.color ? !is_color(*desc.color) : desc.depth != DepthStorage::texture) {
        xcore::reject("a render target needs an uncompressed colour format, or a depth texture");
    }
    if (const PixelFormat format = desc.color.value_or(PixelFormat::rgba8);
        linear_twin(format) != PixelFormat::rgba8) {
        require_native_targets(device.caps(), xcore::concat("in ", to_string(format)));
    }
    bool follows_a_color = desc.color.has_value();
    for (const std::optional<PixelFormat>& extra : desc.extra_colors) {
        if (extra && !(follows_a_color && is_color(*extra))) {
            xcore::reject(
                "each of a render target's extra colours needs an uncompressed format, and a "
                "colour before it");
        }
        follows_a_color = extra.has_value();
    }
    if (desc.extra_colors.front()) {
        device.require(Feature::multiple_targets, "a render target with several colours");
    }
}

// A plain target that the device cannot hold is stored at another size, but these are not.
void check_faces_and_levels(const RenderTargetDesc& desc, const detail::DeviceState& device) {
    const ImageDesc shape{desc.size, PixelFormat::rgba8, desc.levels, desc.cube};
    check_image_desc(shape);
    if (desc.samples > 1) {
        xcore::reject("a render target with faces or levels cannot have several samples");
    }
    const Caps& caps = device.caps();
    require_native_targets(caps, "with faces or levels");
    check_image_size(desc.size, desc.cube ? caps.max_cube_size : caps.max_texture_size,
                     "the render target");
    if (detail::plan_storage(shape, caps).size != desc.size) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "a render target of that size with faces or levels "
                    "needs the capability 'non_power_of_two' to be native");
    }
}

}  // namespace

RenderTarget::RenderTarget(Device& device, const RenderTargetDesc& desc) {
    const detail::DeviceState& state = Access::state(device);
    check_image_size(desc.size, max_image_size, "the render target");
    check_target_colors(desc, state);
    if (desc.samples < 1) {
        xcore::reject("a render target cannot have ", desc.samples, " samples");
    }
    if (desc.cube || desc.levels != 1) {
        check_faces_and_levels(desc, state);
    }
    if (desc.samples > 1) {
        state.require(Feature::multisampling, "a render target with several samples");
    }
    state_ = std::make_shared<detail::TargetState>(device, desc);
}

glm::ivec2 RenderTarget::size(int level) const {
    const RenderTargetDesc& desc = Access::state(*this).desc();
    if (level < 0 || level >= desc.levels) {
        xcore::reject("there is no level ", level, " in a render target that has ", desc.levels);
    }
    return level_size(desc.size, level);
}

int RenderTarget::samples() const {
    return Access::state(*this).desc().samples;
}

const Texture& RenderTarget::color(int location) const {
    const std::vector<Texture>& colors = Access::state(*this).colors;
    if (location < 0 || location >= std::ssize(colors)) {
        xcore::reject("the render target has no colour texture at location ", location);
    }
    return colors[location];
}

const Texture& RenderTarget::depth() const {
    const std::optional<Texture>& depth = Access::state(*this).depth;
    if (!depth) {
        xcore::reject("the render target has no depth texture");
    }
    return *depth;
}

glm::mat4 cube_face_view(int face) {
    if (face < 0 || face >= 6) {
        xcore::reject("there is no face ", face, " in a cube");
    }
    glm::vec3 forward(0.0F);
    forward[face / 2] = face % 2 == 0 ? 1.0F : -1.0F;
    const glm::vec3 up = face / 2 == 1 ? glm::vec3(0, 0, -forward.y) : glm::vec3(0, 1, 0);
    return glm::mat4(glm::transpose(glm::mat3(glm::cross(up, forward), up, -forward)));
}

}  // namespace mingl
