// Package protocol is Throng's wire: its messages, and the replica of the crowd that a client keeps.
//
// To connect to a server, use package client, which is built on this one.
//
// To draw the crowd, give every message to [Replica.Apply] and ask [Replica.Poses] each frame.
//
// To carry the messages yourself, use [Encoder] and [Decoder]. Each is one binary WebSocket
// message under the subprotocol [Subprotocol]. A client sends [Hello], and then [Intent], [Camera],
// [Players], [Command], [Ack], [Ping] and [Inspect]. A server sends [Welcome], and then [Delta], [Pong],
// [Answer], [Result], [Notice], [Pace], [Closed], [Hazards] and [Reload]. docs/protocol.md has the bytes.
//
// Space is glTF's: metres, right-handed, Y up. A heading is in radians about +Y: 0 faces +Z and π/2 faces +X.
// Structs here gain fields as the wire gains keys, so write their literals with field names. Later versions
// also add messages, roles, verbs, refusals and kinds of event, so give a switch over those a default.
package protocol

// Subprotocol names this version of the wire in the WebSocket handshake.
const Subprotocol = "throng.v1"

// The WebSocket close codes that are Throng's own. A reason in words comes with each.
const (
	CloseBadMessage = 4000 // a message broke the protocol
	CloseToken      = 4001 // the token is missing or wrong
	CloseRole       = 4002 // the server does not offer that role
	CloseFull       = 4003 // the server has as many clients as it takes
	CloseSlow       = 4004 // the client stopped reading, acknowledging or answering
	CloseFlood      = 4005 // the client sent too many messages
	CloseResumed    = 4006 // the player came back on another connection
)
