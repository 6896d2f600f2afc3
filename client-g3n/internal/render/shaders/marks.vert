layout(location = 0) in vec3 position;
layout(location = 1) in vec4 tint;

out vec4 shade;

void main() {
	shade = tint;
#ifdef SKY
	gl_Position = camera * vec4(position, 0.0);
	gl_Position.z = gl_Position.w * 0.9999999; // behind everything, and not clipped
#else
	// A mark comes a little towards the eye, which keeps its place on the screen and wins against its surface.
	gl_Position = camera * vec4((position - eye) * 0.995, 1.0);
#endif
}
