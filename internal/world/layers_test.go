package world

import (
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
)

func TestVariantsThatWouldShareAFolderAreRefused(t *testing.T) {
	for _, variants := range []string{`"closed": {}, "Closed": {}`, `"Base": {}`, `"ferm\u00e9": {}, "ferme\u0301": {}`} {
		_, err := Parse(files.Disk("world.json"), []byte(`{"scene": {"file": "level.glb"}, "variants": {`+variants+`}}`), Options{})
		if err == nil || !strings.Contains(err.Error(), "could share a folder") {
			t.Errorf("%s: got %v", variants, err)
		}
	}
}
