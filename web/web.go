// Package web holds the JavaScript client library, in client, and the inspector page that is built on it.
// Both are served as they are written: there is no build step.
package web

import "embed"

// Files are the library's and the inspector's, which a server serves under /web/.
//
//go:embed client/*.js inspector
var Files embed.FS
