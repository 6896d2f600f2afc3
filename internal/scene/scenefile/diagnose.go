package scenefile

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/throng-crowd/throng/internal/scene"
)

// finding is a likely mistake in how a level was exported.
type finding struct {
	cause, cure string
	sure        bool // enough to stop the bake
}

// diagnose looks for a level that lies on its side, is in other units than metres, or is inside out.
// Its work is in proportion to the triangles, whatever their size.
//
// Whoever gave a setting knows better than a guess: what would have been an error about it is then a warning.
func diagnose(source *scene.Source, s *scene.Scene, settings scene.Settings) error {
	const prop = 8 // metres; a thing this small need not look like a level
	leaveOutSky(source, s, settings)
	v := surveyOf(s)
	if f := v.strayed(s); f != nil {
		return source.Errorf("%s; %s", f.cause, f.cure)
	}
	up, onSide := v.lying(settings.Up)
	var flipped *finding
	if onSide == nil {
		shells, byFace := shellsOf(s)
		flipped = cmp.Or(v.flipped(s, shells, settings), flippedSolids(s, shells))
		mend(s, byFace)
	}
	var mistakes []string
	for _, check := range []struct {
		*finding
		set  bool
		keep string
	}{
		{onSide, settings.Up != "", `"up": "y"`},
		{v.outOfScale(up, settings.Scale), settings.Scale != nil, `"scale": 1`},
		{flipped, settings.Flip != nil, `"flip": false`},
	} {
		switch {
		case check.finding == nil:
		case check.sure && !check.set && v.across() >= prop:
			mistakes = append(mistakes, fmt.Sprintf("%s; %s, or %s if it is meant so", check.cause, check.cure, check.keep))
		case check.sure || !check.set:
			source.Warnf(source.File.Place(), "%s; %s", check.cause, check.cure)
		}
	}
	if len(mistakes) > 0 {
		return source.Errorf("%s", strings.Join(mistakes, "; also, "))
	}
	return nil
}

func setting(key string, value any) string {
	return fmt.Sprintf(`set %q: %#v under "scene" in the world file`, key, value)
}
