package cli

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/alecthomas/kong"

	"github.com/throng-crowd/throng/internal/build"
	"github.com/throng-crowd/throng/internal/recording"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/protocol"
)

// VersionFlag prints what the program is, and ends it.
type VersionFlag bool

// BeforeReset is called by kong, before it asks for a command.
func (VersionFlag) BeforeReset(p *Program, parsed *kong.Context) error {
	v := identify(p.Name)
	parsed.Exit(p.Status(p.Print(Given(parsed, "json"), v, v.String())))
	return nil
}

// identity is what a program is, and what it speaks.
type identity struct {
	Program  string `json:"program"`
	Version  string `json:"version"`
	Commit   string `json:"commit"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	Wire     string `json:"wire"`
	Formats  struct {
		World     int `json:"world"`
		Run       int `json:"run"`
		Recording int `json:"recording"`
	} `json:"formats"`
}

func identify(program string) identity {
	v := identity{
		Program: program, Version: build.Version(), Commit: build.Commit(),
		Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Wire: protocol.Subprotocol,
	}
	v.Formats.World, v.Formats.Run, v.Formats.Recording = world.Version, record.Version, recording.Version
	return v
}

func (v identity) String() string {
	return fmt.Sprintf("%s %s\ncommit   %s\nbuilt    with %s for %s\nwire     %s\nformats  world %d, run %d, recording %d\n",
		v.Program, v.Version, cmp.Or(v.Commit, "not recorded"), v.Go, v.Platform, v.Wire, v.Formats.World, v.Formats.Run, v.Formats.Recording)
}
