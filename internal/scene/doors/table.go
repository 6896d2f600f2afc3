// Package doors finds a level's doors where it has no markers for them: in a table, or among the names of its meshes.
package doors

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/geo"
	"github.com/throng-crowd/throng/internal/table"
)

// The kinds of place that a row can be.
const (
	Door = "door"
	Stop = "stop"
)

// Row is a door or a stop from a table.
type Row struct {
	Kind, Name, Building string
	At                   r3.Vec // in the level's own coordinates
	Level                bool   // the table gives no height
	Place                diag.Place
}

// Marker returns the row's place, with more tags.
func (r Row) Marker(tags ...string) scene.Marker {
	return scene.PlaceOf(r.Name, r.Kind, append([]string{r.Building}, tags...)...)
}

var kinds = map[string]string{"": Door, "door": Door, "entrance": Door, "stop": Stop, "spawn": Stop, "entry": Stop}

const (
	kindColumn = iota
	nameColumn
	buildingColumn
	eastColumn
	northColumn
	heightColumn
)

var (
	labels = []table.Column{
		{Name: "kind", Aliases: []string{"type"}, Optional: true},
		{Name: "name", Optional: true},
		{Name: "building", Aliases: []string{"ref"}, Optional: true},
	}
	inDegrees = []table.Column{{Name: "lon", Aliases: []string{"longitude", "lng", "long"}}, {Name: "lat", Aliases: []string{"latitude"}}}
	inSpace   = []table.Column{
		{Name: "x", Unit: "m", Aliases: []string{"obj_x"}},
		{Name: "z", Unit: "m", Aliases: []string{"obj_z"}},
		{Name: "y", Unit: "m", Aliases: []string{"obj_y"}, Optional: true},
	}
)

// Read returns the rows of the settings' table, if they name one. With a projection it reads longitude and
// latitude, and otherwise x, z and perhaps y.
func Read(source *scene.Source, settings scene.Settings, projection *geo.Projection) ([]Row, error) {
	if settings.Doors.Name == "" {
		return nil, nil
	}
	ref, position := settings.Doors.Ref, inSpace
	if projection != nil {
		position = inDegrees
	}
	source.Files = append(source.Files, ref)
	t, err := table.Read(ref, slices.Concat(labels, position)...)
	if err != nil {
		return nil, missing(ref, err)
	}
	numbers, err := positions(t)
	if err != nil {
		return nil, err
	}
	rows, taken := make([]Row, len(t.Rows)), map[string]int{}
	for i, cells := range t.Rows {
		if rows[i], err = rowOf(cells, numbers[i], projection); err != nil {
			return nil, err
		}
		rows[i].Name = unique(taken, rows[i].Name, strings.TrimSpace(rows[i].Building+" "+rows[i].Kind))
	}
	return rows, nil
}

// positions leaves the heights out unless some row has one.
func positions(t *table.Table) ([][]float64, error) {
	end := heightColumn
	if slices.ContainsFunc(t.Rows, func(cells []table.Cell) bool { return len(cells) > heightColumn && cells[heightColumn].Text != "" }) {
		end++
	}
	numeric := *t
	numeric.Columns, numeric.Rows = t.Columns[eastColumn:end], nil
	for _, cells := range t.Rows {
		numeric.Rows = append(numeric.Rows, cells[eastColumn:end])
	}
	return numeric.Numbers()
}

func rowOf(cells []table.Cell, numbers []float64, projection *geo.Projection) (Row, error) {
	kind := cells[kindColumn]
	r := Row{Kind: kinds[strings.ToLower(kind.Label())], Name: cells[nameColumn].Label(), Building: cells[buildingColumn].Label(), Place: cells[eastColumn].Place}
	if r.Kind == "" {
		return r, diag.Errorf(kind.Place, "%s", diag.Unknown("kind", kind.Text, []string{Door, Stop}))
	}
	r.At, r.Level = r3.Vec{X: numbers[0], Z: numbers[1]}, len(numbers) == 2
	switch degrees := (orb.Point{numbers[0], numbers[1]}); {
	case projection != nil && !geo.Globe.Contains(degrees):
		return r, diag.Errorf(r.Place, "%g, %g is not a longitude and a latitude; write them in degrees", degrees[0], degrees[1])
	case projection != nil:
		p := projection.Metres(degrees)
		r.At = r3.Vec{X: p[0], Z: -p[1]}
	case math.Abs(slices.Max(numbers)) > config.Farthest || math.Abs(slices.Min(numbers)) > config.Farthest:
		return r, diag.Errorf(r.Place, "this point is too far away; coordinates are in metres")
	case !r.Level:
		r.At.Y = numbers[2]
	}
	return r, nil
}

// unique numbers a name that is repeated or blank, since markers of one name would be one place.
func unique(taken map[string]int, name, blank string) string {
	stem := cmp.Or(name, blank)
	for name == "" || taken[name] > 0 {
		taken[stem+"\x00"]++
		name = fmt.Sprint(stem, " ", taken[stem+"\x00"]+min(1, taken[stem]))
	}
	taken[name] = 1
	return name
}

// missing words a table that is not there, which would otherwise be taken for a missing level.
func missing(ref files.Ref, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return diag.Errorf(ref.Place(), `no such file; check "doors" under "scene"`)
	}
	return err
}
