package gpu

import (
	"errors"
	"fmt"
	"slices"
)

// The SPIR-V opcodes that specialising reads or writes.
const (
	opTypeBool          = 20
	opConstantTrue      = 41
	opConstantFalse     = 42
	opConstant          = 43
	opSpecConstantTrue  = 48
	opSpecConstantFalse = 49
	opSpecConstant      = 50
	opSpecConstantOp    = 52
	opDecorate          = 71
	opIAdd              = 128
	opLogicalOr         = 166
	opLogicalAnd        = 167
	opLogicalNot        = 168
	opSelect            = 169
	opIEqual            = 170
	opINotEqual         = 171

	decorationSpecID = 1
	headerWords      = 5
)

// specialise turns a module's specialisation constants into plain ones; constants[i] is the bits of
// constant_id i, and views is [ViewsConstant]. Vulkan can do the same, but SwiftShader then keeps every
// branch that they rule out, and runs it with its lanes masked off.
//
// It knows bools and 32-bit scalars, and refuses a module that asks for more.
func specialise(module, constants []uint32, views bool) ([]uint32, error) {
	out := slices.Clone(module[:headerWords])
	values, given, boolType := map[uint32]uint32{}, map[uint32]uint32{}, uint32(0)
	define := func(kind, id, value uint32) {
		if chosen, ok := given[id]; ok {
			value = chosen
		}
		switch {
		case kind != boolType:
			out, values[id] = append(out, 4<<16|opConstant, kind, id, value), value
		case value != 0:
			out, values[id] = append(out, 3<<16|opConstantTrue, kind, id), 1
		default:
			out, values[id] = append(out, 3<<16|opConstantFalse, kind, id), 0
		}
	}
	for rest := module[headerWords:]; len(rest) > 0; {
		op, length := rest[0]&0xFFFF, int(rest[0]>>16)
		if length == 0 || length > len(rest) {
			return nil, errors.New("the SPIR-V is truncated")
		}
		words := rest[:length]
		rest = rest[length:]
		switch {
		case op == opDecorate && words[2] == decorationSpecID:
			if int(words[3]) < len(constants) {
				given[words[1]] = constants[words[3]]
			} else if words[3] == ViewsConstant {
				given[words[1]] = bool32(views)
			}
		case op == opConstantTrue || op == opSpecConstantTrue:
			define(words[1], words[2], 1)
		case op == opConstantFalse || op == opSpecConstantFalse:
			define(words[1], words[2], 0)
		case (op == opConstant || op == opSpecConstant) && length == 4:
			define(words[1], words[2], words[3])
		case op == opSpecConstant:
			return nil, errors.New("a shader has a specialisation constant of over 32 bits")
		case op == opSpecConstantOp:
			var operands [3]uint32
			for i, id := range words[4:min(length, 7)] {
				var known bool
				if operands[i], known = values[id]; !known {
					return nil, errors.New("a shader derives a specialisation constant from what is no 32-bit scalar")
				}
			}
			value, err := fold(words[3], operands[0], operands[1], operands[2])
			if err != nil {
				return nil, err
			}
			define(words[1], words[2], value)
		default:
			if op == opTypeBool {
				boolType = words[1]
			}
			out = append(out, words...)
		}
	}
	return out, nil
}

// fold knows the operations that Throng's shaders apply to their constants.
func fold(op, a, b, c uint32) (uint32, error) {
	switch op {
	case opIAdd:
		return a + b, nil
	case opLogicalOr:
		return a | b, nil
	case opLogicalAnd:
		return a & b, nil
	case opLogicalNot:
		return bool32(a == 0), nil
	case opIEqual:
		return bool32(a == b), nil
	case opINotEqual:
		return bool32(a != b), nil
	case opSelect:
		if a != 0 {
			return b, nil
		}
		return c, nil
	}
	return 0, fmt.Errorf("a shader applies SPIR-V operation %d to a specialisation constant, which fold must learn", op)
}
