package game

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/protocol"
)

const signalKeys = 9 // the digits from 1

// sentSignal awaits the server's word.
type sentSignal struct {
	name   string
	result <-chan *protocol.Result
}

// playersSignals returns the names of the signals that have a key, in the order of their keys.
func (g *Game) playersSignals() (names []string) {
	for _, s := range g.news.world.Signals {
		if s.Players && len(names) < signalKeys {
			names = append(names, s.Name)
		}
	}
	return names
}

func (g *Game) signalRows() (rows []hud.Row) {
	for i, name := range g.playersSignals() {
		rows = append(rows, hud.Row{Label: strconv.Itoa(i + 1), Value: "Set off " + name})
	}
	return rows
}

// signal sends one of the players' signals, counted from zero. In a mode the digits are the mode's.
func (g *Game) signal(index int) {
	names := g.playersSignals()
	if index >= len(names) || g.controls.mode != nil {
		return
	}
	name := names[index]
	g.signals = append(g.signals, sentSignal{name, g.state.Conn.Send(protocol.Command{Do: protocol.DoSignal, Name: name})})
	if g.news.pace.Paused {
		g.Say(fmt.Sprintf("The world is paused, so %q waits until it runs.", name))
	}
}

func (g *Game) hearOfSignals() {
	g.signals = slices.DeleteFunc(g.signals, func(s sentSignal) bool {
		select {
		case result := <-s.result:
			switch {
			case result == nil:
				g.refused(fmt.Sprintf("%q may not have been set off", s.name), "the connection was lost")
			case result.Refused != "":
				g.refused(fmt.Sprintf("%q was not set off", s.name), result.Text)
			default:
				g.Say(fmt.Sprintf("You set off %q.", s.name))
			}
			return true
		default:
			return false
		}
	})
}

// refused says for a few seconds what the server would not do, and why.
func (g *Game) refused(what, why string) {
	g.board.post(hud.Banner{Title: what, Text: why, Color: hud.Notice})
}
