package behavior

import (
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
)

var actions = []config.Kind{
	{Name: "idle", Doc: "Stand still.", Settings: &idle{}},
	{Name: "wander", Doc: "Walk long legs with no aim, and pause now and then.", Settings: &wander{}},
	{Name: "go_to", Doc: "Walk to a place or a point.", Settings: &goTo{}},
	{Name: "visit", Doc: "Go from one point of interest to the next, and stay a while at each. It is done when none is left.", Settings: &visit{}},
	{Name: "patrol", Doc: "Walk a route, point by point.", Settings: &patrol{}},
	{Name: "follow", Doc: "Keep behind or beside somebody.", Settings: &follow{}},
	{Name: "fetch", Doc: "Find members of its group, from their last known place on, and have them follow.", Settings: &fetch{}},
	{Name: "assist", Doc: "Go to somebody injured, and have them follow with its support.", Settings: &assist{}},
	{Name: "part", Doc: "Stop following, or stop leading. It takes one tick.", Settings: &parting{}},
	{Name: "lie", Doc: "Stay on the spot, as an obstacle that nobody can push.", Settings: &lie{}},
	{Name: "flee", Doc: "Get away from somebody or something.", Settings: &flee{}},
	{Name: "face", Doc: "Stand and look at somebody or something.", Settings: &face{}},
	{Name: "play", Doc: "Stand and show the state's clip, by default for 2 s.", Settings: &play{}},
	{Name: "say", Doc: "Stand and say a line, by default for as long as it takes to read.", Settings: &say{}},
	{Name: "set", Doc: "Set variables. It takes no time.", Settings: &set{}},
	{Name: "note", Doc: "Leave a note for a study. It takes no time.", Settings: &takeNote{}},
	{Name: "signal", Doc: "Send a signal to those nearby. It takes no time.", Settings: &signal{}},
	{Name: "use", Doc: "Claim a free slot of a place, walk to it and stay.", Settings: &use{}},
	{Name: "queue", Doc: "Walk to a place, wait in its line, and use a slot in turn.", Settings: &queue{}},
	{Name: "game", Doc: "Do one of the game's own actions, in a Go program that embeds the server.", Settings: &gameAction{}},
	{Name: "shelter", Doc: "Walk to the best refuge that the person knows, and be taken in.", Settings: &shelter{}},
	{Name: "escape", Doc: "Get out of danger by a short way.", Settings: &escape{}},
	{Name: "travel", Doc: "Walk the trip that a timetable gave it, beside its friends, and go in at the end.", Settings: &travel{}},
	{Name: "leave", Doc: "Walk to an exit and go, as soon as no player sees it.", Settings: &leave{}},
}

// Action is the settings of what a state does.
type Action interface {
	// compile checks the settings, whose scope is the state's, and returns the task. It must leave
	// them unchanged, since a reload compares them, and it may adjust the state.
	compile(c *compiler, at diag.Scope, s *state) task
}

// A task is shared by everyone in its state: what it must remember goes in [mind.memory].
// Both methods are parts of a thought, and must not allocate.
type task interface {
	start(t *thought) result
	update(t *thought) result // at each later thought, until the result is not running
}

// passive is the update of a task that has nothing to do once it has started.
type passive struct{}

func (passive) update(*thought) result { return running }

// result is how an action stands.
type result uint8

const (
	running result = iota
	done
	unreachable // there is no way there
	stuck       // there is a way, but it made no progress
	full        // every slot and queue is taken
	missing     // nobody, or no such place, is in range
	seen        // a player keeps the exit in view
	failed      // one of the game's own actions says so
)

var resultNames = []string{"running", "done", "unreachable", "stuck", "full", "missing", "seen", "failed"}

func (r result) failed() bool { return r > done }
