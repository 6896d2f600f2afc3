package person

import "slices"

// Relation is what ties the members of a group, whether or not they walk together.
type Relation uint8

// The relations.
const (
	Unrelated Relation = iota
	Family
	Friends
	Coworkers
	Help // of an injured person to their helper; no group has it
)

var relationNames = [...]string{"", "family", "friends", "coworkers", "help"}

// String returns the relation as a world writes it.
func (r Relation) String() string { return relationNames[r] }

// Relations returns the names of those that a group may have.
func Relations() []string { return slices.Clone(relationNames[Family:Help]) }

// RelationCalled returns the relation of a name, or Unrelated.
func RelationCalled(name string) Relation {
	return Relation(max(0, slices.Index(relationNames[:Help], name)))
}
