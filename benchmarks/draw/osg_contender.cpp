// OpenSceneGraph, on one thread. A node for each sphere or cube is lit by the fixed pipeline. The
// other scenes have shaders, and are sorted into cells and by texture.

#include "draw/draw_contender.hpp"
#include "draw/osg_assets.hpp"
#include "draw/peer_batches.hpp"
#include "draw/peer_shading.hpp"

#include <osg/BlendFunc>
#include <osg/LightModel>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/PolygonOffset>
#include <osgUtil/Optimizer>
#include <osgViewer/Viewer>

#include <algorithm>

namespace bench {
namespace {

constexpr GLenum framebuffer_srgb = 0x8DB9;

enum class OsgWay { nodes, merged, points };

osg::ref_ptr<osg::Geometry> make_fixed_geometry(const xgfx::Tile& tile, const glm::vec4& color) {
    osg::ref_ptr geometry = make_geometry(tile, false);
    const osg::ref_ptr material = new osg::Material;
    material->setAmbient(osg::Material::FRONT_AND_BACK, to_osg(color));
    material->setDiffuse(osg::Material::FRONT_AND_BACK, to_osg(color));
    osg::StateSet& state = *geometry->getOrCreateStateSet();
    state.setAttribute(material);
    if (color.a < 1.0F) {
        state.setAttributeAndModes(new osg::BlendFunc);
        state.setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    }
    return geometry;
}

// Builds the graphs of a still scene: one to show it, and one without textures for its shadows.
class GraphBuilder {
public:
    GraphBuilder(const DrawScene& scene, bool merges) : scene_(&scene), merges_(merges) {}

    osg::ref_ptr<osg::Group> surfaces() {
        osg::ref_ptr root = new osg::Group;
        root->getOrCreateStateSet()->setAttribute(
            make_osg_program(osg_vertex_shader(), fragment_shader(*scene_, is_textured_)));
        const std::vector<Cell> cells = cells_of(*scene_, Sharing::texture, !scene_->all_in_view);
        for (const Cell& cell : cells) {
            const osg::ref_ptr group = new osg::Group;
            add_lamps(*group, cell.centre);
            for (const auto& [material, objects] : cell.batches) {
                const osg::ref_ptr batch = make_batch(objects);
                batch->setStateSet(state_of(material));
                group->addChild(batch);
            }
            root->addChild(group);
        }
        for (const osg::ref_ptr<osg::Node>& actor : make_osg_actors(*scene_)) {
            if (cells.empty()) {
                root->addChild(actor);
                continue;
            }
            const auto nearest = std::ranges::min_element(cells, {}, [&actor](const Cell& cell) {
                return (to_osg(cell.centre) - actor->getBound().center()).length2();
            });
            root->getChild(static_cast<unsigned>(nearest - cells.begin()))
                ->asGroup()
                ->addChild(actor);
        }
        return root;
    }

    osg::ref_ptr<osg::Group> casters() {
        osg::ref_ptr root = new osg::Group;
        osg::StateSet& state = *root->getOrCreateStateSet();
        state.setAttribute(
            make_osg_program("void main() { gl_Position = ftransform(); }", "void main() {}"));
        state.setAttributeAndModes(new osg::PolygonOffset(shadow_bias, shadow_bias));
        state.setMode(GL_CULL_FACE, osg::StateAttribute::OFF);
        for (const Cell& cell : cells_of(*scene_, Sharing::nothing, !merges_)) {
            root->addChild(make_batch(cell.batches.at(0)));
        }
        return root;
    }

private:
    osg::ref_ptr<osg::Group> make_batch(std::span<const std::size_t> objects) {
        osg::ref_ptr batch = new osg::Group;
        if (merges_) {
            batch->addChild(make_geometry(merged(*scene_, objects), is_textured_));
            return batch;
        }
        for (const std::size_t object : objects) {
            batch->addChild(make_node(object));
        }
        return batch;
    }

    // An object with a material of its own has its transform flattened into its mesh, as the
    // optimiser would do. For many small meshes, display lists are twice as quick as buffer
    // objects.
    osg::ref_ptr<osg::Node> make_node(std::size_t object) {
        const bool flattens = scene_->surfaces.size() == scene_->homes.size();
        const std::size_t mesh = scene_->mesh_of[object];
        osg::ref_ptr<osg::Geometry>& geometry = geometries_[flattens ? object : mesh];
        if (!geometry) {
            geometry = make_geometry(flattens ? merged(*scene_, {&object, 1}) : scene_->tile(mesh),
                                     is_textured_);
            paint(*geometry, scene_->surfaces[scene_->material_of[object]].color);
            geometry->setUseVertexArrayObject(false);
            geometry->setUseVertexBufferObjects(false);
            geometry->setUseDisplayList(true);
        }
        if (flattens) {
            return geometry;
        }
        const osg::ref_ptr node = new osg::MatrixTransform(
            to_osg(xcore::to_mat4(xcore::to_affine(scene_->placement(object)))));
        node->setDataVariance(osg::Object::STATIC);
        node->addChild(geometry);
        return node;
    }

    osg::StateSet* state_of(std::size_t material) {
        osg::ref_ptr<osg::StateSet>& state = states_[material];
        if (!state && is_textured_) {
            state = new osg::StateSet;
            state->setTextureAttribute(0, make_texture(scene_->surfaces[material].color_map.image));
        }
        return state;
    }

    // The lamps do not move, so those of a cell are chosen once.
    void add_lamps(osg::Node& cell, const glm::vec3& centre) const {
        if (scene_->lamps.empty()) {
            return;
        }
        std::vector<glm::vec3> nearest = scene_->lamps;
        std::ranges::sort(nearest, {},
                          [&](const glm::vec3& lamp) { return glm::distance(lamp, centre); });
        const osg::ref_ptr lamps =
            new osg::Uniform(osg::Uniform::FLOAT_VEC4, "lamps", lamps_per_draw);
        for (int index = 0; index < lamps_per_draw; ++index) {
            lamps->setElement(index, to_osg(glm::vec4(nearest.at(index), 1.0F)));
        }
        cell.getOrCreateStateSet()->addUniform(lamps);
    }

    const DrawScene* scene_;
    bool merges_;
    bool is_textured_ = !scene_->surfaces.empty() && scene_->surfaces.front().color_map.image;
    std::map<std::size_t, osg::ref_ptr<osg::Geometry>> geometries_;
    std::map<std::size_t, osg::ref_ptr<osg::StateSet>> states_;
};

// Leaves the swap to the contender, so that a picture can be read before it.
struct NoSwap final : osg::GraphicsContext::SwapCallback {
    void swapBuffersImplementation(osg::GraphicsContext* /*context*/) override {}
};

class OsgContender final : public DrawContender {
public:
    OsgContender(const SceneDesc& desc, OsgWay way) : DrawContender(desc) {
        viewer_->setThreadingModel(osgViewer::Viewer::SingleThreaded);
        viewer_->setUseConfigureAffinity(false);
        viewer_->setReleaseContextAtEndOfFrameHint(false);
        open_window();
        set_up_camera();
        const osg::ref_ptr root = new osg::Group;
        if (desc.shape == Shape::fountain) {
            fountain_ = make_osg_fountain(way == OsgWay::points);
            root->addChild(fountain_);
        } else if (way == OsgWay::merged || desc.sun_shadows || !wanted().actors.empty()) {
            add_shaded_objects(*root, way == OsgWay::merged);
        } else {
            add_objects(*root);
        }
        set_up_light(*root->getOrCreateStateSet());
        viewer_->setSceneData(root);
        viewer_->realize();
        context_->makeCurrent();
        glEnable(framebuffer_srgb);
        if (fountain_ != nullptr) {
            run_unseen(fountain_emitter().lifetime.high);
        }
    }

    ~OsgContender() override { context_->releaseContext(); }

private:
    void open_window() {
        const osg::ref_ptr traits = new osg::GraphicsContext::Traits;
        traits->readDISPLAY();
        traits->setUndefinedScreenDetailsToDefaultScreen();
        traits->width = picture_size.x;
        traits->height = picture_size.y;
        traits->doubleBuffer = true;
        traits->vsync = false;
        context_ = osg::GraphicsContext::createGraphicsContext(traits);
        if (!context_) {
            throw std::runtime_error("OpenSceneGraph cannot open a window");
        }
        context_->setSwapCallback(new NoSwap);
    }

    void set_up_camera() {
        const xgfx::Camera lens = wanted().camera(0);
        osg::Camera& camera = *viewer_->getCamera();
        camera.setGraphicsContext(context_);
        camera.setViewport(0, 0, picture_size.x, picture_size.y);
        camera.setProjectionMatrixAsPerspective(glm::degrees(lens.field_of_view), picture_aspect,
                                                lens.near_plane, lens.far_plane);
        camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
        camera.setCullingMode(osg::Camera::VIEW_FRUSTUM_SIDES_CULLING);
        camera.setCullMask(osg_drawn);
        camera.setClearColor(to_osg(wanted().environment.background));
    }

    void set_up_light(osg::StateSet& state) {
        const xgfx::Environment& environment = wanted().environment;
        viewer_->setLightingMode(osg::View::SKY_LIGHT);
        osg::Light& sun = *viewer_->getLight();
        sun.setPosition({to_osg(-environment.sun.direction), 0.0F});
        sun.setDiffuse({to_osg(environment.sun.color * environment.sun.intensity), 1.0F});
        sun.setAmbient({});
        const osg::ref_ptr model = new osg::LightModel;
        model->setAmbientIntensity({to_osg(environment.ambient.sky), 1.0F});
        state.setAttribute(model);
        state.setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    }

    void add_objects(osg::Group& root) {
        std::vector<osg::ref_ptr<osg::Geometry>> geometries;
        geometries.reserve(wanted().surfaces.size());
        for (const xgfx::MaterialDesc& surface : wanted().surfaces) {
            geometries.push_back(make_fixed_geometry(wanted().tile(), surface.color));
        }
        const osg::ref_ptr objects = new osg::Group;
        for (std::size_t index = 0; index < wanted().homes.size(); ++index) {
            const osg::ref_ptr node =
                new osg::MatrixTransform(osg::Matrix::translate(to_osg(wanted().homes[index])));
            node->setDataVariance(wanted().moving ? osg::Object::DYNAMIC : osg::Object::STATIC);
            node->addChild(geometries[wanted().material_of[index]]);
            objects->addChild(node);
            nodes_.push_back(node);
        }
        root.addChild(objects);
        // An octree of groups pays where it culls, and only costs where all is in view.
        if (!wanted().all_in_view) {
            osgUtil::Optimizer().optimize(&root, osgUtil::Optimizer::SPATIALIZE_GROUPS);
        }
    }

    void add_shaded_objects(osg::Group& root, bool merges) {
        GraphBuilder builder(wanted(), merges);
        const osg::ref_ptr surfaces = builder.surfaces();
        root.addChild(surfaces);
        osg::StateSet& state = *surfaces->getOrCreateStateSet();
        state.addUniform(new osg::Uniform("lamp_count", static_cast<float>(lamps_per_draw)));
        if (!wanted().sun_shadows) {
            return;
        }
        const osg::ref_ptr map = new osg::Texture2D;
        map->setTextureSize(shadow_map_size, shadow_map_size);
        map->setInternalFormat(GL_DEPTH_COMPONENT24);
        map->setSourceFormat(GL_DEPTH_COMPONENT);
        map->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
        map->setShadowComparison(true);
        state.setTextureAttribute(1, map);
        state.addUniform(new osg::Uniform("shadow_map", 1));
        state.addUniform(cascade_matrices_);
        state.addUniform(cascade_texels_);
        const osg::ref_ptr casters = builder.casters();
        cascades_.resize(Shadows().cascades.size());
        for (osg::ref_ptr<osg::Camera>& camera : cascades_) {
            camera = new osg::Camera;
            camera->setReferenceFrame(osg::Camera::ABSOLUTE_RF);
            camera->setRenderOrder(osg::Camera::PRE_RENDER);
            camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
            camera->setImplicitBufferAttachmentMask(0, 0);
            camera->setDrawBuffer(GL_NONE);
            camera->setReadBuffer(GL_NONE);
            camera->setClearMask(GL_DEPTH_BUFFER_BIT);
            camera->setViewport(0, 0, shadow_map_size, shadow_map_size);
            camera->attach(osg::Camera::DEPTH_BUFFER, map);
            camera->addChild(casters);
            root.addChild(camera);
        }
    }

    void aim_cascades(const Shadows& shadows) {
        cascade_texels_->set(to_osg(shadows.texels));
        for (unsigned index = 0; index < cascades_.size(); ++index) {
            const auto& [view, projection, area] = shadows.cascades.at(index);
            osg::Camera& camera = *cascades_[index];
            camera.setNodeMask(index < shadows.count ? osg_drawn : 0);
            camera.setViewMatrix(to_osg(view));
            camera.setProjectionMatrix(to_osg(projection));
            camera.getViewport()->setViewport(area.position.x, area.position.y, area.size.x,
                                              area.size.y);
            cascade_matrices_->setElement(index, osg::Matrixf(to_osg(shadows.matrices.at(index))));
        }
    }

    // osgParticle takes one step in each frame, so it cannot leap ahead.
    void run_unseen(float seconds) {
        fountain_->getChild(0)->setNodeMask(0);
        for (long frames = std::lround(seconds / frame_seconds); frames > 0; --frames) {
            viewer_->frame(clock_ += frame_seconds);
        }
        fountain_->getChild(0)->setNodeMask(osg_drawn);
    }

    void draw(std::size_t frame, float seconds) override {
        if (wanted().moving) {
            for (std::size_t index = 0; index < nodes_.size(); ++index) {
                const auto& [offset, turn] = wanted().motion(index, frame);
                osg::Matrix matrix(osg::Quat(turn.x, turn.y, turn.z, turn.w));
                matrix.setTrans(to_osg(wanted().homes[index] + offset));
                nodes_[index]->setMatrix(matrix);
            }
        }
        const xgfx::Camera camera = wanted().camera(frame);
        viewer_->getCamera()->setViewMatrix(to_osg(camera.view_matrix()));
        aim_cascades(shadows_for(wanted(), camera));
        if (fountain_ != nullptr) {
            run_unseen(seconds - frame_seconds);
        }
        viewer_->frame(clock_ += fountain_ != nullptr ? frame_seconds : seconds);
    }

    void swap() override { context_->swapBuffersImplementation(); }

    osg::ref_ptr<osg::GraphicsContext> context_;
    osg::ref_ptr<osgViewer::Viewer> viewer_ = new osgViewer::Viewer;
    std::vector<osg::ref_ptr<osg::MatrixTransform>> nodes_;
    std::vector<osg::ref_ptr<osg::Camera>> cascades_;
    osg::ref_ptr<osg::Uniform> cascade_matrices_ =
        new osg::Uniform(osg::Uniform::FLOAT_MAT4, "cascades", 4);
    osg::ref_ptr<osg::Uniform> cascade_texels_ = new osg::Uniform("cascade_texels", osg::Vec4());
    osg::ref_ptr<osg::Group> fountain_;
    double clock_ = 0.0;
};

}  // namespace

std::shared_ptr<DrawContender> make_osg_contender(const SceneDesc& desc) {
    return std::make_shared<OsgContender>(desc, OsgWay::nodes);
}

std::shared_ptr<DrawContender> make_osg_merged_contender(const SceneDesc& desc) {
    return std::make_shared<OsgContender>(desc, OsgWay::merged);
}

std::shared_ptr<DrawContender> make_osg_points_contender(const SceneDesc& desc) {
    return std::make_shared<OsgContender>(desc, OsgWay::points);
}

}  // namespace bench
