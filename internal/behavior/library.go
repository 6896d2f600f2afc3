package behavior

import _ "embed"

// Library is the JSON of the behaviours that join a world once it names them: an object keyed by name.
//
//go:embed library.json
var Library []byte
