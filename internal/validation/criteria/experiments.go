package criteria

import "fmt"

func experiments() []Case {
	return []Case{doors(), {
		Name: "gate", Title: "A gate of 0.5 m", Seeds: 20,
		SetUp: "75 people in a pen 5.6 m wide pass a gate 0.5 m wide and 1.1 m long, as in the Jülich experiment.",
		Basis: "The measured 1.15 people/s ± 25%. A run has clogged if somebody never passes, or nobody does for 5 s: " +
			"twice the longest pause in the experiment.",
		Figures: []Figure{
			{"flow", "Flow", "/s", percent(1.15, 25)},
			{"clogs", "Runs that clogged", "", exactly(0)},
		},
	}, corridor(), {
		Name: "two-way", Title: "Two-way flow", Seeds: 3,
		SetUp: "Two streams meet in a corridor 4 m wide and 10 m long, as in the Jülich experiment.",
		Basis: "The measured 1.02 ± 0.2 m/s, at the measured density ± 20%. Lane order is the share of the people in line " +
			"with a person (within 0.25 m sideways, in the middle 8 m) who go the same way, less the share who do not. " +
			"It is 0 in a mixed crowd, 1 in perfect lanes and 0.81 in the experiment; above 0.5, three in four go the same way.",
		Figures: []Figure{
			{"speed", "Speed", "m/s", around(1.02, 0.2)},
			{"density", "Density", "/m²", percent(1, 20)},
			{"lanes", "Lane order", "", above(0.5)},
			nobodyRemains,
		},
	}}
}

func doors() Case {
	c := Case{
		Name: "doors", Title: "Flow through doors", Seeds: 10,
		SetUp: "A crowd waiting at 3 /m² passes a gap 1 m long. Flow is N − 1 over the time from the first crossing to the last.",
		Basis: "Measured flows ± 15%: 1.9 people/(m·s) up to 2 m, and 2.3 from 2.4 m, where free speeds were 1.55 ± 0.18 m/s.",
	}
	for _, d := range Doors {
		c.Figures = append(c.Figures, Figure{Key("flow", d.Width), fmt.Sprintf("Specific flow at %g m", d.Width), "/(m·s)", percent(d.SpecificFlow, 15)})
	}
	c.Figures = append(c.Figures, Figure{"rise", "Least gain in flow from one width to the next", "/s", above(0)}, nobodyRemains)
	return c
}

func corridor() Case {
	c := Case{
		Name: "corridor", Title: "Speed in a one-way corridor", Seeds: 3,
		SetUp: "People stream through a corridor 1.8 m wide and 8 m long, as in the Jülich experiment. " +
			"Its exit is narrowed to 1.2, 0.95 and 0.7 m for the three densest runs.",
		Basis: "Each run's measured speed ± 0.15 m/s. Its density must be the measured one ± 20%, about the step from one " +
			"dense run to the next, or the speeds would be of different crowds.",
	}
	for _, run := range Corridor {
		c.Figures = append(c.Figures,
			Figure{Key("speed", run.Density), fmt.Sprintf("Speed in the run at %g /m²", run.Density), "m/s", around(run.Speed, 0.15)},
			Figure{Key("density", run.Density), fmt.Sprintf("Density in the run at %g /m²", run.Density), "/m²", percent(run.Density, 20)})
	}
	return c
}

func robustness() []Case {
	return []Case{{
		Name: "head-on", Title: "An exactly symmetric pair", Seeds: 1,
		SetUp: "Two people with the same speed walk at each other along the middle of a corridor.",
		Basis: "Passing may cost 2 s. Centres nearer than 0.25 m, a chest's depth, have gone through each other.",
		Figures: []Figure{
			{"delay", "Time lost against walking alone", "s", atMost(2)},
			{"closest", "Least distance between their centres", "m", atLeast(0.25)},
			nobodyRemains,
		},
	}, {
		Name: "counterflow", Title: "50 against 50 at a door", Seeds: 10,
		SetUp: "Two rooms of 50 people change places through a door 1.2 m wide.",
		Basis: "Everybody is through in 300 s, about seven times as long as they would take going one way.",
		Figures: []Figure{
			{"time", "Longest total time", "s", atMost(300)},
			nobodyRemains,
		},
	}, {
		Name: "unseen", Title: "A crowd behind a wall or overhead", Seeds: 1,
		SetUp: "One person walks alone; then beside a 10 cm wall with a crowd behind it; then under a floor with a crowd on it.",
		Basis: "The path is the same to the millimetre, the precision of a trajectory file.",
		Figures: []Figure{
			{"wall", "Largest change in the path, with a crowd behind the wall", "m", atMost(0.001)},
			{"overhead", "Largest change in the path, with a crowd overhead", "m", atMost(0.001)},
		},
	}}
}

func socialForce() []Case {
	return []Case{{
		Name: "faster-is-slower", Title: "Faster is slower (social force)", Seeds: 3,
		SetUp: "200 people leave a room 15 m square by a 1 m door, wishing to go at 0.8, 1.5 and 5 m/s (Helbing, Farkas and Vicsek 2000).",
		Basis: "Leaving is quickest near 1.5 m/s. A difference counts from 5%, so that chance does not pass for the effect.",
		Figures: []Figure{
			{"time", "Total time at 1.5 m/s", "s", reported()},
			{"calm", "Time at 0.8 m/s over that", "", atLeast(1.05)},
			{"rushed", "Time at 5 m/s over that", "", atLeast(1.05)},
			nobodyRemains,
		},
	}, {
		Name: "thin-wall", Title: "Pushing at a thin wall (social force)", Seeds: 3,
		SetUp: "200 people who wish to go at 5 m/s press on a wall 10 cm thick, with floor behind it.",
		Basis: "Every step is checked against the plan's walls. The crowd must be jammed against the wall for that to mean anything.",
		Figures: []Figure{
			{"through", "People who crossed a wall", "", exactly(0)},
			{"density", "Density against the wall", "/m²", atLeast(Jam)},
		},
	}}
}
