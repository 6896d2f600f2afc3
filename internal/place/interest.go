package place

// Interest is how a place draws people to it.
type Interest struct {
	Attraction float32 // negative if it repels
	ofInterest bool
}

func (d *draft) interest() Interest {
	if d.Attraction != nil {
		return Interest{float32(*d.Attraction), true}
	}
	return Interest{1, d.Kind == POI || d.Kind == Stall}
}

// OfInterest returns every poi and stall, and every other place that was given an attraction.
func (m *Map) OfInterest() (places []int32) {
	for i := range m.Places {
		if m.Places[i].ofInterest {
			places = append(places, int32(i))
		}
	}
	return places
}
