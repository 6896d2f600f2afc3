package scene

import (
	"bytes"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene/geo"
)

// Format is a kind of level file. Package scenefile holds the list of them.
type Format struct {
	Extensions []string // in lower case, with their dots
	// Recognise reports whether the start of a file is unmistakably of this format. It may be nil.
	Recognise func(data []byte) bool
	Read      func(*Source, Settings, *Rules) (*Draft, error)
	// Locate returns the projection that Read would use. It is nil for a format that is not a map.
	Locate func(*Source, Settings) (geo.Projection, error)
	// Surveyed says that the format fixes its units and axes, so that they need no second-guessing.
	Surveyed bool
}

// Head returns the start of a text file as UTF-8, from its first character that is not a space.
func Head(data []byte) []byte { return bytes.TrimSpace(files.Text(data[:min(len(data), 8192)])) }
