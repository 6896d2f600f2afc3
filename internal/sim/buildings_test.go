package sim

import (
	"strings"
	"testing"
)

func TestHowATimetableMayNameABuilding(t *testing.T) {
	const places = `{"places": {"lab door": {"tags": ["2", "Metsätalo  East Wing", "way/7"]}}}`
	for building, want := range map[string]string{
		"metsa\u0308talo east\u00a0wing": "",
		"way/7":                          "",
		"East wing":                      `unknown building "East wing"; choose from Metsätalo  East Wing`,
		"Observatory":                    `choose from 1, 2, Hall, Metsätalo  East Wing, canteen` + "\n",
	} {
		w, level, err := loadQuad(t, quadLectures+"a,"+building+",5,12:00,13:00,", places, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := Check(w, level).Error(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", building, got, want)
		}
	}
}

func TestANameThatFarDoorsShareIsDoubted(t *testing.T) {
	const strip = `POLYGON((0 0, 600 0, 600 30, 0 30, 0 0))`
	w, level, err := loadQuadOn(t, strip, "faculty,building,seats,start,end\na,Hall,12,9:00,10:00", `{"places": {"hall north": {"at": [558, 0, -3]}}}`, nil)
	if err != nil {
		t.Fatal(err)
	}
	problems := Check(w, level)
	if want := `row 2: "Hall" may be several buildings, since "hall north" and "hall south" are 500 m apart`; problems.Err() != nil || !strings.Contains(problems.Error(), want) {
		t.Errorf("got %v, want the warning %s", problems, want)
	}
}
