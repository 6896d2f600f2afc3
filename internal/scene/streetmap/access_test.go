package streetmap_test

import "testing"

const shut = `"private": "shut"`

func TestABarredWayOpensNothing(t *testing.T) {
	for _, c := range []struct {
		tags, settings string
		open           bool
	}{
		{"", "", true},
		{"foot=no", "", false},
		{"access=no", "", false},
		{"access=no|foot=yes", "", true},
		{"access=private", "", true},
		{"access=private", shut, false},
		{"foot=private", shut, false},
		{"access=private|foot=permissive", shut, true},
		{"access=destination", shut, true},
	} {
		for obstacle, s := range map[string]*sketch{
			"fence":    new(sketch).way("barrier=fence", 0, -300, 0, 300).way("highway=footway|"+c.tags, -15, 0, 15, 0),
			"road":     new(sketch).way("highway=primary", 0, -300, 0, 300).way("highway=cycleway|"+c.tags, -15, 0, 15, 0),
			"river":    new(sketch).way("waterway=river", 0, -300, 0, 300).way("highway=service|bridge=yes|"+c.tags, -15, 0, 15, 0),
			"building": new(sketch).box("building=yes", -5, -110, 5, 110).way("highway=service|tunnel=building_passage|"+c.tags, -5, 0, 5, 0),
		} {
			if l := s.level(t, c.settings); l.walk(-20, 0, 20, 0) > 0 != c.open || l.Map.Paths != nil != c.open {
				t.Errorf("%+v at a %s: the walk is %v m, and the paths are %v", c, obstacle, l.walk(-20, 0, 20, 0), l.Map.Paths)
			}
		}
	}
}

func TestAShutGateBarsItsWay(t *testing.T) {
	for _, c := range []struct {
		tags, settings string
		open           bool
	}{
		{"barrier=gate", "", true},
		{"barrier=gate|access=no", "", false},
		{"barrier=gate|locked=yes", "", false},
		{"barrier=gate|locked=yes|foot=yes", "", true},
		{"barrier=gate|access=private", "", true},
		{"barrier=gate|access=private", shut, false},
		{"barrier=lift_gate|access=no", shut, true}, // for cars
	} {
		for where, s := range map[string]*sketch{
			"fence":             new(sketch).way("barrier=fence", 0, -300, 0, 300).box("building=yes", 80, 80, 90, 90),
			"fence, on a drive": new(sketch).way("barrier=fence", 0, -300, 0, 300).way("highway=service|width=7", -15, -9, 15, 9),
			"passage":           new(sketch).box("building=yes", -5, -110, 5, 110).way("highway=service|tunnel=building_passage", -5, 0, 5, 0),
		} {
			s.node(c.tags, 0, 0)
			if walk := s.level(t, c.settings).walk(-20, 0, 20, 0); walk > 0 != c.open {
				t.Errorf("%+v in a %s: the walk is %v m", c, where, walk)
			}
		}
	}
}

func TestAnEntranceThatNobodyMayUseIsNoDoor(t *testing.T) {
	s := new(sketch)
	s.node("entrance=yes|access=private", 10, 0)
	s.node("entrance=yes|access=no", 10, 20)
	s.node("entrance=no", 0, 10)
	l := s.box("building=yes", 0, 0, 20, 20).level(t, shut)
	if found := l.places("door", ""); len(found) != 1 || len(l.places("door", "node/1")) != 1 {
		t.Errorf("doors: %+v", found)
	}
}
