uniform vec2 screen;

layout(location = 0) in vec4 place; // on the screen, and in the picture
layout(location = 1) in vec4 tint;

out vec2 at;
out vec4 shade;

void main() {
	at = place.zw;
	shade = tint;
	gl_Position = vec4((place.xy / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
