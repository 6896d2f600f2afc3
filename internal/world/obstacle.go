package world

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
)

// Obstacle is a closure of any shape that the world's files do not have.
type Obstacle struct {
	Area    string      // WKT, as a place's
	Heights *[2]float64 // likewise
	Known   bool        // to everybody at once; otherwise they must see it, or be told
}

// WithObstacle returns the options with an obstacle placed under a name, or lifted if it is nil.
// It is a place of that name, and an event that closes it from the start.
func (o Options) WithObstacle(name string, obstacle *Obstacle) (Options, error) {
	if _, ok := o.Obstacles[name]; !ok && obstacle == nil {
		return o, fmt.Errorf("no obstacle is called %q, so it cannot be lifted", name)
	}
	obstacles := map[string]Obstacle{}
	maps.Copy(obstacles, o.Obstacles)
	if delete(obstacles, name); obstacle != nil {
		obstacles[name] = *obstacle
	}
	o.Obstacles = obstacles
	return o, nil
}

// WithObstacle returns the world as it was read, but with [Options.WithObstacle]. Obstacles stay through [World.Reload].
func (w *World) WithObstacle(name string, obstacle *Obstacle) (*World, error) {
	options, err := w.options.WithObstacle(name, obstacle)
	if err != nil {
		return nil, err
	}
	l := loader{sources: w.draft.sources, problems: slices.Clone(w.draft.problems)}
	return checked(l.settle(w.draft, options))
}

const obstacleEvent = "obstacle "

// ClosesObstacle reports whether an event is the one that was made for an obstacle.
func (w *World) ClosesObstacle(event string) bool {
	name, made := strings.CutPrefix(event, obstacleEvent)
	_, stands := w.options.Obstacles[name]
	return made && stands
}

// obstruct lays the obstacles over a world's tree.
func (l *loader) obstruct(root *config.Node, w *World) *config.Node {
	if len(w.options.Obstacles) == 0 {
		return root
	}
	type object = map[string]any
	places, events, file := object{}, object{}, w.File.Sibling("(obstacles)")
	for name, o := range w.options.Obstacles {
		if name == "" || root.Get("places").Get(name) != nil {
			l.problems = append(l.problems, diag.Errorf(file.Place(), "an obstacle cannot be called %q; give it a name that no place has", name))
			continue
		}
		places[name] = object{"area": o.Area, "heights": o.Heights, "isolated": true}
		events[obstacleEvent+name] = object{"at": 0, "do": []object{{"close": name, "known": o.Known}}}
	}
	text, err := json.MarshalIndent(object{"places": places, "events": events}, "", " ")
	if err != nil {
		l.errorf(file.Place(), "an obstacle's heights must be finite numbers")
		return root
	}
	return lay(root, mustParse(file, text))
}
