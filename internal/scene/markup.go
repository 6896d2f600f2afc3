package scene

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Markup says what a mesh is for. What it leaves unset is inherited.
type Markup struct {
	Ignore     *bool    `json:"ignore,omitempty" doc:"Leaves it out altogether."`
	Collision  *bool    `json:"collision,omitempty" doc:"Makes it solid, but not drawn."`
	Decoration *bool    `json:"decoration,omitempty" doc:"Makes it drawn, but not solid."`
	Walkable   *bool    `json:"walkable,omitempty" doc:"False keeps people off it, however flat it is."`
	Clear      *bool    `json:"clear,omitempty" doc:"Lets light and sight through it, as through glass."`
	Flip       *bool    `json:"flip,omitempty" doc:"Turns its faces round."`
	Cost       *float64 `json:"cost,omitempty" min:"1" max:"1000" doc:"How many metres of plain ground a metre on it is worth to someone choosing a route."`
}

const leastCost, mostCost = 1, 1000

// Over returns m, with what it leaves unset taken from under.
func (m Markup) Over(under Markup) Markup {
	if is(m.Collision) || is(m.Decoration) {
		under.Collision, under.Decoration = nil, nil // a mesh is one or the other
	}
	return Markup{
		Ignore:     cmp.Or(m.Ignore, under.Ignore),
		Collision:  cmp.Or(m.Collision, under.Collision),
		Decoration: cmp.Or(m.Decoration, under.Decoration),
		Walkable:   cmp.Or(m.Walkable, under.Walkable),
		Clear:      cmp.Or(m.Clear, under.Clear),
		Flip:       cmp.Or(m.Flip, under.Flip),
		Cost:       cmp.Or(m.Cost, under.Cost),
	}
}

// Ignored reports whether the mesh is to be left out.
func (m Markup) Ignored() bool { return is(m.Ignore) }

// Apply marks the mesh.
func (m Markup) Apply(mesh *Mesh) {
	mesh.Hidden, mesh.Decoration = is(m.Collision), is(m.Decoration)
	mesh.Unwalkable = m.Walkable != nil && !*m.Walkable
	mesh.Clear = is(m.Clear)
	if is(m.Flip) {
		mesh.Flip()
	}
	if m.Cost != nil {
		mesh.Cost = float32(*m.Cost)
	}
}

var (
	// suffix matches the last tag of a name, and the number that an editor adds to a copy.
	suffix = regexp.MustCompile(`(?i)[-_. ](ignore|noimp|collision|collider|colonly|decoration|nowalk|unwalkable|cost[=_-]?(\d+(?:\.\d\d?)?))(?:[._]\d+| \(\d+\))?$`)
	// water matches a name that says so and no more, unlike "Water Street" or "sea wall".
	water = regexp.MustCompile(`(?i)^(water|sea|ocean)[-_. ]?(plane|surface|mesh)?([-_. ]?\d+| \(\d+\))?$`)
	// hull matches the names that Unreal's convention gives to collision shapes.
	hull = regexp.MustCompile(`^U(CX|BX|SP|CP)_`)
)

// MarkupOfName reads the tags that end a name, as in "lawn-cost3.001". Nobody stands on what is plainly named as water.
func MarkupOfName(name string) (Markup, error) {
	var m Markup
	if hull.MatchString(name) {
		m.Collision = new(true)
	}
	if water.MatchString(name) {
		m.Walkable = new(false)
	}
	for {
		found := suffix.FindStringSubmatch(name)
		if found == nil {
			return m.checked()
		}
		name = strings.TrimSuffix(name, found[0])
		switch strings.ToLower(found[1]) {
		case "ignore", "noimp":
			m.Ignore = new(true)
		case "collision", "collider", "colonly":
			m.Collision = new(true)
		case "decoration":
			m.Decoration = new(true)
		case "nowalk", "unwalkable":
			m.Walkable = new(false)
		default:
			cost, _ := strconv.ParseFloat(found[2], 64)
			m.Cost = &cost
		}
	}
}

// Untagged returns a name without the tags that end it.
func Untagged(name string) string {
	for suffix.MatchString(name) {
		name = suffix.ReplaceAllString(name, "")
	}
	return name
}

// MarkupOfExtras reads the keys of [Markup] from a node's custom properties. Editors store a flag
// as a boolean, a number or text, so all three pass.
func MarkupOfExtras(extras map[string]any) (Markup, error) {
	var m Markup
	for _, flag := range []struct {
		key string
		to  **bool
	}{
		{"ignore", &m.Ignore}, {"collision", &m.Collision}, {"decoration", &m.Decoration},
		{"walkable", &m.Walkable}, {"clear", &m.Clear}, {"flip", &m.Flip},
	} {
		value, ok := Extra(extras, flag.key)
		if !ok {
			continue
		}
		switch strings.ToLower(value) {
		case "true", "1", "yes":
			*flag.to = new(true)
		case "false", "0", "no":
			*flag.to = new(false)
		default:
			return Markup{}, fmt.Errorf("its property %q is %q; make it true or false", flag.key, value)
		}
	}
	if value, ok := Extra(extras, "cost"); ok {
		cost, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
		if err != nil {
			return Markup{}, fmt.Errorf(`its property "cost" is %q; make it a number`, value)
		}
		m.Cost = &cost
	}
	return m.checked()
}

// Extra returns a custom property as text, whatever the case of its key.
func Extra(extras map[string]any, key string) (string, bool) {
	for _, k := range slices.Sorted(maps.Keys(extras)) {
		if strings.EqualFold(k, key) && extras[k] != nil {
			return strings.TrimSpace(fmt.Sprint(extras[k])), true
		}
	}
	return "", false
}

func (m Markup) checked() (Markup, error) {
	if is(m.Collision) && is(m.Decoration) {
		return Markup{}, errors.New(`it is marked both "collision" and "decoration"; keep one, or mark it "ignore"`)
	}
	if m.Cost != nil && !(*m.Cost >= leastCost && *m.Cost <= mostCost) {
		return Markup{}, fmt.Errorf("its cost is %g; make it from %d (plain ground) to %d", *m.Cost, leastCost, mostCost)
	}
	return m, nil
}
