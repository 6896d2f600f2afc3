package report

import (
	"bufio"
	"encoding/json"
	"io"
	"math"
	"path/filepath"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/scene/geo"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/ground"
)

// properties are those of a feature. They are written in the order of their names.
type properties = map[string]any

// exportTravels writes a variant's routes and usage, if its level is a map.
func (s *study) exportTravels(v *variant) error {
	plan := v.runs[0].plan
	err := s.files.features(join("Routes", s.floorTitle(v, 0)), plan, func(add func(orb.Geometry, properties)) {
		for _, st := range v.travels.strands {
			add(st.route, properties{
				"from": st.from, "to": st.to, "trips": st.trips, "changed": st.changed, "rerouted": st.rerouted,
				"metres": math.Round(st.metres / float64(st.trips)),
			})
		}
	})
	if err != nil {
		return err
	}
	return s.files.features(join("Usage", s.floorTitle(v, 0)), plan, func(add func(orb.Geometry, properties)) {
		for square, trips := range v.travels.squares.Squares {
			add(square, properties{"trips": record.Round(trips)})
		}
	})
}

// features writes the lines and boxes that fill adds as GeoJSON, one a line, in longitude and latitude. It does nothing unless the plan is of a map.
func (f *folder) features(title string, plan *ground.Plan, fill func(add func(orb.Geometry, properties))) error {
	if plan.Plan.Map == nil {
		return nil
	}
	file, projection := f.stem(title, ".geojson")+".geojson", geo.Around(plan.Plan.Map.Origin)
	f.entries = append(f.entries, entry{file, title})
	return f.batch.Write(filepath.Join(f.path, file), func(w io.Writer) error {
		out, comma := bufio.NewWriter(w), ""
		head, err := json.Marshal(properties{"type": "FeatureCollection", "name": title, "attribution": plan.Credit, "version": record.Version})
		_, _ = out.WriteString(string(head[:len(head)-1]) + `,"features":[` + "\n") // the writer keeps its error for Flush
		encoder := json.NewEncoder(out)
		fill(func(shape orb.Geometry, own properties) {
			if _, _ = out.WriteString(comma); err == nil {
				err, comma = encoder.Encode(properties{"type": "Feature", "geometry": inDegrees(projection, shape), "properties": own}), ","
			}
		})
		if _, _ = out.WriteString("]}\n"); err != nil {
			return err
		}
		return out.Flush()
	})
}

func inDegrees(projection geo.Projection, shape orb.Geometry) properties {
	convert := func(points []orb.Point) (degrees []orb.Point) {
		const grain = 1e7 // a centimetre or so
		for _, p := range points {
			p = projection.Degrees(p)
			degrees = append(degrees, orb.Point{math.Round(p[0]*grain) / grain, math.Round(p[1]*grain) / grain})
		}
		return degrees
	}
	if box, ok := shape.(orb.Bound); ok {
		return properties{"type": "Polygon", "coordinates": [][]orb.Point{convert(box.ToRing())}}
	}
	return properties{"type": "LineString", "coordinates": convert(shape.(orb.LineString))}
}
