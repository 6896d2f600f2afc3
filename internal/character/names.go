package character

import (
	"regexp"
	"slices"
	"strings"
)

// clipCalled finds a clip by its name: exactly, in any case, or without the "Armature|" that editors put first.
func clipCalled(clips []string, name string) int {
	for _, same := range []func(string) bool{
		func(clip string) bool { return clip == name },
		func(clip string) bool { return strings.EqualFold(clip, name) },
		func(clip string) bool { return strings.EqualFold(clip[strings.LastIndexByte(clip, '|')+1:], name) },
	} {
		if i := slices.IndexFunc(clips, same); i >= 0 {
			return i
		}
	}
	return -1
}

// wordsOf splits "mixamorig:LeftFoot" and "Sit_Chair_Idle" into words in lower case.
func wordsOf(name string) []string {
	name = wordEnd.ReplaceAllString(name, "$1$3 $2$4")
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !('a' <= r && r <= 'z') && r < 0x80 })
}

var wordEnd = regexp.MustCompile(`([a-z])([A-Z])|([A-Z])([A-Z][a-z])`)

// usage is how people name a standard clip.
type usage struct{ names, welcome string }

var usages = map[string]usage{
	"idle": {"idle idling stand standing breathing survey", "breathing"},
	"walk": {"walk walking walkcycle stroll", ""},
	"run":  {"run running runcycle jog jogging sprint", ""},
	"sit":  {"sit sitting seated", "idle chair bench"},
	"wave": {"wave waving greet greeting hello", "idle"},
	"talk": {"talk talking speak speaking chat", "idle"},
}

const (
	// harmless words say nothing of what a clip does.
	harmless = "a loop cycle forward forwards fwd normal anim action armature in place"
	// otherwise marks a clip that does something else, or only leads into the one that is wanted.
	otherwise = "back backward backwards bwd left right strafe turn start stop enter exit to up down jump fall attack " +
		"shoot death die hit crouch crouching swim lie lying sit sitting seated"
)

func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// usualClip finds the clip that is plainest named as one of [Standard], or −1.
func usualClip(clips []string, standard string) int {
	best, least := -1, 0
	for i, clip := range clips {
		if oddness, fits := usages[standard].judge(wordsOf(clip)); fits && (best < 0 || oddness < least) {
			best, least = i, oddness
		}
	}
	return best
}

func (u usage) judge(words []string) (oddness int, fits bool) {
	for _, word := range words {
		switch rank := slices.Index(strings.Fields(u.names), word); {
		case rank >= 0 && !fits:
			oddness, fits = oddness+rank/2, true
		case rank >= 0 || listed(harmless, word):
		case listed(u.welcome, word):
			oddness--
		case listed(otherwise, word):
			return 0, false
		default:
			oddness += 4
		}
	}
	return oddness, fits
}

// boneCalled finds the first bone, and so the one nearest the root, with a word from each list in its name.
func boneCalled(bones []Bone, lists ...string) int {
	const helpers = "ik target pole ctrl control roll twist end top nub mch"
	return slices.IndexFunc(bones, func(bone Bone) bool {
		words := wordsOf(bone.Name)
		has := func(list string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return listed(list, word) })
		}
		return bone.Parent >= 0 && !has(helpers) && !slices.ContainsFunc(lists, func(list string) bool { return !has(list) })
	})
}

func headOf(bones []Bone) int { return boneCalled(bones, "head") }

func feetOf(bones []Bone) [2]int {
	return [2]int{boneCalled(bones, "foot ankle", "l left"), boneCalled(bones, "foot ankle", "r right")}
}
