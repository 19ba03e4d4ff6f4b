// OGRE on its GL3Plus plugin: entities on scene nodes, or its hardware instancing without nodes.

#include "draw/draw_contender.hpp"
#include "draw/ogre_assets.hpp"
#include "draw/peer_batches.hpp"

#include <OgreInstanceManager.h>
#include <OgreInstancedEntity.h>

namespace bench {
namespace {

using ogre::convert;

enum class Way { entities, instanced, static_batches, merged };

class OgreContender final : public DrawContender {
public:
    OgreContender(const SceneDesc& desc, Way way) : DrawContender(desc) {
        logs_.createLog("quiet", true, false, true);
        open_window();
        // The octree pays only where most of the scene is out of view.
        scene_ = root_->createSceneManager(desc.shape == Shape::dungeon ? "OctreeSceneManager"
                                                                        : "DefaultSceneManager");
        set_up_camera();
        add_lamps();
        if (!wanted().actors.empty()) {
            add_actors();
        }
        if (wanted().homes.empty()) {
            return;
        }
        const bool instanced = way == Way::instanced || way == Way::static_batches;
        ogre::add_materials(wanted(), false, instanced);
        if (instanced) {
            add_instances(ogre::add_mesh("mesh", {&wanted().tile(), 1}, false), way);
        } else if (way == Way::merged) {
            add_merged_cells();
        } else {
            add_entities();
        }
    }

private:
    void open_window() {
        root_ = std::make_unique<Ogre::Root>("", "", "");
        root_->loadPlugin(BENCH_OGRE_PLUGINS "/RenderSystem_GL3Plus");
        root_->loadPlugin(BENCH_OGRE_PLUGINS "/Plugin_OctreeSceneManager");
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

    Ogre::SceneNode* add_node(Ogre::MovableObject* object, const xcore::Transform& place) {
        Ogre::SceneNode* node = scene_->getRootSceneNode()->createChildSceneNode(
            convert(place.position), convert(place.rotation));
        node->attachObject(object);
        return node;
    }

    void add_lamps() {
        for (const glm::vec3& position : wanted().lamps) {
            Ogre::Light* lamp = scene_->createLight();
            lamp->setAttenuation(torchlight.range, 0.0F, 0.0F, 1.0F);
            add_node(lamp, {position});
        }
    }

    void add_actors() {
        const Ogre::MeshPtr mesh = ogre::add_character(wanted());
        for (const glm::vec3& position : wanted().actors) {
            Ogre::Entity* entity = scene_->createEntity(mesh);
            add_node(entity, {position});
            Ogre::AnimationState* clock = entity->getAnimationState("sway");
            clock->setEnabled(true);
            clock->setTimePosition(DrawScene::phase(clocks_.size()));
            clocks_.push_back(clock);
            if (!entity->isHardwareAnimationEnabled()) {
                throw std::runtime_error("OGRE would skin on the CPU");
            }
        }
    }

    void add_entities() {
        std::vector<Ogre::MeshPtr> meshes;
        for (const xgfx::Mesh& mesh : wanted().meshes) {
            meshes.push_back(ogre::add_mesh(std::to_string(meshes.size()), mesh.tiles(),
                                            wanted().shape == Shape::dungeon));
        }
        for (std::size_t index = 0; index < wanted().homes.size(); ++index) {
            Ogre::Entity* entity = scene_->createEntity(meshes[wanted().mesh_of[index]]);
            entity->setMaterialName(ogre::material_name(wanted().material_of[index]));
            nodes_.push_back(add_node(entity, wanted().placement(index)));
        }
    }

    // This is what StaticGeometry makes. That class reads the buffers back, which a driver that
    // discards its uploads cannot serve.
    void add_merged_cells() {
        for (const Cell& cell : cells_of(wanted(), Sharing::material, true)) {
            std::vector<xgfx::Tile> tiles;
            for (const auto& [material, objects] : cell.batches) {
                append(tiles.emplace_back(), merged(wanted(), objects),
                       xcore::to_affine(xcore::Transform{-cell.centre}));
                tiles.back().material = static_cast<int>(material);
            }
            const Ogre::MeshPtr mesh = ogre::add_mesh(std::to_string(nodes_.size()), tiles, true);
            nodes_.push_back(add_node(scene_->createEntity(mesh), {cell.centre}));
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

std::shared_ptr<DrawContender> make_ogre_merged_contender(const SceneDesc& desc) {
    return std::make_shared<OgreContender>(desc, Way::merged);
}

}  // namespace bench
