// Package record is the format of a run folder, for those who write one and those who read it.
//
// A folder holds a finished run if it has a [Summary], which is written last. Positions are in plan
// coordinates: x is east, y is north and z is height, in metres from the level's own origin.
// Times are in seconds from the start of the run.
package record

import (
	"encoding/json"
	"path/filepath"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// Version is the format of a run folder.
const Version = 1

// The files of a run folder.
const (
	SummaryFile      = "summary.json"     // a [Summary]
	PlanFile         = "plan.json"        // a [Plan]
	PeopleFile       = "people.csv"       // rows of [Person]
	BodiesFile       = "bodies.csv"       // rows of [Body]
	TripsFile        = "trips.csv"        // rows of [Trip]
	DesiresFile      = "shortest.csv"     // rows of [Desire]
	NotesFile        = "notes.csv"        // rows of [Note]
	HazardsFile      = "hazards.csv"      // rows of [Danger]
	TimelineFile     = "timeline.csv"     // rows of [Moment]
	CrossingsFile    = "crossings.csv"    // rows of [Crossing]
	AreasFile        = "areas.csv"        // rows of [Reading]
	CellsFile        = "cells.csv"        // rows of [Cell]
	TrajectoriesFile = "trajectories.txt" // [Sample]s; absent at zero frames a second
)

// Why a run ended.
const (
	EndedEmpty = "empty" // nobody was present or due
	EndedStill = "still" // nothing moved any more
	EndedTime  = "time"  // the time was up

	EndedSettled = "settled" // everybody was in a refuge, or had left or fallen
)

// Summary is a run's totals, and what it was made from.
type Summary struct {
	Version int     `json:"version"`
	Program string  `json:"program"`
	Inputs  string  `json:"inputs"` // a hash of all that decides what happens, but the program and the seed
	World   string  `json:"world"`
	Variant string  `json:"variant"`
	Seed    uint64  `json:"seed"`
	Model   string  `json:"model"` // of movement
	Clock   string  `json:"clock"` // the time of day at the start
	Limit   float64 `json:"limit"` // the seconds that it was allowed
	FPS     float64 `json:"fps"`

	ClockRate *float64 `json:"clock_rate,omitempty"` // unless it is one

	People      int     `json:"people"` // Left and Remaining together
	Left        int     `json:"left"`   // or were in a refuge
	Remaining   int     `json:"remaining"`
	Stuck       int     `json:"stuck"`   // of Remaining
	Waiting     int     `json:"waiting"` // due, but kept outside; not among People
	Seconds     float64 `json:"seconds"`
	Ended       string  `json:"ended"`
	Replenished bool    `json:"replenished,omitempty"` // more were to come when it ended
	Bodies      int     `json:"bodies"`                // that People had
	Trips       int     `json:"trips,omitempty"`       // that they began
	Steps       uint64  `json:"walker_steps"`

	// By when that share of People had left; nil if they never did.
	Out50  *float64 `json:"out_50"`
	Out80  *float64 `json:"out_80"`
	Out100 *float64 `json:"out_100"`

	Exits   map[string]int  `json:"exits"` // how many left by each
	Lines   map[string]Flow `json:"lines"`
	Areas   map[string]Load `json:"areas"`
	Events  []Event         `json:"events"`
	Notes   map[string]int  `json:"notes"`             // how many of each kind
	Sampled []string        `json:"sampled,omitempty"` // the keys of [Person.Means]

	Closed     []string    `json:"closed,omitempty"`  // the places that were, at any time
	Hazards    []string    `json:"hazards,omitempty"` // those that broke out
	Evacuation *Evacuation `json:"evacuation,omitempty"`

	Files map[string]int64 `json:"files,omitempty"` // the other files of the folder, and their bytes
}

// Flow is what passed a measuring line. A step back over the line cancels the step before it.
type Flow struct {
	Crossings int     `json:"crossings"`
	Forward   int     `json:"forward"` // from left to right, looking along the line
	Backward  int     `json:"backward"`
	First     float64 `json:"first"`
	Last      float64 `json:"last"`
	Width     float64 `json:"width"`         // the line's length
	Flow      float64 `json:"flow"`          // Crossings − 1 over the time from First to Last; zero for fewer than two
	Specific  float64 `json:"specific_flow"` // Flow over Width
}

// Load is how full a measuring area was.
type Load struct {
	Size        float64 `json:"size"`         // m²
	MeanDensity float64 `json:"mean_density"` // people a m²
	PeakDensity float64 `json:"peak_density"` // of its readings
	MeanSpeed   float64 `json:"mean_speed"`   // of those in it
}

// Event is one of the world's events, as it happened.
type Event struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}

// ReadSummary reads a run folder's summary.
func ReadSummary(folder string) (*Summary, error) { return readJSON[Summary](folder, SummaryFile) }

func readJSON[T any](folder, name string) (*T, error) {
	file := files.Disk(filepath.Join(folder, name))
	data, err := file.Read()
	if err != nil {
		return nil, err
	}
	data = files.Text(data)
	var head struct{ Version int }
	var value T
	if err = json.Unmarshal(data, &head); err == nil && head.Version == Version {
		err = json.Unmarshal(data, &value)
	}
	switch {
	case err != nil:
		return nil, diag.Errorf(file.Place(), "this file is damaged (%v); %s", err, cure)
	case head.Version > Version:
		return nil, diag.Errorf(file.Place(), "this run is of version %d, and this Throng reads only version %d; update Throng", head.Version, Version)
	case head.Version != Version:
		return nil, diag.Errorf(file.Place(), "throng simulate did not write this file; name the folder that it was given as --out")
	}
	return &value, nil
}

const cure = "delete the run's folder, and simulate it again"
