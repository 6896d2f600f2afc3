//go:build unix

package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

// peer is the program in detour/, whose head says what it answers.
type peer struct {
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
	townTile float32 // if its mesh is the grid town's, the cells along a tile of that
}

// The peer's speed depends on the cells along its tiles. In the grid town, large ones make its bake, its routes and its
// crowd quicker, and still larger ones gain little. Small ones give shorter routes, and share a small level between threads.
const smallTile, largeTile = 64, 256

func startPeer(program string) *peer {
	process := exec.Command(program)
	process.Stderr = os.Stderr
	p := &peer{process, must(process.StdinPipe()), bufio.NewReader(must(process.StdoutPipe())), 0}
	if err := process.Start(); err != nil {
		check(fmt.Errorf("%w; make bench builds it", err))
	}
	return p
}

func (p *peer) stop() {
	check(p.requests.Close())
	check(p.process.Wait())
}

func (p *peer) ask(request byte, given ...float32) (seconds float64, answer []float32) {
	must(p.requests.Write(must(binary.Append(binary.NativeEndian.AppendUint32([]byte{request}, uint32(len(given))), binary.NativeEndian, given))))
	var count uint32
	check(binary.Read(p.answers, binary.NativeEndian, &count))
	answer = make([]float32, count)
	check(binary.Read(p.answers, binary.NativeEndian, answer))
	return float64(answer[0]), answer[1:]
}

func (p *peer) load(level *scene.Scene) {
	var corners []geom.Vec3
	for _, m := range level.Meshes {
		for _, i := range m.Indices {
			corners = append(corners, m.Positions[i])
		}
	}
	p.ask('l', floats(corners)...)
	p.townTile = 0
}

func (p *peer) goToTown(tile float32) {
	if p.townTile != tile {
		p.load(shape.GridTown())
		p.ask('b', townCell, tile, 2)
		p.townTile = tile
	}
}

func floats(points []geom.Vec3) (all []float32) {
	for _, p := range points {
		all = append(all, p.X, p.Y, p.Z)
	}
	return all
}
