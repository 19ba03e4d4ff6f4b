#include "draw/draw_contender.hpp"

#include <xgfx/renderer.hpp>

#include <random>

namespace bench {
namespace {

class XengineContender final : public MinglContender {
public:
    explicit XengineContender(const SceneDesc& desc) : MinglContender(desc), renderer_(device()) {
        if (!desc.lods) {
            renderer_.set_options({.lod_error = 0.0F});
        }
        scene_.set_environment(wanted().environment);
        if (desc.shape == Shape::character) {
            add_characters();
            return;
        }
        const auto mode = desc.blended ? xgfx::AlphaMode::blended : xgfx::AlphaMode::opaque;
        for (const glm::vec4& color : wanted().colors) {
            materials_.push_back(
                scene_.add_material({.color = color, .alpha_mode = mode, .specular = 0.0F}));
        }
        for (std::size_t index = 0; index < wanted().homes.size(); ++index) {
            const xgfx::Node node = add_object(index);
            if (desc.moving || desc.replaced > 0) {
                nodes_.push_back(node);
            }
        }
    }

private:
    xgfx::Node add_object(std::size_t index) {
        return scene_.add(wanted().mesh, materials_[wanted().material_of[index]],
                          {.position = wanted().homes[index]});
    }

    void add_characters() {
        const xgfx::Model character(wanted().character);
        for (std::size_t index = 0; index < wanted().homes.size(); ++index) {
            scene_.animux(scene_.add(character, {.position = wanted().homes[index]}))
                .play(character.clips()[0], {.time = DrawScene::phase(index)});
        }
    }

    void move_all(std::size_t frame) {
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const DrawScene::Motion& motion = wanted().motion(index, frame);
            scene_.set_transform(nodes_[index],
                                 {wanted().homes[index] + motion.offset, motion.rotation});
        }
    }

    void draw(std::size_t frame, float seconds) override {
        if (wanted().moving) {
            move_all(frame);
        }
        for (int count = 0; count < wanted().replaced; ++count) {
            const std::size_t index = random_() % nodes_.size();
            scene_.remove(nodes_[index]);
            nodes_[index] = add_object(index);
        }
        scene_.update(seconds);
        const glm::quat step = glm::angleAxis(wanted().angle_between_views, glm::vec3(0, 1, 0));
        xgfx::Camera camera = wanted().camera(frame);
        for (int view = 0; view < wanted().views; ++view) {
            // Draws from one side stand for separate frames, so the camera drifts between them.
            if (wanted().angle_between_views == 0.0F) {
                camera = wanted().camera(frame * wanted().views + view);
            }
            renderer_.draw(scene_, camera);
            camera.position = step * camera.position;
            camera.rotation = step * camera.rotation;
        }
    }

    xgfx::Renderer renderer_;
    xgfx::Scene scene_;
    std::vector<xgfx::Material> materials_;
    std::vector<xgfx::Node> nodes_;
    std::minstd_rand random_{1};
};

}  // namespace

std::shared_ptr<DrawContender> make_xengine_contender(const SceneDesc& desc) {
    return std::make_shared<XengineContender>(desc);
}

}  // namespace bench
