package overlay

// Cover says which shapes wind round a point, in the order of the shapes. It never changes.
type Cover []Winding

// Winding is how often a shape's outlines go round a point to the left. It is never zero.
type Winding struct{ Shape, Turns int32 }

// Top returns the last of the shapes from first up to end that covers the point, or -1.
func (c Cover) Top(first, end int) int {
	for i := len(c) - 1; i >= 0 && int(c[i].Shape) >= first; i-- {
		if int(c[i].Shape) < end && c[i].Turns > 0 {
			return int(c[i].Shape)
		}
	}
	return -1
}

func (c Cover) plus(d Cover) Cover {
	sum := make(Cover, 0, len(c)+len(d))
	for len(c) > 0 && len(d) > 0 {
		switch {
		case c[0].Shape < d[0].Shape:
			sum, c = append(sum, c[0]), c[1:]
		case c[0].Shape > d[0].Shape:
			sum, d = append(sum, d[0]), d[1:]
		default:
			if turns := c[0].Turns + d[0].Turns; turns != 0 {
				sum = append(sum, Winding{c[0].Shape, turns})
			}
			c, d = c[1:], d[1:]
		}
	}
	return append(append(sum, c...), d...)
}

func (c Cover) negated() Cover {
	negated := make(Cover, len(c))
	for i, w := range c {
		negated[i] = Winding{w.Shape, -w.Turns}
	}
	return negated
}
