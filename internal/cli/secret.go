package cli

import (
	"strings"

	"github.com/throng-crowd/throng/internal/files"
)

// Secret is a token. It drops the byte-order mark and the line end that come with one from a file saved on Windows.
type Secret string

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Secret) UnmarshalText(text []byte) error {
	*s = Secret(strings.TrimSpace(string(files.Text(text))))
	return nil
}
