package validation

import (
	"math"

	"github.com/throng-crowd/throng/internal/validation/criteria"
)

var doors = trial{
	method: "The crowd stands in a half circle at the gap: 120 people at 1.34 ± 0.26 m/s up to 2 m, " +
		"and 350 at 1.55 ± 0.18 m/s from 2.4 m. They are counted halfway through the gap.",
	only: "width", limit: 300,
	measure: func(r *run) numbers {
		door := r.Summary.Lines["door"]
		return numbers{"flow": door.Specific}
	},
	judge: func(os outcomes) numbers {
		figures, narrower := numbers{"rise": math.Inf(1)}, math.Inf(-1)
		for _, door := range criteria.Doors {
			figures.series(os, "flow", "width", door.Width)
			flow := figures[criteria.Key("flow", door.Width)] * door.Width
			figures["rise"], narrower = min(figures["rise"], flow-narrower), flow
		}
		return figures
	},
}

var gate = trial{
	method: "People are counted at the gate's mouth, as in the experiment.",
	limit:  300,
	measure: func(r *run) numbers {
		n := numbers{"flow": r.Summary.Lines["gate"].Flow, "clogged": 0}
		if times := r.crossings("gate"); len(times) < r.Summary.People || longestPause(times) >= criteria.Clog {
			n["clogged"] = 1
		}
		return n
	},
	judge: func(os outcomes) numbers { return numbers{"flow": os.mean("flow"), "clogs": os.sum("clogged")} },
}

var corridor = trial{
	method: "Each run has the experiment's number of people, at 1.40 ± 0.18 m/s: the speed in its emptiest corridor. " +
		"They come from a pen by an entrance that sets the inflow. It is 0.5 or 1.8 m wide, as in the experiment; " +
		"for 1.14 /m² it is 1.3 m in place of 1 m, since that run's inflow of 2.5 people/s needs so much at 1.9 people/(m·s). " +
		"Density and speed are taken in 2 m of the corridor, while the middle half of the people pass.",
	only: "density", limit: 300,
	measure: func(r *run) numbers {
		density, speed := r.load(r.area("middle"), middleHalf(r.crossings("middle")))
		return numbers{"density": density, "speed": speed}
	},
	judge: func(os outcomes) numbers {
		figures := numbers{}
		for _, measured := range criteria.Corridor {
			figures.series(os, "speed", "density", measured.Density)
			figures.series(os, "density", "density", measured.Density)
		}
		return figures
	},
}

var twoWay = trial{
	method: "Each stream is 200 people at 1.40 ± 0.18 m/s, who arrive over the whole width at the measured 2 people/s, " +
		"on no chosen side. They are taken out 1 m past the corridor's end, where the real ones turned off. " +
		"Figures are taken while the middle half of the people pass.",
	limit: 400, keep: true,
	measure: func(r *run) numbers {
		steady := middleHalf(r.crossings("middle"))
		density, speed := r.load(r.area("middle"), steady)
		lanes := r.laneOrder(r.area("lanes").Bound(), steady)
		r.walkers = r.excerpt(window{steady.until - 15, steady.until}) // for the plot
		return numbers{"density": density, "speed": speed, "lanes": lanes}
	},
	judge: means("speed", "density", "lanes"),
}

// middleHalf returns the time in which the middle half of some people crossed a line, given when each did, in order.
// It leaves out the filling and the emptying, however quick the crowd is.
func middleHalf(times []float64) window {
	if len(times) == 0 {
		return window{}
	}
	return window{times[len(times)/4], times[3*len(times)/4]}
}

func longestPause(times []float64) (longest float64) {
	for i := 1; i < len(times); i++ {
		longest = max(longest, times[i]-times[i-1])
	}
	return longest
}
