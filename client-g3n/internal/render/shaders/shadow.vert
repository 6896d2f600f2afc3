layout(location = 0) in vec3 position;
layout(location = 1) in vec3 spot; // across, along, darkness

out vec3 at;

void main() {
	at = spot;
	gl_Position = camera * vec4(position - eye, 1.0);
}
