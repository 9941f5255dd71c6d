package main

type windowCmd struct {
	modelFlags
	playFlags
	crowdFlags
	lookFlags
	Size size `default:"1280x720" placeholder:"WxH" help:"The window's size (default: 1280x720)."`
	deviceFlags
}

func (cmd *windowCmd) AfterApply() error { return cmd.checkWith(&cmd.modelFlags) }
