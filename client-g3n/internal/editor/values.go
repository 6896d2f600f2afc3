package editor

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"regexp"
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

// decimalCommas matches numbers such as "0,5 1,7", which would otherwise pass for four.
var decimalCommas = regexp.MustCompile(`^[\s\[(]*-?\d+,\d+[\s;]+-?\d`)

// read returns what was typed as JSON, or what is wrong with it. Nothing at all is [cleared].
func (f *field) read(typed string) (value string, err error) {
	if decimalCommas.MatchString(typed) {
		return "", errors.New("write a decimal point, as in 0.5; a comma parts one number from the next")
	}
	value = f.toJSON(strings.TrimSpace(typed))
	alone := `{"scene": {"file": "level"}}` // the least that a world must say
	var settings world.Settings
	var problems diag.List
	least, _ := config.Parse(files.Ref{}, []byte(alone))
	patch, _ := config.Parse(files.Ref{}, changes{f.path: value}.patch()) // both are JSON
	if config.Decode(config.Merge(least, patch), &settings, &problems); len(problems) > 0 {
		return "", errors.New(problems[0].Message)
	}
	return value, nil
}

// toJSON takes numbers for what they are, and anything else for a string.
func (f *field) toJSON(typed string) string {
	words, isList := []string{typed}, f.typ.Kind() == reflect.Array || f.typ.Kind() == reflect.Slice
	if isList {
		words = strings.FieldsFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;[]()", r) })
	}
	if typed == "" {
		return cleared
	}
	for i, word := range words {
		x, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			quoted, _ := json.Marshal(strings.Trim(typed, `"`)) // a string never fails
			return string(quoted)
		}
		words[i] = strconv.FormatFloat(x, 'f', -1, 64)
	}
	if isList {
		return "[" + strings.Join(words, ",") + "]"
	}
	return words[0]
}
