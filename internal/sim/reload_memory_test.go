package sim

import (
	"runtime"
	"testing"
	"weak"
)

func TestAReloadLetsGoOfTheOldLevelThoughNobodyIsLeftToThink(t *testing.T) {
	w := parse(t, `"populations": {"all": {"kind": "placed", "count": 20}}`, "")
	v := begin(t, w, bakeScene(t, w, plaza()), Options{Workers: 1})
	v.circle(20)
	old := weak.Make(v.level.Mesh)
	for _, e := range v.roster.order {
		v.pops.Remove(e.slot)
	}
	v.reloadTo(t, w, bakeScene(t, w, plaza()))
	v.circle(2)
	if runtime.GC(); old.Value() != nil || v.pops.Live() != 0 {
		t.Errorf("the old navmesh is held: %v, with %d people", old.Value() != nil, v.pops.Live())
	}
	runtime.KeepAlive(v)
}
