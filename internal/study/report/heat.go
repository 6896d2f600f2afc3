package report

import (
	"image/color"
	"slices"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
)

// heat is one kind of map.
type heat struct {
	name, unit, meaning string
	of                  func(*run, record.Cell) float64
	colors              []uint32
	limits              []float64 // if nil, they suit the study
	least               float64   // and then the lowest is no less than this
}

// bands divides the values up to most at 1, 2 and 5 times powers of ten, unless the heat has limits of its own.
func (h heat) bands(most float64) ground.Bands {
	b := ground.Bands{Limits: h.limits}
	for limit := chart.Round(max(most, 100*h.least)); len(b.Limits) < len(h.colors)-1; {
		limit = chart.Round(limit / 2.6)
		b.Limits = slices.Insert(b.Limits, 0, limit)
	}
	b.Colors = make([]color.NRGBA, len(h.colors))
	for i, hex := range h.colors {
		b.Colors[i] = chart.RGB(hex)
	}
	return b
}
