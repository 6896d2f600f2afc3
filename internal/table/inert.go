package table

import "strings"

// Inert returns a name as a CSV cell that a spreadsheet will not take for a formula.
func Inert(name string) string {
	if strings.IndexAny(strings.TrimLeft(name, " "), "=+-@'\t\r\n") == 0 {
		return "'" + name
	}
	return name
}
