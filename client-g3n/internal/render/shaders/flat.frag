uniform sampler2D picture;
uniform float coverage; // one if the picture is the atlas, which has only red

in vec2 at;
in vec4 shade;
out vec4 color;

void main() {
	vec4 texel = textureLod(picture, at, 0.0);
	color = shade * mix(texel, vec4(1.0, 1.0, 1.0, texel.r), coverage);
}
