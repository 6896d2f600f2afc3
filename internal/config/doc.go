// Package config reads settings from JSON with comments and trailing commas, and remembers
// where each value stood, so that every mistake is reported with its file, line and column.
//
// [Read] or [Parse] gives a tree, [Merge] lays a merge patch over one, and [Decode] fills a
// struct from it. [Edit] applies a patch to a file's text and keeps its comments.
//
// # Describing settings
//
// A struct's tags say all that the decoder, the JSON Schema and the reference page need:
//
//	json:"key"            the key; a field without one is left alone, an embedded struct is flattened
//	doc:"..."             what it is, with its unit
//	min, max, above       the range of a number, or of each number in a list or map
//	enum:"a,b"            the words allowed
//	required:"true"       the key must be there
//	short:"true"          a value that is not an object stands for an object with just this key
//	union:"kind"          this field holds the settings of the [Kind] that the key "kind" names
//
// A value's SetDefaults method is called before it is filled. A list or map that the user writes
// replaces the default one. In a map of structs that have the key "extends", an entry is a merge
// patch over the entry that it names.
//
// A type that implements [encoding/json.Unmarshaler] or [encoding.TextUnmarshaler] reads itself;
// its error is the message at that value. It counts as a string unless it has the method
// JSONSchema() *jsonschema.Schema.
package config
