#include "draw/draw_contender.hpp"

#include <xgfx/renderer.hpp>

#include <random>

namespace bench {
namespace {

class XengineContender final : public MinglContender {
public:
    explicit XengineContender(const SceneDesc& desc) : MinglContender(desc), renderer_(device()) {
        xgfx::RendererOptions options;
        options.lod_error = desc.lods ? options.lod_error : 0.0F;
        options.occlusion_culling = desc.occlusion_culling;
        renderer_.set_options(options);
        scene_.set_environment(wanted().environment);
        add_characters();
        if (desc.shape == Shape::fountain) {
            scene_.add_emitter(fountain_emitter());
        }
        xgfx::LightDesc lamp = torchlight;
        lamp.shadows = desc.lamp_shadows;
        for (const glm::vec3& position : wanted().lamps) {
            scene_.add_light(lamp, {.position = position});
        }
        for (const xgfx::MaterialDesc& surface : wanted().surfaces) {
            materials_.push_back(scene_.add_material(surface));
        }
        for (std::size_t index = 0; index < wanted().homes.size(); ++index) {
            const xgfx::Node node = add_object(index);
            if (desc.moving || desc.replaced > 0) {
                nodes_.push_back(node);
            }
        }
        // A walk meets things that its first frames have not shown.
        for (float done = 0.0F; desc.shape == Shape::dungeon && done < 1.0F;) {
            done = renderer_.prepare(scene_, wanted().camera(0));
        }
    }

private:
    xgfx::Node add_object(std::size_t index) {
        const xcore::Transform place = wanted().placement(index);
        return scene_.add(wanted().meshes[wanted().mesh_of[index]],
                          materials_[wanted().material_of[index]],
                          {place.position, place.rotation});
    }

    void add_characters() {
        const xgfx::Model character(wanted().character);
        for (std::size_t index = 0; index < wanted().actors.size(); ++index) {
            scene_.animux(scene_.add(character, {.position = wanted().actors[index]}))
                .play(character.clips()[0], {.time = DrawScene::phase(index)});
        }
    }

    // A few hundred at a time, so that the transforms stay in the cache.
    void move_all(std::size_t frame) {
        std::array<xcore::Transform, 256> transforms;
        for (std::size_t first = 0; first < nodes_.size(); first += transforms.size()) {
            const std::size_t count = std::min(transforms.size(), nodes_.size() - first);
            for (std::size_t index = 0; index < count; ++index) {
                const DrawScene::Motion& motion = wanted().motion(first + index, frame);
                transforms[index] = {wanted().homes[first + index] + motion.offset,
                                     motion.rotation};
            }
            scene_.set_transforms({&nodes_[first], count}, {transforms.data(), count});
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
