uniform mat4 camera; // from a point relative to the eye
uniform vec3 eye;
uniform vec3 horizon, glare, toSun;
uniform float hazeDistance;

// tone takes display light to the screen: nearly linear in the dark, and never quite white.
// It has no pow, which is slow in a software renderer. picture.Shown agrees.
vec3 tone(vec3 light) {
	vec3 x = 1.5 * max(light, 0.0);
	vec3 p = x * (1.0 + x * (0.45 + 0.27 * x));
	vec3 s = sqrt(p / (1.0 + p));
	return s * (1.15 - 0.15 * s);
}

// linear is close to sRGB's curve.
vec3 linear(vec3 c) { return c * (c * (c * 0.305306 + 0.682171) + 0.012523); }

// haze lays the air over the light that comes from an offset to the eye. stage.Air.glare agrees.
vec3 haze(vec3 light, vec3 offset) {
	float far2 = dot(offset, offset);
	float g = max(dot(offset, toSun), 0.0);
	g = g * g / max(far2, 1e-6);
	return mix(light, horizon + glare * (g * g), far2 / (far2 + hazeDistance * hazeDistance));
}

// fetch reads a table, whose rows are tableWidth long.
vec4 fetch(sampler2D table, int i) { return texelFetch(table, ivec2(i & 1023, i >> 10), 0); }

