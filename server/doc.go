// Package server runs a world in real time, and serves it to clients.
//
// To serve a world as the throng command does, call [Listen], [New] and [Server.Serve].
//
// To embed it in a game, mount [Server.Handler] in your own HTTP server, and either call
// [Server.Run] on a goroutine or call [Server.Step] from your own loop. End with [Server.Close].
//
// The world's files are watched, and [Server.Reload] reads them on demand. [Server.SetPaused] and
// [Server.SetSpeed] control its time. Clients use package protocol/client.
package server
