package criteria

import (
	"fmt"
	"slices"
)

const jamBasis = "A jam is a mean density of 2 /m² or more, past the peak of measured flow, in the 2 × 2 m before an opening " +
	"while the middle half of the crowd goes through it."

// rimea returns the tests of the RiMEA guideline, which gives a band for the first alone.
func rimea() []Case { return slices.Concat(rimeaWalking(), rimeaBuildings(), []Case{singleFile()}) }

func rimeaWalking() []Case {
	return []Case{{
		Name: "rimea-1", Title: "Speed in a corridor", Seeds: 1,
		SetUp:   "One person with a free speed of 1.33 m/s walks 40 m of a corridor 2 m wide.",
		Basis:   "The guideline's band.",
		Figures: []Figure{{"time", "Time over 40 m", "s", between(26, 34)}},
	},
		stairs("rimea-2", "up", func(c Climber) float64 { return c.Up }),
		stairs("rimea-3", "down", func(c Climber) float64 { return c.Down }),
		wideCorridor(),
		{
			Name: "rimea-5", Title: "Delays before moving", Seeds: 1,
			SetUp: "Ten people in a room of 8 × 5 m with a 1 m exit wait from 10 to 100 s.",
			Basis: "A person has started once they are 0.5 m from their spot. That may not come before their time, " +
				"and 2 s is enough to turn and take a step.",
			Figures: []Figure{
				{"earliest", "Shortest time from a person's delay to their start", "s", between(0, 2)},
				{"latest", "Longest time from a person's delay to their start", "s", between(0, 2)},
				nobodyRemains,
			},
		}, {
			Name: "rimea-6", Title: "Round a corner", Seeds: 3,
			SetUp:   "Twenty people turn left in a corridor 2 m wide with legs of 12 m.",
			Basis:   "Every step is checked against the plan's walls.",
			Figures: []Figure{{"through", "People who crossed a wall", "", exactly(0)}, nobodyRemains},
		}, {
			Name: "rimea-7", Title: "Speeds by age", Seeds: 1,
			SetUp: "Fifty adults aged 20 to 80 walk abreast, out of each other's way.",
			Basis: "Walked speeds may differ from given ones by 5%. Given speeds scatter by 19% round the published speed for " +
				"the age; their mean and scatter may be off by three standard errors of a sample of 50.",
			Figures: []Figure{
				{"walked", "Largest difference between a walked and a given speed", "%", atMost(5)},
				{"mean", "Mean of walked speed over the published speed for the age", "", around(1, 0.08)},
				{"sd", "Standard deviation of that ratio", "", around(0.19, 0.06)},
			},
		}}
}

func stairs(name, way string, speed func(Climber) float64) Case {
	c := Case{
		Name: name, Title: "Speed " + way + " stairs", Seeds: 1,
		SetUp: "One person, with the mean free speed of their age, walks " + way + " a stair 2 m wide and 10 m along its slope.",
		Basis: "The published speed of the age group ± 13%, which is the width of test 1's band. Speed is taken along the slope.",
	}
	for _, who := range Climbers {
		c.Figures = append(c.Figures, Figure{Key("speed", who.Age), fmt.Sprintf("Speed at age %g", who.Age), "m/s", percent(speed(who), 13)})
	}
	return c
}

func wideCorridor() Case {
	c := Case{
		Name: "rimea-4", Title: "Speed against density", Seeds: 1,
		SetUp: "A corridor 10 m wide is filled evenly. After 10 s, speed is averaged for 60 s in cells of 2 × 2 m.",
		Basis: "From 0.15 m/s under Weidmann's curve to 0.15 m/s over the measured points, which stay level beyond 3.06 /m².",
	}
	for _, density := range WideCorridor {
		band := between(max(0, Weidmann(density)-0.15), MeasuredSpeed(density)+0.15)
		c.Figures = append(c.Figures, Figure{Key("speed", density), fmt.Sprintf("Speed at %g /m²", density), "m/s", band})
	}
	return c
}

func singleFile() Case {
	c := Case{
		Name: "rimea-16", Title: "Single file", Seeds: 3,
		SetUp: "People walk round a ring too narrow to overtake in.",
		Basis: "The mean speed lies between the 10th and the 90th percentile of measured speeds.",
	}
	for _, f := range SingleFile {
		c.Figures = append(c.Figures, Figure{Key("speed", f.Density), fmt.Sprintf("Speed at %g /m", f.Density), "m/s", between(f.Low, f.High)})
	}
	return c
}

func rimeaBuildings() []Case {
	return []Case{{
		Name: "rimea-8", Title: "Three storeys, varying speed", Seeds: 3,
		SetUp: "Three storeys of 22 × 14 m, with rooms of four people, empty by a 2 m stair and a 2 m exit.",
		Basis: "Quicker people must be out sooner. The slowest set the total time, so a spread of speeds must lengthen it.",
		Figures: []Figure{
			{"time", "Total time at 1 m/s", "s", reported()},
			{"slower", "Time at 0.75 m/s over that", "", above(1)},
			{"quicker", "Time at 1.25 m/s over that", "", below(1)},
			{"spread", "Time at 1 ± 0.26 m/s over that", "", above(1)},
			nobodyRemains,
		},
	}, {
		Name: "rimea-9", Title: "Half the doors locked", Seeds: 1,
		SetUp: "1,000 people leave a hall of 30 × 20 m by four 1 m doors in its long walls, then by the two of one wall.",
		Basis: "Twice the time ± 15%, the tolerance of door flow.",
		Figures: []Figure{
			{"time", "Total time with four doors", "s", reported()},
			{"ratio", "Time with two doors over that", "", percent(2, 15)},
			nobodyRemains,
		},
	}, {
		Name: "rimea-10", Title: "Assigned exits", Seeds: 3,
		SetUp:   "23 people in twelve rooms off a corridor of 18 × 1 m are each assigned one of two exits.",
		Basis:   "Everybody uses their own.",
		Figures: []Figure{{"wrong", "People who took the other exit", "", exactly(0)}, nobodyRemains},
	}, {
		Name: "rimea-11", Title: "Choice of exit", Seeds: 1,
		SetUp:   "1,000 people packed at the west of a hall of 30 × 20 m leave by 1 m exits 21 and 27 m along one wall.",
		Basis:   "\"Most\" is more than half; \"some\" is more than one in twenty.",
		Figures: []Figure{{"nearer", "Share who took the nearer exit", "%", Band{Low: 50, High: 95, Strict: true}}, nobodyRemains},
	}, {
		Name: "rimea-12", Title: "Two bottlenecks", Seeds: 3,
		SetUp: "150 people go from one room of 10 × 10 m, through a corridor of 5 × 1 m, to another with a 1 m exit. " +
			"Corridor and exit are then made 0.8 and 1.2 m wide.",
		Basis: jamBasis,
		Figures: []Figure{
			{"first", "Density before the corridor", "/m²", atLeast(Jam)},
			{"second", "Density before the exit", "/m²", below(Jam)},
			{"narrower", "Flow at 0.8 m over that at 1 m", "", below(1)},
			{"wider", "Flow at 1.2 m over that at 1 m", "", above(1)},
			nobodyRemains,
		},
	}, {
		Name: "rimea-13", Title: "A jam before stairs", Seeds: 3,
		SetUp: "150 people leave a room by a corridor of 12 × 2 m and a stair, up or down.",
		Basis: jamBasis,
		Figures: []Figure{
			{"foot", "Density at the stair's foot, going up", "/m²", atLeast(Jam)},
			{"ratio", "Total time going down over that going up", "", below(1)},
			nobodyRemains,
		},
	}, {
		Name: "rimea-14", Title: "Choice of route", Seeds: 1,
		SetUp:   "The goal lies a long way round on one floor, or a short way down one stair and up another.",
		Basis:   "The guideline asks only which is taken.",
		Figures: []Figure{{"short", "Share who took the stairs", "%", reported()}, nobodyRemains},
	}, {
		Name: "rimea-15", Title: "A crowd round a bend", Seeds: 1,
		SetUp: "500 people walk corridors 20 m wide: straight for 44 m, straight for 75.4 m, and 34 + 10 m round a right angle.",
		Basis: "The bend's time lies between the other two.",
		Figures: []Figure{
			{"short", "The bend's total time over the short straight's", "", above(1)},
			{"long", "The bend's total time over the long straight's", "", below(1)},
			nobodyRemains,
		},
	}}
}
