package codec

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/throng/throng/internal/limits"
)

// An Envelope is what stands around a checkpoint: a signature of four letters, a 16-bit version and the
// 32-bit length of the whole before it, and the CRC-32 of all that after it.
type Envelope struct {
	Signature string
	Version   uint16
	Damaged   error // what the errors of damaged bytes wrap
}

const versionAt, lengthAt, bodyAt = 4, 6, 10

// Write appends an envelope around what body writes.
func (e Envelope) Write(to []byte, body func(*Codec) error) ([]byte, error) {
	c := Codec{Data: append(binary.LittleEndian.AppendUint16(append(to, e.Signature...), e.Version), 0, 0, 0, 0), ShareTexts: true}
	if err := body(&c); err != nil {
		return to, err
	}
	own := c.Data[len(to):]
	if len(own)+crc32.Size > limits.CheckpointBytes {
		return to, tooLong(len(own) + crc32.Size)
	}
	binary.LittleEndian.PutUint32(own[lengthAt:], uint32(len(own)+crc32.Size))
	return binary.LittleEndian.AppendUint32(c.Data, crc32.ChecksumIEEE(own)), nil
}

func tooLong(length int) error {
	return fmt.Errorf("a checkpoint of %d bytes is past the limit of %d", length, limits.CheckpointBytes)
}

// Check tells what is wrong with the envelope of some bytes. It reads them all only if their length is right.
func (e Envelope) Check(data []byte) error {
	end := len(data) - crc32.Size
	if len(data) > limits.CheckpointBytes {
		return fmt.Errorf("%w: %w", e.Damaged, tooLong(len(data)))
	}
	if end < bodyAt || !bytes.HasPrefix(data, []byte(e.Signature)) {
		return fmt.Errorf("%w: it does not begin as this kind of checkpoint does, with %s", e.Damaged, e.Signature)
	}
	switch version, length := binary.LittleEndian.Uint16(data[versionAt:]), binary.LittleEndian.Uint32(data[lengthAt:]); {
	case int64(length) != int64(len(data)):
		return fmt.Errorf("%w: it has %d bytes, and was saved with %d", e.Damaged, len(data), length)
	case version == 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return fmt.Errorf("%w: its checksum is wrong, so it was changed", e.Damaged)
	case version > e.Version:
		return fmt.Errorf("the checkpoint is of version %d, and this Throng reads up to %d; update Throng", version, e.Version)
	}
	return nil
}

// Body returns a reader of what is in an envelope that has been checked.
func Body(data []byte) *Codec {
	return &Codec{Data: data[bodyAt : len(data)-crc32.Size], Reading: true, ShareTexts: true}
}
