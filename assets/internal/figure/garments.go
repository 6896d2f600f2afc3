package figure

import "github.com/throng-crowd/throng/internal/geom"

// shirtFront shows a shirt where a jacket is open.
func (b brush) shirtFront() {
	b.decal(b.model.torso(), trunkSides, 0.003,
		[3]float32{1.12, 0, 0}, [3]float32{1.27, -0.036, 0.036}, [3]float32{1.41, -0.058, 0.058}, [3]float32{1.462, -0.022, 0.022})
}

// neckline opens the collar.
func (b brush) neckline() {
	b.decal(b.model.torso(), trunkSides, 0.003, [3]float32{1.355, -0.012, 0.012}, [3]float32{1.41, -0.052, 0.052}, [3]float32{1.462, -0.024, 0.024})
}

func (b brush) tie() {
	b.decal(b.model.torso(), trunkSides, 0.007,
		[3]float32{1.16, 0, 0}, [3]float32{1.2, -0.02, 0.02}, [3]float32{1.27, -0.017, 0.017}, [3]float32{1.41, -0.009, 0.009}, [3]float32{1.445, -0.018, 0.018})
}

// hoop draws a stripe round the torso between two heights.
func (b brush) hoop(low, high float32) {
	b.tube(trunkSides, slice(b.model.torso(), low).grown(0.008), slice(b.model.torso(), high).grown(0.008))
}

// skirt hangs from the waist; in the torso's material it makes a dress or a long coat. Each half follows the thigh under it.
func (b brush) skirt(hem float32) {
	torso := b.model.torso()
	draped := func(r ring, share float32) []vertex {
		row := r.outline(trunkSides)
		for i, v := range row {
			row[i].skin = skin{hips, thigh, share}
			if geom.Abs(v.at.X) < r.rx/2 {
				row[i].at.X *= 0.4 // what stretches between the legs must be narrow, or a stride cuts through it
			}
			if v.at.X < 0 {
				row[i].skin = row[i].skin.on(right)
			}
		}
		return row
	}
	seat := torso[0].grown(0.008)
	b.sheet(draped(ring{y: hem + 0.04, rx: 0.1, dim: 0.7}, 1), draped(ring{y: hem, rx: 0.205, rz: 0.15, dim: 0.2}, 1),
		draped(ring{y: 0.78, z: seat.z, rx: 0.186, rz: seat.rz + 0.02, dim: 0.12}, 0.85),
		seat.outline(trunkSides), torso[1].grown(0.004).outline(trunkSides))
}

func (b brush) scarf() {
	b.tube(limbSides, rigid(chest,
		ring{y: 1.4, z: 0.012, rx: 0.085, rz: 0.085, dim: 0.25}, ring{y: 1.455, rx: 0.085, rz: 0.088}, ring{y: 1.505, z: -0.01, rx: 0.05, rz: 0.055, dim: 0.2})...)
	b.shaded(0.85).decal(b.model.torso(), trunkSides, 0.014, [3]float32{1.16, 0.005, 0.07}, [3]float32{1.27, 0.005, 0.068}, [3]float32{1.42, 0, 0.055})
}

func (b brush) backpack() {
	b.tube(limbSides, rigid(chest,
		ring{y: 1.04, z: -0.15, dim: 0.4}, ring{y: 1.06, z: -0.16, rx: 0.115, rz: 0.07, dim: 0.2},
		ring{y: 1.33, z: -0.155, rx: 0.105, rz: 0.07}, ring{y: 1.4, z: -0.12})...)
	for _, s := range sides {
		b.on(s).shaded(0.7).strap([2]float32{0.118, 1.12}, [2]float32{0.09, 1.27}, [2]float32{0.09, 1.41})
	}
}

// satchel hangs behind the right hip, from the left shoulder.
func (b brush) satchel() {
	b.tube(4, rigid(hips,
		ring{x: -0.115, y: 0.86, z: -0.15, dim: 0.4}, ring{x: -0.115, y: 0.865, z: -0.15, rx: 0.085, rz: 0.035, dim: 0.25},
		ring{x: -0.11, y: 1.01, z: -0.135, rx: 0.08, rz: 0.03}, ring{x: -0.11, y: 1.025, z: -0.12})...)
	b.shaded(0.8).strap([2]float32{-0.13, 1.02}, [2]float32{-0.1, 1.07}, [2]float32{-0.05, 1.155},
		[2]float32{0.015, 1.27}, [2]float32{0.055, 1.345}, [2]float32{0.09, 1.41})
}

// strap runs up the chest through points x, y, over the shoulder above the last, and the same way down the back.
func (b brush) strap(path ...[2]float32) {
	const half, lift = 0.016, 0.012
	torso := b.model.torso()
	rows := make([][]vertex, 2*len(path)+1)
	for i, p := range path {
		for _, x := range []float32{p[0] - half, p[0] + half} {
			before := front(torso, trunkSides, x, p[1], lift)
			behind := before
			behind.at.Z = 2*slice(torso, p[1]).z - before.at.Z
			rows[i], rows[len(rows)-1-i] = append(rows[i], before), append(rows[len(rows)-1-i], behind)
			if i == len(path)-1 {
				rows[i+1] = append(rows[i+1], vertex{at: xyz(x, 1.5-0.5*x, -0.008), shade: 1, skin: only(chest)})
			}
		}
	}
	b.sheet(rows...)
}

func (b brush) peakedCap() {
	b.tube(headSides, rigid(head,
		ring{y: 0.4, rx: 0.89, rz: 0.95, dim: 0.15}, ring{y: 0.92, z: -0.02, rx: 0.74, rz: 0.8}, ring{y: 1.2, z: -0.05})...)
	b.shaded(0.75).tube(limbSides, rigid(head, ring{y: 0.42, z: 0.6, dim: 0.5}, ring{y: 0.38, z: 0.85, rx: 0.62, rz: 0.6}, ring{y: 0.56, z: 0.6})...)
}

func (b brush) brimmedHat() {
	band := ring{y: 0.56, z: -0.02, rx: 0.86, rz: 0.92, dim: 0.5}
	brim := ring{y: 0.46, rx: 1.28, rz: 1.38}
	b.tube(headSides, rigid(head, ring{y: 0.5, dim: 0.6}, brim)...)
	b.tube(headSides, rigid(head, brim, band, ring{y: 1.18, z: -0.04, rx: 0.68, rz: 0.76}, ring{y: 1.26, z: -0.04})...)
}
