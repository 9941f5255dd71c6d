// What every draw of a frame shares: set 1. internal/layout mirrors it.

const uint MAX_CASCADES = 4;
const uint MAX_LIGHTS = 64;

// A directional light has no position: its inverseRange is negative.
struct Light {
    vec3 position;
    float inverseRange;
    vec3 direction; // the way that it shines
    float coneScale;
    vec3 color;
    float coneOffset;
};

// A cascade's shadow map holds a square of the sun's view, in one tile of the atlas.
struct Cascade {
    vec2 centre;
    float inverseRadius;
    float texel; // in world units
    vec4 tile;   // centre and half size in the atlas
};

layout(set = 1, binding = 0) uniform Frame {
    mat4 viewProjection;
    mat3x4 sunView; // to world units across the sun's rays, and depth from 0 to 1 along them
    vec4 eye;       // w is 0 for a direction, in an orthographic view
    vec3 toSun;
    uint cascadeCount;
    vec3 sunColor;
    uint lightCount;
    vec3 zenith;
    float exposure;
    vec3 nadir;
    float shadowTexel; // in the atlas
    vec3 background;
    float groundGrid;
    vec3 groundColor;
    float groundReach;
    vec3 groundCentre;
    float depthPerUnit;
    vec3 fogColor;
    float fogStart;
    vec3 fogOrigin;
    float fogPerUnit; // 0 without fog
    float contactStrength;
    float contactCellsPerUnit;
    int contactSide; // 0 without contact shadows
    Cascade cascades[MAX_CASCADES];
    Light lights[MAX_LIGHTS];
} frame;
