package reading

// Choices are what the user asks of a file's content.
type Choices struct {
	Scene    string // a glTF scene's name or number; empty for the default
	TurnVRM0 bool
}

// Scene returns the name or number of the scene to read, or nothing for the default.
func (l *Load) Scene() string { return l.options.Choices.Scene }

// TurnsVRM0 tells whether a VRM 0 model is to be turned to face +Z.
func (l *Load) TurnsVRM0() bool { return l.options.Choices.TurnVRM0 }
