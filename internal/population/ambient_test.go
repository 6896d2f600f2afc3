package population

import "testing"

func TestRoomIsLeftForThePopulationsOwnCompanions(t *testing.T) {
	plan, problems := tryPlan(t, `"npcs": {"adult": {}, "ogre": {"extends": "adult", "chance": 0, "scale": 2}},
		"populations": {"p": {"kind": "ambient", "group": {"with": [{"npc": "ogre", "behavior": "idle"}]}}}`, false)
	if problems.Err() != nil {
		t.Fatal(problems)
	}
	ogre, _ := plan.catalog.Index("ogre")
	scale, radius := new(Ambient).largest(plan.catalog, plan.populations[0].groupOf)
	if scale != 2 || radius != plan.catalog.Kinds[ogre].Radius {
		t.Errorf("the largest has a scale of %v, and a radius of %v", scale, radius)
	}
}
