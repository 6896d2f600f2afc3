package build

import (
	"runtime/debug"
	"testing"
)

func TestTheCommitIsFoundInACheckoutAndAfterGoInstall(t *testing.T) {
	for want, info := range map[string]debug.BuildInfo{
		"0123abc":      {Main: debug.Module{Version: "v1.0.0+dirty"}, Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "0123abc"}}},
		"0123456789ab": {Main: debug.Module{Version: "v0.0.0-20260102030405-0123456789ab"}},
		"ba9876543210": {Main: debug.Module{Version: "v1.0.1-0.20260102030405-ba9876543210"}},
		"":             {Main: debug.Module{Version: "v1.0.0"}},
	} {
		if got := commitOf(&info); got != want {
			t.Errorf("%s: got %q, want %q", info.Main.Version, got, want)
		}
	}
}
