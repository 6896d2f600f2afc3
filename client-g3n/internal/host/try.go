package host

import (
	"context"

	"github.com/throng-crowd/throng/internal/backstage"
)

// Try runs the world with a merge patch over its files: see [backstage.Try].
func (h *Host) Try(ctx context.Context, patch []byte) error {
	return backstage.Try(ctx, h.Server, patch)
}
