package table

import (
	"strings"
	"testing"
)

func TestANumberThatSpillsIntoASpareColumnIsRefused(t *testing.T) {
	for rows, refused := range map[string]bool{
		"a,40\nb,1,200":            true,
		"a,-10,5\nb,7":             true,
		"a,40,\nb,1,200":           false,
		"a,40\nb,1,200\nc,9,later": false,
		"a,40\nb,\"1,200\"":        false,
	} {
		_, err := Parse("a.csv", []byte("room,seats,note\n"+rows), Column{Name: "room"}, Column{Name: "seats"})
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "could be one number or two cells") {
			t.Errorf("%q: got %v", rows, err)
		}
	}
}
