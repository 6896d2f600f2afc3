package pack

// IDs describes the column that gives a table its rows: rising ids, each as its distance from the one before.
func IDs[R any](c *Codec, key string, rows *[]R, cell func(*R) *uint32) {
	if !c.writing && c.field(key, false) {
		*rows = make([]R, c.arrayLen(MaxRows))
	}
	column(c, key, *rows, cell, true)
	last := uint32(0)
	for i := 0; i < len(*rows) && !c.writing; i++ {
		id := *cell(&(*rows)[i])
		c.Require(id > last, "ids must rise from 1")
		last = id
	}
}

// Column describes one integer of each row, as an array. It is left out when all are zero.
func Column[R any, T Integer](c *Codec, key string, rows []R, cell func(*R) *T) {
	column(c, key, rows, cell, false)
}

// Steps is [Column] with each value sent as its difference from the row before.
func Steps[R any, T Integer](c *Codec, key string, rows []R, cell func(*R) *T) {
	column(c, key, rows, cell, true)
}

func column[R any, T Integer](c *Codec, key string, rows []R, cell func(*R) *T, steps bool) {
	if !c.field(key, c.writing && !allZero(rows, cell)) {
		return
	}
	if c.writing {
		c.enc.EncodeArrayLen(len(rows))
	} else if n := c.arrayLen(MaxRows); n != len(rows) {
		c.fail("has %d items for %d ids", n, len(rows))
		return
	}
	last := int64(0)
	for i := range rows {
		v := cell(&rows[i])
		if c.writing {
			c.enc.EncodeInt(int64(*v) - last)
		} else {
			*v = narrow[T](c, last+c.whole())
		}
		if steps {
			last = int64(*v)
		}
	}
}

func allZero[R any, T Integer](rows []R, cell func(*R) *T) bool {
	for i := range rows {
		if *cell(&rows[i]) != 0 {
			return false
		}
	}
	return true
}
