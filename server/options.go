package server

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/world"
)

// Options are a server's choices. The zero value serves the bundled town.
type Options struct {
	World   string  // a world file, its folder, a bundled world's name, or a bare level file
	Variant string  // one of the world's "variants"
	Seed    *uint64 // replaces the world's "seed"
	At      string  // replaces the time of day at which it starts, as in "10:55"
	Light   string  // replaces the quality of its light: "off", "draft", "default" or "high"

	Token      string   // that clients must give, unless empty
	HostToken  string   // that a host and the inspector's controls must give; if empty, nobody may command the world
	Open       bool     // lets [Listen] and [Server.Handler] take an address that others can reach, although there is no Token
	Origins    []string // of the web pages that may connect besides the server's own, as in "https://example.com"; "*" is any
	AllowHosts []string // the names that requests may call the server by, besides localhost, any IP address and TLSCert's; "*.example.com" is any under that, and "*" any at all

	TLSCert, TLSKey string // PEM files with which [Listen] speaks TLS; they are read again when they change

	MaxClients    int // zero is 1,024
	MaxPerAddress int // clients from one IPv4 address or IPv6 /64; zero is no limit. Behind a proxy all have one address

	Record string // a file in which to log the world and every input, for `throng replay`

	Workers int          // goroutines that a tick or a bake uses; zero is one a core
	NoWatch bool         // changed files are read only by [Server.Reload]
	Logger  *slog.Logger // nil is [slog.Default]; the tick never waits for it

	// The game's own, by the names that a world declares in its "game".
	Actions    map[string]Action
	Conditions map[string]Condition

	// Progress, if set, is told how far each stage of a bake has got, in [New] and in reloads.
	Progress func(stage string, done, total int)
}

var hostPattern = regexp.MustCompile(`^(\*|(\*\.)?[\w-]+(\.[\w-]+)*\.?)$`)

func (o *Options) check() error {
	if o.Workers < 0 {
		return fmt.Errorf("%d is not a number of workers; give 1 or more, or 0 for one a core", o.Workers)
	}
	if !slices.Contains([]string{"", lighting.Off, lighting.Draft, lighting.Default, lighting.High}, o.Light) {
		return fmt.Errorf("%q is not a quality of light; give off, draft, default or high", o.Light)
	}
	if least := min(o.MaxClients, o.MaxPerAddress); least < 0 {
		return fmt.Errorf("%d is not a number of clients; give 1 or more", least)
	}
	for _, host := range o.AllowHosts {
		if !hostPattern.MatchString(host) {
			return fmt.Errorf("%q is not a host's name; write it with no scheme or port, as in crowd.example.com or *.example.com", host)
		}
	}
	if o.HostToken != "" && o.HostToken == o.Token {
		return errors.New("the host token is the same as the token, so every player could command the world; choose another")
	}
	for _, origin := range o.Origins {
		page, err := url.Parse(strings.TrimSuffix(origin, "/"))
		if origin != "*" && (err != nil || page.Scheme == "" || page.Host == "" || page.Path != "") {
			return fmt.Errorf("%q is not a web page's origin; write the scheme and the host, as in https://example.com or http://localhost:5173", origin)
		}
	}
	return nil
}

func (o *Options) worldOptions() (world.Options, error) {
	options := world.Options{Variant: o.Variant, Light: o.Light}
	if o.Seed != nil {
		options.Seed = new(*o.Seed)
	}
	if o.At != "" {
		at, err := config.ParseClock(o.At)
		if err != nil {
			return options, fmt.Errorf("the time to start at: %w", err)
		}
		options.At = &at
	}
	return options, nil
}
