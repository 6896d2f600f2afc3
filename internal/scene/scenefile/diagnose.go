package scenefile

import "github.com/throng-crowd/throng/internal/scene"

func diagnose(*scene.Source, *scene.Scene, scene.Settings) error { return nil }
