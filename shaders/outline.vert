#version 450
#extension GL_GOOGLE_include_directive : require
// Draws an outline as copies of a character, moved across the picture in every direction.
// Unlike a hull that is swollen along its normals, that has no gaps at hard edges, and follows flat
// cards and the holes of cut-out textures.

#include "layout.glsl"
#include "maths.glsl"
#include "drawn.glsl"
#include "frame.glsl"

layout(location = 0) in vec4 uvs;
layout(location = 1) in vec4 color;

layout(location = 0) out float outAlpha;
layout(location = 1) out vec4 outUVs;
layout(location = 2) flat out float outOpacity;
layout(location = 3) flat out vec4 outColor; // w is 1 where triangles are turned over
layout(location = 4) centroid out vec4 outMoved;
layout(location = 5) centroid out vec3 outHeights;

// Ring r, counted from 1, has 8r copies. So n rings have (2n + 1)² - 1, and the last has a radius of 1.
vec2 copyOffset(uint copy) {
    float rings = round((sqrt(copies + 1.0) - 1) / 2), ring = floor((sqrt(copy + 1.5) + 1) / 2);
    float angle = copy * radians(45) / ring;
    return vec2(cos(angle), sin(angle)) * (ring / rings);
}

// The move in the world, parallel to the picture, that shifts a point of the given w by some pixels.
vec3 acrossPicture(vec2 pixels, float w) {
    mat4 rows = transpose(frame.viewProjection);
    vec3 x = rows[0].xyz, y = rows[1].xyz, ahead = frame.eye.w != 0 ? rows[3].xyz : frame.eye.xyz;
    vec2 clip = pixels * pixel * w;
    return (clip.x * cross(y, ahead) + clip.y * cross(ahead, x)) / dot(x, cross(y, ahead));
}

void main() {
    uint look = drawnLook();
    vec4 outline = outlineOf(look);
    float floorHeight = uintBitsToFloat(planWords[drawnWearer() + 1]), scale = uintBitsToFloat(planWords[drawnWearer() + 2]);

    Skinned vertex = drawnVertex();
    vec3 surface = vertex.position;
    float w = (frame.viewProjection * vec4(surface, 1)).w, pixelSize = length(acrossPicture(vec2(0, 1), w));
    vec3 moved = surface + acrossPicture(copyOffset(drawnInstance() % copies) * outline.w, w);
    gl_Position = frame.viewProjection * vec4(moved, 1);
    outMoved = vec4(moved, outlineDepth * scale + 2 * outline.w * pixelSize);
    outHeights = vec3(surface.y, floorHeight, pixelSize);
    outColor = vec4(outline.rgb, vertex.turnedOver);
    if (FADES) {
        outOpacity = glowAndOpacity(look).a;
    }
    if (ALPHA != ALPHA_OPAQUE) {
        outAlpha = color.a * (ANIMATED_BASE ? drawnBaseColor().a : 1);
        outUVs = uvs;
    }
}
