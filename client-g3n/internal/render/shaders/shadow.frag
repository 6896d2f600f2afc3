in vec3 at;
out vec4 color;

void main() {
	float inside = max(1.0 - dot(at.xy, at.xy), 0.0);
	color = vec4(0.02, 0.02, 0.05, at.z * inside * inside);
}
