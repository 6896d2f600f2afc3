package table

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

// streamed words a table of names and numbers, as far as its first mistake.
func streamed(text string) string {
	s, err := NewStream(strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	got := strings.Join(s.Header, " ")
	for {
		cells, err := s.Next()
		if err == io.EOF {
			return got
		} else if err != nil {
			return err.Error()
		}
		x, ok := s.Number(cells[len(cells)-1])
		if !ok {
			return fmt.Sprintf("no number in line %d", s.Line())
		}
		got += fmt.Sprintf("|%s=%v", cells[0], x)
	}
}

func TestAStreamAsASpreadsheetSavesItAgain(t *testing.T) {
	const plain, want = "name,x\né,1.235\n b,0.5\n", "name x|é=1.235| b=0.5"
	for text, want := range map[string]string{
		plain: want,
		"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n") + ",\r\n":                     want,
		strings.ReplaceAll(plain, "\n", "\r"):                                            want,
		"sep=;\nname;x\n\xe9;1,235\n b;0,5\n":                                            want,
		"\"name\",\"x\"\né,\"1,235\"\n b,\"0,5\"\n":                                      want,
		"\xff\xfe" + strings.Join(strings.Split("name\tx\na\t2\n", ""), "\x00") + "\x00": "name x|a=2",
		"name,x\na,\"1,235\"\n":                                                          "no number in line 2",
		"name;x\na;0,5\nb;1.235\n":                                                       "no number in line 3",
		"name,x\na,NaN\n":                                                                "no number in line 2",
		"":                                                                               "it has no header",
	} {
		if got := streamed(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzStream(f *testing.F) {
	f.Add("sep=;\nname;x\n\xe9;1,235\r\n")
	f.Fuzz(func(t *testing.T, text string) { streamed(text) })
}
