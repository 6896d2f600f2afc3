package editor

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/world"
)

// shown returns a JSON value as a person would type it.
func shown(value string) string {
	var text string // which null leaves empty
	if json.Unmarshal([]byte(value), &text) == nil {
		return text
	}
	return strings.ReplaceAll(strings.Trim(value, "[]"), ",", ", ")
}

// read returns what was typed as JSON, or what is wrong with it. Nothing at all is [cleared].
func (f *field) read(typed string) (value string, err error) {
	value = f.toJSON(strings.TrimSpace(typed))
	alone := `{"scene": {"file": "level"}}` // the least that a world must say
	var settings world.Settings
	var problems diag.List
	least, _ := config.Parse(files.Ref{}, []byte(alone))
	patch, _ := config.Parse(files.Ref{}, changes{f.path: value}.patch()) // both are JSON
	if config.Decode(config.Merge(least, patch), &settings, &problems); len(problems) > 0 {
		return "", fmt.Errorf("%s: %s", f.label(), problems[0].Message)
	}
	return value, nil
}

func (f *field) toJSON(typed string) string {
	words := strings.FieldsFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",[]()", r) })
	numbers := make([]string, len(words))
	for i, word := range words {
		x, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			quoted, _ := json.Marshal(strings.Trim(typed, `"`)) // a string never fails
			return string(quoted)
		}
		numbers[i] = strconv.FormatFloat(x, 'f', -1, 64)
	}
	switch isList := f.typ.Kind() == reflect.Array || f.typ.Kind() == reflect.Slice; {
	case len(words) == 0:
		return cleared
	case isList:
		return "[" + strings.Join(numbers, ",") + "]"
	case len(words) == 1:
		return numbers[0]
	}
	quoted, _ := json.Marshal(typed)
	return string(quoted)
}
