package shaders_test

import (
	"encoding/binary"
	"fmt"
	"log"

	"github.com/throng/throng/shaders"
)

func Example() {
	code, err := shaders.SPIRV("skin.comp")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%#x is SPIR-V's magic number\n", binary.LittleEndian.Uint32(code))
	// Output: 0x7230203 is SPIR-V's magic number
}
