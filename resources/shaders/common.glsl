// Comes before every shader. Light is linear until toDisplay().

uniform mat4 worldToClip;
uniform vec3 eye;
// The direction of the view.
uniform vec3 rayCentre;
uniform float orthographic;
uniform float aboveGround;
uniform float viewDistance;
uniform float pixelRatio;
uniform float showSky;
uniform vec3 towardsSun;
uniform vec3 selectionColour;

// Takes the world into the shadow map's unit cube, which is shadowSize metres wide.
uniform mat4 worldToShadow;
uniform float shadowSize;
uniform float shadowTexel;
uniform sampler2DShadow shadowMap;

uniform sampler3D skyLight;
uniform vec3 skyLightOrigin;
uniform float skyLightSize;

const vec3 sunColour = vec3(1.56, 1.38, 1.12);
const vec3 skyColour = vec3(0.56, 0.64, 0.76);
const vec3 bounceColour = vec3(0.33, 0.31, 0.26);

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

vec3 place(vec3 point, vec4 rotation, vec4 offsetAndScale) {
    return offsetAndScale.xyz + rotate(rotation, point * offsetAndScale.w);
}

// Close to sRGB, and much cheaper than a power.
vec3 toLinear(vec3 colour) {
    return colour * colour * (0.74 + 0.26 * colour);
}

// Leaves dark and middle tones as they are, and rolls highlights off.
vec3 toDisplay(vec3 light) {
    vec3 excess = max(light - 0.55, 0.0);
    vec3 root = sqrt(light - excess + excess / (1.0 + excess / 0.45));
    return root * (1.15 - 0.15 * root);
}

// The lowest bit of blue marks selected pixels, for compose.frag to outline. Alpha is taken by coverage.
vec3 markSelected(vec3 display, float selected) {
    return vec3(display.rg, (2.0 * floor(clamp(display.b, 0.0, 1.0) * 127.49) + selected) / 255.0);
}

float isMarked(vec4 pixel) {
    return step(0.25, fract(pixel.b * 127.5 + 0.1));
}

// The share of the sky that a point sees through the plant.
float skyVisibility(vec3 point) {
    vec3 cell = (point - skyLightOrigin) / skyLightSize;
    float inside = 1.0 - smoothstep(0.3, 0.5, length(cell.xz - 0.5));
    return mix(1.0, textureLod(skyLight, cell, 0.0).r, inside * step(-0.5, cell.y) * step(cell.y, 1.0));
}

// The share of the sun that reaches a point, averaged over a spiral of taps `radius` texels wide.
float sunVisibility(vec3 point, int taps, float radius) {
    vec3 inMap = (worldToShadow * vec4(point, 1.0)).xyz;
    inMap.z = min(inMap.z, 1.0);
    const mat2 goldenTurn = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
    vec2 arm = vec2(radius * shadowTexel, 0.0);
    float sum = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        sum += textureLod(shadowMap, inMap + vec3(arm * sqrt((float(tap) + 0.5) / float(taps)), 0.0), 0.0);
        arm = goldenTurn * arm;
    }
    return sum / float(taps);
}
