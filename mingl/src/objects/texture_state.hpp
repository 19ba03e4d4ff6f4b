#pragma once

#include <mingl/texture.hpp>
#include <mingl/uniform.hpp>

#include "device/device_state.hpp"
#include "objects/texture_storage.hpp"

namespace mingl::detail {

class TextureState : public GlObject {
public:
    TextureState(const Device& device, bool cube, const TextureOptions& options);

    void allocate(glm::ivec2 size, PixelFormat format);
    /// Makes the storage that a render target draws into. `stencil` is for a depth texture.
    void allocate_for_drawing(const ImageDesc& desc, bool stencil);
    void load(const Image& image);
    void update(const Rect& area, xcore::ByteView pixels, int face);
    [[nodiscard]] Image read(int face, int level);

    /// It stands for `size` pixels from now on, whatever is stored.
    void become_target(const TargetState& target, glm::ivec2 size);
    /// Throws unless a draw by `device` into `target` can read that level, or all.
    void require_readable(const DeviceState& device, const TargetState* target,
                          std::optional<int> level) const;
    void bind(StateCache& cache, std::size_t unit, const Sampler& sampler,
              std::optional<int> level);

    [[nodiscard]] const ImageDesc& desc() const { return desc_; }
    [[nodiscard]] bool is_cube() const { return desc_.cube; }
    [[nodiscard]] const TextureStorage& storage() const { return storage_; }
    [[nodiscard]] GLenum gl_target(int face) const {
        return is_cube() ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
    }

private:
    /// Where the smaller levels come from after a change.
    enum class Levels { one, gpu, cpu };

    struct Plan {
        TextureStorage storage;
        Levels levels;

        /// Whether a change must go through all of the image, rather than straight to the GPU.
        [[nodiscard]] bool needs_copy(const ImageDesc& desc) const {
            return levels == Levels::cpu || storage.size != desc.size;
        }
    };

    [[nodiscard]] Plan plan_for(const ImageDesc& desc) const;
    [[nodiscard]] GLenum gl_target() const {
        return is_cube() ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    }
    void check_face(int face) const;
    void check_level(int level) const;
    /// Hides all levels but one from shaders, or none. The texture is bound for editing.
    void show_level(std::optional<int> level);
    void check_update(const Rect& area, xcore::ByteView pixels) const;
    void send_level(const TextureStorage& storage, int level, int face, xcore::ByteView pixels);
    void finish_loading(const ImageDesc& desc, const Plan& plan, int stored_levels);
    void update_copy(const Rect& area, xcore::ByteView pixels, int face);

    TextureOptions options_;
    ImageDesc desc_;
    TextureStorage storage_;
    Levels levels_ = Levels::one;
    xcore::Bytes copy_;    // All of the image that `desc_` describes, if the plan needs it.
    int level_count_ = 1;  // On the GPU.
    std::optional<int> shown_level_;
    bool filterable_ = true;
    std::optional<SamplerState> sampler_;
    const TargetState* target_ = nullptr;
};

}  // namespace mingl::detail
