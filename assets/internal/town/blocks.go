package town

// blocks are built up with one row of houses or, if thick enough, two back to back.
var blocks = []Rect{
	{-110, -110, 110, -100}, {-44, 100, 110, 110}, {-110, -100, -100, -7}, {100, -100, 110, -7}, {100, 34, 110, 100},
	{-94, -88, -44, -66}, {-32, -88, 4, -66}, {10, -88, 58, -66}, {70, -88, 100, -66},
	{-94, -60, -44, -39}, {-94, -31, -44, -7},
	{-32, -58, -17, -42}, {-32, -42, -20, -7}, {17, -58, 38, -42},
	{-32, 7, -8, 50}, {8, 7, 32, Alley.Z0}, {8, Alley.Z1, 32, 50}, {38, 7, 58, 50}, {70, 34, 100, 58},
	{-32, 58, -8, 88}, {8, 58, 32, 88}, {38, 58, 58, 88}, {70, 64, 100, 88},
}

// terraceBlocks stand on the upper level.
var terraceBlocks = []Rect{{38, -58, 58, -47}, {70, -58, 100, -46}}

// shoppingStreets are where ground floors are shops.
var shoppingStreets = []Rect{MarketStreet, Square, Arcade, {-32, -7, 38, 7}}

func (t *town) planHouses() {
	for _, block := range blocks {
		t.planBlock(block, 0)
	}
	for _, block := range terraceBlocks {
		t.planBlock(block, TerraceHeight)
	}
}

func (t *town) planBlock(block Rect, base float32) {
	t.clear(block)
	lengthwise := block.width() > block.depth()
	if !lengthwise {
		block = block.transposed()
	}
	rows := []Rect{block}
	if mid := block.centre().Z; block.depth() >= 20 {
		rows = []Rect{{block.X0, block.Z0, block.X1, mid}, {block.X0, mid, block.X1, block.Z1}}
	}
	for _, row := range rows {
		for _, plot := range plots(row) {
			if !lengthwise {
				plot = plot.transposed()
			}
			t.plan(ordinaryHouse(plot, base, lengthwise))
		}
	}
}

func (r Rect) transposed() Rect { return Rect{r.Z0, r.X0, r.Z1, r.X1} }

// plots cuts a row that runs along X into houses: narrow near the middle of town, where they are seen most.
func plots(row Rect) (cut []Rect) {
	r := dice(row.centre(), "plots")
	bays := int(row.width()/baySize + 0.45)
	pitch := row.width() / float32(bays)
	for done := 0; done < bays; {
		wide := 4 + r.IntN(3)
		if row.centre().Len() < 50 {
			wide = 2 + r.IntN(2)
		}
		if bays-done-wide < 2 {
			wide = bays - done
		}
		cut = append(cut, Rect{row.X0 + pitch*float32(done), row.Z0, row.X0 + pitch*float32(done+wide), row.Z1})
		done += wide
	}
	return cut
}

// ordinaryHouse chooses a house for a plot in a row that runs along X, or else along Z.
func ordinaryHouse(plot Rect, base float32, lengthwise bool) house {
	r := dice(plot.centre(), "house")
	h := house{
		Rect: plot, base: base, storeys: pick(r, 2, 3, 3, 3, 4), storey: baySize,
		upper:   pick(r, shutteredBay, shutteredBay, floweredBay, floweredBay, timberedBay, brickBay),
		plaster: pick(r, plasters...), tiles: pick(r, roofs...),
		ridgeEastWest: lengthwise, chimney: r.IntN(3) > 0,
	}
	frontage := plot.depth()
	if lengthwise {
		frontage = plot.width()
	}
	if gableToStreet := r.IntN(3) > 0; gableToStreet && frontage < 11 {
		h.ridgeEastWest = !lengthwise
	}
	if sunward := (Rect{-32, -42, -8, 50}); sunward.Holds(plot.centre()) {
		h.storeys = 2 + r.IntN(3)/2 // low, so that the sun reaches the square and the market
	}
	if plot.Holds(Lookout) {
		h.roof = flatRoof
	}
	return h
}
