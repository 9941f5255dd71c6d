package gpu

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/throng/throng/internal/vulkan"
)

// PipelineLayout is the sets and push constants that pipelines take.
type PipelineLayout struct {
	object
	pushStages Stage
	pushSize   int
}

// NewPipelineLayout makes a layout of sets numbered from 0, and pushSize bytes of push constants.
func (d *Device) NewPipelineLayout(pushStages Stage, pushSize int, sets ...*SetLayout) (*PipelineLayout, error) {
	if err := d.checkLayout(pushSize, sets); err != nil {
		return nil, err
	}
	var a vulkan.Arena
	defer a.Free()
	handles := make([]uint64, len(sets))
	for i, s := range sets {
		handles[i] = s.handle
	}
	o, err := create(d, "pipeline layout", &a, vulkan.PipelineLayoutCreateInfo{
		SetLayoutCount: uint32(len(sets)), PSetLayouts: vulkan.Put(&a, handles...),
		PushConstantRangeCount: bool32(pushSize > 0),
		PPushConstantRanges:    vulkan.Put(&a, vulkan.PushConstantRange{StageFlags: uint32(pushStages), Size: uint32(pushSize)}),
	}, d.vk.CreatePipelineLayout, d.vk.DestroyPipelineLayout)
	if err != nil {
		return nil, err
	}
	return &PipelineLayout{o, pushStages, pushSize}, nil
}

func (d *Device) checkLayout(pushSize int, sets []*SetLayout) error {
	err := cmp.Or(
		within("the size of the push constants", pushSize, d.Limits.MaxPushConstants),
		within("the number of bound sets", len(sets), d.Limits.MaxBoundSets),
	)
	for _, stage := range []Stage{Vertex, Fragment, Compute} {
		count := map[BindingKind]int{}
		for _, s := range sets {
			for _, b := range s.bindings {
				if b.Stages&stage != 0 {
					count[b.Kind]++
				}
			}
		}
		err = cmp.Or(err,
			within("the number of storage buffers in one shader (maxPerStageDescriptorStorageBuffers)", count[StorageBuffer]+count[ViewedBuffer], d.Limits.MaxStorageBuffers),
			within("the number of textures in one shader (maxPerStageDescriptorSampledImages)", count[Texture]+count[ViewedBuffer], d.Limits.MaxSampledImages),
		)
	}
	return err
}

// Destroy frees the layout.
func (l *PipelineLayout) Destroy() {
	if l != nil {
		l.destroy()
	}
}

// Pipeline is a compute or graphics pipeline.
type Pipeline struct {
	object
	layout    *PipelineLayout
	bindPoint uint32
}

// Destroy frees the pipeline and leaves its layout.
func (p *Pipeline) Destroy() {
	if p != nil {
		p.destroy()
	}
}

// NewComputePipeline makes a pipeline from SPIR-V. constants[i] is the bits of constant_id i.
func (d *Device) NewComputePipeline(layout *PipelineLayout, spirv []byte, constants ...uint32) (*Pipeline, error) {
	var a vulkan.Arena
	defer a.Free()
	module, stage, err := d.shaderStage(&a, Compute, spirv, constants)
	if err != nil {
		return nil, err
	}
	defer module.destroy()
	o, err := create(d, "pipeline", &a, vulkan.ComputePipelineCreateInfo{Stage: stage, Layout: layout.handle},
		onePipeline(d, d.vk.CreateComputePipelines), d.vk.DestroyPipeline)
	if err != nil {
		return nil, err
	}
	return &Pipeline{o, layout, vulkan.PipelineBindPointCompute}, nil
}

// onePipeline gives a command that makes many pipelines the shape of the other vkCreate commands.
func onePipeline[Info any](d *Device, many func(uintptr, uint64, uint32, *Info, *uint64) (vulkan.Result, error)) func(uintptr, *Info, *uint64) error {
	return func(device uintptr, info *Info, handle *uint64) error {
		_, err := many(device, d.cache.Load(), 1, info, handle)
		return err
	}
}

// shaderStage returns a module, to be destroyed once the pipeline is made, and the stage that runs it.
func (d *Device) shaderStage(a *vulkan.Arena, stage Stage, spirv []byte, constants []uint32) (object, vulkan.PipelineShaderStageCreateInfo, error) {
	const magic, headerSize = 0x07230203, 20
	if len(spirv) < headerSize || len(spirv)%4 != 0 || binary.LittleEndian.Uint32(spirv) != magic {
		return object{}, vulkan.PipelineShaderStageCreateInfo{}, errors.New("the shader is not SPIR-V")
	}
	code, err := specialise(Slice[uint32](slices.Clone(spirv)), constants, d.ViewsWholeBuffers())
	if err != nil {
		return object{}, vulkan.PipelineShaderStageCreateInfo{}, err
	}
	module, err := create(d, "shader module", a, vulkan.ShaderModuleCreateInfo{
		CodeSize: uintptr(4 * len(code)), PCode: (*uint32)(vulkan.Raw(a, code...)),
	}, d.vk.CreateShaderModule, d.vk.DestroyShaderModule)
	info := vulkan.PipelineShaderStageCreateInfo{Stage: uint32(stage), Module: module.handle, PName: a.String("main")}
	return module, *vulkan.Put(a, info), err
}

// Cull says which faces are not drawn. The zero value draws both.
type Cull uint32

// Back faces are those that wind clockwise.
const (
	CullBack  Cull = vulkan.CullModeBackBit
	CullFront Cull = vulkan.CullModeFrontBit
)

// Compare is a depth test. The zero value neither tests nor writes.
type Compare uint32

// The depth tests.
const (
	Less    Compare = vulkan.CompareOpLess
	Greater Compare = vulkan.CompareOpGreater
)

// Blend says how a fragment joins the colour beneath. The zero value replaces it.
type Blend int

// The ways to blend. In each, the fragment's alpha is laid over the alpha beneath.
const (
	BlendAlpha         Blend = iota + 1 // lays a fragment over the colour by its alpha
	BlendPremultiplied                  // likewise, for a fragment whose colour is already weighed
	BlendMultiply                       // multiplies the colour by the fragment's
)

// VertexBuffer describes one bound vertex buffer.
type VertexBuffer struct {
	Stride      int
	PerInstance bool
	Attributes  []Attribute
}

// Attribute is one input of a vertex shader.
type Attribute struct {
	Location int
	Format   Format
	Offset   int
}

// GraphicsDesc describes a pipeline that draws lists of triangles. Viewport and scissor are set while recording.
type GraphicsDesc struct {
	Layout           *PipelineLayout
	Vertex, Fragment []byte   // SPIR-V; Fragment may be nil
	Constants        []uint32 // by constant_id, for both stages
	VertexBuffers    []VertexBuffer

	Pass      uint64 // a VkRenderPass, ours or a host's; 0 for dynamic rendering
	Subpass   int
	Samples   int  // 0 is 1
	DepthOnly bool // the subpass has no colour attachment; otherwise it has one
	// These are the attachments, for dynamic rendering.
	ColorFormat, DepthFormat, StencilFormat Format

	Cull      Cull
	Wireframe bool // needs Features.FillModeNonSolid
	Blend     Blend

	DepthTest            Compare
	DepthWrite           bool
	DepthBias, SlopeBias float32
}

// NewGraphicsPipeline makes a graphics pipeline.
func (d *Device) NewGraphicsPipeline(desc GraphicsDesc) (*Pipeline, error) {
	if desc.Wireframe && !d.Features.FillModeNonSolid {
		return nil, fmt.Errorf("%w: it cannot draw wireframes (fillModeNonSolid)", ErrLimit)
	}
	var a vulkan.Arena
	defer a.Free()
	vertex, stage, err := d.shaderStage(&a, Vertex, desc.Vertex, desc.Constants)
	if err != nil {
		return nil, err
	}
	defer vertex.destroy()
	stages := []vulkan.PipelineShaderStageCreateInfo{stage}
	if desc.Fragment != nil {
		fragment, stage, err := d.shaderStage(&a, Fragment, desc.Fragment, desc.Constants)
		if err != nil {
			return nil, err
		}
		defer fragment.destroy()
		stages = append(stages, stage)
	}
	o, err := create(d, "pipeline", &a, desc.info(&a, stages), onePipeline(d, d.vk.CreateGraphicsPipelines), d.vk.DestroyPipeline)
	if err != nil {
		return nil, err
	}
	return &Pipeline{o, desc.Layout, vulkan.PipelineBindPointGraphics}, nil
}

func (desc *GraphicsDesc) info(a *vulkan.Arena, stages []vulkan.PipelineShaderStageCreateInfo) vulkan.GraphicsPipelineCreateInfo {
	var rendering unsafe.Pointer
	if desc.Pass == 0 {
		rendering = vulkan.Raw(a, vulkan.PipelineRenderingCreateInfo{
			ColorAttachmentCount: bool32(!desc.DepthOnly), PColorAttachmentFormats: vulkan.Put(a, uint32(desc.ColorFormat)),
			DepthAttachmentFormat: uint32(desc.DepthFormat), StencilAttachmentFormat: uint32(desc.StencilFormat),
		})
	}
	return vulkan.GraphicsPipelineCreateInfo{
		PNext:      rendering,
		StageCount: uint32(len(stages)), PStages: vulkan.Put(a, stages...),
		PVertexInputState:   vulkan.Put(a, desc.vertexInput(a)),
		PInputAssemblyState: vulkan.Put(a, vulkan.PipelineInputAssemblyStateCreateInfo{Topology: vulkan.PrimitiveTopologyTriangleList}),
		PViewportState:      vulkan.Put(a, vulkan.PipelineViewportStateCreateInfo{ViewportCount: 1, ScissorCount: 1}),
		PRasterizationState: vulkan.Put(a, vulkan.PipelineRasterizationStateCreateInfo{
			PolygonMode:     bool32(desc.Wireframe) * vulkan.PolygonModeLine,
			CullMode:        uint32(desc.Cull),
			DepthBiasEnable: bool32(desc.DepthBias != 0 || desc.SlopeBias != 0),
			LineWidth:       1, DepthBiasConstantFactor: desc.DepthBias, DepthBiasSlopeFactor: desc.SlopeBias,
		}),
		PMultisampleState: vulkan.Put(a, vulkan.PipelineMultisampleStateCreateInfo{RasterizationSamples: uint32(cmp.Or(desc.Samples, 1))}),
		PDepthStencilState: vulkan.Put(a, vulkan.PipelineDepthStencilStateCreateInfo{
			DepthTestEnable: bool32(desc.DepthTest != 0), DepthWriteEnable: bool32(desc.DepthWrite), DepthCompareOp: uint32(desc.DepthTest),
		}),
		PColorBlendState: vulkan.Put(a, vulkan.PipelineColorBlendStateCreateInfo{
			AttachmentCount: bool32(!desc.DepthOnly), PAttachments: vulkan.Put(a, desc.blend()),
		}),
		PDynamicState: vulkan.Put(a, vulkan.PipelineDynamicStateCreateInfo{
			DynamicStateCount: 2, PDynamicStates: vulkan.Put[uint32](a, vulkan.DynamicStateViewport, vulkan.DynamicStateScissor),
		}),
		Layout: desc.Layout.handle, RenderPass: desc.Pass, Subpass: uint32(desc.Subpass),
	}
}

func (desc *GraphicsDesc) vertexInput(a *vulkan.Arena) vulkan.PipelineVertexInputStateCreateInfo {
	var bindings []vulkan.VertexInputBindingDescription
	var attributes []vulkan.VertexInputAttributeDescription
	for i, b := range desc.VertexBuffers {
		bindings = append(bindings, vulkan.VertexInputBindingDescription{Binding: uint32(i), Stride: uint32(b.Stride), InputRate: bool32(b.PerInstance) * vulkan.VertexInputRateInstance})
		for _, at := range b.Attributes {
			attributes = append(attributes, vulkan.VertexInputAttributeDescription{
				Location: uint32(at.Location), Binding: uint32(i), Format: uint32(at.Format), Offset: uint32(at.Offset),
			})
		}
	}
	return vulkan.PipelineVertexInputStateCreateInfo{
		VertexBindingDescriptionCount: uint32(len(bindings)), PVertexBindingDescriptions: vulkan.Put(a, bindings...),
		VertexAttributeDescriptionCount: uint32(len(attributes)), PVertexAttributeDescriptions: vulkan.Put(a, attributes...),
	}
}

func (desc *GraphicsDesc) blend() vulkan.PipelineColorBlendAttachmentState {
	state := vulkan.PipelineColorBlendAttachmentState{
		BlendEnable:         bool32(desc.Blend != 0),
		SrcColorBlendFactor: vulkan.BlendFactorSrcAlpha, DstColorBlendFactor: vulkan.BlendFactorOneMinusSrcAlpha,
		SrcAlphaBlendFactor: vulkan.BlendFactorOne, DstAlphaBlendFactor: vulkan.BlendFactorOneMinusSrcAlpha,
	}
	switch desc.Blend {
	case BlendPremultiplied:
		state.SrcColorBlendFactor = vulkan.BlendFactorOne
	case BlendMultiply:
		state.SrcColorBlendFactor, state.DstColorBlendFactor = vulkan.BlendFactorZero, vulkan.BlendFactorSrcColor
	}
	if desc.Fragment != nil { // without a shader the colour would be undefined
		state.ColorWriteMask = 0b1111
	}
	return state
}
