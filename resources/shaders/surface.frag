in vec3 worldPosition;
in vec3 worldNormal;
in vec2 mapPosition;
in float openness;

uniform vec3 colour;
uniform float roughness;
uniform float translucency;
uniform float selected;
uniform float buriesRoots;
uniform sampler2D colourMap;
uniform sampler2D normalMap;
uniform sampler2D roughnessMap;
uniform sampler2D translucencyMap;

out vec4 fragment;

#ifdef NORMAL_MAP
// The directions in which U and V rise follow from how position and UV change between pixels.
vec3 bumped(vec3 normal, float side) {
    vec3 acrossX = cross(normal, dFdx(worldPosition));
    vec3 acrossY = cross(dFdy(worldPosition), normal);
    vec2 mapX = dFdx(mapPosition);
    vec2 mapY = dFdy(mapPosition);
    vec3 risingU = acrossY * mapX.x + acrossX * mapY.x;
    vec3 risingV = -(acrossY * mapX.y + acrossX * mapY.y);
    vec3 bump = texture(normalMap, mapPosition).xyz * 2.0 - 1.0;
    vec3 slope = bump.x * risingU * inversesqrt(max(dot(risingU, risingU), 1e-36)) +
                 bump.y * risingV * inversesqrt(max(dot(risingV, risingV), 1e-36));
    return normalize(side * slope + max(bump.z, 0.05) * normal);
}
#endif

// GGX, with the reflectance of bark and leaves.
float gloss(vec3 normal, vec3 towardsEye, float matte) {
    vec3 halfway = normalize(towardsSun + towardsEye);
    float width = max(matte * matte, 0.02);
    float alignment = max(dot(normal, halfway), 0.0);
    float lobe = width / (alignment * alignment * (width * width - 1.0) + 1.0);
    float incidence = dot(towardsSun, halfway);
    return 0.04 * lobe * lobe / (4.0 * max(incidence * incidence, 0.2) * (matte + 0.5));
}

void main() {
    vec3 albedo = colour;
    float coverage = 1.0;
#if defined(COLOUR_MAP) || defined(CUTOUT)
    vec4 texel = texture(colourMap, mapPosition);
#endif
#ifdef COLOUR_MAP
    albedo = texel.rgb;
#endif
#if defined(CUTOUT) && defined(ROUGH)
    coverage = step(0.5, texel.a);
#elif defined(CUTOUT)
    // An edge one pixel wide, which multisampling turns into coverage.
    coverage = clamp((texel.a - 0.5) / max(fwidth(texel.a), 1e-4) + 0.5, 0.0, 1.0);
#endif
    albedo = toLinear(albedo);
#ifdef ROUGHNESS_MAP
    float matte = texture(roughnessMap, mapPosition).g;
#else
    float matte = roughness;
#endif
#ifdef TRANSLUCENCY_MAP
    float passing = translucency * texture(translucencyMap, mapPosition).g;
#else
    float passing = translucency;
#endif

    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 smoothNormal = side * normalize(worldNormal);
#ifdef NORMAL_MAP
    vec3 normal = bumped(smoothNormal, side);
#else
    vec3 normal = smoothNormal;
#endif
#ifdef CUTOUT
    if (coverage < 0.01)
        discard;
#endif
    vec3 towardsEye = normalize(mix(eye - worldPosition, -rayCentre, orthographic));
    float facing = dot(normal, towardsSun);

#ifdef SHADOWS
    // Stepping off the sunlit side keeps a surface out of its own shadow.
    vec3 lift = smoothNormal * sign(dot(smoothNormal, towardsSun)) * 1.5 + towardsSun * 1.5;
    vec3 lifted = worldPosition + lift * shadowTexel * shadowSize;
#ifdef ROUGH
    float sun = sunVisibility(lifted, 1, 0.0);
#else
    float sun = sunVisibility(lifted, 4, 1.5);
#endif
    vec2 fromCentre = abs((worldToShadow * vec4(lifted, 1.0)).xy - 0.5);
    sun = max(sun, step(0.5, max(fromCentre.x, fromCentre.y)));
#else
    float sun = mix(0.35, 1.0, openness);
#endif

    // The sky is brighter around the sun, and a little light follows the eye, so shade keeps its form.
    vec3 ambient = mix(bounceColour, skyColour, normal.y * 0.5 + 0.5);
    ambient *= 0.8 + 0.25 * facing + 0.3 * abs(dot(normal, towardsEye));
    ambient *= mix(0.3, 1.05, clamp(openness, -0.18, 1.0));
    vec3 direct = sunColour * sun * max(facing, 0.0);
    vec3 light = albedo * (ambient + direct) + direct * gloss(normal, towardsEye, matte);
#ifdef TWO_SIDED
    // Light that has passed through a blade is more saturated than light that bounced off it.
    vec3 through = albedo * albedo / max(max(albedo.r, albedo.g), max(albedo.b, 0.01));
    vec3 behind = sunColour * (sun * max(-facing, 0.0) * 0.65 + 0.1 * max(openness, 0.0) + 0.01);
    light += mix(albedo, through, 0.4) * behind * (1.0 - 0.7 * min(albedo.b * 2.0, 1.0));
    // Translucent leaves also pass light on to those in their shadow, and mostly straight ahead.
    float ahead = max(-dot(towardsEye, towardsSun), 0.0);
    float arriving = sun * max(-facing, 0.0) + (0.1 + 0.5 * ahead * ahead) * (0.22 + 0.9 * openness);
    light += mix(albedo, through, 0.4) * sunColour * vec3(1.25, 1.1, 0.75) * passing * arriving * (0.8 + 0.7 * ahead);
#endif

    // The outline says what is selected. A stronger tint than this would turn green leaves to autumn.
    light = mix(light, toLinear(selectionColour) * dot(light, vec3(0.7)), 0.07 * selected);

    // The ground veils a plant that hangs beneath it, and hides roots.
    float buried = smoothstep(0.01, 0.03, -worldPosition.y / skyLightSize) * aboveGround;
    light = mix(light, vec3(mix(0.03, 0.25, showSky)), 0.4 * buried);

    fragment = vec4(markSelected(toDisplay(light), selected), coverage);
    fragment *= 1.0 - buriesRoots * aboveGround * step(worldPosition.y, -1e-4 * viewDistance);
}
