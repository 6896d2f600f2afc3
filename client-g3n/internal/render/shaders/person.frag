uniform sampler2D picture;
uniform float cutoff;

in vec4 shade;
#ifdef TEXTURED
in vec3 offset;
in vec2 at;
#endif
out vec4 color;

void main() {
#ifdef TEXTURED
	vec4 texel = texture(picture, at);
#ifdef HOLES
	if (texel.a < cutoff) discard;
#endif
	color = vec4(tone(haze(shade.rgb * linear(texel.rgb), offset)), shade.a);
#else
	color = shade;
#endif
}
