package export

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/table"
)

// places returns the list of a map's doors, stops and crossings, since only the bake knows what they are called.
func (s source) places() []file {
	if s.scene.Map == nil {
		return nil
	}
	return []file{{"places.csv", source.placesCSV}}
}

func (s source) placesCSV(w io.Writer) error {
	var rows [][]string
	for _, m := range s.scene.Markers {
		if m.Kind != scene.PlaceMarker {
			continue
		}
		list, _ := m.Extras["tags"].([]any)
		tags := make([]string, len(list))
		for i, tag := range list {
			tags[i] = fmt.Sprint(tag)
		}
		at := s.World(m.At)
		p := s.scene.Map.Projection.Degrees(orb.Point{at[0], -at[2]})
		rows = append(rows, []string{fmt.Sprint(m.Extras["kind"]), table.Inert(m.Name), fmt.Sprintf("%.6f", p[0]), fmt.Sprintf("%.6f", p[1]), table.Inert(strings.Join(tags, "; "))})
	}
	slices.SortFunc(rows, slices.Compare)
	return csv.NewWriter(w).WriteAll(slices.Insert(rows, 0, []string{"kind", "name", "lon", "lat", "tags"}))
}
