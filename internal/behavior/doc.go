// Package behavior runs the state machines that tell people what to do.
//
// A world's [Settings] are checked by [Check], and compiled against a level's places into a
// [Program]. A [Runner] then gives each body a mind, and each tick lets it sense, think and act.
//
// Thinking runs on all cores. A thought reads the last tick, and writes only the person's own
// mind, variables and intent; whatever touches others is queued, and applied in the order of IDs.
// A mind thinks twice a second, and in between when something happens to it.
//
// The files sort by topic. A topic keeps its state in the runner, and makes it only for a world that uses it.
//
//	settings, compile*, program   from JSON to a program
//	words*                        what an expression may mention
//	actions, do_*                 the actions; a new one is a file, and a line in actions.go
//	runner, attend, thought, act  a tick, and each mind in it
//	sense*, walk, seat*           players and signals; getting somewhere; slots and queues
//	exit*                         doorways, and the choice between them
//	group*                        who walks with whom, and who is related
//	know*                         closures, hazards, refuges and guidance, as each person knows them
//	steer*                        steering terms, visits and the urge to leave
//	health*                       damage
//	game*, orders                 a game's own functions, and a host's orders
//	reload*                       going on with an edited world
//	watch*                        what studies and inspectors read
package behavior
