package knowledge

import (
	"maps"
	"testing"

	"pgregory.net/rapid"
)

func TestBeliefsHoldWhatWasLearntAndNotSinceForgotten(t *testing.T) {
	facts := rapid.Custom(func(t *rapid.T) Fact {
		return Fact{
			Kind: rapid.SampledFrom([]Kind{Closed, Hazard, Advised}).Draw(t, "kind"),
			Name: rapid.SampledFrom([]string{"a", "b"}).Draw(t, "name"), Stage: rapid.IntRange(0, 2).Draw(t, "stage"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		l, beliefs, want := NewLibrary(), [3]Belief{}, [3]map[Fact]int{{}, {}, {}}
		for range 40 {
			who, f := rapid.IntRange(0, 2).Draw(t, "who"), facts.Draw(t, "fact")
			subject := Fact{Kind: f.Kind, Name: f.Name}
			switch rapid.IntRange(0, 4).Draw(t, "deed") {
			case 0:
				l.Forget(func(g Fact) bool { return g.Kind == f.Kind && g.Name == f.Name })
				for _, known := range want {
					delete(known, subject)
				}
			case 1:
				beliefs[who] = l.Without(beliefs[who], f.Kind, f.Name)
				delete(want[who], subject)
			default:
				beliefs[who] = l.With(beliefs[who], f)
				maps.DeleteFunc(want[who], func(g Fact, _ int) bool { return f.Kind == Advised && g.Kind == Advised && g != subject })
				want[who][subject] = max(want[who][subject], f.Stage)
			}
			for i, b := range beliefs {
				got := map[Fact]int{}
				for _, g := range l.Facts(b) {
					got[Fact{Kind: g.Kind, Name: g.Name}] = g.Stage
				}
				if !maps.Equal(got, want[i]) {
					t.Fatalf("person %d knows %v, not %v", i, got, want[i])
				}
			}
		}
	})
}

func TestPeopleWhoKnowTheSameShareABelief(t *testing.T) {
	l, a, b := NewLibrary(), Fact{Kind: Closed, Name: "a"}, Fact{Kind: Full, Name: "b"}
	if l.With(l.With(0, a), b) != l.With(l.With(0, b), a) || l.Without(l.With(0, a), a.Kind, a.Name) != 0 {
		t.Error("the order of learning counts")
	}
	if n := testing.AllocsPerRun(10, func() { l.With(l.With(0, a), b) }); n > 0 {
		t.Errorf("learning what another has takes %v allocations", n)
	}
}
