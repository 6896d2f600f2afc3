// Package table reads tables as people and programs save them: CSV in any encoding that [files.Text]
// knows, split by commas, semicolons, tabs or bars; xlsx workbooks; and JSON lists. They may have decimal
// points or commas, title rows, empty rows, totals and comments, and headers in any case and order among other columns.
//
// [Read] gives the cells of the columns that are asked for. [Table.Numbers], [Cell.Count] and
// [Table.Clock] read values, and refuse those that could mean two things. A [Stream] reads a table
// that Throng wrote, of any size.
package table

import (
	"bytes"
	"io"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/limit"
)

// Column is one that the caller wants.
type Column struct {
	Name     string   // matched without regard to case, accents, spaces and punctuation
	Unit     string   // a header may give it in brackets; any other unit is refused
	Aliases  []string // other names, the best first; one counts only if the header has no better
	Vague    []string // those of the aliases that may well mean something else; beside a column that is not wanted, one gets a warning
	Optional bool     // if the header lacks it, its cells are empty

	// Resembles, if set, keeps an optional column from being passed over under a name that is not known:
	// a table in which it accepts every cell of some other column is refused.
	Resembles func(text string) bool
}

// Table is the rows under the header, each with one cell for each column that was asked for.
type Table struct {
	Columns []Column
	Rows    [][]Cell
	// RowNumbers are what the user would call the rows: the line of a text, the row of a sheet, or the
	// position in a JSON list.
	RowNumbers []int
	// Warnings name the columns that may not hold what they were taken for.
	Warnings diag.List

	delimiter rune
}

// Cell is a value, trimmed, and where it stands.
type Cell struct {
	Text  string
	Place diag.Place

	typed bool // the file itself says that it is a number, so a point in it is a decimal point
	flaw  flaw
}

const keepWhatIsNeeded = "keep only the rows and columns that are needed"

// Read reads a file, whose format is told from its contents.
func Read(ref files.Ref, columns ...Column) (*Table, error) { return ReadSheet(ref, "", columns...) }

// ReadSheet is [Read] for one named sheet of a workbook. With no name, just one sheet must have the columns.
func ReadSheet(ref files.Ref, sheet string, columns ...Column) (*Table, error) {
	data, err := ref.ReadAtMost(limit.TableFile, keepWhatIsNeeded)
	if err != nil {
		return nil, err
	}
	return parse(ref.String(), data, sheet, columns)
}

// ReadFrom is [Read] for standard input or a pipe. The name is for messages.
func ReadFrom(name string, in io.Reader, columns ...Column) (*Table, error) {
	data, err := files.Drain(name, in, limit.TableFile, keepWhatIsNeeded)
	if err != nil {
		return nil, err
	}
	return parse(name, data, "", columns)
}

// Parse reads the contents of the named file.
func Parse(name string, data []byte, columns ...Column) (*Table, error) {
	return parse(name, data, "", columns)
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

func parse(name string, data []byte, sheet string, columns []Column) (*Table, error) {
	whole := diag.Place{File: name}
	switch other := otherFormat(data); {
	case other != "":
		return nil, diag.Errorf(whole, "this is %s; save the sheet as xlsx or CSV", other)
	case bytes.HasPrefix(data, []byte(zipMark)):
		return parseWorkbook(name, data, sheet, columns)
	case sheet != "":
		return nil, diag.Errorf(whole, "this is not a workbook, so it has no sheet %q; name none", sheet)
	}
	text := lineEnds.Replace(strings.TrimRight(string(files.Text(data)), "\x1a\x00"))
	switch {
	case strings.ContainsRune(text, 0):
		return nil, diag.Errorf(whole, "this is not a text table; save it as CSV")
	case strings.TrimSpace(text) == "":
		return nil, diag.Errorf(whole, "the file is empty; it needs a header row with %s, and rows under it", names(columns))
	case jsonStart.MatchString(text):
		return parseJSON(name, text, columns)
	}
	return parseText(name, text, columns)
}

// names lists the columns that must be there.
func names(columns []Column) string {
	var list []string
	for _, column := range columns {
		if !column.Optional {
			list = append(list, column.Name)
		}
	}
	return strings.Join(list, ", ")
}
