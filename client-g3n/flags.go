package main

import (
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/script"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/cli"
)

const description = `Walk among a crowd. Given a world, or nothing, it starts a server of its own; given an address, it joins that one. Press H in the window for the controls.

Examples:

	client-g3n
	client-g3n level.glb
	client-g3n ws://127.0.0.1:7777/ws
	client-g3n town --screenshot town.png --camera 0,12,30 --look-at 0,0,0`

type flags struct {
	World string `arg:"" optional:"" help:"A world.json, its folder, a bundled world's name, a bare level file, or a server's ws:// address. Default: town."`

	View     string  `group:"View" enum:"first,third,free" default:"first" help:"The camera to start with: first, third or free."`
	Camera   *point  `group:"View" placeholder:"X,Y,Z" help:"Start with the free camera here, in the level's own coordinates. Write a negative X as --camera=-1,2,3."`
	LookAt   *point  `group:"View" placeholder:"X,Y,Z" help:"Start by looking at this point."`
	FOV      float64 `group:"View" default:"58" help:"The field of view from top to bottom, in degrees."`
	Mouse    float64 `group:"View" default:"0.12" help:"Degrees of turn for each point that the mouse moves."`
	NoHUD    bool    `group:"View" help:"Start with the HUD put away."`
	Spectate bool    `group:"View" help:"Join with no body, only the free camera."`
	Editor   bool    `group:"View" help:"Start in the editor, which shows the bake and changes its settings."`

	Volume    float32 `group:"Sound" default:"0.8" help:"How loud footsteps are, from 0 to 1. At 0 no sound device is opened."`
	NPCVolume float32 `group:"Sound" name:"npc-volume" default:"0.25" help:"How loud an NPC's footsteps are before distance, as a share of a player's."`

	Size size    `group:"Window" default:"1280x720" help:"The window's size in points."`
	MSAA string  `group:"Window" enum:"auto,on,off" default:"auto" help:"Smooth edges: auto, on or off. Auto is off where the processor draws, except in a screenshot."`
	FPS  float64 `group:"Window" default:"120" help:"The most frames a second; 0 is no limit."`

	Screenshot string         `group:"Unattended" placeholder:"FILE" help:"Save one PNG once the crowd is in, or at the end of --walk, and exit."`
	Walk       *script.Script `group:"Unattended" placeholder:"STEPS" help:"Once the crowd is in, walk as in \"walk 5, turn 90, run 3\", print what the frames cost, and exit."`
	Benchmark  bool           `group:"Unattended" help:"Compare the frame rate with that of one whole mesh for each person, print both, and exit."`
	JSON       bool           `group:"Unattended" help:"Print results as JSON, and a report of the whole visit on leaving."`

	Cache string `group:"Server" placeholder:"DIR" help:"Where to keep what is fetched from another server. Default: assets in $THRONG_CACHE, or throng/assets in the user's cache folder."`

	cli.ServeFlags `group:"Server"`

	Version cli.VersionFlag `help:"Print the version, and those of the wire and the file formats."`
}

// serverOnly are the flags that mean nothing to someone else's server.
var serverOnly = []string{"listen", "variant", "seed", "at", "host-token", "open", "origin", "allow-host", "max-clients", "max-per-address", "record", "threads", "no-watch", "light"}

// Validate is called by kong.
func (f *flags) Validate(parsed *kong.Context) error {
	switch {
	case !(f.FOV >= 10 && f.FOV <= 120):
		return errors.New("--fov must be from 10 to 120 degrees")
	case !(math.Abs(f.Mouse) <= 10):
		return errors.New("--mouse must be at most 10 degrees a point")
	case !(f.FPS == 0 || f.FPS >= 1):
		return errors.New("--fps must be at least 1, or 0 for no limit")
	case !(f.Volume >= 0 && f.Volume <= 1):
		return errors.New("--volume must be from 0 to 1")
	case !(f.NPCVolume >= 0 && f.NPCVolume <= 1):
		return errors.New("--npc-volume must be from 0 to 1")
	case f.Screenshot != "" && !strings.EqualFold(filepath.Ext(f.Screenshot), ".png"):
		return fmt.Errorf("--screenshot writes a PNG; end %q in .png", f.Screenshot)
	case f.Camera != nil && f.LookAt != nil && *f.Camera == *f.LookAt:
		return errors.New("--look-at must differ from --camera")
	}
	for _, name := range serverOnly {
		if f.remote() && cli.Given(parsed, name) {
			return fmt.Errorf("--%s is for a server of the client's own; give it to the `throng serve` at %s", name, f.World)
		}
	}
	return nil
}

// remote reports whether World is an address: a URL, or a host and port that is not a file's name.
func (f *flags) remote() bool {
	if strings.Contains(f.World, "://") {
		return true
	}
	_, port, err := net.SplitHostPort(strings.TrimSuffix(f.World, "/ws"))
	_, notNumber := strconv.ParseUint(port, 10, 16)
	_, notFile := os.Stat(f.World)
	return err == nil && notNumber == nil && notFile != nil
}

// unattended reports whether the program will end by itself.
func (f *flags) unattended() bool { return f.Screenshot != "" || f.Walk != nil || f.Benchmark }

// cache returns the folder for fetched files, or nothing if there is none to be had.
func (f *flags) cache() string {
	if root := bake.UsersCache(); f.Cache == "" && root != "" {
		return filepath.Join(root, "assets")
	}
	return f.Cache
}

// point is a flag's x,y,z. It may be pasted from a world file, brackets and all.
type point r3.Vec

func (p *point) UnmarshalText(text []byte) error {
	words := strings.FieldsFunc(string(text), func(r rune) bool { return strings.ContainsRune(", \t[]()", r) })
	var numbers []float64
	for _, word := range words {
		if x, err := strconv.ParseFloat(word, 64); err == nil && math.Abs(x) < 1e9 {
			numbers = append(numbers, x)
		}
	}
	if len(words) != 3 || len(numbers) != 3 {
		return fmt.Errorf("%q is not a point; write three numbers, as in 12,1.7,-4", text)
	}
	*p = point{numbers[0], numbers[1], numbers[2]}
	return nil
}

// size is a flag's width and height.
type size struct{ width, height int }

func (s *size) UnmarshalText(text []byte) error {
	across, down, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(string(text)), "x")
	s.width, _ = strconv.Atoi(across) // what is no number comes out as zero, and is refused below
	s.height, _ = strconv.Atoi(down)
	if s.width < 320 || s.height < 200 || max(s.width, s.height) > 8192 {
		return fmt.Errorf("%q is not a window's size; write it as 1280x720, from 320x200 to 8192x8192", text)
	}
	return nil
}
