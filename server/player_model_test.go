package server

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/protocol"
)

func TestThePlayersModelIsReadAsAnNPCsIs(t *testing.T) {
	open := func(player string) (*Server, error) {
		dir := t.TempDir()
		for name, text := range map[string]string{
			"yard.wkt":   "POLYGON((0 0, 9 0, 9 9, 0 9, 0 0))",
			"world.json": `{"scene": {"file": "yard.wkt"}, "player": ` + player + `}`,
		} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		return New(t.Context(), Options{World: dir, Light: "off", NoWatch: true, Logger: slog.New(slog.DiscardHandler)})
	}
	if _, err := open(`{"hide": ["sword"]}`); err == nil || !strings.Contains(err.Error(), `unknown mesh "sword"`) {
		t.Errorf("got %v", err)
	}
	s, err := open(`{"height": 1.5, "clips": {"walk": "run"}}`)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	host, err := s.Host(HostOptions{})
	if err != nil {
		t.Fatal(err)
	}
	s.Step()
	host.View(func(r *protocol.Replica) {
		configs := r.World().Configs
		if c := configs[len(configs)-1]; c.Rig.Height != 1.5 || len(c.Rig.Clips) != 1 {
			t.Errorf("the player is %+v", c)
		}
	})
}
