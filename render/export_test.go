package render

// NewOffscreenIn makes an Offscreen that draws to a format of its caller's choice, as a Window may have to.
var NewOffscreenIn = newOffscreen

// AwaitedPipelines counts the pipelines that frames have waited for.
func (h *host) AwaitedPipelines() int {
	return h.renderer.pipelines.awaited + h.renderer.passes.Awaited
}

// FinishCompiling waits for the pipelines that are compiling on another thread.
func (h *host) FinishCompiling() { h.renderer.pipelines.aside.running.Wait() }
