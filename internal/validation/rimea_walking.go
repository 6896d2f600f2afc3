package validation

import (
	"math"

	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat"

	"github.com/throng-crowd/throng/internal/validation/criteria"
)

var corridorWalk = trial{
	limit:   100,
	measure: func(r *run) numbers { return numbers{"walk": r.timeBetween("start", "finish", r.Persons[0].ID)} },
	judge:   func(os outcomes) numbers { return numbers{"time": os.mean("walk")} },
}

var stairWalk = trial{
	method: "The stair rises 5 m, at 30°.",
	only:   "age", limit: 100,
	measure: func(r *run) numbers {
		const slope = 10 // metres
		return numbers{"speed": slope / r.timeBetween("start", "finish", r.Persons[0].ID)}
	},
	judge: func(os outcomes) numbers {
		figures := numbers{}
		for _, who := range criteria.Climbers {
			figures.series(os, "speed", "age", who.Age)
		}
		return figures
	},
}

var wideCorridor = trial{
	method: "The guideline's corridor is 1,000 m long only so that its ends are not felt in the cells. Here it is 87 to 152 m: " +
		"behind the cells, further than the crowd walks in 70 s, and ahead, further than its thinning spreads back. " +
		"A speed counts only if the density in the five cells, which span the width, stayed within 10% of that set.",
	only: "density", limit: 70.5,
	measure: func(r *run) numbers {
		density, speed := r.load(r.area("cells"), window{10, 70})
		return numbers{"density": density, "speed": speed}
	},
	judge: func(os outcomes) numbers {
		figures := numbers{}
		for _, density := range criteria.WideCorridor {
			if held := os.of(criteria.Key("density", density)).mean("density"); math.Abs(held/density-1) <= 0.1 {
				figures.series(os, "speed", "density", density)
			}
		}
		return figures
	},
}

var delays = trial{
	limit: 200, fine: true,
	measure: func(r *run) numbers {
		n := numbers{"earliest": math.Inf(1), "latest": math.Inf(-1)}
		for _, w := range r.walkers {
			lag := r.departure(w, 0.5) - r.person(w.id).Delay
			n["earliest"], n["latest"] = min(n["earliest"], lag), max(n["latest"], lag)
		}
		return n
	},
	judge: means("earliest", "latest"),
}

var corner = trial{
	limit: 200, fine: true,
	measure: func(r *run) numbers { return numbers{"through": float64(len(r.throughWalls))} },
	judge:   func(os outcomes) numbers { return numbers{"through": os.sum("through")} },
}

var ages = trial{
	method: "They are timed over 20 m. The published speeds are 1.62 m/s at 20 years, 1.48 at 40, 1.27 at 60 and 0.68 at 80.",
	limit:  200,
	measure: func(r *run) numbers {
		const course = 20 // metres
		var worst float64
		var ratios []float64
		for _, p := range r.Persons {
			walked := course / r.timeBetween("start", "finish", p.ID)
			worst, ratios = max(worst, math.Abs(walked/p.FreeSpeed-1)), append(ratios, walked/publishedSpeed(p.Age))
		}
		mean, sd := stat.MeanStdDev(ratios, nil)
		return numbers{"walked": 100 * worst, "mean": mean, "sd": sd}
	},
	judge: means("walked", "mean", "sd"),
}

// publishedSpeed is Weidmann's free speed at an age. It is stated apart from the engine's table, which it checks.
func publishedSpeed(age float64) float64 {
	var table interp.PiecewiseLinear
	if err := table.Fit([]float64{20, 30, 40, 50, 60, 70, 80}, []float64{1.62, 1.54, 1.48, 1.41, 1.27, 1.07, 0.68}); err != nil || math.IsNaN(age) {
		return math.NaN()
	}
	return table.Predict(age)
}

var singleFile = trial{
	method: "The ring is 24 m round and 0.5 m wide. Speed is progress along it from 30 to 90 s, and counts only if nobody overtook.",
	only:   "density", limit: 90.5,
	measure: func(r *run) numbers {
		const circumference = 24
		return numbers{"speed": r.lapSpeed(circumference, window{30, 90})}
	},
	judge: func(os outcomes) numbers {
		figures := numbers{}
		for _, file := range criteria.SingleFile {
			figures.series(os, "speed", "density", file.Density)
		}
		return figures
	},
}
