#pragma once

#include <mingl/program.hpp>

#include "objects/attributes.hpp"
#include "shaders/linker.hpp"
#include "shaders/program_uniforms.hpp"

namespace mingl::detail {

/// What the code that mingl adds to a shader must know of the target.
struct TargetTraits {
    bool upside_down = false;
    bool encode_srgb = false;
    bool premultiplied = false;  ///< Of the colours that are to be encoded.
    int window_height = 0;

    friend bool operator==(const TargetTraits&, const TargetTraits&) = default;
};

class ProgramState : public GlObject {
public:
    ProgramState(std::shared_ptr<DeviceState> device, ProgramDesc desc, ProgramText text);

    /// The program from the files as they are now. Null if they are as last seen, or are broken.
    [[nodiscard]] std::shared_ptr<ProgramState> reloaded();

    [[nodiscard]] bool tessellates() const { return last_seen_.control.has_value(); }

    /// These set mingl's own uniforms. The program is in use.
    void set_target(const TargetTraits& target);
    void set_instance(std::size_t instance) const;

    AttributeSet attributes;
    unsigned outputs = 0;  ///< Has a bit for each location that the fragment shader writes.
    ProgramUniforms uniforms;

private:
    ProgramDesc desc_;
    ProgramText last_seen_;
    std::string last_failure_;
    GLint flip_location_ = -1;
    GLint encode_location_ = -1;
    GLint instance_location_ = -1;
    GLint rows_location_ = -1;
    std::optional<TargetTraits> target_;
};

}  // namespace mingl::detail
