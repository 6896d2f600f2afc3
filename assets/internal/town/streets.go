package town

// furnishStreets lights and plants the streets between the landmarks.
func (t *town) furnishStreets() {
	const kerbside = 4.1 // from the middle of High Street
	for i, x := range []float32{-88, -70, -52, -26, -11, 11, 27, 45} {
		side := float32(1 - 2*(i%2))
		t.pen(xyz(x, 0, kerbside*side), flat{Z: -side}).lampPost(warmLamp)
	}
	for _, x := range []float32{-80, -61} {
		t.pen(xyz(x, 0, 5.4), north).streetTree()
		t.pen(xyz(x+3, 0, 6.2), north).bench("street-bench")
	}
	for _, z := range []float32{-78, -48, -18, 20, 44, 74} {
		t.pen(xyz(-34.4, 0, z), west).lampPost(warmLamp)
		t.pen(xyz(67.6, 0, z), west).lampPost(warmLamp)
	}
	for _, x := range []float32{-76, -16, 14, 44, 86} {
		t.pen(xyz(x, 0, -90.4), north).lampPost(warmLamp)
		if x > Park.X1 {
			t.pen(xyz(x, 0, 90.4), south).lampPost(warmLamp)
		}
	}
	for _, lamp := range []struct {
		x, z  float32
		front flat
		glow  *surface
	}{
		{-56, DarkLane.Z0, south, greenLamp}, {20, Alley.Z0, south, redLamp},
		{-70, -66, south, warmLamp}, {-15, -66, south, warmLamp}, {26, -66, south, warmLamp}, {86, -66, south, blueLamp},
		{38, 20, west, violetLamp}, {38, 72, west, warmLamp}, {-20, 58, north, warmLamp}, {24, 58, north, warmLamp},
		{48, 50, south, warmLamp}, {86, 58, south, warmLamp}, {-100, -76, east, warmLamp},
	} {
		t.pen(xyz(lamp.x, 0, lamp.z), lamp.front).wallLamp(lamp.glow)
	}
}
