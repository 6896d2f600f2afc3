package streetmap_test

import (
	"strings"
	"testing"
)

func TestABuildingIsFoundByWhatPeopleCallIt(t *testing.T) {
	s := new(sketch)
	s.node("entrance=main|ref=2", 10, 0)
	s.node("entrance=yes|ref=B", 10, 20)
	s.node("amenity=fast_food|fast_food=cafeteria|name=Mensa", 15, 15)
	s.node("amenity=cafe|name=Kiosk", 25, 15)
	s.node("amenity=library|name=Stacks|addr:street=High Street|addr:housenumber=4", 21, 5)
	s.box("building=yes|ref=1|name=Hall|name:sv=Salen|alt_name=Aula;Old Hall|name:etymology=Hal|addr:street=High Street|addr:housenumber=4", 0, 0, 20, 20)
	s.box("building=yes|ref=2", -50, 0, -30, 20).box("amenity=school|name=Academy", -60, -10, -20, 30)
	l := s.box("building=yes|name=Annex", 60, 0, 80, 20).way("highway=primary", 40, -300, 40, 300).level(t, "")
	const hall = "1 door 1, 1 door 2"
	for tag, want := range map[string]string{
		"1": hall, "Salen": hall, "Old Hall": hall, "High Street 4": hall, "Mensa": hall, "Stacks": hall, "canteen": hall,
		"B": "1 door 2", "2": "2 door 1", "Academy": "2 door 1", "Hal": "", "Kiosk": "",
	} {
		var names []string
		for _, m := range l.places("door", tag) {
			names = append(names, m.Name)
		}
		if got := strings.Join(names, ", "); got != want {
			t.Errorf("%s: got %q, want %q", tag, got, want)
		}
	}
	says(t, l.Warnings, "a building that nobody can reach has no door", "way/4 Annex")
}
