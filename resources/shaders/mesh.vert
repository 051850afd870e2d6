in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 rotation;
in vec4 offsetAndScale;
#ifdef BAKED
// The crown's normal, as long as the blend towards it, and the share of the sky that is seen.
in vec4 BAKED;
#endif

uniform float growth;

out vec3 worldPosition;
out vec3 worldNormal;
out vec2 mapPosition;
out float openness;

void main() {
    worldPosition = place(position * growth, rotation, offsetAndScale);
    worldNormal = rotate(rotation, normal);
    // Images are stored top row first.
    mapPosition = vec2(uv.x, 1.0 - uv.y);
    // Looking from a little higher keeps a surface from shading itself.
    openness = skyVisibility(worldPosition + vec3(0.0, skyLightSize / 48.0, 0.0));
#ifdef BAKED
    // Both measure the same shade, so they are not multiplied. The baked one is surer, and may go darker.
    openness = min(openness, mix(-0.18, 1.0, BAKED.a));
    vec3 outward = (BAKED.xyz * 255.0 - 127.0) / 127.0;
    float blend = length(outward);
    // As blendedNormal() does for exports: the back of a leaf that faces into the crown shades as the crown.
    float side = clamp(8.0 * dot(worldNormal, outward) / max(blend, 1e-4), -1.0, 1.0);
    worldNormal = worldNormal * max(1.0 - blend * abs(side), 0.0) + outward * side;
#endif
    gl_Position = worldToClip * vec4(worldPosition, 1.0);
}
