#include <mingl/image_processing.hpp>

#include "device/driver.hpp"
#include "image/pixel_layout.hpp"
#include "objects/target_state.hpp"
#include "objects/texture_readback.hpp"
#include "objects/texture_state.hpp"

namespace mingl {

using detail::Access;
using detail::TextureState;

namespace {

GLuint create_texture() {
    GLuint name = 0;
    glGenTextures(1, &name);
    return name;
}

}  // namespace

TextureState::TextureState(const Device& device, bool cube, const TextureOptions& options)
    : GlObject(device, Scope::shared, create_texture,
               [](StateCache& cache, GLuint gone) { cache.delete_texture(gone); }),
      options_(options),
      desc_{.cube = cube} {}

TextureState::Plan TextureState::plan_for(const ImageDesc& desc) const {
    check_image_desc(desc);
    const Caps& caps = owner().caps();
    if (is_float_color(desc.format)) {
        owner().require(Feature::float_textures,
                        xcore::concat("a texture in ", to_string(desc.format)));
    }
    Plan plan{plan_storage(desc, caps), Levels::one};
    const bool can_have_levels =
        desc.format != PixelFormat::depth && (desc.levels > 1 || !is_compressed(desc.format));
    if (options_.mipmaps && can_have_levels) {
        // A GPU that does not know the colours to be sRGB would filter them in gamma space.
        // OpenGL ES makes levels by drawing with a filter.
        const PixelFormat stored = plan.storage.format;
        const bool gpu_can =
            caps.is_native(Feature::mipmap_generation) && !options_.alpha_cutoff &&
            (caps.api == Api::gl || (is_renderable(stored, caps) && is_filterable(stored, caps))) &&
            !is_compressed(desc.format) &&
            (caps.has(Feature::srgb_textures) || !is_srgb(desc.format));
        plan.levels = gpu_can ? Levels::gpu : Levels::cpu;
    }
    return plan;
}

void TextureState::allocate(glm::ivec2 size, PixelFormat format) {
    const ImageDesc desc{size, format};
    const Plan plan = plan_for(desc);
    if (plan.needs_copy(desc) || is_compressed(format)) {
        load({desc, xcore::Bytes(total_bytes(desc))});
        return;
    }
    device().activate().bind_texture_for_editing(gl_target(), name());
    send_level(plan.storage, 0, 0, {});
    finish_loading(desc, plan, 1);
}

void TextureState::allocate_for_drawing(const ImageDesc& desc, bool stencil) {
    Plan plan = plan_for(desc);
    TextureStorage& storage = plan.storage;
    if (!is_renderable(storage.format, owner().caps())) {
        const std::string purpose = xcore::concat("a render target in ", to_string(desc.format));
        owner().require(Feature::float_targets, purpose);
        xcore::fail(
            xcore::ErrorCode::unsupported, purpose,
            " needs 32-bit floats, but this device's capability 'float_targets' has only 16");
    }
    if (desc.format == PixelFormat::depth) {
        storage.internal_format = stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    }
    device().activate().bind_texture_for_editing(gl_target(), name());
    // Where this kind of storage exists, only it lets one level be drawn into while another is
    // read.
    if (const Caps& caps = owner().caps();
        caps.api == Api::gles ||
        (desc.levels > 1 && has_feature(caps, "GL_ARB_texture_storage", 42))) {
        glTexStorage2D(gl_target(), desc.levels, storage.internal_format, desc.size.x, desc.size.y);
    } else {
        TextureStorage sent = storage;
        if (stencil) {
            sent.channels = GL_DEPTH_STENCIL;
            sent.type = GL_UNSIGNED_INT_24_8;
        }
        for (int index = 0; index < face_count(desc) * desc.levels; ++index) {
            send_level(sent, index % desc.levels, index / desc.levels, {});
        }
    }
    finish_loading(desc, plan, desc.levels);
}

void TextureState::load(const Image& image) {
    const ImageDesc desc = desc_of(image);
    const Plan plan = plan_for(desc);
    if (desc.cube != is_cube()) {
        xcore::reject("a texture cannot change between 2D and a cube map");
    }
    Image prepared =
        plan.storage.size != desc.size ? resized(decompressed(image), plan.storage.size) : image;
    if (plan.levels == Levels::cpu && prepared.levels() == 1) {
        prepared = with_mipmaps(prepared, {.alpha_cutoff = options_.alpha_cutoff,
                                           .alpha_is_opacity = options_.alpha_cutoff.has_value()});
    }
    prepared = to_stored(prepared, plan.storage);

    const int levels = plan.levels == Levels::one ? 1 : prepared.levels();
    device().activate().bind_texture_for_editing(gl_target(), name());
    for (int face = 0; face < prepared.faces(); ++face) {
        for (int level = 0; level < levels; ++level) {
            send_level(plan.storage, level, face, prepared.pixels(level, face));
        }
    }
    finish_loading(desc, plan, levels);
    // A copy of the bytes, since holding the image would keep the asset alive.
    if (const xcore::ByteView pixels = all_pixels(image); plan.needs_copy(desc)) {
        copy_.assign(pixels.begin(), pixels.end());
    }
}

void TextureState::send_level(const TextureStorage& storage, int level, int face,
                              xcore::ByteView pixels) {
    const glm::ivec2 size = level_size(storage.size, level);
    if (is_compressed(storage.format)) {
        glCompressedTexImage2D(gl_target(face), level, storage.internal_format, size.x, size.y, 0,
                               static_cast<GLsizei>(pixels.size()), pixels.data());
    } else {
        glTexImage2D(gl_target(face), level, static_cast<GLint>(storage.internal_format), size.x,
                     size.y, 0, storage.channels, storage.type, pixels.data());
    }
    device().stats.uploaded_bytes += pixels.size();
}

void TextureState::finish_loading(const ImageDesc& desc, const Plan& plan, int stored_levels) {
    const bool generates = plan.levels == Levels::gpu && stored_levels == 1;
    // A texture that lacks a level which a sampler may ask for reads as black.
    level_count_ = generates ? full_level_count(plan.storage.size) : stored_levels;
    show_level(std::nullopt);
    if (generates) {
        glGenerateMipmap(gl_target());
    }
    DeviceState::throw_on_gl_error("making a texture");
    desc_ = desc;
    storage_ = plan.storage;
    filterable_ = is_filterable(storage_.format, owner().caps());
    levels_ = plan.levels;
    copy_ = {};
}

void TextureState::check_face(int face) const {
    if (face < 0 || face >= face_count(desc_)) {
        xcore::reject("there is no face ", face, " in a texture that has ", face_count(desc_));
    }
}

void TextureState::check_level(int level) const {
    if (level < 0 || level >= level_count_) {
        xcore::reject("there is no level ", level, " in a texture that has ", level_count_);
    }
}

void TextureState::show_level(std::optional<int> level) {
    glTexParameteri(gl_target(), GL_TEXTURE_BASE_LEVEL, level.value_or(0));
    glTexParameteri(gl_target(), GL_TEXTURE_MAX_LEVEL, level.value_or(level_count_ - 1));
    shown_level_ = level;
}

void TextureState::check_update(const Rect& area, xcore::ByteView pixels) const {
    const glm::ivec2 corner = area.position;
    const glm::ivec2 room = desc_.size - glm::max(corner, 0);
    if (corner.x < 0 || corner.y < 0 || area.size.x < 0 || area.size.y < 0 ||
        area.size.x > room.x || area.size.y > room.y) {
        xcore::reject("cannot update ", area.size.x, " x ", area.size.y, " pixels at (", corner.x,
                      ", ", corner.y, ") in a texture of ", desc_.size.x, " x ", desc_.size.y);
    }
    for (int axis = 0; axis < 2 && is_compressed(desc_.format); ++axis) {
        if (corner[axis] % block_side != 0 ||
            (area.size[axis] % block_side != 0 && area.size[axis] != room[axis])) {
            xcore::reject("an update of a compressed texture must cover whole blocks of ",
                          block_side, " x ", block_side);
        }
    }
    check_pixel_bytes(pixels, desc_.format, area.size);
}

void TextureState::update(const Rect& area, xcore::ByteView pixels, int face) {
    check_face(face);
    check_update(area, pixels);
    if (pixels.empty()) {
        return;
    }
    if (!copy_.empty()) {
        update_copy(area, pixels, face);
        return;
    }
    Image converted;
    if (storage_.format != desc_.format) {
        converted = to_stored({area.size, desc_.format, {pixels.begin(), pixels.end()}}, storage_);
        pixels = converted.pixels();
    }
    device().activate().bind_texture_for_editing(gl_target(), name());
    const auto [corner, size] = area;
    if (is_compressed(storage_.format)) {
        glCompressedTexSubImage2D(gl_target(face), 0, corner.x, corner.y, size.x, size.y,
                                  storage_.internal_format, static_cast<GLsizei>(pixels.size()),
                                  pixels.data());
    } else {
        glTexSubImage2D(gl_target(face), 0, corner.x, corner.y, size.x, size.y, storage_.channels,
                        storage_.type, pixels.data());
    }
    if (levels_ == Levels::gpu) {
        show_level(std::nullopt);
        glGenerateMipmap(gl_target());
    }
    device().stats.uploaded_bytes += pixels.size();
    device().check("updating a texture");
}

void TextureState::update_copy(const Rect& area, xcore::ByteView pixels, int face) {
    // Level 0 of each face, since the smaller levels are made anew.
    const ImageDesc top{desc_.size, desc_.format, 1, desc_.cube};
    xcore::Bytes bytes(total_bytes(top));
    for (int index = 0; index < face_count(top); ++index) {
        std::copy_n(&copy_[level_offset(desc_, 0, index)], byte_size(top.format, top.size),
                    &bytes[level_offset(top, 0, index)]);
    }
    const int step = is_compressed(top.format) ? block_side : 1;
    const std::size_t line = byte_size(top.format, {area.size.x, step});
    for (int y = 0; y < area.size.y; y += step) {
        const std::size_t place = byte_size(top.format, {top.size.x, area.position.y + y}) +
                                  byte_size(top.format, {area.position.x, step});
        std::copy_n(&pixels[line * (y / step)], line, &bytes[level_offset(top, 0, face) + place]);
    }
    load({top, std::move(bytes)});
}

Image TextureState::read(int face, int level) {
    check_face(face);
    check_level(level);
    const glm::ivec2 size = level_size(storage_.size, level);
    DeviceState& reader = target_ != nullptr && owner().alive() ? owner() : device();
    Image stored;
    if (reader.caps().api == Api::gles) {
        stored = read_by_drawing(reader, *this, face, level);
    } else {
        (target_ != nullptr ? reader.activate_target(nullptr) : reader.activate())
            .bind_texture_for_editing(gl_target(), name());
        const PixelFormat format = uncompressed_format(storage_.format);
        xcore::Bytes pixels(byte_size(format, size));
        glGetTexImage(gl_target(face), level, storage_.channels, storage_.type, pixels.data());
        stored = {size, format, std::move(pixels)};
    }
    reader.check("reading a texture");
    stored = from_stored(stored, storage_, uncompressed_format(desc_.format));
    return storage_.size == desc_.size ? stored : resized(stored, level_size(desc_.size, level));
}

void TextureState::become_target(const TargetState& target, glm::ivec2 size) {
    target_ = &target;
    desc_.size = size;
}

void TextureState::require_readable(const DeviceState& device, const TargetState* target,
                                    std::optional<int> level) const {
    require_device(device, "texture");
    if (level) {
        check_level(*level);
    }
    if (target != nullptr && target == target_ && (!level || *level == target->level())) {
        xcore::reject(
            "a draw cannot read the render target that it draws into, unless Sampled::level names "
            "another level");
    }
}

void TextureState::bind(StateCache& cache, std::size_t unit, const Sampler& sampler,
                        std::optional<int> level) {
    cache.bind_texture(unit, gl_target(), name());
    if (level != shown_level_) {
        cache.activate_unit(unit);
        show_level(level);
    }
    cache.set_sampler(unit, gl_target(), sampler, filterable_ || sampler.compare_depth, sampler_);
}

Texture::Texture(Device& device, glm::ivec2 size, PixelFormat format, const TextureOptions& options)
    : state_(std::make_shared<TextureState>(device, false, options)) {
    state_->allocate(size, format);
}

Texture::Texture(Device& device, const Image& image, const TextureOptions& options)
    : state_(std::make_shared<TextureState>(device, image.is_cube(), options)) {
    load(image);
}

void Texture::load(const Image& image) {
    Access::state(*this).load(image);
}

void Texture::update(const Rect& area, xcore::ByteView pixels, int face) {
    Access::state(*this).update(area, pixels, face);
}

Image Texture::read_pixels(int face, int level) const {
    return Access::state(*this).read(face, level);
}

glm::ivec2 Texture::size() const {
    return Access::state(*this).desc().size;
}

PixelFormat Texture::format() const {
    return Access::state(*this).desc().format;
}

unsigned Texture::native_handle() const {
    return Access::state(*this).name();
}

}  // namespace mingl
