package cli

import (
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/server"
)

// ServeFlags are the flags of `throng serve`, which the client takes too. Embed them in a kong grammar.
type ServeFlags struct {
	Listen     Address       `default:"127.0.0.1:7777" help:"The address to listen on; port 0 takes a free one. Any but a loopback address needs --token or --open."`
	Variant    string        `placeholder:"NAME" help:"One of the world's variants."`
	Seed       *uint64       `placeholder:"N" help:"The seed, in place of the world's."`
	At         *config.Clock `placeholder:"10:55" help:"The time of day to start at, in place of the world's."`
	Token      Secret        `env:"THRONG_TOKEN" placeholder:"SECRET" help:"The secret that clients must give."`
	HostToken  Secret        `env:"THRONG_HOST_TOKEN" placeholder:"SECRET" help:"The secret of a game that commands the world, and of the inspector's controls. Without it, nobody may."`
	Open       bool          `help:"Let anyone who can reach the address join without a token."`
	Origin     []string      `placeholder:"URL" help:"The origin of a web page that may connect. Repeat it for several."`
	AllowHost  []string      `placeholder:"NAME" help:"A name that the server is reached by, besides localhost, its addresses and its certificate's. Repeat it for several."`
	MaxClients int           `placeholder:"N" help:"How many clients to take at once. Default: 1024."`
	NoWatch    bool          `help:"Do not reload the world when its files change."`
	Record     string        `placeholder:"FILE" help:"Log the world and every input, for throng replay. A recording that is there already is moved aside."`

	MaxPerAddress int `placeholder:"N" help:"How many clients to take from one address. Default: no limit."`
	ThreadsFlag
	LightFlag
}

// ThreadsFlag is the flag of every command that works on all cores.
type ThreadsFlag struct {
	Threads Threads `placeholder:"N" help:"How many cores to use; the result is the same. Default: all."`
}

// LightFlag is the flag of every command that bakes light.
type LightFlag struct {
	Light string `enum:",off,draft,default,high" default:"" placeholder:"QUALITY" help:"The light's quality, in place of the world's: off, draft, default or high."`
}

// Options returns the server's options, but for its logger and progress.
func (f *ServeFlags) Options(name string) server.Options {
	options := server.Options{
		World: name, Variant: f.Variant, Seed: f.Seed, Light: f.Light,
		Token: string(f.Token), HostToken: string(f.HostToken), Open: f.Open, Origins: f.Origin, Workers: int(f.Threads), NoWatch: f.NoWatch,
		AllowHosts: slices.Clone(f.AllowHost), MaxClients: f.MaxClients, MaxPerAddress: f.MaxPerAddress, Record: f.Record,
	}
	if name, _, _ := net.SplitHostPort(string(f.Listen)); name != "" && !strings.Contains(name, ":") {
		options.AllowHosts = append(options.AllowHosts, name)
	}
	if f.At != nil {
		options.At = f.At.String()
	}
	return options
}

// WorldOptions returns the options with which the server loads the world.
func (f *ServeFlags) WorldOptions() world.Options {
	return world.Options{Variant: f.Variant, Seed: f.Seed, At: f.At, Light: f.Light}
}

// PrintAddress writes a server's result: where to join it.
func (p *Program) PrintAddress(asJSON bool, url string) error {
	return p.Print(asJSON, map[string]string{"url": url}, fmt.Sprintf("serving on %s\njoin with: client-g3n %[1]s\n", url))
}

// NewLogger returns a logger of plain lines, or of JSON objects.
func NewLogger(w io.Writer, asJSON bool) *slog.Logger {
	if asJSON {
		return slog.New(slog.NewJSONHandler(w, nil))
	}
	return slog.New(slog.NewTextHandler(w, nil))
}

// Address is a flag's host and port.
type Address string

// Validate is called by kong.
func (a Address) Validate() error {
	_, port, err := net.SplitHostPort(string(a))
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return fmt.Errorf("%q is not a host and a port; write it like 127.0.0.1:7777", string(a))
	}
	return nil
}

// Threads is a flag's number of cores; zero is all.
type Threads int

// Validate is called by kong.
func (t Threads) Validate() error {
	const most = 1024
	if t < 0 || t > most {
		return fmt.Errorf("give from 1 to %d, or 0 for one a core", most)
	}
	return nil
}
