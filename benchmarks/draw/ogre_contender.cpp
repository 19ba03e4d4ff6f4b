// OGRE on its GL3Plus plugin: entities on scene nodes, or its hardware instancing without nodes.

#include "draw/draw_contender.hpp"
#include "draw/ogre_assets.hpp"

#include <OgreInstanceManager.h>
#include <OgreInstancedEntity.h>

namespace bench {
namespace {

using ogre::convert;

enum class Way { entities, instanced, static_batches };

class OgreContender final : public DrawContender {
public:
    OgreContender(const SceneDesc& desc, Way way) : DrawContender(desc) {
        logs_.createLog("quiet", true, false, true);
        open_window();
        scene_ = root_->createSceneManager();
        set_up_camera();
        ogre::add_materials(wanted(), way != Way::entities);
        const Ogre::MeshPtr mesh = ogre::add_mesh(wanted());
        if (way == Way::entities) {
            add_entities(mesh);
        } else {
            add_instances(mesh, way);
        }
    }

private:
    void open_window() {
        root_ = std::make_unique<Ogre::Root>("", "", "");
        root_->loadPlugin(BENCH_OGRE_PLUGINS "/RenderSystem_GL3Plus");
        root_->setRenderSystem(root_->getAvailableRenderers().at(0));
        root_->initialise(false);
        const Ogre::NameValuePairList options{{"vsync", "false"}, {"gamma", "true"}};
        window_ =
            root_->createRenderWindow("OGRE", picture_size.x, picture_size.y, false, &options);
    }

    void set_up_camera() {
        const xgfx::Camera lens = wanted().camera(0);
        Ogre::Camera* camera = scene_->createCamera("camera");
        camera->setFOVy(Ogre::Radian(lens.field_of_view));
        camera->setAspectRatio(picture_aspect);
        camera->setNearClipDistance(lens.near_plane);
        camera->setFarClipDistance(lens.far_plane);
        eye_ = scene_->getRootSceneNode()->createChildSceneNode();
        eye_->attachObject(camera);
        window_->addViewport(camera)->setBackgroundColour(convert(wanted().environment.background));
    }

    void add_entities(const Ogre::MeshPtr& mesh) {
        const auto& homes = wanted().actors.empty() ? wanted().homes : wanted().actors;
        for (std::size_t index = 0; index < homes.size(); ++index) {
            Ogre::Entity* entity = scene_->createEntity(mesh);
            entity->setMaterialName(ogre::material_name(wanted().material_of[index]));
            Ogre::SceneNode* node =
                scene_->getRootSceneNode()->createChildSceneNode(convert(homes[index]));
            node->attachObject(entity);
            nodes_.push_back(node);
            if (entity->hasSkeleton()) {
                Ogre::AnimationState* clock = entity->getAnimationState("sway");
                clock->setEnabled(true);
                clock->setTimePosition(DrawScene::phase(index));
                clocks_.push_back(clock);
                if (!entity->isHardwareAnimationEnabled()) {
                    throw std::runtime_error("OGRE would skin on the CPU");
                }
            }
        }
    }

    void add_instances(const Ogre::MeshPtr& mesh, Way way) {
        Ogre::InstanceManager* manager =
            scene_->createInstanceManager("instances", mesh->getName(), Ogre::RGN_DEFAULT,
                                          Ogre::InstanceManager::HWInstancingBasic, 1024);
        for (std::size_t index = 0; index < wanted().homes.size(); ++index) {
            instances_.push_back(
                manager->createInstancedEntity(ogre::material_name(wanted().material_of[index])));
            instances_.back()->setPosition(convert(wanted().homes[index]));
        }
        if (way == Way::static_batches) {
            manager->setBatchesAsStaticAndUpdate(true);
        }
    }

    void move_all(std::size_t frame) {
        for (std::size_t index = 0; index < wanted().homes.size(); ++index) {
            const auto& [offset, turn] = wanted().motion(index, frame);
            const Ogre::Vector3 position = convert(wanted().homes[index] + offset);
            if (instances_.empty()) {
                nodes_[index]->setPosition(position);
                nodes_[index]->setOrientation(convert(turn));
            } else {
                instances_[index]->setPosition(position, false);
                instances_[index]->setOrientation(convert(turn));
            }
        }
    }

    // With `swap`, these are the steps of Root::renderOneFrame.
    void draw(std::size_t frame, float seconds) override {
        if (wanted().moving) {
            move_all(frame);
        }
        for (Ogre::AnimationState* clock : clocks_) {
            clock->addTime(seconds);
        }
        eye_->setPosition(convert(wanted().camera(frame).position));
        eye_->setOrientation(convert(wanted().camera(frame).rotation));
        root_->_fireFrameStarted();
        window_->update(false);
        root_->_fireFrameRenderingQueued();
    }

    void swap() override {
        window_->swapBuffers();
        root_->_fireFrameEnded();
    }

    Ogre::LogManager logs_;
    std::unique_ptr<Ogre::Root> root_;  // It owns all that follows.
    Ogre::RenderWindow* window_ = nullptr;
    Ogre::SceneManager* scene_ = nullptr;
    Ogre::SceneNode* eye_ = nullptr;
    std::vector<Ogre::SceneNode*> nodes_;
    std::vector<Ogre::InstancedEntity*> instances_;
    std::vector<Ogre::AnimationState*> clocks_;
};

}  // namespace

std::shared_ptr<DrawContender> make_ogre_contender(const SceneDesc& desc) {
    return std::make_shared<OgreContender>(desc, Way::entities);
}

std::shared_ptr<DrawContender> make_ogre_instanced_contender(const SceneDesc& desc) {
    return std::make_shared<OgreContender>(desc, Way::instanced);
}

std::shared_ptr<DrawContender> make_ogre_static_contender(const SceneDesc& desc) {
    return std::make_shared<OgreContender>(desc, Way::static_batches);
}

}  // namespace bench
