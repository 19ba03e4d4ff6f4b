#include "mingl/canvas.hpp"

using namespace mingl;
using namespace test;

TEST_CASE("A draw reads its uniform blocks from ranges of buffers", "[shaders]") {
    Canvas canvas;
    const auto make_program = [&] {
        return canvas.program(
            "uniform Paint { float amount; vec4 color; };\n"
            "layout(std140) uniform Glow { vec3 color; } glow;",
            "amount * color + vec4(glow.color, 0)");
    };
    if (!canvas.device.caps().has(Feature::uniform_blocks)) {
        CHECK_ERROR(UniformBuffer(canvas.device), unsupported, "'uniform_blocks'");
        CHECK_ERROR(make_program(), unsupported, "'uniform_blocks'");
        return;
    }
    const Program program = make_program();
    CHECK(program.uniform_names() == std::vector<std::string>{"Glow", "Paint"});
    const std::size_t alignment = canvas.device.caps().uniform_block_alignment;
    const std::size_t second = std::max<std::size_t>(alignment, 32);
    UniformBuffer paints(canvas.device);
    paints.load(xcore::Bytes(second + 32));
    paints.update(0, xcore::bytes_of(std::array{glm::vec4(1), red}));
    paints.update(second, xcore::bytes_of(std::array{glm::vec4(2), 0.5F * green}));
    std::optional<UniformBuffer> glow(std::in_place, canvas.device);
    glow->load(xcore::Bytes(16));

    const auto draw = [&](const UniformBlock& paint) {
        const std::array<Uniform, 2> uniforms{{{"Paint", paint}, {"Glow", UniformBlock{&*glow}}}};
        Pass(canvas.device).draw(program, canvas.quad, {.uniforms = uniforms});
    };
    draw({&paints});
    CHECK(canvas.pixel(9, 9) == red);
    draw({&paints, second, 32});
    CHECK(canvas.pixel(9, 9) == green);

    // The new buffer may get the name of the old.
    glow.emplace(canvas.device).load(xcore::bytes_of(std::array{blue}));
    draw({&paints, second});
    CHECK(canvas.pixel(9, 9) == glm::vec4(0, 1, 1, 1));
    glow->load(xcore::bytes_of(std::array{red, blue}));
    draw({&paints, second});
    CHECK(canvas.pixel(9, 9) == glm::vec4(1, 1, 0, 1));

    CHECK_ERROR(draw({}), invalid_argument, "Paint is null");
    CHECK_ERROR(draw({&paints, 1}), invalid_argument, "uniform_block_alignment");
    CHECK_ERROR(draw({&paints, 0, 31}), invalid_argument, "takes 32 bytes, but was given 31");
    CHECK_ERROR(draw({&paints, second, 48}), invalid_argument, "in a buffer of");
    CHECK_ERROR(draw({&paints, 4 * second}), invalid_argument, "was given 0");
}
