package diag

import (
	"strings"
	"testing"
)

func TestAProblemShowsItsLine(t *testing.T) {
	p := Errorf(Place{"npcs.json", 14, 9, "\t\t\"to\": \"wnder\"\r\n"}, "%s", Unknown("state", "wnder", []string{"idle", "wander"}))
	want := "npcs.json:14:9: unknown state \"wnder\"; did you mean \"wander\"?\n   \"to\": \"wnder\"\n         ^"
	if p.Error() != want {
		t.Errorf("got\n%s\nwant\n%s", p, want)
	}
}

func TestALongLineIsCutRoundTheColumn(t *testing.T) {
	lines := strings.Split(Errorf(Place{"a", 1, 501, strings.Repeat("é", 500) + "X" + strings.Repeat("b", 500)}, "bad").Error(), "\n")
	if shown := []rune(lines[1]); len(shown) > 120 || shown[strings.Index(lines[2], "^")] != 'X' {
		t.Errorf("%q", lines)
	}
}

func TestUnknown(t *testing.T) {
	known := []string{"wander", "idle", "face"}
	for name, want := range map[string]string{
		"ilde": `did you mean "idle"?`, "FACE": `did you mean "face"?`, "wanderer": `did you mean "wander"?`,
		"jump": "choose from face, idle, wander", "": "choose from face, idle, wander",
	} {
		if got := Unknown("state", name, known); !strings.HasSuffix(got, want) {
			t.Errorf("%q: %s", name, got)
		}
	}
}

type pathAsFile struct{}

func (pathAsFile) Locate(path []string) Place { return Place{File: strings.Join(path, "/")} }

func TestScopesReportInOrderAndWarningsAreNoError(t *testing.T) {
	var list List
	npcs := NewScope(&list, pathAsFile{}).In("npcs")
	b, a := npcs.In("b"), npcs.In("a").Index(2)
	if b.Warnf("odd"); list.Err() != nil {
		t.Fatal("a warning is an error")
	}
	a.Errorf("wrong")
	a.Errorf("wrong")
	if got := list.Err().Error(); got != "npcs/a/2: wrong\nnpcs/b: warning: odd" {
		t.Error(got)
	}
}

func TestNamesThatOnlyLookTheSameAreToldApart(t *testing.T) {
	if got, want := Unknown("place", "cafe\u0301", []string{"café"}), `write it as "caf\u00e9"`; got[len(got)-len(want):] != want {
		t.Errorf("got %s", got)
	}
}
