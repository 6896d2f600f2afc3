package table

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// The library reads a sheet row by row only as text. For a cell's type or formula, or for merged cells, it loads
// all of the sheet with every row padded, and takes time in the square of the merges. So those are read here.

// storedCell is a cell that holds something, as a sheet's XML has it.
type storedCell struct {
	row, column int
	kind        string // "" or "n" for a number, "s" for shared text, "str" for a formula's text, …
	value       string
	hasFormula  bool
	isHidden    bool
}

// xmlOf returns a sheet's part of the workbook.
func (b *book) xmlOf(sheet string) []byte {
	part := func(name string) []byte {
		content, _ := b.Pkg.Load(name)
		data, _ := content.([]byte)
		return data
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	_ = xml.Unmarshal(part("xl/_rels/workbook.xml.rels"), &links) // without them, there is no such part
	for _, s := range b.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if target := strings.ReplaceAll(link.Target, `\`, "/"); s.Name == sheet && s.ID == link.ID {
				if !path.IsAbs(target) {
					target = path.Join("/xl", target)
				}
				return part(target[1:])
			}
		}
	}
	return nil
}

// scanSheet visits the cells until it is told to stop, and returns the ranges that are merged, such as A2:A5.
func scanSheet(data []byte, visit func(storedCell) bool) (merged []string, err error) {
	var cell storedCell
	inValue, written := false, false
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return merged, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			inValue, written = name == "v", name != "c" && (written || name == "v" || name == "f" || name == "is")
			if name == "mergeCell" {
				merged = append(merged, attribute(token, "ref"))
			}
			cell.enter(token)
		case xml.CharData:
			if inValue {
				cell.value += string(token)
			}
		case xml.EndElement:
			if inValue = false; token.Name.Local == "c" && written && cell.column > 0 && !visit(cell) {
				return nil, nil
			}
		}
	}
}

// enter notes what an element says. A row or a cell that gives no position follows the last.
func (c *storedCell) enter(element xml.StartElement) {
	switch element.Name.Local {
	case "row":
		number, err := strconv.Atoi(attribute(element, "r"))
		if err != nil {
			number = c.row + 1
		}
		isHidden, _ := strconv.ParseBool(attribute(element, "hidden"))
		*c = storedCell{row: number, isHidden: isHidden}
	case "c":
		column, _, err := excelize.CellNameToCoordinates(attribute(element, "r"))
		if err != nil {
			column = c.column + 1
		}
		*c = storedCell{row: c.row, column: column, kind: attribute(element, "t"), isHidden: c.isHidden}
	case "f":
		c.hasFormula = true
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
