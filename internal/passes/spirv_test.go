package passes

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/shaders"
)

// The SPIR-V opcodes, decorations and storage classes that reflectShaders reads.
const (
	opTypeInt, opTypeFloat, opTypeVector, opTypeMatrix         = 21, 22, 23, 24
	opTypeArray, opTypeStruct, opTypePointer, opConstant       = 28, 30, 32, 43
	opFunctionCall, opVariable, opLoad, opStore, opCopyMemory  = 57, 59, 61, 62, 63
	opAccessChain, opInBoundsAccessChain, opCopyObject         = 65, 66, 83
	opDecorate, opMemberDecorate, opSelect, opPhi              = 71, 72, 169, 245
	opAtomicLoad, opAtomicStore, opAtomicExchange, opAtomicXor = 227, 228, 229, 242

	arrayStride, bindingNumber, descriptorSet, memberOffset = 6, 33, 34, 35

	uniformConstantClass, uniformClass, pushConstantClass, storageBufferClass = 0, 2, 9, 12
)

// A usage is what shaders' instructions do through one binding, whatever its qualifiers claim.
type usage struct {
	kind          gpu.BindingKind
	read, written bool
}

// A reflection is what some shaders that share set 0 do with it.
type reflection struct {
	bindings map[int]usage
	pushSize int
}

func reflectShaders(names ...string) (reflection, error) {
	r := reflection{bindings: map[int]usage{}}
	for _, name := range names {
		code, err := shaders.SPIRV(name)
		if err != nil {
			return r, err
		}
		var instructions [][]uint32
		for words := gpu.Slice[uint32](code)[5:]; len(words) > 0; words = words[words[0]>>16:] {
			instructions = append(instructions, words[:words[0]>>16])
		}
		if err := r.follow(instructions, r.declare(instructions)); err != nil {
			return r, fmt.Errorf("%s: %w", name, err)
		}
	}
	return r, nil
}

// declare reads the declarations, and returns the binding of each variable in set 0.
func (r *reflection) declare(instructions [][]uint32) map[uint32]int {
	type decoration struct{ id, kind uint32 }
	kinds := map[uint32]gpu.BindingKind{uniformConstantClass: gpu.Texture, uniformClass: gpu.UniformBuffer, storageBufferClass: gpu.StorageBuffer}
	decorations, constants := map[decoration]uint32{}, map[uint32]uint32{}
	sizes := map[uint32]uint32{} // of each type, and of what each type of pointer points to
	variables := map[uint32]int{}
	for _, w := range instructions {
		switch op := w[0] & 0xFFFF; {
		case op == opDecorate && len(w) > 3:
			decorations[decoration{w[1], w[2]}] = w[3]
		case op == opMemberDecorate && w[3] == memberOffset:
			last := decoration{w[1], memberOffset}
			decorations[last] = max(decorations[last], w[4])
		case op == opConstant:
			constants[w[2]] = w[3]
		case op == opTypeInt || op == opTypeFloat:
			sizes[w[1]] = w[2] / 8
		case op == opTypeVector || op == opTypeMatrix:
			sizes[w[1]] = sizes[w[2]] * w[3]
		case op == opTypeArray:
			sizes[w[1]] = decorations[decoration{w[1], arrayStride}] * constants[w[3]]
		case op == opTypeStruct:
			sizes[w[1]] = decorations[decoration{w[1], memberOffset}] + sizes[w[len(w)-1]]
		case op == opTypePointer:
			sizes[w[1]] = sizes[w[3]]
		case op == opVariable && w[3] == pushConstantClass:
			r.pushSize = max(r.pushSize, int(sizes[w[1]]))
		case op == opVariable:
			if number, bound := decorations[decoration{w[2], bindingNumber}]; bound && decorations[decoration{w[2], descriptorSet}] == 0 {
				kind := kinds[w[3]]
				if number >= gpu.ViewBindings {
					number, kind = number-gpu.ViewBindings, gpu.ViewedBuffer
				}
				u := r.bindings[int(number)]
				if u.kind != gpu.ViewedBuffer {
					u.kind = kind
				}
				variables[w[2]], r.bindings[int(number)] = int(number), u
			}
		}
	}
	return variables
}

// follow traces pointers from the variables to every load, store and atomic.
func (r *reflection) follow(instructions [][]uint32, pointers map[uint32]int) error {
	note := func(pointer uint32, read, written bool) {
		if number, bound := pointers[pointer]; bound {
			u := r.bindings[number]
			r.bindings[number] = usage{u.kind, u.read || read, u.written || written}
		}
	}
	isPointer := func(id uint32) bool { _, is := pointers[id]; return is }
	for _, w := range instructions {
		switch op := w[0] & 0xFFFF; {
		case (op == opAccessChain || op == opInBoundsAccessChain || op == opCopyObject) && isPointer(w[3]):
			pointers[w[2]] = pointers[w[3]]
		case op == opLoad || op == opAtomicLoad:
			note(w[3], true, false)
		case op == opStore || op == opAtomicStore:
			note(w[1], false, true)
		case op == opCopyMemory:
			note(w[1], false, true)
			note(w[2], true, false)
		case op >= opAtomicExchange && op <= opAtomicXor:
			note(w[3], true, true)
		case (op == opFunctionCall || op == opSelect || op == opPhi) && slices.ContainsFunc(w[3:], isPointer):
			return fmt.Errorf("a pointer into a binding passes through operation %d, which the test cannot follow", op)
		}
	}
	return nil
}
