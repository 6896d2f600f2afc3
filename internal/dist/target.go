package main

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// target is a program for a platform.
type target struct {
	pkg, name         string
	system, processor string // as GOOS and GOARCH
	cgo               bool
}

// archive builds the program, and puts it with its notices and the pages.
func (t target) archive(pages []file) (*archive, error) {
	program, err := t.build()
	if err != nil {
		return nil, err
	}
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return nil, err
	}
	notices, err := t.notices()
	if err != nil {
		return nil, err
	}
	a := &archive{
		name:  strings.Join([]string{t.name, strings.Trim(info.Main.Version, "()"), t.system, t.processor}, "_"),
		zip:   t.system == "windows",
		time:  time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC), // for a copy without its history
		files: append([]file{{t.name, 0o755, program}, {"THIRD-PARTY-NOTICES.txt", 0o644, notices}}, pages...),
	}
	if t.system == "windows" {
		a.files[0].name += ".exe"
	}
	for _, setting := range info.Settings {
		if committed, err := time.Parse(time.RFC3339, setting.Value); err == nil && setting.Key == "vcs.time" {
			a.time = committed
		}
	}
	return a, nil
}

func (t target) build() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "throng-dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, t.name)
	if _, err := t.goTool("build", "-trimpath", "-ldflags=-s -w", "-o", program, t.pkg); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// goTool runs go for the platform's oldest processors, whatever this machine is set to build for.
func (t target) goTool(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.system, "GOARCH="+t.processor, "GOAMD64=v1", "GOARM64=v8.0", "CGO_ENABLED=0")
	if t.cgo {
		cmd.Env = append(cmd.Env, "CGO_ENABLED=1")
	}
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s for %s/%s: %w", args[0], t.system, t.processor, err)
	}
	return out, nil
}
