package scene

import (
	"bytes"
	"cmp"
	"regexp"
)

const (
	exportInstead = "export it from your editor as glTF 2.0 (.glb)"
	drawInstead   = "save the floor's polygons as GeoJSON or WKT, as QGIS or ogr2ogr can"
	unpack        = "unpack it and name the file inside"
)

// impostor is a kind of file that people find under another's name.
type impostor struct {
	start  *regexp.Regexp // matches its first bytes, each taken as one character
	reason string
}

func impostorOf(start, reason string) impostor {
	return impostor{regexp.MustCompile(`(?is)^\s*(?:` + start + `)`), reason}
}

// standIns are what a clone or a download leaves in place of a file of any kind.
var standIns = []impostor{
	impostorOf(`version https://git-lfs`, `it is a Git LFS pointer, not the file itself; run "git lfs pull"`),
	impostorOf(`/annex/objects/`, `it is a git-annex pointer, not the file itself; run "git annex get"`),
	impostorOf(`(<\?xml[^>]*>\s*)?<(!doctype html|html)`, "it is a web page, not the file itself; download the raw file"),
}

// otherFormats are given in place of a level or a model.
var otherFormats = []impostor{
	impostorOf(`PK\x03\x04.{26}(\[Content_Types\]|xl/|docProps/|_rels/)`, `it is a workbook or another Office file, not a level; name the map or the model (a table goes under "lectures" or "doors")`),
	impostorOf(`PK\x03\x04`, "it is a zip archive; "+unpack),
	impostorOf(`7z\xbc\xaf|Rar!\x1a`, "it is an archive; "+unpack),
	impostorOf(`\x1f\x8b`, "it is compressed with gzip; "+unpack),
	impostorOf(`BZh\d|\xfd7zXZ`, "it is compressed with bzip2 or xz; "+unpack),
	impostorOf(`\x28\xb5\x2f\xfd`, "it is compressed with zstd, as Blender's own files are; unpack it, or "+exportInstead),
	impostorOf(`Kaydara FBX|; FBX`, "it is an FBX file; "+exportInstead),
	impostorOf(`BLENDER`, "it is Blender's own file; "+exportInstead),
	impostorOf(`PXR-USDC|#usda`, "it is a USD file; "+exportInstead),
	impostorOf(`(<\?xml[^>]*>\s*)?<COLLADA`, "it is a Collada file; "+exportInstead),
	impostorOf(`ply\s+format `, "it is a PLY file; "+exportInstead),
	impostorOf(`ISO-10303-21`, "it is an IFC or STEP file; "+exportInstead),
	impostorOf(`%YAML|\[gd_scene|\xc1\x83\x2a\x9e`, "it is a game engine's own scene; "+exportInstead),
	impostorOf(`AC10\d\d|0\s+SECTION|AutoCAD Binary DXF`, "it is a CAD drawing; "+drawInstead),
	impostorOf(`\x00\x00\x27\x0a|SQLite format 3`, "it is a shapefile or a GeoPackage; "+drawInstead),
	impostorOf(`%PDF|(<\?xml[^>]*>\s*)?<(svg|kml)`, "it is a PDF, SVG or KML drawing; "+drawInstead),
	impostorOf(`\x00\x05\x16\x07`, `it holds only the attributes that macOS keeps beside a file; name the one without "._"`),
	impostorOf(`\x89PNG|\xff\xd8\xff`, "it is a picture, not a model; name the model's file"),
}

// standIn says why the data is not the file that was meant, or nothing.
func standIn(data []byte) string { return unmask(data, standIns) }

// notAModel says why the data cannot be a model, or nothing.
func notAModel(data []byte) string {
	if len(bytes.TrimLeft(data, "\ufeff \t\r\n\x00")) == 0 {
		return "the file is empty, as after a failed export or copy; export it again"
	}
	return cmp.Or(standIn(data), unmask(data, otherFormats))
}

func unmask(data []byte, kinds []impostor) string {
	data = data[:min(len(data), 256)]
	raw := make([]rune, len(data))
	for i, b := range data {
		raw[i] = rune(b)
	}
	for _, k := range kinds {
		if k.start.MatchString(string(raw)) || k.start.Match(Head(data)) {
			return k.reason
		}
	}
	return ""
}
