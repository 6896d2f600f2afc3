package criteria

import "math"

// CorridorRun is the steady state of one run of the Jülich one-way corridor experiment, 1.8 m wide
// (Pedestrian Dynamics Data Archive, doi:10.34735/ped.da).
type CorridorRun struct {
	Density float64 // people/m²
	Speed   float64 // m/s
	Exit    float64 // width in metres
}

// Corridor lists the runs by density.
var Corridor = []CorridorRun{
	{0.5, 1.34, 1.8}, {1.14, 1.20, 1.8}, {1.68, 0.96, 1.8}, {2.06, 0.65, 1.2}, {2.46, 0.43, 0.95}, {3.06, 0.33, 0.7},
}

// MeasuredSpeed joins the corridor's points with straight lines, and stays level beyond the first and the last.
func MeasuredSpeed(density float64) float64 {
	if density <= Corridor[0].Density {
		return Corridor[0].Speed
	}
	for i, b := range Corridor[1:] {
		if a := Corridor[i]; density <= b.Density {
			return a.Speed + (b.Speed-a.Speed)*(density-a.Density)/(b.Density-a.Density)
		}
	}
	return Corridor[len(Corridor)-1].Speed
}

// Weidmann is the speed at a density by Weidmann's curve (1993), which ends at 5.4 people/m².
func Weidmann(density float64) float64 {
	return max(0, 1.34*(1-math.Exp(-1.913*(1/density-1/5.4))))
}

// Door is the measured flow through a gap.
type Door struct {
	Width        float64 // m
	SpecificFlow float64 // people/(m·s)
}

// Doors lists the widths tested. From 2.4 m the figures are of young people, whose free speed was 1.55 ± 0.18 m/s.
var Doors = []Door{{0.8, 1.9}, {1, 1.9}, {1.2, 1.9}, {1.6, 1.9}, {2, 1.9}, {2.4, 2.3}, {3.6, 2.3}, {5, 2.3}}

// File is the 10th to the 90th percentile of speeds measured in single file, after RiMEA e.V.
type File struct {
	Density   float64 // people/m
	Low, High float64 // m/s
}

// SingleFile lists the densities tested.
var SingleFile = []File{
	{0.5, 0.71, 1.39}, {0.75, 0.56, 1.25}, {1, 0.38, 0.97}, {1.25, 0.22, 0.66}, {1.5, 0.11, 0.48}, {2, 0.04, 0.29},
}

// Climber is the speed on indoor stairs, in m/s, of the age group that Age stands for.
type Climber struct{ Age, Up, Down float64 }

// Climbers are the groups under 30, from 30 to 50 and over 50 years.
var Climbers = []Climber{{25, 0.55, 0.76}, {40, 0.50, 0.65}, {60, 0.42, 0.55}}

// WideCorridor lists the densities of RiMEA's test 4, in people/m².
var WideCorridor = []float64{0.5, 1, 2, 3, 4, 5, 6}

// Jam is the density, in people/m², from which a crowd counts as jammed: measured flow peaks at 1.7 and falls beyond.
const Jam = 2

// Clog is the longest that a gate may pass nobody while people wait, in seconds: twice the longest pause measured.
const Clog = 5
