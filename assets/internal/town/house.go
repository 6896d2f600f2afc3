package town

import (
	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/rng"
)

type house struct {
	Rect
	base          float32
	storeys       int
	storey        float32 // height
	upper         bay
	plaster       paint.Color
	tiles         paint.Color
	roof          roofKind
	ridgeEastWest bool
	chimney       bool
	noGround      bool // every storey is like the upper ones
	entrance      flat // the side of a public building that has its door
	hollow        bool // the entrance is a real opening
}

func (h house) top() float32 { return h.base + h.storey*float32(h.storeys) }

func (t *town) plan(h house) {
	t.houses = append(t.houses, h)
	t.masses = append(t.masses, mass{Rect: h.Rect, top: h.top()})
}

func (t *town) raiseHouses() {
	for _, h := range t.houses {
		p := t.over(h.Rect).with(facade, h.plaster)
		free := map[flat]bool{}
		for _, s := range h.sides() {
			for _, run := range s.spans(t.masses, h.base) {
				p.against(s, h.base).wall(h, run)
				free[s.out] = free[s.out] || run.beside == nil || run.beside.open
			}
			free[s.out] = free[s.out] && Bounds.Holds(s.at(s.length/2, 1))
		}
		p.roof(h, free)
	}
}

// wall draws as much of a stretch of a house's side as can be seen.
func (p pen) wall(h house, run span) {
	height, length := h.top()-h.base, run.to-run.from
	var hidden float32
	if run.beside != nil {
		hidden = run.beside.top - h.base
	}
	outside := p.world(xyz((run.from+run.to)/2, 0, 1)).Flat()
	first := 0 // the lowest storey with windows
	for float32(first)*h.storey < hidden {
		first++
	}
	if length < 2.5 || !Bounds.Holds(outside) || run.beside != nil && !run.beside.open {
		first = h.storeys
	}
	if run.beside != nil && run.beside.Rect == WestStairs {
		hidden = 0 // the steps hide only what is under them
	}
	if blank := min(height, float32(first)*h.storey); hidden < blank {
		p.strip(blankBay, run.from, hidden, run.to, blank, 1)
	}
	r := dice(outside, "wall")
	bays := max(1, int(length/h.storey+0.45))
	for storey := first; storey < h.storeys; storey++ {
		p := p.moved(0, h.storey*float32(storey), 0)
		switch {
		case storey == 0 && h.entrance == p.front:
			p.entrance(h, run, bays)
		case storey == 0 && !h.noGround:
			p.streetFront(h, run, bays, r)
		default:
			p.strip(h.upper, run.from, 0, run.to, h.storey, bays)
			p.lightWindows(h, run, bays, r)
		}
	}
}

// strip draws a row of like bays.
func (p pen) strip(b bay, x0, y0, x1, y1 float32, bays int) {
	if bays > 0 {
		n := float32(bays)
		p.mapped([][2]float32{b.uv(0, 0), b.uv(n, 0), b.uv(n, 1), b.uv(0, 1)},
			xyz(x0, y0, 0), xyz(x1, y0, 0), xyz(x1, y1, 0), xyz(x0, y1, 0))
	}
}

// groundFloor draws a row of windows with a door as one of its bays.
func (p pen) groundFloor(window, door bay, x0, x1, height float32, bays, doorAt int) {
	width := (x1 - x0) / float32(bays)
	left, right := x0+width*float32(doorAt), x0+width*float32(doorAt+1)
	p.strip(window, x0, 0, left, height, doorAt)
	p.strip(door, left, 0, right, height, 1)
	p.strip(window, right, 0, x1, height, bays-doorAt-1)
}

// streetFront draws a ground floor as a shop or a home, and marks some of the doors.
func (p pen) streetFront(h house, run span, bays int, r *rng.Stream) {
	door, width := r.IntN(bays), (run.to-run.from)/float32(bays)
	step := p.moved(run.from+width*(float32(door)+0.5), 0, 0.8).turned(north)
	isShop := false
	for _, street := range p.town.shopping {
		isShop = isShop || street.Holds(step.origin.Flat())
	}
	switch {
	case Alley.Holds(step.origin.Flat()) || bays < 2 || h.base-p.town.patchAt(step.origin.Flat()).y > KerbHeight:
		p.strip(groundBay, run.from, 0, run.to, h.storey, bays)
	case isShop:
		p.shopfront(run.from, run.to, h.storey, bays, door, r)
		step.markOneOf("shop", "exit")
		if r.IntN(3) == 0 {
			p.moved(run.from+width*(float32((door+1)%bays)+0.5), 0, 0.8).turned(north).markOneOf("window", "poi")
		}
	default:
		p.groundFloor(groundBay, pick(r, greenDoorBay, redDoorBay), run.from, run.to, h.storey, bays, door)
		if r.IntN(4) == 0 {
			step.markOneOf("home", "exit")
		}
	}
}

// entrance draws a public building's ground floor, with its door in the middle.
func (p pen) entrance(h house, run span, bays int) {
	if !h.hollow {
		p.groundFloor(archedBay, archedDoorBay, run.from, run.to, h.storey, bays, bays/2)
		return
	}
	flank := (run.to - run.from) / float32(bays) * float32(bays/2)
	for _, wing := range []span{{from: run.from, to: run.from + flank}, {from: run.to - flank, to: run.to}} {
		p.strip(archedBay, wing.from, 0, wing.to, h.storey, bays/2)
		p.lightWindows(h, wing, bays/2, nil)
	}
	p.moved((run.from+run.to)/2, 0, 0).doorway((run.to-run.from)/2-flank, h.storey)
}

// lightWindows lays glowing panes over some of a storey's windows, or all those of a public building.
func (p pen) lightWindows(h house, run span, bays int, r *rng.Stream) {
	const bar = 0.035 // half the width of a glazing bar
	width := (run.to - run.from) / float32(bays)
	for i := range bays {
		p := p.moved(run.from+width*float32(i), 0, 0)
		outside := p.world(xyz(width/2, 0, 1)).Flat()
		oneIn := 6
		if outside.Len() < 52 {
			oneIn = 4
		}
		low, high := float32(glassLow), float32(transom-bar)
		switch {
		case h.upper == archedBay:
			low, high = archSill, archSpring-bar
		case r.IntN(oneIn) > 0 || DarkLane.Holds(outside):
			continue
		default:
			p.pane(width, h.storey, glassLeft, transom+bar, glassRight, glassHigh)
		}
		p.pane(width, h.storey, glassLeft, low, middle-bar, high)
		p.pane(width, h.storey, middle+bar, low, glassRight, high)
	}
}

// pane lights a rectangle of a bay, given as it was painted, on a wall where bays have the given size.
func (p pen) pane(width, height, x0, y0, x1, y1 float32) {
	const proud = 0.02
	sx, sy := width/baySize, height/baySize
	p.with(litPanes, paint.White).panel(x0*sx, y0*sy, x1*sx, y1*sy, proud)
}
