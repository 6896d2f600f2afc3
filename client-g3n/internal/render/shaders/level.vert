layout(location = 0) in vec3 position;
layout(location = 1) in vec4 uvs; // in the texture, and in the lightmap
layout(location = 2) in vec4 tint;
layout(location = 3) in vec3 glow;
layout(location = 4) in vec4 lightBox;

out vec3 offset;
out vec4 at;
flat out vec4 bounds;
out vec4 albedo;
#ifdef GLOWS
flat out vec3 emitted;
#endif

void main() {
	offset = position - eye;
	at = uvs;
	bounds = lightBox;
	albedo = tint;
#ifdef GLOWS
	emitted = glow;
#endif
	gl_Position = camera * vec4(offset, 1.0);
}
