package table

import (
	"archive/zip"
	"bytes"
	"regexp"
	"strings"

	"github.com/throng-crowd/throng/internal/files"
)

const zipMark = "PK\x03\x04"

var markupStart = regexp.MustCompile(`(?i)^\s*<(\?xml|!doctype|html|table|head|meta)`)

// otherFormat names what people take for a table and Throng does not read. For anything else it is empty.
func otherFormat(data []byte) string {
	switch starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }; {
	case starts(zipMark):
		return otherArchive(data)
	case starts("\xd0\xcf\x11\xe0"):
		return "an old Excel workbook (.xls), or one with a password"
	case starts("%PDF"):
		return "a PDF"
	case starts(`{\rtf`):
		return "rich text"
	case starts("\x1f\x8b"):
		return "compressed with gzip, and must be unpacked"
	case markupStart.Match(files.Text(data[:min(len(data), 256)])):
		return "a web page or XML"
	}
	return ""
}

func otherArchive(data []byte) string {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "a workbook that is damaged, or was cut short"
	}
	found := "a zip archive, not a workbook"
	for _, member := range archive.File {
		switch name := strings.ToLower(strings.ReplaceAll(member.Name, `\`, "/")); {
		case name == "xl/workbook.bin":
			return "a binary Excel workbook (.xlsb)"
		case name == "word/document.xml":
			return "a Word document"
		case name == "content.xml":
			return "an OpenDocument file (.ods)"
		case strings.HasSuffix(name, ".iwa"):
			return "a file of Apple's Numbers"
		case strings.HasPrefix(name, "xl/"):
			found = ""
		}
	}
	return found
}
