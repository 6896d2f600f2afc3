package sound

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/people"
)

// OpenAL reads its settings once, so each device needs a process of its own: this test's
// program again, with the role in this variable.
const role = "THRONG_TEST_SOUND"

// rehearsal is played a step at a time, with silence between.
var rehearsal = []people.Footfall{
	fall(2, 0, true), fall(2, 0, false),
	fall(4, 0, true), fall(8, 0, true), fall(16, 0, true),
	fall(0, -2, true), fall(0, 2, true),
}

func TestMain(m *testing.M) {
	switch os.Getenv(role) {
	case "rehearse":
		rehearse(os.Args[1])
	case "march":
		f := Open(usual)
		for range 1000 {
			f.hear(frameOf(rehearsal...), open)
		}
		f.Close()
	default:
		os.Exit(m.Run())
	}
}

// rehearse goes by the recording, not by the clock, so that a busy machine cannot run two steps together.
func rehearse(recording string) {
	f := Open(usual)
	defer f.Close()
	for i, fall := range rehearsal {
		f.hear(frameOf(fall), open)
		for limit := time.Now().Add(time.Minute); len(bursts(recording)) <= i && time.Now().Before(limit); {
			time.Sleep(50 * time.Millisecond)
		}
	}
}

// energy is that of the left channel and the right.
type energy [2]float64

func (e energy) amplitude() float64 { return math.Sqrt(e[0] + e[1]) }

// bursts returns each sound in a recording that a tenth of a second of silence has ended.
func bursts(recording string) (all []energy) {
	data, _ := os.ReadFile(recording) // it may not be there yet
	_, data, _ = bytes.Cut(data, []byte("data"))
	var sum energy
	silent := 0
	for at := 4; at+8 <= len(data); at += 8 {
		silent++
		for side := range sum {
			if x := float64(math.Float32frombits(binary.LittleEndian.Uint32(data[at+4*side:]))); math.Abs(x) > 1e-5 {
				sum[side], silent = sum[side]+x*x, 0
			}
		}
		if silent == sampleRate/10 && sum != (energy{}) {
			all, sum = append(all, sum), energy{}
		}
	}
	return all
}

// run returns all that the process printed.
func run(t *testing.T, as, drivers, settings string, args ...string) string {
	t.Helper()
	conf := filepath.Join(t.TempDir(), "alsoft.conf")
	if err := os.WriteFile(conf, []byte(settings), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Setenv(logLevel, "")
	os.Unsetenv(logLevel)
	p := exec.CommandContext(t.Context(), os.Args[0], args...)
	p.Env = append(os.Environ(), role+"="+as, "ALSOFT_DRIVERS="+drivers, "ALSOFT_CONF="+conf)
	out, err := p.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestRecordedAudio(t *testing.T) {
	recording := filepath.Join(t.ArtifactDir(), "steps.wav")
	settings := fmt.Sprintf("[general]\nchannels=stereo\nsample-type=float32\nfrequency=%d\n[wave]\nfile=%s\n", sampleRate, recording)
	out := run(t, "rehearse", "wave", settings, recording)
	got := bursts(recording)
	if len(got) != len(rehearsal) {
		t.Fatalf("%d sounds were recorded of %d steps\n%s", len(got), len(rehearsal), out)
	}
	player, left, right := got[0], got[5], got[6]
	for i, c := range []struct {
		name  string
		share float64
	}{{"an NPC at 2 m", 0.25}, {"the player at 4 m", 0.5}, {"the player at 8 m", 0.25}, {"the player at 16 m", 0.125}} {
		share := got[i+1].amplitude() / player.amplitude()
		t.Logf("%s has %.4f of the amplitude of the player at 2 m", c.name, share)
		if math.Abs(share/c.share-1) > 0.02 {
			t.Errorf("want %g", c.share)
		}
	}
	t.Logf("energy, left and right: ahead %.3g, to the left %.3g, to the right %.3g", player, left, right)
	if math.Abs(player[0]/player[1]-1) > 0.02 || left[0] < 10*left[1] || right[1] < 10*right[0] {
		t.Error("want the first even, and each of the others 10 dB louder on its own side")
	}
}

func TestWithoutADeviceNothingIsSaidAndNoFrameWaits(t *testing.T) {
	for _, driver := range []string{"alsa", "oss", "wave", "unheard-of"} {
		if out := run(t, "march", driver, "[alsa]\ndevice=missing\n[oss]\ndevice="+filepath.Join(t.TempDir(), "missing")+"\n"); out != "" {
			t.Errorf("with %s:\n%s", driver, out)
		}
	}
}
