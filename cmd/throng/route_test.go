package main

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/cli/pairs"
	"github.com/throng-crowd/throng/internal/realdata"
)

const yardPairs = `from_x,from_y,from_z,to_x,to_y,to_z
2,0,2,8,0,10
5,1.7,15,25,0,15
2,0,2,15,4,15
2,0,2,90,0,2
3,0,3,3,0,3
`

// lastTwo returns the columns reachable and length, which end each row of a table.
func lastTwo(t *testing.T, text string) (reachable []bool, lengths []float64) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !strings.HasSuffix(strings.Join(rows[0], ","), "reachable,length") {
		t.Fatalf("%v in\n%s", err, text)
	}
	for _, row := range rows[1:] {
		length, err := strconv.ParseFloat(row[len(row)-1], 64)
		if err != nil {
			t.Fatal(err)
		}
		reachable, lengths = append(reachable, row[len(row)-2] == "1"), append(lengths, length)
	}
	return reachable, lengths
}

func TestRouteAnswersEachRow(t *testing.T) {
	inYard(t)
	put(t, "pairs.csv", yardPairs)
	out, log := throng(t, cli.Done, "route", ".", "--pairs", "pairs.csv")
	roundHouse := 2*math.Hypot(4.7, 5.3) + 10.6
	if _, lengths := lastTwo(t, out); math.Abs(lengths[1]/roundHouse-1) > 0.015 {
		t.Errorf("round the house is %v m, want %.2f", lengths[1], roundHouse)
	}
	holds(t, out, "reachable,length\n1,10.000\n1,", "\n0,0.000\n0,0.000\n1,0.000\n")
	holds(t, log, "pairs.csv:5:7: warning: there is no floor near [90, 0, 2]", "baking navmesh")
	if strings.Contains(log, "light") || strings.Contains(log, "spawn") {
		t.Errorf("baked more than the navmesh:\n%s", log)
	}

	spreadsheet := "\ufeffRoutes\r\n\r\n" + strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n").Replace(yardPairs)
	if same, _ := piped(t, spreadsheet, cli.Done, "route", "yard.obj", "--pairs", "-"); same != out {
		t.Errorf("got\n%s\nwant\n%s", same, out)
	}

	routes := result[struct{ Routes []pairs.Answer }](t, cli.Done, "route", ".", "--pairs", "pairs.csv").Routes
	if c := routes[0].Corners; len(c) != 2 || c[1] != [3]float64{8, 0, 10} || routes[2].Why != pairs.NoWay || routes[3].Why != pairs.ToOff {
		t.Errorf("got %+v", routes)
	}
}

func TestRouteRefusesABadTableBeforeBaking(t *testing.T) {
	inYard(t)
	for text, want := range map[string]string{
		"": "standard input: the file is empty",
		strings.Replace(yardPairs, "to_z", "z", 1): `no column "to_z"`,
		strings.Replace(yardPairs, "90", "far", 1): "standard input:5:7: ",
	} {
		out, log := piped(t, text, cli.Failed, "route", ".", "--pairs", "-")
		if holds(t, log, want); out != "" {
			t.Errorf("printed %s", out)
		}
	}
	if _, err := os.Stat("baked"); err == nil {
		t.Error("baked")
	}
}

func TestRoutesAgreeWithRecast(t *testing.T) {
	t.Setenv("THRONG_CACHE", t.TempDir())
	for _, name := range []string{"nav_test", "undulating"} {
		answers := realdata.Path(t, "routes/"+name+".csv")
		out, _ := throng(t, cli.Done, "route", realdata.Path(t, "levels/"+name+".obj"), "--pairs", answers)
		reachable, lengths := lastTwo(t, out)
		wantReachable, wantLengths := lastTwo(t, read(t, answers))
		if len(lengths) != len(wantLengths) {
			t.Fatalf("%s: %d rows, want %d", name, len(lengths), len(wantLengths))
		}
		off := 0
		for i, want := range wantLengths {
			if reachable[i] != wantReachable[i] || lengths[i] > 1.08*want {
				t.Errorf("%s, row %d: got %v, %v m; want %v, %v m", name, i+1, reachable[i], lengths[i], wantReachable[i], want)
			}
			if math.Abs(lengths[i]-want) > 0.03*want {
				off++
			}
		}
		if off > len(lengths)/50 {
			t.Errorf("%s: %d of %d lengths are off by over 3%%", name, off, len(lengths))
		}
	}
}
