in vec3 position;

// The part of the screen that has been painted.
uniform vec3 overlayCentre;
uniform vec3 overlayReach;

out vec2 mapPosition;

void main() {
    mapPosition = vec2(0.5, -0.5) * position.xy + 0.5;
    gl_Position = vec4(overlayCentre + overlayReach * position, 1.0);
}
