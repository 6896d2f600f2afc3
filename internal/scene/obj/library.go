package obj

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
)

// library gathers the materials of MTL files. They only affect looks, so their faults are warnings.
type library struct {
	*scene.Source
	defined  map[string]*definition
	loosely  map[string]*definition // by [loose] name
	pictures map[string]*scene.Image
	indices  map[string]int // into used
	used     []scene.Material
	tried    map[string]bool // the names of libraries
	read     []string        // their paths
	lost     bool            // whether any could not be read
}

type definition struct {
	scene.Material
	file          files.Ref
	texture, glow string // the pictures' files
	coloured      bool   // whether it has a Kd that is not black
	dissolves     bool   // whether it has a d, which outranks Tr
}

func newLibrary(source *scene.Source) library {
	return library{
		Source: source, defined: map[string]*definition{}, loosely: map[string]*definition{},
		pictures: map[string]*scene.Image{}, indices: map[string]int{}, tried: map[string]bool{},
	}
}

// loose returns what is left of a material's name when an exporter has changed its case or its blanks in one file only.
func loose(name string) string { return strings.ToLower(oneWord(strings.Trim(name, `"`))) }

// load reads what an mtllib statement names: one file, perhaps with spaces in its name, or several.
func (lib *library) load(l *lines) {
	names := []string{strings.Trim(l.rest, `"`)}
	if len(l.words) > 1 && strings.HasSuffix(strings.ToLower(l.words[0]), ".mtl") {
		names = l.words
	}
	for _, name := range names {
		if name == "" || lib.tried[name] {
			continue
		}
		lib.tried[name] = true
		file, data, err := lib.Linked(lib.File, name)
		if err != nil {
			lib.lost = true
			lib.Warnf(l.place(0), "its materials are plain grey: %v", err)
		} else if !slices.Contains(lib.read, file.String()) {
			lib.read = append(lib.read, file.String())
			lib.parse(newLines(file, data))
		}
	}
}

func (lib *library) parse(l *lines) {
	d := &definition{}
	for l.next() {
		var err error
		switch l.keyword {
		case "newmtl":
			d = &definition{Material: scene.Plain(), file: l.file}
			lib.defined[l.rest], lib.loosely[loose(l.rest)] = d, d
		case "kd":
			err = colour(l, d.Color[:3], 1)
			d.coloured = err == nil && slices.Max(d.Color[:3]) > 0
		case "ke":
			err = colour(l, d.Emissive[:], 1e9)
		case "d":
			err, d.dissolves = colour(l, d.Color[3:], 1), true
		case "tr":
			var through [1]float32
			// Exporters disagree on which way Tr runs, and nobody means a surface to vanish.
			if err = colour(l, through[:], 1); !d.dissolves && through[0] < 1 {
				d.Color[3] = 1 - through[0]
			}
		case "map_kd":
			d.texture = pictureName(l.words)
		case "map_ke":
			d.glow = pictureName(l.words)
		case "map_d":
			d.Cutoff = 0.5
		}
		if err != nil {
			lib.Warnf(l.place(0), "%q is passed over; give it numbers with spaces between", l.keyword)
		}
	}
}

// colour reads a number for each channel, or one for all.
func colour(l *lines, into []float32, most float32) error {
	values := make([]float64, len(into))
	if len(l.words) == 1 {
		values = values[:1]
	}
	if err := l.numbers(values); err != nil {
		return err
	}
	for i := range into {
		into[i] = max(0, min(most, tame(values[i%len(values)])))
	}
	return nil
}

// pictureName skips a map statement's options, such as "-s 2 2 1" and "-clamp on".
func pictureName(words []string) string {
	for len(words) > 2 && strings.HasPrefix(words[0], "-") {
		for words = words[2:]; len(words) > 1; words = words[1:] {
			if _, isNumber := number(words[0]); !isNumber {
				break
			}
		}
	}
	return strings.Trim(strings.Join(words, " "), `"`)
}

// use returns a material's index, and reads its pictures the first time.
func (lib *library) use(name string) int {
	index, known := lib.indices[name]
	if known {
		return index
	}
	m := scene.Plain()
	if d := cmp.Or(lib.defined[name], lib.loosely[loose(name)]); d != nil {
		m = d.Material
		if m.Texture = lib.picture(d.file, d.texture); m.Texture != nil && !d.coloured {
			m.Color = [4]float32{1, 1, 1, m.Color[3]}
		}
		if d.glow != "" && m.Emissive != [3]float32{} {
			for i, share := range lib.Swatch(lib.picture(d.file, d.glow)).Mean {
				m.Emissive[i] *= share
			}
		}
	} else if lib.read != nil && !lib.lost && !slices.Contains([]string{"", "(null)", "None", "default"}, name) {
		lib.Warnf(lib.File.Place(), "the material %q is plain grey, as no MTL file defines it; export it again with its materials", name)
	}
	m.Name = cmp.Or(name, m.Name)
	lib.indices[name], lib.used = len(lib.used), append(lib.used, m)
	return len(lib.used) - 1
}

func (lib *library) picture(from files.Ref, name string) *scene.Image {
	if name == "" {
		return nil
	}
	file, data, err := lib.Linked(from, name)
	picture, known := lib.pictures[file.String()]
	if err == nil && !known {
		picture, err = lib.Picture(data)
		lib.pictures[file.String()] = picture
	}
	if err != nil {
		lib.Warnf(from.Place(), "the texture %q is left out: %v", name, err)
		return nil
	}
	return picture
}
