package meshopt

// recent holds the last sixteen things seen.
type recent[T any] struct {
	items [16]T
	next  byte
}

func (r *recent[T]) push(item T)     { r.items[r.next%16], r.next = item, r.next+1 }
func (r *recent[T]) back(age byte) T { return r.items[(r.next-1-age)%16] }

// triangleReader follows a code for each triangle, which builds it from recent edges and vertices.
type triangleReader struct {
	stream
	edges      recent[[2]uint32]
	vertices   recent[uint32]
	next, last uint32 // the first vertex not yet used, and the last that was spelled out
	nudges     bool   // whether a code can step from the last; from version 1
}

func triangles(out []byte, stride int, data []byte) bool {
	const tableBytes = 16
	count := len(out) / stride / 3
	if data[0]&^1 != 0xe0 || len(out) != 3*count*stride || len(data) < 1+count+tableBytes {
		return false
	}
	table := data[len(data)-tableBytes:]
	r := triangleReader{stream: stream{data: data[1+count : len(data)-tableBytes]}, nudges: data[0] == 0xe1}
	for i, code := range data[1 : 1+count] {
		var corners [3]uint32
		if code < 0xf0 {
			corners = r.onEdge(code>>4, code&15)
		} else {
			corners = r.apart(code&15, table)
		}
		r.edges.push([2]uint32{corners[2], corners[1]})
		r.edges.push([2]uint32{corners[0], corners[2]})
		for j, index := range corners {
			putIndex(out, stride, 3*i+j, index)
		}
	}
	return r.usedUp()
}

func (r *triangleReader) fresh() uint32 {
	r.next++
	return r.next - 1
}

func (r *triangleReader) spelled() uint32 {
	r.last += unzigzag(r.varint())
	return r.last
}

func (r *triangleReader) onEdge(age, third byte) [3]uint32 {
	edge := r.edges.back(age)
	var c uint32
	switch {
	case third == 0:
		c = r.fresh()
	case third == 15:
		c = r.spelled()
	case third >= 13 && r.nudges:
		r.last += 2*uint32(third) - 27 // one down or one up
		c = r.last
	default:
		return [3]uint32{edge[0], edge[1], r.vertices.back(third)}
	}
	r.vertices.push(c)
	return [3]uint32{edge[0], edge[1], c}
}

func (r *triangleReader) apart(code byte, table []byte) (corners [3]uint32) {
	const fresh, spelled = 0, 15
	others := table[code]
	if code >= 14 {
		if others = r.byte(); others == 0 {
			r.next = 0
		}
	}
	kinds := [3]byte{fresh, others >> 4, others & 15}
	if code == 15 {
		kinds[0] = spelled
	}
	for i, kind := range kinds {
		switch kind {
		case fresh:
			corners[i] = r.fresh()
		case spelled:
			corners[i] = r.spelled()
		default:
			corners[i] = r.vertices.back(kind - 1)
		}
	}
	for i, kind := range kinds {
		if kind == fresh || kind == spelled {
			r.vertices.push(corners[i])
		}
	}
	r.edges.push([2]uint32{corners[1], corners[0]})
	return corners
}

// sequence decodes indices that are each a step from one of two running values.
func sequence(out []byte, stride int, data []byte) bool {
	const tailBytes = 4
	if data[0]&^1 != 0xd0 || len(data) < 1+tailBytes {
		return false
	}
	s := stream{data: data[1 : len(data)-tailBytes]}
	var last [2]uint32
	for i := range len(out) / stride {
		v := s.varint()
		last[v&1] += unzigzag(v >> 1)
		putIndex(out, stride, i, last[v&1])
	}
	return s.usedUp()
}

func putIndex(out []byte, stride, i int, index uint32) {
	if stride == 2 {
		little.PutUint16(out[2*i:], uint16(index))
	} else {
		little.PutUint32(out[4*i:], index)
	}
}
