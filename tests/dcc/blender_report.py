"""Imports files with Blender's default settings, and describes what arrived as JSON.

blender --background --python blender_report.py -- REPORT FILE...
"""
import json
import pathlib
import sys

import bpy
import numpy

# The glTF importer of Blender 3.4 needs this name, which NumPy 1.24 lacks.
numpy.bool = bool


def import_file(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if path.suffix == ".fbx":
        bpy.ops.import_scene.fbx(filepath=str(path))
    elif path.suffix == ".obj":
        bpy.ops.wm.obj_import(filepath=str(path))
    else:
        bpy.ops.import_scene.gltf(filepath=str(path))


def describe_input(socket):
    """A plain value, or the width of the image that feeds the socket: 0 if its file was not found."""
    if not socket.is_linked:
        return {"value": numpy.ravel(socket.default_value).tolist()}
    node = socket.links[0].from_node
    if node.type == "TEX_IMAGE":
        return {"width": node.image.size[0], "space": node.image.colorspace_settings.name}
    # Where vertex colours multiply a plain colour, that colour is the only input that says anything.
    inputs = sorted((source for source in node.inputs if source.enabled), key=lambda source: not source.is_linked)
    sources = (describe_input(source) for source in inputs if source.is_linked or source.type == "RGBA")
    return next(filter(None, sources), {})


def describe_material(material):
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    return {
        "colour": describe_input(shader.inputs["Base Color"]),
        "alpha": describe_input(shader.inputs["Alpha"]),
        "normal": describe_input(shader.inputs["Normal"]),
        "roughness": describe_input(shader.inputs["Roughness"]),
        "metallic": shader.inputs["Metallic"].default_value,
        "specular": next(s for s in shader.inputs if s.name.startswith("Specular")).default_value,
        "triangles": 0,
    }


def numbers(collection, attribute, kind, width=1):
    values = numpy.zeros(width * len(collection), kind)
    collection.foreach_get(attribute, values)
    return values


def describe_scene():
    materials = {material.name: describe_material(material) for material in bpy.data.materials}
    report = {"objects": [], "materials": materials, "quads": 0, "flatFaces": 0, "darkest": 1}
    points = []
    for item in bpy.data.objects:
        mesh = item.data
        mesh.transform(item.matrix_world)
        points.append(numbers(mesh.vertices, "co", "f", 3).reshape(-1, 3))
        corners = numbers(mesh.polygons, "loop_total", "i")
        slots = numbers(mesh.polygons, "material_index", "i")
        for slot, material in enumerate(mesh.materials):
            materials[material.name]["triangles"] += int((corners[slots == slot] - 2).sum())
        for colours in mesh.color_attributes:
            report["darkest"] = min(report["darkest"], float(numbers(colours.data, "color", "f", 4).min()))
        report["objects"].append(item.name)
        report["quads"] += int((corners == 4).sum())
        report["flatFaces"] += int((~numbers(mesh.polygons, "use_smooth", "?")).sum())
    # From Blender's Z up back to Y up.
    points = numpy.concatenate(points)[:, [0, 2, 1]] * [1, 1, -1]
    return {**report, "min": points.min(axis=0).tolist(), "max": points.max(axis=0).tolist()}


report_path, *paths = map(pathlib.Path, sys.argv[sys.argv.index("--") + 1 :])
reports = []
for path in paths:
    import_file(path)
    bpy.context.view_layer.update()
    reports.append(describe_scene())
report_path.write_text(json.dumps(reports))
