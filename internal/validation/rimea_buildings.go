package validation

import "github.com/throng-crowd/throng/internal/study/record"

var storeys = trial{
	limit: 600,
	judge: func(os outcomes) numbers {
		figures := numbers{"time": os.of(base).mean("time")}
		for _, variant := range []string{"slower", "quicker", "spread"} {
			figures[variant] = os.ratio("time", variant, base)
		}
		return figures
	},
}

var lockedDoors = trial{
	limit: 900,
	judge: func(os outcomes) numbers {
		return numbers{"time": os.of(base).mean("time"), "ratio": os.ratio("time", "locked", base)}
	},
}

var assignedExits = trial{
	method: "Two of the rooms assigned to the west exit are nearer the east one.",
	limit:  200,
	measure: func(r *run) numbers {
		n := numbers{"wrong": 0}
		for _, p := range r.Persons {
			if p.Outcome == record.Left && p.Exit != p.Population { // each population bears its exit's name
				n["wrong"]++
			}
		}
		return n
	},
	judge: func(os outcomes) numbers { return numbers{"wrong": os.sum("wrong")} },
}

var exitChoice = trial{
	limit:   1200,
	measure: func(r *run) numbers { return numbers{"nearer": r.percent(r.Summary.Exits["nearer"])} },
	judge:   means("nearer"),
}

var twoBottlenecks = trial{
	limit: 400,
	measure: func(r *run) numbers {
		return numbers{"first": r.densityBefore("corridor"), "second": r.densityBefore("exit"), "flow": r.Summary.Lines["exit"].Flow}
	},
	judge: func(os outcomes) numbers {
		figures := means("first", "second")(os.of(base))
		figures["narrower"], figures["wider"] = os.ratio("flow", "narrower", base), os.ratio("flow", "wider", base)
		return figures
	},
}

var stairJam = trial{
	method:  "The stair is 2 m wide and rises 3 m, at 30°.",
	limit:   400,
	measure: func(r *run) numbers { return numbers{"foot": r.densityBefore("stair")} },
	judge: func(os outcomes) numbers {
		return numbers{"foot": os.of(base).mean("foot"), "ratio": os.ratio("time", "down", base)}
	},
}

var routeChoice = trial{
	method:  "Twenty people have about 60 m to go on the flat, or 25 m by two stairs of 3 m.",
	limit:   300,
	measure: func(r *run) numbers { return numbers{"short": r.percent(r.Summary.Lines["below"].Crossings)} },
	judge:   means("short"),
}

var bend = trial{
	method: "The bend's lengths are along its inner wall. Everybody starts in the first 6 m.",
	limit:  400,
	judge: func(os outcomes) numbers {
		return numbers{"short": os.ratio("time", base, "short"), "long": os.ratio("time", base, "long")}
	},
}
