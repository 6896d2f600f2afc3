package behavior

// Moods returns the label of each state's mental state, which may be empty.
func (p *Program) Moods() []string {
	moods := make([]string, len(p.states))
	for i := range p.states {
		moods[i] = p.states[i].source.Mood
	}
	return moods
}
