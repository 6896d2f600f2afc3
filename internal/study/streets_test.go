package study

import (
	"testing"

	"github.com/throng-crowd/throng/internal/place"
)

func TestADoorBelongsToTheBuildingThatItIsNamedAfter(t *testing.T) {
	tags := []string{"B", "High Street 4", "Physics", "node/7"}
	for name, want := range map[string]string{"Physics door 2": "Physics", "north": "B"} {
		if got := buildingOf(&place.Place{Name: name, Kind: place.Door, Tags: tags}, func(string) bool { return false }); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
