package fbx

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/throng/throng/internal/formats/reading"
)

// BinarySignature is how a binary file begins.
const BinarySignature = "Kaydara FBX Binary"

const (
	endianFlagAt     = 22
	headerSize       = 27
	wideOffsetsSince = 7500
)

// A binaryParser reads forward through a binary file. After an error it reads zeros.
type binaryParser struct {
	load  *reading.Load
	data  []byte
	at    int
	order binary.ByteOrder
	width int // of a record's offsets and counts
	err   error
}

func parseBinary(data []byte, load *reading.Load) (document, error) {
	if len(data) < headerSize {
		return document{}, damaged("it ends inside its header")
	}
	p := &binaryParser{load: load, data: data, at: endianFlagAt + 1, order: binary.LittleEndian, width: 4}
	if data[endianFlagAt] != 0 {
		p.order = binary.BigEndian
	}
	doc := document{root: new(record), version: int(p.unsigned(4)), order: p.order}
	if doc.version >= wideOffsetsSince {
		p.width = 8
	}
	if err := checkVersion(doc.version); err != nil {
		return doc, err
	}
	// The list ends with an empty record, and what follows that is not needed.
	for ended := false; !ended && p.err == nil; {
		if p.at == len(data) && doc.root.child("Connections") != nil {
			break
		}
		ended = !p.readChild(doc.root, len(data), 0)
	}
	return doc, p.err
}

func (p *binaryParser) fail(at int, err error) {
	if p.err == nil && err != nil {
		p.err = fmt.Errorf("byte %d: %w", at, err)
	}
}

func (p *binaryParser) take(size uint64) []byte {
	if size > uint64(len(p.data)-p.at) {
		p.fail(p.at, damaged("it is cut short"))
	}
	if p.err != nil {
		return nil
	}
	p.at += int(size)
	return p.data[p.at-int(size) : p.at]
}

func (p *binaryParser) unsigned(size int) uint64 {
	switch b := p.take(uint64(size)); len(b) {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(p.order.Uint16(b))
	case 4:
		return uint64(p.order.Uint32(b))
	case 8:
		return p.order.Uint64(b)
	}
	return 0
}

// readChild adds the next record to parent, which ends at limit. It returns false at the end of the list.
func (p *binaryParser) readChild(parent *record, limit, depth int) bool {
	start := p.at
	end, count, valueBytes := p.unsigned(p.width), p.unsigned(p.width), p.unsigned(p.width)
	name := p.take(p.unsigned(1))
	switch {
	case end == 0:
		return false
	case end > uint64(len(p.data)):
		p.fail(start, damaged("it is cut short, inside the record %.40q", name))
	case end > uint64(limit) || end < uint64(p.at) || valueBytes > end-uint64(p.at) || count > valueBytes:
		p.fail(start, damaged("the record %.40q does not fit where it stands", name))
	case depth >= maxNesting:
		p.fail(start, tooDeep())
	default:
		p.fail(start, p.load.Spend(1, recordSize+valueSize*int(count)))
	}
	if p.err != nil {
		return false
	}
	if depth == 0 {
		p.load.Report("records", start, len(p.data))
	}
	r := &record{name: string(name), values: make([]value, count)}
	valuesEnd := p.at + int(valueBytes)
	for i := 0; i < len(r.values) && p.err == nil; i++ {
		r.values[i] = p.readValue()
	}
	if p.at > valuesEnd {
		p.fail(start, damaged("the values of %.40q overrun their record", name))
	}
	p.at = valuesEnd
	for more := true; more && p.at < int(end); {
		more = p.readChild(r, int(end), depth+1)
	}
	p.at, parent.children = int(end), append(parent.children, r)
	return p.err == nil
}

func (p *binaryParser) readValue() value {
	switch code := byte(p.unsigned(1)); code {
	case 'B', 'C', 'Z':
		return integer(int64(p.unsigned(1)))
	case 'Y':
		return integer(int64(int16(p.unsigned(2))))
	case 'I':
		return integer(int64(int32(p.unsigned(4))))
	case 'L':
		return integer(int64(p.unsigned(8)))
	case 'F':
		return fraction(float64(math.Float32frombits(uint32(p.unsigned(4)))))
	case 'D':
		return fraction(math.Float64frombits(p.unsigned(8)))
	case 'S':
		return value{kind: textValue, data: p.take(p.unsigned(4))}
	case 'R':
		return value{kind: bytesValue, data: p.take(p.unsigned(4))}
	case 'b', 'c', 'i', 'l', 'f', 'd':
		count, encoding := p.unsigned(4), p.unsigned(4)
		if encoding > 1 {
			p.fail(p.at-4, damaged("an array has the unknown encoding %d", encoding))
		}
		return value{kind: arrayValue, element: code, deflated: encoding == 1, whole: int64(count), data: p.take(p.unsigned(4))}
	default:
		p.fail(p.at-1, damaged("a value has the unknown type %q", code))
		return value{}
	}
}
