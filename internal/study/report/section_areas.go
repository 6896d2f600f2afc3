package report

import (
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

func (s *study) areas() []string {
	return names(s, func(r *run) map[string]record.Load { return r.Areas })
}

func ofArea(area, name, unit string, decimals int, of func(record.Load) float64) measure {
	return measure{name, unit, decimals, func(r *run) float64 {
		load, has := r.Areas[area]
		return either(of(load), has)
	}, "–"}
}

func areaPeak(area string) measure {
	return ofArea(area, "Peak density", "people/m²", 2, func(l record.Load) float64 { return l.PeakDensity })
}

func areaMeasures(area string) []measure {
	return []measure{
		ofArea(area, "Size", "m²", 1, func(l record.Load) float64 { return l.Size }),
		ofArea(area, "Mean density", "people/m²", 2, func(l record.Load) float64 { return l.MeanDensity }),
		areaPeak(area),
		ofArea(area, "Mean speed", "m/s", 2, func(l record.Load) float64 { return either(l.MeanSpeed, l.PeakDensity > 0) }),
	}
}

// areasSection tabulates and plots the density and speed in each measuring area.
func areasSection(s *study) ([]page.Block, error) {
	areas := s.areas()
	if len(areas) == 0 {
		return nil, nil
	}
	all, err := gather(s, func(t timeAxis, r *run) (map[gauge][]float64, error) {
		read, err := s.readings(t, r)
		curves := map[gauge][]float64{}
		for area, sums := range read {
			curves[gauge{area, "density"}], curves[gauge{area, "speed"}] = sums.means(t.index(r.Seconds))
		}
		return curves, err
	})
	if err != nil {
		return nil, err
	}
	gallery := page.Gallery{Columns: 2}
	for _, area := range areas {
		gallery.Figures = append(gallery.Figures,
			s.curvesFigure("Density in "+area, s.curves("People a square metre", all[gauge{area, "density"}]), false),
			s.curvesFigure("Speed in "+area, s.curves("Metres a second", all[gauge{area, "speed"}]), false))
	}
	return []page.Block{
		page.Text("How full each measuring area was, and how fast the people in it walked."),
		s.perVariant("Area", areas, areaMeasures), s.legend(), gallery,
		s.bandNote() + " There is no speed while the area is empty in many runs.",
	}, nil
}

// readings are sums of those of an area, in the step up to each moment. Speeds are weighted by density.
type readings []struct{ count, density, speed float64 }

func (s *study) readings(t timeAxis, r *run) (map[string]readings, error) {
	all := map[string]readings{}
	for area := range r.Areas {
		all[area] = make(readings, t.points)
	}
	if len(all) == 0 {
		return nil, nil
	}
	return all, rows(s, r, record.AreasFile, func(reading record.Reading) {
		if sums := all[reading.Area]; sums != nil {
			sum := &sums[t.index(reading.Seconds)]
			if sum.count++; reading.Density > 0 && reading.Speed >= 0 {
				sum.density, sum.speed = sum.density+reading.Density, sum.speed+reading.Density*reading.Speed
			}
		}
	})
}

// means has NaN where there was no reading, or nobody to have a speed. After the last moment, the area stays as it was.
func (sums readings) means(last int) (density, speed []float64) {
	for i := range sums {
		sum := sums[min(i, last)]
		density, speed = append(density, sum.density/sum.count), append(speed, either(sum.speed/sum.density, i <= last))
	}
	return density, speed
}
