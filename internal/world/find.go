package world

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// Default is the bundled world that is used when none is named.
const Default = "town"

// FileName is the name of the world file in a world's folder.
const FileName = "world.json"

// Bundled returns the names of the worlds that come with the program, less those in a series, such as validation/gate.
func Bundled() []string { return bundledAs("*") }

func allBundled() []string { return append(Bundled(), bundledAs("*/*")...) }

func bundledAs(pattern string) []string {
	names, _ := fs.Glob(assets.Worlds, path.Join(pattern, FileName)) // fails only for a bad pattern
	for i, name := range names {
		names[i] = path.Dir(name)
	}
	return names
}

// find returns the world file or bare level that a name stands for.
// What is on disk hides a bundled world of the same name, but never the default.
func find(name string) (files.Ref, error) {
	bundled := files.Bundled(assets.Worlds, path.Join(cmp.Or(name, Default), FileName))
	typed := files.Find(name)
	if slices.Contains(allBundled(), name) {
		typed = files.Disk(name) // a folder "Town" does not hide the bundled town
	}
	inFolder := files.Find(filepath.Join(typed.String(), FileName))
	info, err := os.Stat(typed.String())
	switch {
	case name == "":
		return bundled, nil
	case err == nil && !info.IsDir():
		return typed, nil
	case exists(inFolder.String()):
		return inFolder, nil
	case slices.Contains(allBundled(), name):
		return bundled, nil
	case err == nil:
		return files.Ref{}, diag.Errorf(diag.Place{File: name},
			"this folder has no %s; name a world file or a level in it, or make a world with: throng init LEVEL DIR", FileName)
	case strings.HasPrefix(name, "validation/") && path.Ext(name) == "":
		return files.Ref{}, diag.Errorf(diag.Place{File: name}, "no such file or folder, and an %s", diag.Unknown("bundled world", name, bundledAs("validation/*")))
	case !os.IsNotExist(err) || strings.ContainsAny(name, `./\`):
		return typed, nil // reading it gives the reason
	}
	return files.Ref{}, diag.Errorf(diag.Place{File: name}, "no such file or folder, and an %s", diag.Unknown("bundled world", name, Bundled()))
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func isWorldFile(file files.Ref) bool { return file.Ext() == ".json" || file.Ext() == ".jsonc" }

// nameOf returns what people call the world in a file.
func nameOf(file files.Ref) string {
	name, onDisk := file.OnDisk()
	if base := filepath.Base(name); !files.SameName(base, FileName) {
		return strings.TrimSuffix(base, filepath.Ext(base))
	}
	if whole, err := filepath.Abs(name); onDisk && err == nil {
		name = whole
	}
	return filepath.Base(filepath.Dir(name))
}
