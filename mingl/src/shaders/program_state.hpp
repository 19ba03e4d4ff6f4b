#pragma once

#include <mingl/program.hpp>

#include "objects/attributes.hpp"
#include "shaders/program_uniforms.hpp"
#include "shaders/shader_text.hpp"

namespace mingl::detail {

struct ProgramText {
    /// Reads the files.
    explicit ProgramText(const ProgramDesc& desc);

    ShaderText vertex;
    ShaderText fragment;

    friend bool operator==(const ProgramText&, const ProgramText&) = default;
};

class ProgramState : public GlObject {
public:
    ProgramState(std::shared_ptr<DeviceState> device, ProgramDesc desc, ProgramText text);

    /// The program from the files as they are now. Null if they are as last seen, or are broken.
    [[nodiscard]] std::shared_ptr<ProgramState> reloaded();

    /// These set mingl's own uniforms. The program is in use.
    void set_target(bool upside_down, bool encode_srgb);
    void set_instance(std::size_t instance) const;

    AttributeSet attributes;
    ProgramUniforms uniforms;

private:
    ProgramDesc desc_;
    ProgramText last_seen_;
    std::string last_failure_;
    GLint flip_location_ = -1;
    GLint encode_location_ = -1;
    GLint instance_location_ = -1;
    std::optional<std::pair<bool, bool>> target_;
};

}  // namespace mingl::detail
