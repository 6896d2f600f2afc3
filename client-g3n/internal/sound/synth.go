package sound

import (
	"math"

	"github.com/throng-crowd/throng/internal/rng"
)

const (
	sampleRate  = 44100 // a second
	stepSeconds = 0.22
	takes       = 6    // of each gait, so that a walk does not tick like a clock
	loudness    = 0.06 // every take's root mean square, where 1 is full scale
)

// samples returns the takes of a walking step, then those of a running one.
func samples() (all [2 * takes][]int16) {
	for i := range all {
		luck := rng.New(rng.Key("footstep"), uint64(i))
		all[i] = levelled(footstep(&luck, i >= takes))
	}
	return all
}

// footstep is a shoe on paving: the heel's thud and click, the sole's slap, and a scuff.
// A runner lands flatter, so the sole comes sooner and harder.
func footstep(luck *rng.Stream, running bool) []float64 {
	vary := func(x float64) float64 { return x * (0.85 + 0.3*luck.Float64()) }
	sole, slap := vary(0.07), 0.5
	if running {
		sole, slap = vary(0.022), 0.9
	}
	wave := make([]float64, int(stepSeconds*sampleRate))
	burst{decay: 0.020, level: 0.55}.add(wave, tone(vary(105)))
	burst{decay: 0.016, level: 0.8}.add(wave, noise(luck, vary(420), 1.6))
	burst{decay: 0.006, level: 0.5}.add(wave, noise(luck, vary(2100), 1.2))
	burst{start: sole, decay: 0.014, level: slap}.add(wave, noise(luck, vary(850), 1.1))
	burst{start: sole, attack: 0.012, decay: 0.025, level: 0.12}.add(wave, noise(luck, vary(3800), 0.7))
	return wave
}

// burst is an envelope. Its times are in seconds.
type burst struct{ start, attack, decay, level float64 }

func (b burst) add(wave []float64, next func() float64) {
	const sharpest = 0.0008 // seconds; a faster attack pops
	for i := range wave[int(b.start*sampleRate):] {
		t := float64(i) / sampleRate
		wave[int(b.start*sampleRate)+i] += b.level * min(t/max(b.attack, sharpest), 1) * math.Exp(-t/b.decay) * next()
	}
}

func tone(hertz float64) func() float64 {
	var phase float64
	return func() float64 {
		phase += 2 * math.Pi * hertz / sampleRate
		return math.Sin(phase)
	}
}

// noise is white noise through Chamberlin's state-variable band-pass filter, about as strong as a [tone].
func noise(luck *rng.Stream, hertz, q float64) func() float64 {
	tuning := 2 * math.Sin(math.Pi*hertz/sampleRate)
	strength := math.Sqrt(3 / (tuning * q))
	var low, band float64
	return func() float64 {
		low += tuning * band
		band += tuning * (2*luck.Float64() - 1 - low - band/q)
		return strength * band
	}
}

// levelled scales a wave to the one loudness, so that only the gain decides how loud a step is.
func levelled(wave []float64) []int16 {
	var power float64
	for _, x := range wave {
		power += x * x / float64(len(wave))
	}
	scale := loudness / math.Sqrt(power)
	pcm := make([]int16, len(wave))
	for i, x := range wave {
		pcm[i] = int16(math.MaxInt16 * min(max(x*scale, -1), 1))
	}
	return pcm
}
