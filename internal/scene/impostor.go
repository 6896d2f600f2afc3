package scene

import (
	"bytes"
	"strings"
)

const exportInstead = "export it from your editor as glTF 2.0 (.glb)"

// impostors are the files that people find under a model's name, by how they start in lower case.
var impostors = []struct{ start, reason string }{
	{"version https://git-lfs", `it is a Git LFS pointer, not the model; run "git lfs pull"`},
	{"/annex/objects/", `it is a git-annex pointer, not the model; run "git annex get"`},
	{"<!doctype html", "it is a web page, not the model; download the raw file"},
	{"<html", "it is a web page, not the model; download the raw file"},
	{"pk\x03\x04", "it is a zip archive; unpack it and name the model inside"},
	{"\x1f\x8b", "it is compressed with gzip; unpack it and name the model inside"},
	{"kaydara fbx", "it is an FBX file; " + exportInstead},
	{"; fbx", "it is an FBX file; " + exportInstead},
	{"blender", "it is Blender's own file; " + exportInstead},
	{"pxr-usdc", "it is a USD file; " + exportInstead},
	{"#usda", "it is a USD file; " + exportInstead},
	{"\x89png", "it is a picture, not a model; name the model's file"},
	{"\xff\xd8\xff", "it is a picture, not a model; name the model's file"},
}

// notAModel says why the data cannot be a model, or nothing.
func notAModel(data []byte) string {
	data = bytes.TrimLeft(bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")), " \t\r\n\x00")
	if len(data) == 0 {
		return "the file is empty, as after a failed export or copy; export it again"
	}
	start := bytes.Clone(data[:min(len(data), 32)])
	for i, b := range start {
		if 'A' <= b && b <= 'Z' {
			start[i] += 'a' - 'A'
		}
	}
	for _, impostor := range impostors {
		if strings.HasPrefix(string(start), impostor.start) {
			return impostor.reason
		}
	}
	return ""
}
