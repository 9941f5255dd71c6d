package gpu

import (
	"cmp"
	"runtime"
	"sync"
)

// A PipelineBatch compiles pipelines side by side, on all processors. The zero value is ready.
type PipelineBatch struct {
	jobs []pipelineJob
}

type pipelineJob struct {
	compile  func() (*Pipeline, error)
	store    func(*Pipeline)
	pipeline *Pipeline
	err      error
}

// CompileInto adds to a batch the pipeline for one key of a map, unless the map has it or the batch will make it.
// Until the batch has run, the map holds nil there.
func CompileInto[Key comparable](b *PipelineBatch, pipelines map[Key]*Pipeline, key Key, compile func() (*Pipeline, error)) {
	if _, known := pipelines[key]; known {
		return
	}
	pipelines[key] = nil
	b.jobs = append(b.jobs, pipelineJob{compile: compile, store: func(p *Pipeline) {
		if pipelines[key] = p; p == nil {
			delete(pipelines, key)
		}
	}})
}

// Run compiles the batch, and returns the first error. The pipelines that did compile are kept.
func (b *PipelineBatch) Run() (err error) {
	var running sync.WaitGroup
	processors := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := range b.jobs {
		processors <- struct{}{}
		running.Go(func() {
			b.jobs[i].pipeline, b.jobs[i].err = b.jobs[i].compile()
			<-processors
		})
	}
	running.Wait()
	for _, job := range b.jobs {
		job.store(job.pipeline)
		err = cmp.Or(err, job.err)
	}
	b.jobs = nil
	return err
}
