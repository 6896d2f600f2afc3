package person

import "slices"

// heir returns the kind of the same name; or else a new one with the same model and behaviour,
// which is taken for a renaming; or else the likeliest to spawn, with the same model if any has it.
func (c *Catalog) heir(old *Catalog, kind int) int {
	was := &old.Kinds[kind]
	if same, ok := c.Index(was.Name); ok {
		return same
	}
	heir, best := 0, []float64(nil)
	for i := range c.Kinds {
		k := &c.Kinds[i]
		_, known := old.Index(k.Name)
		alike := k.Model.Name == was.Model.Name
		renamed := !known && alike && k.Behavior == was.Behavior
		claim := []float64{
			Truth(renamed), Truth(renamed && k.Chance == was.Chance && k.Max == was.Max),
			Truth(k.Chance > 0 && k.Max > 0), Truth(alike), k.Chance,
		}
		if slices.Compare(claim, best) > 0 {
			heir, best = i, claim
		}
	}
	return heir
}

// Heirs returns, for each of an older catalog's kinds, the kind that its people become after an edit.
func (c *Catalog) Heirs(old *Catalog) []int {
	heirs := make([]int, len(old.Kinds))
	for kind := range heirs {
		heirs[kind] = c.heir(old, kind)
	}
	return heirs
}
