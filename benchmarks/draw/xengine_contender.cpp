#include "draw/draw_scene.hpp"

namespace bench {
namespace {

class XengineContender final : public DrawContender {
public:
    explicit XengineContender(DrawScene wanted) : wanted_(std::move(wanted)), renderer_(device()) {
        scene_.set_environment(wanted_.environment);
        if (wanted_.kind == DrawScene::Kind::crowd) {
            add_characters();
            return;
        }
        const xgfx::Material material = scene_.add_material({});
        for (const glm::vec3& home : wanted_.homes) {
            nodes_.push_back(scene_.add(wanted_.sphere, material, {.position = home}));
        }
    }

    [[nodiscard]] std::size_t triangles() const override { return renderer_.stats().triangles; }

private:
    void add_characters() {
        const xgfx::Model character = make_character();
        float phase = 0.0F;
        for (const glm::vec3& home : wanted_.homes) {
            phase += 0.618F;
            scene_.animux(scene_.add(character, {.position = home}))
                .play(character.clips()[0], {.time = phase});
        }
    }

    void draw(const mingl::Frame& frame) override {
        if (wanted_.kind == DrawScene::Kind::moving_spheres) {
            for (std::size_t index = 0; index < nodes_.size(); ++index) {
                const DrawScene::Motion& motion = wanted_.motion(index, frame.index);
                scene_.set_transform(nodes_[index],
                                     {wanted_.homes[index] + motion.offset, motion.rotation});
            }
        }
        scene_.update(frame.seconds);
        renderer_.draw(scene_, wanted_.camera(frame.index));
    }

    DrawScene wanted_;
    xgfx::Renderer renderer_;
    xgfx::Scene scene_;
    std::vector<xgfx::Node> nodes_;
};

}  // namespace

std::shared_ptr<DrawContender> make_xengine_contender(const DrawScene& scene) {
    return std::make_shared<XengineContender>(scene);
}

}  // namespace bench
