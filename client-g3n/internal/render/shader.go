package render

import (
	"embed"
	"fmt"
	"strings"

	"github.com/g3n/engine/gls"

	"github.com/throng-crowd/throng/internal/geom"
)

//go:embed shaders
var shaders embed.FS

// shader names shaders/NAME.vert and shaders/NAME.frag, each of which is built after shaders/common.glsl.
type shader struct {
	name    string
	defines string // separated by spaces
}

// with returns the variant that has one more define, if on.
func (s shader) with(define string, on bool) shader {
	if on {
		s.defines += " " + define
	}
	return s
}

// program is a shader that has been built.
type program struct {
	gl *gls.GLS
	*gls.Program
	uniforms map[string]int32
}

func build(gl *gls.GLS, s shader) (program, error) {
	head := "#version 330 core\n"
	for define := range strings.FieldsSeq(s.defines) {
		head += "#define " + define + "\n"
	}
	p := program{gl, gl.NewProgram(), map[string]int32{}}
	p.ShowSource = false
	for kind, extension := range map[uint32]string{gls.VERTEX_SHADER: ".vert", gls.FRAGMENT_SHADER: ".frag"} {
		source := head
		for _, file := range []string{"common.glsl", s.name + extension} {
			text, err := shaders.ReadFile("shaders/" + file)
			if err != nil {
				return p, err
			}
			source += string(text)
		}
		p.AddShader(kind, source)
	}
	if err := p.Build(); err != nil {
		return p, fmt.Errorf("the graphics driver refused the %s shader: %w", s.name, err)
	}
	return p, nil
}

// use makes a shader the one that draws, building it if need be, and tells it of the camera and the air.
func (r *Renderer) use(s shader) program {
	p, built := r.programs[s]
	if !built {
		var err error
		if p, err = build(r.gl, s); err != nil {
			r.failed = err
			return p
		}
		r.programs[s] = p
	}
	r.gl.UseProgram(p.Program)
	if f := r.frame; f.Stage != nil {
		matrix, air := f.Camera.Matrix(), f.Stage.Air
		r.gl.UniformMatrix4fv(p.uniform("camera"), 1, false, &matrix[0])
		p.set3("eye", f.Camera.Eye)
		p.set3("horizon", air.Horizon)
		p.set3("glare", air.Glare)
		p.set3("toSun", air.ToSun)
		p.set1("hazeDistance", air.Haze(f.Camera.Eye))
	}
	return p
}

// uniform asks for the location itself: Program.GetUniformLocation logs each one that a variant does not use.
func (p program) uniform(name string) int32 {
	location, known := p.uniforms[name]
	if !known {
		location = p.gl.GetUniformLocation(p.Handle(), name)
		p.uniforms[name] = location
	}
	return location
}

func (p program) set1(name string, x float32)    { p.gl.Uniform1f(p.uniform(name), x) }
func (p program) set2(name string, x, y float32) { p.gl.Uniform2f(p.uniform(name), x, y) }
func (p program) set3(name string, v geom.Vec3)  { p.gl.Uniform3f(p.uniform(name), v.X, v.Y, v.Z) }
func (p program) setInt(name string, i int)      { p.gl.Uniform1i(p.uniform(name), int32(i)) }

// bind makes a sampler read the texture, through the given unit.
func (p program) bind(name string, unit int, t texture) {
	p.gl.ActiveTexture(gls.TEXTURE0 + uint32(unit))
	p.gl.BindTexture(gls.TEXTURE_2D, t.handle)
	p.setInt(name, unit)
}
