// Package gpu is the plain Go layer over Vulkan that compute and render are written in.
//
// A [Device] makes resources and may be shared between goroutines. Everything else belongs to one
// owner, who records with a [Frames] and leaves submission to a host. With a [Submitter] as the
// host, a frame is:
//
//	cmd, err := submitter.Begin(slot) // waits for the slot's last frame
//	frames.Begin(slot)
//	rec := frames.Record(cmd)
//	rec.Use(in.As(gpu.ComputeRead), out.As(gpu.ComputeWrite))
//	rec.BindPipeline(pipeline)
//	rec.BindSets(0, set)
//	rec.Dispatch(groups, 1, 1)
//	err = frames.End()
//	err = submitter.Submit(slot, gpu.Sync{})
//
// No caller writes a barrier: each pass declares what it touches to [Recorder.Use]. Every Destroy
// frees at once, and does nothing on nil or a second time; [Frames.Release] waits until the GPU is done.
// Sizes and offsets are in bytes.
package gpu
