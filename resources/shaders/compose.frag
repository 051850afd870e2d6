// Lays the plant over the sky and the ground, which are traced here and have no geometry.

in vec2 screen;

uniform vec3 target;
uniform vec3 rayRight;
uniform vec3 rayUp;
uniform float gridSpacing;
uniform float showGrid;

uniform sampler2D photo;
uniform vec3 photoCorner;
uniform vec3 photoAcross;
uniform vec3 photoUp;
uniform float photoOpacity;

#ifdef ROUGH
uniform sampler2D sceneColour;
const int samples = 1;
const int shadowTaps = 1;
#else
uniform sampler2DMS sceneColour;
const int samples = SAMPLES;
const int shadowTaps = 12;
#endif

out vec4 fragment;

// How much of a pixel the lines cover. They fade out before they crowd into a moire.
float gridLines(vec2 point, vec2 perPixel, float spacing) {
    vec2 cellsPerPixel = perPixel / spacing;
    vec2 pixelsAway = abs(fract(point / spacing + 0.5) - 0.5) / cellsPerPixel;
    vec2 line = clamp(0.5 + 0.5 * pixelRatio - pixelsAway, 0.0, 1.0);
    line *= 1.0 - smoothstep(0.05, 0.4, cellsPerPixel * max(pixelRatio, 1.0));
    return max(line.x, line.y);
}

float sunOnGround(vec3 point) {
#ifdef SHADOWS
    vec2 fromCentre = abs((worldToShadow * vec4(point, 1.0)).xy - 0.5);
    bool inMap = max(fromCentre.x, fromCentre.y) < 0.5;
    // A software renderer skips the turns of a loop, but not the side of a branch.
    float sun = sunVisibility(point, inMap ? shadowTaps : 1, shadowTaps > 1 ? 3.5 : 0.0);
    return inMap ? sun : 1.0;
#else
    return 1.0;
#endif
}

float grid(vec2 point) {
    vec2 perPixel = max(fwidth(point), 1e-9);
    return showGrid * max(0.5 * gridLines(point, perPixel, gridSpacing), gridLines(point, perPixel, gridSpacing * 10.0));
}

vec3 horizonColour() {
    return mix(vec3(0.032, 0.035, 0.04), vec3(0.7, 0.76, 0.82), showSky);
}

vec3 skyAt(float height) {
    vec3 zenith = mix(vec3(0.011, 0.012, 0.015), vec3(0.1, 0.28, 0.68), showSky);
    return mix(horizonColour(), zenith, height / (height + 0.16));
}

// `shaded` is 0 where the plant cannot cast a shadow on what is seen.
vec3 groundAt(vec3 point, float figureShadow, float shaded) {
    vec3 soil = mix(vec3(0.026, 0.026, 0.027), vec3(0.192, 0.19, 0.168), showSky);
    float sun = mix(1.0, sunOnGround(point) * (1.0 - figureShadow), shaded);
    float openness = mix(1.0, skyVisibility(point), shaded);
    return soil * (skyColour * mix(0.45, 1.1, openness) + sunColour * sun * towardsSun.y);
}

vec3 withLines(vec3 light, float lines) {
    return toDisplay(light * (1.0 + lines * mix(1.3, -0.36, showSky)));
}

// Lays the photograph over the backdrop, wherever the ray meets it.
vec3 withPhotograph(vec3 display, vec3 origin, vec3 ray) {
#ifdef PHOTOGRAPH
    vec3 normal = normalize(cross(photoAcross, photoUp));
    float facing = dot(ray, normal);
    float range = dot(photoCorner - origin, normal) / (abs(facing) < 1e-5 ? 1e-5 : facing);
    vec3 offset = origin + ray * range - photoCorner;
    vec2 place = vec2(dot(offset, photoAcross) / dot(photoAcross, photoAcross), dot(offset, photoUp) / dot(photoUp, photoUp));
    vec2 inside = clamp((0.5 - abs(place - 0.5)) / max(fwidth(place), 1e-9) + 0.5, 0.0, 1.0);
    vec4 texel = texture(photo, vec2(place.x, 1.0 - place.y));
    float seen = max(orthographic, step(0.0, range)) * smoothstep(0.02, 0.15, abs(facing));
    return mix(display, texel.rgb, photoOpacity * texel.a * inside.x * inside.y * seen);
#else
    return display;
#endif
}

#ifdef ORTHOGRAPHIC
// Seen level, the ground is cut through and the grid stands upright. Otherwise it fills the view.
vec3 backdrop(float figureShadow) {
    vec3 origin = target + screen.x * rayRight + screen.y * rayUp;
    float level = step(abs(rayCentre.y), 1e-4);
    vec3 point = origin - rayCentre * origin.y / mix(rayCentre.y, 1.0, level);
    vec2 onGrid = mix(point.xz, vec2(dot(origin, normalize(rayRight)), origin.y), level);
    vec2 perPixel = max(fwidth(onGrid), 1e-9);

    vec3 ground = groundAt(point, figureShadow, aboveGround * (1.0 - level));
    float earth = mix(aboveGround, clamp(0.5 - onGrid.y / perPixel.y, 0.0, 1.0), level);
    vec3 light = mix(skyAt(0.06 + 0.045 * screen.y), ground, earth);
    vec2 axes = clamp(0.5 + 0.8 * pixelRatio - abs(onGrid) / perPixel, 0.0, 1.0);
    float lines = max(0.8 * grid(onGrid), 1.5 * showGrid * max(axes.x, axes.y));
    return withPhotograph(withLines(light, lines), origin, rayCentre);
}
#else
vec3 backdrop(float figureShadow) {
    vec3 ray = normalize(rayCentre + screen.x * rayRight + screen.y * rayUp);
    float range = -eye.y / (ray.y < 0.0 ? min(ray.y, -1e-5) : max(ray.y, 1e-5));
    vec3 point = eye + ray * range;
    vec3 ground = groundAt(point, figureShadow, step(0.0, range) * aboveGround);
    float haze = 1.0 / (1.0 - 28.0 * min(ray.y, 0.0));
    haze *= haze;
    vec3 light = ray.y < 0.0 ? mix(ground, horizonColour(), haze) : skyAt(max(ray.y, 0.0));

    float reach = max(viewDistance, abs(eye.y));
    float lines = grid(point.xz) * step(0.0, range) * (1.0 - smoothstep(reach, 3.5 * reach, range));
    return withPhotograph(withLines(light, lines), eye, ray);
}
#endif

#ifdef OUTLINE
// The share of four pixels, `arm` away and at right angles to each other, that are selected.
float selectedAround(vec2 arm) {
#ifdef ROUGH
    ivec2 last = textureSize(sceneColour, 0) - 1;
#else
    ivec2 last = textureSize(sceneColour) - 1;
#endif
    float sum = 0.0;
    for (int turn = 0; turn < 4; ++turn) {
        ivec2 pixel = clamp(ivec2(gl_FragCoord.xy + arm), ivec2(0), last);
        sum += isMarked(texelFetch(sceneColour, pixel, turn % samples));
        arm = vec2(-arm.y, arm.x);
    }
    return sum / 4.0;
}

// Strong round the selection, and faint in its small gaps, which would otherwise flood a crown.
float outline() {
    float near = selectedAround(vec2(1.0, 0.6) * max(pixelRatio, 1.0));
    float far = selectedAround(vec2(5.0, -1.0) * pixelRatio);
    return min(near * 3.0, 1.0) * (1.0 - 0.9 * smoothstep(0.3, 0.9, far));
}
#endif

void main() {
    vec4 plant = vec4(0.0);
    float figureShadow = 0.0;
    float selected = 0.0;
    for (int index = 0; index < samples; ++index) {
        vec4 one = texelFetch(sceneColour, ivec2(gl_FragCoord.xy), index);
        float covered = step(0.001, one.a);
        plant += vec4(one.rgb, 1.0) * covered;
        figureShadow += one.r * (1.0 - covered);
        selected += isMarked(one) / float(samples);
    }
    float uncovered = float(samples) - plant.a;
    vec3 behind = backdrop(figureShadow / max(uncovered, 1.0));
    // A trace of noise hides the steps in the gradients.
    behind += (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
    vec3 picture = (plant.rgb + behind * uncovered) / float(samples);
#ifdef OUTLINE
    picture = mix(picture, selectionColour, outline() * (1.0 - selected));
#endif
    fragment = vec4(picture, 1.0);
}
