package config

import "github.com/throng-crowd/throng/internal/files"

// File is a setting that names a file. A relative name starts from the file in which it is written.
type File struct {
	Name string // as written
	Ref  files.Ref
}

// MarshalText returns the name as written.
func (f File) MarshalText() ([]byte, error) { return []byte(f.Name), nil }
