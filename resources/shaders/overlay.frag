in vec2 mapPosition;

uniform sampler2D overlay;

out vec4 fragment;

void main() {
    fragment = texture(overlay, mapPosition);
}
