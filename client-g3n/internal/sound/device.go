package sound

import (
	"unsafe"

	"github.com/g3n/engine/audio/al"
)

// voices is how many steps can sound at once.
const voices = 48

// play sounds steps on the default device until the channel is closed. With no device it returns at once.
func play(steps <-chan step) {
	device, err := al.OpenDevice("")
	if err != nil {
		return
	}
	defer al.CloseDevice(device)
	context, err := al.CreateContext(device, nil)
	if err != nil {
		return
	}
	defer al.DestroyContext(context)
	if al.MakeContextCurrent(context) != nil {
		return
	}
	defer al.MakeContextCurrent(new(al.Context))
	m := newMixer()
	defer m.release()
	for s := range steps {
		m.start(s)
	}
}

// mixer is OpenAL's share of the work: pitch, direction and the sum. Its listener never moves.
type mixer struct {
	buffers []uint32
	sources [voices]uint32
	gains   [voices]float32 // of what each last played
}

func newMixer() *mixer {
	m := &mixer{buffers: al.GenBuffers(2 * takes)}
	for i, pcm := range samples() {
		al.BufferData(m.buffers[i], al.FormatMono16, unsafe.Pointer(&pcm[0]), uint32(2*len(pcm)), sampleRate)
	}
	al.GenSources(m.sources[:])
	for _, source := range m.sources {
		al.Sourcef(source, al.RolloffFactor, 0) // distance is in the gain already
	}
	return m
}

func (m *mixer) release() {
	al.DeleteSources(m.sources[:])
	al.DeleteBuffers(m.buffers)
}

// start plays a step on a free voice, or in place of a quieter one.
func (m *mixer) start(s step) {
	voice := m.quietest()
	if m.gains[voice] >= s.gain {
		return
	}
	source := m.sources[voice]
	m.gains[voice] = s.gain
	al.SourceStop(source)
	al.Sourcei(source, al.Buffer, int32(m.buffers[s.sample]))
	al.Sourcef(source, al.Gain, s.gain)
	al.Sourcef(source, al.Pitch, s.pitch)
	al.Source3f(source, al.Position, s.from.X, s.from.Y, s.from.Z)
	al.SourcePlay(source)
}

func (m *mixer) quietest() (voice int) {
	for i, source := range m.sources {
		if al.GetSourcei(source, al.SourceState) != al.Playing {
			m.gains[i] = 0
			return i
		}
		if m.gains[i] < m.gains[voice] {
			voice = i
		}
	}
	return voice
}
