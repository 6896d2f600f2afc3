package world

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
)

//go:embed starter
var starter embed.FS

// mapStarter stands in for the starter's world file where the level is a map.
//
//go:embed starter_map.json
var mapStarter string

// Init writes a commented world round a level into a folder, or a copy of a bundled world, with the
// JSON Schema. It overwrites nothing. A level that needs a setting, such as its scale, gets its world
// and a warning, since that is where the setting goes.
func Init(level, dir string) (written []string, warnings diag.List, err error) {
	var contents map[string][]byte
	if info, missing := os.Stat(level); slices.Contains(allBundled(), level) && (missing != nil || info.IsDir()) {
		contents = folderOf(assets.Worlds, level)
	} else {
		level = files.Find(level).String()
		if warnings, err = tryLevel(files.Disk(level), nameFrom(dir, level)); err != nil {
			return nil, nil, err
		}
		contents = starterFor(level, dir)
	}
	linkSchema(contents)
	written, err = writeNew(dir, contents)
	return written, warnings, err
}

func starterFor(level, dir string) map[string][]byte {
	contents := folderOf(starter, "starter")
	if onMap, _ := scenefile.Locate(files.Disk(level), config.Defaults[scene.Settings]()); onMap != nil {
		const half = 0.005 // degrees, about 500 m
		lon, lat := onMap.Origin()[0], onMap.Origin()[1]
		contents[FileName] = []byte(strings.NewReplacer(
			"MIDDLE", fmt.Sprintf(`{"lon": %.5f, "lat": %.5f}`, lon, lat),
			"BOUNDS", fmt.Sprintf("[%.4f, %.4f, %.4f, %.4f]", lon-half, lat-half, lon+half, lat+half),
		).Replace(mapStarter))
	}
	name, _ := json.Marshal(nameFrom(dir, level))
	contents[FileName] = bytes.Replace(contents[FileName], []byte(`"LEVEL"`), name, 1)
	return contents
}

// tryLevel loads a level as the world will, which gives it that name.
func tryLevel(level files.Ref, name string) (diag.List, error) {
	if info, err := os.Stat(level.String()); isWorldFile(level) || err == nil && info.IsDir() {
		return nil, diag.Errorf(level.Place(), "this is not a level file; name one, as in: throng init level.glb my-world")
	}
	loaded, doubt := scenefile.Load(level, scene.Settings{File: name})
	if doubt == nil {
		return loaded.Warnings, nil
	}
	loads := func(scale float64) bool {
		_, err := scenefile.Load(level, scene.Settings{File: name, Scale: &scale, Up: "y", Flip: new(false)})
		return err == nil
	}
	if !NeedsSetting(doubt) && !loads(1) && !loads(0.001) { // a plan in millimetres may be too large to load as it is
		return nil, doubt
	}
	warnings := Problems(doubt)
	for _, p := range warnings {
		p.Warning = true
	}
	return warnings, nil
}

// NeedsSetting reports whether the cure for an error in loading a level lies in a world file.
func NeedsSetting(err error) bool {
	return strings.Contains(err.Error(), "world file") || strings.Contains(err.Error(), "scene.markup")
}

// nameFrom returns the name by which a world in dir finds a file: relative, so that the two can
// move together, unless all that they share is the root.
func nameFrom(dir, file string) string {
	dir, file = absolute(dir), absolute(file)
	relative, err := filepath.Rel(dir, file)
	depth := strings.Count(dir, string(filepath.Separator))
	if relative = filepath.ToSlash(relative); err != nil || strings.HasPrefix(relative, strings.Repeat("../", depth)) {
		return filepath.ToSlash(file)
	}
	return relative
}

func absolute(name string) string {
	if whole, err := filepath.Abs(name); err == nil {
		return whole
	}
	return name
}

// folderOf returns the files of an embedded folder by their names within it.
func folderOf(bundle fs.FS, folder string) map[string][]byte {
	contents := map[string][]byte{}
	err := fs.WalkDir(bundle, folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			contents[strings.TrimPrefix(name, folder+"/")], err = fs.ReadFile(bundle, name)
		}
		return err
	})
	if err != nil {
		panic("world: " + err.Error())
	}
	return contents
}

// linkSchema adds the schema, and names it in the world file and in those that it includes.
func linkSchema(contents map[string][]byte) {
	links := map[string]string{FileName: "./" + SchemaName}
	root := mustParse(files.Disk(FileName), contents[FileName])
	for _, key := range includable() {
		if name, ok := root.Get(key).Text(); ok {
			links[name] = "./" + SchemaName + "#/definitions/" + key
		}
	}
	for name, link := range links {
		patch, _ := json.Marshal(map[string]string{"$schema": link})
		if linked, err := config.Edit(files.Disk(name), contents[name], mustParse(files.Disk(name), patch)); err == nil {
			contents[name] = linked
		}
	}
	contents[SchemaName] = Schema()
}

// writeNew writes the world file last, so that a folder that has one is whole.
func writeNew(dir string, contents map[string][]byte) (written []string, err error) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(contents)), func(name string) bool { return name == FileName })
	for _, name := range slices.Concat([]string{FileName}, names) {
		if path := filepath.Join(dir, name); exists(path) {
			return nil, diag.Errorf(diag.Place{File: path}, "this file is already there, and init overwrites nothing; name another folder")
		}
	}
	err = atomicfile.Together(func(b *atomicfile.Batch) error {
		for _, name := range append(names, FileName) {
			path := filepath.Join(dir, name)
			if err := b.WriteBytes(path, contents[name]); err != nil {
				return err
			}
			written = append(written, path)
		}
		return nil
	})
	return written, err
}
