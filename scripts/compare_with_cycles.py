"""usage: blender -b -P scripts/compare_with_cycles.py -- VIEWER MODEL PANORAMA FOLDER

Renders a grid of spheres and MODEL under PANORAMA, with Cycles and with the viewer. It saves the
pictures side by side in FOLDER, and prints how much they differ. Pictures by Cycles that are
already there are used again. docs/lighting.md has the result.
"""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

# Blender brings these two, so the type checker cannot count on finding them.
bpy: Any = import_module("bpy")
numpy: Any = import_module("numpy")
numpy.bool = bool  # The glTF add-on of Blender 3.4 needs this with later versions of NumPy.

WIDTH, HEIGHT = 600, 400
VIEWER, MODEL, PANORAMA, FOLDER = (Path(name).resolve() for name in sys.argv[-4:])


def add_spheres() -> None:
    """Rows of white metal, gold, red plastic and grey plastic, from smooth to rough."""
    rows = [
        ((0.9, 0.9, 0.9), 1),
        ((1, 0.77, 0.34), 1),
        ((0.6, 0.05, 0.03), 0),
        ((0.3, 0.3, 0.3), 0),
    ]
    for row, (color, metallic) in enumerate(rows):
        for column in range(6):
            place = (column - 2.5, 0, 1.5 - row)
            bpy.ops.mesh.primitive_uv_sphere_add(
                segments=64, ring_count=32, radius=0.45, location=place
            )
            bpy.ops.object.shade_smooth()
            material = bpy.data.materials.new("Sphere")
            material.use_nodes = True
            inputs = material.node_tree.nodes["Principled BSDF"].inputs
            inputs["Base Color"].default_value = (*color, 1)
            inputs["Metallic"].default_value = metallic
            inputs["Roughness"].default_value = column / 5
            bpy.context.object.data.materials.append(material)


def add_model() -> None:
    bpy.ops.import_scene.gltf(filepath=str(MODEL))


def add_camera() -> None:
    """Frames the meshes from the front."""
    meshes = [each for each in bpy.context.scene.objects if each.type == "MESH"]
    corners = numpy.array(
        [each.matrix_world @ point.co for each in meshes for point in each.data.vertices]
    )
    lower, upper = corners.min(axis=0), corners.max(axis=0)
    middle = (lower + upper) / 2
    place = (middle[0], middle[1] - 3.2 * (upper[2] - lower[2]), middle[2])
    bpy.ops.object.camera_add(location=place, rotation=(numpy.pi / 2, 0, 0))
    bpy.context.object.data.sensor_fit = "VERTICAL"
    bpy.context.object.data.lens = 70
    bpy.context.scene.camera = bpy.context.object


def render_with_cycles(path: Path, with_shadows: bool) -> None:
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    sky = tree.nodes.new("ShaderNodeTexEnvironment")
    sky.image = bpy.data.images.load(str(PANORAMA))
    tree.links.new(sky.outputs["Color"], tree.nodes["Background"].inputs["Color"])
    for material in bpy.data.materials:
        for node in material.node_tree.nodes:
            if node.type == "BSDF_PRINCIPLED":
                node.distribution = "MULTI_GGX"
    for each in scene.objects:
        each.visible_shadow = each.visible_diffuse = each.visible_glossy = with_shadows
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 64
    scene.cycles.use_denoising = False
    scene.cycles.filter_width = 1
    scene.render.film_transparent = True
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.render.dither_intensity = 0
    scene.view_settings.view_transform = "Standard"
    scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)


def pixels_of(path: Path) -> Any:
    return numpy.array(bpy.data.images.load(str(path)).pixels[:]).reshape(HEIGHT, WIDTH, 4)


def compare(name: str) -> Any:
    add_camera()
    file, ours = FOLDER / f"{name}.glb", FOLDER / f"{name}.png"
    bpy.ops.export_scene.gltf(filepath=str(file), export_cameras=True, export_animations=False)
    flags = ["--camera", "0", "--bare", "--headless", "--size", f"{WIDTH}x{HEIGHT}"]
    subprocess.run([VIEWER, file, "--sky", PANORAMA, "--screenshot", ours, *flags], check=True)
    for with_shadows in (True, False):
        theirs = FOLDER / f"{name}_cycles_{with_shadows}.png"
        if not theirs.exists():
            render_with_cycles(theirs, with_shadows)
        first, second = pixels_of(ours), pixels_of(theirs)
        inside = (first[..., 3] == 1) & (second[..., 3] == 1)
        difference = 255 * (first - second)[inside][:, :3]
        print(
            f"RESULT {name}, shadows and bounces {with_shadows}:",
            f"mean difference {abs(difference).mean():.1f} of 255, bias {difference.mean():+.1f}",
        )
    return numpy.hstack([first, second])


def main() -> None:
    rows = []
    for name, add in (("model", add_model), ("spheres", add_spheres)):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        add()
        for each in bpy.data.armatures:
            each.pose_position = "REST"
        rows.append(compare(name))
    both = numpy.vstack(rows)
    both = both * both[..., 3:] + numpy.array([0.1, 0.11, 0.13, 1]) * (1 - both[..., 3:])
    image = bpy.data.images.new("Both", 2 * WIDTH, 2 * HEIGHT)
    image.pixels = both.ravel()
    image.filepath_raw, image.file_format = str(FOLDER / "side_by_side.png"), "PNG"
    image.save()


main()
