package limit

// The limits on any file.
var (
	Nesting   = define("nesting in JSON, WKT and XML", 200, count)
	Expansion = define("values unpacked for each byte of a file", 64, count)
)

// The limits on levels and characters. Copies count, since a small file can ask for millions.
var (
	ModelBytes  = define("size of a level or a model, with the files that it links", 2<<30, size)
	Triangles   = define("triangles in a level", 10_000_000, count)
	Meshes      = define("meshes in a level", 1_000_000, count)
	LevelExtent = define("extent of what is solid in a level", 200_000, length)
	OBJVertices = define("vertices in an OBJ file", 20_000_000, count)
	FaceCorners = define("corners of one face", 20_000, count)
	GLTFObjects = define("JSON objects in a glTF file", 5_000_000, count)
	GLTFNumbers = define("numbers unpacked from a glTF file", 250_000_000, count)
	Pixels      = define("pixels in a picture", 8192*8192, count)
	AllPixels   = define("pixels in all the pictures of a level or a model", 128*4096*4096, count)
	MeshDoors   = define("doors among the meshes of a level", 10_000, count)
	BodyFaces   = define("triangles in a character", 500_000, count)
	Bones       = define("bones in a character", 1024, count)
)

// The limits on plans and maps.
var (
	DrawingBytes = define("size of a WKT or GeoJSON level", 64<<20, size)
	PlanExtent   = define("extent of a plan", 16_000, length)
	PlanCorners  = define("corners in a plan", 1_000_000, count)
	Planes       = define("storeys, landings and flights in a plan", 5000, count)
	MapExtent    = define("extent of a map", 6000, length)
	MapUnpacked  = define("size of a PBF file once unpacked", 256<<20, size)
	MapPoints    = define("nodes in a map file, and corners of its features", 20_000_000, count)
	Crossings    = define("crossings of lines in a plan or a map", 1_000_000, count)
)

// The limits on a bake.
var (
	Voxels    = define("voxels in a navmesh bake", 1e9, count)
	Layers    = define("surfaces over one another", 500, count)
	SpawnHits = define("spawn points, kept and rejected", 4_000_000, count)
	Probes    = define("light probes", 1_000_000, count)
	BoxProbes = define("light probes in boxes", 50_000, count)
)

// CheckExpansion refuses a file that unpacks to far more values than one of its size can hold.
// Any file may unpack to a few million.
func CheckExpansion(values float64, bytes int) error {
	const free = 1 << 22
	return Expansion.Check((values-free)/float64(max(1, bytes)), "the file is damaged, so export it again")
}
