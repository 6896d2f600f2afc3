// Package web holds the JavaScript client library, in client, and the inspector page that is built on it.
// Both are served as they are written: there is no build step.
//
// It has nothing for a Go program to call: the handler of package server serves the files under /web/.
package web

import (
	"embed"

	"github.com/throng-crowd/throng/internal/backstage"
)

//go:embed client/*.js inspector
var pages embed.FS

func init() { backstage.Pages = pages }
