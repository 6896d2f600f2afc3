package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// replayPositions is how many positions the page holds, of all variants together.
const replayPositions = 700_000

// replaySection replays one run of each variant.
func replaySection(s *study) ([]page.Block, error) {
	var chosen []*variant
	var without []string
	for _, v := range s.variants {
		if v.typical() != nil {
			chosen = append(chosen, v)
		} else {
			without = append(without, "“"+v.Label+"”")
		}
	}
	if len(chosen) == 0 {
		return []page.Block{page.Text("There is no replay, because these runs have no trajectories. For one, simulate with --fps above 0.")}, nil
	}
	var replay page.Replay
	for _, v := range chosen {
		recording, err := s.recording(v, replayPositions/len(chosen))
		if err != nil {
			return nil, err
		}
		replay = append(replay, recording)
	}
	blocks := []page.Block{page.Text("Press play, or drag the slider. Double-click a map to look closer."), replay}
	if len(without) > 0 {
		blocks = append(blocks, page.Note("There are no trajectories of "+list(without)+"."))
	}
	return blocks, nil
}

// typical returns the run of median length among those that have trajectories, if there are any.
func (v *variant) typical() *run {
	runs := slices.DeleteFunc(slices.Clone(v.runs), func(r *run) bool { return !r.recorded })
	if len(runs) == 0 {
		return nil
	}
	slices.SortStableFunc(runs, func(a, b *run) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return runs[(len(runs)-1)/2]
}

func (s *study) recording(v *variant, positions int) (page.Recording, error) {
	r := v.typical()
	tape, err := s.tape(r, positions)
	dangers, failure := s.dangers(r)
	recording := page.Recording{Name: fmt.Sprintf("%s, seed %d", v.Label, r.Seed), Tape: tape}
	recording.Tape.Tracks = [][][]int32{}
	for floor, tracks := range tape.Tracks {
		if len(tracks) > 0 || len(tape.Tracks) == 1 {
			name := r.plan.FloorName(floor)
			recording.Floors.Figures = append(recording.Floors.Figures,
				page.Figure{Title: capital(name), Picture: page.NewMap(join("Replay", name), r.plan.Map(floor))})
			recording.Tape.Tracks = append(recording.Tape.Tracks, tracks)
			recording.Tape.Dangers = append(recording.Tape.Dangers, tapedDangers(r, dangers, floor, tape.Grain))
		}
	}
	recording.Floors.Columns = min(2, s.mapColumns(len(recording.Tape.Tracks)))
	note := fmt.Sprintf("Seed %d of “%s”", r.Seed, v.Label)
	if len(v.runs) > 1 {
		note += ", its run of median length"
	}
	note += fmt.Sprintf(", with a position every %s s.", chart.Plain(record.Round(float64(tape.Stride)/tape.FPS)))
	if tape.OneIn > 1 {
		note += fmt.Sprintf(" To keep this file small it shows one person in %d, so the crowd looks thinner than it was.", tape.OneIn)
	}
	if len(dangers) > 0 {
		note += " Orange ground is a hazard."
	}
	recording.Note = page.Note(note)
	return recording, cmp.Or(err, failure)
}
