package schema

import (
	"reflect"
	"testing"

	"github.com/throng-crowd/throng/internal/config"
)

type garden struct {
	Name  string         `json:"name" required:"true" doc:"What it is called."`
	Opens config.Clock   `json:"opens" doc:"When."`
	Beds  map[string]bed `json:"beds" include:"true" doc:"The beds."`
}

func (g *garden) SetDefaults() { g.Opens = 9 * 3600 }

type bed struct {
	Kind  string `json:"kind" doc:"What grows."`
	Plant any    `union:"kind"`
}

func (bed) Kinds() []config.Kind {
	return []config.Kind{{Name: "rose", Doc: "Roses.", Settings: &rose{}}}
}

type rose struct {
	Height float64 `json:"height" above:"0" max:"3" doc:"Tall | short."`
	Color  string  `json:"color" enum:"red,white" doc:"Its colour."`
}

func (r *rose) SetDefaults() { r.Height = 1.5 }

func TestMarkdownGivesEveryKeyItsValueDefaultAndLink(t *testing.T) {
	const head = "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n"
	const want = head +
		"| `name` | text | required | What it is called. |\n" +
		"| `opens` | time of day | `\"09:00\"` | When. |\n" +
		"| `beds` | by name: [object](#bedsname), or a file name |  | The beds. |\n" +
		"\n## beds.NAME\n\nThe beds.\n" + head +
		"| `kind` | [`rose`](#kind-rose) |  | What grows. |\n" +
		"\n### kind: rose\n\nRoses.\n" + head +
		"| `height` | number, above 0 and at most 3 | `1.5` | Tall \\| short. |\n" +
		"| `color` | `red`, `white` |  | Its colour. |\n"
	if got := string(Markdown(reflect.TypeFor[garden]())); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
