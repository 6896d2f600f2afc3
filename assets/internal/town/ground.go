package town

import (
	"slices"

	"github.com/throng-crowd/throng/assets/internal/paint"
)

// patch is a level piece of ground. With no surface it is a hole, for a building or a hill to fill.
type patch struct {
	Rect
	surface *surface
	color   paint.Color
	y       float32
}

func (t *town) pave(s *surface, c paint.Color, y float32, rects ...Rect) {
	for _, r := range rects {
		t.patches = append(t.patches, patch{r, s, c, y})
	}
}

func (t *town) clear(rects ...Rect) { t.pave(nil, 0, 0, rects...) }

// crossings are raised to the pavement, and cost no more than it does.
var crossings = []Rect{{-41, 48, -35, 54}, {-41, -38, -35, -32}, {61, 51, 67, 57}, {61, -65, 67, -59}, {-41, -65, -35, -59}}

func (t *town) planStreets() {
	t.pave(paving, pavementColor, 0, Bounds)
	t.pave(cobbles, cobbleColor, 0,
		Rect{-17, -39, 19, -7}, Rect{-4, 7, 4, 88}, Rect{-8, -7, 8, 7}, Rect{74, -7, 96, 30}, Alley,
		DarkLane, Rect{-100, -88, -94, -7}, Rect{-94, -66, -44, -60}, Rect{32, 7, 38, 88}, Rect{70, 58, 100, 64})
	t.roads = []Rect{
		{-96, -3.5, -8, 3.5}, {8, -3.5, 74, 3.5}, // High Street
		{-96, -97, 96, -91}, {-41, 91, 96, 97}, // North and South Streets
		{-41, -97, -35, -65}, {-41, -59, -35, -38}, {-41, -32, -35, 48}, {-41, 54, -35, 97}, // Park Street
		{61, -97, 67, -65}, {61, -59, 67, 51}, {61, 57, 67, 97}, // Bridge Street
	}
	t.pave(road, roadColor, -KerbHeight, t.roads...)
	t.pave(cobbles, copingColor, 0, crossings...)
}

// layGround draws each district as a grid with a line at every patch's edge. Its cells then share their
// corners, which leaves neither cracks nor seams in the baked light.
func (t *town) layGround() {
	for i := range 9 {
		district := Rect{districtXs[i%3], districtZs[i/3], districtXs[i%3+1], districtZs[i/3+1]}
		xs, zs := t.gridLines(district)
		for cell := range (len(xs) - 1) * (len(zs) - 1) {
			x, z := cell%(len(xs)-1), cell/(len(xs)-1)
			r := Rect{xs[x], zs[z], xs[x+1], zs[z+1]}
			if top := t.patchAt(r.centre()); top.surface != nil {
				t.over(r).with(top.surface, top.color).floor(r, top.y)
			}
		}
	}
}

func (t *town) gridLines(district Rect) (xs, zs []float32) {
	for _, p := range t.patches {
		r := Rect{max(p.X0, district.X0), max(p.Z0, district.Z0), min(p.X1, district.X1), min(p.Z1, district.Z1)}
		if r.width() > 0 && r.depth() > 0 {
			xs, zs = append(xs, r.X0, r.X1), append(zs, r.Z0, r.Z1)
		}
	}
	slices.Sort(xs)
	slices.Sort(zs)
	return slices.Compact(xs), slices.Compact(zs)
}

func (t *town) patchAt(p flat) patch {
	for _, candidate := range slices.Backward(t.patches) {
		if candidate.Holds(p) {
			return candidate
		}
	}
	return patch{}
}

// layKerbs lines every carriageway with stones, but not across the mouth of another.
func (t *town) layKerbs() {
	const width = 0.25
	var mouths []mass
	for _, r := range t.roads {
		mouths = append(mouths, mass{Rect: r, top: 1})
	}
	for _, r := range t.roads {
		for _, s := range r.sides() {
			for _, run := range s.spans(mouths, 0) {
				if run.beside != nil {
					continue
				}
				// The ends are mitred: outwards at the road's own corners, inwards at a junction.
				from, to := run.from-width, run.to+width
				if run.from == 0 {
					from = width
				}
				if run.to == s.length {
					to = s.length - width
				}
				p := t.pen(s.at((from+to)/2, 0).At(0), south).against(s, 0).with(bare, copingColor)
				p.face(xyz(run.from, 0, 0), xyz(run.to, 0, 0), xyz(to, 0, -width), xyz(from, 0, -width))
				p.panel(to, -KerbHeight, from, 0, -width)
			}
		}
	}
}
