// One window, renderer and scene last for the whole run, since closing a window would free what
// they leak. Others come and go beside them. All that happens repeats in a round of 500 frames, and
// the ends of the rounds are compared.

#include <xcore/files/files.hpp>
#include <xgfx/overlay.hpp>

#include "import/sample_files.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <malloc.h>

#include <deque>
#include <iostream>

// The sanitizers' own count, since they take the place of malloc. It is null without them.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

using namespace test;

namespace {

constexpr int frames_in_round = 500;
constexpr int rounds = 20;
constexpr int rounds_to_warm_up = 5;

struct Usage {
    std::size_t heap_bytes = 0;  // The driver's too.
    std::size_t device_objects = 0;
    std::size_t gl_names = 0;
    std::size_t open_files = 0;
    std::size_t threads = 0;
};

std::size_t heap_bytes() {
    if (__sanitizer_get_current_allocated_bytes != nullptr) {
        return __sanitizer_get_current_allocated_bytes();
    }
    const auto heap = ::mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

// Asks the driver, which also knows of what mingl has lost track of.
std::size_t count_gl_names(const mingl::Caps& caps) {
    constexpr GLuint highest_name = 50'000;
    const auto count_of = [](std::initializer_list<GLboolean (*)(GLuint)> kinds) {
        std::size_t count = 0;
        for (const auto is_one : kinds) {
            for (GLuint name = 1; name <= highest_name; ++name) {
                count += is_one(name);
            }
        }
        return count;
    };
    std::size_t count = count_of({glIsTexture});
    if (caps.is_native(mingl::Feature::vertex_buffers)) {
        count += count_of({glIsBuffer});
    }
    if (caps.tier != mingl::Tier::fixed) {
        count += count_of({glIsProgram, glIsShader, glIsFramebuffer, glIsRenderbuffer});
    }
    if (caps.tier == mingl::Tier::gl3) {
        count += count_of({glIsVertexArray, glIsSampler, glIsQuery});
    }
    return count;
}

struct View {
    explicit View(mingl::Window* share_with = nullptr)
        : window({.size = {32, 24}, .headless = true, .share_with = share_with}) {}

    mingl::Window window;
    xgfx::Renderer renderer{window.device(), {.shadow_map_size = 32}};
    xgfx::Overlay overlay{window.device()};
};

class Game {
public:
    Game() {
        folder_.write("skin.png", png_of(0x00FF00FF));
        folder_.write("a.mtl", "newmtl skin\nmap_Kd skin.png\n");
        files_ = {folder_.write("a.glb", gltf_with_texture("skin.png", gltf_cube()).glb()),
                  folder_.write("a.fbx", fbx_with_texture("skin.png")),
                  folder_.write("a.dae", collada_with_texture("skin.png")),
                  folder_.write("a.obj",
                                "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n")};
    }

    void play_round() {
        for (int frame = 0; frame < frames_in_round; ++frame) {
            if (frame % 5 == 0) {
                replace_model(frame / 5 % 5);
            }
            if (frame % 10 == 0) {
                const bool minimise = frame % 70 == 0;
                lasting_.window.resize(minimise ? glm::ivec2(0)
                                                : glm::ivec2(frame % 70, 16 + frame % 30));
            }
            if (frame % 250 == 0) {
                passing_.emplace(frame == 0 ? nullptr : &lasting_.window);
            } else if (frame % 250 == 20) {
                passing_.reset();
            }
            scene_.update(1.0F / 60.0F);
            if (passing_) {
                draw(*passing_, frame);
            }
            draw(lasting_, frame);
        }
    }

    [[nodiscard]] Usage usage() {
        mingl::Device& device = lasting_.window.device();
        device.finish();
        return {heap_bytes(), device.stats().objects, count_gl_names(device.caps()),
                xcore::list_folder("/proc/self/fd").size(),
                xcore::list_folder("/proc/self/task").size()};
    }

    [[nodiscard]] std::size_t triangles_drawn() const { return triangles_; }

private:
    void replace_model(std::size_t kind) {
        const xgfx::Model model =
            kind < files_.size() ? xgfx::import_model(files_[kind]) : xgfx::Model(puppet());
        instances_.push_back(scene_.add(model));
        if (model.clips().size() > 0) {
            scene_.animux(instances_.back()).play(model.clips()[0]);
        }
        if (instances_.size() > 3) {
            scene_.remove(instances_.front());
            instances_.pop_front();
        }
    }

    void draw(View& view, int frame) {
        REQUIRE(view.window.next_frame());
        view.renderer.draw(scene_, camera_);
        triangles_ += view.renderer.stats().triangles;
        view.overlay.text(xcore::concat(frame), {0, 0});
        view.overlay.draw();
    }

    TempFolder folder_;
    std::vector<std::filesystem::path> files_;
    View lasting_;
    std::optional<View> passing_;
    xgfx::Scene scene_;
    xgfx::Camera camera_ = xgfx::Camera::framing(xcore::Aabb{glm::vec3(-3.0F), glm::vec3(3.0F)});
    std::deque<xgfx::Node> instances_;
    std::size_t triangles_ = 0;
};

}  // namespace

TEST_CASE("10,000 frames of loading, dropping, resizing and reopening leave nothing behind") {
    // With threads, Mesa's rasteriser keeps a pool that swings by megabytes with their timing.
    const ScopedVariable no_threads("LP_NUM_THREADS", "0");
    Game game;
    std::vector<Usage> ends;
    ends.reserve(rounds);
    for (int round = 0; round < rounds; ++round) {
        game.play_round();
        const Usage& end = ends.emplace_back(game.usage());
        std::cout << "Frame " << (round + 1) * frames_in_round << ": " << end.heap_bytes
                  << " bytes, " << end.device_objects << " objects, " << end.gl_names
                  << " GL names, " << end.open_files << " files, " << end.threads << " threads\n";
    }
    CHECK(game.triangles_drawn() > std::size_t{10} * rounds * frames_in_round);

    const Usage& warm = ends[rounds_to_warm_up - 1];
    const Usage& last = ends.back();
    CHECK(warm.gl_names > 0);
    CHECK(last.device_objects <= warm.device_objects);
    CHECK(last.gl_names <= warm.gl_names);
    CHECK(last.open_files <= warm.open_files);
    CHECK(last.threads <= warm.threads);
    // The smallest block, lost with each model, would come to 48,000 bytes.
    constexpr std::size_t drift = 32'000;
    CHECK(last.heap_bytes < warm.heap_bytes + drift);
}
