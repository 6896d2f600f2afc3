package cli

import (
	"testing"

	"github.com/alecthomas/kong"
)

func TestATokenFromAFileSavedOnWindows(t *testing.T) {
	t.Setenv("THRONG_TOKEN", "\ufeffopen sesame\r")
	var flags struct {
		Token Secret `env:"THRONG_TOKEN"`
	}
	if _, err := kong.Must(&flags).Parse(nil); err != nil || flags.Token != "open sesame" {
		t.Errorf("got %q, %v", flags.Token, err)
	}
}
