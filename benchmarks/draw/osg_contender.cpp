// OpenSceneGraph: a transform for each object over shared geometry in buffer objects, lit by the
// fixed pipeline, with one state set for each material.

#include "draw/draw_contender.hpp"

#include <osg/BlendFunc>
#include <osg/Geometry>
#include <osg/LightModel>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgUtil/Optimizer>
#include <osgViewer/Viewer>

namespace bench {
namespace {

constexpr GLenum framebuffer_srgb = 0x8DB9;

osg::Vec3 to_osg(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

osg::Vec4 to_osg(const glm::vec4& color) {
    return {color.r, color.g, color.b, color.a};
}

osg::ref_ptr<osg::Vec3Array> to_osg(const std::vector<glm::vec3>& vectors) {
    osg::ref_ptr array = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX);
    for (const glm::vec3& vector : vectors) {
        array->push_back(to_osg(vector));
    }
    return array;
}

osg::ref_ptr<osg::Geometry> make_geometry(const xgfx::Tile& tile, const glm::vec4& color) {
    osg::ref_ptr geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setUseVertexArrayObject(true);
    geometry->setVertexArray(to_osg(tile.positions));
    geometry->setNormalArray(to_osg(tile.normals));
    geometry->addPrimitiveSet(
        new osg::DrawElementsUShort(GL_TRIANGLES, tile.indices.begin(), tile.indices.end()));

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

// Leaves the swap to the contender, so that a picture can be read before it.
struct NoSwap final : osg::GraphicsContext::SwapCallback {
    void swapBuffersImplementation(osg::GraphicsContext* /*context*/) override {}
};

class OsgContender final : public DrawContender {
public:
    explicit OsgContender(const SceneDesc& desc) : DrawContender(desc) {
        viewer_->setThreadingModel(osgViewer::Viewer::SingleThreaded);
        viewer_->setUseConfigureAffinity(false);
        viewer_->setReleaseContextAtEndOfFrameHint(false);
        open_window();
        set_up_camera();
        const osg::ref_ptr root = new osg::Group;
        add_objects(*root);
        set_up_light(*root->getOrCreateStateSet());
        viewer_->setSceneData(root);
        viewer_->realize();
        context_->makeCurrent();
        glEnable(framebuffer_srgb);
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
            geometries.push_back(make_geometry(wanted().tile(), surface.color));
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

    void draw(std::size_t frame, float /*seconds*/) override {
        if (wanted().moving) {
            for (std::size_t index = 0; index < nodes_.size(); ++index) {
                const auto& [offset, turn] = wanted().motion(index, frame);
                osg::Matrix matrix(osg::Quat(turn.x, turn.y, turn.z, turn.w));
                matrix.setTrans(to_osg(wanted().homes[index] + offset));
                nodes_[index]->setMatrix(matrix);
            }
        }
        const glm::mat4 view = wanted().camera(frame).view_matrix();
        viewer_->getCamera()->setViewMatrix(osg::Matrix(&view[0].x));
        viewer_->frame();
    }

    void swap() override { context_->swapBuffersImplementation(); }

    osg::ref_ptr<osg::GraphicsContext> context_;
    osg::ref_ptr<osgViewer::Viewer> viewer_ = new osgViewer::Viewer;
    std::vector<osg::ref_ptr<osg::MatrixTransform>> nodes_;
};

}  // namespace

std::shared_ptr<DrawContender> make_osg_contender(const SceneDesc& desc) {
    return std::make_shared<OsgContender>(desc);
}

}  // namespace bench
