package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/record"
)

// footfall is the use of a place at which trips begin or end.
type footfall struct {
	record.Site
	in, out int
	peak    int     // the most of both in any rush
	peakAt  float64 // when that began
}

func (l *footfall) all() int { return l.in + l.out }

// title names the place, with its building unless its name says that.
func (l *footfall) title() string {
	if strings.Contains(l.Name, l.Of+" ") || l.Of == "" {
		return l.Name
	}
	return l.Name + " (" + l.Of + ")"
}

const rush = 5 * 60 // seconds

func loadsOf(r *run, trips []*journey) map[string]*footfall {
	loads, times := map[string]*footfall{}, map[*footfall][]float64{}
	pass := func(name string, at orb.Point, seconds float64) *footfall {
		if loads[name] == nil {
			loads[name] = &footfall{Site: record.Site{Name: name, Kind: record.Door, At: at}}
			if i := slices.IndexFunc(r.plan.Sites, func(s record.Site) bool { return s.Name == name }); i >= 0 && r.plan.Box.Contains(r.plan.Sites[i].At) {
				loads[name].Site = r.plan.Sites[i]
			} else if _, isExit := r.Exits[name]; isExit {
				loads[name].Kind = record.Stop
			}
		}
		times[loads[name]] = append(times[loads[name]], seconds)
		return loads[name]
	}
	for _, j := range trips {
		if pass(j.From, j.route[0], j.Began).out++; j.To != "" {
			pass(j.To, j.route[len(j.route)-1], j.Began+j.Seconds).in++
		}
	}
	for l, own := range times {
		slices.Sort(own)
		for first, last := 0, 0; last < len(own); last++ {
			for own[last]-own[first] >= rush {
				first++
			}
			if last-first+1 > l.peak {
				l.peak, l.peakAt = last-first+1, own[first]
			}
		}
	}
	return loads
}

// busiest returns a run's loads, the greatest first.
func (r *run) busiest() (loads []*footfall) {
	for _, l := range r.day.loads {
		loads = append(loads, l)
	}
	slices.SortFunc(loads, func(a, b *footfall) int { return cmp.Or(cmp.Compare(b.all(), a.all()), compareNames(a.Name, b.Name)) })
	return loads
}
