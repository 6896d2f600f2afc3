package client

import (
	"context"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/protocol"
)

// places is what a host has said of its players since they were last sent.
type places struct {
	gone  []uint32
	poses map[uint32]protocol.PlayerPose
}

// Place says where a host's players are. It may be called every frame: each one's latest pose is sent,
// 20 times a second at most. A pose that the wire cannot carry is an error, and then none is taken.
func (c *Conn) Place(poses ...protocol.PlayerPose) error {
	if err := protocol.Check(&protocol.Players{Poses: poses}); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.places.poses == nil {
		c.places.poses = map[uint32]protocol.PlayerPose{}
	}
	for _, pose := range poses {
		if pose.Eye != nil {
			pose.Eye = new(*pose.Eye)
		}
		c.places.poses[pose.Key] = pose
	}
	return c.Err()
}

// Drop takes one of a host's players out of the world.
func (c *Conn) Drop(key uint32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.places.poses, key)
	c.places.gone = append(c.places.gone, key)
}

// postPlaces sends what has been placed and dropped. The caller holds the lock.
func (c *Conn) postPlaces() {
	const most = 1000 // poses in a message, which keeps it well within a server's limit
	p := &c.places
	if len(p.gone) > 0 {
		c.post(&protocol.Players{Gone: p.gone})
	}
	for keys := range slices.Chunk(slices.Sorted(maps.Keys(p.poses)), most) {
		m := new(protocol.Players)
		for _, key := range keys {
			m.Poses = append(m.Poses, p.poses[key])
		}
		c.post(m)
	}
	p.gone = nil
	clear(p.poses)
}

// Send sends a command, filling in N, and returns at once. The result comes on the channel, which is
// closed without one if the connection ends first. Do not change what the command points to afterwards.
func (c *Conn) Send(command protocol.Command) <-chan *protocol.Result {
	result := make(chan *protocol.Result, 1)
	malformed := protocol.Check(&command)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.asked++
	switch command.N = c.asked; {
	case malformed != nil:
		result <- &protocol.Result{N: command.N, Tick: c.replica.Tick(), Refused: protocol.RefusedInvalid, Text: malformed.Error()}
	case c.Err() != nil:
		close(result)
	default:
		c.results[command.N] = result
		c.post(&command)
	}
	return result
}

// Do sends a command and waits for its result. A refusal is an error too: see [protocol.Result.Err].
func (c *Conn) Do(ctx context.Context, command protocol.Command) (*protocol.Result, error) {
	select {
	case result, ok := <-c.Send(command):
		if !ok {
			return nil, c.Err()
		}
		return result, result.Err()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// resolve hands a result to whoever awaits it. The caller holds the lock.
func (c *Conn) resolve(m *protocol.Result) {
	if result, awaited := c.results[m.N]; awaited {
		result <- m
		delete(c.results, m.N)
	}
}

// abandon ends the wait for every result, once the connection has ended.
func (c *Conn) abandon() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, result := range c.results {
		close(result)
	}
	clear(c.results)
}
