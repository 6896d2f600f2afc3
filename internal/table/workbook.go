package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
)

// parseWorkbook reads the named sheet of an xlsx file, or else the one visible sheet that has the columns.
func parseWorkbook(name string, data []byte, wanted string, columns []Column) (t *Table, err error) {
	whole := diag.Place{File: name}
	defer func() { // the library trusts the indices in a file
		if cause := recover(); cause != nil {
			t, err = nil, unreadable(whole, cause)
		}
	}()
	if err := limit.WorkbookBytes.Check(unpackedSize(data), "save the sheet as CSV"); err != nil {
		return nil, diag.Errorf(whole, "%v", err)
	}
	most := int64(limit.WorkbookBytes.Most())
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: most, UnzipXMLSizeLimit: most})
	if err != nil {
		return nil, unreadable(whole, err)
	}
	defer file.Close()
	return newBook(file).table(whole, wanted, columns)
}

func unreadable(at diag.Place, cause any) error {
	return diag.Errorf(at, "cannot read this as an xlsx workbook (%.80s); save the sheet as CSV", fmt.Sprint(cause))
}

// unpackedSize goes by what the archive declares, which unpacking holds it to.
func unpackedSize(data []byte) (size float64) {
	if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
		for _, member := range archive.File {
			size += float64(member.UncompressedSize64)
		}
	}
	return size
}

func (b *book) table(whole diag.Place, wanted string, columns []Column) (*Table, error) {
	sheets, problem := sheetsOf(b.File, wanted, whole)
	if problem != nil {
		return nil, problem
	}
	var best header
	var chosen sheet
	for _, name := range sheets {
		s := sheet{book: b, name: name, at: whole}
		if b.SheetCount > 1 {
			s.at.File = fmt.Sprintf("%s[%s]", whole.File, name)
		}
		top, err := s.grid(rowsSearched)
		switch h := findHeader(slices.All(top), columns); {
		case err != nil:
			return nil, err
		case h.isWhole(columns) && best.isWhole(columns):
			return nil, diag.Errorf(whole, "the sheets %q and %q both have the columns %s; name one, or hide the other", chosen.name, name, names(columns))
		case h.found > best.found:
			best, chosen = h, s
		}
	}
	if best.found == 0 {
		return nil, noHeader(whole.File, columns)
	}
	grid, err := chosen.grid(math.MaxInt)
	if err != nil {
		return nil, err
	}
	return best.gather(slices.All(grid), columns)
}

// sheetsOf returns the sheet that is wanted, or else the visible ones.
func sheetsOf(book *excelize.File, wanted string, at diag.Place) ([]string, *diag.Problem) {
	all := book.GetSheetList()
	if len(all) == 0 {
		return nil, diag.Errorf(at, "this is not an xlsx workbook; save the sheet as CSV or xlsx")
	}
	if wanted == "" {
		return slices.DeleteFunc(all, func(sheet string) bool {
			visible, err := book.GetSheetVisible(sheet)
			return err == nil && !visible
		}), nil
	}
	if i := slices.IndexFunc(all, func(sheet string) bool { return strings.EqualFold(sheet, wanted) }); i >= 0 {
		return all[i : i+1], nil
	}
	return nil, diag.Errorf(at, "%s", diag.Unknown("sheet", wanted, all))
}
