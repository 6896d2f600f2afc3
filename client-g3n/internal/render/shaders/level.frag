uniform sampler2D picture, lightmap;
uniform float cutoff;

in vec3 offset;
in vec4 at;
flat in vec4 bounds;
in vec4 albedo;
#ifdef GLOWS
flat in vec3 emitted;
#endif
out vec4 color;

void main() {
	vec4 surface = albedo;
#ifdef TEXTURED
	vec4 texel = texture(picture, at.xy);
	surface *= vec4(linear(texel.rgb), texel.a);
#ifdef HOLES
	if (texel.a < cutoff) discard;
#endif
#endif
	vec3 stored = textureLod(lightmap, clamp(at.zw, bounds.xy, bounds.zw), 0.0).rgb;
	stored *= stored;
	vec3 light = surface.rgb * stored / (1.004 - stored); // as lighting.Map encodes it
#ifdef GLOWS
	light += emitted;
#endif
	color = vec4(tone(haze(light, offset)), surface.a);
}
