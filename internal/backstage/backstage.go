// Package backstage is where a public package leaves what only our own programs need, since
// whatever it exported would be a promise. Each variable is set once, as its package is initialised.
package backstage

import (
	"context"
	"io/fs"
)

// Pages are the JavaScript client and the inspector, as a server serves them under /web/. Package web sets it.
var Pages fs.FS

// Try reloads a *server.Server with a JSON merge patch laid over the world's files, which are not changed.
// The patch takes the place of any earlier one, and stays on through later reloads; an empty one takes
// it off. If it fails, the earlier patch holds, and only the caller is told. Package server sets it.
var Try func(ctx context.Context, server any, patch []byte) error
