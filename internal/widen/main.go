// Widen writes the eight-wide AVX2 form of a Go function, which gives the same bits as the function itself.
//
//	go run ./internal/widen FUNCTION OUTPUT.s
//
// The function is in the current folder's package, and has the form
//
//	func step(self *Record, others []Element)
//
// Its wide form works on eight calls at once, a call in each lane:
//
//	func stepWide(self *[words][8]float32, others *[most][words][8]float32, counts *[8]int32)
//
// where words is the number of fields in each struct, those of nested structs counted one by one.
//
// The function, and all that it calls, keeps to a part of Go: float32 arithmetic; int32 comparisons; bools, though not
// in the two structs; structs, and pointers to variables; if, continue, and return outside loops; "for range N" and
// "for i := range others", or others[:n]. Package geom's Min, Max, Sqrt and Abs become one instruction each.
//
// Widen runs the function on symbols. Calls are inlined. Both arms of an if run, and an assignment keeps the old
// value in the lanes that took the other arm, as in the ispc compiler (Pharr and Mark 2012); a long arm that no
// lane takes is jumped over.
package main

import (
	"fmt"
	"os"

	"github.com/throng-crowd/throng/internal/atomicfile"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: widen FUNCTION OUTPUT.s")
		os.Exit(2)
	}
	text, err := widen(".", os.Args[1])
	if err == nil {
		err = atomicfile.WriteBytes(os.Args[2], text)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "widen:", err)
		os.Exit(1)
	}
}

// refusal is what the translator panics with when the source leaves the part of Go that it knows.
type refusal struct{ error }

// widen returns the assembly for a function of the package in a folder.
func widen(folder, name string) (text []byte, err error) {
	source, entry, err := load(folder, name)
	if err != nil {
		return nil, err
	}
	defer func() {
		if r := recover(); r != nil {
			refused, ok := r.(refusal)
			if !ok {
				panic(r)
			}
			err = refused.error
		}
	}()
	t := &translator{source: source, graph: newGraph()}
	t.entry(entry)
	return assemble(name+"Wide", prune(t.code)), nil
}
