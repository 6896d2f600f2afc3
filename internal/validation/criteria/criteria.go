// Package criteria states what the movement models are held to: each case's set-up, its figures and their bands.
//
// It knows nothing of how a case is run. A band comes from a measurement or from the reasoning given beside it, and
// never from a result: a model that misses one is reported as missing it.
package criteria

import (
	"fmt"
	"math"
	"slices"
)

// Case is one experiment or test.
type Case struct {
	Name    string
	Title   string
	SetUp   string
	Basis   string // where the bands come from
	Seeds   int    // runs of each variant, with seeds from 1
	Figures []Figure
}

// Figure is one number that a case yields.
type Figure struct {
	Key  string // unique within the case
	What string
	Unit string
	Band Band
}

// Band is the values that pass. Either end may be infinite.
type Band struct {
	Low, High float64
	Strict    bool // the ends themselves fail
}

// All returns every case, in the order in which they are reported.
func All() []Case {
	return slices.Concat(rimea(), experiments(), robustness(), socialForce())
}

// Holds reports whether the value passes. One that could not be measured, NaN, never does.
func (b Band) Holds(value float64) bool {
	if b.Strict {
		return value > b.Low && value < b.High
	}
	return value >= b.Low && value <= b.High
}

func (b Band) String() string {
	openLow, openHigh := math.IsInf(b.Low, -1), math.IsInf(b.High, 1)
	switch {
	case openLow && openHigh:
		return "reported only"
	case openHigh && b.Strict:
		return fmt.Sprintf("above %.4g", b.Low)
	case openHigh:
		return fmt.Sprintf("at least %.4g", b.Low)
	case openLow && b.Strict:
		return fmt.Sprintf("below %.4g", b.High)
	case openLow:
		return fmt.Sprintf("at most %.4g", b.High)
	case b.Low == b.High:
		return fmt.Sprintf("%.4g", b.Low)
	}
	return fmt.Sprintf("%.4g to %.4g", b.Low, b.High)
}

func between(low, high float64) Band   { return Band{Low: low, High: high} }
func exactly(value float64) Band       { return between(value, value) }
func around(mid, margin float64) Band  { return between(mid-margin, mid+margin) }
func percent(mid, margin float64) Band { return around(mid, mid*margin/100) }
func atLeast(low float64) Band         { return between(low, math.Inf(1)) }
func atMost(high float64) Band         { return between(math.Inf(-1), high) }
func above(low float64) Band           { return Band{Low: low, High: math.Inf(1), Strict: true} }
func below(high float64) Band          { return Band{Low: math.Inf(-1), High: high, Strict: true} }
func reported() Band                   { return between(math.Inf(-1), math.Inf(1)) }

// Key names one of a series of figures: Key("speed", 0.5) is "speed-0.5".
func Key(series string, at float64) string { return fmt.Sprintf("%s-%g", series, at) }

// nobodyRemains keeps a case from passing on the people who got through while others are stuck.
var nobodyRemains = Figure{"remaining", "People who never got out, in all runs", "", exactly(0)}
