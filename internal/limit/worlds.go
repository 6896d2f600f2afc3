package limit

// The limits of worlds, tables and people.
var (
	WorldFile  = define("size of a world file, or of one that it includes", 64<<20, size)
	JSONValues = define("values in a world file or a JSON table", 2_000_000, count)
	Variants   = define("variants of a world", 1000, count)

	TableFile     = define("size of a table", 64<<20, size)
	TableRows     = define("rows in a table", 1_000_000, count)
	TableColumns  = define("columns in a table", 16_384, count)
	TableCells    = define("cells in a workbook or a JSON table", 4_000_000, count)
	WorkbookBytes = define("size of a workbook once unpacked", 128<<20, size)

	People         = define("people that a world holds at once", 5_000_000, count)
	Outside        = define("people in line at the entrances of one population", 1_000_000, count)
	TimetableSites = define("doors and stops that a timetable uses", 2000, count)
)
