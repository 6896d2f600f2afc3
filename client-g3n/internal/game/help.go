package game

import "github.com/throng-crowd/throng/client-g3n/internal/hud"

// helpRows lists the controls.
func (g *Game) helpRows() []hud.Row {
	var rows []hud.Row
	add := func(keys, what string) { rows = append(rows, hud.Row{Label: keys, Value: what}) }
	add("W A S D", "Walk; with Shift, run")
	add("Mouse, arrows", "Look round")
	add("Esc, click", "Free the mouse, take it again")
	add("V", "First or third person")
	add("F", "Free camera; E and Q rise and sink")
	add("I", "Show what the NPC in the middle is doing")
	add("Click", "Keep showing that NPC")
	add("M, Tab", "Minimap, whole HUD")
	add("L", "Moods and links")
	rows = append(rows, g.signalRows()...)
	if g.options.Host != nil {
		add("O", "Place or lift an obstacle")
	}
	if g.options.Pacer != nil {
		add("P", "Pause the world")
		add("−  =  0", "Slower, faster, real time")
	}
	for _, mode := range g.options.Modes {
		_, key, name := mode.Key()
		add(key, name)
	}
	add("F11, F12", "Full screen, screenshot")
	add("Ctrl Q", "Quit")
	add("H", "This help")
	return rows
}
