package compat

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
	"gonum.org/v1/gonum/spatial/r3"
)

// exported is what another engine makes of a bake's files. The readers here stand for programs that
// users wrote against version 1, so they are never changed to suit a writer.
type exported struct {
	versions       []int
	start          []r3.Vec
	points, probes []r3.Vec
	rejected       []string  // why
	glow           []float64 // of each probe: its first harmonic of red
	navmesh        [][3]r3.Vec
	walls          float64 // metres of the edges that have no neighbour
}

var readers = map[string]func(folder string, e *exported){
	"bake": readBake, "layers": readLayers,
	"three": readThree, "unity": readUnity, "csv": readCSV, "obj": readOBJ, "godot": readGodot, "gltf": readGLTF,
}

func vec[T float32 | float64](p []T) r3.Vec {
	return r3.Vec{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
}

func numbers(words []string) (all []float64) {
	for _, word := range words {
		all = append(all, must(strconv.ParseFloat(strings.TrimSpace(word), 64)))
	}
	return all
}

func readJSON(name string, into any) {
	if err := json.Unmarshal(must(os.ReadFile(name)), into); err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
}

func readRows(name string) [][]string {
	return must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(name))))).ReadAll())
}

// addFaces takes three indices to a triangle, and three coordinates to a corner.
func (e *exported) addFaces(coordinates, indices []float64) {
	corner := func(i int) r3.Vec { return vec(coordinates[3*int(indices[i]):]) }
	for i := 0; i < len(indices); i += 3 {
		e.navmesh = append(e.navmesh, [3]r3.Vec{corner(i), corner(i + 1), corner(i + 2)})
	}
}

// readBake reads the two files that throng bake writes, and a server serves.
func readBake(folder string, e *exported) {
	var points struct {
		Version  int
		Points   [][]float64
		Rejected []struct{ Why string }
	}
	var probes struct {
		Version int
		Probes  []struct {
			At []float64
			SH [27]float64
		}
	}
	readJSON(folder+"/spawn-points.json", &points)
	readJSON(folder+"/probes.json", &probes)
	e.versions = append(e.versions, points.Version, probes.Version)
	for _, p := range points.Points {
		e.points = append(e.points, vec(p))
	}
	for _, r := range points.Rejected {
		e.rejected = append(e.rejected, r.Why)
	}
	for _, p := range probes.Probes {
		e.probes, e.glow = append(e.probes, vec(p.At)), append(e.glow, p.SH[0])
	}
}

func readThree(folder string, e *exported) {
	type array struct{ Array []float64 }
	var mesh struct {
		UserData struct {
			Version int
			Start   []float64
		}
		Data struct {
			Attributes struct{ Position array }
			Index      array
		}
	}
	readBake(folder, e)
	readJSON(folder+"/navmesh.json", &mesh)
	e.versions, e.start = append(e.versions, mesh.UserData.Version), []r3.Vec{vec(mesh.UserData.Start)}
	e.addFaces(mesh.Data.Attributes.Position.Array, mesh.Data.Index.Array)
}

func readUnity(folder string, e *exported) {
	var bake struct {
		Version int
		Start   r3.Vec
		Points  []r3.Vec
		Probes  []struct {
			Position r3.Vec
			SH       [27]float64
		}
	}
	readJSON(folder+"/throng.json", &bake)
	flipped := func(p r3.Vec) r3.Vec { return r3.Vec{X: -p.X, Y: p.Y, Z: p.Z} }
	e.versions, e.start = []int{bake.Version}, []r3.Vec{flipped(bake.Start)}
	for _, p := range bake.Points {
		e.points = append(e.points, flipped(p))
	}
	for _, p := range bake.Probes {
		e.probes, e.glow = append(e.probes, flipped(p.Position)), append(e.glow, p.SH[0]/0.2820948)
	}
}

func readCSV(folder string, e *exported) {
	for _, row := range readTable(folder + "/spawn-points.csv") {
		e.points = append(e.points, vec(numbers([]string{row["x"], row["y"], row["z"]})))
	}
	for _, row := range readTable(folder + "/rejected.csv") {
		e.rejected = append(e.rejected, row["why"])
	}
	for _, row := range readTable(folder + "/probes.csv") {
		n := numbers([]string{row["x"], row["y"], row["z"], row["sh0_r"], row["sh8_b"]})
		e.probes, e.glow = append(e.probes, vec(n)), append(e.glow, n[3])
	}
}

// readTable returns each row's cells by their headers.
func readTable(name string) (table []map[string]string) {
	rows := readRows(name)
	for _, cells := range rows[1:] {
		row := map[string]string{}
		for i, header := range rows[0] {
			row[header] = cells[i]
		}
		table = append(table, row)
	}
	return table
}

func readOBJ(folder string, e *exported) {
	text := string(must(os.ReadFile(folder + "/throng.obj")))
	e.versions = []int{must(strconv.Atoi(regexp.MustCompile(`version (\d+)`).FindStringSubmatch(text)[1]))}
	lists := map[string]*[]r3.Vec{"start": &e.start, "spawn_points": &e.points, "light_probes": &e.probes}
	object, coordinates := "", []float64{0, 0, 0} // they count from one
	for line := range strings.Lines(text) {
		switch words := strings.Fields(line); {
		case words[0] == "o":
			object = words[1]
		case words[0] == "v":
			coordinates = append(coordinates, numbers(words[1:])...)
		case words[0] == "f" && object == "navmesh":
			e.addFaces(coordinates, numbers(words[1:]))
		case words[0] == "p" && lists[object] != nil:
			*lists[object] = append(*lists[object], vec(coordinates[3*must(strconv.Atoi(words[1])):]))
		}
	}
}

func readGodot(folder string, e *exported) {
	text := string(must(os.ReadFile(folder + "/throng.tscn")))
	find := func(pattern string) (lists [][]float64) {
		for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			lists = append(lists, numbers(strings.Split(m[1], ",")))
		}
		return lists
	}
	e.versions = []int{int(find(`metadata/throng_version = (\d+)`)[0][0])}
	for _, face := range find(`PackedInt32Array\((.*?)\)`) {
		e.addFaces(find(`vertices = PackedVector3Array\((.*?)\)`)[0], []float64{face[0], face[2], face[1]})
	}
	for node, list := range map[string]*[]r3.Vec{
		`"Start" type="Marker3D" parent="."`: &e.start, `type="Marker3D" parent="SpawnPoints"`: &e.points, `type="LightmapProbe" parent="LightProbes"`: &e.probes,
	} {
		for _, transform := range find(node + `\]\ntransform = Transform3D\((.*?)\)`) {
			*list = append(*list, vec(transform[9:]))
		}
	}
}

func readGLTF(folder string, e *exported) {
	doc := must(gltf.Open(folder + "/throng.glb"))
	e.versions = []int{int(doc.Asset.Extras.(map[string]any)["version"].(float64))}
	for _, node := range doc.Nodes {
		switch at := vec(node.Translation[:]); node.Name {
		case "start":
			e.start = append(e.start, at)
		case "spawn_points":
			for _, child := range node.Children {
				e.points = append(e.points, vec(doc.Nodes[child].Translation[:]))
			}
		case "light_probes":
			for _, child := range node.Children {
				probe := doc.Nodes[child]
				e.probes, e.glow = append(e.probes, vec(probe.Translation[:])), append(e.glow, probe.Extras.(map[string]any)["sh"].([]any)[0].(float64))
			}
		case "navmesh":
			mesh := doc.Meshes[*node.Mesh].Primitives[0]
			corners := must(modeler.ReadPosition(doc, doc.Accessors[mesh.Attributes[gltf.POSITION]], nil))
			indices := must(modeler.ReadIndices(doc, doc.Accessors[*mesh.Indices], nil))
			corner := func(i int) r3.Vec { return r3.Add(at, vec(corners[indices[i]][:])) }
			for i := 0; i < len(indices); i += 3 {
				e.navmesh = append(e.navmesh, [3]r3.Vec{corner(i), corner(i + 1), corner(i + 2)})
			}
		}
	}
}

// readLayers reads what a server serves under /layers/.
func readLayers(folder string, e *exported) {
	var mesh struct {
		Version  int
		Polygons []struct {
			Corners   [][]float64
			Walls     []int
			Reachable bool
		}
	}
	readBake(folder, e)
	readJSON(folder+"/navmesh.json", &mesh)
	e.versions = append(e.versions, mesh.Version)
	for _, p := range mesh.Polygons {
		if !p.Reachable {
			continue
		}
		for _, i := range p.Walls {
			e.walls += r3.Norm(r3.Sub(vec(p.Corners[i]), vec(p.Corners[(i+1)%len(p.Corners)])))
		}
		for i := 2; i < len(p.Corners); i++ {
			e.navmesh = append(e.navmesh, [3]r3.Vec{vec(p.Corners[0]), vec(p.Corners[i-1]), vec(p.Corners[i])})
		}
	}
}
