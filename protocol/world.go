package protocol

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/paulmach/orb"
	"github.com/throng-crowd/throng/protocol/internal/pack"
	"gonum.org/v1/gonum/spatial/r3"
)

// World is what a client needs to know of a world. It holds until a [Reload].
type World struct {
	Name    string
	Credit  string  // to be shown wherever the level is, as for a map; may be empty
	Origin  r3.Vec  // tracks and [Self.At] are relative to it
	Start   r3.Vec  // where players begin
	Sight   float64 // metres; farther off, people appear and vanish in the open, so fade them out by then
	Range   float64 // metres out to which people are sent, unless [Hello.Range] says otherwise
	Level   Asset   // a self-contained GLB, in the level's own coordinates
	Bake    Asset   // navmesh, spawn points and light, in a format that only the same build reads
	Avatar  Avatar
	Configs []Config // indexed by [Body.Config]
	States  []string // indexed by [State.State]: "behaviour/state"
	Clips   []string // indexed by [State.Clip]; "move" is idle, walk or run, as the speed asks
	Areas   []Area

	Moods     []string // indexed as States, or empty: how someone in that state feels, such as "anxious"; "" is no word
	Relations []string // indexed by [State.Relation], such as "family"
	Bounds    []r3.Vec // the lowest and highest corners of the box round the walkable ground
	Places    []Place  // by name
	Events    []string // the world's own, for [DoFire]
	Signals   []Signal
}

// Signal is one of the world's signals that [DoSignal] may send.
type Signal struct {
	Name    string
	Players bool // anybody may, without the host token
}

// Place is a named part of the level.
type Place struct {
	Name, Kind string
	At         r3.Vec      // its middle
	Area       orb.Polygon // in plan coordinates, by the even-odd rule; nil for a place that is only points
	Closable   bool        // by its name alone: see [DoClose]
}

// Avatar is how players move.
type Avatar struct {
	Walk, Run float64 // m/s
	EyeHeight float64 // metres above the feet
}

// Config is how one kind of person looks.
type Config struct {
	Name   string
	Model  string // the character's name, for an engine that brings its own
	Asset  Asset  // the character, as a self-contained skinned GLB
	Rig    Rig    // how to read that file
	Scale  float32
	Colors [][3]uint8 // sRGB colours for the clothes; none leaves them to the client
}

// Rig is what a world says about a character's file. The zero value takes the file as it is.
type Rig struct {
	Clips  map[string]string // the file's own name for a clip, by the name in [World.Clips], or "idle", "walk" or "run"
	Hide   []string          // meshes to leave out, by name: * is any text and ? any one character
	Height float64           // metres, standing, before [Config.Scale]; zero is as modelled
	Facing string            // the axis that it looks along: "z", "-z", "x" or "-x"; empty is "z"
}

// Area outlines a region that moves and turns with each player.
type Area struct {
	Population string
	Use        string   // "spawn", "despawn" or "sight"
	Outline    orb.Ring // metres to the right of the player, and ahead
}

// Asset names a file that the server offers at assets/HASH, beside its WebSocket.
type Asset struct {
	Hash string // SHA-256 in lower-case hexadecimal; empty if there is no file
	Size int64  // bytes
}

// AssetOf returns the name of the given contents.
func AssetOf(data []byte) Asset {
	sum := sha256.Sum256(data)
	return Asset{Hash: hex.EncodeToString(sum[:]), Size: int64(len(data))}
}

func (w *World) fields(c *pack.Codec) {
	pack.String(c, "name", &w.Name)
	pack.String(c, "credit", &w.Credit)
	point(c, "origin", &w.Origin)
	point(c, "start", &w.Start)
	pack.Float64(c, "sight", &w.Sight)
	pack.Float64(c, "range", &w.Range)
	asset(c, "level", &w.Level)
	asset(c, "bake", &w.Bake)
	pack.Map(c, "avatar", &w.Avatar, true, (*Avatar).fields)
	pack.Maps(c, "configs", &w.Configs, (*Config).fields)
	pack.List(c, "states", &w.States, pack.StringValue)
	pack.List(c, "clips", &w.Clips, pack.StringValue)
	pack.Maps(c, "areas", &w.Areas, (*Area).fields)
	pack.List(c, "moods", &w.Moods, pack.StringValue)
	c.Require(len(w.Moods) == 0 || len(w.Moods) == len(w.States), "must have one for each state")
	pack.List(c, "relations", &w.Relations, pack.StringValue)
	pack.List(c, "bounds", &w.Bounds, pointValue)
	c.Require(len(w.Bounds) == 0 || len(w.Bounds) == 2, "must be two points")
	pack.Maps(c, "places", &w.Places, (*Place).fields)
	pack.List(c, "events", &w.Events, pack.StringValue)
	pack.Maps(c, "signals", &w.Signals, (*Signal).fields)
}

func (s *Signal) fields(c *pack.Codec) {
	pack.String(c, "name", &s.Name)
	pack.Bool(c, "players", &s.Players)
}

func (p *Place) fields(c *pack.Codec) {
	pack.String(c, "name", &p.Name)
	pack.String(c, "kind", &p.Kind)
	point(c, "at", &p.At)
	rings(c, "area", &p.Area)
	pack.Bool(c, "closable", &p.Closable)
}

func (a *Avatar) fields(c *pack.Codec) {
	pack.Float64(c, "walk", &a.Walk)
	pack.Float64(c, "run", &a.Run)
	pack.Float64(c, "eye_height", &a.EyeHeight)
}

func (k *Config) fields(c *pack.Codec) {
	pack.String(c, "name", &k.Name)
	pack.String(c, "model", &k.Model)
	asset(c, "asset", &k.Asset)
	pack.Pairs(c, "clips", &k.Rig.Clips)
	pack.List(c, "hide", &k.Rig.Hide, pack.StringValue)
	pack.Field(c, "height", &k.Rig.Height, k.Rig.Height != 0, pack.Float64Value)
	c.Require(k.Rig.Height >= 0, "must not be negative")
	pack.String(c, "facing", &k.Rig.Facing)
	pack.Float32(c, "scale", &k.Scale)
	pack.List(c, "colors", &k.Colors, func(rgb *[3]uint8, c *pack.Codec) {
		pack.Tuple(c, len(rgb))
		for i := range rgb {
			pack.IntValue(&rgb[i], c)
		}
	})
}

func (a *Area) fields(c *pack.Codec) {
	pack.String(c, "population", &a.Population)
	pack.String(c, "use", &a.Use)
	pack.List(c, "outline", &a.Outline, pairValue)
}

func asset(c *pack.Codec, key string, a *Asset) {
	pack.Map(c, key, a, a.Hash != "", func(a *Asset, c *pack.Codec) {
		pack.String(c, "hash", &a.Hash)
		pack.Int(c, "size", &a.Size)
		c.Require(a.Size >= 0, "must not be negative")
	})
}
