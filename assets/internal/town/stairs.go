package town

import "github.com/throng-crowd/throng/assets/internal/paint"

// stairs draws a solid flight that fills r and rises along X to the upper level, between two parapets.
func (p pen) stairs(r Rect, treads paint.Color) {
	const steps, rise = 30, TerraceHeight / 30.0
	run := r.width() / steps
	z0, z1 := r.Z0+Parapet, r.Z1-Parapet
	for i := range steps {
		x, y := r.X0+run*float32(i), rise*float32(i)
		p.with(bare, treads.Shade(80)).face(xyz(x, y, z0), xyz(x, y, z1), xyz(x, y+rise, z1), xyz(x, y+rise, z0))
		p.with(bare, treads).floor(Rect{x, z0, x + run, z1}, y+rise)
	}
	p.slopingParapet(Rect{r.X0, r.Z0, r.X1, z0}, treads)
	p.slopingParapet(Rect{r.X0, z1, r.X1, r.Z1}, treads)
}

func (p pen) slopingParapet(r Rect, coping paint.Color) {
	const low, high = parapetHeight, TerraceHeight + parapetHeight
	p.face(xyz(r.X0, 0, r.Z1), xyz(r.X1, 0, r.Z1), xyz(r.X1, high, r.Z1), xyz(r.X0, low, r.Z1))
	p.face(xyz(r.X1, 0, r.Z0), xyz(r.X0, 0, r.Z0), xyz(r.X0, low, r.Z0), xyz(r.X1, high, r.Z0))
	p.face(xyz(r.X0, 0, r.Z0), xyz(r.X0, 0, r.Z1), xyz(r.X0, low, r.Z1), xyz(r.X0, low, r.Z0))
	p.face(xyz(r.X1, TerraceHeight, r.Z1), xyz(r.X1, TerraceHeight, r.Z0), xyz(r.X1, high, r.Z0), xyz(r.X1, high, r.Z1))
	p.with(fittings, coping).face(xyz(r.X0, low, r.Z0), xyz(r.X0, low, r.Z1), xyz(r.X1, high, r.Z1), xyz(r.X1, high, r.Z0))
}
