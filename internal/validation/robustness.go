package validation

import (
	"math"

	"github.com/paulmach/orb/planar"
)

var headOn = trial{
	limit: 60, fine: true,
	measure: func(r *run) numbers {
		if len(r.walkers) < 2 {
			return nil
		}
		return numbers{"closest": closest(r.walkers[0], r.walkers[1])}
	},
	judge: func(os outcomes) numbers {
		return numbers{"delay": os.of(base).mean("time") - os.of("alone").mean("time"), "closest": os.of(base).mean("closest")}
	},
}

var counterflow = trial{
	method: "The case asks only that nobody is left. It does not judge overlap, and people who are wedged brush through each other.",
	limit:  400,
	judge:  func(os outcomes) numbers { return numbers{"time": os.most("time")} },
}

var unseen = trial{
	method: "The walker keeps 0.3 m from the wall. The crowd of 100 goes the other way; the upper floor is 2.4 m up.",
	limit:  30, fine: true, keep: true,
	measure: func(r *run) numbers {
		r.walkers = r.population("walker")
		return nil
	},
	judge: func(os outcomes) numbers {
		figures := numbers{"wall": math.NaN(), "overhead": math.NaN()}
		for variant := range figures {
			if alone, beside := os.of(base)[0].walkers, os.of(variant)[0].walkers; len(alone) == 1 && len(beside) == 1 && walked(alone[0]) {
				figures[variant] = deviation(alone[0], beside[0])
			}
		}
		return figures
	},
}

// walked keeps somebody who never set out from passing for somebody undisturbed.
func walked(w walker) bool { return planar.Distance(w.path[0], w.path[len(w.path)-1]) > 5 }

var fasterIsSlower = trial{
	method: "Radii are 0.25 to 0.35 m, and the model's other parameters are the paper's too.",
	limit:  900,
	judge: func(os outcomes) numbers {
		return numbers{"time": os.of(base).mean("time"), "calm": os.ratio("time", "calm", base), "rushed": os.ratio("time", "rushed", base)}
	},
}

var thinWall = trial{
	method: "They make for a 1 m door in the wall, for 30 s. Density is taken from 10 s on, within 1 m of the wall beside the door.",
	limit:  30, fine: true,
	measure: func(r *run) numbers {
		density, _ := r.load(r.area("wall"), window{10, 30})
		return numbers{"through": float64(len(r.throughWalls)), "density": density}
	},
	judge: func(os outcomes) numbers { return numbers{"through": os.sum("through"), "density": os.mean("density")} },
}
