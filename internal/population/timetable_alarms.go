package population

import (
	"cmp"

	"github.com/throng-crowd/throng/internal/priority"
)

// alarm wakes a student for their next departure.
type alarm struct {
	time    float64
	student int32
	count   uint32 // of their alarms
	atDoor  bool   // it is their turn to come out
}

func (a alarm) Before(b alarm) bool {
	return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.student, b.student)) < 0
}

type alarms = priority.Queue[alarm]
