package plan

import (
	"fmt"
	"regexp"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/scene"
)

// WKT is well-known text, whose polygons are the floor.
var WKT = scene.Format{Extensions: []string{".wkt", ".ewkt"}, Recognise: isWKT, Read: reader(readWKT).draft, Surveyed: true}

var wktStart = regexp.MustCompile(`(?i)^(SRID=\d+;\s*)?((MULTI)?POLYGON|GEOMETRYCOLLECTION)[\sZM]*\(`)

func isWKT(data []byte) bool { return wktStart.Match(scene.Head(data)) }

func readWKT(source *scene.Source, _ float64) (features []*feature, err error) {
	figures, err := config.ReadWKT(source.File, source.Data)
	if err != nil {
		return nil, err
	}
	warned := false
	for _, figure := range figures {
		if figure.Kind != "POLYGON" {
			if !warned {
				source.Warnf(figure.Place(), "lines and points are passed over, since only polygons are floor; draw a wall as a hole or a gap")
			}
			warned = true
			continue
		}
		// JuPedSim saves a collection of collections: the floor, then its exits and starting areas.
		f := &feature{
			name: fmt.Sprintf("polygon %d", len(features)+1), place: figure.Place,
			rings: figure.Rings, heights: figure.Heights, cost: 1, mark: figure.Group > 1,
		}
		if f.heights == nil {
			f.level(0)
		}
		features = append(features, f)
	}
	if len(features) == 0 {
		return nil, source.Errorf(`it has no polygon; draw the floor that can be walked on, as in "POLYGON((0 0, 20 0, 20 15, 0 15, 0 0))"`)
	}
	return features, nil
}
