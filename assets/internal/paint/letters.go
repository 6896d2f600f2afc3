package paint

// strokes holds each capital as lines through a grid of three by three points, numbered like a keypad:
// 1 is the bottom left and 9 the top right. A space lifts the brush.
var strokes = map[rune]string{
	'A': "1793 46", 'B': "17854 4631", 'C': "9713", 'D': "178621", 'E': "9713 45", 'F': "971 45",
	'G': "971365", 'H': "17 39 46", 'I': "28", 'J': "9314", 'K': "17 943", 'L': "713", 'M': "17593",
	'N': "1739", 'O': "17931", 'P': "17964", 'Q': "17931 53", 'R': "179643", 'S': "974631", 'T': "79 82",
	'U': "7139", 'V': "729", 'W': "71539", 'X': "19 73", 'Y': "759 52", 'Z': "7913",
}

// Sign writes capitals of the given height, centred on x, standing on y.
func (t Tile) Sign(text string, x, y, height float32, c Color) {
	width, pitch, brush := 0.6*height, 0.95*height, 0.16*height
	left := x - (pitch*float32(len(text)-1)+width)/2
	for i, letter := range text {
		var fromX, fromY float32
		down := false
		for _, key := range strokes[letter] {
			if key == ' ' {
				down = false
				continue
			}
			toX := left + pitch*float32(i) + width/2*float32((key-'1')%3)
			toY := y + height/2*float32((key-'1')/3)
			t.Oval(toX, toY, brush/2, brush/2, c)
			if down {
				t.Line(fromX, fromY, toX, toY, brush, c)
			}
			fromX, fromY, down = toX, toY, true
		}
	}
}
