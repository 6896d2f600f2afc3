uniform sampler2D copies; // of people.Copy
uniform sampler2D bones;  // three rows of a matrix each
uniform int firstCopy;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 paint;
layout(location = 4) in vec3 texel;
layout(location = 5) in vec4 joints;
layout(location = 6) in vec4 weights;
layout(location = 7) in vec3 which; // role, styles, copy

out vec4 shade; // as shown, unless there is a texture to multiply it by
#ifdef TEXTURED
out vec3 offset;
out vec2 at;
#endif

mat3x4 bone(float index) {
	int i = 3 * int(index);
	return mat3x4(fetch(bones, i), fetch(bones, i + 1), fetch(bones, i + 2));
}

vec3 turn(vec3 v, vec2 ahead) { return vec3(v.x * ahead.y + v.z * ahead.x, v.y, v.z * ahead.y - v.x * ahead.x); }

vec3 lightOn(vec3 n, int copy) {
	vec3 light = vec4(1.0, n.yzx) * mat3x4(fetch(copies, copy + 9), fetch(copies, copy + 10), fetch(copies, copy + 11));
#ifdef POSED
	vec4 second = vec4(n.x * n.y, n.y * n.z, 3.0 * n.z * n.z - 1.0, n.x * n.z);
	light += second * mat3x4(fetch(copies, copy + 12), fetch(copies, copy + 13), fetch(copies, copy + 14));
	light += (n.x * n.x - n.y * n.y) * fetch(copies, copy + 15).rgb;
#endif
	return max(light, 0.0);
}

void main() {
	int copy = 16 * (firstCopy + int(which.z));
	vec4 place = fetch(copies, copy), body = fetch(copies, copy + 1), tint = fetch(copies, copy + 2 + int(which.x));

	mat3x4 skin = bone(body.w + joints.x);
#ifdef POSED
	skin = skin * weights.x + bone(body.w + joints.y) * weights.y;
#ifdef FOUR_BONES
	skin += bone(body.w + joints.z) * weights.z + bone(body.w + joints.w) * weights.w;
#endif
#endif
	vec3 posed = vec4(position, 1.0) * skin;
	vec3 fromEye = place.xyz - eye + turn(posed * vec3(1.0, body.z, 1.0), body.xy);
	vec3 n = normalize(turn(vec4(normal, 0.0) * skin, normalize(body.xy)));
	vec3 light = paint * tint.rgb * lightOn(n, copy);
#ifdef TEXTURED
	shade = vec4(light, place.w);
	offset = fromEye;
	at = uv;
#else
	shade = vec4(tone(haze(light * texel, fromEye)), place.w);
#endif
	// A part that this person's style does not wear is put behind the camera.
	gl_Position = (int(which.y) & int(tint.w)) != 0 ? camera * vec4(fromEye, 1.0) : vec4(0.0, 0.0, -2.0, 1.0);
}
