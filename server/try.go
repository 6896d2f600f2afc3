package server

import (
	"context"
	"slices"

	"github.com/throng-crowd/throng/internal/backstage"
)

func init() {
	backstage.Try = func(ctx context.Context, s any, patch []byte) error { return s.(*Server).try(ctx, patch) }
}

// try is [backstage.Try].
func (s *Server) try(ctx context.Context, patch []byte) error {
	ctx, cancel := s.within(ctx)
	defer cancel()
	s.reloading.Lock()
	defer s.reloading.Unlock()
	earlier, watched := s.worldOptions.Patch, s.watched
	s.worldOptions.Patch = slices.Clone(patch)
	err := s.reloadOr(ctx, func(error) { s.watched = watched })
	if err != nil {
		s.worldOptions.Patch = earlier
	}
	return err
}
