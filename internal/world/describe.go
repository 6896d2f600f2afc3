package world

import (
	"reflect"
	"slices"

	"github.com/throng-crowd/throng/internal/config/schema"
)

//go:generate go test -run TestPublishedDescriptionsAreCurrent -update

// SchemaName is the name under which [Init] writes the JSON Schema.
const SchemaName = "world.schema.json"

// Schema returns the JSON Schema of a world file.
func Schema() []byte {
	text, err := schema.JSON(reflect.TypeFor[Settings](), "Throng world")
	if err != nil {
		panic("world: " + err.Error())
	}
	return text
}

const referenceHead = `# Reference: every key of a world

This page and [world.schema.json](world.schema.json) are generated from the Go types by ` + "`go generate ./internal/world`" + `.
[Worlds](worlds.md) explains how the files fit together. Lengths are in metres, and ` + "`NAME`" + ` stands for a name of your choice.
`

// Reference returns the manual's page on every key, in Markdown.
func Reference() []byte {
	return slices.Concat([]byte(referenceHead), schema.Markdown(reflect.TypeFor[Settings]()))
}
