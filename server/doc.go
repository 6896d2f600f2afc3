// Package server runs a world in real time, and serves it to clients.
//
// To serve a world as the throng command does, call [Listen], [New] and [Server.Serve].
//
// To embed it in a game, call [New], and either [Server.Run] on a goroutine or [Server.Step] from your
// own loop. Mount [Server.Handler] in your own HTTP server if others are to connect. End with [Server.Close].
//
// To have crowds round the game's own players, see the people and command them, join with [Server.Host].
//
// To give NPCs the game's own logic, put an [Action] or a [Condition] in the [Options].
//
// The world's files are watched, and [Server.Reload] reads them on demand. [Server.SetPaused] and
// [Server.SetSpeed] control its time. Other programs join with package protocol/client.
//
// Structs here gain fields, so write their literals with field names.
package server
