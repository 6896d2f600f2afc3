package recording

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
)

// fill gives every part of a value, however deep, a value of its own that is not zero.
func fill(t testing.TB, v reflect.Value, n *int) {
	switch *n++; {
	case v.Type() == reloadType:
	case !v.CanSet():
		t.Fatalf("a field of type %v is not exported, so no recording holds it", v.Type())
	case v.CanInt():
		v.SetInt(int64(-1 - *n%127))
	case v.CanUint():
		v.SetUint(math.MaxUint64 - uint64(*n%255))
	case v.CanFloat():
		v.SetFloat(1 / float64(*n))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(strings.Repeat("é", *n))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), n)
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(t, field, n)
		}
	case v.Kind() == reflect.Map:
		key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(t, key, n)
		fill(t, element, n)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, element)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			fill(t, v.Index(i), n)
		}
	default:
		t.Fatalf("no recording holds a %v", v.Type())
	}
}

func fullTick(t testing.TB) (full tick) {
	fill(t, reflect.ValueOf(&full).Elem(), new(int))
	return full
}

func encodeTick(t tick) []byte { return appendValue(nil, reflect.ValueOf(t)) }

// decodeTick reads what this build wrote.
func decodeTick(body []byte) (tick, error) {
	text := must(shape(reflect.TypeFor[tick]()))
	return decode[tick](body, must(match(&text, reflect.TypeFor[tick]())))
}

func TestALaterBuildMayAddReorderAndWidenFields(t *testing.T) {
	type oldStep struct {
		Key uint8
		To  *[2]float32
	}
	type newStep struct {
		Crouch bool
		To     *[2]float32
		Key    uint64
	}
	type later struct {
		Name  string
		Jumps []int32
		Steps []newStep
	}
	old := reflect.ValueOf(struct {
		Steps []oldStep
		Name  string
	}{[]oldStep{{200, &[2]float32{1, 2}}, {Key: 3}}, "a"})
	text := must(shape(old.Type()))
	got, err := decode[later](appendValue(nil, old), must(match(&text, reflect.TypeFor[later]())))
	if want := (later{Name: "a", Steps: []newStep{{To: &[2]float32{1, 2}, Key: 200}, {Key: 3}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, other := range []string{"{Title string}", "{Name uint8}", "{Jumps slice uint32}", "{Steps slice {To ptr [3]float32}}", "{Name string,Name string}", "{}", "{Name string", ""} {
		if _, err := match(&other, reflect.TypeFor[later]()); err == nil {
			t.Errorf("%s passed", other)
		}
	}
}

func TestEveryFieldOfTheInputsIsRecorded(t *testing.T) {
	if _, err := shape(reflect.TypeFor[tick]()); err != nil {
		t.Fatal(err)
	}
	for _, want := range []tick{fullTick(t), {}, {Inputs: sim.Inputs{Joins: []uint32{}}}} {
		if got, err := decodeTick(encodeTick(want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v\ncame back as\n%+v, %v", want, got, err)
		}
	}
}

func TestEveryOptionOfAWorldIsRecorded(t *testing.T) {
	var (
		want world.Options
		got  options
	)
	fill(t, reflect.ValueOf(&want).Elem(), new(int))
	if err := json.Unmarshal(must(json.Marshal(keep(want))), &got); err != nil || !reflect.DeepEqual(got.restore(), want) {
		t.Errorf("%+v\ncame back as\n%+v, %v", want, got.restore(), err)
	}
}

func TestWhatIsNotPlainDataIsNamed(t *testing.T) {
	for want, value := range map[string]any{
		"hidden cannot be recorded": struct{ List []struct{ hidden int } }{List: []struct{ hidden int }{{hidden: 1}}},
		"Call: a func() cannot":     struct{ Call func() }{},
		"Set: a map[int]bool":       struct{ Set map[int]bool }{},
	} {
		if _, err := shape(reflect.TypeOf(value)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func TestEveryTruncationOfATickIsRefused(t *testing.T) {
	whole := encodeTick(fullTick(t))
	for n := range whole {
		if _, err := decodeTick(whole[:n]); err == nil {
			t.Fatalf("%d bytes of %d passed", n, len(whole))
		}
	}
}

func FuzzShape(f *testing.F) {
	f.Add(must(shape(tickType)), encodeTick(fullTick(f)))
	f.Fuzz(func(t *testing.T, text string, body []byte) {
		l, _, err := matchTick(text)
		if err != nil {
			return
		}
		if got, err := decode[tick](body, l); err == nil && got.Inputs.Reload != nil {
			t.Errorf("%s made a reload of %x", text, body)
		}
	})
}

func FuzzTick(f *testing.F) {
	f.Add(encodeTick(tick{}))
	f.Add(encodeTick(fullTick(f)))
	f.Fuzz(func(t *testing.T, body []byte) {
		first, err := decodeTick(body)
		if err != nil {
			return
		}
		if again, err := decodeTick(encodeTick(first)); err != nil || string(encodeTick(again)) != string(encodeTick(first)) {
			t.Errorf("%+v came back as %+v, %v", first, again, err)
		}
	})
}
