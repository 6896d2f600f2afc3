package assets_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/throng-crowd/throng/assets"
)

// A game that embeds the server draws the bundled characters from the name that a config has as its model.
func Example() {
	model := "senior"
	glb, err := fs.ReadFile(assets.Characters, model+".glb")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", glb[:4])
	// Output: glTF
}
